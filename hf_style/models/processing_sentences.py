"""Split a text into sentences, each with its offset and what the document shows about it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .processing_edits import Span
from .processing_layout import find_passages
from .processing_spans import protected_spans, spans_within, speech_spans
from .processing_spelling import apostrophe_of, is_british, word_set

_STOP = re.compile(r"""(?<![.!?…])([.!?…]++(?:\ \.(?!\w))*+)(["'”’»)\]*_]*+)\s++""")
_LAST_WORD = re.compile(r"[\w.]*$")
_NEXT_WORD = re.compile(r"""["'“‘(\[*_]{0,4}(\w{0,20})""")
_TITLES = word_set(
    "mr mrs ms mx dr prof rev fr st mt sgt capt col gen lt gov sen rep hon messrs mme mlle "
    "e.g i.e cf vs viz"
)
_BEFORE_NUMBERS = word_set("no nos fig figs vol pp p ch sec art ca c mar sat sun")
_ABBREVIATIONS = word_set(
    "etc inc ltd co corp bros jr sr esq dept univ ave rd blvd approx est al min hr hrs lb lbs oz "
    "ft tsp tbsp jan feb apr jun jul aug sep sept oct nov dec mon tue tues thu thurs fri"
)
_INITIALS = re.compile(r"(?:[^\W\d]{1,2}\.)+[^\W\d]|[^\W\dI]")
_SENTENCE_OPENERS = word_set(
    "The A An I It He She We They You This That These Those There Then But And My Our His Her "
    "Their Your Its In On At If When What Why How Who So After Nobody Everyone Please"
)


@dataclass(frozen=True)
class Sentence:
    """`text` begins at `start` in its document. Spans are offsets into `text`."""

    text: str
    start: int = 0
    protected: tuple[Span, ...] = ()  # never edited: links, addresses, code, phrases to keep
    speech: tuple[Span, ...] = ()  # quoted
    verbatim: tuple[Span, ...] = ()  # the protected spans that aren't prose
    starts_line: bool = True
    alone: bool = True  # the only sentence of its line or paragraph
    bullet: bool = False  # its line is an item of a list
    heading: bool = False
    under_job_heading: bool = False
    british: bool = False
    apostrophe: str = "'"


def split_sentences(text: str, keep: Sequence[str] = ()) -> list[Sentence]:
    """Disjoint slices of `text`, in order. Only white space and line markers lie between them."""
    verbatim = protected_spans(text)
    protected = protected_spans(text, keep) if keep else verbatim
    speech = speech_spans(text, verbatim)
    british, apostrophe = is_british(text), apostrophe_of(text)
    return [
        Sentence(
            text[start:end],
            start,
            protected=spans_within(protected, start, end),
            speech=spans_within(speech, start, end),
            verbatim=spans_within(verbatim, start, end),
            starts_line=start == passage.start,
            alone=(start, end) == (passage.start, passage.end),
            bullet=passage.bullet,
            heading=bool(passage.heading_level),
            under_job_heading=passage.under_job_heading,
            british=british,
            apostrophe=apostrophe,
        )
        for passage in find_passages(text)
        for start, end in _sentence_spans(text, passage.start, passage.end, verbatim)
    ]


def _sentence_spans(text: str, start: int, end: int, verbatim: list[Span]) -> Iterator[Span]:
    for stop in _STOP.finditer(text, start, end):
        if _ends_sentence(text, stop) and not spans_within(
            verbatim, stop.end() - 2, stop.end() - 1
        ):
            yield start, stop.end(2)
            start = stop.end()
    yield start, end


def _ends_sentence(text: str, stop: re.Match[str]) -> bool:
    marks, closers = stop.groups()
    before = _LAST_WORD.search(text[max(stop.start() - 12, 0) : stop.start()])
    after = _NEXT_WORD.match(text, stop.end())
    assert before and after  # both can match nothing
    word, following = before[0], after[1]
    if closers or marks.endswith(("..", "…", ". .")):
        return following[:1].isupper() and not (following == "I" and not closers)
    if marks != ".":
        return True
    if word.lower() in _TITLES:
        return word.lower() == "st" and following in _SENTENCE_OPENERS
    if word.lower() in _BEFORE_NUMBERS and following[:1].isdigit():
        return False
    if word.lower() in ("a.m", "p.m", "etc"):
        return following[:1].isupper() and not following.isupper() or following == "I"
    if word.lower() in _ABBREVIATIONS or _INITIALS.fullmatch(word):
        return following in _SENTENCE_OPENERS and text[after.end() : after.end() + 1] != "."
    return True
