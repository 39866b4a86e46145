"""Variants of pairs with other words in them, which teach a generator to copy what it doesn't know.

From a few hundred pairs alone it learns their sentences by heart, and writes those.
"""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import cycle
from random import Random

from hf_style.core.edits import Edit, apply_edits
from hf_style.models.generator.prompts import Prompts

Pair = tuple[str, str, str]  # the target's style, a source and a target

COMMON_TOKENS = 12_000
CHANGED_SHARE = 0.4  # of the words that a pair keeps
UNCHANGED_SHARE = 0.15  # of the variants, whose source is already in the style


def variants(pairs: Sequence[Pair], prompts: Prompts, seed: int) -> Iterator[Pair]:
    """Without end."""
    rng = Random(seed)
    tokens = range(min(COMMON_TOKENS, prompts.tokenizer.get_vocab_size()))
    vocabulary = [word for token in tokens if (word := prompts.text([token])).isalnum()]
    for style, *sides in cycle(pairs):
        words = [list(re.finditer(r"\w+(?:['’]\w+)?", side)) for side in sides]
        old, new = ([word[0] for word in side] for side in words)
        matcher = SequenceMatcher(None, old, new)
        edits: tuple[list[Edit], list[Edit]] = [], []
        for *starts, size in matcher.get_matching_blocks():
            for step in (step for step in range(size) if rng.random() < CHANGED_SHARE):
                kept = words[0][starts[0] + step][0]
                other = " ".join(
                    [kept] * rng.randint(0, 1) + rng.choices(vocabulary, k=rng.randint(1, 2))
                )
                for side, start, changes in zip(words, starts, edits, strict=True):
                    found = side[start + step]
                    changes.append(Edit(found.start(), found.end(), kept, other))
        source, target = map(apply_edits, sides, edits)
        yield style, target if rng.random() < UNCHANGED_SHARE else source, target
