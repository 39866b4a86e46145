"""Metrics that ask a pretrained model: accuracy, perplexity and similarity."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from hf_style.core.errors import UserError
from hf_style.metrics.base import Rewrites, SentenceMetric, cosines, mean_rows
from hf_style.metrics.catalogue import LANGUAGE_MODEL, SENTENCE_ENCODER, SENTIMENT_CLASSIFIER
from hf_style.metrics.scorers import Classifier, Embedder, LanguageModel, Scorer

EMPTY_OUTPUT_TOKENS = 10  # an empty output weighs as a short sentence guessed at random


class ModelMetric(SentenceMetric):
    """A metric with one model behind it."""

    scorer: Scorer
    role: str  # the model's name in the signature

    def settings(self) -> dict[str, str]:
        return {self.role: self.scorer.name}

    def notes(self) -> list[str]:
        return self.scorer.notes()

    def _ask(self, texts: Sequence[str]) -> np.ndarray:
        # Some tokenizers make nothing of an empty text, and no model takes that.
        return self.scorer([text.strip() or "." for text in texts])


class Accuracy(ModelMetric):
    """The share of outputs to which a classifier gives the target style."""

    key = "accuracy"
    title = "accuracy"
    inputs: ClassVar[tuple[str, ...]] = ("targets",)
    role = "classifier"
    scorer: Classifier

    def __init__(
        self,
        model: str | Path | Classifier = SENTIMENT_CLASSIFIER,
        *,
        labels: Mapping[str, str] | None = None,
        device: str | None = None,
        **options: Any,
    ) -> None:
        """`labels` gives the classifier's label for each style that it names differently."""
        super().__init__(**options)
        self.scorer = Classifier.load(model, device)
        self._labels = dict(labels or {})

    def label_id(self, style: str) -> int:
        label = self._labels.get(style, style)
        if (found := self.scorer.label_id(label)) is None:
            raise UserError(
                f"The classifier has no label {label!r}, only {', '.join(self.scorer.labels)}. "
                "Use one that knows these styles, or pair them: --classifier-labels STYLE=LABEL."
            )
        return found

    def statistics(self, rewrites: Rewrites) -> np.ndarray:
        ids = {style: self.label_id(style) for style in dict.fromkeys(rewrites.targets)}
        targets = np.array([ids[style] for style in rewrites.targets])
        return mean_rows(self._hits(self._ask(rewrites.predictions), targets) & rewrites.answered)

    def _hits(self, logits: np.ndarray, targets: np.ndarray) -> np.ndarray:
        return logits.argmax(axis=1) == targets

    def settings(self) -> dict[str, str]:
        pairs = ",".join(f"{style}={label}" for style, label in sorted(self._labels.items()))
        return super().settings() | ({"labels": pairs} if pairs else {})


class Perplexity(ModelMetric):
    """A language model's perplexity per token over all outputs. Lower reads better."""

    key = "perplexity"
    title = "perplexity"
    higher_is_better = False
    role = "lm"
    scorer: LanguageModel

    def __init__(
        self,
        model: str | Path | LanguageModel = LANGUAGE_MODEL,
        *,
        device: str | None = None,
        **options: Any,
    ) -> None:
        super().__init__(**options)
        self.scorer = LanguageModel.load(model, device)

    def statistics(self, rewrites: Rewrites) -> np.ndarray:
        rows = self.scorer(rewrites.predictions)
        rows[rows[:, 1] == 0] = EMPTY_OUTPUT_TOKENS * np.array([self.scorer.chance_loss, 1])
        return rows

    def score(self, totals: np.ndarray) -> float:
        return math.exp(totals[0] / totals[1])


class Similarity(ModelMetric):
    """The mean cosine of the output's and the input's sentence embeddings."""

    key = "similarity"
    title = "similarity"
    inputs = ("sources",)
    scale = 1
    decimals = 3
    role = "encoder"

    def __init__(
        self,
        model: str | Path | Embedder = SENTENCE_ENCODER,
        *,
        device: str | None = None,
        **options: Any,
    ) -> None:
        super().__init__(**options)
        self.scorer = Embedder.load(model, device)

    def statistics(self, rewrites: Rewrites) -> np.ndarray:
        values = cosines(self._ask(rewrites.predictions), self._ask(rewrites.sources))
        return mean_rows(values * rewrites.answered)
