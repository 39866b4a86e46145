"""Score systems side by side: overall, by direction and by length, with intervals and tests."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import transformers
from tqdm.auto import tqdm

from hf_style import __version__
from hf_style.metrics.base import Rewrites, SentenceMetric
from hf_style.metrics.bootstrap import interval, paired_p_value, resampled_totals
from hf_style.metrics.cases import CaseSet
from hf_style.metrics.catalogue import COPY
from hf_style.metrics.suite import Suite
from hf_style.metrics.text import normalize
from hf_style.metrics.thesis import ContentPreservation

LONGEST_IN_BAND = (5, 10, 15, 20, 30, 50)
FEW_CASES = 20

Scores = dict[str, dict[str, float]]  # by system, then by metric


@dataclass
class Group:
    count: int
    scores: Scores


@dataclass
class Evaluation:
    case_set: CaseSet
    outputs: dict[str, Sequence[str]]
    metrics: list[SentenceMetric]
    scores: Scores
    intervals: dict[str, dict[str, tuple[float, float]]]
    p_values: Scores  # against the first system
    directions: dict[str, Group]
    lengths: dict[str, Group]
    signature: str
    notes: list[str]
    seed: int

    def to_json(self) -> dict[str, Any]:
        def listed(groups: dict[str, Group]) -> dict[str, Any]:
            return {name: {"count": g.count, "systems": g.scores} for name, g in groups.items()}

        return {
            "signature": self.signature,
            "systems": self.scores,
            "intervals": self.intervals,
            "p_values": self.p_values,
            "directions": listed(self.directions),
            "lengths": listed(self.lengths),
            "notes": self.notes,
        }


def evaluate_systems(
    case_set: CaseSet,
    systems: Mapping[str, Sequence[str]],
    suite: Suite,
    *,
    as_typed: bool = False,
    n_resamples: int = 1000,
    seed: int = 0,
    settings: Mapping[str, str] | None = None,
) -> Evaluation:
    """`systems` holds an output for each case. A system that copies the input is added last.

    `settings`, with which the outputs were made, go into the signature.
    """
    outputs = {**systems, COPY: [case.text for case in case_set.cases]}
    typed = {name: case_set.rewrites(texts) for name, texts in outputs.items()}
    tables: dict[tuple[str, SentenceMetric], np.ndarray] = {}  # (sentences, statistics)
    for name in tqdm(typed, desc="scoring", unit="system", leave=False, disable=None, delay=2):
        rewrites = typed[name] if as_typed else typed[name].normalized()
        tables |= {(name, metric): metric.statistics(rewrites) for metric in suite.metrics}

    def score(rows: Sequence[int] | slice) -> Scores:
        return {
            name: {m.key: m.score(tables[name, m][rows].sum(axis=0)) for m in suite.metrics}
            for name in outputs
        }

    def score_groups(groups: dict[str, list[int]]) -> dict[str, Group]:
        return {name: Group(len(rows), score(rows)) for name, rows in groups.items()}

    scores = score(slice(None))
    resampled = _resampled_scores(tables, n_resamples, seed)
    notes = suite.notes + _notes(case_set, typed, suite.metrics, seed)
    if not as_typed and any(metric.key == "exact_match" for metric in suite.metrics):
        notes += _loose_match_notes(typed)
    return Evaluation(
        case_set=case_set,
        outputs=outputs,
        metrics=suite.metrics,
        scores=scores,
        intervals={
            name: {key: interval(values) for key, values in by_metric.items()}
            for name, by_metric in resampled.items()
        },
        p_values=_p_values(scores, resampled),
        directions=score_groups(case_set.grouped(lambda case: case.direction)),
        lengths=score_groups(_length_bands(case_set)),
        signature=_signature(case_set, suite.metrics, as_typed, n_resamples, seed, settings or {}),
        notes=notes,
        seed=seed,
    )


def _resampled_scores(
    tables: dict[tuple[str, SentenceMetric], np.ndarray], n_resamples: int, seed: int
) -> dict[str, dict[str, np.ndarray]]:
    resampled: dict[str, dict[str, np.ndarray]] = {}
    totals = resampled_totals(list(tables.values()), n_resamples, seed)
    for (name, metric), rows in zip(tables, totals, strict=True):
        resampled.setdefault(name, {})[metric.key] = np.array([metric.score(row) for row in rows])
    return resampled


def _p_values(scores: Scores, resampled: dict[str, dict[str, np.ndarray]]) -> Scores:
    first, *others = scores
    return {
        name: {
            key: paired_p_value(
                scores[name][key] - base, resampled[name][key] - resampled[first][key]
            )
            for key, base in scores[first].items()
        }
        for name in others
    }


def _length_bands(case_set: CaseSet) -> dict[str, list[int]]:
    starts = [1, *(longest + 1 for longest in LONGEST_IN_BAND)]
    names = [f"{start}-{end} words" for start, end in zip(starts, LONGEST_IN_BAND, strict=False)]
    names.append(f"over {LONGEST_IN_BAND[-1]} words")
    bands = case_set.grouped(
        lambda case: int(np.searchsorted(LONGEST_IN_BAND, len(normalize(case.text).split())))
    )
    return {names[band]: bands[band] for band in sorted(bands)}


def _notes(
    case_set: CaseSet, systems: dict[str, Rewrites], metrics: list[SentenceMetric], seed: int
) -> list[str]:
    notes = [
        f"{name} left {n_empty:,} of its outputs empty; they score as failures."
        for name, rewrites in systems.items()
        if (n_empty := (~rewrites.answered).sum())
    ]
    texts = [case.text for case in case_set.cases]
    if len(texts) < FEW_CASES:
        notes.append(f"With under {FEW_CASES} texts, the intervals and tests can't be trusted.")
    for metric in metrics:
        notes += metric.notes()
        if isinstance(metric, ContentPreservation) and len(texts) > 1:
            floor = metric.random_floor(texts, seed=seed)
            notes.append(f"Random pairs of these inputs score {floor:.3f} in content preservation.")
    return list(dict.fromkeys(notes))


def _loose_match_notes(systems: dict[str, Rewrites]) -> list[str]:
    notes = []
    for name, rewrites in systems.items():
        n_loose = sum(
            text not in references and normalize(text) in map(normalize, references)
            for text, references in zip(rewrites.predictions, rewrites.references, strict=True)
        )
        if n_loose:
            notes.append(
                f"{n_loose:,} of the exact matches of {name} differ in case or spacing; "
                "--as-typed counts those as wrong."
            )
    return notes


def _signature(
    case_set: CaseSet,
    metrics: list[SentenceMetric],
    as_typed: bool,
    n_resamples: int,
    seed: int,
    settings: Mapping[str, str],
) -> str:
    n_references = {len(case.references) for case in case_set.cases}
    fields: dict[str, object] = {
        "hf-style": __version__,
        "data": f"{case_set.data}@{case_set.digest}",
        "split": case_set.split,
        "n": len(case_set.cases),
        "nrefs": n_references.pop() if len(n_references) == 1 else "var",
        "text": "as-typed" if as_typed else "normalized",
        "bs": n_resamples,
        "seed": seed,
        **settings,
    }
    for metric in metrics:
        fields |= metric.settings()
    fields["transformers"] = transformers.__version__
    return "|".join(f"{name}:{value}" for name, value in fields.items())
