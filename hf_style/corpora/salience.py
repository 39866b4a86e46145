"""Count n-grams by style."""

from collections.abc import Sequence

import numpy as np

from hf_style.models.ngrams.counts import FlatWords, NgramTable

CLASSIFIER_NGRAM = 2


def count_ngrams(
    rows: Sequence[Sequence[str]],
    labels: Sequence[int],
    styles: int,
    *,
    max_size: int,
    smoothing: float = 1.0,
    min_salience: float = 0.0,
) -> NgramTable:
    """Every word, and the longer n-grams whose salience for some style passes `min_salience`."""
    words, row_labels = FlatWords(rows), np.asarray(labels)
    table = NgramTable(np.zeros(0, np.int64), np.zeros((0, styles), np.int32), smoothing)
    for size in range(1, max_size + 1):
        starts, hashes = words.ngrams(size)
        hashes, places = np.unique(hashes, return_inverse=True)
        cells = places * styles + row_labels[words.rows[starts]]
        counts = np.bincount(cells, minlength=len(hashes) * styles).reshape(-1, styles)
        kept = (table.ratios(counts).max(1) > min_salience) | (size == 1)
        table.hashes = np.concatenate([table.hashes, hashes[kept]])
        table.counts = np.concatenate([table.counts, counts[kept].astype(np.int32)])
    order = table.hashes.argsort()
    return NgramTable(table.hashes[order], table.counts[order], smoothing)


class NgramClassifier:
    """Naive Bayes on words and word pairs: a quick opinion that owes nothing to any network."""

    def __init__(self, rows: Sequence[Sequence[str]], labels: Sequence[int], styles: int) -> None:
        self._table = count_ngrams(rows, labels, styles, max_size=CLASSIFIER_NGRAM)

    def probabilities(self, rows: Sequence[Sequence[str]]) -> np.ndarray:
        scores = self._table.style_scores(FlatWords(rows), CLASSIFIER_NGRAM)
        odds = np.exp(scores - scores.max(1, keepdims=True))
        return odds / odds.sum(1, keepdims=True)
