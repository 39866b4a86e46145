"""The `hf-style` command. Each subcommand is a module with `main(argv)`, imported when it runs."""

import argparse
import sys
from importlib import import_module

from hf_style import __version__
from hf_style.cli.guard import run
from hf_style.core.flags import Parser

COMMANDS = {
    "rewrite": "rewrite text in another style",
    "train": "train a model",
    "evaluate": "score models and output files side by side",
    "heatmap": "draw a model's salience or attention for a sentence",
    "dataset": "build a corpus that load_dataset opens",
    "export": "write an editor as int8 ONNX",
    "demo": "open a page to rewrite and review text in",
    "serve": "answer POST /rewrite over HTTP",
    "reproduce": "train and score the thesis's presets, and write its tables",
    "publish": "upload a finished model or dataset to the Hub",
}


def main(argv: list[str] | None = None) -> None:
    run(lambda: _dispatch(sys.argv[1:] if argv is None else argv))


def _dispatch(argv: list[str]) -> None:
    parser = Parser(
        prog="hf-style",
        description="Change one attribute of a text and leave the rest as typed.",
        epilog="commands:\n" + "\n".join(f"  {n:11}{about}" for n, about in COMMANDS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=__version__)
    parser.add_argument("command", choices=COMMANDS, metavar="COMMAND", help="one of those below")
    command = parser.parse_args(argv[:1] or ["--help"]).command
    import_module(f"hf_style.cli.{command}").main(argv[1:])
