"""Read CSV and TSV as people save them, a record at a time."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from hf_style.core.errors import UserError
from hf_style.formats.tables.header import Header, IsHeader, find_header
from hf_style.formats.text_files import BYTE_ORDER_MARK, LINE_END, stream_lines
from hf_style.text.rewrite import MAX_TEXT_CHARACTERS

SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\0"  # `stream_lines` lets none through
_QUOTED_CELL = re.compile(r'"[^"]*"')
# In prose: a number such as 1,000, and a comma or semicolon before a closing mark.
_PROSE_MARKS = re.compile(r"""(?<= )[$€£]?\d{1,3}(?:,\d{3})+\b|[,;](?="(?:[",;]|$)|[”’'—_*)[-])""")


class Record(NamedTuple):
    line: int  # its first
    stored: str
    cells: list[str]


class DelimitedFile:
    def __init__(self, path: Path, is_header: IsHeader, encoding: str) -> None:
        self.path, self._encoding = path, encoding
        csv.field_size_limit(max(csv.field_size_limit(), MAX_TEXT_CHARACTERS))
        separators = ("\t" if path.suffix.lower() == ".tsv" else "") + SEPARATORS
        fits = {mark: find_header(self._cells(mark), is_header) for mark in separators}
        self.separator = max(fits, key=lambda mark: fits[mark][:2])
        for mark, fit in fits.items():
            # Under the wrong separator, `1,a|text|b` looks like a header below a title.
            is_above = fit.width > 1 and fit.position < fits[self.separator].position
            if is_above and len(set(self._widths(mark, fit))) == 1:
                self.separator = mark
        self.header = fits[self.separator]
        widths = self._widths(self.separator, self.header)
        self._row_width = max(set(widths[1:]), key=widths[1:].count, default=0)
        # In a list of one column, nobody quotes a comma.
        self.is_list = self.separator == "," and widths[:1] == [1]
        self.quoted = self.separator != "\t" or self._quotes_whole_cells()

    def records(self) -> Iterator[Record]:
        """Every record, empty ones too. A malformed one is refused by its line."""
        dialect = {"strict": True} if self.quoted else {"quoting": csv.QUOTE_NONE}
        records = self._records(_NO_SEPARATOR if self.is_list else self.separator, **dialect)
        line, header = 1, Record(0, "", [])
        try:
            for position, (stored, cells) in enumerate(records):
                record, breaks = Record(line, stored, cells), len(LINE_END.findall(stored))
                if position == self.header.position:
                    header = record
                elif header.cells:
                    if len(cells) > len(header.cells):
                        self._check_width(record, header)
                    if breaks:
                        self._check_lines(record, header)
                yield record
                line += breaks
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

    def _check_width(self, record: Record, header: Record) -> None:
        """Empty cells past the header are harmless, unless a split text pushed them there."""
        spaced, cells = f"{self.separator} ", record.cells
        is_split = spaced in _QUOTED_CELL.sub("", record.stored) and spaced not in header.stored
        is_odd = is_split or len(cells) != self._row_width
        unexpected = cells[self.header.column + 1 if is_odd else len(header.cells) :]
        if any(map(str.strip, unexpected)):
            raise UserError(
                f"{self.path} line {record.line} has more cells than the header. "
                "Put text that holds the separator in quotation marks."
            )

    def _check_lines(self, record: Record, header: Record) -> None:
        """Two stray quotation marks make valid CSV, in which one cell swallows whole rows."""
        body = record.stored.rstrip("\r\n")
        if self.is_list or not ("\n" in body or "\r" in body) or " " not in body:
            return
        spaced = f"{self.separator} "

        def is_row(line: str) -> bool:
            if spaced not in header.stored:
                line = _PROSE_MARKS.sub("", line).replace(spaced, "")
            is_divided = self.separator in line.rstrip(self.separator)  # unlike "Dear Sam,"
            return is_divided and line.count(self.separator) == len(header.cells) - 1

        first, *others = [is_row(line) for line in LINE_END.split(body) if line.strip()]
        if first and 2 * sum(others) > len(others):
            last = record.line + len(LINE_END.findall(body))
            raise UserError(
                f"{self.path} has a stray quotation mark on line {record.line}, which makes one "
                f'cell of the rows up to line {last}. Put its cell in quotes and double it ("").'
            )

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

    def _widths(self, separator: str, header: Header) -> list[int]:
        """Of the header and the first rows under it."""
        rows = islice(self._cells(separator), header.position, header.position + 200)
        return [len(cells) for cells in rows if any(cells)]

    def _quotes_whole_cells(self) -> bool:
        """Spreadsheets quote TSV cells; most programs write quotation marks as they are."""
        cells = (cell for _, row in self._records("\t", strict=True) for cell in row)
        try:
            return not any("\t" in cell and "\n" in cell for cell in cells)
        except csv.Error:
            return False
