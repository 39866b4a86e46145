"""An n-gram language model for each style, stored as sorted hashes and quantised scores."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hf_style.models.codec import END, START
from hf_style.models.ngrams.counts import FlatWords

STEP = 0.08  # nats in one unit of a stored score
UNKNOWN_WORD = -15.0


def short_hashes(hashes: np.ndarray) -> np.ndarray:
    return (hashes >> 32).astype(np.int32)


def with_boundaries(rows: Sequence[Sequence[str]]) -> FlatWords:
    return FlatWords([(START, *row, END) for row in rows])


@dataclass
class NgramModel:
    hashes: np.ndarray  # (n-grams,), sorted
    costs: np.ndarray  # (n-grams, 2, styles): minus the log-probability and the log-backoff
    order: int

    def score(self, rows: Sequence[Sequence[str]]) -> tuple[np.ndarray, np.ndarray]:
        """Log-probabilities (rows, styles): in context, and of the words taken singly."""
        words = with_boundaries(rows)
        scores = np.full((len(words.rows), self.costs.shape[2]), UNKNOWN_WORD, np.float32)
        backoffs = np.zeros_like(scores)  # of the context that starts at each word
        known = np.ones(len(scores), dtype=bool)
        for size in range(1, self.order + 1):
            starts, hashes = words.ngrams(size)
            scores[starts + size - 1] += backoffs[starts]
            # An n-gram is only stored if the one that it extends is.
            starts, hashes = starts[known[starts]], short_hashes(hashes[known[starts]])
            places = np.searchsorted(self.hashes, hashes).clip(max=len(self.hashes) - 1)
            found = self.hashes[places] == hashes
            starts, stored = starts[found], self.costs[places[found]] * np.float32(-STEP)
            scores[starts + size - 1] = stored[:, 0]
            backoffs[:], known[:] = 0, False
            backoffs[starts], known[starts] = stored[:, 1], True
            if size == 1:
                singly = scores.copy()
        firsts = words.lengths.cumsum() - words.lengths
        scores[firsts] = singly[firsts] = 0
        return np.add.reduceat(scores, firsts), np.add.reduceat(singly, firsts)
