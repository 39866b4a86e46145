"""Which edits the search may make."""

from collections.abc import Sequence

from hf_style.core.registry import attribute_of
from hf_style.models.editor.tags import NEW, Tag, WordSequence

NEGATIONS = frozenset(("not", "n't", "never", "no", "cannot", "nothing", "nobody", "none"))
_DO = frozenset(("do", "does", "did"))
# Unlike "this" and "her", these never stand alone as a subject or an object.
_NOUN_OPENERS = frozenset(("a", "an", "the", "my", "your", "our", "their", "its"))
_NEED_NOT = frozenset(("ca", "wo", "ai", "sha"))
_BEFORE_NOT = _NEED_NOT | {
    *("is", "are", "was", "were", *_DO, "has", "have", "had"),
    *("could", "would", "should", "might", "must", "need"),
}


class EditRules:
    """What holds for any style. An attribute may add its own rules in a subclass."""

    def allows(self, row: WordSequence, position: int, tag: Tag) -> bool:
        return _is_rewrite(row, position, tag)

    def is_open(self, row: WordSequence, position: int) -> bool:
        """Whether a listed swap is still worth proposing there."""
        return True

    def apply(self, row: WordSequence, position: int, tag: Tag) -> WordSequence:
        """A repeated word changes throughout: "love love" to "hate hate", or "do not like" once."""
        keys, end = row.keys, position + tag.length
        if tag.length == 1 and keys[end : end + 1] == keys[position:end] and row.allows(end, 1):
            row = self.apply(row, end, tag if len(tag.new) == 1 else Tag(1, ()))
        else:
            row = self.adjust_following(row, position, tag)
        return row.edited(position, tag)

    def adjust_following(self, row: WordSequence, position: int, tag: Tag) -> WordSequence:
        """Change the later words that an edit would leave ungrammatical."""
        return row


def rules_for(styles: Sequence[str]) -> EditRules:
    attribute = attribute_of(styles)
    return attribute and attribute.edit_rules or EditRules()


def _is_rewrite(row: WordSequence, position: int, tag: Tag) -> bool:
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
    if piles_up or _misplaces_do(keys):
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
