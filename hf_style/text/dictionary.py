"""A table of English words, in the format of `english/dictionary.tsv`."""

from collections.abc import Callable
from functools import cached_property


class Dictionary:
    """The table is read at the first look-up, and a row is parsed only when it is asked for."""

    def __init__(self, read: Callable[[], str]) -> None:
        self._read = read

    def words(self) -> list[str]:
        return list(self._rows)

    def lemmas(self, word: str) -> dict[str, list[str]]:
        """By word class."""
        entries = (entry.partition(":") for entry in self._column(word, 0))
        return {kind: lemmas.split(",") if lemmas else [word] for kind, _, lemmas in entries}

    def pasts(self, verb: str) -> list[str]:
        return self._column(verb, 1)

    def present_participles(self, verb: str) -> list[str]:
        return self._column(verb, 2)

    @cached_property
    def _rows(self) -> dict[str, str]:
        return dict(line.split("\t", 1) for line in self._read().splitlines() if line[0] != "#")

    def _column(self, word: str, index: int) -> list[str]:
        return self._rows.get(word, "\t\t").split("\t")[index].split()
