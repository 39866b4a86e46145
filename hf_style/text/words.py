"""Split typed text into the words that models see, as the Penn Treebank and Yelp do."""

import re
from collections.abc import Iterable
from typing import NamedTuple

CLITIC = r"(?:n['’]t|['’](?:s|m|re|ve|ll|d))\b"
LETTERS = r"(?:[^\W_]|[\u0300-\u036f])"
WORD = re.compile(
    rf"""(?:https?://|www\.)\S*[\w/]
    | (?<![\w.+-])[\w.+-]{{1,64}}@\w[\w.-]*\w
    | \d+(?:[.,:/]\d+)+
    | {CLITIC} | _num_
    | {LETTERS}+?(?=n['’]t\b)
    | {LETTERS}+(?:(?:-|_+|(?!{CLITIC})['’]){LETTERS}+)*
    | \.{{2,}} | -{{2,}} | \S""",
    re.IGNORECASE | re.VERBOSE,
)
_JOINS_LEFT = re.compile(rf"{CLITIC}|[.,;:!?%)\]…]+", re.IGNORECASE)
_JOINS_RIGHT = frozenset("([$£€#")


class Word(NamedTuple):
    text: str
    start: int
    end: int


def split_words(text: str) -> list[Word]:
    return [Word(match[0], *match.span()) for match in WORD.finditer(text)]


def word_strings(text: str) -> list[str]:
    """The words without their offsets, quickly."""
    words = []
    for chunk in text.split():
        if chunk.isalpha():
            words.append(chunk)
        else:
            words += WORD.findall(chunk)
    return words


def joins_left(word: str) -> bool:
    return _JOINS_LEFT.fullmatch(word) is not None


def gap_between(left: str, right: str) -> str:
    """The space that a typist puts between two words."""
    return "" if joins_left(right) or left in _JOINS_RIGHT else " "


def join_words(words: Iterable[str]) -> str:
    text, previous = "", None
    for word in words:
        text += word if previous is None else gap_between(previous, word) + word
        previous = word
    return text
