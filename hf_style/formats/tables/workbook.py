"""Excel workbooks. New cells go straight into each sheet's XML, so that all else survives."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import openpyxl
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.utils.escape import unescape

from hf_style.formats.packages import copy_package, open_package
from hf_style.formats.tables.columns import Added, Cell, Columns, Table
from hf_style.formats.tables.header import ROWS_SAMPLED, find_header
from hf_style.formats.tables.sheet_layout import (
    Layout,
    plan_layout,
    widened,
    with_filter_name,
    with_table_columns,
)
from hf_style.formats.tables.sheet_xml import (
    ROW,
    cells_of,
    row_number,
    with_cells,
    with_visible_columns,
    xml_pieces,
)

_WORKBOOK_PART = "xl/workbook.xml"
_UNSAVED_FORMULA = "The cell's formula has no saved value. Open the workbook and save it again."
_FORMULA_WITHOUT_VALUE = re.compile(r"<(?:\w+:)?f\b(?!.*<(?:\w+:)?v>[^<])", re.DOTALL)


class _Sheet(NamedTuple):
    title: str
    part: str
    position: int  # among the sheets, from 0
    header_row: int  # rows and columns count from 1
    column: int
    header: list[Any]


class WorkbookTable(Table):
    """Every sheet that has the column gains the new ones."""

    def __init__(self, path: Path, columns: Columns) -> None:
        self._path, self._columns, self.names = path, columns, []
        self._sheets: list[_Sheet] = []
        with self._open() as workbook:
            for sheet in workbook.worksheets:
                sheet.reset_dimensions()  # many programs state them wrongly
                rows = list(islice(sheet.values, ROWS_SAMPLED)) or [()]
                found, _, index, _ = find_header(rows, columns.is_header)
                header = [name for name in rows[index] if name is not None]
                self.names = [*self.names, *header]
                if found:
                    column = columns.find(rows[index], path) + 1
                    part, position = sheet._worksheet_path, workbook.sheetnames.index(sheet.title)
                    self._sheets.append(
                        _Sheet(sheet.title, part, position, index + 1, column, header)
                    )
        if not self._sheets:
            raise columns.missing(self.names, path)
        self._layouts = [self._plan(sheet) for sheet in self._sheets]

    def cells(self) -> Iterator[Cell]:
        for sheet in self._sheets:
            prefix = f"sheet {sheet.title}, " * (len(self._sheets) > 1)
            unsaved = None
            for number, cell in self._rows(sheet):
                if cell is None:
                    continue
                problem = ""
                if cell.value is None and cell is not EMPTY_CELL:
                    unsaved = self._unsaved_formulas(sheet) if unsaved is None else unsaved
                    problem = _UNSAVED_FORMULA * (number in unsaved)
                text = unescape(cell.value) if _is_text(cell) else None
                yield Cell(f"{prefix}row {number}", text, problem)

    def write(self, added: Iterator[Added], output: BinaryIO) -> None:
        parts: dict[str, Callable[[], Iterable[bytes]]] = {}
        for sheet, layout in zip(self._sheets, self._layouts, strict=True):
            parts[sheet.part] = partial(self._sheet_part, sheet, layout.new, added)
            for name, xml in layout.tables.items():
                parts[name] = partial(self._table_part, sheet, layout.new, xml)
        with open_package(self._path, "an Excel workbook") as package:
            if _WORKBOOK_PART in package.namelist():
                xml = package.read(_WORKBOOK_PART).decode()
                for sheet, layout in zip(self._sheets, self._layouts, strict=True):
                    xml = with_filter_name(xml, sheet.position, sheet.column, layout.new[-1])
                parts[_WORKBOOK_PART] = lambda: [xml.encode()]
        copy_package(self._path, output, parts)

    @contextmanager
    def _open(self) -> Iterator[Any]:
        with (
            open_package(self._path, "an Excel workbook"),
            closing(openpyxl.load_workbook(self._path, read_only=True, data_only=True)) as workbook,
        ):
            yield workbook

    def _plan(self, sheet: _Sheet) -> Layout:
        headers = chain([sheet.header_row], (n for n, cell in self._rows(sheet) if cell is None))
        where, count = f"{self._path}, sheet {sheet.title!r},", len(self._columns.added)
        return plan_layout(self._path, sheet.part, sheet.column, headers, count, where)

    def _rows(self, sheet: _Sheet) -> Iterator[tuple[int, Any]]:
        """Each row's number and its cell in the column, or None where the header is repeated."""
        with self._open() as workbook:
            workbook[sheet.title].reset_dimensions()
            rows = workbook[sheet.title].iter_rows(min_row=sheet.header_row + 1)
            for number, row in enumerate(rows, sheet.header_row + 1):
                values = [cell.value for cell in row if cell.value is not None]
                cell = row[sheet.column - 1] if len(row) >= sheet.column else EMPTY_CELL
                if values == sheet.header and len(values) > 1 and _is_text(cell):
                    yield number, None
                elif values or (cell is not EMPTY_CELL and not cell.has_style):
                    yield number, cell

    def _unsaved_formulas(self, sheet: _Sheet) -> set[int]:
        rows, number = set(), 0
        for piece in xml_pieces(self._path, sheet.part):
            for row in ROW.finditer(piece):
                number, cell = row_number(row, number), cells_of(row).get(sheet.column)
                if cell and "str" not in cell[2] and _FORMULA_WITHOUT_VALUE.search(cell[3] or ""):
                    rows.add(number)
        return rows

    def _table_part(self, sheet: _Sheet, new: range, xml: str) -> Iterator[bytes]:
        xml = widened(xml, sheet.column, sheet.header_row, new[-1])
        yield with_table_columns(xml, self._columns.added).encode()

    def _sheet_part(self, sheet: _Sheet, new: range, added: Iterator[Added]) -> Iterator[bytes]:
        rows = ((n, cell) for n, cell in self._rows(sheet) if not cell or cell.value is not None)
        pending: tuple[int, Any] | None = (sheet.header_row, None)
        number = 0

        def filled(row: re.Match[str]) -> str:
            nonlocal pending, number
            number = row_number(row, number)
            if pending is None or pending[0] != number:
                return row[0]
            cell, pending = pending[1], next(rows, None)
            values = self._columns.added if cell is None else None
            if cell is not None and _is_text(cell):
                values = next(added)
            return with_cells(row, number, sheet.column, new.start, values)

        for piece in xml_pieces(self._path, sheet.part):
            piece = with_visible_columns(piece, sheet.column, new)
            piece = widened(piece, sheet.column, sheet.header_row, new[-1])
            yield ROW.sub(filled, piece).encode()


def _is_text(cell: Any) -> bool:
    return isinstance(cell.value, str) and cell.data_type != "e"
