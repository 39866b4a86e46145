"""Time phrases that count from the moment of speaking, and what they become in another tense."""

import re
from typing import NamedTuple

from hf_style.core.edits import Edit
from hf_style.core.sentence import Sentence
from hf_style.tense.styles import TENSES
from hf_style.text.spans import blank_out, merge_spans
from hf_style.text.spelling import word_set

STORY = "story"  # the target for a phrase that must count from a moment in the past
_TARGETS = (*TENSES, STORY)

_UNIT = r"(?:second|minute|moment|hour|day|night|week|fortnight|month|year|decade|centur(?:y|ie))s?"
_NUMBER = (
    r"(?:\d[\d,.]*|an?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:-\w+)?|hundred|thousand|few|several|many"
    r"|couple of|half)"
)
_AMOUNT = rf"(?P<x>(?:(?:about|around|nearly|almost|just|over|only) )?(?:{_NUMBER} ){{1,3}}{_UNIT})"
_PERIOD = (
    r"(?P<x>week|weekend|month|year|term|semester|quarter|season|spring|summer|autumn|fall|winter"
    r"|christmas|easter|(?:mon|tues|wednes|thurs|fri|satur|sun)day(?: (?:morning|evening|night))?"
    r"|january|february|march|april|may|june|july|august|september|october|november|december)"
)
_PART_OF_DAY = r"(?P<x>morning|afternoon|evening|lunchtime)"
# "The next week" and "her last year" count from the story's own time, so they suit any tense.
_ANCHORS = word_set("the her his my our your their its very this that one at")
_UNANCHORED = "".join(rf"(?<!\b{word}\s)" for word in sorted(_ANCHORS)) + r"(?<!['’]s\s)"
# A pattern, the tense that it points to, and its wording for each of `_TARGETS`. None: no clash,
# and "": a clash that no wording mends.
_TABLE = (
    ("the day before yesterday", "past", None, "", "the day after tomorrow", "two days before"),
    ("the day after tomorrow", "future", "the day before yesterday", None, None, "two days later"),
    (f"yesterday {_PART_OF_DAY}", "past", None, "this {}", "tomorrow {}", "the {} before"),
    (f"tomorrow {_PART_OF_DAY}", "future", "yesterday {}", None, None, "the next {}"),
    ("tomorrow night", "future", "last night", None, None, "the next night"),
    ("yesterday", "past", None, "today", "tomorrow", "the day before"),
    ("tomorrow", "future", "yesterday", None, None, "the next day"),
    (f"{_UNANCHORED}last night", "past", None, "tonight", "tomorrow night", "the night before"),
    (f"{_UNANCHORED}last {_PERIOD}", "past", None, "this {}", "next {}", "the {} before"),
    (f"{_UNANCHORED}next {_PERIOD}", "future", "last {}", None, None, "the next {}"),
    (f"{_AMOUNT} ago", "past", None, "", "in {}", "{} before"),
    (f"(?P<x>{_UNIT}|ages) ago", "past", None, "", "{} from now", "{} before"),
    (r"(?P<x>\w+) ago", "past", None, "", "", "{} before"),
    (f"{_AMOUNT} from now", "future", "{} ago", None, None, "{} later"),
    (f"in {_AMOUNT}(?!['’]| (?:of|ago|from|time)\\b)", "ahead", "{} ago", None, None, None),
    ("tonight", "ahead", "last night", None, None, "that night"),
)
_PATTERNS = [
    re.compile(rf"\b(?:{row[0]})(?![\w-]|['’]s)".replace(" ", r"\s+"), re.IGNORECASE)
    for row in _TABLE
]
_HINT = re.compile(r"yesterday|tomorrow|tonight|\b(?:last|next|ago|now)\b|\bin\s.{0,30}?" + _UNIT)


class TimePhrase(NamedTuple):
    """`tense` is past or future, or "ahead" if the phrase is future only beside a future verb."""

    start: int
    end: int
    text: str
    tense: str
    wordings: dict[str, str]  # by the target that it clashes with; empty if nothing would do

    def moved(self, target: str) -> Edit | None:
        new = self.wordings.get(target)
        if not new:
            return None
        if self.text.isupper():
            new = new.upper()
        elif self.text[0].isupper():
            new = new[0].upper() + new[1:]
        return Edit(self.start, self.end, self.text, new)

    def clash(self, tense: str) -> str:
        return f"{' '.join(self.text.split())!r} may clash with the {tense} tense."


def time_phrases(sentence: Sentence) -> list[TimePhrase]:
    """Those of the narration, in order."""
    if not _HINT.search(sentence.text.lower()):
        return []
    prose = blank_out(sentence.text, merge_spans(sentence.verbatim + sentence.speech), "_")
    phrases = []
    for pattern, (_, tense, *templates) in zip(_PATTERNS, _TABLE, strict=True):
        for match in pattern.finditer(prose):
            kept = match.groupdict().get("x", "")
            if kept and match.start("x") == match.start():
                kept = kept[0].lower() + kept[1:]
            wordings = zip(_TARGETS, templates, strict=True)
            written = {to: text.format(kept) for to, text in wordings if text is not None}
            phrases.append(TimePhrase(*match.span(), match[0], str(tense), written))
            prose = blank_out(prose, [match.span()], "_")
    return sorted(phrases, key=lambda phrase: phrase.start)
