"""HTML. Markdown and subtitles are read through the same events."""

import html
import re
from collections.abc import Callable, Sequence
from urllib.parse import unquote

from hf_style.formats.documents.extensions import extension_events
from hf_style.formats.documents.flow import MAX_WORDS_OF_MARK, Flow, Style
from hf_style.formats.documents.html_events import Event, hide, html_events, paired, with_hidden
from hf_style.formats.documents.marked_up import slug
from hf_style.formats.documents.plain import MarkedUpText
from hf_style.text.placeholders import BULLET, HEADING
from hf_style.text.spelling import word_set

_BLOCKS = word_set(
    "address article aside blockquote body button caption center dd details dialog dir div dl dt "
    "fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hgroup hr html legend li "
    "main menu nav ol optgroup option p pre section select summary table tbody td tfoot th thead "
    "title tr ul textarea template listing xmp noscript"
)
# For each element that isn't prose, the kind of words that it holds.
_NOT_PROSE = {
    **dict.fromkeys(word_set("script style rt rp del"), ""),
    **dict.fromkeys(word_set("pre code kbd samp tt var textarea template listing xmp"), "code"),
    **dict.fromkeys(word_set("math mml:math m:math"), "maths"),
    **dict.fromkeys(word_set("svg object iframe video audio canvas select"), "embedded objects"),
    **dict.fromkeys(word_set("title cite"), "titles"),
    "nav": "navigation",
}
_NOT_PROSE_CLASSES = {
    **dict.fromkeys(word_set("math katex mathjax arithmatex"), "maths"),
    **dict.fromkeys(word_set("sourcecode mermaid code literal sig"), "code"),
    **dict.fromkeys(word_set("bibliography doc-bibliography csl-entry biblioentry"), "references"),
    **dict.fromkeys(word_set("toc doc-toc navigation"), "navigation"),
    "notranslate": "text marked to stay",
}
_MARK_CLASSES = word_set(
    "noteref doc-noteref footnote-ref footnote-reference fnanchor footnote-back doc-backlink "
    "backlink pagebreak doc-pagebreak pagenum headerlink"
)
_TAG = re.compile(r"<[^<>]*>")


class Html(MarkedUpText):
    def _read(self, flow: Flow) -> None:
        read_html(flow)

    def _escape(self, text: str, before: str) -> str:
        return escape_html(text, self._encoding)


def escape_html(text: str, encoding: str = "utf-8") -> str:
    """Control characters, which XML forbids, become spaces."""
    text = re.sub(r"[\0-\x1f\ufffe\uffff]", " ", html.escape(text, quote=False))
    return text if text.isascii() else text.encode(encoding, "xmlcharrefreplace").decode(encoding)


def _same_page(link: str) -> str:
    return unquote(link) if link.startswith("#") else ""


def read_html(flow: Flow, resolve: Callable[[str], str] = _same_page) -> None:
    """`resolve` names what a link points to, if that is in the document."""
    hidden = list(extension_events(flow.source, markdown=False))
    read_events(flow, [*with_hidden(html_events(hide(flow.source, hidden)), hidden)], resolve)


