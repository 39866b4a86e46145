"""How the editor's search treats negation when it turns a sentiment."""

from itertools import takewhile

from hf_style.models.editor.constraints import NEGATIONS, EditRules
from hf_style.models.editor.tags import NEW, Tag, WordSequence

CLAUSE_ENDS = frozenset((",", ";", "and", "but", "-", "--", "...", "because", "so"))
_AFFIRMED: dict[tuple[str, ...], tuple[str, ...]] = {
    **{("at", "all"): (), ("either",): (), ("whatsoever",): (), ("anymore",): ()},
    **{("any", "better"): ("better",), ("any", "more"): ("more",), ("any",): ("some",)},
    **{("anything",): ("everything",), ("anyone",): ("everyone",)},
}


class NegationRules(EditRules):
    def allows(self, row: WordSequence, position: int, tag: Tag) -> bool:
        return super().allows(row, position, tag) and not _negates_twice(row, position, tag)

    def is_open(self, row: WordSequence, position: int) -> bool:
        return not _newly_negated(row, position)

    def adjust_following(self, row: WordSequence, position: int, tag: Tag) -> WordSequence:
        """Without its "not", "not good at all" loses "at all" too, and "any" becomes "some"."""
        keys, end = tuple(row.keys), position + tag.length
        if NEGATIONS.isdisjoint(tag.new) and not NEGATIONS.isdisjoint(keys[position:end]):
            for at in range(end, len(keys)):
                if keys[at] in CLAUSE_ENDS or keys[at] in NEGATIONS:
                    break
                if (repair := _affirmed(keys[at:])) and row.allows(at, repair.length):
                    return row.edited(at, repair)
        return row


def _affirmed(rest: tuple[str, ...]) -> Tag | None:
    """The edit, if `rest` opens with words that only follow a negation."""
    for old, new in _AFFIRMED.items():
        after = rest[len(old)] if len(rest) > len(old) else "."
        if rest[: len(old)] == old and (new or after in CLAUSE_ENDS or not after.isalpha()):
            return Tag(len(old), new)
    return None


def _newly_negated(row: WordSequence, position: int) -> bool:
    """Whether an edit has put a negation earlier in the position's clause."""
    before = takewhile(lambda word: word.key not in CLAUSE_ENDS, row.words[:position][::-1])
    return any(word.place == NEW and word.key in NEGATIONS for word in before)


def _negates_twice(row: WordSequence, position: int, tag: Tag) -> bool:
    """An "is good" may become "is not good" or "is bad", but never "is not bad"."""
    old = row.keys[position : position + tag.length]
    if NEGATIONS.isdisjoint(old) and not NEGATIONS.isdisjoint(tag.new):
        ahead = takewhile(lambda word: word.key not in CLAUSE_ENDS, row.words[position:])
        if any(word.place == NEW for word in ahead):
            return True
    return _newly_negated(row, position)
