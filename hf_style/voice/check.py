"""A change of voice moves and inflects words. It loses none and doubles none."""

import re
from collections import Counter

from hf_style.english.inflection import lemma, readings
from hf_style.text.spelling import word_set

_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_CLITIC = re.compile(r"(?<=\w)['’](?:s|m|re|ve|ll|d)\b")
_NEGATIVE = re.compile(
    r"\b(ai|ca|wo|sha|is|are|was|were|do|does|did|has|have|had|[cw]ould|should|must|might)"
    r"(?:n['’]?t|nnot)\b"
)
# Case, agreement and a repeated subject may add or remove these.
_GRAMMAR = word_set(
    "i me you he him she her it we us they them who whom by to for am is are was were be been "
    "being get gets got gotten getting do does did done doing have has had ai ca wo sha will would "
    "shall should can could may might must im ive youre youve hes shes theyre theyve weve"
)


def changed_content(text: str, rewrite: str, agent: str = "") -> str | None:
    """The reason to decline a rewrite, or None. The words of `agent` may come and go."""
    old, new = _content(text), _content(rewrite)
    lost, added = list((old - new).elements()), list((new - old).elements())
    for word in lost[:]:
        if match := next((other for other in added if _stems(word) & _stems(other)), None):
            lost.remove(word)
            added.remove(match)
    free = _content(agent)
    for words, fault in ((lost, "lose"), (added, "add or repeat")):
        if word := next((word for word in words if word not in free), None):
            return f"The rewrite would {fault} the word {word!r}."
    return None


def _content(text: str) -> Counter[str]:
    spelt_out = _CLITIC.sub("", _NEGATIVE.sub(r"\1 not", text.lower()))
    return Counter(word for word in _WORD.findall(spelt_out) if word not in _GRAMMAR)


def _stems(word: str) -> set[str]:
    return {word, lemma(word, "VBG"), *filter(None, readings(word))}
