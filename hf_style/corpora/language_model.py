"""Estimate an n-gram language model for each style, with interpolated Kneser-Ney smoothing."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hf_style.models.ngrams.language_model import (
    STEP,
    NgramModel,
    short_hashes,
    with_boundaries,
)

DISCOUNT = 0.8


class _Level(NamedTuple):
    hashes: np.ndarray
    counts: np.ndarray  # (n-grams, styles)
    prefixes: np.ndarray  # each n-gram's index a level down, without its last word
    suffixes: np.ndarray  # and without its first


def estimate(
    rows: Sequence[Sequence[str]], labels: Sequence[int], styles: int, min_counts: Sequence[int]
) -> NgramModel:
    """`min_counts` has, for each order from 1 up, the count below which an n-gram is left out."""
    levels = _count(rows, np.asarray(labels), styles, len(min_counts))
    lower = np.full((1, styles), 1 / len(levels[0].hashes))
    chances, backoffs, kept = [], [], []
    for order, level in enumerate(levels):
        counts = level.counts
        kept.append(counts.sum(1) >= min_counts[order])
        if order + 1 < len(levels):
            above = levels[order + 1]
            contexts = _summed(above.suffixes, above.counts > 0, len(counts))
            counts = np.where(contexts > 0, contexts, counts)  # nothing precedes a sentence's start
        totals = _summed(level.prefixes, counts, len(lower))
        discounted = (
            (counts - DISCOUNT).clip(0) * kept[-1][:, None] / totals.clip(1)[level.prefixes]
        )
        backoffs.append(1 - _summed(level.prefixes, discounted, len(lower)))
        lower = discounted + backoffs[-1][level.prefixes] * lower[level.suffixes]
        chances.append(lower)
    backoffs = [*backoffs[1:], np.ones_like(lower)]
    parts = zip(levels, chances, backoffs, kept, strict=True)
    stored = [(level.hashes[keep], np.stack([p[keep], b[keep]], 1)) for level, p, b, keep in parts]
    hashes, values = map(np.concatenate, zip(*stored, strict=True))
    hashes, firsts = np.unique(short_hashes(hashes), return_index=True)
    costs = (np.log(values[firsts]) / -STEP).round().clip(0, 255).astype(np.uint8)
    return NgramModel(hashes, costs, len(min_counts))


def _count(
    rows: Sequence[Sequence[str]], labels: np.ndarray, styles: int, order: int
) -> list[_Level]:
    words, levels = with_boundaries(rows), []
    index_at = np.zeros(len(words.rows) + 1, np.int64)
    for size in range(1, order + 1):
        starts, hashes = words.ngrams(size)
        hashes, firsts, places = np.unique(hashes, return_index=True, return_inverse=True)
        cells = places * styles + labels[words.rows[starts]]
        counts = np.bincount(cells, minlength=len(hashes) * styles).reshape(-1, styles)
        levels.append(
            _Level(hashes, counts, index_at[starts[firsts]], index_at[starts[firsts] + 1])
        )
        index_at[starts] = places
    return levels


def _summed(groups: np.ndarray, values: np.ndarray, size: int) -> np.ndarray:
    return np.stack([np.bincount(groups, column, size) for column in values.T], 1)
