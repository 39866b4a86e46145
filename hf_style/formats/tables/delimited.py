"""Read CSV and TSV as people save them, a record at a time."""

import csv
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from hf_style.core.errors import UserError
from hf_style.formats.text_files import BYTE_ORDER_MARK, stream_lines
from hf_style.text.rewrite import MAX_TEXT_CHARACTERS

IsHeader = Callable[[Collection[str]], bool]

SEPARATORS = ",;\t|"
ROWS_ABOVE_HEADER = 50


class Header(NamedTuple):
    found: bool  # if not, it is the first row of several cells, for an error to describe
    width: int
    position: int


def column_key(name: object) -> str:
    """Headers match whatever their case and spacing."""
    return "_".join(str("" if name is None else name).casefold().split())


def find_header(rows: Iterable[Sequence[Any]], is_header: IsHeader) -> Header:
    widest = Header(False, 0, 0)
    for position, row in enumerate(islice(rows, ROWS_ABOVE_HEADER)):
        keys = [key for key in map(column_key, row) if key]
        if is_header(keys):
            return Header(True, len(keys), position)
        if len(keys) > widest.width and widest.width < 2:
            widest = Header(False, len(keys), position)
    return widest


class DelimitedFile:
    def __init__(self, path: Path, is_header: IsHeader, encoding: str) -> None:
        self.path, self._encoding = path, encoding
        csv.field_size_limit(max(csv.field_size_limit(), MAX_TEXT_CHARACTERS))
        separators = ("\t" if path.suffix.lower() == ".tsv" else "") + SEPARATORS
        fits = {own: find_header(self._cells(own), is_header) for own in separators}
        self.separator = max(fits, key=lambda own: (*fits[own][:2], self._is_even(own, fits[own])))
        self.header = fits[self.separator]
        self.quoted = self.separator != "\t" or self._quotes_whole_cells()

    def records(self) -> Iterator[tuple[str, list[str]]]:
        """Each record as it is stored, and its cells."""
        dialect = {"strict": True} if self.quoted else {"quoting": csv.QUOTE_NONE}
        line = 1
        try:
            for stored, cells in self._records(self.separator, **dialect):
                yield stored, cells
                line += stored.count("\n")
        except csv.Error as error:
            if "field limit" in str(error):
                raise UserError(
                    f"{self.path} line {line} has a cell past the limit of "
                    f"{MAX_TEXT_CHARACTERS:,} characters, or a quotation mark that never closes."
                ) from None
            raise UserError(
                f"{self.path} has a stray quotation mark at or after line {line}. "
                'Put that cell in quotes and double the ones inside it ("").'
            ) from None

    def _records(self, separator: str, **dialect: Any) -> Iterator[tuple[str, list[str]]]:
        stored: list[str] = []

        def lines() -> Iterator[str]:
            for line in stream_lines(self.path, self._encoding):
                stored.append(line)
                yield line.removeprefix(BYTE_ORDER_MARK)

        for cells in csv.reader(lines(), delimiter=separator, skipinitialspace=True, **dialect):
            yield "".join(stored), cells
            stored.clear()

    def _cells(self, separator: str) -> Iterator[list[str]]:
        """Leniently, to try a separator. `records` reports what is wrong."""
        try:
            yield from (cells for _, cells in self._records(separator))
        except csv.Error:
            return

    def _is_even(self, separator: str, header: Header) -> bool:
        """Under a header of one cell, a separator that splits the rows is the wrong one."""
        rows = islice(self._cells(separator), header.position, header.position + 1000)
        widths = [len(cells) for cells in rows]
        return bool(widths) and max(widths) == widths[0]

    def _quotes_whole_cells(self) -> bool:
        """Spreadsheets quote TSV cells; most programs write quotation marks as they are."""
        cells = (cell for _, own in self._records("\t", strict=True) for cell in own)
        try:
            return not any("\t" in cell and "\n" in cell for cell in cells)
        except csv.Error:
            return False


def check_width(path: Path, number: int, cells: Sequence[Any], width: int) -> None:
    if any(map(column_key, cells[width:])):
        raise UserError(
            f"{path} row {number} has more cells than the header. "
            "Put text that holds the separator in quotation marks."
        )
