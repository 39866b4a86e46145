"""Word documents: edit the text inside its runs, or record each edit as a revision."""

import posixpath
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import BinaryIO

from hf_style.core.edits import Edit
from hf_style.core.results import Note, RewriteResult
from hf_style.formats.documents.flow import Flow, Kind, Piece, Reader, Style, Styles, shared
from hf_style.formats.documents.html import escape_html
from hf_style.formats.documents.marked_up import (
    Cursor,
    MarkedUpDocument,
    Replacement,
    with_declined,
)
from hf_style.formats.documents.restyling import Restyled, Token, Unwritable, kept_tokens
from hf_style.formats.documents.word_reader import BodyReader, named_styles
from hf_style.formats.documents.xml_tree import parse_xml
from hf_style.formats.packages import PartReader, open_package, replace_parts
from hf_style.text.placeholders import PLACEHOLDER

AUTHOR = "hf-style"
UNTRACKABLE = "Word can't track a change in the order of notes, fields or pictures."

_MAIN = re.compile(r"word/document\d?\.xml")
_NOTES = {"word/footnotes.xml": "footnotes, paragraph", "word/endnotes.xml": "endnotes, paragraph"}
_MARGINS = re.compile(r"word/(?:header|footer)\d*\.xml")
_COMMENTS, _TYPES = "word/comments.xml", "[Content_Types].xml"
_SCHEMAS = "http://schemas.openxmlformats.org"
_ID = re.compile(r"""(?<=:id=["'])\d{1,9}(?=["'])""")
_REVISION_ID = re.compile(r"""(<[\w:]*(?:ins|del|moveTo|rPrChange) [^>]*?\bid=["'])\d+""")
_EDITED_TEXT = re.compile(r"\0>(?=([^<]*))")
_HEADINGS = {"declined": "Left as typed.", "doubtful": "Check this.", "warning": "Warning."}


