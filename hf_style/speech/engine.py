"""The `speech` engine."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from hf_style.core.attribute import Runtime
from hf_style.core.engine import Draft
from hf_style.core.options import RewriteOptions
from hf_style.core.sentence import Sentence
from hf_style.english.analyser import load_analyser
from hf_style.english.grammar.parsing import parse_sentences, parse_tokens, sentence_tokens
from hf_style.english.tokens import Parse
from hf_style.speech.attributes import STYLES
from hf_style.speech.doubts import CannotTurn, Doubts
from hf_style.speech.reporting_clause import (
    find_reporting_clause,
    narration_tokens,
    quotations,
    reporting_verb,
)
from hf_style.speech.to_direct import find_report, quote
from hf_style.speech.to_reported import report, spoken_sentences
from hf_style.text.diff import edits_between
from hf_style.text.placeholders import PLACEHOLDER, is_silent


class SpeechEngine:
    """Converts between direct and reported speech with a grammar over the analyser's parse."""

    styles = STYLES
    forkable = True
    min_confidence = 0.5

    def __init__(self, runtime: Runtime | None = None) -> None:
        load_analyser()  # before any fork

    def rewrite_sentences(
        self, sentences: Sequence[Sentence], options: RewriteOptions
    ) -> list[Draft]:
        pronouns = options.extra.get("pronouns")
        if options.to == "direct":
            parsed = zip(sentences, _parse_reports(sentences), strict=True)
            return [_draft(s, partial(_to_direct, s, parse, pronouns)) for s, parse in parsed]
        narration = _parse_narration(sentences)
        spoken = [
            spoken_sentences(s) if parse else []
            for s, parse in zip(sentences, narration, strict=True)
        ]
        parses = iter(parse_sentences([said for each in spoken for said in each]))
        return [
            _draft(s, partial(_to_reported, s, parse, [(x, next(parses)) for x in said], pronouns))
            for s, parse, said in zip(sentences, narration, spoken, strict=True)
        ]

    def detect(self, sentences: Sequence[Sentence]) -> list[str | None]:
        parses = zip(_parse_narration(sentences), _parse_reports(sentences), strict=True)
        return [
            "direct"
            if _is_direct(sentence, narration)
            else "reported"
            if find_report(whole)
            else None
            for sentence, (narration, whole) in zip(sentences, parses, strict=True)
        ]


def _parse_reports(sentences: Sequence[Sentence]) -> list[Parse]:
    """Empty for a sentence with no word that could report speech, as most have none."""

    def may_report(sentence: Sentence) -> bool:
        words = re.findall(r"[a-z]+", sentence.text.lower())
        return "know" in words or any(map(reporting_verb, words))

    return parse_tokens([sentence_tokens(s) if may_report(s) else [] for s in sentences])


def _parse_narration(sentences: Sequence[Sentence]) -> list[Parse]:
    """Empty for a sentence that lacks a quotation, or words outside it."""

    def has_both(sentence: Sentence) -> bool:
        quotes = quotations(sentence)
        return bool(quotes) and quotes[0] != (0, len(sentence.text))

    return parse_tokens([narration_tokens(s) if has_both(s) else [] for s in sentences])


def _is_direct(sentence: Sentence, narration: Parse) -> bool:
    try:
        return bool(narration and find_reporting_clause(sentence, narration))
    except CannotTurn:
        return True


def _to_reported(
    sentence: Sentence,
    narration: Parse,
    spoken: list[tuple[Sentence, Parse]],
    pronouns: str | None,
    doubts: Doubts,
) -> str | None:
    clause = find_reporting_clause(sentence, narration) if narration else None
    return report(sentence, clause, spoken, pronouns, doubts) if clause else None


def _to_direct(
    sentence: Sentence, parse: Parse, pronouns: str | None, doubts: Doubts
) -> str | None:
    found = find_report(parse)
    return quote(sentence, found, pronouns, doubts) if found else None


def _draft(sentence: Sentence, turn: Callable[[Doubts], str | None]) -> Draft:
    doubts = Doubts()
    try:
        rewrite = turn(doubts)
    except CannotTurn as reason:
        return Draft.decline(str(reason))
    if rewrite is None:
        return Draft()
    # A footnote mark beside a quotation mark or a stop that has gone moves to the end.
    marks = PLACEHOLDER.findall(sentence.text)
    rewrite += "".join(mark for mark in marks if is_silent(mark) and mark not in rewrite)
    edits = edits_between(sentence.text, rewrite)
    return Draft(edits, round(doubts.confidence, 3), reason=doubts.reason)
