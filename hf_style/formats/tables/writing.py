"""Write a new table, in the format that its name ends in."""

import csv
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hf_style.core.atomic import atomic_write
from hf_style.core.errors import UserError
from hf_style.formats.tables.formulas import as_text

Rows = Sequence[Sequence[Any]]


def check_table_name(path: Path) -> None:
    if path.suffix.lower() not in _WRITERS or path.is_dir():
        raise UserError(f"Can't write a table to {path}. End its name in {', '.join(_WRITERS)}.")


def write_table(path: Path, header: Sequence[str], rows: Rows) -> None:
    check_table_name(path)
    with atomic_write(path) as draft:
        _WRITERS[path.suffix.lower()](draft, header, rows)


def _delimited(path: Path, header: Sequence[str], rows: Rows) -> None:
    with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
        writer = csv.writer(file, delimiter="\t" if path.suffix.lower() == ".tsv" else ",")
        writer.writerow(header)
        writer.writerows([as_text(c) if isinstance(c, str) else c for c in row] for row in rows)


def _json(path: Path, header: Sequence[str], rows: Rows) -> None:
    lines = [json.dumps(dict(zip(header, row, strict=True)), ensure_ascii=False) for row in rows]
    text = "".join(f"{line}\n" for line in lines)
    if path.suffix.lower() == ".json":
        text = "[\n" + ",\n".join(lines) + "\n]\n"
    path.write_text(text, encoding="utf-8", errors="replace", newline="")


def _parquet(path: Path, header: Sequence[str], rows: Rows) -> None:
    import pyarrow
    from pyarrow import parquet

    columns = {name: [row[index] for row in rows] for index, name in enumerate(header)}
    parquet.write_table(pyarrow.table(columns), path)


def _workbook(path: Path, header: Sequence[str], rows: Rows) -> None:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

    def text_cell(text: str) -> Any:
        cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("\ufffd", text))
        cell.data_type = "s"
        return cell

    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in (header, *rows):
        sheet.append([text_cell(value) if isinstance(value, str) else value for value in row])
    book.save(path)


_WRITERS = {
    ".csv": _delimited,
    ".tsv": _delimited,
    ".jsonl": _json,
    ".json": _json,
    ".parquet": _parquet,
    ".xlsx": _workbook,
}
