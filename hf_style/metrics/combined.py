"""Metrics that weigh style, content and fluency together."""

import math
from pathlib import Path
from typing import Any

import numpy as np

from hf_style.core.errors import UserError
from hf_style.metrics.base import Rewrites, SentenceMetric, mean_rows
from hf_style.metrics.overlap import ReferenceBleu
from hf_style.metrics.pretrained import Accuracy, Perplexity, Similarity
from hf_style.metrics.scorers import Classifier

ACCEPTABLE_LABELS = ("acceptable", "grammatical", "LABEL_1")


class _CombinedMetric(SentenceMetric):
    parts: tuple[SentenceMetric, ...]

    def settings(self) -> dict[str, str]:
        return {name: value for part in self.parts for name, value in part.settings().items()}

    def notes(self) -> list[str]:
        return [note for part in self.parts for note in part.notes()]


class GeometricMean(_CombinedMetric):
    """G, the square root of accuracy times ref-BLEU."""

    key = "g"
    title = "G"
    inputs = ("targets", "references")

    def __init__(self, accuracy: Accuracy, **options: Any) -> None:
        super().__init__(**options)
        self.parts = (accuracy, ReferenceBleu())

    def statistics(self, rewrites: Rewrites) -> np.ndarray:
        return np.hstack([part.statistics(rewrites) for part in self.parts])

    def score(self, totals: np.ndarray) -> float:
        accuracy, bleu = self.parts
        return math.sqrt(accuracy.score(totals[:2]) * bleu.score(totals[2:]))


class Acceptability(Accuracy):
    """The share of outputs that a classifier, such as one trained on CoLA, finds grammatical."""

    key = "acceptability"
    title = "acceptability"
    inputs = ()
    role = "acceptability"

    def __init__(
        self, model: str | Path | Classifier, *, label: str | None = None, **options: Any
    ) -> None:
        super().__init__(model, **options)
        names = [label] if label else ACCEPTABLE_LABELS
        found = [index for name in names if (index := self.scorer.label_id(name)) is not None]
        if not found:
            raise UserError(
                f"Which of {', '.join(self.scorer.labels)} means grammatical? "
                "Name it with --acceptable-label."
            )
        self._acceptable = found[0]

    def statistics(self, rewrites: Rewrites) -> np.ndarray:
        accepted = self._ask(rewrites.predictions).argmax(axis=1) == self._acceptable
        return mean_rows(accepted & rewrites.answered)

    def settings(self) -> dict[str, str]:
        return super().settings() | {"acceptable": self.scorer.labels[self._acceptable]}


class JointScore(_CombinedMetric):
    """The mean over sentences of accuracy × similarity × fluency (Krishna et al. 2020).

    Fluency is 1 or 0 from an `Acceptability`. From a `Perplexity` it is the input's perplexity
    over the output's, and at most 1.
    """

    key = "joint"
    title = "joint"
    inputs = ("sources", "targets")

    def __init__(
        self,
        accuracy: Accuracy,
        similarity: Similarity,
        fluency: Acceptability | Perplexity,
        **options: Any,
    ) -> None:
        super().__init__(**options)
        self.parts = (accuracy, similarity, fluency)

    def statistics(self, rewrites: Rewrites) -> np.ndarray:
        accuracy, similarity, fluency = self.parts
        if isinstance(fluency, Perplexity):
            loss = fluency.scorer.loss_per_token
            fluent = np.exp((loss(rewrites.sources) - loss(rewrites.predictions)).clip(max=0))
        else:
            fluent = fluency.statistics(rewrites)[:, 0]
        similar = similarity.statistics(rewrites)[:, 0].clip(min=0)
        return mean_rows(accuracy.statistics(rewrites)[:, 0] * similar * fluent)
