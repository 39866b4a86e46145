"""From sentences to their clauses."""

from collections.abc import Sequence
from dataclasses import dataclass

from hf_style.core.sentence import Sentence
from hf_style.english.grammar.asides import without_markers
from hf_style.english.grammar.clauses import Clause
from hf_style.english.grammar.language import is_english
from hf_style.english.grammar.parsing import parse_tokens, sentence_tokens, utterances
from hf_style.english.parser import Parser
from hf_style.english.tokens import Parse
from hf_style.tense.bullets import is_label, with_subject, without_prefix
from hf_style.tense.repair import Stretch, parse_probes, repair

_READ_AS_NOUN = 2.2  # the persuasion that it takes to make a line's first noun its verb


@dataclass
class Analysis:
    sentence: Sentence
    stretches: list[Stretch]  # the narration comes first

    @property
    def clauses(self) -> list[Clause]:
        return [clause for stretch in self.stretches for clause in stretch.clauses]

    @property
    def tense(self) -> str | None:
        """That of the first main verb that has one."""
        return next((c.group.tense for s in self.stretches for c in s.main_clauses), None)


def analyse(
    parser: Parser,
    sentences: Sequence[Sentence],
    *,
    bullets: bool = False,
    include_quotes: bool = False,
) -> list[Analysis]:
    owners, runs = [], []
    for index, sentence in enumerate(sentences):
        narration = sentence_tokens(sentence, include_quotes=include_quotes)
        spoken = utterances(sentence) if include_quotes else []
        narration = without_prefix(narration, sentence) if is_english(narration) else []
        narration = without_markers(narration, sentence.text)
        runs += [narration, *(sentence_tokens(sentence, span) for span in spoken)]
        owners += [index] * (1 + len(spoken))
    stretches = [Stretch.of(words) for words in parse_tokens(runs, parser)]
    supplied = {}
    for place, stretch in enumerate(stretches):
        sentence = sentences[owners[place]]
        if not stretch.words:
            continue
        if is_label(stretch.words, sentence, bullets):
            stretches[place] = Stretch(Parse(), [])
        elif tokens := with_subject(stretch.words, stretch.clauses, sentence, bullets):
            supplied[place] = tokens
    for place, words in zip(supplied, parse_probes(parser, [*supplied.values()]), strict=True):
        was_noun = stretches[place].words[0].tag[:2] == "NN"
        stretches[place] = Stretch.of(words, _READ_AS_NOUN * was_noun)
    stretches = repair(parser, stretches)
    analyses = [Analysis(sentence, []) for sentence in sentences]
    for index, stretch in zip(owners, stretches, strict=True):
        analyses[index].stretches.append(stretch)
    return analyses
