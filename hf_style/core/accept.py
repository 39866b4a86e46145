"""Accept or decline a draft, whole."""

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

    if (confidence := round(float(draft.confidence), 3)) != draft.confidence:
        draft = replace(draft, confidence=confidence)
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
    verbatim = set(sentence.verbatim)
    spans = ((sentence.text[slice(*span)], span in verbatim) for span in sentence.protected)
    for span, is_verbatim in dict.fromkeys(spans):
        # A phrase that moves to or from the front may change its first letter's case.
        forms = {span} if is_verbatim else {span, span[0].swapcase() + span[1:]}
        if sum(_count(form, rewrite) - _count(form, sentence.text) for form in forms):
            shown = " ".join(span.split())[:60]
            named = repr(shown) if shown.isprintable() else "a link, a note or code"
            return f"The rewrite would change or repeat {named}, which must stay as typed."
    return None


def _count(span: str, text: str) -> int:
    """How often it stands in the text, and not as part of a longer word."""
    count, start = 0, text.find(span)
    while start >= 0:
        end = start + len(span)
        joins_left = span[0].isalnum() and text[start - 1 : start].isalnum()
        if joins_left or (span[-1].isalnum() and text[end : end + 1].isalnum()):
            start = text.find(span, start + 1)
        else:
            count, start = count + 1, text.find(span, end)
    return count
