"""Word documents: edit the text inside its runs, or record each edit as a revision."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from copy import deepcopy
from datetime import UTC, datetime
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from lxml import etree

from hf_style.core.edits import Edit
from hf_style.core.errors import UserError
from hf_style.core.results import RewriteResult
from hf_style.formats.documents.base import Document
from hf_style.formats.documents.plain import as_code
from hf_style.formats.packages import copy_package, open_package

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
AUTHOR = "hf-style"
_PARTS = re.compile(r"word/(?:document\d?|footnotes|endnotes)\.xml")
_MARKS = {f"{W}tab": "\t", f"{W}br": "\n", f"{W}cr": "\n", f"{W}noBreakHyphen": "-"}
_CODE_STYLE = re.compile("code|verbatim|preformatted", re.IGNORECASE)


class _Piece(NamedTuple):
    start: int  # in the prose
    length: int
    element: Any  # a w:t


class WordDocument(Document):
    """Its prose is Markdown-like: paragraphs apart, with marks before headings and bullets."""

    def __init__(self, path: Path, track_changes: bool) -> None:
        self._path, self._track_changes = path, track_changes
        parser = etree.XMLParser(resolve_entities=False)
        with open_package(path, "a Word document") as package:
            names = sorted(filter(_PARTS.fullmatch, package.namelist()))
            self._parts = {name: etree.fromstring(package.read(name), parser) for name in names}
        self._pieces: list[_Piece] = []
        self._paragraph_starts: list[int] = []
        texts, offset = [], 0
        for paragraph in (own for part in self._parts.values() for own in part.iter(f"{W}p")):
            self._paragraph_starts.append(offset)
            for text, element in _contents(paragraph):
                if element is not None:
                    self._pieces.append(_Piece(offset, len(text), element))
                texts.append(text)
                offset += len(text)
        self.prose = "".join(texts)
        if not self._pieces:
            raise UserError(f"{path} has no text that can be read. Save it as a plain .docx.")
        used = (own.get(f"{W}id", "") for part in self._parts.values() for own in part.iter("{*}*"))
        self._revision_ids = count(max((int(n) for n in used if n.isdigit()), default=0) + 1)

    def place(self, offset: int) -> str:
        return f"paragraph {bisect_right(self._paragraph_starts, offset)}"

    def write(self, result: RewriteResult, output: BinaryIO) -> None:
        for edit in sorted(result.edits, reverse=True):  # so that the earlier offsets hold
            self._apply(edit)
        parts = {name: partial(_serialised, part) for name, part in self._parts.items()}
        copy_package(self._path, output, parts)

    def _apply(self, edit: Edit) -> None:
        """The new text takes the formatting of the last word that it replaces, or of the next."""
        last = bisect_right(self._pieces, max(edit.end - 1, edit.start), key=lambda p: p.start) - 1
        new = re.sub(r"[\t\n]", "", edit.new)  # tabs and breaks are elements, which stay
        for piece in (self._pieces[index] for index in range(last, -1, -1)):
            if piece.start + piece.length <= edit.start and piece is not self._pieces[last]:
                break
            first, end = max(edit.start - piece.start, 0), min(edit.end - piece.start, piece.length)
            text = piece.element.text
            if self._track_changes:
                self._revise(piece.element, text[:first], text[first:end], new, text[end:])
            else:
                _set_text(piece.element, text[:first] + new + text[end:])
            new = ""

    def _revise(self, element: Any, before: str, old: str, new: str, after: str) -> None:
        run = element.getparent()
        rest = _run_like(run, after)
        rest.extend(list(element.itersiblings()))
        added = [self._revision("del", _run_like(run, old, "delText"))] if old else []
        if new:
            # Inside another's insertion it is tracked already, and insertions can't be nested.
            tracked = run.getparent().tag == f"{W}ins"
            added.append(
                _run_like(run, new) if tracked else self._revision("ins", _run_like(run, new))
            )
        if any(child.tag != f"{W}rPr" for child in rest):
            added.append(rest)
        _set_text(element, before)
        for own in reversed(added):
            run.addnext(own)

    def _revision(self, kind: str, run: Any) -> Any:
        when = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        details = {"id": str(next(self._revision_ids)), "author": AUTHOR, "date": when}
        revision = etree.Element(W + kind, {W + name: own for name, own in details.items()})
        revision.append(run)
        return revision


def _contents(paragraph: Any) -> Iterator[tuple[str, Any]]:
    """The paragraph's text in pieces, each with its element if it may be edited."""
    style = _style(paragraph, "pPr", "pStyle")
    if heading := re.fullmatch(r"Heading([1-6])", style):
        yield "#" * int(heading[1]) + " ", None
    elif style.startswith("List") or paragraph.find(f"{W}pPr/{W}numPr") is not None:
        yield "- ", None
    for run in () if _CODE_STYLE.search(style) else paragraph.iter(f"{W}r"):
        holder = next(run.iterancestors(f"{W}p", f"{W}del", f"{W}moveFrom"))
        for child in run if holder is paragraph else ():
            if child.tag != f"{W}t" or not child.text:
                yield _MARKS.get(child.tag, ""), None
            elif _CODE_STYLE.search(_style(run, "rPr", "rStyle")):
                yield as_code(child.text), None
            else:
                yield child.text, child
    yield "\n\n", None


def _style(element: Any, *path: str) -> str:
    found = element.find("/".join(W + name for name in path))
    return "" if found is None else found.get(f"{W}val", "")


def _run_like(run: Any, text: str, tag: str = "t") -> Any:
    new = etree.Element(run.tag)
    new.extend(map(deepcopy, run.findall(f"{W}rPr")))
    if text:
        _set_text(etree.SubElement(new, W + tag), text)
    return new


def _set_text(element: Any, text: str) -> None:
    element.text = text
    element.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")


def _serialised(part: Any) -> list[bytes]:
    return [etree.tostring(part, xml_declaration=True, encoding="UTF-8", standalone=True)]
