"""What any tense model's draft must keep: every content word, and the spacing.

It works from spelling alone, so that a saved editor can carry it without a dictionary.
"""

import re
from collections import Counter
from functools import lru_cache

from hf_style.core.options import RewriteOptions
from hf_style.core.sentence import Sentence
from hf_style.tense.time_words import time_phrases
from hf_style.text.irregular_verbs import PARTICIPLES, PASTS
from hf_style.text.spelling import word_set

_WORD = re.compile(r"[^\W_]+")
_MARK = re.compile(r"(\s?)([^\w\s'’*])")
_CONTRACTION = re.compile(r"n ?['’] ?t\b|(?<=[\w ])['’](?:s|m|re|ve|ll|d)\b")
_RUN_TOGETHER = re.compile(
    r"\b(?:(it|he|she|that|there|what|where|who|how|here)s|(i)(?:m|ve|ll)"
    r"|(you|they|we|it|that)(?:(?<!we)re|ve|(?<!we)ll|(?<!we)d))\b"
)
_SPELT_OUT = {"wanna": "want", "dunno": "know", "gotta": "got", "gonna": "going"}
_AUXILIARIES = word_set(
    "am is are was were be been being do does did have has had will would shall can could may "
    "might must ai wo ca sha able to tis twas twill"
)
_NEGATIVE = re.compile(
    r"n ?['’] ?t\b|\b(?:not|cannot|dunno)\b"
    r"|\b(?:do|does|did|is|are|was|were|has|have|had|ca|wo|ai|could|would|must)nt\b"
)
_TIME_WORDS = word_set(
    "yesterday today tomorrow tonight last next this that the day night before after later ago "
    "in from now"
)
_OPTIONAL = ("going", "got")  # of "going to" and "have got"
_LY_VERBS = word_set(
    "rely apply supply reply fly comply imply multiply rally bully tally sully ally dally ply "
    "reapply misapply resupply sally jolly dolly belly dillydally overfly outfly"
)
_IRREGULAR = {
    form: {base for base in PASTS if form in PASTS[base] + PARTICIPLES[base]}
    for table in (PASTS, PARTICIPLES)
    for forms in table.values()
    for form in forms
}
_RARE = (
    "has:have abode:abide bereft:bereave besought:beseech blest:bless clove:cleave cloven:cleave "
    "girt:gird hewn:hew hove:heave sawn:saw shat:shit shaven:shave shod:shoe strewn:strew "
    "throve:thrive taxies:taxi"
)
_IRREGULAR |= {form: {base} for form, base in (pair.split(":") for pair in _RARE.split())}


def check_rewrite(sentence: Sentence, rewrite: str, options: RewriteOptions) -> str | None:
    old, new = sentence.text.lower(), rewrite.lower()
    if _MARK.findall(old) != _MARK.findall(new):
        return "The rewrite would change the sentence's punctuation or spacing."
    if len(_NEGATIVE.findall(old)) != len(_NEGATIVE.findall(new)):
        return "The rewrite would add or drop a 'not'."
    before, after = _content_words(old), _content_words(new)
    if before == after:
        return None
    gone, come = list((before - after).elements()), list((after - before).elements())
    free = {*_OPTIONAL, *(_TIME_WORDS if time_phrases(sentence) else ())}
    for word in gone:
        if twin := next((other for other in come if _bases(word) & _bases(other)), None):
            come.remove(twin)
        elif word not in free and not _bases(word) & {"do", "have"}:
            return f"The rewrite would lose the word {word!r}."
    for word in come:
        if word not in free and not _bases(word) & {"do", "have"}:
            return f"The rewrite would bring in the word {word!r}."
    return None


def _content_words(text: str) -> Counter[str]:
    text = _NEGATIVE.sub(lambda match: " know " if match[0] == "dunno" else " ", text)
    text = _RUN_TOGETHER.sub(r"\1\2\3", _CONTRACTION.sub(" ", text))
    words = (_SPELT_OUT.get(word, word) for word in _WORD.findall(text))
    return Counter(word for word in words if word not in _AUXILIARIES)


@lru_cache(20_000)
def _bases(word: str) -> frozenset[str]:
    """Each verb that the word could be a form of."""
    found = {word}
    for cut in range(len(word) - 1):  # a prefix, as in "overtook"
        found.update(word[:cut] + base for base in _IRREGULAR.get(word[cut:], ()))
    for ending in ("s", "es", "ed", "ing", "in"):
        stem = word.removesuffix(ending)
        if stem == word or not stem:
            continue
        if ending != "es" or stem.endswith(("s", "x", "z", "h", "o")):
            found.add(stem)
        if ending == "s":
            continue
        found.add(stem + "e")
        if stem[-1] in "iy":
            found.add(stem[:-1] + ("y" if stem[-1] == "i" else "ie"))
        if stem.endswith("ck") or (stem[-1] == stem[-2:-1] and stem[-1] not in "aeiou"):
            found.add(stem[:-1])
    return frozenset(b for b in found if not b.endswith("ly") or b in _LY_VERBS)
