"""The edits between a sentence and its rewrite: as small as the change, and of whole words."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate

from hf_style.core.edits import Edit, Offsets, apply_edits

_WINDOW = 200  # words that are compared at once, which takes quadratic time
_LETTER = r"(?:[^\W_]|[\u0300-\u036f])"
_TOKEN = re.compile(rf"{_LETTER}+(?:['’-]{_LETTER}+)*|\s+|.", re.DOTALL)
_INSIDE_WORD = re.compile(
    rf"(?<={_LETTER})(?=['’-]?{_LETTER})|(?<={_LETTER}['’-])(?={_LETTER})",
)
_LINE_BREAK = re.compile(r"[ \t]*+\r?\n[ \t]*+")
_SINGLE_SPACE = re.compile(r"(?<!\s) (?!\s)")


def edits_between(text: str, rewrite: str) -> list[Edit]:
    old, new = _TOKEN.findall(text), _TOKEN.findall(rewrite)
    # Words are matched first: a match of spaces alone would interleave unrelated phrases.
    old_words, new_words = ([i for i, t in enumerate(ts) if not t.isspace()] for ts in (old, new))
    matches = _matches([old[i] for i in old_words], [new[i] for i in new_words])
    anchors = [(old_words[a], new_words[b]) for a, b in matches]
    offsets, edits, first, new_first = [0, *accumulate(map(len, old))], [], 0, 0
    for last, new_last in [*anchors, (len(old), len(new))]:
        gone, come = old[first:last], new[new_first:new_last]
        while gone and come and gone[0] == come[0]:
            gone, come, first = gone[1:], come[1:], first + 1
        while gone and come and gone[-1] == come[-1]:
            gone, come = gone[:-1], come[:-1]
        if gone or come:
            start, end = offsets[first], offsets[first + len(gone)]
            edits.append(Edit(start, end, text[start:end], "".join(come)))
        first, new_first = last + 1, new_last + 1
    return edits


def _matches(old: list[str], new: list[str]) -> Iterator[tuple[int, int]]:
    """The indices of the words that stay, in order."""
    i = j = 0
    while i < len(old) and j < len(new):
        matcher = SequenceMatcher(None, old[i : i + _WINDOW], new[j : j + _WINDOW], autojunk=False)
        blocks = matcher.get_matching_blocks()
        pairs = [(i + a + step, j + b + step) for a, b, size in blocks for step in range(size)]
        if i + _WINDOW >= len(old) and j + _WINDOW >= len(new):
            yield from pairs
            return
        pairs = pairs[: (len(pairs) + 1) // 2]  # the rest may match better past the window
        yield from pairs
        i, j = (pairs[-1][0] + 1, pairs[-1][1] + 1) if pairs else (i + _WINDOW, j + _WINDOW)


def whole_words(text: str, edits: Sequence[Edit]) -> list[Edit]:
    """The same change, in order, with no edit that begins or ends inside a word."""
    edits = sorted(edit for edit in edits if edit.old != edit.new)
    rewrite, inside = apply_edits(text, edits), _INSIDE_WORD.match
    for edit, start in zip(edits, Offsets(edits).starts, strict=True):
        if inside(text, edit.start) or inside(text, edit.end):
            return edits_between(text, rewrite)
        if inside(rewrite, start) or inside(rewrite, start + len(edit.new)):
            return edits_between(text, rewrite)
    return edits


def with_line_breaks(edits: Sequence[Edit]) -> list[Edit]:
    """Keep a hard-wrapped sentence's line breaks, by putting them among the edits' new words."""
    lost = sum(edit.old.count("\n") - edit.new.count("\n") for edit in edits)
    mended = []
    for edit in edits:
        new = edit.new
        for line_break in _LINE_BREAK.finditer(edit.old if lost > 0 and "\n" not in new else ""):
            if spaces := [space.start() for space in _SINGLE_SPACE.finditer(new)]:
                place = line_break.end() / len(edit.old) * len(new)
                at = min(spaces, key=lambda space: abs(space - place))
                new, lost = new[:at] + line_break[0] + new[at + 1 :], lost - 1
        mended.append(Edit(edit.start, edit.end, edit.old, new))
    return mended
