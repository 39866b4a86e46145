"""Rewrite sentences in another style and back, to keep only those that return as they were."""

import re
from collections.abc import Sequence
from functools import cache

from hf_style.core.results import DOUBTFUL
from hf_style.rewriting.rewriter import Rewriter

NO_WAY_BACK = "doesn't convert back to itself"
_CONTRACTIONS = (
    (r"\bwon't", "will not"),
    (r"\bcan(?:'t|not)", "can not"),
    (r"n't\b", " not"),
    (r"'m\b", " am"),
    (r"'re\b", " are"),
    (r"'ve\b", " have"),
    (r"'ll\b", " will"),
    (r" (?:is|has)\b", "'s"),  # "'s" and "'d" each stand for two words
    (r" (?:had|would)\b", "'d"),
)


@cache
def _rewriter() -> Rewriter:
    return Rewriter()


def sure_rewrites(texts: Sequence[str], to: str) -> dict[str, str]:
    """The texts that change without a doubt or a warning, each with its rewrite."""
    results = _rewriter().rewrite_many(texts, to=to, min_confidence=DOUBTFUL)
    pairs = zip(texts, results, strict=True)
    return {text: result.text for text, result in pairs if result.changed and not result.notes}


def same_but_for_contractions(first: str, second: str) -> bool:
    return first == second or _levelled(first) == _levelled(second)


def _levelled(text: str) -> str:
    text = text.replace("’", "'")
    for pattern, plain in _CONTRACTIONS:
        text = re.sub(pattern, plain, text)
    return text