class WordDocument(MarkedUpDocument):
    def __init__(self, path: Path, track_changes: bool = False) -> None:
        self._path, self._track_changes, reader = path, track_changes, Reader(path)
        self._parts: dict[str, Flow] = {}
        with open_package(path, "a Word document") as package:
            parts = PartReader(package, path)
            main = min(filter(_MAIN.fullmatch, parts.names), default="word/document.xml")
            self._links = f"word/_rels/{posixpath.basename(main)}.rels"
            wanted = (_COMMENTS, _TYPES, self._links) if track_changes else ()
            self._others = {name: parts.text(name) for name in wanted if name in parts.names}
            has_styles = "word/styles.xml" in parts.names
            styles = named_styles(
                parse_xml(parts.text("word/styles.xml"), reader) if has_styles else None
            )
            for name, label in {main: "paragraph", **_NOTES}.items():
                if name == main or name in parts.names:
                    source = parts.text(name)
                    root = parse_xml(source, reader)
                    self._parts[name] = BodyReader(reader, source, root, label, styles).flow
            for name in filter(_MARGINS.fullmatch, parts.names):
                for node in parse_xml(parts.text(name), reader).descendants():
                    if node.name == "w:p":
                        reader.unread["headers and footers"] += len(node.text(("w:t",)).split())
        prefix = re.search(r"<([\w.-]+:)?body\b", self._parts[main].source)
        self._w = prefix and prefix[1] or "w:"
        super().__init__(reader)

    def write(self, result: RewriteResult, output: BinaryIO) -> None:
        replacements, _, declined = self._planned(result)
        used = (*(flow.source for flow in self._parts.values()), self._others.get(_COMMENTS, ""))
        ids = count(max((int(n) for source in used for n in _ID.findall(source)), default=0) + 1)
        changed: dict[str, str] = {}
        if self._track_changes and (notes := with_declined(result.notes, declined)):
            anchors, changed = self._comments(notes, replacements, ids)
            replacements += anchors
        edited = {style for r in replacements for p in self._touched(r) for style in p.styles}
        opened: set[Style] = set()

        def opening(style: Style) -> str:
            tag = style.open
            if style in opened or style.name == AUTHOR:  # each revision needs an id of its own
                tag = _REVISION_ID.sub(lambda found: f"{found[1]}{next(ids)}", tag)
            opened.add(style)
            if style in edited and style.name == "w:t" and "space" not in tag:
                return f"{tag[:-1]}\0>"  # it needs xml:space if its text now ends in a space
            return tag

        sources = self._sources(replacements, opening)
        for name, flow in self._parts.items():
            if flow in sources:
                changed[name] = _EDITED_TEXT.sub(_keeping_spaces, sources[flow])
        replace_parts(self._path, output, changed)

    def _touched(self, replacement: Replacement) -> list[Piece]:
        return replacement.pieces + self._pieces[replacement.start[0] : replacement.end[0] + 1]

    def _escape(self, text: str, before: str) -> str:
        return escape_html(text)

    def _is_simple(self, piece: Piece, edits: Sequence[Edit]) -> bool:
        return not self._track_changes and super()._is_simple(piece, edits)

    def _sentence_pieces(self, restyled: Restyled, around: Sequence[Styles]) -> list[Piece]:
        if not self._track_changes:
            return restyled.pieces
        old, new, pieces = restyled.old, restyled.new, list[Piece]()
        old_start = new_start = 0
        for old_end, new_end in [*kept_tokens(restyled), (len(old), len(new))]:
            if old_end > old_start or new_end > new_start:
                pieces += self._revised(old[old_start:old_end], "del")
                pieces += self._revised(new[new_start:new_end], "ins")
            pieces += old[old_end].pieces if old_end < len(old) else ()
            old_start, new_start = old_end + 1, new_end + 1
        return pieces

    def _revised(self, tokens: Iterable[Token], kind: str) -> Iterator[Piece]:
        w = self._w
        tag = f'<{w}{kind} {w}id="0" {_signature(w)}>'
        revision = Style(tag, "plain", AUTHOR, close=f"</{w}{kind}>")
        deleted = Style(f'<{w}delText xml:space="preserve">', "run", close=f"</{w}delText>")
        for piece in (piece for token in tokens for piece in token.pieces):
            if PLACEHOLDER.match(piece.prose):
                raise Unwritable(UNTRACKABLE)
            if piece.kind is Kind.MARKUP:
                yield from [piece] * (kind == "del")
                continue
            outer = [style for style in piece.styles if style.role != "run"]
            run = piece.styles[len(outer) :]
            if kind == "ins":  # ours, even in the middle of another author's insertion
                outer = [style for style in outer if style.role == "link"]
            elif len(run) == 2:
                run = (run[0], deleted)
            yield piece._replace(styles=(*outer, revision, *run))

    def _comments(
        self, notes: list[Note], replacements: list[Replacement], ids: Iterator[int]
    ) -> tuple[list[Replacement], dict[str, str]]:
        """The marks to put around the notes' sentences, and the parts that hold the comments."""
        w, anchors, comments = self._w, [], []
        holders = {piece.note: index for index, piece in enumerate(self._pieces) if piece.note}
        starts, ends = [r.start for r in replacements], [r.end for r in replacements]
        seen = set()
        for note in notes:
            start, end = self._cursor(note.start), self._cursor_after(note.end)
            # A text box can't hold a comment, so it goes on the box.
            while (flow := self._flows[bisect_right(self._firsts, start[0]) - 1]) in holders:
                start, end = (holders[flow], 0), (holders[flow] + 1, 0)
            if (at := bisect_right(ends, start)) < len(starts):
                start = min(start, starts[at])
            if at := bisect_left(starts, end):
                end = max(end, ends[at - 1])
            lines = self._comment_lines(note)
            if (start, *lines) in seen:  # Word stores each text box twice
                continue
            seen.add((start, *lines))
            number = next(ids)
            mark = f'{w}id="{number}"/>'
            reference = f"<{w}r><{w}commentReference {mark}</{w}r>"
            anchors.append(self._anchor(start, f"<{w}commentRangeStart {mark}"))
            anchors.append(self._anchor(end, f"<{w}commentRangeEnd {mark}{reference}"))
            comments.append(_comment(number, lines))
        return anchors, self._comment_parts("".join(comments))

    def _comment_lines(self, note: Note) -> list[str]:
        lines = [f"{_HEADINGS[note.kind]} {note.reason}"]
        if note.kind == "declined" and note.rewrite:
            lines.append(f"Draft: {self.display(note.rewrite)}")
        return lines + [f"Or: {self.display(other)}" for other in note.alternatives]

    def _anchor(self, at: Cursor, source: str) -> Replacement:
        styles = shared(self._styles_from(at[0] - (not at[1]), -1), self._styles_from(at[0], 1))
        links = tuple(style for style in styles if style.role == "link")
        return Replacement(at, at, [Piece(Kind.MARKUP, "", source, links)])

    def _comment_parts(self, comments: str) -> dict[str, str]:
        if _COMMENTS in self._others:
            return {_COMMENTS: _appended(self._others[_COMMENTS], comments)}
        kind = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"
        link = (
            '<Relationship Id="hfStyleComments" Target="comments.xml" '
            f'Type="{_SCHEMAS}/officeDocument/2006/relationships/comments"/>'
        )
        no_links = f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships"/>'
        no_types = f'<Types xmlns="{_SCHEMAS}/package/2006/content-types"/>'
        return {
            _COMMENTS: '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
            f'<w:comments xmlns:w="{_SCHEMAS}/wordprocessingml/2006/main">{comments}</w:comments>',
            _TYPES: _appended(
                self._others.get(_TYPES, no_types),
                f'<Override PartName="/{_COMMENTS}" ContentType="{kind}"/>',
            ),
            self._links: _appended(self._others.get(self._links, no_links), link),
        }


def _signature(w: str) -> str:
    return f'{w}author="{AUTHOR}" {w}date="{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"'


def _comment(number: int, lines: list[str]) -> str:
    paragraphs = "".join(f"<w:p><w:r><w:t>{escape_html(line)}</w:t></w:r></w:p>" for line in lines)
    return (
        f'<w:comment xmlns:w="{_SCHEMAS}/wordprocessingml/2006/main" w:id="{number}" '
        f"{_signature('w:')}>{paragraphs}</w:comment>"
    )


def _appended(xml: str, elements: str) -> str:
    """With more children in its root, which may be an empty element."""
    start = xml.rindex("<")
    if xml.startswith("</", start):
        return xml[:start] + elements + xml[start:]
    name = re.split(r"[\s/]", xml[start + 1 :], maxsplit=1)[0]
    return f"{xml.rstrip().removesuffix('/>')}>{elements}</{name}>"


def _keeping_spaces(found: re.Match[str]) -> str:
    return ' xml:space="preserve">' if found[1] != found[1].strip() else ">"
