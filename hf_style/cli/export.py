"""`hf-style export`."""

import logging
from pathlib import Path

from hf_style.core.errors import UserError
from hf_style.core.flags import Parser
from hf_style.rewriting.engines import EDITOR_TYPES, locate, model_type

logger = logging.getLogger(__name__)


def main(argv: list[str]) -> None:
    parser = Parser(
        prog="hf-style export",
        description="Write an editor as int8 ONNX, with a script that runs it alone.",
    )
    parser.add_argument("model", metavar="MODEL", help="tense, sentiment, a folder or a Hub id")
    parser.add_argument("folder", metavar="DIR", type=Path)
    args = parser.parse_args(argv)
    checkpoint = locate(args.model)
    if model_type(checkpoint) not in EDITOR_TYPES:
        raise UserError(f"Only an editor can be exported, and {args.model} isn't one.")

    from hf_style.models.onnx_engines import export

    export(checkpoint, args.folder)
    logger.info(f"Exported {args.model} to {args.folder}.")
