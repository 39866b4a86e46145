"""A review as the page shows it: a part of the text at a time, and the sentence in hand."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from hf_style.core.edits import Edit
from hf_style.core.errors import UserError
from hf_style.core.results import RewriteResult
from hf_style.text.diff import edits_between
from hf_style.web.review import Change, Review
from hf_style.web.uploads import Contents
from hf_style.web.wording import without_flags

PART_CHARACTERS = 20_000
PART_ROWS = 200
MAX_PROBLEMS_SHOWN = 500
_STRETCH = re.compile(rf".{{1,{PART_CHARACTERS}}}\S{{0,100}}", re.DOTALL)

Json = dict[str, Any]


class _Piece(NamedTuple):
    text: int
    start: int
    end: int
    change: int | None


def marks(
    text: str, start: int, end: int, edits: Sequence[Edit], display: Callable[[str], str] = str
) -> list[tuple[str, str]]:
    """What was kept, removed and added in `text[start:end]`, in reading order."""
    pieces = []
    for edit in edits:
        pieces += [("kept", text[start : edit.start]), ("old", edit.old), ("new", edit.new)]
        start = edit.end
    pieces.append(("kept", text[start:end]))
    return [(kind, display(piece)) for kind, piece in pieces if piece]


class Views:
    def __init__(self, review: Review, contents: Contents, escaped: int) -> None:
        self.review, self._contents, results = review, contents, review.results()
        self._parts: list[list[_Piece]] = [[]]
        self._part_of: list[int] = []  # each change's
        size = rows = 0
        for piece in self._pieces():
            is_row = piece.start == 0
            may_cut = is_row or (not contents.places and piece.end - piece.start > 2)
            if may_cut and (size >= PART_CHARACTERS or rows >= PART_ROWS):
                self._parts.append([])
                size = rows = 0
            self._parts[-1].append(piece)
            self._part_of += [len(self._parts) - 1] * (piece.change is not None)
            size, rows = size + piece.end - piece.start, rows + is_row
        unread = Counter(contents.document.unread if contents.document else {})
        for result in results:
            unread.update(result.unread)
        self._facts = {
            "rows": None if contents.document else contents.rows,
            "confidence": min((result.confidence for result in results), default=1.0),
            "unread": +unread,
            "escaped": escaped,
            "problem_count": len(contents.problems),
            "problems": contents.problems[:MAX_PROBLEMS_SHOWN],
        }

    def display(self, text: str) -> str:
        return self._contents.document.display(text) if self._contents.document else text

    def choose(self, change: Change, sentence: str) -> None:
        """A choice that the file's format can't hold is refused now, not dropped later."""
        edits, document = self.review.edits_to(change, sentence), self._contents.document
        if document and (notes := document.writable(RewriteResult("", edits)).notes):
            raise UserError(f"The file can't take that change. {notes[0].reason}")
        change.chosen = edits

    def clean_text(self) -> str:
        return "\n".join(self.display(result.text) for result in self.review.results())

    def view(self, current: int | None, part: int | None, every: bool) -> Json:
        """The steps are the doubts, or with `every` all changes. `part` defaults to `current`'s."""
        changes = self.review.changes
        doubts = [index for index, change in enumerate(changes) if change.notes]
        every = every or not doubts or (current is not None and not changes[current].notes)
        steps = list(range(len(changes))) if every else doubts
        current = next(iter(steps), None) if current is None else current
        if part is None:
            part = 0 if current is None else self._part_of[current]
        part = min(max(part, 0), len(self._parts) - 1)
        view: Json = {
            **self._facts,
            "edits": sum(len(change.edits) for change in changes),
            "doubts": len(doubts),
            "undecided": sum(changes[index].chosen is None for index in doubts),
            "every": every,
            "part": part,
            "parts": len(self._parts),
            "pieces": [self._piece(piece) for piece in self._parts[part]],
            "current": None,
        }
        if current is not None:
            step = steps.index(current)
            view["current"] = self._change(changes[current]) | {
                "index": current,
                "step": step + 1,
                "steps": len(steps),
                "previous": steps[step - 1] if step else None,
                "next": steps[step + 1] if step + 1 < len(steps) else None,
            }
        return view

    def _pieces(self) -> Iterator[_Piece]:
        changes, index = self.review.changes, 0
        for number, text in enumerate(self.review.texts):
            position = 0
            while index < len(changes) and (change := changes[index]).text == number:
                for gap in _STRETCH.finditer(text, position, change.start):
                    yield _Piece(number, *gap.span(), None)
                yield _Piece(number, change.start, change.end, index)
                position, index = change.end, index + 1
            for gap in _STRETCH.finditer(text, position):
                yield _Piece(number, *gap.span(), None)

    def _piece(self, piece: _Piece) -> Json:
        change = None if piece.change is None else self.review.changes[piece.change]
        text, places = self.review.texts[piece.text], self._contents.places
        return {
            "row": places[piece.text] if places and piece.start == 0 else None,
            "change": piece.change,
            "doubt": bool(change and change.notes and change.chosen is None),
            "marks": marks(text, *piece[1:3], change.edits if change else [], self.display),
        }

    def _change(self, change: Change) -> Json:
        document, review = self._contents.document, self.review
        original, now = review.sentence(change, []), review.sentence(change, change.edits)
        candidates = review.candidates(change)

        def marked(sentence: str) -> list[tuple[str, str]]:
            return marks(
                original, 0, len(original), edits_between(original, sentence), self.display
            )

        return {
            "place": document.place(change.start)
            if document
            else self._contents.places[change.text],
            "declined": not change.proposed and any(n.kind == "declined" for n in change.notes),
            "reasons": [*dict.fromkeys(without_flags(note.reason) for note in change.notes)],
            "confidence": min((note.confidence for note in change.notes), default=None),
            "candidates": [marked(candidate) for candidate in candidates],
            "using": candidates.index(now) if now in candidates else None,
            "decided": change.chosen is not None,
            "unchanged": now == original,
            "marks": marked(now),
        }
