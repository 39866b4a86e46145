"""Mend a faulty parse by probing: show the parser an unambiguous word in a doubtful one's place.

"The guard locks up" may parse as three nouns; "The guard writes up" can't. A probe is kept if the
faults that it removes outweigh the tagger's odds against it.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from hf_style.english.grammar.asides import fix_commands
from hf_style.english.grammar.auxiliaries import AUXILIARIES
from hf_style.english.grammar.clauses import Clause, Kind, find_clauses
from hf_style.english.grammar.groups import find_groups
from hf_style.english.grammar.parsing import checked_parses
from hf_style.english.inflection import word_classes
from hf_style.english.parser import MAX_WORDS, Parser
from hf_style.english.tokens import Parse, Token, Word
from hf_style.tense.common_verbs import is_action, is_mostly_verb
from hf_style.tense.faults import fault_cost
from hf_style.tense.missed_verbs import SELDOM_VERBS, could_be_verb

MAX_ROUNDS = 3
MAX_PROBES = 5  # a round, for one stretch
_ODDS_WEIGHT = 0.4
_SIDE_WEIGHT = 0.25
_FINITE_TAGS = ("VBD", "VBZ", "VBP")
_LEAST_ODDS = 2e-4
_UNLIKELY = (
    1.5  # the cost of a verb that the dictionary lists only as a noun, or after an adjective
)
_TAGS = {"write": "VBP", "writes": "VBZ", "wrote": "VBD", "written": "VBN", "car": "NN"}
_STAND_IN_VERBS = ("write", "writes", "wrote")


@dataclass
class Stretch:
    """The narration of a sentence, or one quotation in it, with its clauses."""

    words: Parse
    clauses: list[Clause]
    faults: float = 0.0  # how far the parse is from a grammatical sentence
    persuasion: float = 0.0  # the cost of the probes that led to it
    commands: set[Word] = field(default_factory=set)  # the words of "(see Table 1)"

    @classmethod
    def of(cls, words: Parse, persuasion: float = 0.0) -> "Stretch":
        clauses = find_clauses(find_groups(words))
        commands = fix_commands(words, clauses)
        faults = fault_cost(words, clauses) if words else 0.0
        return cls(words, clauses, faults, persuasion, commands)

    @property
    def cost(self) -> float:
        return self.faults + self.persuasion

    @property
    def main_clauses(self) -> list[Clause]:
        """Those that have a tense to shift."""
        live = (c for c in self.clauses if not c.fixed and c.group.tense != "none")
        return [clause for clause in live if clause.kind is Kind.MAIN]


def repair(parser: Parser, stretches: Sequence[Stretch]) -> list[Stretch]:
    """The most plausible parse of each."""
    best = list(stretches)
    # The search goes on from the best probe even if it didn't pay, as one fault can hide another.
    frontier = {
        index: stretch
        for index, stretch in enumerate(best)
        if stretch.faults and len(stretch.words) <= MAX_WORDS
    }
    for _ in range(MAX_ROUNDS):
        trials = [
            (index, cost, tokens)
            for index, stretch in frontier.items()
            for cost, tokens in _probes(stretch, best[index].cost)
        ]
        frontier = {}
        trees = parse_probes(parser, [tokens for _, _, tokens in trials])
        for (index, cost, _), words in zip(trials, trees, strict=True):
            stretch = Stretch.of(words, cost + _side_effects(stretches[index].words, words))
            if _took(stretch) and (index not in frontier or stretch.cost < frontier[index].cost):
                frontier[index] = stretch
                best[index] = min(best[index], stretch, key=lambda other: other.cost)
    return best


def parse_probes(parser: Parser, runs: Sequence[Sequence[Token]]) -> list[Parse]:
    """Each stand-in gets the tag that it was chosen for, whatever the tagger makes of it."""
    parses = checked_parses(parser, runs)
    for word in (word for parse in parses for word in parse):
        shown = word.token.shown.lower()
        if shown != word.lower and shown in _TAGS and (word.tag, shown) != ("VB", "write"):
            word.tag = _TAGS[shown]
    return parses


def _side_effects(first: Parse, probed: Parse) -> float:
    """The cost of the other words that a probe has turned into finite verbs, or out of them."""
    cost = 0.0
    for old, new in zip(first, probed, strict=True):
        is_finite = new.tag in _FINITE_TAGS
        if new.token == old.token and is_finite != (old.tag in _FINITE_TAGS):
            odds = old.odds.present + old.odds.past
            cost -= _SIDE_WEIGHT * math.log(max(odds if is_finite else 1 - odds, _LEAST_ODDS))
    return cost


def _took(stretch: Stretch) -> bool:
    """Whether every stand-in verb became a verb group, and didn't only hide a fault."""
    verbs = {w for c in stretch.clauses for w in (c.group.finite, c.group.main, *c.group.sharers)}
    return all(
        word in verbs
        for word in stretch.words
        if word.token.shown in _STAND_IN_VERBS and word.lower != word.token.shown
    )


