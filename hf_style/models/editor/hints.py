"""Listed swaps, as a prior on the tags. It helps with phrases that are rare in training."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from hf_style.models.editor.constraints import EditRules
from hf_style.models.editor.search import Proposal
from hf_style.models.editor.tags import NEW, Tag, WordSequence

TYPICAL = "*"  # opens a phrase that belongs to its style, as "rude" does and "is" doesn't
EDIT_BONUS = 4.0  # log-odds, where such a phrase starts
LISTED_SHARE = 0.5  # of an edit's probability there
UNTYPICAL_SHARE = 0.1  # the same, at a listed phrase that belongs to no style
UNLISTED_SHARE = 0.003  # tiny, or the language model calls a drill "tasty"
RANK_DECAY = 0.6
LONGEST = 5  # words


class Hint(NamedTuple):
    typical: bool
    tags: list[Tag]  # the most usual first


class Hints:
    """For one target style. `swaps` gives each phrase's replacements, as words with spaces."""

    def __init__(self, swaps: Mapping[str, Sequence[str]], rules: EditRules) -> None:
        self._rules, self._hints = rules, {}
        for phrase, replacements in swaps.items():
            old = tuple(phrase.removeprefix(TYPICAL).split())
            tags = [Tag(len(old), tuple(new.split())) for new in replacements]
            self._hints[old] = Hint(phrase.startswith(TYPICAL), tags)
        self._openings = {old[0] for old in self._hints}

    def found(self, row: WordSequence) -> Iterator[tuple[int, Hint]]:
        """The longest listed phrase at each word that is still as typed."""
        keys = tuple(row.keys)
        for first, word in enumerate(row.words):
            if word.key in self._openings and word.place != NEW and not word.fixed:
                phrases = (keys[first : first + size] for size in range(LONGEST, 0, -1))
                hint = next(filter(None, map(self._hints.get, phrases)), None)
                if hint and self._rules.is_open(row, first):
                    yield first, hint


def with_hint(
    proposals: list[Proposal], position: int, hint: Hint, edit_score: float
) -> list[Proposal]:
    """Mix a word's own proposals with the listed ones. `edit_score` is that of any edit there."""
    chances = {proposal.tag: math.exp(proposal.score) for proposal in proposals}
    if hint.typical:
        chances = {
            tag: chance * (1 - LISTED_SHARE if tag in hint.tags else UNLISTED_SHARE)
            for tag, chance in chances.items()
        }
    share = (LISTED_SHARE if hint.typical else UNTYPICAL_SHARE) * (1 - RANK_DECAY)
    for rank, tag in enumerate(hint.tags):
        chances[tag] = chances.get(tag, 0.0) + share * RANK_DECAY**rank * math.exp(edit_score)
    return [
        Proposal(math.log(chance), position, tag) for tag, chance in chances.items() if chance > 0
    ]
