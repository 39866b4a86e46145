"""From sentences to their clauses, with a confidence in the result."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from hf_style.core.sentence import Sentence
from hf_style.tense.auxiliaries import AUXILIARIES
from hf_style.tense.bullets import with_subject
from hf_style.tense.clauses import Clause, Kind
from hf_style.tense.faults import NO_MAIN_VERB
from hf_style.tense.missed_verbs import could_be_verb
from hf_style.tense.parsing import Parser
from hf_style.tense.repair import Reading, repair
from hf_style.tense.tokens import tokenize

_SUPPLIED_SUBJECT_COST = 0.8
_TRUST_PER_FAULT = 0.8
_TRUST_PER_PERSUASION = 0.88


@dataclass
class Analysis:
    sentence: Sentence
    clauses: list[Clause]
    confidence: float

    @property
    def tense(self) -> str | None:
        """That of the first main verb that has one."""
        live = [c for c in self.clauses if not c.fixed and c.group.tense != "none"]
        return next((c.group.tense for c in live if c.kind is Kind.MAIN), None)


def analyse(
    parser: Parser,
    sentences: Sequence[Sentence],
    *,
    bullets: bool = False,
    include_quotes: bool = False,
    least_confidence: float = 0.01,
) -> list[Analysis]:
    """No repair is tried that would leave a sentence below `least_confidence`."""
    stretches = [
        (index, tokens)
        for index, sentence in enumerate(sentences)
        for tokens in tokenize(sentence, parser.tokenizer, include_quotes)
    ]
    readings = [Reading.of(words) for words in parser.parse([tokens for _, tokens in stretches])]
    supplied = {
        place: tokens
        for place, (index, _) in enumerate(stretches)
        if (tokens := with_subject(readings[place], sentences[index], bullets))
    }
    for place, words in zip(supplied, parser.parse(list(supplied.values())), strict=True):
        readings[place] = Reading.of(words, _SUPPLIED_SUBJECT_COST)
    analyses = [Analysis(sentence, [], 1.0) for sentence in sentences]
    readings = repair(parser, readings, math.log(least_confidence, _TRUST_PER_PERSUASION))
    for (index, _), reading in zip(stretches, readings, strict=True):
        analyses[index].clauses += reading.clauses
        analyses[index].confidence = min(analyses[index].confidence, _confidence(reading))
    return analyses


def _confidence(reading: Reading) -> float:
    groups = {clause.group.finite: clause.group for clause in reading.clauses}
    governed = {word for g in groups.values() for word in (g.following, g.main, *g.sharers)}
    doubts = [group.doubt for group in groups.values()]
    for word in reading.words:
        finite = word.odds.present + word.odds.past
        if word in groups and word.lower not in AUXILIARIES:
            doubts.append(0.5 * (1 - finite - (word.odds.base if groups[word].first else 0)))
        elif word not in governed and word not in groups and could_be_verb(word):
            doubts.append(0.5 * finite)
    if not groups and 0 < reading.faults <= NO_MAIN_VERB and len(reading.words) < 5:
        return 0.9  # a short fragment, with nothing to shift
    certainty = 1 - max(doubts, default=0.0)
    return certainty * _TRUST_PER_FAULT**reading.faults * _TRUST_PER_PERSUASION**reading.persuasion
