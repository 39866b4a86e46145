"""The lemmas of words and the forms of verbs, known or newly coined. Words are in lower case."""

import re
from functools import lru_cache
from pathlib import Path
from typing import Any

from hf_style.text.dictionary import Dictionary
from hf_style.text.irregular_verbs import PASTS
from hf_style.text.verb_forms import CACHED_WORDS, Inflector, Readings, third_person

__all__ = ["Readings", "third_person"]

DICTIONARY = Path(__file__).with_name("dictionary.tsv")
_BE = {"VB": "be", "VBP": "are", "VBZ": "is", "VBD": "was", "VBN": "been", "VBG": "being"}
_FORMS_OF_BE = frozenset([*_BE.values(), "am", "were", "ai"])
_READINGS_BY_TAG = {
    "VBD": ("past", "participle"),
    "VBN": ("participle", "past"),
    "VBZ": ("third",),
}
_CLASS_BY_TAG = {"NNS": "NOUN", "JJR": "ADJ", "JJS": "ADJ", "RBR": "ADV", "RBS": "ADV"}


_dictionary = Dictionary(lambda: DICTIONARY.read_text(encoding="utf-8"))
_lemmas = _dictionary.lemmas
_inflector = Inflector(_lemmas, _dictionary.pasts)
readings = _inflector.readings
past_participle = _inflector.past_participle
word_classes = _inflector.word_classes
is_plural_noun = _inflector.is_plural_noun


def is_verb(word: str) -> bool:
    """Whether the dictionary lists the word as a form of a verb."""
    return "VERB" in word_classes(word)


def past_tense(verb: str, british: bool = False) -> str:
    return "was" if verb == "be" else _inflector.past_tense(verb, british)


@lru_cache(CACHED_WORDS)
def present_participle(verb: str, british: bool = False) -> str:
    prefix, stem = _inflector.split_prefix(verb)
    past = past_tense(verb, british)
    if stem not in PASTS and past[:-3] == verb and past.endswith("ed"):  # "travelled", "panicked"
        return past[:-2] + "ing"
    if (stem in PASTS or stem.endswith("e")) and (listed := _dictionary.present_participles(stem)):
        return prefix + listed[0]
    if stem.endswith("ie"):
        return verb[:-2] + "ying"
    return (verb[:-1] if re.search(r".[^eoy]e$", stem) else verb) + "ing"


def inflect(verb: str, tag: str, british: bool = False) -> str:
    """The form of a lemma that a Penn tag names. "be" gives "are" and "was", so mind agreement."""
    if verb == "be":
        return _BE[tag]
    if tag == "VBZ":
        return third_person(verb)
    if tag == "VBG":
        return present_participle(verb, british)
    if tag == "VBN":
        return past_participle(verb, british)
    return past_tense(verb, british) if tag == "VBD" else verb


@lru_cache(CACHED_WORDS)
def lemma(word: str, tag: str) -> str:
    """The dictionary form of a word with this Penn tag."""
    if tag.startswith("VB") and word in _FORMS_OF_BE:
        return "be"
    if tag in _READINGS_BY_TAG:
        forms = readings(word)
        return next(filter(None, (getattr(forms, name) for name in _READINGS_BY_TAG[tag])), word)
    if tag == "VBG":
        return _without_ing(word[:-1] + "g" if word.endswith("in'") else word)
    if tag not in _CLASS_BY_TAG:
        return word
    head, hyphen, last = word.rpartition("-")
    if listed := _lemmas(last).get(_CLASS_BY_TAG[tag]):
        return head + hyphen + min(listed, key=lambda noun: not noun.endswith("f"))  # "leaves"
    return (readings(word).third or word) if tag == "NNS" else word


def _without_ing(word: str) -> str:
    head, hyphen, last = word.rpartition("-")
    if not last.endswith("ing") or len(last) < 5:
        return word
    verbs = [verb for verb in _lemmas(last).get("VERB", ()) if verb != last]
    fitting = [verb for verb in verbs if present_participle(verb) == last]
    if len(fitting) == 1 or len(verbs) == 1:
        return head + hyphen + (fitting or verbs)[0]
    return head + hyphen + (readings(last[:-3] + "ed").past or [*verbs, last[:-3]][0])


def dictionary_table() -> dict[str, Any]:
    """The dictionary as `Inflector.from_table` takes it, for an editor to carry."""
    words = _dictionary.words()
    pasts = {word: listed for word in words if (listed := _dictionary.pasts(word))}
    return {"lemmas": {word: _lemmas(word) for word in words}, "pasts": pasts}
