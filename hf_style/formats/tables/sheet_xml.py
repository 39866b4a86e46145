"""Add cells to a worksheet's XML as it streams past, leaving all else as it is."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

from openpyxl.utils import column_index_from_string, get_column_letter

from hf_style.core.errors import UserError
from hf_style.formats.tables.columns import Added, as_cell

MAX_CELL_CHARACTERS = 32_767  # Excel's own limit
MIN_COLUMN_WIDTH = 30.0  # characters
ROW = re.compile(r"<(\w+:|)row\b([^>]*?)(?:/>|>(.*?)</\1row>)", re.DOTALL)
_CELL = re.compile(r"<(\w+:|)c\b([^>]*?)(?:/>|>(.*?)</\1c>)", re.DOTALL)
_REFERENCE = re.compile(r"""\br=["']([A-Z]*)(\d+)""")
_STYLE = re.compile(r""" s=["']\d+["']""")
_TYPE = re.compile(r""" t=["']\w+["']""")
_VALUE = re.compile(r"<(\w+:|)v>.*?</\1v>", re.DOTALL)
_COLUMNS = re.compile(r"(?:<(?:\w+:)?cols\s*/>|<(?:\w+:)?cols>(.*?)</(?:\w+:)?cols>|)\s*$", re.S)
_COLUMN = re.compile(r"<(?:\w+:)?col\b([^>]*?)/?>")
_ATTRIBUTE = re.compile(r"""([\w:]+)=["']([^"']*)""")
_SHEET_DATA = re.compile(r"<(\w+:|)sheetData\b")
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def xml_pieces(path: Path, part: str) -> Iterator[str]:
    """A part of the workbook, in pieces that end between rows."""
    with zipfile.ZipFile(path) as package, package.open(part) as file:
        rest = b""
        while block := file.read(1 << 20):
            whole, mark, rest = (rest + block).rpartition(b"row><")
            yield (whole + mark[:-1]).decode()
            rest = mark[-1:] + rest
        yield rest.decode()


def row_number(row: re.Match[str], previous: int) -> int:
    return int(stated[2]) if (stated := _REFERENCE.search(row[2])) else previous + 1


def cells_of(row: re.Match[str]) -> dict[int, re.Match[str]]:
    """By column, from 1. A cell's third group is its content."""
    cells, column = {}, 0
    for cell in _CELL.finditer(row[3] or ""):
        stated = _REFERENCE.search(cell[2])
        column = column_index_from_string(stated[1]) if stated else column + 1
        cells[column] = cell
    return cells


def with_cells(
    row: re.Match[str], number: int, source: int, first: int, values: Added | None
) -> str:
    """The row with `values` from column `first` on, or else with a copy of the source's value."""
    prefix, old = row[1], cells_of(row)
    _, attributes, content = old[source].groups("")
    style = "".join(_STYLE.findall(attributes))
    if values is None:
        value = _VALUE.search(content)
        new = [(style + "".join(_TYPE.findall(attributes)), value[0] if value else "")]
    else:
        new = [_stored(value, prefix, style, number) for value in values]
    cells = {column: cell[0] for column, cell in old.items()}
    for column, (attributes, content) in enumerate(new, first):
        reference = f"{get_column_letter(column)}{number}"
        cells[column] = f'<{prefix}c r="{reference}"{attributes}>{content}</{prefix}c>'
    attributes = re.sub(r""" spans=["'][^"']*["']""", "", row[2])
    return f"<{prefix}row{attributes}>{''.join(cells[n] for n in sorted(cells))}</{prefix}row>"


def with_visible_columns(xml: str, source: int, new: range) -> str:
    """The sheet's opening, with the new columns shown, and at least as wide as the source."""
    data = _SHEET_DATA.search(xml)
    stated = data and _COLUMNS.search(xml, 0, data.start())
    if not data or not stated:
        return xml
    spans, width = [], MIN_COLUMN_WIDTH
    for found in _COLUMN.finditer(stated[1] or ""):
        span = dict(_ATTRIBUTE.findall(found[1]))
        low, high = int(span.pop("min")), int(span.pop("max"))
        if low <= source <= high:
            width = max(width, float(span.get("width", 0)))
        spans += [(low, min(high, new.start - 1), span), (max(low, new.stop), high, span)]
    spans.append((new.start, new.stop - 1, {"width": f"{width:g}", "customWidth": "1"}))
    prefix = data[1]
    columns = "".join(
        f'<{prefix}col min="{low}" max="{high}"'
        + "".join(f' {name}="{value}"' for name, value in span.items())
        + "/>"
        for low, high, span in sorted(spans, key=lambda span: span[0])
        if low <= high
    )
    return f"{xml[: stated.start()]}<{prefix}cols>{columns}</{prefix}cols>{xml[data.start() :]}"


def _stored(value: Any, prefix: str, style: str, number: int) -> tuple[str, str]:
    """A cell's attributes and content. Excel never reads an inline string as a formula."""
    if isinstance(value, bool):
        return ' t="b"', f"<{prefix}v>{int(value)}</{prefix}v>"
    if isinstance(value, int | float):
        return "", f"<{prefix}v>{value}</{prefix}v>"
    text = as_cell(value)
    if len(text) > MAX_CELL_CHARACTERS:
        raise UserError(f"Row {number} would be too long for an Excel cell. Save as CSV.")
    text = escape(_NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text))
    content = f'<{prefix}is><{prefix}t xml:space="preserve">{text}</{prefix}t></{prefix}is>'
    return f'{style} t="inlineStr"', content
