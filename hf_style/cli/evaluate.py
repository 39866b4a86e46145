"""`hf-style evaluate`: score models and output files side by side."""

import argparse
import json
import logging
import re
import shutil
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING

from hf_style.cli.guard import printable
from hf_style.cli.options import add_data_arguments, data_options
from hf_style.core.errors import UserError
from hf_style.core.flags import Parser
from hf_style.core.registry import built_in_models
from hf_style.metrics import catalogue

if TYPE_CHECKING:
    from hf_style.metrics.evaluation import Evaluation

MAX_RESAMPLES = 100_000

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class System:
    source: str
    is_model: bool


def main(argv: list[str]) -> None:
    arguments = _parser().parse_args(argv)
    if not arguments.systems:
        raise UserError("Name something to score, with --model MODEL or --outputs PREFIX.")
    if arguments.report and Path(arguments.report).is_dir():
        raise UserError(f"{arguments.report} is a folder. Give --report a file's name.")
    systems = _name_systems(arguments.systems)
    cards = _cards(systems) if arguments.update_card else {}

    evaluation = _evaluate(arguments, systems)
    try:  # a closed pipe mustn't cost the files, nor a full disk the scores
        if arguments.json:
            print(json.dumps(evaluation.to_json(), indent=2), flush=True)
        else:
            _print_tables(evaluation, arguments.by_length)
    finally:
        for note in evaluation.notes:
            logger.info("Note: %s", note)
        _write_files(evaluation, arguments, cards)


def _write_files(
    evaluation: "Evaluation", arguments: argparse.Namespace, cards: dict[str, Path]
) -> None:
    if arguments.report:
        from hf_style.metrics.report import write_report

        write_report(evaluation, arguments.report, n_examples=arguments.examples)
        logger.info("Wrote %s", arguments.report)
    for name, card in cards.items():
        from hf_style.hub.eval_results import add_eval_results

        add_eval_results(card, evaluation, name)
        logger.info("Added the scores to %s", card)


def _parser() -> Parser:
    parser = Parser(prog="hf-style evaluate", description="Score rewrites side by side.")
    add = parser.add_argument_group("systems; the others are tested against the first").add_argument
    add(
        "--model",
        dest="systems",
        action="extend",
        nargs="+",
        type=lambda source: System(source, is_model=True),
        metavar="MODEL",
        help="a built-in model, a folder or a Hub id",
    )
    add(
        "--outputs",
        dest="systems",
        action="extend",
        nargs="+",
        type=lambda source: System(source, is_model=False),
        metavar="PREFIX",
        help="PREFIX.LABEL holds the rewrites of the texts with that label, one a line",
    )
    add(
        "--min-confidence",
        type=_confidence,
        default=0.0,
        metavar="X",
        help="a model leaves a sentence as typed under this confidence; `model` takes each "
        "model's default (default: 0, as published systems answer everything)",
    )
    add_data_arguments(parser)

    add = parser.add_argument_group("texts").add_argument
    add("--split", help="default: test, else validation, else the only one")
    add("--to", metavar="STYLE", help="score only the rewrites into this style")
    add("--limit", type=_count(1), metavar="N", help="score the first N texts of each label")
    add("--as-typed", action="store_true", help="let case and tokenisation count")

    add = parser.add_argument_group("metrics").add_argument
    add("--metrics", nargs="+", metavar="NAME", help=f"any of: {', '.join(catalogue.METRICS)}")
    add("--classifier", metavar="MODEL", help=f"for sentiment: {catalogue.SENTIMENT_CLASSIFIER}")
    add(
        "--classifier-labels",
        nargs="+",
        default=[],
        metavar="STYLE=LABEL",
        help="the classifier's labels, if they aren't the styles' names",
    )
    add("--language-model", metavar="MODEL", help=f"default: {catalogue.LANGUAGE_MODEL}")
    add("--encoder", metavar="MODEL", help=f"for similarity; default: {catalogue.SENTENCE_ENCODER}")
    add("--acceptability", metavar="MODEL", help="a grammar classifier for the joint score")
    add("--acceptable-label", metavar="LABEL", help="its label for grammatical text")
    add("--judges", metavar="DIR", help="from `hf-style train judges`; adds the thesis's metrics")
    add("--vectors", help=f"a GloVe or word2vec text file; default: {catalogue.WORD_VECTORS}")
    add("--resamples", type=_count(100, MAX_RESAMPLES), default=1000, help="default: 1000")
    add("--seed", type=_count(0), default=0, help="for resampling and the report's examples")
    add("--device", help="such as cpu or cuda; default: cpu")

    add = parser.add_argument_group("results").add_argument
    add("--json", action="store_true", help="print JSON instead of tables")
    add("--by-length", action="store_true", help="add a table for each band of input lengths")
    add("--report", metavar="FILE", help="write a self-contained HTML report")
    add("--examples", type=_count(0), default=20, help="drawn for the report; default: 20")
    add("--update-card", action="store_true", help="put the scores in each model folder's card")
    return parser


