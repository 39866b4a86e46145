"""Markdown: CommonMark with GitHub's extensions, footnotes, maths and HTML."""

import re
from collections.abc import Iterator, Sequence
from string import punctuation
from typing import Any
from urllib.parse import unquote

import pyromark

from hf_style.formats.documents.extensions import extension_events
from hf_style.formats.documents.flow import Flow, Kind, Piece, Styles, render
from hf_style.formats.documents.html import read_events
from hf_style.formats.documents.html_events import Event, hide, html_events, with_hidden
from hf_style.formats.documents.marked_up import slug
from hf_style.formats.documents.plain import MarkedUpText
from hf_style.formats.documents.restyling import CROSSED_MARKUP, Restyled, Unwritable
from hf_style.text.layout import FINAL_STOP, MIN_WRAP_WIDTH

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_MATH
    | pyromark.Options.ENABLE_DEFINITION_LIST
)
MAX_PARSES = 4

_INLINE = {"Emphasis": "em", "Strong": "strong", "Strikethrough": "s", "Link": "a"}
_NOUNS = {"Code": "code", "InlineMath": "maths", "DisplayMath": "maths"}
_ADMONITION = re.compile(r"^([ \t]*)((?:!!!|\?\?\?\+?) +\w|=== +\")[^\r\n]*", re.MULTILINE)
_PRICE = re.compile(r"\$(?=\d)(?![^$\n]{0,200}[^\s$]\$(?!\d))")
_SENTENCE_END = re.compile(r"(?:[a-z)]|^)[.!?]\s+[A-Z][a-z]* ")
_LINES_OF_PROSE = re.compile(r"[a-z][.!?][\"')]?[ \r]*\n|\n[^\n]*+\n[^\n]*+\n")
_TICK_IN_LINE = re.compile(r"[^`\n]*+`")
_WORDS = re.compile(r"(?:\b[A-Za-z]{2,},?\s+){2}")
_UNDEFINED_LINK = re.compile(r"\[[^\[\]]{1,300}\]\[[^\[\]]{0,100}\]")
_FRAGMENT = re.compile(r"(?:\]\(\s*<?|\]:[ \t]*<?|\[\[)#([^\s)>\]|][^)>\]|\n\"]{0,300})")

Parsed = tuple[str, str, Any, int, int]  # Start, End or "", then a name, details and the range


class Markdown(MarkedUpText):
    def _read(self, flow: Flow) -> None:
        source = flow.source
        hidden = list(extension_events(source, markdown=True))
        text = _for_parser(hide(source, hidden))
        for _ in range(MAX_PARSES):
            parsed = _parse(text)
            if (mended := _without_stray_marks(text, parsed)) == text:
                break
            text = mended
        read_events(flow, [*with_hidden(_joined(_events(source, text, parsed), source), hidden)])
        for admonition in _ADMONITION.finditer(source):
            flow.leave("titles", admonition[0].partition('"')[2])
        links = {*flow.reader.targets, *(f"#{found[1]}" for found in _FRAGMENT.finditer(source))}
        for link in map(unquote, links):
            titles = (link, re.sub(r"[-_]\d+$", "", link))  # a repeated heading gets a number
            flow.reader.targets.update([link.strip(), *(f"slug:{slug(t)}" for t in titles)])

    def _escape(self, text: str, before: str) -> str:
        return re.sub(r"[\\`*_\[\]<>|~$#&]", r"\\\g<0>", text)

    def _sentence_pieces(self, restyled: Restyled, around: Sequence[Styles]) -> list[Piece]:
        """Whether a star means emphasis depends on its neighbours, so parse the sentence again."""
        before, after = (
            Piece(Kind.TEXT, text, text, styles)
            for text, styles in zip(("x " * bool(around[0]), " x"), around, strict=True)
        )
        old = [piece for token in restyled.old for piece in token.pieces]
        if any(piece.styles for piece in old):
            stray = [_stray_marks([before, *pieces, after]) for pieces in (old, restyled.pieces)]
            if stray[1] > stray[0]:
                raise Unwritable(CROSSED_MARKUP)
        return restyled.pieces


