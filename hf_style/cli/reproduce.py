"""`hf-style reproduce`."""

import logging
from pathlib import Path

from hf_style.cli.options import add_data_arguments, data_options
from hf_style.core.errors import UserError
from hf_style.core.flags import Parser, spellings

logger = logging.getLogger(__name__)


def main(argv: list[str]) -> None:
    parser = Parser(
        prog="hf-style reproduce",
        description="Train and score the 17 presets of Rublack (2019), and write its tables and "
        "figures. Run the same command again to go on after a stop.",
    )
    add = parser.add_argument
    add(*spellings("output_dir"), type=Path, default=Path("runs/thesis"), metavar="DIR")
    add("--size", choices=("reduced", "thesis"), default="reduced", help="for two cores, or a GPU")
    add(*spellings("max_steps"), type=int, metavar="N", help="train each model this many steps")
    add("--judges", metavar="DIR", help="from `hf-style train judges` (default: train them)")
    add("--vectors", help="for content preservation: a GloVe file or a spaCy model")
    add_data_arguments(parser)
    args = parser.parse_args(argv)
    if args.max_steps is not None and args.max_steps < 1:
        raise UserError("--max_steps must be at least 1.")
    if args.data == "yelp":
        args.data_config = args.data_config or "shen"

    from hf_style.training.theses.report import write_report
    from hf_style.training.theses.reproduction import Plan, reproduce

    settings = {name: getattr(args, name) for name in ("size", "max_steps", "judges", "vectors")}
    if results := reproduce(Plan(data=data_options(args), **settings), args.output_dir):
        logger.info(f"Wrote {write_report(results, args.output_dir)}.")
