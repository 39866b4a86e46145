"""`hf-style train METHOD`, which the train scripts run too."""

import argparse
import sys

from hf_style.cli.guard import run
from hf_style.core.flags import Parser
from hf_style.training.api import METHODS, method_module


def main(argv: list[str]) -> None:
    parser = Parser(
        prog="hf-style train",
        description="Train a model. `hf-style train METHOD --help` lists a method's flags.",
        epilog="methods:\n" + "\n".join(f"  {name:15}{METHODS[name].summary}" for name in METHODS),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("method", choices=METHODS, metavar="METHOD", help="one of those below")
    method = parser.parse_args([name.replace("_", "-") for name in argv[:1]]).method

    from hf_style.training.presets import parse_arguments

    module = method_module(method)
    module.train(parse_arguments(module.Arguments, argv[1:]))


def run_script(method: str) -> None:
    run(lambda: main([method, *sys.argv[1:]]))
