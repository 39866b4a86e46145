"""Read a CSV, TSV, JSON Lines, Parquet or Excel file as people save them."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from hf_style.core.errors import UserError
from hf_style.formats.tables.delimited import (
    DelimitedFile,
    IsHeader,
    check_width,
    column_key,
    find_header,
)
from hf_style.formats.text_files import read_lines

Columns = dict[str, list[Any]]

JSON_LINES_SUFFIXES = (".jsonl", ".ndjson", ".json")
TABLE_SUFFIXES = (".csv", ".tsv", ".parquet", ".xlsx", ".xlsm", *JSON_LINES_SUFFIXES)


def read_table(path: Path, is_header: IsHeader, encoding: str = "utf-8") -> Columns:
    """The columns by their keys. `is_header` tells the header's keys from a title's."""
    suffix = path.suffix.lower()
    if suffix not in TABLE_SUFFIXES:
        raise UserError(f"Can't read {path}: a table ends in {', '.join(TABLE_SUFFIXES)}.")
    if path.stat().st_size == 0:
        columns = {}
    elif suffix in JSON_LINES_SUFFIXES:
        columns = _json_columns(path, encoding)
    elif suffix == ".parquet":
        columns = _parquet_columns(path)
    elif suffix in (".csv", ".tsv"):
        file = DelimitedFile(path, is_header, encoding)
        columns = _under_header(path, [cells for _, cells in file.records()], file.header.position)
    else:
        columns = _workbook_columns(path, is_header)
    if not any(columns.values()):
        raise UserError(f"{path} is empty: it has no rows of data.")
    return columns


def json_object(line: str, where: str) -> dict[str, Any]:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise UserError(f"{where} isn't JSON ({getattr(error, 'msg', error)}).") from None
    if not isinstance(row, dict):
        raise UserError(f'{where} isn\'t a JSON object. Each line looks like {{"text": "..."}}.')
    return row


def _json_columns(path: Path, encoding: str) -> Columns:
    rows = [
        {column_key(key): value for key, value in json_object(line, f"{path} line {n}").items()}
        for n, line in enumerate(read_lines(path, encoding), 1)
        if line.strip()
    ]
    keys = dict.fromkeys(key for row in rows for key in row)
    return {key: [row.get(key) for row in rows] for key in keys}


def _parquet_columns(path: Path) -> Columns:
    import pyarrow
    import pyarrow.parquet

    try:
        table = pyarrow.parquet.read_table(path)
    except pyarrow.ArrowInvalid:
        raise UserError(f"{path} isn't a Parquet file, or it is damaged.") from None
    return {column_key(name): values for name, values in table.to_pydict().items()}


def _workbook_columns(path: Path, is_header: IsHeader) -> Columns:
    import openpyxl

    try:
        workbook = openpyxl.load_workbook(path, data_only=True)
    except (BadZipFile, KeyError):
        raise UserError(f"{path} isn't an Excel workbook, or it is damaged.") from None
    sheets = {sheet.title: list(sheet.values) for sheet in workbook.worksheets}
    fits = {title: find_header(rows, is_header) for title, rows in sheets.items()}
    if len(usable := [title for title, fit in fits.items() if fit.found]) > 1:
        raise UserError(f"{path} has data on sheets {', '.join(usable)}. Put it on one sheet.")
    title = max(fits, key=fits.__getitem__)
    return _under_header(path, sheets[title], fits[title].position)


def _under_header(path: Path, rows: Sequence[Sequence[Any]], header_index: int) -> Columns:
    header = [column_key(cell) for cell in rows[header_index]] if rows else []
    if repeated := [key for key in header if key and header.count(key) > 1]:
        raise UserError(f"{path} has two columns named {repeated[0]!r}. Rename one.")
    columns: Columns = {key: [] for key in header if key}
    for number, row in enumerate(rows[header_index + 1 :], header_index + 2):
        keys = [column_key(cell) for cell in row]
        if not any(keys) or keys == header:
            continue
        check_width(path, number, row, len(header))
        for position, key in enumerate(header):
            if key:
                columns[key].append(row[position] if position < len(row) else None)
    return columns
