"""EPUB: a package of HTML pages, read in the order of its spine."""

import posixpath
import re
from functools import partial
from pathlib import Path
from typing import BinaryIO
from urllib.parse import unquote

from hf_style.core.errors import UserError
from hf_style.core.results import RewriteResult
from hf_style.formats.documents.flow import Flow, Reader, line_numbers
from hf_style.formats.documents.html import escape_html, read_html
from hf_style.formats.documents.html_events import html_events
from hf_style.formats.documents.marked_up import MarkedUpDocument
from hf_style.formats.documents.xml_tree import parse_xml
from hf_style.formats.packages import PartReader, open_package, replace_parts

_PAGE_TYPES = ("application/xhtml+xml", "text/html")
_NCX = "application/x-dtbncx+xml"


class Epub(MarkedUpDocument):
    def __init__(self, path: Path) -> None:
        self._path, self._pages, reader = path, {}, Reader(path)
        with open_package(path, "an EPUB book") as package:
            parts = PartReader(package, path)
            pages, contents = _contents(parts, reader)
            for name in contents:
                for event in html_events(parts.text(name)):
                    link = event.attributes.get("href") or event.attributes.get("src")
                    reader.targets.add(_resolve(name, link or ""))
            for name in pages:
                source = parts.text(name)
                place = line_numbers(source, f"{posixpath.basename(name)}, line")
                flow = self._pages[name] = Flow(reader, source, place, 0)
                flow.names.add(f"{name}#")  # a link to the page points to the heading that opens it
                read_html(flow, partial(_resolve, name))
                flow.finish(len(source))
        super().__init__(reader)

    def _escape(self, text: str, before: str) -> str:
        return escape_html(text)

    def write(self, result: RewriteResult, output: BinaryIO) -> None:
        sources = self._sources(self._planned(result).replacements)
        changed = {name: sources[flow] for name, flow in self._pages.items() if flow in sources}
        replace_parts(self._path, output, changed)


def _contents(parts: PartReader, reader: Reader) -> tuple[list[str], list[str]]:
    """The names of the pages, and of the tables of contents."""

    def find(part: str, name: str) -> list[dict[str, str]]:
        nodes = parse_xml(parts.text(part), reader).descendants()
        return [node.attributes for node in nodes if node.name.rpartition(":")[2] == name]

    root = {"full-path": "", **next(iter(find("META-INF/container.xml", "rootfile")), {})}[
        "full-path"
    ]
    items = {item["id"]: item for item in find(root, "item")}
    in_order = dict.fromkeys([*(entry["idref"] for entry in find(root, "itemref")), *items])
    pages, contents = [], []
    for item in (items[key] for key in in_order if key in items):
        name, kind = _resolve(root, item["href"]).partition("#")[0], item.get("media-type")
        if name not in parts.names:
            continue
        if kind == _NCX or "nav" in item.get("properties", "").split():
            contents.append(name)
        elif kind in _PAGE_TYPES:
            pages.append(name)
    if "META-INF/encryption.xml" in parts.names:
        locked = {unquote(r["URI"]) for r in find("META-INF/encryption.xml", "CipherReference")}
        if not locked.isdisjoint(pages):
            raise UserError(f"{reader.name} is encrypted (DRM), so its text can't be read.")
    return [*dict.fromkeys(pages)], contents


def _resolve(page: str, link: str) -> str:
    if not link or re.match(r"[a-z][a-z+.-]*:", link):
        return ""
    name, _, anchor = map(unquote, link.partition("#"))
    name = posixpath.normpath(posixpath.join(posixpath.dirname(page), name)) if name else page
    return f"{name}#{anchor}"
