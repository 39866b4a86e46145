"""Edit a row one swap at a time, reading it anew after each, until its style has turned."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, takewhile
from operator import attrgetter
from typing import NamedTuple

from hf_style.models.editor.tags import NEW, Row, Tag
from hf_style.models.ngrams.language_model import NgramModel

NEGATIONS = frozenset(("not", "n't", "never", "no", "cannot", "nothing", "nobody", "none"))
CLAUSE_ENDS = frozenset((",", ";", "and", "but", "-", "--", "...", "because", "so"))
WORDS_PER_EDIT = 3


class Proposal(NamedTuple):
    score: float  # a log-probability
    position: int
    tag: Tag  # of words, not transforms


class Reading(NamedTuple):
    """An opinion of a row, given the target style."""

    log_odds: float  # that it has the style
    settled: float  # the log-probability that no word needs an edit
    proposals: Iterable[Proposal]
    seamless: float = 0.0  # the log-probability that it passes for unedited text


Reader = Callable[[Sequence[Row]], list[Reading]]


@dataclass(frozen=True)
class SearchSettings:
    beams: int = 2  # the edits read at each step
    proposals: int = 16  # the edits that the language model chooses them from
    margin: float = 4.0  # the log-odds at which the style has turned
    style_weight: float = 6.0
    settled_weight: float = 2.0
    seamless_weight: float = 1.0
    fluency_weight: float = 0.8
    frequency_discount: float = 0.5  # the share of the words' rarity that fluency overlooks
    word_cost: float = 0.0  # for each word taken out or put in
    patience: float = 3.0  # a row is given up once more edits have cost its score this much
    min_unsettled: float = 0.3  # among other sentences, one less likely to need an edit stays

    def at_strength(self, strength: float) -> "SearchSettings":
        """0.5 leaves them as they are."""
        factor = 2 * strength
        return replace(
            self,
            margin=self.margin * factor,
            style_weight=self.style_weight * factor**2,
            settled_weight=self.settled_weight * factor,
        )


@dataclass
class Version:
    owner: int
    row: Row
    edits: int = 0
    likelihood: float = 0.0  # of its edits
    cost: float = 0.0
    score: float = 0.0
    reading: Reading = Reading(0.0, 0.0, [])

    @property
    def confidence(self) -> float:
        typical_edit = self.likelihood / max(self.edits, 1)
        style = log_sigmoid(self.reading.log_odds / 2)
        return math.exp(style + self.reading.settled + typical_edit / 10)


def log_sigmoid(value: float) -> float:
    return min(value, 0.0) - math.log1p(math.exp(-abs(value)))


class Search:
    def __init__(
        self, read: Reader, language_model: NgramModel, target: int, settings: SearchSettings
    ) -> None:
        self._read, self._language_model = read, language_model
        self._target, self._settings = target, settings

    def run(self, rows: Sequence[Row], alone: Sequence[bool]) -> list[list[Version]]:
        """Each row's versions, best first. A row that isn't `alone` may be neutral, and stay."""
        found: list[list[Version]] = [[] for _ in rows]
        frontier = self._with_fluency([Version(owner, row) for owner, row in enumerate(rows)])
        while frontier:
            self._judge(frontier)
            children = []
            for owner, group in groupby(frontier, attrgetter("owner")):
                found[owner] += (own := list(group))
                best = max(own, key=attrgetter("score"))
                if self._goes_on(best, found[owner], alone[owner]):
                    children += self._children(best, found[owner])
            frontier = [
                child
                for _, group in groupby(self._with_fluency(children), attrgetter("owner"))
                for child in sorted(group, key=attrgetter("score"))[-self._settings.beams :]
            ]
        return [sorted(own, key=attrgetter("score"), reverse=True) for own in found]

    def _with_fluency(self, versions: list[Version]) -> list[Version]:
        if versions:
            settings = self._settings
            in_context, singly = self._language_model.score([own.row.keys for own in versions])
            fluency = in_context[:, self._target] - settings.frequency_discount * singly.mean(1)
            for version, own in zip(versions, fluency.tolist(), strict=True):
                version.score = version.likelihood - version.cost + settings.fluency_weight * own
        return versions

    def _judge(self, versions: list[Version]) -> None:
        settings = self._settings
        for version, reading in zip(versions, self._read([v.row for v in versions]), strict=True):
            version.reading = reading
            version.score += settings.style_weight * log_sigmoid(reading.log_odds - settings.margin)
            version.score += settings.settled_weight * reading.settled
            version.score += settings.seamless_weight * reading.seamless

    def _goes_on(self, version: Version, found: list[Version], alone: bool) -> bool:
        unsettled = 1 - math.exp(version.reading.settled)
        if not alone and unsettled < self._settings.min_unsettled:
            return version.edits > 0 and version.reading.log_odds < 0
        # Text that has the style already needs no margin.
        margin = self._settings.margin / (1 if version.edits else 2)
        if version.reading.log_odds >= margin and unsettled < 0.5:
            return False
        hopeful = version.score > max(own.score for own in found) - self._settings.patience
        return hopeful and version.edits <= len(found[0].row.words) // WORDS_PER_EDIT

    def _children(self, parent: Version, found: list[Version]) -> list[Version]:
        seen, children = {tuple(version.row.keys) for version in found}, []
        for score, position, tag in sorted(parent.reading.proposals, reverse=True):
            if not _is_rewrite(parent.row, position, tag):
                continue
            row = _with_its_consequences(parent.row, position, tag)
            if (keys := tuple(row.keys)) not in seen:
                seen.add(keys)
                cost = parent.cost + self._settings.word_cost * (tag.length + len(tag.new))
                children.append(
                    Version(parent.owner, row, parent.edits + 1, parent.likelihood + score, cost)
                )
                if len(children) == self._settings.proposals:
                    break
        return children


def _with_its_consequences(row: Row, position: int, tag: Tag) -> Row:
    """Without its "not", "not good at all" loses "at all" too, and "any" becomes "some"."""
    keys, end = tuple(row.keys), position + tag.length
    if tag.length == 1 and keys[end : end + 1] == keys[position:end] and row.allows(end, 1):
        # "love love love" becomes "hate hate hate", or "do not like" once
        row = _with_its_consequences(row, end, tag if len(tag.new) == 1 else Tag(1, ()))
    elif NEGATIONS.isdisjoint(tag.new) and not NEGATIONS.isdisjoint(keys[position:end]):
        for at in range(end, len(keys)):
            if keys[at] in CLAUSE_ENDS or keys[at] in NEGATIONS:
                break
            if (repair := _affirmed(keys[at:])) and row.allows(at, repair.length):
                row = row.edited(at, repair)
                break
    return row.edited(position, tag)


def _affirmed(rest: tuple[str, ...]) -> Tag | None:
    """The edit, if `rest` opens with words that only follow a negation."""
    for old, new in _AFFIRMED.items():
        after = rest[len(old)] if len(rest) > len(old) else "."
        if rest[: len(old)] == old and (new or after in CLAUSE_ENDS or not after.isalpha()):
            return Tag(len(old), new)
    return None


def _is_rewrite(row: Row, position: int, tag: Tag) -> bool:
    """Not words tacked on, a word said twice, a cut in a contraction or the loss of a clause."""
    words, end = row.words, position + tag.length
    before = words[position - 1].key if position else ""
    after = words[end].key if end < len(words) else ""
    if not row.allows(position, tag.length) or (tag.length == 1 and words[position].key == before):
        return False
    if not all(word.key[-1].isalpha() for word in words[position:end]):
        return False
    if tag.length == 0 and not any(word.key[-1].isalnum() for word in words[position:]):
        return False
    if not tag.new and not (before[-1:].isalnum() or after[-1:].isalnum()):
        return False
    piles_up = not tag.length and any(w.place == NEW for w in words[max(position - 1, 0) : end + 1])
    keys = [before, *tag.new, after]
    if piles_up or _negates_twice(row, position, tag) or _misplaces_do(keys):
        return False
    for left, right in zip(keys, keys[1:], strict=False):
        if right == "n't" and left not in _BEFORE_NOT or left in _NEED_NOT and right != "n't":
            return False
        if left == right or (right[:1] == "'" and not left[-1:].isalpha()):
            return False
    written = {word.key for word in words[:position] + words[end:] if word.place == NEW}
    if len(tag.new) == 1 and tag.new[0] in written - {"not", "n't"}:
        return False
    nearby = {word.key for word in words[max(position - 3, 0) : position] + words[end : end + 3]}
    return not any(len(key) > 3 and key in written | nearby for key in tag.new)


def _misplaces_do(keys: list[str]) -> bool:
    """Whether new words, between their neighbours, are as in "would don't" or "don't a"."""
    before, *new, after = keys
    if len(new) < 2 or new[0] not in _DO or new[1] not in NEGATIONS:
        return False
    return before in _BEFORE_NOT | _NOUN_OPENERS or (len(new) == 2 and after in _NOUN_OPENERS)


def newly_negated(row: Row, position: int) -> bool:
    """Whether an edit has put a negation earlier in the position's clause."""
    before = takewhile(lambda word: word.key not in CLAUSE_ENDS, row.words[:position][::-1])
    return any(word.place == NEW and word.key in NEGATIONS for word in before)


