"""Read a run of words back out of a sentence, with its edits."""

import re
from itertools import groupby

from hf_style.core.edits import apply_edits
from hf_style.english.pronouns import PronounEdits
from hf_style.english.tokens import Word

_SPACES = re.compile(r"[ \t\r\n]+")


def wording(words: list[Word], edits: PronounEdits) -> str:
    """`words` may have gaps. Marks that aren't tokens, such as emphasis, stay with their word."""
    text, changes, pieces = edits.sentence.text, edits.edits(), []
    for _, run in groupby(enumerate(words), lambda pair: pair[1].index - pair[0]):
        (_, first), *rest = run
        last = rest[-1][1] if rest else first
        start = first.neighbour(-1).end if first.index else 0
        end = (
            len(text)
            if last.neighbour(1) is last or last.neighbour(1).supplied
            else last.neighbour(1).start
        )
        inside = [edit.shifted(-start) for edit in changes if start <= edit.start <= last.end]
        pieces.append(apply_edits(text[start:end], inside))
    return tidy(" ".join(pieces))


def tidy(text: str) -> str:
    return re.sub(r" (?=[,;](?: |$))", "", _SPACES.sub(" ", text)).strip(" ")
