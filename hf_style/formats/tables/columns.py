"""What every table format shares: which column is read, and which are added."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, BinaryIO, Protocol

from hf_style.core.errors import UserError
from hf_style.core.results import RewriteResult
from hf_style.formats.tables.delimited import column_key

Added = list[Any]  # a row's new cells


@dataclass(frozen=True)
class Columns:
    source: str = "text"
    output: str = "rewrite"
    details: bool = False
    alternatives: bool = False

    @property
    def added(self) -> list[str]:
        extra = ["edits", "confidence"] * self.details + ["alternatives"] * self.alternatives
        return [self.output, *extra]

    def cells(self, result: RewriteResult) -> Added:
        details = [[vars(edit) for edit in result.edits], result.confidence] if self.details else []
        return [result.text, *details, *[result.alternatives] * self.alternatives]

    def is_header(self, keys: Any) -> bool:
        return column_key(self.source) in keys

    def find(self, names: Sequence[Any], where: object) -> int:
        """The index of the column to read."""
        self.check_free(names, where)
        found = [i for i, name in enumerate(names) if column_key(name) == column_key(self.source)]
        found = [index for index in found if names[index] == self.source] or found
        if len(found) > 1:
            raise UserError(f"{where} has two columns named {self.source!r}. Rename one.")
        if not found:
            listed = ", ".join(repr(str(name)[:40]) for name in names[:20] if name) or "none"
            raise UserError(
                f"{where} has no column {self.source!r}; it has {listed}. "
                "Name the right one with --column."
            )
        return found[0]

    def check_free(self, names: Sequence[Any], where: object) -> None:
        taken = {column_key(name) for name in names}
        for name in self.added:
            if column_key(name) in taken:
                advice = "Choose another name with --output-column."
                if name != self.output:
                    advice = "Rename it, or leave out --details and --alternatives."
                raise UserError(f"{where} already has a column {name!r}. {advice}")
            taken.add(column_key(name))


class Table(Protocol):
    """Each method reads the file anew, and holds only a little of it at a time."""

    def texts(self) -> Iterator[tuple[int, str]]:
        """Each text with its row's number. A cell that holds no text is left out."""

    def write(self, added: Iterator[Added], output: BinaryIO) -> None:
        """Copy the table, with an item of `added` for each of `texts`."""


def as_cell(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list) else str(value)