def _negates_twice(row: Row, position: int, tag: Tag) -> bool:
    """What "is good" may become "is not good" or "is bad", but never "is not bad"."""
    old = row.keys[position : position + tag.length]
    if NEGATIONS.isdisjoint(old) and not NEGATIONS.isdisjoint(tag.new):
        ahead = takewhile(lambda word: word.key not in CLAUSE_ENDS, row.words[position:])
        if any(word.place == NEW for word in ahead):
            return True
    return newly_negated(row, position)


_DO = frozenset(("do", "does", "did"))
# Unlike "this" and "her", these never stand alone as a subject or an object.
_NOUN_OPENERS = frozenset(("a", "an", "the", "my", "your", "our", "their", "its"))
_NEED_NOT = frozenset(("ca", "wo", "ai", "sha"))
_BEFORE_NOT = _NEED_NOT | {
    *("is", "are", "was", "were", *_DO, "has", "have", "had"),
    *("could", "would", "should", "might", "must", "need"),
}
_AFFIRMED: dict[tuple[str, ...], tuple[str, ...]] = {
    **{("at", "all"): (), ("either",): (), ("whatsoever",): (), ("anymore",): ()},
    **{("any", "better"): ("better",), ("any", "more"): ("more",), ("any",): ("some",)},
    **{("anything",): ("everything",), ("anyone",): ("everyone",)},
}
