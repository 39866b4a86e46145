"""The editor's tags, and the rows of words that they apply to."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from hf_style.text.verb_forms import Inflector

NEW = -1  # the place of a word that an edit wrote
TRANSFORMS = tuple(permutations(("past", "third", "base"), 2))
CASES: dict[str, Callable[[str], str]] = {
    "same": str,
    "title": lambda word: word.capitalize() if word.islower() else word,
    "lower": lambda word: word.lower() if word.istitle() else word,
    "upper": str.upper,
}
_CASE = re.compile(rf"@(\d):({'|'.join(CASES)})")
_TRANSFORM = re.compile(r"@(\d):(\w+)>(\w+)")


class Tag(NamedTuple):
    """`length` words, from the tagged one on, give way to `new`.

    An item of `new` is a word, or a form of a replaced word: "@1:base>past" is the second one,
    read as a base form and put in the past. Written out, a tag is "2 @1:base>past".
    In an editor that sees case, "@1:title" is the second one with a capital; see `CASES`.
    """

    length: int
    new: tuple[str, ...]

    @classmethod
    def parse(cls, name: str) -> "Tag":
        length, *new = name.split()
        return cls(int(length), tuple(new))

    def __str__(self) -> str:
        return " ".join([str(self.length), *self.new])

    def realised(self, old: Sequence[str], inflector: Inflector, british: bool) -> "Tag | None":
        """With words in place of transforms; None if one doesn't apply to its word."""
        if self.length > 1 and self.new and self.new[0].startswith("@0"):
            return None  # two verbs in a row: the tag knows the second only by rote
        words = []
        for item in self.new:
            word: str | None = item
            if found := _TRANSFORM.fullmatch(item):
                word = inflector.reinflect(old[int(found[1])], found[2], found[3], british)
            if word is None:
                return None
            words.append(word)
        return Tag(self.length, tuple(words))

    def generalised(self, old: Sequence[str], inflector: Inflector) -> "Tag":
        """With transforms in place of the words that they can write."""
        forms: dict[str | None, str] = {}
        for index, word in enumerate(old):
            for source, target in TRANSFORMS:
                for british in (False, True):
                    form = inflector.reinflect(word, source, target, british)
                    forms.setdefault(form, f"@{index}:{source}>{target}")
        return Tag(self.length, tuple(forms.get(word, word) for word in self.new))

    def recased(self, old: Sequence[str]) -> "Tag":
        """With words in place of changes of case."""
        matches = map(_CASE.fullmatch, self.new)
        words = (
            CASES[found[2]](old[int(found[1])]) if found else item
            for item, found in zip(self.new, matches, strict=True)
        )
        return Tag(self.length, tuple(words))

    def with_cases(self, old: Sequence[str]) -> "Tag":
        """With changes of case in place of the words that they can write, so that it fits any."""
        forms: dict[str, str] = {}
        for index, word in enumerate(old[:10]):
            for name, recase in CASES.items():
                forms.setdefault(recase(word), f"@{index}:{name}")
        return Tag(self.length, tuple(forms.get(word, word) for word in self.new))


NO_EDIT = Tag(0, ())


class Word(NamedTuple):
    key: str
    capital: bool = False  # capitalised; unless the editor sees case, not for opening a sentence
    fixed: bool = False
    place: int = NEW  # its index among the typed words
    typed: str = ""  # the key in its typed case, for an editor that sees case


class WordSequence(NamedTuple):
    """A stretch of words as the editor reads it."""

    words: tuple[Word, ...]
    bullets: bool = False  # a bare verb at its head is a statement, not a command
    british: bool = False

    @property
    def keys(self) -> list[str]:
        return [word.key for word in self.words]

    @property
    def spellings(self) -> list[str]:
        return [word.typed or word.key for word in self.words]

    def allows(self, position: int, length: int) -> bool:
        words = self.words
        if length == 0:
            between = words[max(position - 1, 0) : position + 1]
            return not all(word.fixed for word in between)
        span = words[position : position + length]
        return len(span) == length and not any(word.fixed for word in span)

    def edited(self, position: int, tag: Tag) -> "WordSequence":
        words = self.words[:position] + tuple(map(Word, tag.new))
        return WordSequence(words + self.words[position + tag.length :], self.bullets, self.british)

    def differences(self, edited: "WordSequence") -> Iterator[tuple[int, int, list[str]]]:
        """The ranges of this row's words that `edited` replaced, each with its new words."""
        positions = {word.place: position for position, word in enumerate(self.words)}
        first, new = 0, []
        for word in (*edited.words, None):
            if word and word.place == NEW:
                new.append(word.key)
                continue
            last = positions[word.place] if word else len(self.words)
            if new or last > first:
                yield first, last, new
            first, new = last + 1, []
