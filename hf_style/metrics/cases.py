"""What an evaluation asks of every system, and how a system's outputs are got."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from tqdm.auto import tqdm

from hf_style.core.errors import UserError
from hf_style.corpora.sources import Corpus
from hf_style.formats.text_files import read_lines
from hf_style.metrics.base import Rewrites
from hf_style.metrics.scorers import label_key
from hf_style.rewriting.rewriter import Rewriter

Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class Case:
    """One text to rewrite in one style. Its output is the next line of `PREFIX.suffix`."""

    text: str
    source: str
    target: str
    references: tuple[str, ...]
    suffix: str

    @property
    def direction(self) -> str:
        return f"{self.source} to {self.target}"


@dataclass(frozen=True)
class CaseSet:
    data: str
    split: str
    cases: list[Case]
    is_parallel: bool
    full_counts: dict[str, int]  # by suffix, before any limit

    @property
    def styles(self) -> list[str]:
        return sorted({style for case in self.cases for style in (case.source, case.target)})

    @property
    def digest(self) -> str:
        rows = [(case.text, case.target, case.references) for case in self.cases]
        return hashlib.sha256(json.dumps(rows).encode()).hexdigest()[:7]

    def rewrites(self, outputs: Sequence[str]) -> Rewrites:
        return Rewrites(
            predictions=[text.strip() for text in outputs],
            sources=[case.text.strip() for case in self.cases],
            targets=[case.target for case in self.cases],
            references=[case.references for case in self.cases],
        )

    def grouped(self, key: Callable[[Case], Key]) -> dict[Key, list[int]]:
        groups: dict[Key, list[int]] = {}
        for index, case in enumerate(self.cases):
            groups.setdefault(key(case), []).append(index)
        return groups


def select_cases(
    corpus: Corpus, *, split: str | None = None, to: str | None = None, limit: int | None = None
) -> CaseSet:
    """Each row in its own target style, or else in every other. `limit` is per output file."""
    split = _choose_split(list(corpus.splits), split)
    if to is not None and to not in corpus.styles:
        raise UserError(f"Unknown style {to!r}. The data has: {', '.join(corpus.styles)}.")
    rows = corpus.splits[split].to_dict()
    is_parallel = "target_label" in rows
    several_targets = not is_parallel and len(corpus.styles) > 2 and to is None
    cases = []
    for row, (text, label) in enumerate(zip(rows["text"], rows["label"], strict=True)):
        # A reference that names no style can't serve for several.
        listed = rows["references"][row] if "references" in rows and not several_targets else ()
        references = tuple(reference.strip() for reference in listed if reference.strip())
        others = [other for other in range(len(corpus.styles)) if other != label]
        for target in [rows["target_label"][row]] if is_parallel else others:
            if to in (None, corpus.styles[target]):
                suffix = corpus.file_labels[label]
                suffix += f".{corpus.file_labels[target]}" if several_targets else ""
                styles = corpus.styles[label], corpus.styles[target]
                cases.append(Case(text, *styles, references, suffix))
    if not cases:
        raise UserError(f"The {split} split has nothing to rewrite as {to}. Change --to.")
    counts: Counter[str] = Counter()
    kept = []
    for case in cases:
        counts[case.suffix] += 1
        if limit is None or counts[case.suffix] <= limit:
            kept.append(case)
    return CaseSet(corpus.name, split, kept, is_parallel, dict(counts))


def _choose_split(splits: list[str], wanted: str | None) -> str:
    if wanted is None:
        return next((name for name in ("test", "validation") if name in splits), splits[0])
    for name in (wanted, wanted.replace("-", "_"), {"dev": "validation"}.get(wanted)):
        if name in splits:
            return name
    raise UserError(f"The data has no split {wanted!r}, only {', '.join(splits)}.")


def read_outputs(prefix: str, case_set: CaseSet, encoding: str = "utf-8") -> list[str]:
    """A file answers the whole split, or just the cases within the limit."""
    outputs: dict[int, str] = {}
    for suffix, indices in case_set.grouped(lambda case: case.suffix).items():
        path = Path(f"{prefix}.{suffix}").expanduser()
        if not path.is_file():
            raise UserError(
                f"There is no file {path}. --outputs takes what comes before "
                f"{' and '.join(f'.{name}' for name in case_set.full_counts)}."
            )
        lines = read_lines(path, encoding)
        expected = case_set.full_counts[suffix]
        n_filled = max((number for number, line in enumerate(lines, 1) if line.strip()), default=0)
        if not any(n_filled <= count <= len(lines) for count in (expected, len(indices))):
            raise UserError(
                f"{path} has {len(lines)} lines, but the {case_set.split} split has {expected} "
                f"{case_set.cases[indices[0]].source} texts. Give a line for each, in order."
            )
        outputs.update(zip(indices, lines, strict=False))
    return [outputs[index] for index in range(len(case_set.cases))]


def run_model(
    model: str, case_set: CaseSet, device: str | None = None, min_confidence: float | None = 0
) -> list[str]:
    rewriter = Rewriter.from_pretrained(model, device=device)
    known = {label_key(style): style for style in rewriter.styles}
    known |= {style: style for style in rewriter.styles}
    model_style = {
        style: known.get(style, known.get(label_key(style))) for style in case_set.styles
    }
    if unknown := [case.target for case in case_set.cases if model_style[case.target] is None]:
        raise UserError(
            f"{model} knows {', '.join(rewriter.styles)}, but the data asks for {unknown[0]!r}. "
            "Rename the data's styles with --label_names, or choose one with --to."
        )
    outputs: dict[int, str] = {}
    directions = case_set.grouped(lambda case: (case.source, case.target))
    with tqdm(total=len(case_set.cases), desc=model, leave=False, disable=None, delay=2) as bar:
        for (source, target), indices in directions.items():
            texts = (case_set.cases[index].text for index in indices)
            results = rewriter.rewrite_many(
                texts,
                to=model_style[target] or target,
                source=model_style[source],
                min_confidence=min_confidence,
            )
            for index, result in zip(indices, results, strict=True):
                outputs[index] = result.text
                bar.update()
    return [outputs[index] for index in range(len(case_set.cases))]
