"""Read HTML as a row of events, each with its place in the source."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html.parser import HTMLParser
from typing import Literal, NamedTuple

from hf_style.text.spelling import word_set

_VOID = word_set("area base br col embed hr img input link meta param source track wbr")

# "start", "end" and "empty" are tags. "html" is prose with entities, and "text" is prose without.
# The `name` of a "sign" or a "break" is the character that it shows. That of the rest is the kind
# of words that they hide, if any.
Prose = Literal["html", "text", "sign", "break"]
NotProse = Literal["noun", "silent", "citation", "markup", "block"]
EventKind = Literal["start", "end", "empty"] | Prose | NotProse


class Event(NamedTuple):
    kind: EventKind
    start: int
    end: int
    name: str = ""
    attributes: Mapping[str, str] = {}


class _Parser(HTMLParser):
    def __init__(self, source: str, offset: int) -> None:
        super().__init__()
        self._lines = [offset, *(offset + found.end() for found in re.finditer("\n", source))]
        self.events: list[Event] = []

    def _add(self, kind: EventKind, name: str = "", attributes: Iterable = ()) -> None:
        line, column = self.getpos()
        start = self._lines[line - 1] + column
        self.events.append(Event(kind, start, 0, name, {k: v or "" for k, v in attributes}))

    def handle_starttag(self, tag: str, attrs: list) -> None:
        self._add("empty" if tag in _VOID else "start", tag, attrs)

    def handle_startendtag(self, tag: str, attrs: list) -> None:
        self._add("empty", tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        self._add("end", tag)

    def handle_data(self, data: str) -> None:
        if not self.events or self.events[-1].kind != "html":
            self._add("html")

    def handle_comment(self, data: str) -> None:
        self._add("markup")

    handle_decl = handle_pi = unknown_decl = handle_comment  # type: ignore[assignment]


def html_events(source: str, offset: int = 0) -> list[Event]:
    # The parser rescans the rest of the text for each tag that never ends, and rejects some "<![".
    last = source.rfind(">") + 1
    source = source[:last] + source[last:].replace("<", ",")
    source = re.sub(r"<!\[(?!CDATA\[)", "<!,", source)
    parser = _Parser(source, offset)
    parser.feed(source)
    parser.close()
    ends = [*(event.start for event in parser.events[1:]), offset + len(source)]
    return [event._replace(end=end) for event, end in zip(parser.events, ends, strict=False)]


def paired(events: Sequence[Event]) -> tuple[dict[int, int], dict[int, int]]:
    """For start tags, by index: the end tag, and for those that have none, where they lapse."""
    ends, lapses, stack, depths = {}, {}, [], Counter[str]()
    for index, event in enumerate(events):
        if event.kind == "start":
            stack.append(index)
            depths[event.name] += 1
        elif event.kind == "end" and depths[event.name]:
            while (name := events[opened := stack.pop()].name) != event.name:
                depths[name] -= 1
                lapses[opened] = index - 1
            depths[name] -= 1
            ends[opened] = index
    return ends, lapses


def hide(source: str, hidden: Iterable[Event]) -> str:
    """The source with these stretches overwritten, so that a parser finds nothing in them."""
    pieces, position = [], 0
    for kind, start, end, *_ in hidden:
        blank = (
            re.sub(r"[^\r\n]", " ", source[start:end]) if kind == "block" else "," * (end - start)
        )
        pieces += [source[position:start], blank]
        position = end
    return "".join(pieces) + source[position:]


def with_hidden(events: Iterable[Event], hidden: Sequence[Event]) -> Iterator[Event]:
    """The events, with those that were hidden from the parser put back into the text."""
    index = 0
    for event in events:
        while index < len(hidden) and hidden[index].start < event.start:
            if hidden[index].kind == "block":
                yield hidden[index]
            index += 1
        if event.kind in ("html", "text"):
            while index < len(hidden) and hidden[index].end <= event.end:
                yield event._replace(end=hidden[index].start)
                yield hidden[index]
                event, index = event._replace(start=hidden[index].end), index + 1
        yield event
    yield from (event for event in hidden[index:] if event.kind == "block")
