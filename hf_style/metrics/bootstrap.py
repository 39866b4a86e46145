"""Confidence intervals and paired tests, by resampling sentences."""

from collections.abc import Sequence

import numpy as np

CONFIDENCE = 95


def resampled_totals(tables: Sequence[np.ndarray], n_resamples: int, seed: int) -> list[np.ndarray]:
    """For each (sentences, statistics) table, its (resamples, statistics) sums.

    Every table is resampled with the same sentences, which is what pairs the tests.
    """
    joined = np.hstack(tables)
    n_sentences = len(joined)
    generator = np.random.default_rng(seed)
    totals = [
        np.bincount(generator.integers(n_sentences, size=n_sentences), minlength=n_sentences)
        @ joined
        for _ in range(n_resamples)
    ]
    return np.hsplit(np.stack(totals), np.cumsum([table.shape[1] for table in tables])[:-1])


def interval(scores: np.ndarray) -> tuple[float, float]:
    tail = (100 - CONFIDENCE) / 2
    low, high = np.percentile(scores, [tail, 100 - tail])
    return float(low), float(high)


def paired_p_value(difference: float, resampled_differences: np.ndarray) -> float:
    """Two-sided: how often a resample strays from the difference by as much as the difference."""
    strays = np.abs(resampled_differences - difference) >= abs(difference) - 1e-9
    return float((strays.sum() + 1) / (len(strays) + 1))
