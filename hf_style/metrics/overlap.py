"""Metrics that compare strings: BLEU, chrF and exact match."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, ClassVar

import numpy as np
import sacrebleu

from hf_style.metrics.base import Rewrites, SentenceMetric, mean_rows


class _SacreMetric(SentenceMetric):
    """Uses the two methods on which sacreBLEU builds its own significance tests."""

    inputs: ClassVar[tuple[str, ...]] = ("references",)
    scorer: Any

    def statistics(self, rewrites: Rewrites) -> np.ndarray:
        streams = list(zip_longest(*self._references(rewrites)))  # None where a row has fewer
        rows = self.scorer._extract_corpus_statistics(rewrites.predictions, streams)
        return np.array(rows, dtype=float)

    def score(self, totals: np.ndarray) -> float:
        counts = totals.round().astype(int).tolist()
        return min(self.scorer._compute_score_from_stats(counts).score, 100.0)

    def settings(self) -> dict[str, str]:
        return {"sacrebleu": sacrebleu.__version__}

    def _references(self, rewrites: Rewrites) -> Sequence[Sequence[str]]:
        return rewrites.references


class ReferenceBleu(_SacreMetric):
    """Corpus BLEU against the references, with sacreBLEU's defaults."""

    key = "ref_bleu"
    title = "ref-BLEU"
    scorer = sacrebleu.BLEU(force=True)


class SelfBleu(ReferenceBleu):
    """Corpus BLEU against the inputs."""

    key = "self_bleu"
    title = "self-BLEU"
    inputs = ("sources",)

    def _references(self, rewrites: Rewrites) -> Sequence[Sequence[str]]:
        return [[source] for source in rewrites.sources]


class Chrf(_SacreMetric):
    """The F-score of character n-grams against the references, with sacreBLEU's defaults."""

    key = "chrf"
    title = "chrF"
    scorer = sacrebleu.CHRF()


class SentenceBleu(SentenceMetric):
    """The mean of each sentence's own smoothed BLEU against its references."""

    key = "sentence_bleu"
    title = "sentence BLEU"
    inputs = ("references",)

    def statistics(self, rewrites: Rewrites) -> np.ndarray:
        bleu = sacrebleu.BLEU(effective_order=True)
        pairs = zip(rewrites.predictions, rewrites.references, strict=True)
        return mean_rows([min(bleu.sentence_score(*pair).score / 100, 1) for pair in pairs])

    def settings(self) -> dict[str, str]:
        return {"sacrebleu": sacrebleu.__version__}


class ExactMatch(SentenceMetric):
    """The share of outputs that equal one of their references, punctuation included."""

    key = "exact_match"
    title = "exact match"
    inputs = ("references",)

    def statistics(self, rewrites: Rewrites) -> np.ndarray:
        pairs = zip(rewrites.predictions, rewrites.references, strict=True)
        return mean_rows(rewrites.answered & [text in group for text, group in pairs])
