"""Read the paragraphs of a Word document's parts into flows."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hf_style.formats.documents.flow import MAX_WORDS_OF_MARK, Flow, Reader, Style, numbered
from hf_style.formats.documents.office_styles import purpose
from hf_style.formats.documents.xml_tree import TEXT, Node
from hf_style.text.placeholders import BULLET, HEADING
from hf_style.text.spelling import word_set

_SHOWN = ("w:t", "m:t")
_BREAKS = {"w:tab": "\t", "w:ptab": "\t", "w:br": "\n", "w:cr": "\n"}
_SIGNS = {"w:noBreakHyphen": "\u2011", "w:softHyphen": "\u00ad"}
_NOTE_MARKS = word_set("w:footnoteReference w:endnoteReference w:footnoteRef w:endnoteRef")
_INVISIBLE = word_set("w:rPr w:lastRenderedPageBreak w:commentReference w:annotationRef")
_REVISIONS = word_set("w:ins w:moveTo")
_WRAPPERS = _REVISIONS | word_set("w:hyperlink w:smartTag w:customXml w:dir w:bdo")
_GENERATED = word_set(
    "w:citation w:bibliography w:dataBinding w:showingPlcHdr w:dropDownList w:comboBox w:date "
    "w:equation other:checkbox"
)
_CITATION = re.compile(r"CITATION|ZOTERO_ITEM|EN\.CITE|NOTEREF|MENDELEY", re.IGNORECASE)
_REFERENCE = re.compile(r"\b(?:(?:PAGE)?REF\s+|HYPERLINK\s+\\l\s+)\"?([^\s\"]+)")


class NamedStyle(NamedTuple):
    purpose: str = ""
    marker: str = ""
    italic: bool = False
    raised: bool = False


class Field(NamedTuple):
    instruction: list[str]
    shown: list[str]


def named_styles(root: Node | None) -> dict[str, NamedStyle]:
    nodes = {n.attributes.get("w:styleId", ""): n for n in (root.children if root else ())}
    styles = {}
    for key, node in nodes.items():
        lineage = [node]
        while (
            len(lineage) < 10 and (parent := _value(lineage[-1], "w:basedOn")) in nodes and parent
        ):
            lineage.append(nodes[parent])
        fonts = (style.find("w:rPr", "w:rFonts") for style in lineage)
        font = next((font.attributes.get("w:ascii", "") for font in fonts if font), "")
        found = [_by_name(_value(style, "w:name"), font) for style in lineage]
        styles[key] = NamedStyle(
            next((style.purpose for style in found if style.purpose), ""),
            next((style.marker for style in found if style.marker), ""),
            _is_on(node.find("w:rPr", "w:i")),
            _value(node, "w:rPr", "w:vertAlign") == "superscript",
        )
    return styles


def _by_name(name: str, font: str = "") -> NamedStyle:
    heading = re.fullmatch(r"heading ?([1-9])", name.lower())
    marker = HEADING * int(heading[1]) if heading else BULLET * name.startswith("List")
    return NamedStyle(purpose(name, font), marker)


class BodyReader:
    def __init__(
        self, reader: Reader, source: str, root: Node, label: str, styles: dict[str, NamedStyle]
    ) -> None:
        self._styles, self._fields = styles, _fields(root)
        self._depth = 0  # of the fields that are open
        self._glued = False  # the open field has a placeholder in this paragraph
        starts = [node.start for node in root.descendants() if node.name == "w:p"]
        for node in root.descendants():
            reader.targets.add(node.attributes.get("w:anchor", ""))
            reader.targets.update(_REFERENCE.findall(node.attributes.get("w:instr", "")))
        for field in self._fields.values():
            reader.targets.update(_REFERENCE.findall("".join(field.instruction)))
        self.flow = Flow(reader, source, numbered(label, starts))
        self._blocks(self.flow, root)
        self.flow.finish(len(source))

    def _style(self, node: Node, *path: str) -> NamedStyle:
        key = _value(node, *path)
        return self._styles[key] if key in self._styles else _by_name(key)

    def _blocks(self, flow: Flow, parent: Node) -> None:
        for node in parent.children:
            if node.name == "w:p":
                self._paragraph(flow, node)
            elif node.name == "w:bookmarkStart":
                flow.names.add(node.attributes.get("w:name", ""))
            elif node.name == "w:sdt" and _is_generated(node):
                self._leave(flow, node, "fields")
            else:
                self._blocks(flow, node)

    def _leave(self, flow: Flow, node: Node, kind: str) -> None:
        for inner in node.descendants():
            self._count_fields(inner)
            if inner.name == "w:p":
                flow.leave(kind, inner.text(_SHOWN))

    def _count_fields(self, node: Node) -> None:
        step = {"begin": 1, "end": -1}.get(node.attributes.get("w:fldCharType", ""), 0)
        self._depth = max(self._depth + step, 0)

    def _paragraph(self, flow: Flow, node: Node) -> None:
        style = self._style(node, "w:pPr", "w:pStyle")
        if style.purpose not in ("", "quotation"):
            self._leave(flow, node, style.purpose)
            return
        listed = _value(node, "w:pPr", "w:numPr", "w:numId") not in ("", "0")
        flow.skip(node.inner_start)
        flow.marker, flow.quoted = style.marker or BULLET * listed, bool(style.purpose)
        self._glued = False
        self._inline(flow, node)
        flow.end_passage()

    def _inline(self, flow: Flow, parent: Node) -> None:
        for node in parent.children:
            if node.name == "w:bookmarkStart":
                flow.names.add(node.attributes.get("w:name", ""))
            if node.name == "w:r" and node.children:
                self._run(flow, node)
            elif content := _wrapped_content(node):
                first = content.children[0]
                start = first.end if first.name.endswith("Pr") else content.inner_start
                tag, is_revision = flow.source[node.start : start], node.name in _REVISIONS
                flow.open(node.start, Style(tag, "plain" if is_revision else "link", node.name))
                self._inline(flow, content)
                flow.close(content.inner_end, node.end)
            elif node.start < flow.position:
                continue
            elif self._depth:
                self._in_field(flow, node)
            elif node.name in ("w:sdt", "w:fldSimple", "m:oMath", "m:oMathPara"):
                shown = node.text(_SHOWN)
                flow.leave("maths" if node.name.startswith("m:") else "fields", shown)
                cites = _CITATION.search(flow.source, node.start, node.end)
                (flow.citation if cites else flow.noun)(node.start, node.end, shown)
            else:
                paired = re.fullmatch("(.*)(?:Start|End)", node.name)
                key = f"{paired[1]} {node.attributes.get('w:id')}" if paired else ""
                flow.markup(node.start, node.end, key)

    def _in_field(self, flow: Flow, node: Node) -> None:
        if self._glued:
            flow.glue(flow.position, node.end)
        self._count_fields(node)

    def _run(self, flow: Flow, run: Node) -> None:
        named, look = self._style(run, "w:rPr", "w:rStyle"), run.find("w:rPr")
        start = look.end if look else run.inner_start
        direct = run.find("w:rPr", "w:i")
        italic = _is_on(direct) if direct else named.italic
        formatting = flow.source[look.start : look.end] if look else ""
        flow.open(
            run.start, Style(flow.source[run.start : start], "run", "w:r", italic, look=formatting)
        )
        hidden = _is_on(run.find("w:rPr", "w:vanish"))
        raised = named.raised or _value(run, "w:rPr", "w:vertAlign") == "superscript"
        for node in (child for child in run.children if child.start >= start):
            span = node.start, node.end
            if self._depth:
                self._in_field(flow, node)
            elif node in self._fields:
                self._field(flow, node)
            elif hidden or node.name in _INVISIBLE or node.name in (TEXT, "w:fldChar"):
                flow.leave("hidden text", node.text(_SHOWN))
                flow.markup(*span)
            elif node.name == "w:t":
                self._text(flow, node, named.purpose == "code", raised)
            elif node.name in _BREAKS:
                flow.line_break(*span, _BREAKS[node.name])
            elif node.name in _SIGNS:
                flow.sign(*span, _SIGNS[node.name])
            elif node.name in _NOTE_MARKS:
                flow.silent(*span, "[note]")
            else:
                self._object(flow, node)
        flow.close(run.inner_end, run.end)

    def _text(self, flow: Flow, node: Node, is_code: bool, raised: bool) -> None:
        text = node.text()
        raised = raised and len(text.split()) <= MAX_WORDS_OF_MARK
        if not text or flow.source.startswith("<", node.inner_start):  # or it is CDATA
            flow.leave("hidden text", text)
        elif (is_code or raised) and not text.isspace():
            flow.leave("code", text * is_code)
            (flow.noun if is_code else flow.silent)(node.start, node.end, text)
        else:
            flow.open(node.start, Style(flow.source[node.start : node.inner_start], "run", "w:t"))
            flow.text(node.inner_start, node.inner_end, entities=True)
            flow.close(node.inner_end, node.end)

    def _field(self, flow: Flow, begin: Node) -> None:
        instruction, shown = map("".join, self._fields[begin])
        flow.leave("fields", shown)
        if _CITATION.search(instruction):
            flow.citation(begin.start, begin.end, shown)
        else:
            (flow.noun if shown.strip() else flow.silent)(begin.start, begin.end, shown[:300])
        self._depth, self._glued = 1, True

    def _object(self, flow: Flow, node: Node) -> None:
        """A picture, a symbol or a shape, which may hold text boxes."""
        note = None
        if boxes := list(_text_boxes(node)):
            note = Flow(flow.reader, flow.source, flow.place, node.start)
            for box in boxes:
                self._blocks(note, box)
            note.finish(node.end)
            self._depth = 0
        floats = note or any(inner.name == "other:anchor" for inner in node.descendants())
        (flow.silent if floats else flow.noun)(
            node.start, node.end, "" if floats else "[image]", note
        )


def _wrapped_content(node: Node) -> Node | None:
    """The parent of the runs, for an element that holds editable ones."""
    if node.name == "w:sdt" and not _is_generated(node):
        content = node.find("w:sdtContent")
    else:
        content = node if node.name in _WRAPPERS else None
    return content if content and content.children else None


def _text_boxes(node: Node) -> Iterator[Node]:
    for child in node.children:
        yield from [child] if child.name == "w:txbxContent" else _text_boxes(child)


def _fields(root: Node) -> dict[Node, Field]:
    """The fields that are closed, by the element that begins each."""
    closed: dict[Node, Field] = {}
    stack: list[tuple[Node, Field]] = []
    for node in root.descendants():
        kind = node.attributes.get("w:fldCharType")
        if kind == "begin":
            stack.append((node, Field([], [])))
        elif stack and kind == "end":
            begin, closed[begin] = stack.pop()
            if stack:
                stack[-1][1].shown.extend(closed[begin].shown)
        elif stack and node.name in ("w:instrText", "w:t", "w:p"):
            field = stack[-1][1]
            part = field.instruction if node.name == "w:instrText" else field.shown
            part.append(" " if node.name == "w:p" else node.text())
    return closed


def _is_generated(control: Node) -> bool:
    """Whether a content control is locked, or filled by Word or a reference manager."""
    settings = control.find("w:sdtPr")
    for node in settings.descendants() if settings else ():
        value = node.attributes.get("w:val", "")
        if node.name in _GENERATED or (node.name == "w:lock" and "contentlocked" in value.lower()):
            return True
        if node.name == "w:docPartGallery" and re.search("Contents|Bibliograph", value):
            return True
        if node.name == "w:tag" and re.search("CITATION|BIBLIOGRAPHY|Citavi", value):
            return True
    return False


def _value(node: Node, *path: str) -> str:
    found = node.find(*path)
    return found.attributes.get("w:val", "") if found else ""


def _is_on(switch: Node | None) -> bool:
    return switch is not None and switch.attributes.get("w:val") not in ("0", "false", "off")
