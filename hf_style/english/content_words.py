"""Check, without a parser, that a rewrite has the content words of its sentence."""

import re
from collections import Counter
from collections.abc import Collection

from hf_style.english.inflection import lemma, readings
from hf_style.english.pronouns import FORMS
from hf_style.english.tokenizer import tokenize
from hf_style.text.spelling import word_set

_GRAMMAR = word_set(
    "am is are was were be been being have has had do does did done doing 'm 's 're 've 'd 'll ai "
    "yourselves themself hisself theyre theyve"
) | {form.lower() for forms in FORMS.values() for form in forms}
_SPACED_NOT = re.compile(r"n(?: ['’] ?|['’] )t\b", re.IGNORECASE)  # "doesn 't"
_SPELT_OUT = {"n't": "not", "ca": "can", "wo": "will", "sha": "shall"}


def changed_word(text: str, rewrite: str, free: Collection[str] = ()) -> str | None:
    """A reason to decline a rewrite that loses or adds a word, other than by inflecting it.

    Pronouns, forms of be, have and do, and the lower-case words in `free` may come and go.
    """
    old, new = _content(text), _content(rewrite)
    added = list((new - old).elements())
    for word in (old - new).elements():
        match = next((other for other in added if _stems(word) & _stems(other)), None)
        if match:
            added.remove(match)
        elif word not in free:
            return f'The rewrite would lose the word "{word}".'
    extra = next((word for word in added if word not in free), None)
    return extra and f'The rewrite would add or repeat the word "{extra}".'


def lower_words(text: str) -> list[str]:
    words = (
        _SPELT_OUT.get(token.lower, token.lower) for token in tokenize(_SPACED_NOT.sub("n't", text))
    )
    return [word.strip("_.") for word in words]


def _content(text: str) -> Counter[str]:
    words = lower_words(text)
    return Counter(w for w in words if w[:1].isalnum() and w not in _GRAMMAR)


def _stems(word: str) -> set[str]:
    forms = readings(word)
    stems = {word, forms.base, forms.plain, forms.third, forms.past, forms.participle}
    return {stem for stem in (*stems, lemma(word, "VBG")) if stem}
