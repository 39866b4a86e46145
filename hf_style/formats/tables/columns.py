"""What every table format shares: which column is read, and which are added."""

import json
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, BinaryIO, NamedTuple

from hf_style.core.errors import UserError
from hf_style.core.results import RewriteResult
from hf_style.formats.tables.header import column_key

Added = list[Any]  # a row's new cells


class ColumnError(UserError):
    """The column to read is missing, or one to add is there already. `names` are the table's."""

    def __init__(self, message: str, names: Sequence[Any] = ()) -> None:
        super().__init__(message)
        self.names = names


@dataclass(frozen=True)
class Columns:
    source: str = "text"
    output: str = "rewrite"
    details: bool = False
    alternatives: bool = False

    @property
    def added(self) -> list[str]:
        details = ["edits", "confidence"] * self.details
        alternatives = ["alternatives"] * self.alternatives
        return [self.output, *details, *alternatives, *["changed"] * self.details]

    def cells(self, result: RewriteResult) -> Added:
        details = [[vars(edit) for edit in result.edits], result.confidence] if self.details else []
        alternatives = [result.alternatives] * self.alternatives
        return [result.text, *details, *alternatives, *[result.changed] * self.details]

    def is_header(self, keys: Collection[str]) -> bool:
        return column_key(self.source) in keys

    def find(self, names: Sequence[Any], where: object) -> int:
        """The index of the column to read."""
        self.check_free(names, where)
        found = [i for i, name in enumerate(names) if column_key(name) == column_key(self.source)]
        found = [index for index in found if names[index] == self.source] or found
        if len(found) > 1:
            raise UserError(f"{where} has two columns named {self.source!r}. Rename one.")
        if not found:
            raise self.missing(names, where)
        return found[0]

    def missing(self, names: Sequence[Any], where: object) -> ColumnError:
        listed = ", ".join(repr(str(name)[:40]) for name in names[:20] if name) or "none"
        return ColumnError(
            f"{where} has no column {self.source!r}; it has {listed}. "
            "Name the right one with --column.",
            names,
        )

    def check_free(self, names: Sequence[Any], where: object) -> None:
        taken = {column_key(name) for name in names}
        for name in self.added:
            if column_key(name) in taken:
                advice = "Choose another name with --output-column."
                if name != self.output:
                    advice = "Rename it, or leave out --details and --alternatives."
                raise ColumnError(f"{where} already has a column {name!r}. {advice}", names)
            taken.add(column_key(name))


class Cell(NamedTuple):
    """A row's cell in the column to read."""

    place: str  # such as "row 3"
    text: str | None  # None if it holds no text
    problem: str = ""  # why it holds none, where the user should hear


class Table(ABC):
    """Each method reads the file anew, and holds only a little of it at a time."""

    names: Sequence[Any]  # of its columns
    escaped = 0  # the cells that the last `write` kept from being formulas

    @abstractmethod
    def cells(self) -> Iterator[Cell]:
        """One for each row of data."""

    @abstractmethod
    def write(self, added: Iterator[Added], output: BinaryIO) -> None:
        """Copy the table, with an item of `added` for each of `texts`."""

    def texts(self) -> Iterator[tuple[str, str]]:
        """Each text after its place."""
        return ((place, text) for place, text, _ in self.cells() if text is not None)


def as_cell(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list) else str(value)
