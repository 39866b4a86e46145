"""Turn a retyped sentence back into prose, with its links, notes and code in place."""

import re
from collections.abc import Callable

from hf_style.core.edits import Edit, Offsets, apply_edits
from hf_style.core.errors import UserError
from hf_style.text.diff import edits_between
from hf_style.text.placeholders import PLACEHOLDER

MAX_RETYPED_CHARACTERS = 10_000


def retyped(prose: str, typed: str, display: Callable[[str], str]) -> str:
    """`typed` is the user's change to `prose` as it was shown, with each placeholder displayed."""
    if len(typed) > MAX_RETYPED_CHARACTERS:
        raise UserError(f"A retyped sentence is limited to {MAX_RETYPED_CHARACTERS:,} characters.")
    views = [Edit(*mark.span(), mark[0], display(mark[0])) for mark in PLACEHOLDER.finditer(prose)]
    views += [Edit(*end.span(), end[0], "\n") for end in re.finditer("\r\n?", prose)]  # as browsers
    shown, back = apply_edits(prose, views), Offsets(sorted(views))
    changes = edits_between(shown, typed)
    spans = [back.span(change.start, change.end) for change in changes]
    new = []
    for change, (start, end) in zip(changes, spans, strict=True):
        # A span widens to take in the whole of a placeholder, so its new text must widen too.
        first = len(apply_edits(prose[:start], (view for view in views if view.end <= start)))
        last = len(apply_edits(prose[:end], (view for view in views if view.end <= end)))
        text = shown[first : change.start] + change.new + shown[change.end : last]
        new.append(re.sub(r"[\x00-\x1f]+", " ", PLACEHOLDER.sub("", text)))
    for index, (start, end) in enumerate(spans):
        for mark in PLACEHOLDER.findall(prose, start, end):
            if not (view := display(mark)):
                new[index] += mark
                continue
            holder = next((i for i in (index, *range(len(new))) if view in new[i]), None)
            if holder is None:
                raise UserError(f"Keep “{view[:60]}” as it is: it is a link, a note or code.")
            new[holder] = new[holder].replace(view, mark, 1)
    edits = (Edit(*span, prose[slice(*span)], text) for span, text in zip(spans, new, strict=True))
    return apply_edits(prose, edits)
