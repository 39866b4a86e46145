"""Excel workbooks. New cells go straight into each sheet's XML, so that all else survives."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple
from xml.sax.saxutils import escape

import openpyxl
from openpyxl.utils import column_index_from_string, get_column_letter

from hf_style.core.errors import UserError
from hf_style.formats.packages import copy_package, open_package
from hf_style.formats.tables.columns import Added, Columns, as_cell
from hf_style.formats.tables.delimited import ROWS_ABOVE_HEADER, find_header

MAX_CELL_CHARACTERS = 32_767  # Excel's own limit
_ROW = re.compile(r"<(\w+:|)row\b([^>]*?)(?:/>|>(.*?)</\1row>)", re.DOTALL)
_CELL = re.compile(r"<(\w+:|)c\b([^>]*?)(?:/>|>(.*?)</\1c>)", re.DOTALL)
_NUMBER = re.compile(r"""\br=["']([A-Z]*)(\d+)""")
_STYLE = re.compile(r""" s=["']\d+["']""")
_LAST_COLUMN = re.compile(r"""(dimension ref=["'])([A-Z]+\d+)(?::([A-Z]+)(\d+))?""")


class _Sheet(NamedTuple):
    title: str
    part: str
    header_row: int  # rows and columns count from 1
    column: int


class WorkbookTable:
    """Every sheet that has the column gains the new ones."""

    def __init__(self, path: Path, columns: Columns) -> None:
        self._path, self._columns, self._sheets = path, columns, []
        headers: list[Any] = []
        with open_package(path, "an Excel workbook"), closing(self._open()) as workbook:
            for sheet in workbook.worksheets:
                sheet.reset_dimensions()  # many programs state them wrongly
                rows = list(islice(sheet.values, ROWS_ABOVE_HEADER)) or [()]
                header = find_header(rows, columns.is_header)
                headers += rows[header.position]
                if header.found:
                    column = columns.find(rows[header.position], path) + 1
                    part = sheet._worksheet_path
                    self._sheets.append(_Sheet(sheet.title, part, header.position + 1, column))
        if not self._sheets:
            columns.find(headers, path)

    def texts(self) -> Iterator[tuple[int, str]]:
        cells = (cell for sheet in self._sheets for cell in self._cells(sheet))
        return ((number, value) for number, value in cells if isinstance(value, str))

    def write(self, added: Iterator[Added], output: BinaryIO) -> None:
        parts = {sheet.part: partial(self._rewritten, sheet, added) for sheet in self._sheets}
        copy_package(self._path, output, parts)

    def _open(self) -> Any:
        return openpyxl.load_workbook(self._path, read_only=True, data_only=True)

    def _cells(self, sheet: _Sheet) -> Iterator[tuple[int, Any]]:
        with open_package(self._path, "an Excel workbook"), closing(self._open()) as workbook:
            workbook[sheet.title].reset_dimensions()
            place = {
                "min_row": sheet.header_row + 1,
                "min_col": sheet.column,
                "max_col": sheet.column,
            }
            rows = workbook[sheet.title].iter_rows(**place, values_only=True)
            for number, (value,) in enumerate(rows, sheet.header_row + 1):
                if value is not None:
                    yield number, value

    def _xml(self, sheet: _Sheet) -> Iterator[str]:
        """In pieces that end between rows."""
        with zipfile.ZipFile(self._path) as package, package.open(sheet.part) as part:
            rest = b""
            while block := part.read(1 << 20):
                whole, mark, rest = (rest + block).rpartition(b"row><")
                yield (whole + mark[:-1]).decode()
                rest = mark[-1:] + rest
            yield rest.decode()

    def _rewritten(self, sheet: _Sheet, added: Iterator[Added]) -> Iterator[bytes]:
        rows = (row for piece in self._xml(sheet) for row in _ROW.finditer(piece))
        width = max(column for row in rows for column, cell in _numbered(row[3]) if cell[3])
        cells = self._cells(sheet)
        pending, number = next(cells, None), 0

        def widened(row: re.Match[str]) -> str:
            nonlocal pending, number
            number = int(stated[2]) if (stated := _NUMBER.search(row[2])) else number + 1
            if number == sheet.header_row:
                return _with_cells(row, number, sheet.column, width, self._columns.added)
            if pending is None or pending[0] != number:
                return row[0]
            value, pending = pending[1], next(cells, None)
            new = next(added) if isinstance(value, str) else [value]
            return _with_cells(row, number, sheet.column, width, new)

        def dimension(old: re.Match[str]) -> str:
            last = max(width + len(self._columns.added), column_index_from_string(old[3] or "A"))
            return f"{old[1]}{old[2]}:{get_column_letter(last)}{old[4] or 1}"

        for index, piece in enumerate(self._xml(sheet)):
            piece = _LAST_COLUMN.sub(dimension, piece, 1) if index == 0 else piece
            yield _ROW.sub(widened, piece).encode()


def _numbered(cells: str | None) -> Iterator[tuple[int, re.Match[str]]]:
    column = 0
    for cell in _CELL.finditer(cells or ""):
        column = (
            column_index_from_string(own[1]) if (own := _NUMBER.search(cell[2])) else column + 1
        )
        yield column, cell


def _with_cells(row: re.Match[str], number: int, source: int, width: int, values: Added) -> str:
    """Text is stored as an inline string, which Excel never reads as a formula."""
    prefix, old = row[1], dict(_numbered(row[3]))
    cells = {column: cell[0] for column, cell in old.items()}
    style = "".join(_STYLE.findall(old[source][2]))
    for column, value in enumerate(values, width + 1):
        kind, content = "", f"<{prefix}v>{value}</{prefix}v>"
        if type(value) not in (int, float):
            text = as_cell(value)
            if len(text) > MAX_CELL_CHARACTERS:
                raise UserError(f"Row {number} would be too long for an Excel cell. Save as CSV.")
            kind = style + ' t="inlineStr"'
            content = (
                f'<{prefix}t xml:space="preserve">{escape(text, {chr(13): "&#13;"})}</{prefix}t>'
            )
            content = f"<{prefix}is>{content}</{prefix}is>"
        cells[column] = (
            f'<{prefix}c r="{get_column_letter(column)}{number}"{kind}>{content}</{prefix}c>'
        )
    attributes = re.sub(r""" spans=["'][^"']*["']""", "", row[2])
    return f"<{prefix}row{attributes}>{''.join(cells[n] for n in sorted(cells))}</{prefix}row>"
