"""CSV, TSV and JSON. Each row gains cells, and the rest of it stays byte for byte."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

from hf_style.core.errors import UserError
from hf_style.formats.tables.columns import Added, Cell, Columns, Table, as_cell
from hf_style.formats.tables.delimited import DelimitedFile, Record
from hf_style.formats.tables.formulas import as_text
from hf_style.formats.tables.header import column_key
from hf_style.formats.tables.json_rows import json_pieces
from hf_style.formats.text_files import write_pieces

_INDENT = re.compile(r"\{(\r?\n[ \t]*)")


class DelimitedTable(Table):
    def __init__(self, path: Path, columns: Columns, encoding: str) -> None:
        self._columns, self._encoding = columns, encoding
        self._file = file = DelimitedFile(path, columns.is_header, encoding)
        header = next(islice(file.records(), file.header.position, None), None)
        self.names: list[str] = header.cells if header else []
        self._index = columns.find(self.names, path)
        # A spreadsheet may split on another separator too, and run what follows it.
        self._needs_quotes = re.compile(rf'["\r\n{file.separator}]|[,;\t]\s*+[-=+@]').search

    def cells(self) -> Iterator[Cell]:
        for number, record in enumerate(self._file.records(), 1):
            if not self._is_data(number, record):
                continue
            if self._index < len(record.cells):
                yield Cell(f"row {number}", record.cells[self._index])
            else:
                problem = f"Line {record.line} ends before the column {self._columns.source!r}."
                yield Cell(f"row {number}", None, problem)

    def write(self, added: Iterator[Added], output: BinaryIO) -> None:
        self.escaped = 0
        write_pieces(self._pieces(added), output, self._encoding)

    def _is_data(self, number: int, record: Record) -> bool:
        is_repeated_header = record.cells == self.names and len(self.names) > 1
        is_under_header = number > self._file.header.position + 1
        return is_under_header and not is_repeated_header and any(record.cells)

    def _pieces(self, added: Iterator[Added]) -> Iterator[str]:
        file, width = self._file, len(self.names)
        empty = [""] * len(self._columns.added)
        for number, record in enumerate(file.records(), 1):
            _, stored, cells = record
            if number <= file.header.position or not cells:
                yield stored
                continue
            new = self._columns.added if cells == self.names else empty
            if self._is_data(number, record) and self._index < len(cells):
                new = next(added)
            body = stored.rstrip("\r\n")
            padded = body + file.separator * (width - len(cells))
            for _ in range(len(cells) - width):  # empty cells past the header's last
                padded = padded.rpartition(file.separator)[0]
            if file.is_list and file.separator in body and not body.lstrip().startswith('"'):
                padded = _quoted(body)
            yield file.separator.join([padded, *map(self._stored, new)]) + stored[len(body) :]

    def _stored(self, value: Any) -> str:
        cell = as_text(text := as_cell(value))
        self.escaped += cell != text
        if not self._file.quoted:  # such a file has no way to hold a tab or a line end
            return re.sub(r"[\t\r\n]", " ", cell)
        return _quoted(cell) if self._needs_quotes(cell) else cell


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'


class JsonLinesTable(Table):
    """An object a line, or an array of objects."""

    def __init__(self, path: Path, columns: Columns, encoding: str) -> None:
        self._path, self._columns, self._encoding = path, columns, encoding
        self._spellings: dict[tuple[str, ...], str | None] = {}
        self.names: list[str] = []
        for _, _, row in json_pieces(path, encoding):
            if row and len(self.names) < 1000:
                self.names += [name for name in row if name not in self.names]
            if row and self._name(row) is not None:
                return
        raise columns.missing(self.names, path)

    def cells(self) -> Iterator[Cell]:
        source, number, last_line = self._columns.source, 0, 0
        for line, _, row in json_pieces(self._path, self._encoding):
            if row is None:
                continue
            number += 1
            place = f"line {line}" + f", item {number}" * (line == last_line)
            name, last_line = self._name(row), line
            if name is None:
                yield Cell(place, None, f"The row has no key {source!r}.")
            elif isinstance(value := row[name], list | dict):
                raise UserError(
                    f"{self._path} {place}: the column {source!r} holds a list or object, not text."
                )
            elif value is None or isinstance(value, str):
                yield Cell(place, value)
            else:
                yield Cell(place, None, f"The row's {source!r} isn't text.")

    def write(self, added: Iterator[Added], output: BinaryIO) -> None:
        write_pieces(self._pieces(added), output, self._encoding)

    def _name(self, row: dict[str, Any]) -> str | None:
        """The row's spelling of the column, if it has it."""
        names = tuple(row)
        if names not in self._spellings:
            if len(self._spellings) > 1000:
                self._spellings.clear()
            self._columns.check_free(names, self._path)
            has_it = self._columns.is_header(set(map(column_key, names)))
            name = names[self._columns.find(names, self._path)] if has_it else None
            self._spellings[names] = name
        return self._spellings[names]

    def _pieces(self, added: Iterator[Added]) -> Iterator[str]:
        names = self._columns.added
        for _, stored, row in json_pieces(self._path, self._encoding):
            if row is None:
                yield stored
                continue
            value = None if (name := self._name(row)) is None else row[name]
            cells = next(added) if isinstance(value, str) else [value, *[None] * (len(names) - 1)]
            comma = "," + (indent[1] if (indent := _INDENT.match(stored)) else " ")
            # Only an escape can hold what the row's encoding can't, such as half of an emoji.
            escapes = stored.isascii() or "\\u" in stored
            fields = (
                json.dumps({name: cell}, ensure_ascii=escapes)[1:-1]
                for name, cell in zip(names, cells, strict=True)
            )
            end = len(stored.rpartition("}")[0].rstrip())
            yield stored[:end] + comma * bool(row) + comma.join(fields) + stored[end:]
