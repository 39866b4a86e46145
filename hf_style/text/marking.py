"""Show a rewrite's edits."""

from collections.abc import Iterator
from typing import Literal

from hf_style.core.results import RewriteResult

Kind = Literal["kept", "old", "new"]


def segments(result: RewriteResult) -> Iterator[tuple[Kind, str]]:
    """The text that stayed, left and came, in reading order."""
    position = shift = 0
    for edit in result.edits:
        yield "kept", result.text[position : edit.start + shift]
        yield "old", edit.old
        yield "new", edit.new
        position = edit.start + shift + len(edit.new)
        shift += len(edit.new) - len(edit.old)
    yield "kept", result.text[position:]
