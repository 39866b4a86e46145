"""Warn of time words that clash with a sentence's new tense. They are never changed."""

import re

from hf_style.core.sentence import Sentence
from hf_style.text.spans import blank_out, merge_spans

TENSES = ("past", "present", "future")

_PERIOD = (
    r"(?:night|week|weekend|month|year|term|quarter|spring|summer|autumn|fall|winter|christmas"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day"
    r"|january|february|march|april|may|june|july|august|september|october|november|december)"
)
# "The next week" and "her last year" count from the story's own time, so they suit any tense.
_UNANCHORED = r"(?<!the )(?<!her )(?<!his )(?<!my )(?<!our )(?<!your )(?<!their )(?<!its )"
_PAST = rf"yesterday|(?:\w+ )?ago|{_UNANCHORED}last {_PERIOD}|back then"
_FUTURE = rf"tomorrow|{_UNANCHORED}next {_PERIOD}|from now(?: on)?|in the future"
_PRESENT = r"right now|currently|nowadays|these days|at present"
_CLASHES = {
    tense: re.compile(rf"\b(?<!since )(?:{words})\b(?!['’]s)".replace(" ", r"\s"), re.IGNORECASE)
    for tense, words in (
        ("past", f"{_FUTURE}|{_PRESENT}"),
        ("present", _PAST),
        ("future", f"{_PAST}|currently|nowadays"),
    )
}


def time_word_warnings(sentence: Sentence, to: str) -> list[str]:
    """For a sentence that has just been moved to the tense `to`."""
    prose = blank_out(sentence.text, merge_spans(sentence.verbatim + sentence.speech))
    return [
        f"{' '.join(match[0].split())!r} may clash with the {to} tense."
        for match in _CLASHES[to].finditer(prose)
    ]
