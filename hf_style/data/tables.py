"""Read a CSV, TSV, JSON Lines, Parquet or Excel file as people save them."""

import csv
import io
import json
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from hf_style.data.text_files import read_lines, read_text
from hf_style.models.processing_errors import UserError

Columns = dict[str, list[Any]]
IsHeader = Callable[[Collection[str]], bool]

JSON_LINES_SUFFIXES = (".jsonl", ".ndjson", ".json")
TABLE_SUFFIXES = (".csv", ".tsv", ".parquet", ".xlsx", ".xlsm", *JSON_LINES_SUFFIXES)
SEPARATORS = ",;\t|"
ROWS_ABOVE_HEADER = 50


def column_key(name: object) -> str:
    """Headers match whatever their case and spacing."""
    return "_".join(str("" if name is None else name).casefold().split())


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
        columns = _delimited_columns(path, is_header, encoding)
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
    fits = {title: _find_header(rows, is_header) for title, rows in sheets.items()}
    if len(usable := [title for title, fit in fits.items() if fit[0]]) > 1:
        raise UserError(f"{path} has data on sheets {', '.join(usable)}. Put it on one sheet.")
    title = max(fits, key=fits.__getitem__)
    return _under_header(path, sheets[title], fits[title][2])


def _delimited_columns(path: Path, is_header: IsHeader, encoding: str) -> Columns:
    text = read_text(path, encoding)
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))

    def rows(separator: str, **dialect: Any) -> Any:
        stream = io.StringIO(text, newline="")
        return csv.reader(stream, delimiter=separator, skipinitialspace=True, **dialect)

    fits = {separator: _find_header(rows(separator), is_header) for separator in SEPARATORS}
    separator = max(fits, key=fits.__getitem__)
    header_index = fits[separator][2]
    if separator == "\t" and not _quotes_whole_cells(rows(separator, strict=True)):
        return _under_header(path, list(rows(separator, quoting=csv.QUOTE_NONE)), header_index)
    reader = rows(separator, strict=True)
    try:
        return _under_header(path, list(reader), header_index)
    except csv.Error:
        raise UserError(
            f"{path} has a stray quotation mark at or before line {reader.line_num}. "
            'Put that cell in quotes and double the ones inside it ("").'
        ) from None


def _quotes_whole_cells(reader: Iterator[list[str]]) -> bool:
    """Spreadsheets quote TSV cells; most programs write quotation marks as they are."""
    try:
        return not any("\t" in cell and "\n" in cell for row in reader for cell in row)
    except csv.Error:
        return False


def _find_header(rows: Iterable[Sequence[Any]], is_header: IsHeader) -> tuple[bool, int, int]:
    """Whether a header was found, its width and its index. Failing that, the first widest row."""
    widest = (False, 0, 0)
    for index, row in enumerate(islice(rows, ROWS_ABOVE_HEADER)):
        keys = [key for key in map(column_key, row) if key]
        if is_header(keys):
            return True, len(keys), index
        if len(keys) > widest[1] and (widest[1] < 2):
            widest = (False, len(keys), index)
    return widest


def _under_header(path: Path, rows: Sequence[Sequence[Any]], header_index: int) -> Columns:
    header = [column_key(cell) for cell in rows[header_index]] if rows else []
    if repeated := [key for key in header if key and header.count(key) > 1]:
        raise UserError(f"{path} has two columns named {repeated[0]!r}. Rename one.")
    columns: Columns = {key: [] for key in header if key}
    for number, row in enumerate(rows[header_index + 1 :], header_index + 2):
        keys = [column_key(cell) for cell in row]
        if not any(keys) or keys == header:
            continue
        if any(keys[len(header) :]):
            raise UserError(
                f"{path} row {number} has more cells than the header. "
                "Put text that holds the separator in quotation marks."
            )
        for position, key in enumerate(header):
            if key:
                columns[key].append(row[position] if position < len(row) else None)
    return columns
