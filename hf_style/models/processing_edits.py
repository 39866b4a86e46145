"""Edits on a string, and the spans that they must leave alone."""

from collections.abc import Iterable
from dataclasses import dataclass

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
