"""Read a whole CSV, TSV, JSON, Parquet or Excel file as people save them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hf_style.core.errors import UserError
from hf_style.formats.packages import open_package
from hf_style.formats.tables.delimited import DelimitedFile
from hf_style.formats.tables.header import IsHeader, column_key, find_header
from hf_style.formats.tables.json_rows import json_pieces

Columns = dict[str, list[Any]]
Numbered = tuple[Columns, Sequence[int]]

JSON_LINES_SUFFIXES = (".jsonl", ".ndjson", ".json")
TABLE_SUFFIXES = (".csv", ".tsv", ".parquet", ".xlsx", ".xlsm", *JSON_LINES_SUFFIXES)


def read_table(path: Path, is_header: IsHeader, encoding: str = "utf-8") -> Columns:
    """The columns by their keys. `is_header` tells the header's keys from a title's."""
    return read_numbered_table(path, is_header, encoding)[0]


def read_numbered_table(path: Path, is_header: IsHeader, encoding: str = "utf-8") -> Numbered:
    """The columns, and each row's line in a text file, or its number in a sheet or in Parquet."""
    suffix = path.suffix.lower()
    if suffix not in TABLE_SUFFIXES:
        raise UserError(f"Can't read {path}: a table ends in {', '.join(TABLE_SUFFIXES)}.")
    table: Numbered
    if path.stat().st_size == 0:
        table = {}, []
    elif suffix in JSON_LINES_SUFFIXES:
        table = _json_columns(path, encoding)
    elif suffix == ".parquet":
        table = _parquet_columns(path)
    elif suffix in (".csv", ".tsv"):
        file = DelimitedFile(path, is_header, encoding)
        rows = [(line, cells) for line, _, cells in file.records()]
        table = _under_header(path, rows[file.header.position :])
    else:
        table = _workbook_columns(path, is_header)
    if not any(table[0].values()):
        raise UserError(f"{path} is empty: it has no rows of data.")
    return table


def _json_columns(path: Path, encoding: str) -> Numbered:
    rows = [
        (line, {column_key(key): value for key, value in row.items()})
        for line, _, row in json_pieces(path, encoding)
        if row is not None
    ]
    keys = dict.fromkeys(key for _, row in rows for key in row)
    return {key: [row.get(key) for _, row in rows] for key in keys}, [line for line, _ in rows]


def _parquet_columns(path: Path) -> Numbered:
    import pyarrow
    import pyarrow.parquet

    try:
        table = pyarrow.parquet.read_table(path)
    except pyarrow.ArrowInvalid:
        raise UserError(f"{path} isn't a Parquet file, or it is damaged.") from None
    columns = {column_key(name): values for name, values in table.to_pydict().items()}
    return columns, range(1, len(table) + 1)


def _workbook_columns(path: Path, is_header: IsHeader) -> Numbered:
    import openpyxl

    with open_package(path, "an Excel workbook"):
        workbook = openpyxl.load_workbook(path, data_only=True)
    sheets = {sheet.title: list(sheet.values) for sheet in workbook.worksheets}
    fits = {title: find_header(rows, is_header) for title, rows in sheets.items()}
    if len(usable := [title for title, fit in fits.items() if fit.found]) > 1:
        raise UserError(f"{path} has data on sheets {', '.join(usable)}. Put it on one sheet.")
    title = max(fits, key=fits.__getitem__)
    return _under_header(path, list(enumerate(sheets[title], 1))[fits[title].position :])


def _under_header(path: Path, rows: Sequence[tuple[int, Sequence[Any]]]) -> Numbered:
    """`rows` are numbered, and begin with the header."""
    header = [column_key(cell) for cell in rows[0][1]] if rows else []
    if repeated := [key for key in header if key and header.count(key) > 1]:
        raise UserError(f"{path} has two columns named {repeated[0]!r}. Rename one.")
    columns: Columns = {key: [] for key in header if key}
    numbers = []
    for number, row in rows[1:]:
        keys = [column_key(cell) for cell in row]
        if not any(keys) or (keys == header and len(header) > 1):
            continue
        numbers.append(number)
        for position, key in enumerate(header):
            if key:
                columns[key].append(row[position] if position < len(row) else None)
    return columns, numbers
