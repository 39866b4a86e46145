"""Signs that a rewrite is wrong, in the styles that must keep the meaning."""

import re

KEEPS_MEANING = ("formal", "informal", "civil")
MOST_WORDS_LOST = 4

_NEGATION = re.compile(
    r"\b(?:not|no|never|none|nothing|nobody|neither|nor|cannot|unable|without|nope|nah|dunno|idk"
    r"|(?:do|does|did|is|are|was|were|has|have|had|ca|wo|would|could|should|ai)n ?['’]?t)\b",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"\d[\d,.:]*\d")  # a lone digit may be text-speak, or get spelt out
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{2,}")
_PERSONS = tuple(
    re.compile(rf"\b(?:{words})\b", re.IGNORECASE)
    for words in ("i|im|me|my|we|us|our", "you|u|ur|your|ya", "he|hes|him|his", "she|shes|her")
)


def is_suspect(source: str, rewrite: str, style: str) -> bool:
    if style not in KEEPS_MEANING:
        return False
    sides = ((source, rewrite), (rewrite, source))
    old, new = (re.findall(r"\w+", text.lower()) for text in sides[0])
    has_person = [[bool(person.search(text)) for text in sides[0]] for person in _PERSONS]
    return (
        bool(_NEGATION.search(source)) != bool(_NEGATION.search(rewrite))
        or set(_NUMBER.findall(source)) != set(_NUMBER.findall(rewrite))
        or any(name.lower() not in b.lower() for a, b in sides for name in _NAME.findall(a))
        or ([True, False] in has_person and [False, True] in has_person)
        or len(old) - len(new) > MOST_WORDS_LOST
        or (old == new and style != "formal")  # only capitals or stops differ
    )