def _count(least: int, most: int = sys.maxsize) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) <= most:
            bounds = f"{least} or more" if most == sys.maxsize else f"from {least} to {most}"
            raise argparse.ArgumentTypeError(f"expected a whole number, {bounds}, not {text!r}")
        return int(text)

    return parse


def _confidence(text: str) -> float | None:
    if text == "model":
        return None
    if not re.fullmatch(r"0|0?\.\d+|1(\.0*)?", text):
        raise argparse.ArgumentTypeError(f"expected a number from 0 to 1, or model, not {text!r}")
    return float(text)


def _name_systems(systems: list[System]) -> dict[str, System]:
    """Each goes by the last part of its path, unless another has that name."""
    short = [Path(system.source).name or system.source for system in systems]
    uses = Counter([*short, catalogue.COPY])
    named: dict[str, System] = {}
    for name, system in zip(short, systems, strict=True):
        name = unique = name if uses[name] == 1 else system.source
        number = 1
        while unique in named or unique == catalogue.COPY:
            number += 1
            unique = f"{name} ({number})"
        named[unique] = system
    return named


def _cards(systems: dict[str, System]) -> dict[str, Path]:
    from hf_style.hub.eval_results import read_card

    cards = {
        name: Path(system.source) / "README.md"
        for name, system in systems.items()
        if system.is_model
        and system.source not in built_in_models()
        and Path(system.source).is_dir()
    }
    if not cards:
        raise UserError("--update-card needs a --model that is a folder.")
    for card in cards.values():
        read_card(card)  # refuses now, and not after the scoring
    return cards


def _evaluate(arguments: argparse.Namespace, systems: dict[str, System]) -> "Evaluation":
    metrics = [key for keys in arguments.metrics or () for key in keys.split(",") if key]
    if unknown := [key for key in metrics if key not in catalogue.METRICS]:
        raise UserError(f"Unknown metric {unknown[0]!r}. Choose: {', '.join(catalogue.METRICS)}.")
    if not all("=" in pair for pair in arguments.classifier_labels):
        raise UserError("--classifier-labels takes pairs, such as negative=LABEL_0.")
    labels = dict(pair.split("=", 1) for pair in arguments.classifier_labels)

    import transformers

    from hf_style.corpora.sources import load_corpus
    from hf_style.metrics.cases import read_outputs, run_model, select_cases
    from hf_style.metrics.evaluation import evaluate_systems
    from hf_style.metrics.suite import SuiteOptions, load_suite

    transformers.logging.set_verbosity_error()
    if not sys.stderr.isatty():
        transformers.logging.disable_progress_bar()
    case_set = select_cases(
        load_corpus(data_options(arguments)),
        split=arguments.split,
        to=arguments.to,
        limit=arguments.limit,
    )
    # The quick steps go first, so that a mistake shows at once.
    outputs = {
        name: read_outputs(system.source, case_set, arguments.encoding)
        for name, system in systems.items()
        if not system.is_model
    }
    chosen = {field.name: getattr(arguments, field.name) for field in fields(SuiteOptions)}
    chosen |= {"metrics": metrics, "classifier_labels": labels}
    suite = load_suite(case_set, SuiteOptions(**chosen))
    threshold, settings = arguments.min_confidence, {}
    if any(system.is_model for system in systems.values()):
        settings["min-confidence"] = "model" if threshold is None else f"{threshold:g}"
    for name, system in systems.items():
        if system.is_model:
            outputs[name] = run_model(system.source, case_set, arguments.device, threshold)
    return evaluate_systems(
        case_set,
        {name: outputs[name] for name in systems},
        suite,
        as_typed=arguments.as_typed,
        n_resamples=arguments.resamples,
        seed=arguments.seed,
        settings=settings,
    )


def _print_tables(evaluation: "Evaluation", by_length: bool) -> None:
    from hf_style.metrics.tables import as_text, group_tables, legend, overall_table

    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    tables = group_tables(evaluation, evaluation.directions)
    if by_length:
        tables += group_tables(evaluation, evaluation.lengths)
    blocks = [
        as_text(overall_table(evaluation), width),
        legend(evaluation),
        *(as_text(table, width) for table in tables),
        evaluation.signature,
    ]
    print(printable("\n\n".join(blocks)), flush=True)
