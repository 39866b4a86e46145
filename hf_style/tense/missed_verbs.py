"""A second look at a sentence that parsed without a main verb, as "Doors slam." may."""

from hf_style.english.grammar.clauses import Clause, Kind, is_command
from hf_style.english.inflection import word_classes
from hf_style.english.tokens import Parse, Token, Word
from hf_style.tense.common_verbs import is_mostly_verb

MAX_PROBES = 2
_LEAST_ODDS = 0.03


def probes(words: Parse, clauses: list[Clause]) -> list[list[Token]]:
    """The tokens again, each time with an unmistakable verb shown in a likely word's place."""
    if any(clause.kind is Kind.MAIN for clause in clauses):
        return []
    if is_command(words.root) and words.root.tag_probability > 0.9:
        return []
    tokens = [word.token for word in words]
    found = []
    for word in sorted(words, key=_odds_of_verb, reverse=True)[:MAX_PROBES]:
        if _odds_of_verb(word) >= _LEAST_ODDS:
            shown = "writes" if word.forms.third else "wrote" if word.forms.past else "write"
            found.append([t.showing(shown) if t is word.token else t for t in tokens])
    return found


def _odds_of_verb(word: Word) -> float:
    before = word.neighbour(-1)
    if word.token.locked or not word.index or word.text[0].isupper() or not word.forms.finite:
        return 0.0
    if "VERB" not in word_classes(word.lower) or before.tag in ("DT", "PRP$", "POS", "IN", "TO"):
        return 0.0
    odds = word.odds.present + word.odds.past
    if word.forms.participle and not word.forms.plain:
        return odds if odds > 0.25 else 0.0  # "Her coat buttoned to the chin."
    agrees = before.tag in (("NN", "NNP") if word.forms.third else ("NNS",))
    is_sentence = not word.sentence[-1].supplied
    return max(odds, 0.05 * (agrees and is_sentence and is_mostly_verb(word.lower)))
