"""Show a model plain characters, and write its edits back in the characters that were typed."""

import html
import re
import unicodedata
from collections.abc import Sequence
from os.path import commonprefix

from hf_style.core.edits import Edit, Offsets, apply_edits

_ODD = re.compile(
    r"""
      (?P<entity> &(?:apos|quot|[lr][sd]quo|nbsp|shy|\#0*(?:34|39|821[67]|822[01])
                     |\#[xX]0*(?:2[27]|201[89cdCD])); )
    | (?P<apostrophe> [´`ʼ′‘＇] (?<=[^\W_].) (?=(?i:t|s|m|d|re|ve|ll)\b(?!`)) | ʼ )
    | (?P<hidden> [\u00ad\u200b\u2060\ufeff] (?<=[^\W_].) (?=[^\W_]) )
    | (?P<hyphen> [\u2010\u2011] )
    | (?P<ligature> [\ufb00-\ufb06] )
    | (?P<broken> [\ud800-\udfff] )  # half of an emoji, which a tokenizer would refuse
    """,
    re.VERBOSE,
)
_WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*|\S")


class PlainView:
    """`text` has one kind of apostrophe and hyphen, and no ligature, soft hyphen or entity."""

    def __init__(self, typed: str) -> None:
        self.typed = typed
        maybe_odd = not typed.isascii() or "&" in typed or "`" in typed
        found = _ODD.finditer(typed) if maybe_odd else ()
        self._changes = [Edit(*match.span(), match[0], _plain(match)) for match in found]
        self.text = apply_edits(typed, self._changes) if self._changes else typed
        self.span = Offsets(self._changes).span

    def typed_edits(self, edits: Sequence[Edit], start: int, end: int) -> list[Edit]:
        """The edits of the sentence at `start:end` of `text`, as edits on the typed text."""
        if not (self._changes and edits):
            return [edit.shifted(start) for edit in edits]
        words = _WORD.finditer(self.text, start, end)
        spellings = {word[0]: self._typed(*word.span()) for word in words}
        marks = re.compile(r"['’]|(?<=\w)-(?=\w)").finditer(self.text, start, end)
        typed_marks = {ord(mark[0]): self._typed(*mark.span()) for mark in marks}

        def as_typed(word: re.Match[str]) -> str:
            return spellings.get(word[0]) or word[0].translate(typed_marks)

        typed = []
        for edit in edits:
            first, last = self.span(start + edit.start, start + edit.end)
            # The stem that stays keeps its soft hyphens and ligatures.
            stem = len(commonprefix([edit.old, edit.new]))
            new = _WORD.sub(as_typed, edit.new)
            kept = self._typed(start + edit.start, start + edit.start + stem)
            if new.startswith(edit.new[:stem]) and PlainView(kept).text == edit.new[:stem]:
                new = kept + new[stem:]
            typed.append(Edit(first, last, self.typed[first:last], new))
        return typed

    def _typed(self, start: int, end: int) -> str:
        return self.typed[slice(*self.span(start, end))]


def _plain(match: re.Match[str]) -> str:
    if match.lastgroup == "entity":
        return html.unescape(match[0]).replace("\u00ad", "")
    if match.lastgroup == "ligature":
        return unicodedata.normalize("NFKC", match[0])
    plain = {"apostrophe": "'", "hidden": "", "hyphen": "-", "broken": "\ufffd"}
    return plain[str(match.lastgroup)]
