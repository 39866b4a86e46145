"""Split a text into sentences, each with its offset and what the document shows about it."""

import re
from collections.abc import Iterator, Sequence

from hf_style.core.edits import Span
from hf_style.core.sentence import Document, Sentence
from hf_style.text.layout import find_passages
from hf_style.text.spans import merge_spans, protected_spans, span_over, spans_within, speech_spans
from hf_style.text.spelling import apostrophe_of, is_british, word_set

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


def split_sentences(
    text: str, keep: Sequence[str] = (), *, whole_speech: bool = False
) -> list[Sentence]:
    """Disjoint slices of `text`, in order. Only white space and line markers lie between them.

    With `whole_speech`, no sentence ends inside a quotation.
    """
    verbatim = protected_spans(text)
    protected = protected_spans(text, keep) if keep else verbatim
    speech = speech_spans(text, verbatim)
    unbroken = merge_spans(verbatim + speech) if whole_speech else verbatim
    british, apostrophe = is_british(text), apostrophe_of(text)
    document = Document(text, list(find_passages(text)))
    for number, passage in enumerate(document.passages):
        for start, end in _sentence_spans(text, passage.start, passage.end, unbroken):
            sentence = Sentence(
                text[start:end],
                start,
                protected=spans_within(protected, start, end),
                speech=spans_within(speech, start, end),
                verbatim=spans_within(verbatim, start, end),
                starts_line=start == passage.start,
                alone=(start, end) == (passage.start, passage.end),
                bullet=passage.bullet,
                heading=bool(passage.heading_level),
                british=british,
                apostrophe=apostrophe,
                index=len(document.sentences),
                passage=number,
                document=document,
            )
            document.sentences.append(sentence)
    return document.sentences


def _sentence_spans(text: str, start: int, end: int, unbroken: list[Span]) -> Iterator[Span]:
    for stop in _STOP.finditer(text, start, end):
        if _ends_sentence(text, stop) and not span_over(unbroken, stop.end(2), stop.end(2) + 1):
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
