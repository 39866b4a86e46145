"""How many words to delete, and the sentence that is left."""

import zlib
from collections.abc import Sequence

import numpy as np

from hf_style.models.codec import DELETED


def deletion_count(length: int) -> int:
    """k of Rublack (2019), equation 4.10."""
    return 1 if length <= 4 else 2 if length <= 7 else 3


def random_salience(keys: Sequence[str]) -> np.ndarray:
    """Seeded by the sentence, so that it is the same in any batch."""
    seed = zlib.crc32(" ".join(keys).encode(errors="replace"))
    return np.random.default_rng(seed).random(len(keys))


def ranks(salience: np.ndarray) -> np.ndarray:
    """0 for the most salient word."""
    return (-salience).argsort(kind="stable").argsort()


def with_deletions(keys: Sequence[str], deleted: np.ndarray, *, merge: bool) -> list[str]:
    left: list[str] = []
    for key, gone in zip(keys, deleted.tolist(), strict=True):
        if not (gone and merge and left and left[-1] == DELETED):
            left.append(DELETED if gone else key)
    return left
