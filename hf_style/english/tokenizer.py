"""Split English into words much as the Penn Treebank does, keeping their places.

Contractions are split, with or without their apostrophe. A hyphenated compound stays whole, so
that "double-checks" is inflected as one verb.
"""

import re
from functools import lru_cache

from hf_style.english.tokens import Token

_PLAIN = str.maketrans("’‘ʼ“”«»„‐‑", '\'\'\'"""""--')
_LETTER = r"[\w\u0300-\u036f\u00ad]"
_TOKEN = re.compile(
    rf"""
      (?:https?://|www\.)[^\s<>"]*[\w/]
    | [\w.+-]{{1,64}}@\w[\w-]*(?:\.\w+)+
    | (?:Mrs?|Ms|Messrs|Mme|Dr|Prof|Rev|Gen|Col|Capt|Lt|Sgt|Sen|Gov|St|Mt|Jr|Sr|Inc|Ltd|Corp|Co
        |Ph\.D|vs|etc|cf|approx|(?<=et\ )al)\.(?!\.)
    | (?:No|Figs?|Eq|Vol|pp?|Jan|Feb|Aug|Sept?|Oct|Nov|Dec)\.(?=\ ?\d)
    | (?:[A-Za-z]\.){{2,}}(?!\w) | [A-HJ-Z]\.(?=\ [A-Z])
    | (?<!\w)'(?:[Tt](?=is\b|was\b)|(?:em|s|m|re|ve|ll|d)\b(?!'))
    | [Cc](?:\+\+|\#)(?!\w)
    | {_LETTER}+(?:(?:[-'&]|(?<=\d)[.,:/](?=\d)|(?<=\w\w)\.(?=[a-z]{{2}})){_LETTER}+)*
      (?:(?<=[a-z]{{2}}in)'(?!\w)(?<!again')(?<!ain'))?
    | (?<!\S)[:;]-?[()DP](?!\S) | \.{{2,}} | -{{2,}} | —+ | [!?]+ | \S
    """,
    re.VERBOSE,
)
_CLITIC = re.compile(r"(?<=\w)(?:n't|'(?:s|m|re|ve|ll|d))$")
_NEGATED = "do does did is are was were has have had ca wo ai could would should must need"
_RUN_TOGETHER = {
    **{verb + "nt": (verb, "n't") for verb in _NEGATED.split()},
    **{
        word + clitic: (word, "'" + clitic)
        for clitic, words in {
            "s": "he she that there what where who how here",
            "m": "i",
            "re": "you they",
            "ve": "i you we they could would should",
            "ll": "you they it that",
            "d": "you they",
        }.items()
        for word in words.split()
    },
    **{"cannot": ("can", "not"), "gonna": ("gon", "na"), "gotta": ("got", "ta")},
}
# These are also ordinary words, so the text before and after them decides.
_AMBIGUOUS = {
    "its": (
        ("it", "'s"),
        re.compile(""),
        re.compile(
            r" (?:an?|the|my|your|our|his|her|not|so|too|been|going|gonna|really|ok|okay|just"
            r"|raining|snowing|time to|in|on|at)(?![\w-])"
            r"| (?:very )?(?:cold|hot|fine|good|bad|late|mine|broken|fun|sunny|nice)\W*$"
        ),
    ),
    "lets": (
        ("let", "'s"),
        re.compile(r'(?:^|[,"]|\b(?:so|ok|now)) ?$'),
        re.compile(
            r" (?:go|get|do|have|see|try|play|make|eat|talk|meet|not|just|take|watch|read|start)\b"
        ),
    ),
    "ill": (
        ("i", "'ll"),
        re.compile(r'(?:^|[,"]|\b(?:so|ok|and|but|think|then)) ?$'),
        re.compile(
            r" (?:be|go|get|do|have|see|try|call|make|eat|tell|send|take|come|let|bring|ask|text)\b"
        ),
    ),
}
_BEFORE_NOUN = re.compile(r"\b(?:his|her|my|their|its|our|your|the|was|were|is|are|of) $")


def plain(text: str) -> str:
    """With straight quotes and plain hyphens, and of the same length."""
    return text if text.isascii() else text.translate(_PLAIN)


def tokenize(text: str, offset: int = 0) -> list[Token]:
    """`offset` is added to every place, for a text that was cut from a longer one."""
    tokens = []
    shown = plain(text)
    for match in _TOKEN.finditer(shown):
        start = match.start()
        parts = _split(match[0])
        if parts[0][1] in ("its", "lets", "ill", "ca", "wo"):
            parts = _in_context(parts, shown, match)
        for length, lower, word in parts:
            end = start + length
            tokens.append(Token(text[start:end], start + offset, end + offset, lower, word))
            start = end
    return tokens


_Parts = tuple[tuple[int, str, str], ...]  # each part's typed length, lower case and shown form


@lru_cache(100_000)
def _split(word: str) -> _Parts:
    lower = word.lower()
    if lower in _RUN_TOGETHER and word not in ("IM", "WHOs", "HES"):
        return _separate(word, *_RUN_TOGETHER[lower])
    clitics: list[tuple[int, str, str]] = []
    while len(clitics) < 2 and (match := _CLITIC.search(word[-4:].lower())):
        size = len(match[0])
        word = word[:-size]
        clitics.insert(0, (size, match[0], match[0]))
    shown = word.replace("\u00ad", "") or word
    return ((len(word), shown.lower(), shown), *clitics)


def _separate(word: str, first: str, second: str) -> _Parts:
    return (len(first), first, word[: len(first)]), (len(word) - len(first), second, second)


def _in_context(parts: _Parts, text: str, match: re.Match[str]) -> _Parts:
    word, lower = match[0], match[0].lower()
    before = text[max(match.start() - 12, 0) : match.start()].lower()
    if lower in ("cant", "wont") and _BEFORE_NOUN.search(before):
        return ((len(word), lower, word),)
    if lower in _AMBIGUOUS:
        split, precedes, follows = _AMBIGUOUS[lower]
        if precedes.search(before) and follows.match(text[match.end() : match.end() + 40].lower()):
            return _separate(word, *split)
    return parts
