"""Show the generator a sentence on one line, with a short name for each link or piece of code."""

import re
from itertools import count

from hf_style.core.edits import Edit, Offsets, apply_edits
from hf_style.core.sentence import Sentence
from hf_style.text.diff import edits_between
from hf_style.text.placeholders import is_silent

_ODD_SPACE = re.compile(r"\s{2,}|[^\S ]")


class MaskedSentence:
    """`text` is what the model reads. `edits` turns what it wrote into edits of the sentence."""

    def __init__(self, sentence: Sentence) -> None:
        self._typed = typed = sentence.text
        names = (f"QX{n}" for n in count(1) if f"qx{n}" not in typed.lower())
        masks = [
            Edit(start, end, typed[start:end], "" if is_silent(typed[start:end]) else next(names))
            for start, end in sentence.verbatim
        ]
        spaces = (Edit(*found.span(), found[0], " ") for found in _ODD_SPACE.finditer(typed))
        changes = sorted([*masks, *(e for e in spaces if not e.touches(sentence.verbatim))])
        self.text = apply_edits(typed, changes)
        self._span = Offsets(changes).span
        self._named = [mask for mask in masks if mask.new]
        self._silent = [mask for mask in masks if not mask.new]

    def edits(self, rewrite: str) -> list[Edit]:
        edits = []
        for edit in edits_between(self.text, rewrite):
            start, end = self._span(edit.start, edit.end)
            new = edit.new
            for mask in reversed(self._named):  # QX10 before QX1
                new = mask.old.join(re.split(mask.new, new, flags=re.IGNORECASE))
            new += "".join(mask.old for mask in self._silent if start <= mask.start < end)
            edits.append(Edit(start, end, self._typed[start:end], new))
        return edits
