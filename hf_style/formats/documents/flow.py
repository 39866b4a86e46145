"""A file as a row of pieces, each with the prose that it shows and the source that spells it.

A format's reader tells a `Flow` what each stretch of the source is. Joining the pieces again gives
the source back exactly, so an edit only has to replace some of them.
"""

import html
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import accumulate, groupby
from typing import Literal, NamedTuple

from hf_style.core.errors import UserError
from hf_style.text.placeholders import HEADING, ITALICS_CLOSE, ITALICS_OPEN, NOUNS, SILENT
from hf_style.text.speech import is_thought, is_title

MAX_NESTING = 200
MAX_PLACEHOLDERS = 5000  # in one paragraph
MAX_WORDS_OF_MARK = 3  # a longer superscript is prose

_SPECIAL = r"(?P<space>(?<! ) *+[\t\r\n][ \t\r\n]*+)|(?P<private>[\U000f0000-\U0010ffff])"
_RAW = re.compile(_SPECIAL)
_WITH_ENTITIES = re.compile(_SPECIAL + r"|(?P<entity>&#?\w{1,32}+;?)")
_BEFORE_NOUN = re.compile(
    r"(?:\A|[.!?:]\s|\b(?:in|of|by|to|from|with|see|and|that|as|unlike|than)\s)\s*\Z", re.IGNORECASE
)


class Kind(Enum):
    TEXT = auto()  # its prose is its source
    SIGN = auto()  # one character, spelt another way: an entity, an accent, a wrapped line
    BREAK = auto()  # white space that must survive: a tab, a line break, the end of a subtitle
    PLACEHOLDER = auto()
    GLUED = auto()  # more of the placeholder before it
    MARKUP = auto()  # shows nothing
    VIRTUAL = auto()  # has no source: the mark of a heading, a bullet or a thought


@dataclass(eq=False, slots=True)
class Style:
    """Markup on both sides of some text.

    A "plain" one may be split or dropped, a "tag" may be split, and a "link" must stay one
    stretch of text. A "run" is one of Word's, which all text needs.
    """

    open: str
    role: Literal["plain", "tag", "link", "run"]
    name: str = ""
    italic: bool = False
    speech: bool = False
    look: str = ""  # a run's formatting
    close: str = ""


Styles = tuple[Style, ...]


class Piece(NamedTuple):
    kind: Kind
    prose: str
    source: str
    styles: Styles = ()  # from the outermost
    position: int = 0  # in the source
    key: str = ""  # pieces with one key must keep their order
    note: "Flow | None" = None  # a placeholder with prose inside, which gives its source


class Heading(NamedTuple):
    first: int  # a piece
    last: int
    names: frozenset[str]  # that a link may know it by


class Reader:
    """What the flows of one document share."""

    def __init__(self, name: object) -> None:
        self.name = name
        self.flows: list[Flow] = []
        self.unread: Counter[str] = Counter()
        self.targets: set[str] = set()  # of the links within the document
        self.shown: dict[int, str] = {}  # what each placeholder stands for
        self._codes: dict[tuple[str, bool], list[str]] = {}
        self._unused = {False: iter(NOUNS), True: iter(SILENT)}

    def placeholder(self, shown: str, silent: bool, taken: Counter[tuple[str, bool]]) -> str:
        """A character for `shown`, unlike those that its paragraph has `taken`."""
        if len(self.shown) > len(NOUNS) - 2 * MAX_PLACEHOLDERS:
            shown = "[…]"
        codes = self._codes.setdefault((shown, silent), [])
        if taken[shown, silent] == len(codes):
            codes.append(chr(next(self._unused[silent])))
            self.shown[ord(codes[-1])] = shown
        taken[shown, silent] += 1
        return codes[taken[shown, silent] - 1]

    def check_depth(self, depth: int) -> None:
        if depth > MAX_NESTING:
            raise UserError(f"{self.name} nests its markup past the limit of {MAX_NESTING} levels.")


