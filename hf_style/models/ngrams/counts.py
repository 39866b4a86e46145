"""Counts of n-grams by style, and the salience of Li et al. (2018) that follows from them."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

import numpy as np

MIXER = np.int64(0x5851F42D4C957F2D)


@lru_cache(maxsize=200_000)
def _word_hash(word: str) -> int:
    digest = hashlib.blake2b(word.encode(errors="replace"), digest_size=8).digest()
    return int.from_bytes(digest, "little", signed=True)


class FlatWords:
    """The words of many sentences end to end. Hashes are part of the checkpoint format."""

    def __init__(self, rows: Sequence[Sequence[str]]) -> None:
        self.lengths = np.fromiter(map(len, rows), np.int64, len(rows))
        self.rows = np.repeat(np.arange(len(rows)), self.lengths)  # each word's sentence
        self._hashes = np.fromiter(map(_word_hash, chain.from_iterable(rows)), np.int64)

    def ngrams(self, size: int) -> tuple[np.ndarray, np.ndarray]:
        """Where each n-gram starts, and its hash."""
        count = max(0, len(self.rows) - size + 1)
        starts = np.flatnonzero(self.rows[:count] == self.rows[size - 1 :])
        hashes = self._hashes[starts]
        for offset in range(1, size):
            hashes = hashes * MIXER + self._hashes[starts + offset]
        return starts, hashes

    def by_row(self, values: np.ndarray) -> list[np.ndarray]:
        return np.split(values, self.lengths.cumsum()[:-1])


@dataclass
class NgramTable:
    hashes: np.ndarray  # (n-grams,), sorted
    counts: np.ndarray  # (n-grams, styles)
    smoothing: float = 1.0

    def lookup(self, hashes: np.ndarray) -> np.ndarray:
        """Counts (len(hashes), styles); zero for an n-gram that the table lacks."""
        if len(self.hashes) == 0:
            return np.zeros((len(hashes), self.counts.shape[1]))
        places = np.searchsorted(self.hashes, hashes).clip(max=len(self.hashes) - 1)
        return self.counts[places] * (self.hashes[places] == hashes)[:, None]

    def ratios(self, counts: np.ndarray) -> np.ndarray:
        """sal₁ for each style: its count against the mean of the others'."""
        others = (counts.sum(1, keepdims=True) - counts) / (counts.shape[1] - 1)
        return (counts + self.smoothing) / (others + self.smoothing)

    def salience(self, words: FlatWords, sources: np.ndarray, size: int) -> np.ndarray:
        """At each word, sal₁ of the n-gram that starts there, for its sentence's style."""
        starts, hashes = words.ngrams(size)
        found = np.zeros(len(words.rows))
        ratios = self.ratios(self.lookup(hashes))
        found[starts] = ratios[np.arange(len(starts)), sources[words.rows[starts]]]
        return found

    def salient_words(
        self, words: FlatWords, sources: np.ndarray, threshold: float, max_size: int
    ) -> np.ndarray:
        """Which words lie in an n-gram above the threshold. Longer n-grams go first."""
        deleted = np.zeros(len(words.rows), dtype=bool)
        for size in range(max_size, 0, -1):
            starts = np.flatnonzero(self.salience(words, sources, size) > threshold)
            spans = starts[:, None] + np.arange(size)
            spans = spans[~deleted[spans].any(1)]
            end = 0
            for start in spans[:, 0].tolist():
                if start >= end:  # an n-gram that has just lost a word is no longer there
                    end = start + size
                    deleted[start:end] = True
        return deleted

    def style_scores(self, words: FlatWords, max_size: int) -> np.ndarray:
        """Naive Bayes log-likelihoods (sentences, styles), with equal priors."""
        totals = self.counts.sum(0) + 1.0
        scores = np.zeros((len(words.lengths), len(totals)))
        for size in range(1, max_size + 1):
            starts, hashes = words.ngrams(size)
            counts = self.lookup(hashes) * (totals.mean() / totals)
            np.add.at(scores, words.rows[starts], np.log(counts + self.smoothing))
        return scores
