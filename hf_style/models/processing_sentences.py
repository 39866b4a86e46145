"""Split a text into sentences, each with its offset and what the document shows about it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from .processing_edits import Span


@dataclass(frozen=True)
class Sentence:
    """`text` begins at `start` in its document. Spans are offsets into `text`."""

    text: str
    start: int = 0
    protected: tuple[Span, ...] = ()  # never edited: links, addresses, code, phrases to keep
    speech: tuple[Span, ...] = ()  # quoted


def split_sentences(text: str, keep: Sequence[str] = ()) -> list[Sentence]:
    found = re.finditer(r"\S.*?(?:[.!?]+(?=\s)|(?=\s*$))", text, re.MULTILINE)
    return [Sentence(match[0], match.start()) for match in found]
