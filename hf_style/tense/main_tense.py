"""The tense that a story or a proposal is told in."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from hf_style.core.options import RewriteOptions
from hf_style.core.sentence import Document, Sentence
from hf_style.tense.analysis import Analysis
from hf_style.tense.job_headings import under_job_heading
from hf_style.tense.styles import TENSES, tense_of
from hf_style.tense.time_words import time_phrases

SAMPLE_SIZE = 48  # sentences, spread over a long document
WINDOW = 8  # sentences on each side, where a document changes its tense
_PROSE_SHARE = 0.4  # of sentences that share a paragraph, for a document to be running prose
_MOSTLY, _THROUGHOUT, _UNBROKEN = 0.7, 0.8, 0.9  # shares of sentences in one tense
# A story in the present has room for both the other tenses.
_PLAIN_SHARE = {"present": 0.4, "past": 0.6, "future": 0.55}
_OPENING_WEIGHT = 0.5  # added to the vote of the sentence that sets the scene

Analyse = Callable[[Sequence[Sentence]], list[Analysis]]
_Leader = tuple[str | None, float]  # the commonest tense, and its share of the sentences


class Context(NamedTuple):
    main_tense: str | None = None
    in_story: bool = False  # the sentence is part of running prose that has that tense
    stated: bool = False  # by the user


def needs_context(sentence: Sentence, options: RewriteOptions) -> bool:
    """False if a model that sees only the sentence, and shifts only verbs, can answer for it."""
    return bool(
        options.source
        or options.to not in TENSES
        or _surrounding_prose(sentence)
        or under_job_heading(sentence)
        or time_phrases(sentence)
    )


def find_contexts(
    analyses: Sequence[Analysis], source: str | None, analyse: Analyse
) -> list[Context]:
    """`analyse` is called for the neighbours whose tense isn't known yet."""
    sentences = [analysis.sentence for analysis in analyses]
    prose = [_surrounding_prose(sentence) for sentence in sentences]
    if source:
        return [Context(tense_of(source), bool(around), stated=True) for around in prose]
    _record([analysis for analysis, around in zip(analyses, prose, strict=True) if around])
    samples = {id(around): around[:: len(around) // SAMPLE_SIZE + 1] for around in prose if around}
    _analyse_unknown([sentence for sample in samples.values() for sentence in sample], analyse)
    overall = {key: _leading(sample) for key, sample in samples.items()}
    leading = [overall.get(id(around), (None, 0.0)) for around in prose]
    sides = {
        place: _sides(sentence)
        for place, sentence in enumerate(sentences)
        if len(prose[place]) > WINDOW and not _fits(sentence, *leading[place])
    }
    _analyse_unknown([s for pair in sides.values() for side in pair for s in side], analyse)
    for place, (before, after) in sides.items():
        leading[place] = _local(sentences[place], before, after, leading[place])
    return [
        Context(tense, in_story=True) if tense and share >= _PLAIN_SHARE[tense] else Context()
        for tense, share in leading
    ]


def _fits(sentence: Sentence, tense: str | None, share: float) -> bool:
    """Whether the tense of the whole document can be taken for the sentence's main tense."""
    tenses = _votes(sentence.document)[sentence.index]
    return share >= _THROUGHOUT and (tense in tenses or not tenses)


def _sides(sentence: Sentence) -> tuple[list[Sentence], list[Sentence]]:
    """The narration just before it, and just after it."""
    sentences, index = sentence.document.sentences, sentence.index
    before = list(filter(_is_narration, sentences[max(index - 4 * WINDOW, 0) : index]))
    after = list(filter(_is_narration, sentences[index + 1 : index + 4 * WINDOW]))
    return before[-WINDOW:], after[:WINDOW]


def _local(
    sentence: Sentence, before: list[Sentence], after: list[Sentence], overall: _Leader
) -> _Leader:
    """A few sentences in another tense are a flashback, and a long run is another narrator."""
    around = [*before, sentence, *after]
    tenses = _votes(sentence.document)[sentence.index]
    for first in range(len(around) - WINDOW):
        tense, share = _leading(around[first : first + WINDOW + 1])
        if share >= _UNBROKEN and tense in tenses:
            return tense, share
    return overall if overall[1] >= _MOSTLY else _leading(around)


def _surrounding_prose(sentence: Sentence) -> Sequence[Sentence]:
    if len(sentence.document.sentences) < 2 or sentence.heading:
        return ()
    return sentence.document.fact(_running_prose).get(sentence.passage, ())


def _running_prose(document: Document) -> dict[int, list[Sentence]]:
    """For each passage, the narration that it belongs with: its own, or the whole document's."""
    passages: dict[int, list[Sentence]] = {}
    for sentence in document.sentences:
        if not sentence.heading:
            passages.setdefault(sentence.passage, []).append(sentence)
    flowing = {number: found for number, found in passages.items() if not found[0].bullet}
    shared = sum(len(found) for found in flowing.values() if len(found) > 1)
    prose = {
        number: list(filter(_is_narration, found))
        for number, found in passages.items()
        if len(found) > 1
    }
    if shared >= _PROSE_SHARE * sum(map(len, flowing.values())):
        whole = [s for found in flowing.values() for s in found if _is_narration(s)]
        prose |= dict.fromkeys(flowing, whole)
    return {number: found for number, found in prose.items() if len(found) > 1}


def _is_narration(sentence: Sentence) -> bool:
    return not sentence.heading and sentence.speech != ((0, len(sentence.text)),)


def _votes(document: Document) -> dict[int, list[str]]:
    """The tenses of each analysed sentence's main clauses, by its index."""
    return document.fact(lambda _: {}, key="tenses of main clauses")


def _record(analyses: Sequence[Analysis]) -> None:
    for analysis in analyses:
        groups = (clause.group for clause in analysis.stretches[0].main_clauses)
        # "They put" and "would" are at home in either tense.
        _votes(analysis.sentence.document)[analysis.sentence.index] = [
            group.tense
            for group in groups
            if not (group.tense_is_guessed or (group.is_modal and group.tense == "past"))
        ]


def _analyse_unknown(sentences: Sequence[Sentence], analyse: Analyse) -> None:
    unknown = {id(s): s for s in sentences if s.index not in _votes(s.document)}
    if unknown:
        _record(analyse(list(unknown.values())))


def _leading(sentences: Sequence[Sentence]) -> _Leader:
    votes: defaultdict[str, float] = defaultdict(float)
    for sentence in sentences:
        tenses = _votes(sentence.document)[sentence.index]
        weight = 1 + _OPENING_WEIGHT * (not votes)
        for tense in tenses:
            votes[tense] += weight / len(tenses)
    if not votes:
        return None, 0.0
    tense = max(votes, key=votes.__getitem__)
    return tense, votes[tense] / sum(votes.values())
