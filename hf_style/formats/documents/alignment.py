"""Match the words of a rewritten sentence with those that were typed."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from hf_style.text.irregular_verbs import BASE_OF_PARTICIPLE, BASE_OF_PAST
from hf_style.text.spelling import word_set

MAX_SEARCHED_WORDS = 400  # the search for phrases is cubic

_AUXILIARY = re.compile(
    r"am|is|are|was|were|be|been|being|have|has|had|do|does|did|will|would|shall|should|can|could"
    r"|may|might|must|going|to|not|\w+n['’]t"
)
_PRONOUNS = {
    form: forms.split()[0]
    for forms in ("i me", "he him", "she her", "we us", "they them", "who whom")
    for form in word_set(forms)
}


class Gap(NamedTuple):
    """Old and new words, by index, between two that stayed."""

    old: list[int]
    new: list[int]


class Alignment(NamedTuple):
    origins: dict[int, int]  # for a new word, the old one that it is or that it replaces
    gaps: list[Gap]  # none, if phrases moved


def align(old: Sequence[str], new: Sequence[str], untouched: dict[int, int]) -> Alignment:
    """`untouched` gives the origins of the words that no edit covers."""
    old, new = [word.lower() for word in old], [word.lower() for word in new]
    origins = dict(untouched)
    for gap in _gaps(untouched, len(old), len(new)):
        matcher = SequenceMatcher(None, [old[i] for i in gap.old], [new[j] for j in gap.new])
        for a, b, size in matcher.get_matching_blocks():
            origins.update(zip(gap.new[b : b + size], gap.old[a : a + size], strict=True))
    gaps = list(_gaps(origins, len(old), len(new)))
    for gap in gaps:
        _pair(old, new, gap, origins, _stem)
    whole = Gap([*range(len(old))], [*range(len(new))])
    left = _unpaired(whole, origins)
    gone = {_PRONOUNS.get(old[i], old[i]) for i in left.old if _can_move(old[i])}
    if gone.isdisjoint(_PRONOUNS.get(new[j], new[j]) for j in left.new):
        for gap in gaps:
            _pair(old, new, gap, origins, _word_class)
        # A verb that moved may have changed its form too: "was taken" and "took".
        left = _unpaired(whole, origins)
        leftovers = [old[i] for i in left.old], [new[j] for j in left.new]
        if not all(any(map(_can_move, words)) for words in leftovers):
            return Alignment(origins, gaps)
    # An edit's borders say little about a move: a "The" may stay while its noun goes elsewhere.
    origins = _phrases(old, new) if len(old) + len(new) <= MAX_SEARCHED_WORDS else dict(untouched)
    for key in (str, _stem, _word_class):
        _pair(old, new, whole, origins, key)
    return Alignment(origins, [])


def is_auxiliary(word: str) -> bool:
    return bool(_AUXILIARY.fullmatch(word.lower()))


def is_punctuation(word: str) -> bool:
    return not word[0].isalnum() and word < "\U000f0000"


def _can_move(word: str) -> bool:
    return not is_auxiliary(word) and not is_punctuation(word)


def _stem(word: str) -> str:
    base = BASE_OF_PAST.get(word) or BASE_OF_PARTICIPLE.get(word, word)
    return _PRONOUNS.get(word) or (base[:3] if _can_move(word) else word)


def _word_class(word: str) -> str:
    """Only words of one class take each other's place."""
    if word in ("by", "that") or not word[0].isalnum():
        return word
    return "auxiliary" if is_auxiliary(word) else "other"


def _gaps(origins: dict[int, int], old_size: int, new_size: int) -> Iterator[Gap]:
    old_start = new_start = 0
    for new_end, old_end in [*sorted(origins.items()), (new_size, old_size)]:
        if old_end > old_start or new_end > new_start:
            yield Gap([*range(old_start, old_end)], [*range(new_start, new_end)])
        old_start, new_start = old_end + 1, new_end + 1


def _unpaired(gap: Gap, origins: dict[int, int]) -> Gap:
    taken = {origins.get(j) for j in gap.new}
    return Gap([i for i in gap.old if i not in taken], [j for j in gap.new if j not in origins])


def _pair(
    old: Sequence[str],
    new: Sequence[str],
    gap: Gap,
    origins: dict[int, int],
    key: Callable[[str], str],
) -> None:
    gap, waiting = _unpaired(gap, origins), defaultdict[str, deque[int]](deque)
    for i in gap.old:
        waiting[key(old[i])].append(i)
    for j in gap.new:
        if candidates := waiting[key(new[j])]:
            origins[j] = candidates.popleft()


def _phrases(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    """The runs of two or more words that both have, the longest first."""
    old, new, origins = list(old), list(new), dict[int, int]()
    while True:
        a, b, size = SequenceMatcher(None, old, new, autojunk=False).find_longest_match()
        if size < 2:
            return origins
        origins.update(zip(range(b, b + size), range(a, a + size), strict=True))
        old[a : a + size], new[b : b + size] = [" "] * size, [""] * size
