"""The forms of a verb, known or newly coined. Words are in lower case."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from hf_style.text.irregular_verbs import BASE_OF_PARTICIPLE, BASE_OF_PAST, PARTICIPLES, PASTS

_PREFIX = re.compile(
    r"(?:re|un|out|over|under|mis|with|fore|for|up|off|co|pre|inter|baby|house|proof|ghost|sight"
    r"|trouble|type|breast|sleep|gas|spot|pod|web|in|par|way)(?=.{2})"
)
_SHORT_SYLLABLE = re.compile(r"(?:[^aeiou]|qu)*[aeiou][bdfgklmnprstvz]")
_SINGLE_L = re.compile(r".*[aeiouy].*(?:[^aeiou][aeio]|u[ae]|ia)l|(?:fue|due|dia)l")
_FINAL_STRESS = re.compile(r".*(?:pel|trol|tol|cel(?<=excel)|rebel|nul|enrol|stil|fil|ppal|thral)")
_BE = {"is": "third", "am": "plain", "are": "plain", "was": "past", "were": "past"}
_USUAL = ("route", "axe", "whir")  # not "rout", "ax" and "whirr", which the dictionary puts first
CACHED_WORDS = 100_000


class Readings(NamedTuple):
    """For each form that a word can be, the verb that it is then a form of."""

    base: str | None = None
    plain: str | None = None  # the present without -s
    third: str | None = None
    past: str | None = None
    participle: str | None = None

    @property
    def finite(self) -> bool:
        return bool(self.plain or self.third or self.past)


def third_person(verb: str) -> str:
    if verb.rpartition("-")[2] == "have":
        return verb[:-2] + "s"
    if re.search(r"[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    if verb.endswith(("quiz", "whiz")):
        return verb + "zes"
    takes_es = re.search(r"(?:[sxz]|sh|(?<!stoma)ch|go|do|echo|veto)$", verb)
    return verb + ("es" if takes_es else "s")


class Inflector:
    """Rules over a dictionary, which gives a word's lemmas by class and a verb's past forms."""

    def __init__(
        self,
        lemmas: Callable[[str], Mapping[str, Sequence[str]]],
        listed_pasts: Callable[[str], Sequence[str] | None],
    ) -> None:
        self._lemmas = lru_cache(CACHED_WORDS)(lemmas)
        self._listed_pasts = listed_pasts
        self.readings = lru_cache(CACHED_WORDS)(self._readings)
        self.past_tense = lru_cache(CACHED_WORDS)(self._past_tense)

    @classmethod
    def from_table(cls, table: Mapping[str, Mapping]) -> "Inflector":
        """From the dictionary as plain data: `lemmas` and `pasts`, each by word."""
        return cls(lambda word: table["lemmas"].get(word, {}), table["pasts"].get)

    def reinflect(self, word: str, source: str, target: str, british: bool = False) -> str | None:
        """From base, third or past to another form. None if the word can't be that form."""
        verb = getattr(self.readings(word), source)
        if verb is None or verb == "be":
            return None
        if target == "past":
            return self.past_tense(verb, british)
        if target == "participle":
            return self.past_participle(verb, british)
        return third_person(verb) if target == "third" else verb

    def past_participle(self, verb: str, british: bool = False) -> str:
        if verb in ("be", "forget", "beget"):
            return "been" if verb == "be" else verb[:-2] + "otten"
        prefix, stem = self.split_prefix(verb)
        if stem not in PARTICIPLES or PARTICIPLES[stem] == PASTS[stem]:
            return self.past_tense(verb, british)
        return prefix + PARTICIPLES[stem][0]

    def word_classes(self, word: str) -> set[str]:
        """What the dictionary lists the word as: VERB, NOUN, ADJ, ADV. Empty if it is unknown."""
        return set(self._lemmas(word.rpartition("-")[2]))

    def is_plural_noun(self, word: str) -> bool:
        word = word.rpartition("-")[2]
        if singulars := self._lemmas(word).get("NOUN"):
            return singulars[0] != word
        return word.endswith("s") and not word.endswith(("ss", "us", "is"))

    def _readings(self, word: str) -> Readings:
        """How the word would read if it were a verb."""
        if word in _BE:
            return Readings(**{_BE[word]: "be"})
        if word in ("be", "been"):
            return Readings(base="be") if word == "be" else Readings(participle="be")
        if not word[-1:].isalpha():
            return Readings()
        prefix, stem = self.split_prefix(word)
        verbs = self._lemmas(stem).get("VERB", ())
        if prefix:
            return Readings(*(verb and prefix + verb for verb in self.readings(stem)))
        if word in BASE_OF_PAST or word in BASE_OF_PARTICIPLE or word in PASTS:
            base = word if word in PASTS or word in verbs else None
            return Readings(base, base, None, BASE_OF_PAST.get(word), BASE_OF_PARTICIPLE.get(word))
        if word in verbs and (not word.endswith("ed") or len(verbs) == 1):
            return Readings(word, word)
        if word.endswith("ing"):
            return Readings()
        if word.endswith("s") and not word.endswith(("ss", "us")):
            fitting = [verb for verb in verbs if third_person(verb) == word]
            return Readings(third=next(iter([*fitting, *verbs]), None) or self._without_s(word))
        if (
            word.endswith("eed")
            and not verbs
            or word in ("weed", "ashamed")
            or set(self._lemmas(word)) == {"NOUN"}
        ):
            return Readings(word, word)
        if word.endswith("ed") or verbs:
            others = sorted((verb for verb in verbs if verb != word), key=lambda v: v not in _USUAL)
            verb = others[0] if others else self._without_ed(word)
            return Readings(past=verb, participle=verb)
        return Readings(word, word)

    def split_prefix(self, word: str) -> tuple[str, str]:
        """("re", "wrote") or ("dry-", "cleans"), where the stem decides how the word inflects."""
        head, hyphen, stem = word.rpartition("-")
        if hyphen:
            return head + hyphen, stem
        for match in (_PREFIX.match(word), re.match("fore|under|inter|for", word)):
            stem = word[match.end() :] if match else ""
            base = stem if stem in PASTS else BASE_OF_PAST.get(stem) or BASE_OF_PARTICIPLE.get(stem)
            verbs = self._lemmas(word).get("VERB")
            if (
                match
                and base
                and (not verbs or match[0] + base in verbs)
                and self._inflects_like(match[0], base)
            ):
                return match[0], stem
        if not self._lemmas(word) and not word.endswith("ed"):  # a new compound, such as "speedrun"
            for cut in range(4, len(word) - 2):
                is_irregular = word[cut:] in PASTS or word[cut:] in BASE_OF_PAST
                if is_irregular and self._lemmas(word[:cut]):
                    return word[:cut], word[cut:]
        return "", word

    def _inflects_like(self, prefix: str, base: str) -> bool:
        listed = self._listed_pasts(prefix + base)
        if not listed:
            return not self._lemmas(prefix + base) and len(base) > 2
        return prefix + base != "relay" and any(
            prefix + form in listed for form in PASTS[base][:1] + PARTICIPLES[base][:1]
        )

    def _without_s(self, word: str) -> str:
        if nouns := [
            noun for noun in self._lemmas(word).get("NOUN", ()) if third_person(noun) == word
        ]:
            return nouns[0]
        if word.endswith("ies"):
            return word[:-3] + "y"
        return (
            word[:-2]
            if word.endswith(("sses", "shes", "ches", "xes", "zzes", "oes"))
            else word[:-1]
        )

    def _without_ed(self, word: str) -> str:
        stem = word[:-2]
        if word.endswith("ied"):
            return word[:-3] + "y"
        if re.search(r"([bdgkmnprtv])\1$|ick$(?<=...ick)(?<!click)", stem) and not self._lemmas(
            stem
        ):
            return stem[:-1]
        guesses = [stem + "e"] if _SHORT_SYLLABLE.fullmatch(stem) else [stem, stem + "e"]
        # The longest known ending decides: "unfriend", "upvote", "livestream".
        for skipped in range(max(len(stem) - 2, 1)):
            for guess in guesses:
                ending = guess[skipped:]
                if (len(ending) > 3 or not skipped) and any(
                    ending in v for v in self._lemmas(ending).values()
                ):
                    return guess
        needs_e = re.search(
            r"(?:[cvu]|[^s]s|[^z]z|dg|[^aeiourlw]l|[^aeiou](?:at|[aiouy][kp]))$", stem
        )
        return stem + "e" if needs_e else guesses[0]

    def _past_tense(self, verb: str, british: bool = False) -> str:
        prefix, stem = self.split_prefix(verb)
        if stem in PASTS:
            return prefix + ("fit" if stem == "fit" and not british else PASTS[stem][0])
        if stem not in ("parallel", "unparallel") and _SINGLE_L.fullmatch(stem):
            return verb + ("led" if british or _FINAL_STRESS.fullmatch(stem) else "ed")
        if stem.endswith("ic"):
            return verb + "ked"
        if listed := self._listed_pasts(stem):
            regular = [form for form in listed if form.endswith("ed") and form != stem]
            if regular:
                return prefix + regular[0]
        if stem.endswith("e"):
            return verb + "d"
        if re.search(r"[^aeiou]y$", stem):
            return verb[:-1] + "ied"

        return verb + (stem[-1] if self._doubles(stem) else "") + "ed"

    def _doubles(self, verb: str) -> bool:
        """One short syllable ("vlog"), alone or at the end of a compound ("unzip", "photoshop")."""
        if _SHORT_SYLLABLE.fullmatch(verb):
            return True
        return any(
            _SHORT_SYLLABLE.fullmatch(verb[cut:])
            and "VERB" in self._lemmas(verb[cut:])
            and (self._lemmas(verb[:cut]) or verb[:cut] in ("re", "un", "de", "pre", "geo"))
            for cut in range(2, len(verb) - 2)
        )
