"""Where a word of a style can go in a text that has none: "the [friendly] staff"."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from statistics import mode

from hf_style.training.editor.lexicon import Lexicon

DETERMINERS = frozenset(("a", "the", "this", "some", "my", "our", "their", "his", "her", "your"))
NOT_NOUNS = frozenset(
    (
        *("of", "in", "on", "at", "to", "for", "with", "and", "but", "i", "it", "is", "was"),
        *("that", "little", "few", "lot", "bit", "way", "one", "new", "first", "last", "other"),
    )
)
LEAST_SEEN = 2  # times that a gap must have held such a word
LEAST_SHARE, SMOOTHING = 0.005, 30  # and how often, against being empty
COMMON_WORDS = 150


class Modifiers:
    """The listed words that real texts put between each determiner and noun."""

    def __init__(
        self, lexicon: Lexicon, texts: Sequence[Sequence[str]], labels: Sequence[int]
    ) -> None:
        self._adjacent = Counter(pair for keys in texts for pair in pairwise(keys))
        counts = Counter(word for keys in texts for word in keys)
        self.common = {word for word, _ in counts.most_common(COMMON_WORDS)}
        listed = {
            (style, word)
            for style, word in lexicon.plain_words()
            # A superlative, which mostly follows "the", needs something to be the best of.
            if not (word.endswith("st") and self._adjacent["the", word] > counts[word] * 0.4)
        }
        self._seen: dict[tuple[int, str, str], list[str]] = defaultdict(list)
        for keys, label in zip(texts, labels, strict=True):
            for left, word, right in zip(keys, keys[1:], keys[2:], strict=False):
                before_noun = left in DETERMINERS and right.isalpha() and right not in NOT_NOUNS
                if before_noun and (label, word) in listed:
                    self._seen[label, left, right].append(word)

    def draw(self, keys: Sequence[str], style: int, rng: random.Random) -> tuple[int, str] | None:
        """The position whose neighbours are most often parted by such a word, and one of those."""
        gaps = {
            at: words
            for at in range(1, len(keys))
            if len(words := self._seen.get((style, keys[at - 1], keys[at]), ())) >= LEAST_SEEN
        }
        if not gaps:
            return None
        shares = {
            at: len(words) / (self._adjacent[keys[at - 1], keys[at]] + SMOOTHING)
            for at, words in gaps.items()
        }
        at = max(shares, key=shares.__getitem__)
        usual = mode(rng.choices(gaps[at], k=5))
        return (at, usual) if shares[at] >= LEAST_SHARE else None
