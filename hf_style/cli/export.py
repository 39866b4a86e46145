"""`hf-style export`."""

import logging
from pathlib import Path

from hf_style.core.errors import UserError
from hf_style.core.flags import Parser
from hf_style.rewriting.engines import EDITOR_TYPE, locate, model_type

logger = logging.getLogger(__name__)


def main(argv: list[str]) -> None:
    parser = Parser(
        prog="hf-style export",
        description="Write an editor as int8 ONNX, with its tokenizer, tags and tables.",
    )
    parser.add_argument("model", metavar="MODEL", help="tense, sentiment, a folder or a Hub id")
    parser.add_argument("folder", metavar="DIR", type=Path)
    args = parser.parse_args(argv)
    checkpoint = locate(args.model)
    if model_type(checkpoint) != EDITOR_TYPE:
        raise UserError(f"Only an editor can be exported, and {args.model} isn't one.")

    from hf_style.models.editor.runtime import export

    export(checkpoint, args.folder)
    logger.info(f"Exported {args.model} to {args.folder}.")
