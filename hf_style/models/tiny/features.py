"""What the tiny editor sees of a sentence: whole words, each as a few features."""

import re
import zlib
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from hf_style.core.edits import Span
from hf_style.core.sentence import Sentence
from hf_style.text.dictionary import Dictionary
from hf_style.text.placeholders import is_silent
from hf_style.text.spans import blank_out, span_over
from hf_style.text.verb_forms import CACHED_WORDS, Inflector

UNKNOWN, QUOTATION, NAME = "[UNK]", "[QUOTATION]", "[NAME]"
# A run of words opens with one of these, whose tag says whether the whole answer is in doubt.
PROSE, LIST_ITEM, BULLET, HEADING = STARTS = ("[PROSE]", "[ITEM]", "[BULLET]", "[HEADING]")
SPECIAL_WORDS = (UNKNOWN, QUOTATION, NAME, *STARTS)
BUCKETS = 6000  # for hashed features
WORD = re.compile(r"\w+(?:['’-]\w+)*|\S")
_PLAIN = str.maketrans("’‘“”", "''\"\"")


class Run(NamedTuple):
    """Words that are tagged together: a sentence, or a quotation in it."""

    words: list[str]
    spans: list[Span]


def runs_of(sentence: Sentence, bullets: bool = False, include_quotes: bool = False) -> list[Run]:
    start = (
        HEADING
        if sentence.heading
        else BULLET
        if bullets
        else LIST_ITEM
        if sentence.bullet
        else PROSE
    )
    text, speech = sentence.text, sentence.speech
    names = [(span, NAME) for span in sentence.verbatim if not is_silent(text[slice(*span)])]
    if sentence.verbatim:
        text = blank_out(text, sentence.verbatim, " ")
    if not speech:
        return [_run(start, text, (0, len(text)), names)]
    hidden = [name for name in names if not span_over(speech, *name[0])]
    hidden += [(span, QUOTATION) for span in speech]
    runs = [_run(start, blank_out(text, speech, " "), (0, len(text)), hidden)]
    for left, right in speech if include_quotes else ():
        inside = text[left:right]
        left, right = right - len(inside.lstrip("\"'“‘«")), left + len(inside.rstrip("\"'”’»,"))
        runs.append(_run(PROSE, text, (left, right), [n for n in names if left <= n[0][0] < right]))
    return runs


def _run(start: str, text: str, span: Span, hidden: list[tuple[Span, str]]) -> Run:
    found = [(match.span(), match[0]) for match in WORD.finditer(text, *span)]
    if hidden:
        found = sorted(found + hidden)
    return Run([start, *[word for _, word in found]], [(0, 0), *[place for place, _ in found]])


def plain(word: str) -> str:
    return word if word in SPECIAL_WORDS else word.lower().translate(_PLAIN)


def inflector_of(compressed_dictionary: bytes) -> Inflector:
    dictionary = Dictionary(lambda: zlib.decompress(compressed_dictionary).decode())
    return Inflector(dictionary.lemmas, dictionary.pasts)


class Features:
    """Gives a word's id, then the buckets of its endings, its dictionary entry and its shape."""

    def __init__(self, vocabulary: Mapping[str, int], inflector: Inflector) -> None:
        self._vocabulary, self._inflector = vocabulary, inflector
        self.of = lru_cache(CACHED_WORDS)(self._of)

    def _of(self, word: str) -> tuple[int, ...]:
        lower, ids = plain(word), self._vocabulary
        stem, _, clitic = lower.partition("'")
        word_id = ids.get(lower) or ids.get(stem) or ids.get(stem.rpartition("-")[2], 0)
        classes = sorted(self._inflector.word_classes(stem))
        forms = [form is not None for form in self._inflector.readings(stem)]
        shape = (word[0].isupper(), word.isupper(), word[0].isdigit(), "-" in word, clitic)
        names = (
            f"3{lower[-3:]}",
            f"2{lower[-2:]}",
            f"{classes}{forms}{self._inflector.is_plural_noun(stem)}",
            str(shape),
        )
        hashes = (zlib.crc32(name.encode(errors="replace")) for name in names)
        return word_id, *(len(ids) + value % BUCKETS for value in hashes)
