"""Accept or decline a draft, whole."""

import re
from dataclasses import replace

from hf_style.core.attribute import Attribute
from hf_style.core.edits import Edit, apply_edits
from hf_style.core.engine import Draft
from hf_style.core.options import RewriteOptions
from hf_style.core.sentence import Sentence

UNSURE = "The model isn't sure enough of its rewrite."


def reviewed(
    sentence: Sentence, draft: Draft, options: RewriteOptions, attribute: Attribute | None
) -> Draft:
    """The draft, marked as declined if it can't be given out, and without faulty alternatives."""

    def fault(edits: list[Edit]) -> str | None:
        if not edits:
            return None
        rewrite = apply_edits(sentence.text, edits)
        check = attribute and attribute.check
        return _lost_span(sentence, rewrite) or (
            check(sentence, rewrite, options) if check else None
        )

    if draft.alternatives:
        draft = replace(draft, alternatives=[e for e in draft.alternatives if not fault(e)])
    if draft.declined or not draft.edits:
        return draft
    if reason := fault(draft.edits):
        # A draft that is known to be wrong isn't worth showing.
        return replace(draft, edits=[], confidence=0.0, reason=reason, declined=True)
    if draft.confidence < (options.min_confidence or 0):
        return replace(draft, reason=draft.reason or UNSURE, declined=True)
    return draft


def _lost_span(sentence: Sentence, rewrite: str) -> str | None:
    """Each protected span must stand in the rewrite as often as in the sentence, anywhere."""
    for start, end in sentence.protected:
        span = sentence.text[start:end]
        # A phrase that moves to or from the front may change its first letter's case.
        first = re.escape(span[0])
        first = first if (start, end) in sentence.verbatim else f"(?i:{first})"
        left, right = r"(?<![^\W_])" * span[0].isalnum(), r"(?![^\W_])" * span[-1].isalnum()
        pattern = re.compile(left + first + re.escape(span[1:]) + right)
        if len(pattern.findall(rewrite)) != len(pattern.findall(sentence.text)):
            shown = " ".join(span.split())[:60]
            named = repr(shown) if shown.isprintable() else "a link, a note or code"
            return f"The rewrite would change or repeat {named}, which must stay as typed."
    return None
