"""A rewritten text, with the places in it that need a look."""

from dataclasses import dataclass, field
from typing import Any, Literal

from hf_style.core.edits import Edit

DOUBTFUL = 0.8  # a confidence

Kind = Literal["declined", "doubtful", "warning"]


@dataclass(frozen=True, order=True)
class Note:
    """A sentence to look at: `text`, which begins at `start` of the original.

    A declined one was left as typed, and its `rewrite` is the draft that wasn't used, if any.
    """

    confidence: float
    start: int
    text: str
    kind: Kind
    reason: str
    rewrite: str = ""
    alternatives: tuple[str, ...] = ()  # other rewrites of the sentence

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass
class RewriteResult:
    """A rewritten text. `confidence`, from 0 to 1, is that of its least certain sentence."""

    text: str
    edits: list[Edit]
    confidence: float = 1.0
    warnings: list[str] = field(default_factory=list)  # each distinct one, declines included
    alternatives: list[str] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list, repr=False)  # in the order of the text
    unread: dict[str, int] = field(default_factory=dict, repr=False)  # words left alone, by kind

    @property
    def changed(self) -> bool:
        return bool(self.edits)

    @property
    def doubts(self) -> list[Note]:
        """The sentences that were declined, or that have a confidence under 0.8."""
        return [note for note in self.notes if note.kind != "warning"]

    def to_dict(self) -> dict[str, Any]:
        """As plain data, for JSON."""
        return {
            "text": self.text,
            "changed": self.changed,
            "edits": [dict(vars(edit)) for edit in self.edits],
            "confidence": self.confidence,
            "warnings": self.warnings,
            "alternatives": self.alternatives,
            "notes": [{**vars(note), "alternatives": [*note.alternatives]} for note in self.notes],
        }
