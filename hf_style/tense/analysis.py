"""From sentences to their clauses."""

from collections.abc import Sequence
from dataclasses import dataclass

from hf_style.core.sentence import Sentence
from hf_style.english.grammar.clauses import Clause, Kind, find_clauses
from hf_style.english.grammar.groups import find_groups
from hf_style.english.grammar.parsing import parse_tokens, sentence_tokens, utterances
from hf_style.english.parser import Parser
from hf_style.english.tokens import Parse
from hf_style.tense.bullets import is_label, with_subject, without_prefix
from hf_style.tense.missed_verbs import probes


@dataclass
class Stretch:
    """The narration of a sentence, or one quotation in it."""

    words: Parse
    clauses: list[Clause]
    guessed: bool = False  # its main verb was first read as something else

    @classmethod
    def of(cls, words: Parse, guessed: bool = False) -> "Stretch":
        return cls(words, find_clauses(find_groups(words)), guessed)

    @property
    def main_clauses(self) -> list[Clause]:
        """Those that have a tense to shift."""
        live = (c for c in self.clauses if not c.fixed and c.group.tense != "none")
        return [clause for clause in live if clause.kind is Kind.MAIN]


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
        if any(token.lower[0].isalpha() and not token.locked for token in narration):
            narration = without_prefix(narration, sentence)
        else:
            narration = []
        runs += [narration, *(sentence_tokens(sentence, span) for span in spoken)]
        owners += [index] * (1 + len(spoken))
    stretches = [Stretch.of(words) for words in parse_tokens(runs, parser)]
    retries = []
    for place, stretch in enumerate(stretches):
        sentence = sentences[owners[place]]
        if not stretch.words:
            continue
        if tokens := with_subject(stretch.words, stretch.clauses, sentence, bullets):
            retries.append((place, tokens, False))
        elif is_label(stretch.words, sentence, bullets):
            stretch.clauses = []
        elif not (bullets or sentence.bullet or sentence.heading):
            retries += ((place, tokens, True) for tokens in probes(stretch.words, stretch.clauses))
    parses = parse_tokens([tokens for _, tokens, _ in retries], parser)
    # Backwards, so that a stretch's likeliest probe is the one that stays.
    for (place, _, guessed), words in reversed(list(zip(retries, parses, strict=True))):
        retried = Stretch.of(words, guessed)
        mains = [clause.group for clause in retried.main_clauses]
        if not guessed or any(group.subject and not group.disagrees for group in mains):
            stretches[place] = retried
    analyses = [Analysis(sentence, []) for sentence in sentences]
    for index, stretch in zip(owners, stretches, strict=True):
        analyses[index].stretches.append(stretch)
    return analyses
