"""Words for when and where, which depend on the moment of speaking."""

from collections.abc import Iterator

from hf_style.english.tokens import Word
from hf_style.text.spelling import word_set

_PERIODS = word_set(
    "week weekend month year night term semester summer winter spring autumn fall season monday "
    "tuesday wednesday thursday friday saturday sunday christmas easter january february march "
    "april may june july august september october november december evening"
)
_PARTS_OF_DAY = word_set("morning afternoon evening night")
_UNITS = word_set("second minute moment hour day week fortnight month year decade century while")
_FIXED: dict[tuple[str, ...], str] = {
    ("day", "before", "yesterday"): "two days before",
    ("day", "after", "tomorrow"): "two days later",
}
_IDIOMS = ("now and then", "now and again", "here and there", "here nor there", "this and that")
_FAR = {"today": "that day", "tonight": "that night", "ago": "before", "these": "those"}
_FAR |= {"now": "then", "here": "there", "this": "that"}
_NEAR = {
    "the next day": "tomorrow",
    "the following day": "tomorrow",
    "the day after": "tomorrow",
    "the day before": "yesterday",
    "the previous day": "yesterday",
    "that day": "today",
    "that night": "tonight",
}

Change = tuple[Word, Word, str]  # the first and last word, and what replaces them


def distanced(words: list[Word]) -> Iterator[Change]:
    """The changes from the speaker's "today" and "here" to the report's "that day" and "there"."""
    done = -1
    for word in words:
        if word.index > done and not word.token.locked and (found := _far(word)):
            done = found[0].index
            yield word, *found


def _far(word: Word) -> tuple[Word, str] | None:
    before, after = word.neighbour(-1), word.neighbour(1)
    lower = word.lower.replace("to-", "to")
    if word.text.istitle() and word.index and word.tag == "NNP" and before.tag == "NNP":
        return None  # "USA Today"
    first = after if lower == "the" else word
    if new := _FIXED.get(
        tuple(first.neighbour(step).lower.replace("to-", "to") for step in range(3))
    ):
        return first.neighbour(2), new
    if lower in ("yesterday", "tomorrow"):
        last = after if after.lower in _PARTS_OF_DAY else word
        period = "day" if last is word else last.text
        if lower == "tomorrow":
            return last, f"the next {period}"
        return last, f"the previous {period}" if last.neighbour(
            1
        ).tag == "POS" else f"the {period} before"
    if lower in ("last", "next") and after.lower in _PERIODS:
        if before.tag in ("DT", "PRP$", "POS") and before.head is after:
            return None
        if lower == "next":
            return word, "the next"
        owns = after.neighbour(1).tag == "POS"
        return after, f"the previous {after.text}" if owns else f"the {after.text} before"
    if " ".join(word.neighbour(step).lower for step in range(3)) in _IDIOMS:
        return None
    if lower == "now" and after.lower == "that" and after.dep == "mark":
        return None
    return (word, _FAR[lower]) if lower in _FAR else None


def brought_near(words: list[Word]) -> Iterator[Change]:
    """The reverse of `distanced`."""
    done = -1
    for word in words:
        if word.index > done and not word.token.locked and (found := _near(word)):
            done = found[0].index
            yield word, *found


def _near(word: Word) -> tuple[Word, str] | None:
    before, second, third = word.neighbour(-1), word.neighbour(1), word.neighbour(2)
    if word.lower == "that" and (new := _NEAR.get(f"that {second.lower}")):
        return (second, new) if before.tag != "IN" or before.lower != "on" else None
    if word.lower == "the":
        if third.lower in ("before", "after") and not _stands_alone(third):
            return None
        if new := _NEAR.get(f"the {second.lower} {third.lower}"):
            return third, new
        forward = second.lower in ("next", "following")
        period = third if forward or second.lower == "previous" else second
        if period is second and third.lower != "before":
            return None
        if period.lower in _PARTS_OF_DAY and (forward or period.lower != "night"):
            return third, f"{'tomorrow' if forward else 'yesterday'} {period.text}"
        if period.lower in _PERIODS and third.neighbour(1).lower != "of":
            return third, f"{'next' if forward else 'last'} {period.text}"
    if word.lower in ("before", "earlier") and before.lemma in _UNITS and _stands_alone(word):
        return (word, "ago") if before.neighbour(-1).lower != "the" else None
    if (
        word.lower == "then"
        and not second.text[0].isalnum()
        and before.lower not in ("and", "since")
    ):
        return word, "now"
    if word.lower == "there" and word.tag == "RB" and word.dep != "expl" and before.lower != "and":
        return word, "here"
    if (
        word.lower in ("that", "those")
        and word.tag == "DT"
        and not word.child("prep", "relcl", "acl")
    ):
        return word, "this" if word.lower == "that" else "these"
    return None


def _stands_alone(word: Word) -> bool:
    """Unlike "before" in "the day before the wedding"."""
    return (
        not word.child("pobj", "pcomp") and word.dep != "mark" and word.neighbour(1).lower != "than"
    )
