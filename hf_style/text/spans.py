"""Find the parts of a text that aren't the writer's own prose: code, addresses and speech."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence

from hf_style.core.edits import Span
from hf_style.core.sentence import Passage
from hf_style.text.layout import find_passages
from hf_style.text.placeholders import PLACEHOLDER
from hf_style.text.speech import marked_speech, quotations, spoken_after_dash, thoughts

_FENCE = re.compile(r"^[ \t>]*+(`{3,}+(?=[^`\n]*+$)|~{3,}+)[ \t]*+(\w?)", re.MULTILINE)
_MAYBE_VERBATIM = re.compile(r"[`\]<@#{]|:\S|\.\w")
_MAYBE_SPEECH = re.compile(r"[\"`*_\x80-\U0010ffff]|--|<<|,,|(?<![^\W_])'")
_URL = r"[^\s<>\"“”«»\U000f0000-\U0010ffff"
_FILE_SUFFIXES = (
    "txt|md|rst|html?|css|js|ts|py|sh|rb|rs|cpp|java|json|jsonl|ya?ml|toml|xml|ini|cfg|env|csv|tsv"
    "|pdf|docx?|xlsx?|pptx?|odt|epub|tex|bib|zip|gz|tar|png|jpe?g|gif|svg|mp[34]|wav|exe|sql"
)
# Each branch starts only at the head of a run, or is bounded, which keeps the search linear.
_VERBATIM = re.compile(
    rf"""
      (?<![`\w])(?P<ticks>`{{1,3}}+)(?!`)
        (?: [^\s`]{{1,1000}}+ (?P=ticks)(?!`)
          | (?:(?!''|(?P=ticks))[^\n]){{1,1000}}+ (?:(?<![.!?])\n[^\n`]{{1,200}}+)?
            (?<!`)(?P=ticks)(?![`\w]) )
    | (?<=\])\( (?:[^()\n]|\([^()\n]{{0,200}}+\)){{1,2000}}+ \)
    | </?[a-z][\w-]{{0,30}}+ (?:\s[^<>\n=]{{1,200}}+=[^<>\n]{{1,1000}}+)? \s?/?>
    | \{{\{{ [^{{}}\n]{{1,200}}+ \}}\}} | \{{% [^{{}}\n]{{1,200}} %\}} | \{{\w{{1,50}}+\}}
    | \[\[ [^\[\]\n]{{1,200}}+ \]\]
    | \b(?:[a-z]{{2,10}}+://|www\.|mailto:) {_URL}]* {_URL}'’.,;:!?)\]*_]
    | (?<![\w.+-]) [\w.+-]++ @ [\w-]++ (?:\.[\w-]++)+
    | (?<![\w.-]) (?:[\w-]++\.)++ (?-i:com|org|net|edu|gov|io|uk)\b (?:/[\w/%~+=&?#-]*+)?
    | (?<![\w./\\-]) (?:[\w-]*+[./\\]){{0,20}}? [\w-]++ \. (?-i:{_FILE_SUFFIXES})\b (?!\.\w)
    | (?<!\S) \. (?-i:{_FILE_SUFFIXES}|NET)\b
    | (?<![\w@#]) [@#] [^\W\d] [\w-]*+
    """,
    re.VERBOSE | re.IGNORECASE,
)


def protected_spans(text: str, keep: Sequence[str] = ()) -> list[Span]:
    """Placeholders, code, addresses, file names, tags and phrases to keep; sorted and disjoint."""
    spans = [] if text.isascii() else [match.span() for match in PLACEHOLDER.finditer(text)]
    fences = list(_fenced_code(text)) if "```" in text or "~~~" in text else []
    if fences or _MAYBE_VERBATIM.search(text):
        spans += fences + [match.span() for match in _VERBATIM.finditer(blank_out(text, fences))]
    for phrase in keep:
        if words := phrase.split():
            body = r"\s+".join(re.sub("['’]", "['’]", re.escape(word)) for word in words)
            left = r"(?<!\w)" if words[0][0].isalnum() else ""
            right = r"(?!\w)" if words[-1][-1].isalnum() else ""
            spans += [match.span() for match in re.finditer(left + body + right, text, re.I)]
    return merge_spans(spans)


def _fenced_code(text: str) -> Iterator[Span]:
    """A fence that isn't closed, or that has a blank line after it, is a scene break."""
    opening = None
    for fence in _FENCE.finditer(text):
        if opening and fence[1].startswith(opening[1]) and not fence[2]:
            inside = text[opening.end() : fence.start()]
            if opening[2] or opening[1][0] == "`" or not _is_scene(inside):
                yield opening.start(1), fence.end(1)
            opening = None
        elif fence[2] or not re.match(r"\r?\n[ \t\r]*\n", text[fence.end() : fence.end() + 20]):
            opening = fence if opening is None or fence[1][0] == opening[1][0] else opening


def _is_scene(text: str) -> bool:
    return text.rstrip().endswith(tuple(".!?…\"”’'")) and text.lstrip(" \r\n\"“‘'")[:1].isupper()


def speech_spans(
    text: str,
    protected: Sequence[Span] = (),
    passages: Sequence[Passage] | None = None,
    dialogue: Iterable[Passage] = (),
) -> list[Span]:
    """Speech with its marks; sorted and disjoint. `dialogue` is the passages after a dash."""
    if not _MAYBE_SPEECH.search(text):
        return []
    spans = [] if text.isascii() else list(marked_speech(text))
    if protected:
        text = blank_out(text, (span for span in protected if not PLACEHOLDER.match(text, span[0])))
    spans += quotations(text, list(find_passages(text)) if passages is None else passages)
    spans += thoughts(text)
    for passage in dialogue:
        spans += spoken_after_dash(text, passage.start, passage.end)
    return merge_spans(spans)


def merge_spans(spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start < merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def spans_within(spans: Sequence[Span], start: int, end: int) -> tuple[Span, ...]:
    """The parts of sorted, disjoint spans that lie in `start:end`, as offsets from `start`."""
    first = bisect_right(spans, start, key=lambda span: span[1])
    last = bisect_left(spans, end, key=lambda span: span[0])
    return tuple((max(a, start) - start, min(b, end) - start) for a, b in spans[first:last])


def span_over(spans: Sequence[Span], start: int, end: int) -> Span | None:
    """The first of sorted, disjoint spans that overlaps `start:end`."""
    index = bisect_right(spans, start, key=lambda span: span[1])
    return spans[index] if index < len(spans) and spans[index][0] < end else None


def blank_out(text: str, spans: Iterable[Span], filler: str = "X") -> str:
    """The text with sorted, disjoint spans overwritten, at the same length."""
    pieces, position = [], 0
    for start, end in spans:
        pieces += [text[position:start], filler * (end - start)]
        position = end
    return "".join(pieces) + text[position:]
