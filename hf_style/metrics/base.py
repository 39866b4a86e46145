"""The base of every metric: statistics per sentence, and a score from their sums."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

import datasets
import evaluate
import numpy as np

from hf_style.core.errors import UserError
from hf_style.metrics.text import normalize

MAX_CHARACTERS = 20_000


@dataclass(frozen=True)
class Rewrites:
    """A system's outputs, with whatever is known about each. `targets` are style names."""

    predictions: Sequence[str]
    sources: Sequence[str] = ()
    targets: Sequence[str] = ()
    references: Sequence[Sequence[str]] = ()

    def __post_init__(self) -> None:
        for name in ("sources", "targets", "references"):
            if (count := len(getattr(self, name))) and count != len(self.predictions):
                raise UserError(
                    f"There are {len(self.predictions):,} predictions but {count:,} {name}. "
                    "Give one for each prediction."
                )
        references = (text for group in self.references for text in group)
        longest = max([*self.predictions, *self.sources, *references], key=len, default="")
        if len(longest) > MAX_CHARACTERS:
            raise UserError(
                f"The text that begins {longest[:30]!r} has {len(longest):,} characters, past the "
                f"limit of {MAX_CHARACTERS:,}. Score sentences or paragraphs."
            )

    def normalized(self) -> "Rewrites":
        return replace(
            self,
            predictions=[normalize(text) for text in self.predictions],
            sources=[normalize(text) for text in self.sources],
            references=[[normalize(text) for text in group] for group in self.references],
        )

    @property
    def answered(self) -> np.ndarray:
        """False for each empty output, which every metric scores as a failure."""
        return np.array([bool(text.strip()) for text in self.predictions])


class SentenceMetric(evaluate.Metric):
    """A metric whose statistics add up, so that any subset or resample can be scored cheaply."""

    key: ClassVar[str]
    title: ClassVar[str]
    inputs: ClassVar[tuple[str, ...]] = ()  # fields of `Rewrites`, besides the predictions
    scale: ClassVar[int] = 100
    decimals: ClassVar[int] = 1
    higher_is_better: ClassVar[bool] = True

    def __init__(self, **options: Any) -> None:
        options.setdefault("keep_in_memory", options.get("num_process", 1) == 1)
        super().__init__(**options)

    def statistics(self, rewrites: Rewrites) -> np.ndarray:
        """A row for each sentence. Unless `score` is overridden: its value, then 1."""
        raise NotImplementedError

    def score(self, totals: np.ndarray) -> float:
        """The score of a set of sentences, from the sum of their rows."""
        return float(self.scale * totals[0] / totals[1])

    def settings(self) -> dict[str, str]:
        """What the signature must hold for the score to be reproduced."""
        return {}

    def notes(self) -> list[str]:
        """What a reader of the scores computed so far has to know."""
        return []

    def _info(self) -> evaluate.MetricInfo:
        text = datasets.Value("string")
        features = {
            name: datasets.List(text) if name == "references" else text
            for name in ("predictions", *self.inputs)
        }
        # A reference may be a string, or a list of them.
        single = dict.fromkeys(features, text)
        return evaluate.MetricInfo(
            description=self.__doc__ or "",
            citation="",
            inputs_description=f"Takes {', '.join(features)}; `as_typed=True` keeps their case.",
            features=[datasets.Features(features), datasets.Features(single)],
        )

    def add_batch(self, **columns: Any) -> None:
        """Add predictions, and this metric's other inputs, for a later `compute`."""
        counts = {name: len(column) for name, column in columns.items() if column is not None}
        if len(set(counts.values())) > 1 or not any(counts.values()):
            found = " and ".join(f"{count:,} {name}" for name, count in counts.items())
            raise UserError(f"Got {found}. Give as many of each, and at least one.")
        super().add_batch(**columns)

    def _compute(self, *, as_typed: bool = False, **columns: Any) -> dict[str, float]:
        if "references" in columns:
            columns["references"] = [
                [group] if isinstance(group, str) else group for group in columns["references"]
            ]
        rewrites = Rewrites(**columns)
        rows = self.statistics(rewrites if as_typed else rewrites.normalized())
        for note in self.notes():
            warnings.warn(note, stacklevel=3)
        return {self.key: self.score(rows.sum(axis=0))}


def mean_rows(values: Sequence[float] | np.ndarray) -> np.ndarray:
    """The statistics of a metric that is a mean over sentences."""
    return np.column_stack([values, np.ones(len(values))])


def cosines(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Row by row. A row of zeros is like no other."""
    norms = np.linalg.norm(first, axis=1) * np.linalg.norm(second, axis=1)
    return ((first * second).sum(axis=1) / np.where(norms > 0, norms, 1)).clip(-1, 1)
