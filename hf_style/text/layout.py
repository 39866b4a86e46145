"""Read a document's layout: the markers of lists and headings, and hard-wrapped lines."""

import re
from collections.abc import Iterator
from dataclasses import replace

from hf_style.core.sentence import Passage
from hf_style.text.placeholders import BULLET, HEADING

_LINE = re.compile(r"([^\r\n\u2028\u2029]*+)(?:\r\n|.|\Z)", re.DOTALL)
_MARKER = re.compile(
    rf"""[\s\ufeff]*+ (?:>\s*+)*+
    (?: (?P<heading>\#{{1,6}}(?=\s) | {HEADING}++) \s*+
      | (?P<bullet>(?:[-*+–—]|\(?\d{{1,3}}[.)])\s++ (?:\[[ xX]\]\s++)?
                   | [•◦▪▫‣·●○■□➢➤►✓✔{BULLET}]\s*+) )?""",
    re.VERBOSE,
)
FINAL_STOP = re.compile(r"""[.!?…]["'”“’»«)\]*_\U00100000-\U0010ffff]{0,4}$""")
_DANGLING = re.compile(
    r"(?:[,;]|\b(?:the|a|an|of|and|or|but|my|your|our|their|its|than|whose))$"
    r"|\b(?:Mr|Mrs|Ms|Dr|Prof|St)\.$"
)
_FENCES = ("```", "~~~")
MIN_WRAP_WIDTH = 40


def find_passages(text: str) -> Iterator[Passage]:
    for paragraph in _paragraphs(text):
        for index, passage in enumerate(_unwrap(text, paragraph)):
            yield passage if index else replace(passage, after_blank_line=True)


def _paragraphs(text: str) -> Iterator[list[Passage]]:
    lines: list[Passage] = []
    for match in _LINE.finditer(text):
        line = match[1].rstrip()
        marker = _MARKER.match(line)
        assert marker  # every part of it is optional
        if marker.end() < len(line):
            start, level = match.start(), len(marker["heading"] or "")
            bullet = bool(marker["bullet"])
            lines.append(Passage(start + marker.end(), start + len(line), len(line), bullet, level))
        elif lines:
            yield lines
            lines = []


def _unwrap(text: str, lines: list[Passage]) -> Iterator[Passage]:
    wrapped = len(lines) > 1 and _is_hard_wrapped(text, lines)
    current = lines[0]
    for previous, line in zip(lines, lines[1:], strict=False):
        if _continues(text, current, previous, line, wrapped):
            current = replace(current, end=line.end)
        else:
            yield current
            current = line
    yield current


def _is_hard_wrapped(text: str, lines: list[Passage]) -> bool:
    """Whether nearly every line ends because the next word wouldn't have fitted."""
    width = max(line.width for line in lines)
    full = sum(
        previous.width + 1 + len(text[line.start : line.end].split()[0]) > 0.85 * width
        for previous, line in zip(lines, lines[1:], strict=False)
    )
    stops = [bool(FINAL_STOP.search(text[line.start : line.end][-5:])) for line in lines]
    finished = stops[-1] or text[lines[-1].end - 1] in ':,;"”'
    return (
        width >= MIN_WRAP_WIDTH and full >= 0.8 * (len(lines) - 1) and finished and not all(stops)
    )


def _continues(
    text: str, passage: Passage, previous: Passage, line: Passage, wrapped: bool
) -> bool:
    if line.bullet or line.heading_level or previous.heading_level:
        return False
    if "|" in (text[line.start], text[previous.start]) or text.startswith(_FENCES, previous.start):
        return False
    ending = text[max(previous.start, previous.end - 12) : previous.end]
    if _DANGLING.search(ending):
        return True
    if wrapped:
        return previous.width >= MIN_WRAP_WIDTH / 2
    if FINAL_STOP.search(ending) and ending[-1] not in "\"'”’":
        return False
    opening = text[passage.start : passage.start + 3].lstrip("\"'“‘(*_")
    return text[line.start].islower() and opening[:1].isupper() and not ending.endswith(":")
