"""A document whose prose stands among markup."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby
from typing import NamedTuple

from hf_style.core.edits import Edit, Span, apply_edits
from hf_style.core.errors import UserError
from hf_style.core.results import Note, RewriteResult
from hf_style.formats.documents.base import Document, Skipped
from hf_style.formats.documents.flow import Flow, Kind, Piece, Reader, Style, Styles, cut, render
from hf_style.formats.documents.restyling import CROSSED_MARKUP, Restyled, Unwritable
from hf_style.text.placeholders import BULLET, HEADING, ITALICS_CLOSE, ITALICS_OPEN, PLACEHOLDER
from hf_style.text.rewrite import checked_text
from hf_style.text.sentences import sentence_spans
from hf_style.text.spans import merge_spans, span_over

LINKED_HEADING = "A link in the document points to this heading."
_NO_MARKS = dict.fromkeys(map(ord, (ITALICS_OPEN, ITALICS_CLOSE)))
_NOT_SHOWN = _NO_MARKS | dict.fromkeys(map(ord, (BULLET, HEADING)))

Cursor = tuple[int, int]  # a piece, and an offset into its prose


class Replacement(NamedTuple):
    start: Cursor
    end: Cursor
    pieces: list[Piece]


class Plan(NamedTuple):
    replacements: list[Replacement]
    edits: list[Edit]  # those that can be written
    declined: list[Note]


class MarkedUpDocument(Document):
    """A format reads its file into flows, escapes new text, and stores what `_sources` gives."""

    def __init__(self, reader: Reader) -> None:
        self._flows = reader.flows
        self._pieces = [piece for flow in self._flows for piece in flow.pieces]
        self._firsts = [0, *accumulate(len(flow.pieces) for flow in self._flows)]
        self._starts = [0, *accumulate(len(piece.prose) for piece in self._pieces)]
        self.prose = checked_text("".join(piece.prose for piece in self._pieces))
        self.unread, self._shown = +reader.unread, {**reader.shown, **_NOT_SHOWN}
        if not self.prose and not reader.unread.total():
            raise UserError(f"{reader.name} has no text that can be read.")
        self._passage_ends = [
            start
            for start, piece in zip(self._starts, self._pieces, strict=False)
            if piece.kind is Kind.VIRTUAL and piece.prose == "\n\n"
        ]
        self._linked = self._linked_headings(reader.targets)

    def place(self, offset: int) -> str:
        index = min(self._cursor(offset)[0], len(self._pieces) - 1)
        return self._flows[bisect_right(self._firsts, index) - 1].place(
            self._pieces[index].position
        )

    def display(self, text: str) -> str:
        return text.translate(self._shown)

    def writable(self, result: RewriteResult) -> RewriteResult:
        _, edits, declined = self._plan(result.edits)
        if not declined:
            return result
        return replace(
            result,
            text=apply_edits(self.prose, edits),
            edits=edits,
            confidence=0.0,
            warnings=[*dict.fromkeys([*result.warnings, *(note.reason for note in declined)])],
            notes=with_declined(result.notes, declined),
        )

    def _escape(self, text: str, before: str) -> str:
        """New text, which follows the character `before`, as the format spells it."""
        raise NotImplementedError

    def _sentence_pieces(self, restyled: Restyled, around: Sequence[Styles]) -> list[Piece]:
        return restyled.pieces

    def _is_simple(self, piece: Piece, edits: Sequence[Edit]) -> bool:
        """Whether the edits can go straight into the one piece of a sentence."""
        new = "".join(edit.new for edit in edits)
        return piece.kind is Kind.TEXT and new.isprintable() and self._escape(new, "") == new

    def _planned(self, result: RewriteResult) -> Plan:
        plan = self._plan(result.edits)
        self.skipped = [
            Skipped(self.place(note.start), self.display(note.text), note.reason)
            for note in plan.declined
        ]
        return plan

    def _plan(self, edits: Sequence[Edit]) -> Plan:
        plan = Plan([], [], [])
        for (start, end), group in self._by_sentence(sorted(e for e in edits if e.old != e.new)):
            local = [edit.shifted(-start) for edit in group]
            try:
                if any(span_over(self._linked, e.start, max(e.end, e.start + 1)) for e in group):
                    raise Unwritable(LINKED_HEADING)
                plan.replacements.append(self._replacement(start, end, local))
                plan.edits.extend(group)
            except Unwritable as error:
                text = self.prose[start:end]
                rewrite = apply_edits(text, local)
                plan.declined.append(Note(0.0, start, text, "declined", str(error), rewrite))
        return plan

    def _by_sentence(self, edits: Sequence[Edit]) -> Iterator[tuple[Span, list[Edit]]]:
        groups: list[tuple[Span, list[Edit]]] = []
        ends = self._passage_ends
        for number, within in groupby(edits, key=lambda edit: bisect_left(ends, edit.start)):
            number = min(number, len(ends) - 1)
            first = ends[number - 1] + 2 if number else 0
            text = self.prose[first : ends[number]]
            spans = [(first + a, first + b) for a, b in sentence_spans(text)] or [(first, first)]
            for edit in within:
                at = max(bisect_right(spans, edit.start, key=lambda span: span[0]) - 1, 0)
                last = max(bisect_left(spans, edit.end, key=lambda span: span[0]) - 1, at)
                start, end = min(spans[at][0], edit.start), max(spans[last][1], edit.end)
                if groups and start < groups[-1][0][1]:
                    (start, previous_end), group = groups.pop()
                    group.append(edit)
                    groups.append(((start, max(end, previous_end)), group))
                else:
                    groups.append(((start, end), [edit]))
        return iter(groups)

    def _replacement(self, start: int, end: int, edits: list[Edit]) -> Replacement:
        first, last = self._cursor(start), self._cursor_after(end)
        pieces, text = self._slice(first, last), self.prose[start:end]
        if len(pieces) == 1 and self._is_simple(pieces[0], edits):
            new = apply_edits(text, edits)
            return Replacement(first, last, [pieces[0]._replace(prose=new, source=new)])
        if not text or any(
            p.kind is Kind.VIRTUAL and ord(p.prose[0]) not in _NO_MARKS for p in pieces
        ):
            raise Unwritable(CROSSED_MARKUP)
        pieces = [piece for piece in pieces if piece.kind is not Kind.VIRTUAL]
        around = [self._styles_from(first[0] - (not first[1]), -1), self._styles_from(last[0], 1)]
        restyled = Restyled(pieces, self._as_shown(text, edits), around, self._escape)
        return Replacement(first, last, self._sentence_pieces(restyled, around))

    def _as_shown(self, text: str, edits: list[Edit]) -> list[Edit]:
        """Without the marks of thoughts, and with placeholders where a user retyped their text."""
        written = "".join(edit.new for edit in edits)
        marks = [n for n, letter in enumerate(text) if ord(letter) in _NO_MARKS]
        cleaned = []
        for edit in edits:
            old, new = edit.old.translate(_NO_MARKS), edit.new.translate(_NO_MARKS)
            for code in PLACEHOLDER.findall(old):
                if code not in written and (shown := self.display(code)):
                    new = new.replace(shown, code, 1)
            start = edit.start - bisect_left(marks, edit.start)
            cleaned.append(Edit(start, start + len(old), old, new))
        return cleaned

    def _cursor(self, offset: int) -> Cursor:
        """At a character of `prose`, after any markup before it."""
        index = bisect_right(self._starts, offset) - 1
        return index, offset - self._starts[index]

    def _cursor_after(self, end: int) -> Cursor:
        """After the character before `end`, and before any markup that follows it."""
        index = bisect_left(self._starts, end)
        if self._starts[index] > end:
            return index - 1, end - self._starts[index - 1]
        while index < len(self._pieces) and self._pieces[index].kind is Kind.GLUED:
            index += 1
        return index, 0

    def _slice(self, start: Cursor, end: Cursor) -> list[Piece]:
        if start >= end:
            return []
        pieces = self._pieces[start[0] : end[0] + bool(end[1])]
        if end[1]:
            pieces[-1] = cut(pieces[-1], 0, end[1])
        pieces[0] = cut(pieces[0], start[1], len(pieces[0].prose))
        return pieces

    def _styles_from(self, index: int, step: int) -> Styles:
        while 0 <= index < len(self._pieces) and self._pieces[index].kind is Kind.VIRTUAL:
            if ord(self._pieces[index].prose[0]) not in _NO_MARKS:
                return ()
            index += step
        return self._pieces[index].styles if 0 <= index < len(self._pieces) else ()

    def _sources(
        self,
        replacements: Sequence[Replacement],
        opening: Callable[[Style], str] = lambda style: style.open,
    ) -> dict[Flow, str]:
        """The new source of each flow that has changed."""
        replacements = sorted(replacements, key=lambda replacement: replacement[:2])
        waiting: dict[int, list[Replacement]] = {}
        for replacement in replacements:
            number = bisect_right(self._firsts, replacement.start[0]) - 1
            waiting.setdefault(number, []).append(replacement)
        sources: dict[Flow, str] = {}
        for number, flow in reversed([*enumerate(self._flows)]):  # a note follows its holder
            if number not in waiting and not any(piece.note in sources for piece in flow.pieces):
                continue
            pieces, cursor = [], (self._firsts[number], 0)
            for start, end, new in waiting.get(number, ()):
                pieces += self._slice(cursor, start) + new
                cursor = max(cursor, end)
            pieces += self._slice(cursor, (self._firsts[number + 1], 0))
            filled = (
                p._replace(source=sources[p.note]) if p.note in sources else p for p in pieces
            )
            sources[flow] = render(filled, opening)
        return sources

    def _linked_headings(self, targets: set[str]) -> list[Span]:
        """The headings that links point to, and the links that repeat their words."""
        spans, titles = [], set()
        for flow, base in zip(self._flows, self._firsts, strict=False):
            for first, last, names in flow.headings:
                span = self._starts[base + first], self._starts[base + last]
                title = slug(self.display(self.prose[slice(*span)]))
                if not targets.isdisjoint({*names, f"slug:{title}"}):
                    spans.append(span)
                    titles.add(title)
        if titles:
            links: dict[Style, Span] = {}
            for start, piece in zip(self._starts, self._pieces, strict=False):
                for style in (style for style in piece.styles if style.role == "link"):
                    links[style] = links.get(style, (start,))[0], start + len(piece.prose)
            spans += (
                s for s in links.values() if slug(self.display(self.prose[slice(*s)])) in titles
            )
        return merge_spans(spans)


def with_declined(notes: Sequence[Note], declined: list[Note]) -> list[Note]:
    """A sentence that stays as typed is no longer in doubt."""
    spans = [(note.start, note.end) for note in declined]
    others = [note for note in notes if not span_over(spans, note.start, note.end)]
    return sorted(others + declined, key=lambda note: note.start)


def slug(text: str) -> str:
    """What every scheme for making an anchor from a heading keeps of it."""
    return re.sub(r"^\d+(?=\D)", "", re.sub(r"[\W_]+", "", text.lower()))