def _stray_marks(pieces: list[Piece]) -> int:
    masked = (p._replace(source=",") if re.search("[*_~]", p.source) else p for p in pieces)
    texts = (details for _, name, details, *_ in _parse(render(masked)) if name == "Text")
    return len(re.findall("[*_~]", "".join(texts)))


def _for_parser(text: str) -> str:
    """In ASCII, so that the parser's offsets in bytes are offsets in characters."""
    text = re.sub(r"[^\0-\x7f]", lambda found: "x" if found[0].isalnum() else ",", text)
    # An admonition's indented body is prose, as a list item's is.
    text = _ADMONITION.sub(lambda found: f"{found[1]}+   #".ljust(len(found[0])), text)
    return _PRICE.sub(",", text)


def _parse(text: str) -> list[Parsed]:
    parsed = []
    for event, place in pyromark.events_with_range(text, options=_OPTIONS):
        side, (name, details) = "", _named(event)
        if name in ("Start", "End"):
            side, (name, details) = name, _named(details)
        parsed.append((side, name, details, place["start"], place["end"]))
    return parsed


def _named(event: Any) -> tuple[str, Any]:
    return (event, None) if isinstance(event, str) else next(iter(event.items()))


def _without_stray_marks(text: str, parsed: list[Parsed]) -> str:
    """Hide prices, scene breaks, and the fences and backticks that never close."""
    stray = []
    for side, name, details, start, end in parsed:
        if name.endswith("Math"):
            if _is_prose(details, text[max(start - 1, 0) : start]):
                size = 1 + (name == "DisplayMath")
                stray += [Event("noun", start, start + size), Event("noun", end - size, end)]
        elif name == "Code" and _LINES_OF_PROSE.search(text, start, end):
            size = len(text[start:end]) - len(text[start:end].lstrip("`"))
            stray.append(Event("noun", start, start + size))
            if not _TICK_IN_LINE.match(text, end):  # else the last one opens real code
                stray.append(Event("noun", end - size, end))
        elif side == "Start" and name in ("CodeBlock", "HtmlBlock"):
            block = text[start:end].rstrip()
            first = re.match(r"(?:[^\n]|\n(?![ \t\r]*\n))*", block)
            assert first  # it can match nothing
            if fence := details != "Indented" and re.match(r"`{3,}|~{3,}", block):
                closed = "\n" in block and block.endswith(fence[0])
                scene = first[0].strip("~ \r") == "" and FINAL_STOP.search(block.rstrip("~ \r\n"))
                if scene or not closed:
                    stray.append(Event("block", start, start + first.end()))
                if scene and closed:
                    stray.append(Event("block", start + len(block.rstrip("~")), start + len(block)))
            elif name == "HtmlBlock" and block.startswith("<!--") and "-->" not in block:
                stray.append(Event("block", start, start + first.end()))
    return hide(text, stray)


def _is_prose(maths: str, before: str) -> bool:
    """Whether the text between two dollars is words, as in "($$) and the other is ($$$)"."""
    if re.search(r"[\\^_=+{}<>]", maths):
        return False
    is_set_apart = maths[:1].isalpha() or (maths[:1].isspace() and before in "\n")
    return bool(_SENTENCE_END.search(maths) or (not is_set_apart and _WORDS.search(maths)))


