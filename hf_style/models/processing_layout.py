"""Read a document's layout: markers, hard-wrapped lines and the headings of a CV."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

_LINE = re.compile(r"([^\r\n\u2028\u2029]*+)(?:\r\n|.|\Z)", re.DOTALL)
_MARKER = re.compile(
    r"""[\s\ufeff]*+ (?:>\s*+)*+
    (?: (?P<heading>\#{1,6})\s++
      | (?P<bullet>(?:[-*+–—]|\(?\d{1,3}[.)])\s++ (?:\[[ xX]\]\s++)? | [•◦▪▫‣·●○■□➢➤►✓✔]\s*+) )?""",
    re.VERBOSE,
)
_FINAL_STOP = re.compile(r"""[.!?…]["'”’)\]*_]{0,4}$""")
_DANGLING = re.compile(
    r"(?:[,;]|\b(?:the|a|an|of|and|or|but|my|your|our|their|its|than|whose))$"
    r"|\b(?:Mr|Mrs|Ms|Dr|Prof|St)\.$"
)
_JOB_SECTION = re.compile(
    r"(?:(?:\w+ ){0,2}(?:experience|responsibilities|duties|achievements|accomplishments)"
    r"|(?:work|career|job|employment) history|employment|(?:current|previous) (?:role|position|job)"
    r"|volunteering)(?:\s*[:(—–-].*)?",
    re.IGNORECASE,
)
_JOB_TITLE = re.compile(
    r"\b(?:manager|engineer|developer|assistant|analyst|director|officer|co-?ordinator|designer"
    r"|consultant|specialist|administrator|supervisor|intern|technician|nurse|teacher|planner"
    r"|accountant|associate|executive|clerk|receptionist|chef|barista|cashier|editor|scientist"
    r"|researcher|lead|leader|advis[eo]r|representative|driver|worker|operator|architect|tutor"
    r"|therapist|librarian|volunteer|waiter|waitress|lecturer|apprentice|agent|head of)\b",
    re.IGNORECASE,
)
_EMPLOYER = re.compile(r"(?:,| at| @| [|—–-]) +[A-Z0-9]| \(")
_YEARS = re.compile(r"\d{4} ?(?:[—–-]|to) ?(?:\w+ )?(?:\d{2,4}|present|now|date|current)", re.I)
MIN_WRAP_WIDTH = 40
MAX_HEADING_LENGTH = 120


@dataclass(frozen=True)
class Passage:
    """A line without its marker, or several that were wrapped from one."""

    start: int
    end: int
    width: int
    bullet: bool
    heading_level: int
    under_job_heading: bool = False


def find_passages(text: str) -> Iterator[Passage]:
    job_level = None  # the Markdown level of the job heading in force; 0 for a plain line
    after_bullets = False
    for paragraph in _paragraphs(text):
        for index, passage in enumerate(_unwrap(text, paragraph)):
            line = text[passage.start : passage.end].strip("*_")
            if not passage.bullet and _is_job_heading(line):
                job_level = job_level or passage.heading_level
                after_bullets = False
                yield passage
                continue
            if job_level is not None and not passage.bullet:
                new_section = line.endswith(":") or line.isupper() or passage.heading_level
                prose = index == 0 and _FINAL_STOP.search(line[-5:])
                if job_level and passage.heading_level:
                    job_level = job_level if passage.heading_level > job_level else None
                elif not job_level and after_bullets and (new_section or prose):
                    job_level = None
            after_bullets = passage.bullet or bool(_FINAL_STOP.search(line[-5:]))
            yield passage if job_level is None else replace(passage, under_job_heading=True)


def _is_job_heading(line: str) -> bool:
    if len(line) > MAX_HEADING_LENGTH or not line[:1].isalnum() or line.endswith(("?", "!")):
        return False
    if _JOB_SECTION.fullmatch(line) and (line.istitle() or len(line.split(":")[0].split()) < 3):
        return True
    words = re.findall(r"[^\W\d]{4,}", line)
    lower_case = sum(word.islower() and not _JOB_TITLE.match(word) for word in words)
    if _YEARS.search(line):
        return lower_case <= 2 and not line.endswith(".") and bool(words)
    if not _JOB_TITLE.search(line):
        return False
    if line.endswith(".") and not line.endswith(("Ltd.", "Inc.", "Co.")):
        return False
    return lower_case == 0 and (len(words) <= 4 or bool(_EMPLOYER.search(line)))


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
    stops = [bool(_FINAL_STOP.search(text[line.start : line.end][-5:])) for line in lines]
    finished = stops[-1] or text[lines[-1].end - 1] in ':,;"”'
    return (
        width >= MIN_WRAP_WIDTH and full >= 0.8 * (len(lines) - 1) and finished and not all(stops)
    )


def _continues(
    text: str, passage: Passage, previous: Passage, line: Passage, wrapped: bool
) -> bool:
    if line.bullet or line.heading_level or previous.heading_level:
        return False
    if "|" in (text[line.start], text[previous.start]):
        return False
    ending = text[max(previous.start, previous.end - 12) : previous.end]
    if _DANGLING.search(ending):
        return True
    if wrapped:
        return previous.width >= MIN_WRAP_WIDTH / 2
    if _FINAL_STOP.search(ending) and ending[-1] not in "\"'”’":
        return False
    opening = text[passage.start : passage.start + 3].lstrip("\"'“‘(*_")
    return text[line.start].islower() and opening[:1].isupper() and not ending.endswith(":")
