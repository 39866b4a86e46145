"""The forms of verbs, on lemminflect's dictionary."""

from typing import Any

import lemminflect

from hf_style.text.verb_forms import Inflector, Readings, third_person

__all__ = ["Readings", "third_person"]


def _listed_pasts(verb: str) -> tuple[str, ...] | None:
    return lemminflect.getAllInflections(verb, upos="VERB").get("VBD")


_inflector = Inflector(lemminflect.getAllLemmas, _listed_pasts)
readings = _inflector.readings
past_tense = _inflector.past_tense
word_classes = _inflector.word_classes
is_plural_noun = _inflector.is_plural_noun


def dictionary_table() -> dict[str, Any]:
    """The dictionary as `Inflector.from_table` takes it, for a model to carry."""
    lemmatizer = lemminflect.Lemmatizer()
    words = {*lemmatizer._getLemmaDict(), *lemmatizer._getOverridesDict()}
    lemmas = {word: lemminflect.getAllLemmas(word) for word in sorted(words) if word.islower()}
    pasts = {word: listed for word in lemmas if (listed := _listed_pasts(word))}
    return {"lemmas": lemmas, "pasts": pasts}