class Flow:
    """A file, a part of one, or a footnote. What a reader passes over is markup."""

    def __init__(
        self, reader: Reader, source: str, place: Callable[[int], str], start: int = 0
    ) -> None:
        self.reader, self.source, self.place, self.position = reader, source, place, start
        self.pieces: list[Piece] = []
        self.headings: list[Heading] = []
        self.styles: Styles = ()
        self.marker = ""  # of the passage being read: a bullet, or a heading's
        self.names: set[str] = set()  # of the passage being read
        self.quoted = False  # the passages being read are a quotation
        self._first = self._placeholders = 0
        self._taken: Counter[tuple[str, bool]] = Counter()
        reader.flows.append(self)

    def text(self, start: int, end: int, *, entities: bool = False) -> None:
        self.skip(start)
        for found in (_WITH_ENTITIES if entities else _RAW).finditer(self.source, start, end):
            shown = " " if found["space"] else html.unescape(found[0])
            if shown == found[0] and found.lastgroup == "entity":
                continue
            self._plain(found.start())
            if len(shown) == 1 and ord(shown) < NOUNS.start:
                self.sign(*found.span(), " " if shown in "\r\n" else shown)
            else:
                self.noun(*found.span(), shown)
        self._plain(end)

    def sign(self, start: int, end: int, character: str) -> None:
        self._add(Kind.SIGN, character, start, end)

    def line_break(self, start: int, end: int, shown: str = "\n", key: str = "") -> None:
        self._add(Kind.BREAK, shown, start, end, key)

    def noun(self, start: int, end: int, shown: str, note: "Flow | None" = None) -> None:
        self._add(Kind.PLACEHOLDER, self._code(start, shown, silent=False), start, end, note=note)

    def silent(self, start: int, end: int, shown: str, note: "Flow | None" = None) -> None:
        self._add(Kind.PLACEHOLDER, self._code(start, shown, silent=True), start, end, note=note)

    def citation(self, start: int, end: int, shown: str) -> None:
        """Silent, unless it stands where a noun does: "[3] shows", "as in [3]"."""
        recent = self.pieces[max(self._first, len(self.pieces) - 9) :]
        before = "".join(piece.prose[-12:] for piece in recent)[-12:]
        (self.noun if _BEFORE_NOUN.search(before) else self.silent)(start, end, shown)

    def glue(self, start: int, end: int) -> None:
        self._add(Kind.GLUED, "", start, end)

    def markup(self, start: int, end: int, key: str = "") -> None:
        self._add(Kind.MARKUP, "", start, end, key)

    def skip(self, end: int) -> None:
        if end > self.position:
            self.markup(self.position, end)

    def leave(self, kind: str, text: str) -> None:
        """Count words that the model won't see."""
        self.reader.unread[kind] += len(text.split())

    def open(self, start: int, style: Style) -> None:
        self.skip(start)
        self.position = start + len(style.open)
        self.styles += (style,)
        self.reader.check_depth(len(self.styles))

    def close(self, start: int, end: int) -> None:
        self.skip(start)
        if not self.pieces or self.styles[-1] not in self.pieces[-1].styles:
            self.markup(start, start)  # an empty element
        self.styles[-1].close, self.position = self.source[start:end], end
        self.styles = self.styles[:-1]

    def end_passage(self) -> None:
        pieces = self.pieces[self._first :]
        if any(piece.prose.strip() for piece in pieces):
            marker = [Piece(Kind.VIRTUAL, self.marker, "", (), pieces[0].position)]
            pieces = marker * bool(self.marker) + self._with_italics_read(pieces)
            self.pieces[self._first :] = [
                *pieces,
                Piece(Kind.VIRTUAL, "\n\n", "", (), self.position),
            ]
            if self.marker.startswith(HEADING):
                self.headings.append(Heading(self._first, len(self.pieces), frozenset(self.names)))
            self.marker, self.names = "", set()
        else:
            self.pieces[self._first :] = (p._replace(kind=Kind.MARKUP, prose="") for p in pieces)
        self._first, self._placeholders = len(self.pieces), 0
        self._taken.clear()

    def finish(self, end: int) -> "Flow":
        self.end_passage()
        self.skip(end)
        return self

    def _plain(self, end: int) -> None:
        if end > self.position:
            self._add(Kind.TEXT, self.source[self.position : end], self.position, end)

    def _code(self, position: int, shown: str, *, silent: bool) -> str:
        self._placeholders += 1
        if self._placeholders > MAX_PLACEHOLDERS:
            raise UserError(
                f"{self.reader.name}, {self.place(position)}: a paragraph is past the limit of "
                f"{MAX_PLACEHOLDERS:,} pieces of code, fields and notes. Split it."
            )
        return self.reader.placeholder(" ".join(shown.split()), silent, self._taken)

    def _add(
        self,
        kind: Kind,
        prose: str,
        start: int,
        end: int,
        key: str = "",
        note: "Flow | None" = None,
    ) -> None:
        self.skip(start)
        self.pieces.append(
            Piece(kind, prose, self.source[start:end], self.styles, start, key, note)
        )
        self.position = end

    def _with_italics_read(self, pieces: list[Piece]) -> list[Piece]:
        """A thought or a quotation gets marks around it, and a title becomes a name."""
        if not self.quoted and not any(s.italic or s.speech for p in pieces for s in p.styles):
            return pieces
        text, read, done = "".join(piece.prose for piece in pieces), [], 0
        offsets = [0, *accumulate(len(piece.prose) for piece in pieces)]
        worded = (index for index, piece in enumerate(pieces) if piece.prose.strip())
        for kind, group in groupby(worded, key=lambda index: self._emphasis(pieces[index])):
            first, *_, last = [*group] * 2
            inside = text[offsets[first] : offsets[last + 1]]
            start = offsets[last + 1] - len(inside.lstrip())
            end = start + len(words := inside.strip())
            before, after = text[max(start - 40, 0) : start], text[end : end + 60]
            is_speech = kind == "speech" or (kind and is_thought(before, words, after))
            if not is_speech and not (kind and is_title(words) and (before + after).strip()):
                continue
            lead, middle, trail = _trimmed(pieces[first : last + 1])
            if is_speech:
                opening = Piece(Kind.VIRTUAL, ITALICS_OPEN, "", (), middle[0].position)
                middle = [opening, *middle, opening._replace(prose=ITALICS_CLOSE)]
            else:
                self.leave("titles", words)
                code = self._code(middle[0].position, words, silent=False)
                middle = [piece._replace(kind=Kind.GLUED, prose="") for piece in middle]
                middle[0] = middle[0]._replace(kind=Kind.PLACEHOLDER, prose=code)
            read += [*pieces[done:first], *lead, *middle, *trail]
            done = last + 1
        return read + pieces[done:]

    def _emphasis(self, piece: Piece) -> str:
        if self.quoted or any(style.speech for style in piece.styles):
            return "speech"
        italic = any(style.italic for style in piece.styles)
        return "italics" if italic and not self.marker.startswith(HEADING) else ""


