"""Turn a model's output words into edits on the sentence as it was typed."""

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from hf_style.core.edits import Edit
from hf_style.core.sentence import Sentence
from hf_style.models.codec import NUMBER, STAND_IN, UNKNOWN
from hf_style.text.spans import merge_spans, span_over
from hf_style.text.words import gap_between, joins_left, split_words

_SENTENCE_ENDS = frozenset(".!?")
_OPENERS = frozenset('"“‘:.!?…(')


class Change(NamedTuple):
    """The words from `first` up to `last` become `new`."""

    first: int
    last: int
    new: Sequence[str]


def windows(keys: Sequence[str], size: int) -> Iterator[range]:
    """Runs of at most `size` words, which end at punctuation where they can."""
    first = 0
    while len(keys) - first > size:
        ends = range(first + size, first + size // 3, -1)
        last = next((end for end in ends if keys[end - 1] in (",", ";", ":")), ends[0])
        yield range(first, last)
        first = last
    yield range(first, len(keys))


class TypedSentence:
    """A sentence's words, their keys for the model, and the words that no edit may touch."""

    def __init__(
        self, sentence: Sentence, key: Callable[[str], str], *, recase: bool, include_quotes: bool
    ) -> None:
        self.text = sentence.text
        self.words = split_words(sentence.text)
        self.keys = [key(word.text) for word in self.words]
        self._recase = recase
        apostrophe = re.search(r"(?<=\w)['’](?=\w)", self.text)
        self._apostrophe = apostrophe[0] if apostrophe else sentence.apostrophe
        self._lower_case = self.text.islower()
        self._first_word = next((i for i, w in enumerate(self.words) if w.text[0].isalnum()), 0)
        self._shouted = sentence.text.isupper() and sum(map(str.isalpha, sentence.text)) > 1
        self._tokenised = re.search(r"\w (?:[.,!?](?!\S)|n't\b|'s\b)", self.text) is not None
        spans = merge_spans(sentence.protected + (() if include_quotes else sentence.speech))
        self.fixed = [self._is_fact(index) for index in range(len(self.words))]
        for index, word in enumerate(self.words if spans else ()):
            self.fixed[index] |= span_over(spans, word.start, word.end) is not None

    def editable_windows(self, size: int) -> list[range]:
        return [
            window
            for window in windows(self.keys, size)
            if any(self.keys[i][:1].isalpha() and not self.fixed[i] for i in window)
        ]

    def visible_keys(self, window: range) -> list[str]:
        return [key for key in self.keys[window.start : window.stop] if key]

    def changes(self, window: range, output: Sequence[str]) -> list[Change]:
        visible = [index for index in window if self.keys[index]]
        if not visible:
            return []
        matcher = SequenceMatcher(None, self.visible_keys(window), output, autojunk=False)
        found = []
        for kind, first, last, new_first, new_last in matcher.get_opcodes():
            if kind == "equal":
                continue
            start = visible[first] if first < last or first == 0 else visible[first - 1] + 1
            end = visible[last - 1] + 1 if first < last else start
            change = Change(start, end, output[new_first:new_last])
            if last == len(visible):
                change = self._with_typed_ending(change)
            found += self._around_fixed(change)
        return [change for change in found if self._is_usable(change)]

    def edits(self, changes: Sequence[Change]) -> list[Edit]:
        merged: list[Change] = []
        for change in changes:
            if merged and merged[-1].last == change.first:
                previous = merged.pop()
                change = Change(previous.first, change.last, [*previous.new, *change.new])
            merged.append(change)
        edits = (self._edit(change) for change in merged)
        return [edit for edit in edits if edit.old != edit.new]

    def _is_fact(self, index: int) -> bool:
        """Names, numbers and symbols, which a model that regenerates text tends to lose."""
        text, key = self.words[index].text, self.keys[index]
        if text.isalpha() and text.islower() and text == key:
            return False
        if not key or key in '"$@#*_`()[]' or any(map(str.isdigit, text)) or NUMBER in text:
            return True
        if key == STAND_IN and text.lower() != STAND_IN:
            return True
        capitalised = text[0].isupper() and not text.isupper()
        return capitalised and (not self._opens(index) or key == UNKNOWN)

    def _opens(self, index: int) -> bool:
        return index <= self._first_word or self.words[index - 1].text in _OPENERS

    def _with_typed_ending(self, change: Change) -> Change:
        """Keep the final punctuation, or the lack of it."""
        first, last, new = change
        while new and not set(new[-1]) - _SENTENCE_ENDS:
            new = new[:-1]
        while last > first and not set(self.keys[last - 1]) - _SENTENCE_ENDS:
            last -= 1
        return Change(first, last, new)

    def _around_fixed(self, change: Change) -> list[Change]:
        first, last, new = change
        fixed = [index for index in range(first, last) if self.fixed[index]]
        if not fixed:
            return [change]
        if len(new) == last - first:
            free = (index for index in range(first, last) if not self.fixed[index])
            return [Change(index, index + 1, [new[index - first]]) for index in free]
        # Without a one-to-one match, only the words at the edges can be told from the rest.
        before, after = fixed[0] - first, last - fixed[-1] - 1
        if before + after > len(new):
            return []
        return [
            Change(first, fixed[0], new[:before]),
            Change(fixed[-1] + 1, last, new[len(new) - after :]),
        ]

    def _is_usable(self, change: Change) -> bool:
        first, last, new = change
        if any(mark in word for word in new for mark in (UNKNOWN, NUMBER, "\ufffd")):
            return False
        if first == last:
            inside_fixed = 0 < first < len(self.words) and all(self.fixed[first - 1 : first + 1])
            return bool(new) and not inside_fixed
        return bool(new) or last - first < sum(key[:1].isalnum() for key in self.keys)

    def _edit(self, change: Change) -> Edit:
        first, last, keys = change
        moves_capital = self._recase and self._opens(first) and (first == last or not keys)
        if moves_capital and last < len(self.words) and not self.fixed[last]:
            following = self.words[last].text
            keys, last = [*keys, following.lower() if following.istitle() else following], last + 1
        new = self._cased(first, last, keys)
        left = self.words[first - 1] if first else None
        right = self.words[last] if last < len(self.words) else None
        start, end = left.end if left else 0, right.start if right else len(self.text)
        if first == last:
            right_gap = self.text[start:end] or None
            opened = left and right and not right_gap and not left.text[-1].isalnum()
            left_gap = "" if opened and right and right.text[0].isalnum() else None
        else:
            left_gap = self.text[start : self.words[first].start]
            right_gap = self.text[self.words[last - 1].end : end]
        if not new:
            typed = left_gap and right_gap and left_gap  # none, if either side had none
            typed = right_gap if joins_left(self.words[first].text) else typed
            gap = self._gap(left.text, right.text, typed) if left and right else ""
            return self._trimmed(start, end, self._with_line_breaks(gap, start, end))
        body = new[0] + "".join(self._gap(a, b, None) + b for a, b in pairwise(new))
        if first < last:
            body = self._with_line_breaks(body, self.words[first].start, self.words[last - 1].end)
            if left_gap == "" and joins_left(self.words[first].text):
                left_gap = None
        before = self._gap(left.text, new[0], left_gap) if left else ""
        after = self._gap(new[-1], right.text, right_gap) if right else ""
        return self._trimmed(start, end, before + body + after)

    def _gap(self, left: str, right: str, typed: str | None) -> str:
        if not self._tokenised and joins_left(right):
            return ""
        if typed or (typed == "" and not (left[-1].isalnum() and right[0].isalnum())):
            return typed
        return " " if self._tokenised else gap_between(left, right)

    def _with_line_breaks(self, new: str, start: int, end: int) -> str:
        """Give the line breaks inside a replaced span to its replacement."""
        for line_break in re.findall(r"\r?\n\s*", self.text[start:end]):
            if line_break != new:
                new = new.replace(" ", line_break, 1) if " " in new else new + line_break
        return new

    def _trimmed(self, start: int, end: int, new: str) -> Edit:
        """Leave the unchanged spaces at either end out of the edit."""
        old = self.text[start:end]
        while old and new and old[0] == new[0] and old[0].isspace():
            start, old, new = start + 1, old[1:], new[1:]
        while old and new and old[-1] == new[-1] and old[-1].isspace():
            end, old, new = end - 1, old[:-1], new[:-1]
        return Edit(start, end, old, new)

    def _cased(self, first: int, last: int, keys: Sequence[str]) -> list[str]:
        new = [key.replace("'", self._apostrophe) for key in keys]
        if not self._recase or not new:
            return new
        old = [word.text for word in self.words[first:last]]
        if self._shouted or (old and all(len(text) > 1 and text.isupper() for text in old)):
            return [word.upper() for word in new]
        if not self._lower_case:
            new = ["I" if word == "i" else word for word in new]
        if old and old[0][0].isupper() and self._opens(first):
            new[0] = new[0][0].upper() + new[0][1:]
        return new
