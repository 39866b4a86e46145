"""An evaluation as one HTML file that needs nothing else."""

import base64
import random
import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

import jinja2

from hf_style.core.atomic import atomic_write
from hf_style.metrics.cases import Case
from hf_style.metrics.catalogue import COPY
from hf_style.metrics.evaluation import Evaluation
from hf_style.metrics.plots import trade_off_plots
from hf_style.metrics.tables import group_tables, legend, overall_table
from hf_style.metrics.text import STRAIGHT_QUOTES, WORD_PATTERN

Piece = tuple[str, str]  # "same", "del" or "ins", and the text


@dataclass
class Example:
    case: Case
    outputs: dict[str, list[Piece]]


def write_report(evaluation: Evaluation, path: str | Path, *, n_examples: int = 20) -> None:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("hf_style.metrics", ""),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = environment.get_template("report.html.jinja").render(
        evaluation=evaluation,
        overall=overall_table(evaluation),
        legend=legend(evaluation),
        directions=group_tables(evaluation, evaluation.directions),
        lengths=group_tables(evaluation, evaluation.lengths),
        plots={
            plot.caption: base64.b64encode(plot.svg).decode()
            for plot in trade_off_plots(evaluation)
        },
        examples=draw_examples(evaluation, n_examples),
    )
    with atomic_write(path) as draft:
        draft.write_text(page, encoding="utf-8")


def draw_examples(evaluation: Evaluation, count: int) -> list[Example]:
    """The draw depends on the seed and the number of cases, and on no output."""
    cases = evaluation.case_set.cases
    drawn = random.Random(evaluation.seed).sample(range(len(cases)), min(count, len(cases)))
    systems = {name: texts for name, texts in evaluation.outputs.items() if name != COPY}
    return [
        Example(
            cases[row],
            {name: mark_edits(cases[row].text, texts[row]) for name, texts in systems.items()},
        )
        for row in drawn
    ]


def mark_edits(source: str, output: str) -> list[Piece]:
    """The output word by word, with what it dropped. Case and spacing aren't marked."""
    if not output.strip():
        return []
    (old, old_keys), (new, new_keys) = _words(source.strip()), _words(output.strip())
    pieces = []
    for kind, i, j, k, m in SequenceMatcher(None, old_keys, new_keys).get_opcodes():
        if kind in ("delete", "replace"):
            pieces.append(("del", "".join(old[i:j]).strip()))
        if kind in ("insert", "replace"):
            pieces.append(("ins", "".join(new[k:m]).strip()))
        if kind == "equal":
            pieces.append(("same", "".join(new[k:m])))
    return pieces


def _words(text: str) -> tuple[list[str], list[str]]:
    """Each word as typed, with the space before it; and as it is compared."""
    found = list(re.finditer(rf"(?i)\s*({WORD_PATTERN})", text.translate(STRAIGHT_QUOTES)))
    return [text[slice(*word.span())] for word in found], [word[1].lower() for word in found]
