"""Find the lines under a CV's job headings, where a bare verb makes a statement."""

import re

from hf_style.core.sentence import Document, Sentence
from hf_style.text.layout import FINAL_STOP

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
_ENDS_ROLE = re.compile(r"$|(?<= of)| (?:of|in|for|to|and|&|I+)\b| ?/", re.IGNORECASE)
# These are programs as often as people, so they need an employer or dates beside them.
_SOFTWARE = re.compile(
    r"(?:driver|editor|agent|operator|worker)$|^(?:manager|assistant|lead|developer)$"
    r"|(?:package|task|device|file|window|password|plugin|process|session|setup|voice|query)"
    r" (?:manager|assistant|planner|designer)$",
    re.IGNORECASE,
)
_YEARS = re.compile(r"\d{4} ?(?:[—–-]|to) ?(?:\w+ )?(?:\d{2,4}|present|now|date|current)", re.I)
MAX_HEADING_LENGTH = 120


def under_job_heading(sentence: Sentence) -> bool:
    document = sentence.document
    return len(document.passages) > 1 and sentence.passage in document.fact(_job_passages)


def _job_passages(document: Document) -> set[int]:
    found = set()
    job_level = None  # the Markdown level of the job heading in force; 0 for a plain line
    after_bullets = False
    for number, passage in enumerate(document.passages):
        line = document.text[passage.start : passage.end].strip("*_")
        if not passage.bullet and _is_job_heading(line):
            job_level = job_level or passage.heading_level
            after_bullets = False
            continue
        if job_level is not None and not passage.bullet:
            new_section = line.endswith(":") or line.isupper() or passage.heading_level
            prose = passage.after_blank_line and FINAL_STOP.search(line[-5:])
            if job_level and passage.heading_level:
                job_level = job_level if passage.heading_level > job_level else None
            elif not job_level and after_bullets and (new_section or prose):
                job_level = None
        after_bullets = passage.bullet or bool(FINAL_STOP.search(line[-5:]))
        if job_level is not None:
            found.add(number)
    return found


def _is_job_heading(line: str) -> bool:
    if len(line) > MAX_HEADING_LENGTH or not line[:1].isalnum() or line.endswith(("?", "!")):
        return False
    if _JOB_SECTION.fullmatch(line) and (line.istitle() or len(line.split(":")[0].split()) < 3):
        return True
    words = re.findall(r"[^\W\d]{4,}", line)
    lower_case = sum(word.islower() and not _JOB_TITLE.match(word) for word in words)
    if _YEARS.search(line):
        return lower_case <= 2 and not line.endswith(".") and bool(words)
    role = _EMPLOYER.split(line)[0].rstrip(":")
    titles = [title for title in _JOB_TITLE.finditer(role) if _ENDS_ROLE.match(role, title.end())]
    if not titles or (role == line.rstrip(":") and _SOFTWARE.search(role)):
        return False
    if line.endswith(".") and not line.endswith(("Ltd.", "Inc.", "Co.")):
        return False
    return lower_case == 0 and (len(words) <= 4 or bool(_EMPLOYER.search(line)))