def _probes(stretch: Stretch, budget: float) -> list[tuple[float, list[Token]]]:
    tokens = [word.token for word in stretch.words]
    return [
        (total, [*tokens[:index], tokens[index].showing(shown), *tokens[index + 1 :]])
        for cost, index, shown in sorted(_swaps(stretch))[:MAX_PROBES]
        if (total := stretch.persuasion + cost) < budget
    ]


def _swaps(stretch: Stretch) -> Iterator[tuple[float, int, str]]:
    finite = {clause.group.finite for clause in stretch.clauses}
    for word in stretch.words:
        if word.token.locked or word.token.shown.lower() != word.lower:
            continue
        for odds, shown in _stand_ins(word, word in finite):
            cost = 0.3 - _ODDS_WEIGHT * math.log(max(odds, _LEAST_ODDS))
            if shown in _STAND_IN_VERBS:
                classes = word_classes(word.lower)
                cost += _UNLIKELY * (bool(classes) and "VERB" not in classes)
                before = word.neighbour(-1)
                counts = before.tag == "CD" and word.tag == "NNS" and before.lower != "one"
                cost += _UNLIKELY * (counts or word_classes(before.lower) == {"ADJ"})
            yield cost, word.index, shown if word.index else shown.capitalize()


def _stand_ins(word: Word, is_finite: bool) -> Iterator[tuple[float, str]]:
    """Words that force each other stretch, with the odds of that stretch."""
    forms, odds, classes = word.forms, word.odds, word_classes(word.lower)
    if word.lower == "'s" and not is_finite:
        odds_of_is = max(odds.present, _odds_of_is(word.neighbour(1)))
        yield from [(odds_of_is, "is")] * (odds_of_is >= 0.02)
    if word.lower in ("will", "can") and word.neighbour(-1).tag in ("JJ", "PRP", "POS", "NN", "DT"):
        yield 0.01, "car"
    if word.lower in AUXILIARIES:
        return
    if could_be_verb(word):
        floor = _least_odds_of_verb(word)
        if forms.third:
            yield max(odds.present, floor), "writes"
        if forms.past:
            yield max(odds.past + 0.2 * odds.participle, floor), "wrote"
        if forms.plain:
            yield max(odds.present + odds.base, floor / 3), "write"
    could_be_noun = ("NOUN" in classes or not classes) and not word.lower.endswith("ed")
    if word.is_verb and forms.finite and could_be_noun:
        yield max(1 - sum(odds), 0.01), "cars" if forms.third else "car"
    if is_finite and word.lower in SELDOM_VERBS and word.neighbour(-1).tag != "PRP":
        yield 0.3, "around"
    if is_finite and forms.participle:
        yield max(odds.participle, 0.01), "written"
    if word.tag == "JJ" and "NOUN" in classes and could_be_verb(word.neighbour(1)):
        yield 0.05, "car"


def _least_odds_of_verb(word: Word) -> float:
    """The tagger is overconfident, so what is known of the word sets a floor under its odds."""
    classes, before = word_classes(word.lower), word.neighbour(-1)
    if classes == {"VERB"}:
        return 0.03 if word.forms.third else 0.3  # the dictionary lacks some plurals
    if is_mostly_verb(word.lower) or (before.tag == "CC" and word.neighbour(-2).is_verb):
        return 0.03
    if before.tag in (",", "CC") and (word.dep == "nsubj" or is_action(word.lower)):
        return 0.01
    return 0.002 if "VERB" in classes else 0.0


def _odds_of_is(after: Word) -> float:
    """That an 's which was tagged as a possessive is a verb, from the word after it."""
    if after.lower.endswith("ing") or (after.forms.participle and not after.forms.base):
        return 0.3
    return 0.02 if "ADJ" in word_classes(after.lower) and after.text.islower() else 0.0
