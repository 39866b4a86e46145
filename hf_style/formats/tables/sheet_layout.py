"""Choose where a sheet's new columns go, so that they show, and sort along with their rows."""

import re
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import quoteattr

from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.utils import get_column_letter, range_boundaries

from hf_style.core.errors import UserError
from hf_style.formats.tables.sheet_xml import ROW, cells_of, row_number, xml_pieces

MAX_COLUMNS, MAX_ROWS = 16_384, 1_048_576  # Excel's own limits
_RANGE = r"""(<(?:\w+:)?(?:{})\b[^>]*?\sref=["'])([^"']+)"""
_MERGE = re.compile(_RANGE.format("mergeCell"))
_TABLE = re.compile(_RANGE.format("table"))
_GROWING = re.compile(_RANGE.format("dimension|autoFilter|sortState|table"))
_FILTER_NAME = r"""(<(?:\w+:)?definedName\b(?=[^>]*_FilterDatabase)[^>]*localSheetId=["']{}["']"""
_TABLE_COLUMN_ID = re.compile(r"""tableColumn\b[^>]*?\sid=["'](\d+)""")


class Area(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def parse(cls, reference: str) -> "Area":
        left, top, right, bottom = range_boundaries(reference)
        return cls(left or 1, top or 1, right or MAX_COLUMNS, bottom or MAX_ROWS)


class Layout(NamedTuple):
    new: range  # the columns to fill
    tables: dict[str, str]  # the XML of each Excel table that grows, by its part


def plan_layout(
    path: Path, part: str, source: int, header_rows: Iterator[int], count: int, where: str
) -> Layout:
    """New columns follow the source's Excel table, or else everything on the sheet."""
    top, number = next(header_rows), 0
    used: set[int] = set()
    areas: list[Area] = []
    for piece in xml_pieces(path, part):
        for row in ROW.finditer(piece):
            if (number := row_number(row, number)) >= top:
                used.update(column for column, cell in cells_of(row).items() if cell[3])
        if "mergeCell" in piece:
            areas += (Area.parse(found[2]) for found in _MERGE.finditer(piece))
    tables, growing, ends = _tables(path, part), {}, set()
    tops = {top, *header_rows} if tables else set()  # the later ones cost a pass over the sheet
    for name, xml in tables.items():
        areas.append(area := Area.parse(found[2] if (found := _TABLE.search(xml)) else "A1"))
        if area.left <= source <= area.right and area.top in tops:
            growing[name] = xml
            ends.add(area.right)
    for left, right in {(area.left, area.right) for area in areas if area.bottom >= top}:
        used.update(range(left, right + 1))
    first = max(ends or used) + 1
    new = range(first, first + count)
    if new[-1] > MAX_COLUMNS:
        raise UserError(f"{where} has cells or a merge up to its last column. Clear some.")
    if len(ends) > 1 or not used.isdisjoint(new):
        raise UserError(
            f"{where} has no room beside its table. Insert {count} empty "
            f"column{'s' * (count > 1)} after column {get_column_letter(min(ends))}."
        )
    if any("queryTable" in xml for xml in growing.values()):
        raise UserError(f"{where} has a table that a query fills. Unlink it, or save it as CSV.")
    return Layout(new, growing)


def widened(xml: str, source: int, top: int, last: int) -> str:
    """With each filter, sort, table and stated size that holds the source reaching to `last`."""

    def grown(found: re.Match[str]) -> str:
        area = Area.parse(found[2])
        if not area.left <= source <= area.right < last or area.bottom < top:
            return found[0]
        left, right = get_column_letter(area.left), get_column_letter(last)
        return f"{found[1]}{left}{area.top}:{right}{area.bottom}"

    return _GROWING.sub(grown, xml) if " ref=" in xml else xml


def with_table_columns(xml: str, names: Sequence[str]) -> str:
    ids = [int(found) for found in _TABLE_COLUMN_ID.findall(xml)]

    def closing(found: re.Match[str]) -> str:
        new = enumerate(map(quoteattr, names), max(ids) + 1)
        return (
            "".join(f'<{found[1]}tableColumn id="{n}" name={name}/>' for n, name in new) + found[0]
        )

    xml = re.sub(r"""(tableColumns\s+count=["'])\d+""", rf"\g<1>{len(ids) + len(names)}", xml)
    return re.sub(r"</(\w+:|)tableColumns>", closing, xml)


def with_filter_name(workbook_xml: str, sheet_index: int, source: int, last: int) -> str:
    """Excel keeps a filter's range a second time, as a hidden name of the workbook."""

    def grown(found: re.Match[str]) -> str:
        area = Area.parse(f"{found[2]}1:{found[4]}1")
        right = get_column_letter(last) if area.left <= source <= area.right < last else found[4]
        return found[1] + found[2] + found[3] + right

    pattern = _FILTER_NAME.format(sheet_index) + r"[^<]*!\$)([A-Z]+)([$\d]*:\$)([A-Z]+)"
    return re.sub(pattern, grown, workbook_xml)


def _tables(path: Path, part: str) -> dict[str, str]:
    with zipfile.ZipFile(path) as package:
        if get_rels_path(part) not in package.namelist():
            return {}
        links = get_dependents(package, get_rels_path(part))
        names = [link.target for link in links if link.Type.endswith("/table")]
        return {name: package.read(name).decode() for name in names}
