"""The corpus of sentences in the active and the passive."""

import re
from collections.abc import Sequence

from hf_style.corpora.parallel.corpus import ParallelCorpus, Versions
from hf_style.corpora.parallel.round_trip import (
    NO_WAY_BACK,
    same_but_for_contractions,
    sure_rewrites,
)
from hf_style.english.grammar.subjects import SUBJECT_PRONOUNS
from hf_style.english.inflection import is_verb, lemma, readings, word_classes
from hf_style.text.spelling import word_set
from hf_style.voice.attributes import VOICES
from hf_style.voice.verbs import INTRANSITIVE, SEMI_MODALS, STATES

_PASSIVE = re.compile(r"\b(?:am|is|are|was|were|be|been|being)(?:n['’]t)? .*\bby ")
_NO_OBJECT = STATES | INTRANSITIVE | word_set("do will can may think seem say")
_BE = re.compile(r"^(?:am|is|are|was|were)|['’](?:m|s|re)$")
_SUBORDINATORS = word_set("that if when because who which what where how why while")
_STARTS_OBJECT = word_set(
    "a an the my your his her its our their this these those some me you him it us them up out off"
)
_BEFORE_NOUN = word_set("a an the my your his its our their of in on at for with very")
_STARTS_NO_OBJECT = word_set(
    "to in on at for with from of about by like as into than and or but if when what how why where "
    "who i he she we they is are was were has have had be been not so very too here there now"
)


def convert_chunk(texts: Sequence[str]) -> list[Versions | str]:
    """For each text, its versions or the reason to drop it."""
    results: dict[str, Versions | str] = {}
    for style, other, likely in (
        ("active", "passive", _may_have_object),
        ("passive", "active", _PASSIVE.search),
    ):
        candidates = [t for t in texts if not isinstance(results.get(t), Versions) and likely(t)]
        there = sure_rewrites(candidates, other)
        back = sure_rewrites(list(there.values()), style)
        results |= {text: "can't turn, or doubtful" for text in candidates if text not in results}
        for text, rewrite in there.items():
            results[text] = NO_WAY_BACK
            if same_but_for_contractions(text, returned := back.get(rewrite, "")):
                versions = {style: text, other: rewrite}
                results[text] = Versions(style, versions, {**versions, style: returned}, [])
    return [results.get(text, "no object or by-phrase") for text in texts]


def _may_have_object(text: str) -> bool:
    """A test without the analyser, which spares it most sentences."""
    words = re.findall(r"[\w'’-]+|[^\w\s]", text.lower())
    has_be = False
    for index in range(1, len(words) - 1):
        before, word, after = words[index - 1 : index + 2]
        has_be = has_be or bool(_BE.search(before))
        if before in _SUBORDINATORS and index > 1 and "," not in words[index:]:
            return False
        if before in _BEFORE_NOUN or after in _STARTS_NO_OBJECT or not after[0].isalnum():
            continue
        is_infinitive = before == "to" and words[index - 2] not in SEMI_MODALS
        if is_infinitive or (word.endswith("ing") and not has_be) or not is_verb(word):
            continue
        is_noun = "NOUN" in word_classes(word) and not readings(word).past
        is_noun = is_noun and after not in _STARTS_OBJECT and before not in SUBJECT_PRONOUNS
        if not is_noun and _NO_OBJECT.isdisjoint({*readings(word), lemma(word, "VBG")}):
            return True
    return False


CORPUS = ParallelCorpus(
    name="voice",
    convert=convert_chunk,
    configs={"all": VOICES},
    title="English voice pairs",
    about="""\
{sentences:,} English sentences, each in the active and in the passive with its by-phrase.
**The targets are rule-generated**, by the `voice` grammar of `hf-style`. Only one version of each
sentence was written by a person, and it may be on either side of a pair. A pair is kept only if the
grammar has no doubt about it and turns the rewrite back into the sentence, contractions aside. So
the corpus leans to short, plain sentences, and many passives are correct but unidiomatic.""",
)