def _events(source: str, text: str, parsed: list[Parsed]) -> Iterator[Event]:
    """The same document as HTML's events."""
    index, position, block_end = 0, 0, 0
    while index < len(parsed):
        side, name, details, start, end = parsed[index]
        index += 1
        if side == "Start" and (words := _opaque(name, details)) is not None:
            first, index = index, _after_end(parsed, index)
            if name == "HtmlBlock":
                yield Event("block", start, start)
                yield from html_events(_only(text, start, end, parsed[first : index - 1]), start)
                yield Event("block", end, end)
            else:  # the parser leaves out the empty brackets of [a link][]
                end += 2 * (name != "CodeBlock" and text.startswith("[]", end))
                yield Event("block" if name == "CodeBlock" else "noun", start, end, words)
        elif name in _INLINE and side == "Start":
            end = _start_of(parsed[index], text) or start + 1
            link = {"href": details["dest_url"]} if name == "Link" else {}
            yield Event("start", start, end, _INLINE[name], link)
        elif name in _INLINE:
            yield Event("end", position, end, _INLINE[name])
        elif side == "Start":
            is_admonition = source[start : start + 8].lstrip()[:1] in "!?="
            tag = details["level"].lower() if name == "Heading" else "div"
            yield Event(
                "start", start, start, "li" if name == "Item" and not is_admonition else tag
            )
            block_end, end = end, start
        elif side == "End":
            tag = details.lower() if name == "Heading" else "li" if name == "Item" else "div"
            yield Event("end", position, end := position, tag)
        elif name == "Text":
            if position <= _start_of(parsed[index - 1], text) < start:
                yield Event("sign", start - 1, start + 1, source[start])
                start += 1
            yield Event("text" if text[start:end] in details else "html", start, end)
        elif name in ("SoftBreak", "HardBreak"):
            end = max(end, _start_of(parsed[index], text))
            shown = (
                " " if name == "SoftBreak" and _wraps(source, position, end, block_end) else "\n"
            )
            yield Event("sign" if name == "SoftBreak" else "break", position, end, shown)
        elif name in _NOUNS:
            yield Event("noun", start, end, _NOUNS[name])
        elif name == "InlineHtml":
            yield from html_events(text[start:end], start)
        elif name == "FootnoteReference":
            yield Event("silent", start, end)
        position = end


def _after_end(parsed: list[Parsed], index: int) -> int:
    depth = 1
    while depth:
        depth += {"Start": 1, "End": -1, "": 0}[parsed[index][0]]
        index += 1
    return index


def _opaque(name: str, details: Any) -> str | None:
    """For what isn't read as Markdown's prose, the kind of words that it holds."""
    if name == "Link" and details["link_type"] not in ("Inline", "Reference"):
        return "links"  # its text is its target
    return {"CodeBlock": "code", "HtmlBlock": "", "Image": "images"}.get(name)


def _only(text: str, start: int, end: int, lines: list[Parsed]) -> str:
    """An HTML block, without the marks of the quotation that it stands in."""
    pieces, position = [], start
    for *_, first, last in lines:
        pieces += [" " * (first - position), text[first:last]]
        position = last
    return "".join(pieces).ljust(end - start)


def _start_of(event: Parsed, text: str) -> int:
    """With the backslash of an escape, which the parser leaves out. 0 for an end."""
    side, name, _, start, _ = event
    escaped = name == "Text" and text[start - 1 : start] == "\\" and text[start] in punctuation
    return 0 if side == "End" else start - escaped


def _wraps(source: str, start: int, end: int, block_end: int) -> bool:
    """Whether a line's end is only a space. Else it may end an entry of a list, or of a CV."""
    line = source[max(start - 200, 0) : start].rpartition("\n")[2]
    ending = source[max(block_end - 12, 0) : block_end].rstrip()
    finished = FINAL_STOP.search(ending) or ending.endswith(":")
    runs_on = source[end : end + 1].islower() or len(line) >= 1.5 * MIN_WRAP_WIDTH
    return bool(finished and runs_on and not FINAL_STOP.search(line[-5:]))


def _joined(events: Iterator[Event], source: str) -> Iterator[Event]:
    """Whole runs of text, in which a reference link that has no definition here can be seen."""
    run = None
    for event in (*events, Event("block", len(source), len(source))):
        if run and event.kind == "text" and event.start == run.end:
            run = run._replace(end=event.end)
            continue
        if run:
            for link in _UNDEFINED_LINK.finditer(source, run.start, run.end):
                if not re.search(r"\[[\^@[{]|[{}]", link[0]):  # hidden from the parser already
                    yield run._replace(end=link.start())
                    yield Event("noun", *link.span(), "links")
                    run = run._replace(start=link.end())
            yield run
        run = event if event.kind == "text" else None
        if run is None:
            yield event