def _trimmed(pieces: list[Piece]) -> tuple[list[Piece], list[Piece], list[Piece]]:
    """The white space at the start, the rest, and the white space at the end."""
    lead, trail = [], []
    if spaces := len(pieces[0].prose) - len(pieces[0].prose.lstrip()):
        lead, pieces[0] = [cut(pieces[0], 0, spaces)], cut(pieces[0], spaces, len(pieces[0].prose))
    if (size := len(pieces[-1].prose.rstrip())) < len(pieces[-1].prose):
        trail, pieces[-1] = [cut(pieces[-1], size, len(pieces[-1].prose))], cut(pieces[-1], 0, size)
    return lead, pieces, trail


def cut(piece: Piece, start: int, end: int) -> Piece:
    """Part of a piece of text. Any other piece shows one character at most."""
    if piece.kind is not Kind.TEXT or (start <= 0 and end >= len(piece.prose)):
        return piece
    text = piece.prose[max(start, 0) : end]
    return Piece(Kind.TEXT, text, text, piece.styles, piece.position)


def shared(left: Styles, right: Styles) -> Styles:
    size = next((n for n, (a, b) in enumerate(zip(left, right, strict=False)) if a is not b), None)
    return left[: min(len(left), len(right)) if size is None else size]


def render(pieces: Iterable[Piece], opening: Callable[[Style], str] = lambda s: s.open) -> str:
    written: list[str] = []
    current: Styles = ()
    for piece in pieces:
        if piece.kind is Kind.VIRTUAL:
            continue
        if piece.styles != current:
            kept = len(shared(current, piece.styles))
            written += (style.close for style in reversed(current[kept:]))
            written += map(opening, piece.styles[kept:])
            current = piece.styles
        written.append(piece.source)
    return "".join(written) + "".join(style.close for style in reversed(current))


def numbered(label: str, starts: Sequence[int]) -> Callable[[int], str]:
    return lambda position: f"{label} {max(bisect_right(starts, position), 1)}"


def line_numbers(source: str, label: str = "line") -> Callable[[int], str]:
    return numbered(label, [0, *(found.end() for found in re.finditer(r"\r\n?|\n", source))])