def read_events(
    flow: Flow,
    events: Sequence[Event],
    resolve: Callable[[str], str] = _same_page,
    *,
    thoughts: bool = True,
) -> None:
    links = (event.attributes["href"] for event in events if "href" in event.attributes)
    flow.reader.targets.update(filter(None, map(resolve, links)))
    ends, lapses = paired(events)
    style_ends, index = set(), 0
    while index < len(events):
        event = events[index]
        kind, start, end, name, attributes = event
        if kind in ("start", "end", "empty") and name in _BLOCKS:
            flow.end_passage()
        anchors = attributes.get("id"), name == "a" and attributes.get("name")
        flow.names.update(resolve(f"#{anchor}") for anchor in anchors if anchor)
        if kind not in ("start", "end", "empty"):
            _read_content(flow, event)
        elif kind == "start" and (reading := _reading(event)) and (index in ends or name == "pre"):
            index = ends.get(index) or lapses.get(index, index)
            _read_whole(flow, event._replace(end=events[index].end), *reading)
        elif index in ends and _repeats_anchor(flow.source, event, events[ends[index]]):
            index = ends[index]
            _read_whole(flow, event._replace(end=events[index].end), "noun", "links")
        elif name in _BLOCKS:
            if kind == "start" and re.fullmatch("h[1-6]|li", name):
                flow.marker = BULLET if name == "li" else HEADING * int(name[1])
            elif kind == "end":
                flow.marker = ""
        elif name == "br":
            flow.line_break(start, end)
        elif name in ("img", "input", "embed") or kind == "empty" and name in _NOT_PROSE:
            flow.leave("images", attributes.get("alt", ""))
            flow.noun(start, end, f"[{attributes.get('alt') or name}]")
        elif index in ends:
            style_ends.add(ends[index])
            flow.open(start, _style(flow.source[start:end], event, thoughts))
        elif index in style_ends:
            flow.close(start, end)
        else:
            flow.markup(start, end, key="" if kind == "empty" else "tag")
        index += 1


def _repeats_anchor(source: str, start: Event, end: Event) -> bool:
    """Whether a link's words are those of the heading that it points to."""
    anchor = start.attributes.get("href", "").partition("#")[2]
    return bool(anchor) and slug(anchor) == slug(_TAG.sub("", source[start.end : end.start]))


def _style(tag: str, event: Event, thoughts: bool) -> Style:
    name, attributes = event.name, event.attributes
    looks = f"{attributes.get('class', '')} {attributes.get('style', '')}"
    italic = thoughts and (name in ("i", "em") or "italic" in looks)
    if name in ("a", "q") or "id" in attributes:
        return Style(tag, "link", name, italic, speech=name == "q")
    return Style(tag, "tag" if tag.startswith("<") else "plain", name, italic)


def _reading(event: Event) -> tuple[str, str] | None:
    """For an element that isn't prose: how it is read, and the kind of words that it holds."""
    name, attributes = event.name, event.attributes
    if name in _NOT_PROSE:
        return "noun" if _NOT_PROSE[name] else "markup", _NOT_PROSE[name]
    if name == "sup":
        return "silent", ""
    if not attributes or name in ("html", "body"):
        return None
    classes = " ".join(attributes.get(key, "") for key in ("class", "role", "epub:type"))
    for word in classes.lower().split():
        if word in _MARK_CLASSES:
            return "silent", ""
        if word == "citation" and name == "span":
            return "citation", ""
        if word in _NOT_PROSE_CLASSES:
            return "noun", _NOT_PROSE_CLASSES[word]
    if attributes.get("translate") == "no":
        return "noun", "text marked to stay"
    if not (attributes.get("lang") or attributes.get("xml:lang") or "en").lower().startswith("en"):
        return "noun", "other languages"
    return None


def _read_whole(flow: Flow, element: Event, reading: str, words: str) -> None:
    _, start, end, name, _ = element
    shown = html.unescape(_TAG.sub("", flow.source[start:end]))
    if words or (reading == "silent" and len(shown.split()) > MAX_WORDS_OF_MARK):
        flow.leave(words or "notes", shown)
    if name in _BLOCKS or reading == "markup":
        flow.markup(start, end)
    else:
        getattr(flow, reading)(start, end, shown)


def _read_content(flow: Flow, event: Event) -> None:
    kind, start, end, name, _ = event
    if kind in ("html", "text"):
        flow.text(start, end, entities=kind == "html")
    elif kind == "sign":
        flow.sign(start, end, name)
    elif kind == "break":
        flow.line_break(start, end, name, event.attributes.get("key", ""))
    else:
        source = flow.source[start:end]
        if name:
            flow.leave(name, source)
        if kind == "block":
            flow.end_passage()
        elif kind == "markup":
            flow.markup(start, end, key="template" if name == "code" else "")
            if anchor := re.match(r"\{:?[^#{}]*#([^\s}]+)", source):  # a Markdown heading's
                flow.names.add(f"#{anchor[1]}")
        else:
            getattr(flow, kind)(start, end, source)
