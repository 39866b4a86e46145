"""Write changes to single words as edits, in the writer's capitals and apostrophes."""

from hf_style.core.edits import Edit
from hf_style.core.sentence import Sentence
from hf_style.english.tokens import Word
from hf_style.text.spelling import match_case

_SLURRED = {"na": "to", "ta": "to", "no": "know"}  # the ends of wanna, gotta and dunno


class WordEdits:
    """Gathers changes to a sentence's words. New words are given in lower case."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self._text = sentence.text
        self._changes: list[tuple[int, int, str]] = []
        self._slurred: list[Word] = []  # to be written out, as the word before them changes
        self._capital: int | None = None  # where a deleted word's capital is still owed

    def typed(self, first: Word, last: Word | None = None) -> str:
        return self._text[first.start : (last or first).end]

    def replace(self, first: Word, new: str, last: Word | None = None) -> None:
        """`new` may start with an apostrophe, to lean on the word before."""
        last = last or first
        old, start, end = self.typed(first, last), first.start, last.end
        if "'" in first.lower + last.lower:
            mark = next((mark for mark in old if mark in "'’ʼ‘"), "")
        else:
            mark = self.sentence.apostrophe
        after = last.neighbour(1)
        if after.start == end and after.text.lower() in _SLURRED:
            self._slurred.append(after)
        leans = new.startswith("'")
        if leans:
            start = first.neighbour(-1).end
        new = new.upper() if self._shouts(first) else match_case(new, old)
        if first.lower.startswith("'") and not leans and self._text[start - 1 : start].strip():
            new = " " + new
        self._changes.append((start, end, new.replace("'", mark)))

    def insert_before(self, word: Word, new: str) -> None:
        old, start = self.typed(word), word.start
        if self._shouts(word):
            new = new.upper()
        elif old[:1].isupper() and word.tag[:3] != "NNP" and word.lower != "i":
            self._changes.append((start, start, new.capitalize() + " "))
            self._changes.append((start, start + 1, old[0].lower()))
            return
        self._changes.append((start, start, new + " "))

    def insert_after(self, word: Word, new: str) -> None:
        end = word.end
        while self._text[end : end + 1] in ("*", "_"):
            end += 1
        self._changes.append((end, end, " " + (new.upper() if self._text.isupper() else new)))

    def delete(self, word: Word) -> None:
        """Remove a word with the space on one side of it. The next word takes over its capital."""
        start, end, text = word.start, word.end, self._text
        while start and text[start - 1] in "*_" and text[end : end + 1] == text[start - 1]:
            start, end = start - 1, end + 1  # emphasis on nothing would show as stray marks
        if not word.lower.startswith("'"):
            if text[start - 1 : start] == " " and text[end : end + 1] != " ":
                start -= 1
            else:
                while text[end : end + 1].isspace():
                    end += 1
                self._capital = start if word.text[:1].isupper() else self._capital
        self._changes.append((start, end, ""))

    def edits(self) -> list[Edit]:
        """The changes in order, with those that touch joined into one."""
        changes = list(self._changes)
        for word in self._slurred:
            spelt = [c for c in changes if c[:2] == (word.start, word.end)]
            changes = [c for c in changes if c not in spelt]
            new = spelt[0][2] if spelt else _SLURRED[word.text.lower()]
            changes.append((word.start, word.end, " " + new))
        joined: list[tuple[int, int, str]] = []
        for start, end, new in sorted(changes, key=lambda change: change[:2]):
            if joined and start <= joined[-1][1]:
                first, last, before = joined.pop()
                if start < last and end > start and before:  # a capital inside a replaced word
                    before, new = before[:-1], new[:1].lower() + new[1:]
                start, end, new = first, max(end, last), before + new
            joined.append((start, end, new))
        for index, (start, end, new) in enumerate(joined):
            if start == self._capital:
                end, new = (end, new) if new else (end + 1, self._text[end : end + 1])
                joined[index] = (start, end, new[:1].upper() + new[1:])
        text = self._text
        return [Edit(a, b, text[a:b], new) for a, b, new in joined if text[a:b] != new]

    def _shouts(self, word: Word) -> bool:
        typed = self.typed(word)
        return typed.isupper() and (len(typed) > 1 or self._text.isupper())
