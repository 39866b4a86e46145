"""Edits on a string, and the spans that they must leave alone."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate

Span = tuple[int, int]


@dataclass(frozen=True, order=True)
class Edit:
    """`new` takes the place of `old`, which is `text[start:end]` of the original text."""

    start: int
    end: int
    old: str
    new: str

    def shifted(self, offset: int) -> "Edit":
        return Edit(self.start + offset, self.end + offset, self.old, self.new)

    def touches(self, spans: Iterable[Span]) -> bool:
        """Whether it changes the inside of a span. An insertion at a span's edge doesn't."""
        return any(self.start < end and start < self.end for start, end in spans)


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """Apply edits that don't overlap."""
    pieces, position = [], 0
    for edit in sorted(edits):
        pieces += [text[position : edit.start], edit.new]
        position = edit.end
    return "".join(pieces) + text[position:]


class Offsets:
    """Maps offsets of an edited text back to the original. The edits are in order."""

    def __init__(self, edits: Sequence[Edit]) -> None:
        self._edits = edits
        shifts = accumulate((len(edit.new) - len(edit.old) for edit in edits), initial=0)
        self.starts = [edit.start + shift for edit, shift in zip(edits, shifts, strict=False)]

    def span(self, start: int, end: int) -> Span:
        """An end that lies inside an edit's new text widens to take in the whole edit."""
        first = self._original(start, bisect_right(self.starts, start) - 1, widen_left=True)
        last = self._original(end, bisect_left(self.starts, end) - 1, widen_left=False)
        return first, max(first, last)

    def _original(self, offset: int, index: int, *, widen_left: bool) -> int:
        if index < 0:
            return offset
        edit = self._edits[index]
        past = offset - self.starts[index] - len(edit.new)
        return edit.start if past < 0 and widen_left else edit.end + max(past, 0)


def compose(text: str, first: Sequence[Edit], second: Sequence[Edit]) -> list[Edit]:
    """One list of edits on `text`, where `second` applies to the result of `first`."""
    between = apply_edits(text, first)
    # Each is a start and an end in `between`, with its growth there, or else its later edit.
    items: list[tuple[int, int, int, Edit | None]] = [(e.start, e.end, 0, e) for e in second]
    for edit, start in zip(first, Offsets(first).starts, strict=True):
        items.append((start, start + len(edit.new), len(edit.new) - len(edit.old), None))
    items.sort(key=lambda item: item[:2])
    edits, shift, index = [], 0, 0
    while index < len(items):
        start = end = items[index][0]
        original_start, later = start - shift, []
        while index < len(items) and items[index][0] <= end:
            _, item_end, growth, edit_there = items[index]
            end, shift, index = max(end, item_end), shift + growth, index + 1
            later += [edit_there.shifted(-start)] if edit_there else []
        old, new = text[original_start : end - shift], apply_edits(between[start:end], later)
        if old != new:
            edits.append(Edit(original_start, end - shift, old, new))
    return edits
