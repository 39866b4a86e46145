"""OpenDocument text, as LibreOffice saves it."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple
from urllib.parse import unquote

from hf_style.core.results import RewriteResult
from hf_style.formats.documents.flow import MAX_WORDS_OF_MARK, Flow, Reader, Style, numbered
from hf_style.formats.documents.html import escape_html
from hf_style.formats.documents.marked_up import MarkedUpDocument, slug
from hf_style.formats.documents.office_styles import purpose
from hf_style.formats.documents.xml_tree import TEXT, Node, parse_xml
from hf_style.formats.packages import PartReader, open_package, replace_parts
from hf_style.text.placeholders import BULLET, HEADING

_PARAGRAPHS = ("text:p", "text:h")
_INDEX = re.compile(r"text:(?:table-of-content|bibliography|[a-z]+-index)")
_MARK = re.compile(
    r"(text:bookmark|text:[a-z-]+-mark|text:change|office:annotation)(?:-start|-end)?"
)
_MARGIN = re.compile("style:(?:header|footer)(?:-left|-first)?")
_GENERATED = re.compile("ZOTERO|CSL_|JR_|JABREF|Mendeley", re.IGNORECASE)


class NamedStyle(NamedTuple):
    purpose: str = ""
    italic: bool = False
    raised: bool = False


class OpenDocument(MarkedUpDocument):
    def __init__(self, path: Path) -> None:
        self._path, reader = path, Reader(path)
        with open_package(path, "an OpenDocument text") as package:
            parts = PartReader(package, path)
            source = parts.text("content.xml")
            roots = [parse_xml(source, reader)]
            if "styles.xml" in parts.names:
                roots.append(parse_xml(parts.text("styles.xml"), reader))
        self._styles = _named_styles(roots)
        nodes = list(roots[0].descendants())
        for node in nodes:
            if node.name == "text:bookmark-ref":
                reader.targets.add(node.attributes.get("text:ref-name", ""))
            elif (link := unquote(node.attributes.get("xlink:href", ""))).startswith("#"):
                reader.targets.update([link[1:], f"slug:{slug(link.removesuffix('|outline'))}"])
        starts = [node.start for node in nodes if node.name in _PARAGRAPHS]
        self._flow = Flow(reader, source, numbered("paragraph", starts))
        self._blocks(self._flow, roots[0].find("office:body") or roots[0])
        self._flow.finish(len(source))
        for node in roots[-1].descendants():
            if _MARGIN.fullmatch(node.name):
                self._flow.leave("headers and footers", " ".join(p.text() for p in node.children))
        super().__init__(reader)

    def write(self, result: RewriteResult, output: BinaryIO) -> None:
        source = self._sources(self._planned(result).replacements).get(self._flow)
        replace_parts(self._path, output, {"content.xml": source} if source else {})

    def _escape(self, text: str, before: str) -> str:
        return escape_html(text)

    def _style(self, node: Node) -> NamedStyle:
        name = node.attributes.get("text:style-name", "")
        return self._styles[name] if name in self._styles else NamedStyle(purpose(name))

    def _blocks(self, flow: Flow, parent: Node) -> None:
        for node in parent.children:
            attributes = node.attributes
            generated = node.name == "text:section" and (
                attributes.get("text:protected") == "true"
                or _GENERATED.match(attributes.get("text:name", ""))
            )
            if node.name in _PARAGRAPHS:
                self._paragraph(flow, node, listed=parent.name == "text:list-item")
            elif generated or _INDEX.fullmatch(node.name):
                for paragraph in (
                    inner for inner in node.descendants() if inner.name in _PARAGRAPHS
                ):
                    flow.leave("fields", paragraph.text())
            elif node.name not in ("text:tracked-changes", "office:annotation"):
                self._blocks(flow, node)

    def _paragraph(self, flow: Flow, node: Node, listed: bool) -> None:
        kind = self._style(node).purpose
        if kind not in ("", "quotation"):
            flow.leave(kind, node.text())
            return
        level = node.attributes.get("text:outline-level", "")
        marker = HEADING * (int(level) if level in [*"123456789"] else 1)
        flow.skip(node.inner_start)
        flow.marker, flow.quoted = marker if node.name == "text:h" else BULLET * listed, bool(kind)
        self._inline(flow, node)
        flow.end_passage()

    def _inline(self, flow: Flow, parent: Node) -> None:
        citations = dict(_citations(parent))
        for node in parent.children:
            span, style = (node.start, node.end), self._style(node)
            if node.start < flow.position:
                continue
            if node.name == TEXT:
                flow.text(*span, entities=True)
            elif node in citations:
                end, shown = citations[node]
                flow.leave("fields", shown)
                flow.citation(node.start, end, shown)
            elif node.name == "text:s":
                flow.sign(*span, " ")
            elif node.name in ("text:tab", "text:line-break"):
                flow.line_break(*span, "\t" if node.name == "text:tab" else "\n")
            elif mark := _MARK.fullmatch(node.name):
                name = next(
                    (v for k, v in node.attributes.items() if k.endswith(("name", "id"))), ""
                )
                flow.names.add(name)
                flow.markup(*span, key=f"{mark[1]} {name}")
            elif (
                node.name == "text:soft-page-break"
                or node.name == "text:span"
                and not node.children
            ):
                flow.markup(*span)
            elif node.name in ("text:span", "text:a") and node.children:
                self._span(flow, node, style)
            elif node.name == "text:note" or node.name.startswith("draw:"):
                self._object(flow, node)
            else:
                flow.leave("fields", node.text())
                (flow.noun if node.text() else flow.silent)(*span, node.text())

    def _span(self, flow: Flow, node: Node, style: NamedStyle) -> None:
        holds_note = any(inner.name == "text:note" for inner in node.children)
        raised = style.raised and len(node.text().split()) <= MAX_WORDS_OF_MARK
        if (style.purpose == "code" or raised) and not holds_note:
            flow.leave("code", node.text() * (not raised))
            (flow.silent if raised else flow.noun)(node.start, node.end, node.text())
            return
        tag = flow.source[node.start : node.inner_start]
        is_link = node.name == "text:a"
        flow.open(node.start, Style(tag, "link" if is_link else "plain", node.name, style.italic))
        self._inline(flow, node)
        flow.close(node.inner_end, node.end)

    def _object(self, flow: Flow, node: Node) -> None:
        """A note, a picture, a formula or a frame of text."""
        note = Flow(flow.reader, flow.source, flow.place, node.start)
        self._blocks(note, node)
        note.finish(node.end)
        if node.attributes.get("text:anchor-type") == "as-char":
            flow.noun(node.start, node.end, "[image]", note)
        else:
            flow.silent(node.start, node.end, "[note]" * (node.name == "text:note"), note)


def _citations(parent: Node) -> Iterator[tuple[Node, tuple[int, str]]]:
    """A reference manager's fields, by their first element, with their end and their text."""
    start, shown = None, list[str]()
    for node in parent.children:
        generated = _GENERATED.match(node.attributes.get("text:name", ""))
        if node.name == "text:bibliography-mark":
            yield node, (node.end, node.text())
        elif generated and node.name.endswith("-start"):
            start, shown = node, []
        elif start and generated and node.name.endswith("-end"):
            yield start, (node.end, "".join(shown))
            start = None
        elif start:
            shown.append(node.text())


def _named_styles(roots: list[Node]) -> dict[str, NamedStyle]:
    nodes = {
        node.attributes.get("style:name", ""): node
        for root in reversed(roots)
        for node in root.descendants()
        if node.name == "style:style"
    }
    styles = {}
    for key in nodes:
        names, look = [key], dict[str, str]()
        while len(names) < 10 and names[-1] in nodes:
            node = nodes[names[-1]]
            if properties := node.find("style:text-properties"):
                look = properties.attributes | look
            names.append(node.attributes.get("style:parent-style-name", "#"))
        purposes = (purpose(name, look.get("style:font-name", "")) for name in names)
        styles[key] = NamedStyle(
            next(filter(None, purposes), ""),
            look.get("fo:font-style") == "italic",
            bool(re.match(r"super|[1-9]", look.get("style:text-position", ""))),
        )
    return styles
