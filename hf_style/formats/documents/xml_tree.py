"""Parse XML into a tree whose nodes know their places in the source."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from xml.parsers import expat

from hf_style.core.errors import UserError
from hf_style.formats.documents.flow import Reader

# Names get these prefixes, whichever ones the file binds.
_PREFIXES = {
    "http://schemas.openxmlformats.org/wordprocessingml/2006/main": "w",
    "http://purl.oclc.org/ooxml/wordprocessingml/main": "w",
    "http://schemas.openxmlformats.org/officeDocument/2006/math": "m",
    "http://purl.oclc.org/ooxml/officeDocument/math": "m",
    "urn:oasis:names:tc:opendocument:xmlns:text:1.0": "text",
    "urn:oasis:names:tc:opendocument:xmlns:office:1.0": "office",
    "urn:oasis:names:tc:opendocument:xmlns:style:1.0": "style",
    "urn:oasis:names:tc:opendocument:xmlns:drawing:1.0": "draw",
    "urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0": "fo",
    "http://www.w3.org/1999/xlink": "xlink",
}
TEXT = "#text"


@dataclass(eq=False, slots=True)
class Node:
    """An element spans `start:end`, and its content `inner_start:inner_end`."""

    name: str
    start: int
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["Node"] = field(default_factory=list)
    data: str = ""  # of a text node
    inner_start: int = 0
    inner_end: int = 0
    end: int = 0

    def find(self, *path: str) -> "Node | None":
        child = next((child for child in self.children if child.name == path[0]), None)
        return child.find(*path[1:]) if child and path[1:] else child

    def descendants(self) -> Iterator["Node"]:
        """Itself and all below it, in order."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)

    def text(self, within: tuple[str, ...] = ()) -> str:
        """All its text, or only that of the elements named."""
        holders = (node for node in self.descendants() if node.name in within)
        if within:
            return "".join(holder.text() for holder in holders)
        return "".join(node.data for node in self.descendants())


@cache
def _name(qualified: str) -> str:
    uri, _, local = qualified.rpartition(" ")
    return f"{_PREFIXES.get(uri, 'other')}:{local}" if uri else local


def parse_xml(source: str, reader: Reader) -> Node:
    """The root element. A file that declares entities is refused, so none is ever fetched."""
    content = source.encode()
    parser = expat.ParserCreate("utf-8", " ")
    stack = [Node("", 0)]
    open_ended: tuple[Node, str] | None = None  # the offset that the next event's start gives
    read = offset = 0

    def advance(ended: tuple[Node, str] | None = None) -> int:
        nonlocal open_ended, read, offset
        offset += len(content[read : parser.CurrentByteIndex].decode())
        read = parser.CurrentByteIndex
        if open_ended:
            setattr(*open_ended, offset)
        open_ended = ended
        return offset

    def start(name: str, attributes: dict[str, str]) -> None:
        node = Node(_name(name), 0, {_name(key): value for key, value in attributes.items()})
        node.start = advance((node, "inner_start"))
        stack[-1].children.append(node)
        stack.append(node)
        reader.check_depth(len(stack))

    def end(name: str) -> None:
        node = stack.pop()
        node.inner_end = advance((node, "end"))

    def text(data: str) -> None:
        node = Node(TEXT, 0, data=data)
        node.start = advance((node, "end"))
        stack[-1].children.append(node)

    def refuse(*details: object) -> None:
        raise UserError(f"{reader.name} declares XML entities, which aren't read. Save it again.")

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler = text, refuse
    parser.DefaultHandlerExpand = lambda data: advance()  # comments and the like
    try:
        parser.Parse(content, True)
    except expat.ExpatError as error:
        raise UserError(f"{reader.name} is damaged: its XML has a fault ({error}).") from None
    if open_ended:
        setattr(*open_ended, len(source))
    return stack[0].children[0]
