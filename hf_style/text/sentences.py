"""Split a text into sentences, each with its offset and what the document shows about it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from hf_style.core.edits import Span
from hf_style.core.sentence import Document, Passage, Sentence
from hf_style.text.layout import find_passages
from hf_style.text.placeholders import ITALICS_CLOSE, is_silent
from hf_style.text.spans import merge_spans, protected_spans, span_over, spans_within, speech_spans
from hf_style.text.speech import dash_dialogue, is_reported
from hf_style.text.spelling import apostrophe_of, is_british, word_set

_CLOSERS = r"\"'”“’‘»«›‹」)\]*_\U00100000-\U0010ffff"
_STOP = re.compile(rf"""(?<![.!?…])([.!?…]++(?:\ \.(?!\w))*+)([{_CLOSERS}]*+)\s++""")
_LAST_WORD = re.compile(r"[\w.]*$")
_NEXT_WORD = re.compile(
    r"""(?:["'“‘„”»‚‹`(\[*_\U00100000-\U0010ffff]|[«—–]\s?){0,4}(\w{0,20})([\U000f0000-\U000fffff]?)"""
)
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
    passages, speech = _passages_and_speech(text, verbatim)
    unbroken = merge_spans(verbatim + speech) if whole_speech else verbatim
    british, apostrophe = is_british(text), apostrophe_of(text)
    document = Document(text, passages)
    for number, passage in enumerate(document.passages):
        for start, end in _sentence_spans(text, passage, unbroken, speech, whole_speech):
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


def sentence_spans(text: str) -> list[Span]:
    """Only where the sentences lie, with speech whole."""
    verbatim = protected_spans(text)
    passages, speech = _passages_and_speech(text, verbatim)
    unbroken = merge_spans(verbatim + speech)
    return [span for p in passages for span in _sentence_spans(text, p, unbroken, speech, True)]


def _passages_and_speech(text: str, verbatim: list[Span]) -> tuple[list[Passage], list[Span]]:
    passages, dialogue = list(find_passages(text)), []
    if dashes := dash_dialogue(text):
        starts = set(dashes.values())
        for number, passage in enumerate(passages):
            if (start := dashes.get(passage.start, passage.start)) in starts:
                passages[number] = replace(passage, start=start, bullet=False)
                dialogue.append(passages[number])
    return passages, speech_spans(text, verbatim, passages, dialogue)


def _sentence_spans(
    text: str, passage: Passage, unbroken: list[Span], speech: list[Span], whole_speech: bool
) -> Iterator[Span]:
    start, end = passage.start, passage.end
    for stop in _STOP.finditer(text, start, end):
        last = stop.end(2)
        if not _ends_sentence(text, stop) or span_over(unbroken, last, last + 1):
            continue
        if speech and _speech_runs_on(text, (start, end), stop, speech, whole_speech):
            continue
        yield start, last
        start = stop.end()
    yield start, end


def _speech_runs_on(
    text: str, rest: Span, stop: re.Match[str], speech: list[Span], whole_speech: bool
) -> bool:
    """Whether a stop parts speech from its reporting clause. `rest` is from the sentence on."""
    (start, end), last, following = rest, stop.end(2), stop.end()
    if spoken := span_over(speech, last - 1, last):
        if spoken[1] != last:
            return spoken[1] == following + 1  # « Why? » he asks.
        if stop[1] != "." and not stop[2]:  # — Why? he asks.
            return True
        # "Why?" Oscar asks. Worksheets also type: "I am tired." He says.
        may_join = stop[1] != "." or (whole_speech and spoken[0] == start)
        return may_join and is_reported(text, following, end, stop[1])
    if span_over(speech, stop.start() - 1, stop.start()):  # "Ready"? he asks.
        return text[following : following + 1].islower()
    # "I am tired," she says. "I want to go home."
    more = whole_speech and span_over(speech, following, following + 1)
    if not more or not span_over(speech, start, start + 1):
        return False
    closing = _STOP.search(text, more[1] - 2, min(more[1] + 1, end))
    return more[1] >= end or bool(
        closing and _ends_sentence(text, closing) and not is_reported(text, more[1] + 1, end, "?")
    )


def _ends_sentence(text: str, stop: re.Match[str]) -> bool:
    marks, closers = stop.groups()
    before = _LAST_WORD.search(text[max(stop.start() - 12, 0) : stop.start()])
    after = _NEXT_WORD.match(text, stop.end())
    assert before and after  # both can match nothing
    word, following = before[0], after[1]
    if after[2] and not following:  # code or maths, which has no capital
        following = "X"
    if is_silent(closers) and closers[-1] != ITALICS_CLOSE:  # a footnote mark
        closers = ""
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
