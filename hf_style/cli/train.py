"""`hf-style train METHOD`, which the train scripts run too."""

import argparse
import sys
from importlib import import_module

from hf_style.cli.guard import run
from hf_style.core.flags import Parser

METHODS = {
    "generator": "teach a pretrained language model to rewrite, from pairs",
    "verifier": "give a generator a judge of its rewrites, from verdicts",
    "editor": "tag the words to change, on labelled text or on pairs",
    "adv-ae": "an adversarial autoencoder",
    "revision": "an autoencoder whose latent climbs a classifier's gradient",
    "delete": "delete the salient words, and fill the gaps",
    "backtranslate": "learn from a teacher's rewrites back to real text",
    "tense-lstm": "an LSTM encoder and decoder, on parallel text",
    "judges": "the classifier and language model that score rewrites",
}


def main(argv: list[str]) -> None:
    parser = Parser(
        prog="hf-style train",
        description="Train a model. `hf-style train METHOD --help` lists a method's flags.",
        epilog="methods:\n" + "\n".join(f"  {name:15}{about}" for name, about in METHODS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("method", choices=METHODS, metavar="METHOD", help="one of those below")
    method = parser.parse_args([name.replace("_", "-") for name in argv[:1]]).method

    from hf_style.training.presets import parse_arguments

    module = import_module(f"hf_style.training.{method.replace('-', '_')}")
    module.train(parse_arguments(module.Arguments, argv[1:]))


def run_script(method: str) -> None:
    run(lambda: main([method, *sys.argv[1:]]))
