"""Find the parts of a text that aren't the writer's own prose: code, addresses and speech."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence

from hf_style.core.edits import Span

_FENCE = re.compile(r"^[ \t>]*+(`{3,}+(?=[^`\n]*+$)|~{3,}+)", re.MULTILINE)
# Each branch starts only at the head of a run, or is bounded, which keeps the search linear.
_VERBATIM = re.compile(
    r"""
      (?<!`)(?P<ticks>`{1,3}+)(?!`) (?:(?!\n\s*\n).){1,1000}? (?<!`)(?P=ticks)(?!`)
    | (?<=\])\( (?:[^()\n]|\([^()\n]{0,200}+\)){1,2000}+ \)
    | </?[a-z][\w-]{0,30}+ (?:\s[^<>\n=]{1,200}+=[^<>\n]{1,1000}+)? \s?/?>
    | \b(?:[a-z]{2,10}+://|www\.|mailto:) [^\s<>"“”]* [^\s<>"“”'’.,;:!?)\]*_]
    | (?<![\w.+-]) [\w.+-]++ @ [\w-]++ (?:\.[\w-]++)+
    | (?<![\w.-]) (?:[\w-]++\.)++ (?-i:com|org|net|edu|gov|io|uk)\b (?:/[\w/%~+=&?#-]*+)?
    | (?<![\w@#]) [@#] [^\W\d] [\w-]*+
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_PARAGRAPH_BREAK = re.compile(r"\n[ \t\r>]*+\n\s*+")
_ELISION = re.compile(r"(?:\d\d|tis|twas|twill|em|til|till|cause|cos|bout|n|s|d|ll|re|ve|m)\b|\d0s")
_BEFORE_OPENING = "([{—–-*_:\"“'‘>"
MAX_SPEECH_ACROSS_PARAGRAPHS = 2000  # characters; past that, a stray mark is the likelier cause


def protected_spans(text: str, keep: Sequence[str] = ()) -> list[Span]:
    """Code, links, addresses, handles, tags and the phrases to keep; sorted and disjoint."""
    fences = list(fenced_code(text))
    spans = fences + [match.span() for match in _VERBATIM.finditer(blank_out(text, fences))]
    for phrase in keep:
        if words := phrase.split():
            body = r"\s+".join(re.sub("['’]", "['’]", re.escape(word)) for word in words)
            left = r"(?<!\w)" if words[0][0].isalnum() else ""
            right = r"(?!\w)" if words[-1][-1].isalnum() else ""
            spans += [match.span() for match in re.finditer(left + body + right, text, re.I)]
    return merge_spans(spans)


def fenced_code(text: str) -> Iterator[Span]:
    opening = None
    for fence in _FENCE.finditer(text):
        if opening is None:
            opening = fence
        elif fence[1].startswith(opening[1]):
            yield opening.start(1), fence.end()
            opening = None
    # Unclosed tildes are more often a scene break than code.
    if opening and opening[1][0] == "`":
        yield opening.start(1), len(text)


def speech_spans(text: str, protected: Sequence[Span] = ()) -> list[Span]:
    """Quotations with their marks; sorted and disjoint."""
    text = blank_out(text, protected)
    breaks = [match.span() for match in _PARAGRAPH_BREAK.finditer(text)]
    return merge_spans(
        span
        for marks in (_double_marks(text), _single_marks(text))
        for span in _pair_marks(text, marks, breaks)
    )


def _opens(text: str, position: int) -> bool:
    before, after = text[position - 1 : position], text[position + 1 : position + 2]
    if not after.strip():
        return False
    return not before.strip() or (before in _BEFORE_OPENING and after.isalnum())


def _double_marks(text: str) -> Iterator[tuple[int, str]]:
    for match in re.finditer('["“”«»]', text):
        position = match.start()
        if match[0] in "“«" or (match[0] == '"' and _opens(text, position)):
            yield position, "open"
        elif match[0] == '"' and not text[max(position - 1, 0) : position].strip():
            yield position, "either"
        else:
            yield position, "close"


def _single_marks(text: str) -> Iterator[tuple[int, str]]:
    for match in re.finditer(r"(?<![^\W_])['‘]|['’](?![^\W_])", text):
        position = match.start()
        before = text[max(position - 2, 0) : position]
        if match[0] != "’" and _opens(text, position):
            if not _ELISION.match(text[position + 1 : position + 8].lower()):
                yield position, "open single"
        elif before.endswith(("s", "in")) and text[position + 1 : position + 2].isspace():
            yield position, "maybe close"  # or "the boys' boots", "goin' home"
        elif before[-1:].strip():
            yield position, "close"


def _pair_marks(text: str, marks: Iterable[tuple[int, str]], breaks: list[Span]) -> Iterator[Span]:
    start: int | None = None
    fallback: int | None = None
    for position, role in [*marks, (len(text), "open")]:
        if start is not None:
            index = bisect_left(breaks, (start, start))
            gap = breaks[index] if index < len(breaks) else (len(text), len(text))
            too_far = position > gap[0] and position - start > MAX_SPEECH_ACROSS_PARAGRAPHS
            if role.startswith("open") or too_far:
                if gap[1] == position < len(text):  # speech reopens in each of its paragraphs
                    yield start, gap[0]
                elif fallback is not None:
                    yield start, fallback
                elif text[start] not in "'‘" or text[position - 1 : position + 1] in ("\n'", "\n‘"):
                    line_end = text.find("\n", start, position)
                    yield start, position if line_end < 0 else line_end
                start = None
            elif role == "maybe close":
                fallback = fallback or (position + 1 if position < gap[0] else None)
                continue
            else:
                yield start, position + 1
                start = None
                continue
        if role.startswith("open") or role == "either":
            start, fallback = position, None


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
