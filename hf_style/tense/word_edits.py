"""Write changes to single words as edits, in the writer's capitals and apostrophes."""

from hf_style.core.edits import Edit
from hf_style.core.sentence import Sentence
from hf_style.tense.parsing import Word
from hf_style.text.spelling import match_case


class Draftsman:
    """Gathers the changes to one verb group."""

    def __init__(self, sentence: Sentence) -> None:
        self._sentence = sentence
        self._text = sentence.text
        self._changes: list[tuple[int, int, str]] = []

    def typed(self, first: Word, last: Word | None = None) -> str:
        return self._text[first.token.start : (last or first).token.end]

    def replace(self, first: Word, new: str, last: Word | None = None) -> None:
        """`new` is in lower case. It may start with an apostrophe, to lean on the word before."""
        old = self.typed(first, last)
        start, end = first.token.start, (last or first).token.end
        if "'" in (first.lower + (last or first).lower):
            mark = next((mark for mark in old if mark in "'’ʼ‘"), "")
        else:
            mark = self._sentence.apostrophe
        leans = new.startswith("'")
        if leans:
            start = first.neighbour(-1).token.end
        new = new.upper() if self._shouts(first) else match_case(new, old)
        if first.lower.startswith("'") and not leans and self._text[start - 1 : start].strip():
            new = " " + new
        self._changes.append((start, end, new.replace("'", mark)))

    def insert_before(self, word: Word, new: str) -> None:
        old, start = self.typed(word), word.token.start
        if self._shouts(word):
            new = new.upper()
        elif old[:1].isupper() and not any(map(str.isalpha, self._text[:start].rpartition(":")[2])):
            self._changes.append((start, start, new.capitalize() + " "))
            self._changes.append((start, start + 1, old[0].lower()))
            return
        self._changes.append((start, start, new + " "))

    def insert_after(self, word: Word, new: str) -> None:
        end = word.token.end
        while self._text[end : end + 1] in ("*", "_"):
            end += 1
        self._changes.append((end, end, " " + (new.upper() if self._text.isupper() else new)))

    def delete(self, word: Word) -> None:
        """Remove a word with the space on one side of it."""
        start, end = word.token.start, word.token.end
        text = self._text
        while start and text[start - 1] in "*_" and text[end : end + 1] == text[start - 1]:
            start, end = start - 1, end + 1  # emphasis on nothing would show as stray marks
        if not word.lower.startswith("'"):
            if text[start - 1 : start] == " " and text[end : end + 1] != " ":
                start -= 1
            else:
                while text[end : end + 1].isspace():
                    end += 1
        self._changes.append((start, end, ""))

    def edits(self, capitalise: bool = False) -> list[Edit]:
        """The changes, with those that touch joined into one."""
        joined: list[tuple[int, int, str]] = []
        for start, end, new in sorted(self._changes, key=lambda change: change[:2]):
            if joined and start <= joined[-1][1]:
                first, last, before = joined.pop()
                if start < last and end > start:  # a change of capital inside a replaced word
                    before, new = before[:-1], new[:1].lower() + new[1:]
                start, end, new = first, max(end, last), before + new
            joined.append((start, end, new))
        if capitalise and joined:
            start, end, new = joined[0]
            if not new:
                end, new = end + 1, self._text[end : end + 1]
            joined[0] = (start, end, new[:1].upper() + new[1:])
        return [
            Edit(start, end, self._text[start:end], new)
            for start, end, new in joined
            if self._text[start:end] != new
        ]

    def _shouts(self, word: Word) -> bool:
        typed = self.typed(word)
        return typed.isupper() and (len(typed) > 1 or self._text.isupper())
