"""The `pronouns` engine: every form of he and she becomes the target's."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from hf_style.core.attribute import Runtime
from hf_style.core.engine import Draft
from hf_style.core.options import RewriteOptions
from hf_style.core.sentence import Sentence
from hf_style.english.analyser import load_analyser
from hf_style.english.grammar.agreement import Person
from hf_style.english.grammar.groups import find_groups
from hf_style.english.grammar.parsing import parse_tokens, sentence_tokens, utterances
from hf_style.english.pronouns import (
    FORMS,
    PronounEdits,
    case_certainty,
    case_of,
    governed_by,
    pronoun_of,
)
from hf_style.english.tokens import Parse, Token, Word, stand_in
from hf_style.person.attributes import PRONOUN_STYLES
from hf_style.person.verbs import make_verbs_agree
from hf_style.text.spans import span_over
from hf_style.text.spelling import word_set

_GENDERED = re.compile(r"(?<![^\W_])(?:s?hes?|hi[ms](?:self)?|her(?:s|self)?)(?![^\W_])", re.I)
_EMOJI = re.compile("[\u2022\u2600-\u27bf\U0001f300-\U0001faff]")
_THEY = re.compile(r"\b(?:they|them|theirs?|themsel(?:f|ves))\b", re.I)
_TITLES = word_set(
    "majesty highness holiness excellency royal grace honour honor lordship ladyship eminence"
)


class PronounEngine:
    """Swaps he, she and they, and makes their verbs agree."""

    styles = PRONOUN_STYLES
    forkable = True
    context_free = True
    min_confidence = 0.3

    def __init__(self, runtime: Runtime | None = None) -> None:
        load_analyser()  # before any fork

    def rewrite_sentences(
        self, sentences: Sequence[Sentence], options: RewriteOptions
    ) -> list[Draft]:
        parsed = zip(sentences, _parse(sentences), strict=True)
        return [_draft(sentence, parses, options.to) for sentence, parses in parsed]

    def detect(self, sentences: Sequence[Sentence]) -> list[str | None]:
        """The commonest of he and she, or "they" for a sentence that has only that."""
        styles: list[str | None] = []
        for sentence, parses in zip(sentences, _parse(sentences), strict=True):
            keys = Counter(_gender(word, sentence) for parse in parses for word in parse)
            del keys[None]
            neutral = "they" if _THEY.search(sentence.text) else None
            styles.append(keys.most_common(1)[0][0] if keys else neutral)
        return styles


def _parse(sentences: Sequence[Sentence]) -> list[list[Parse]]:
    """The narration and each utterance, where they have a pronoun to change."""
    runs = [
        [
            _with_pauses(sentence, sentence_tokens(sentence, span, include_quotes=True))
            for span in (None, *utterances(sentence))
            if _GENDERED.search(sentence.text, *(span or ()))
        ]
        for sentence in sentences
    ]
    parses = iter(parse_tokens([tokens for each in runs for tokens in each]))
    return [[next(parses) for _ in each] for each in runs]


def _with_pauses(sentence: Sentence, tokens: list[Token]) -> list[Token]:
    """An emoji between words does the work of a comma, unless it is the noun: "his 🐶"."""
    shown = tokens[:1]
    for before, token in pairwise(tokens):
        between_words = before.text[-1].isalnum() and token.text[0].isalnum()
        if between_words and _EMOJI.search(sentence.text, before.end, token.start):
            shown.append(stand_in("dog" if before.lower == "his" else ",", before.end, before.end))
        shown.append(token)
    return shown


def _gender(word: Word, sentence: Sentence) -> str | None:
    key = pronoun_of(word)
    if key not in ("he", "she") or span_over(sentence.protected, word.start, word.end):
        return None
    before, after = word.neighbour(-1), word.neighbour(1)
    if (
        word.lower == "he"
        and "he" in (before.lower, after.lower)
        and not after.neighbour(1).is_verb
    ):
        return None if not after.is_verb else key  # laughter
    if after.text == "-" and after.start == word.end and after.end == after.neighbour(1).start:
        return None  # "He-Man"
    if not word.text.istitle():
        return key
    is_title = word.lower in ("her", "his") and after.text.istitle() and after.lower in _TITLES
    is_surname = word.lower == "he" and word.tag == "NNP" and word.tag_probability > 0.8
    return None if is_title or is_surname else key


def _draft(sentence: Sentence, parses: list[Parse], to: str) -> Draft:
    edits, forms, doubts = PronounEdits(sentence), FORMS[to], [(1.0, "")]
    for parse in parses:
        groups, done = find_groups(parse), -1
        for word in parse:
            key = _gender(word, sentence)
            if key is None or word.index <= done:
                continue
            first, last = _both_genders(word, sentence)
            if key == to and first is last:
                continue
            done, case = last.index, case_of(last, groups)
            reason = f'It isn\'t clear whether "{last.text}" belongs with the next word.'
            doubts.append((case_certainty(last), reason))
            new = getattr(forms, case)
            if first is last:
                edits.replace(word, new)
                governed = governed_by(word, groups)
            else:
                capital = sentence.text[first.start : last.end].lstrip("(")[0].isupper()
                edits.write(first, new.capitalize() if capital else new, last)
                governed = [g for g in groups if g.subject in parse[first.index : done + 1]]
            if case == "subject" and forms.person is Person.PLURAL:
                doubts.append(make_verbs_agree(governed, groups, Person.PLURAL, edits))
    confidence, reason = min(doubts)
    return Draft(edits.edits(), round(confidence, 3), reason=reason)


def _both_genders(word: Word, sentence: Sentence) -> tuple[Word, Word]:
    """The ends of "he or she", "his/her", "s/he" or "(s)he", which become one pronoun."""
    before = sentence.text[max(word.start - 3, 0) : word.start].lower()
    if word.lower == "he" and (before == "(s)" or re.search(r"\bs/$", before)):
        return word.neighbour(-3 if before == "(s)" else -2), word
    other = word.neighbour(2)
    paired = {word.lower, other.lower} in (
        *({"he", "she"}, {"him", "her"}, {"his", "her"}, {"his", "hers"}),
        *({"himself", "herself"}, {"him", "herself"}),
    )
    return (word, other) if paired and word.neighbour(1).lower in ("or", "/") else (word, word)
