"""CSV, TSV and JSON Lines. Each row gains cells, and the rest of it stays byte for byte."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from hf_style.core.errors import UserError
from hf_style.formats.tables.columns import Added, Columns, as_cell
from hf_style.formats.tables.delimited import DelimitedFile, check_width, column_key
from hf_style.formats.tables.reading import json_object
from hf_style.formats.text_files import BYTE_ORDER_MARK, stream_lines, write_pieces


class DelimitedTable:
    def __init__(self, path: Path, columns: Columns, encoding: str) -> None:
        self._columns, self._encoding = columns, encoding
        self._file = DelimitedFile(path, columns.is_header, encoding)
        rows = (
            cells
            for n, (_, cells) in enumerate(self._file.records())
            if n == self._file.header.position
        )
        self._header = next(rows, [])
        self._index = columns.find(self._header, path)

    def texts(self) -> Iterator[tuple[int, str]]:
        return ((number, text) for number, _, _, text in self._rows() if text is not None)

    def write(self, added: Iterator[Added], output: BinaryIO) -> None:
        write_pieces(self._pieces(added), output, self._encoding)

    def _rows(self) -> Iterator[tuple[int, str, list[str], str | None]]:
        for number, (stored, cells) in enumerate(self._file.records(), 1):
            text = None
            if number > self._file.header.position + 1 and cells != self._header and any(cells):
                check_width(self._file.path, number, cells, len(self._header))
                text = cells[self._index] if self._index < len(cells) else ""
            yield number, stored, cells, text

    def _pieces(self, added: Iterator[Added]) -> Iterator[str]:
        separator, width = self._file.separator, len(self._header)
        for number, stored, cells, text in self._rows():
            if number <= self._file.header.position or not cells:
                yield stored
                continue
            new = self._columns.added if cells == self._header else [""] * len(self._columns.added)
            if text is not None:
                new = next(added)
            body = stored.rstrip("\r\n")
            padded = body + separator * (width - len(cells))
            for _ in range(len(cells) - width):  # empty cells past the header's last
                padded = padded.rpartition(separator)[0]
            yield separator.join([padded, *map(self._stored, new)]) + stored[len(body) :]

    def _stored(self, value: Any) -> str:
        cell = as_cell(value)
        if self._file.quoted and any(
            mark in cell for mark in (self._file.separator, '"', "\n", "\r")
        ):
            return '"' + cell.replace('"', '""') + '"'
        return cell


class JsonLinesTable:
    def __init__(self, path: Path, columns: Columns, encoding: str) -> None:
        self._path, self._columns, self._encoding = path, columns, encoding
        self._names: dict[tuple[str, ...], str | None] = {}
        rows = (row for _, _, row in self._rows() if row is not None)
        first = next(rows, {})
        if self._name(first) is None and not any(map(self._name, rows)):
            columns.find(list(first), path)

    def texts(self) -> Iterator[tuple[int, str]]:
        for number, _, row in self._rows():
            value = self._value(row) if row else None
            if isinstance(value, list | dict):
                raise UserError(
                    f"{self._path} line {number}: the column {self._columns.source!r} holds a "
                    "list or object, not text."
                )
            if isinstance(value, str):
                yield number, value

    def write(self, added: Iterator[Added], output: BinaryIO) -> None:
        write_pieces(self._pieces(added), output, self._encoding)

    def _rows(self) -> Iterator[tuple[int, str, dict[str, Any] | None]]:
        for number, line in enumerate(stream_lines(self._path, self._encoding), 1):
            body = line.lstrip(BYTE_ORDER_MARK).strip()
            yield number, line, json_object(body, f"{self._path} line {number}") if body else None

    def _name(self, row: dict[str, Any]) -> str | None:
        """The row's own spelling of the column, if it has it."""
        names = tuple(row)
        if names not in self._names:
            if len(self._names) > 1000:
                self._names.clear()
            self._columns.check_free(names, self._path)
            has_it = self._columns.is_header(set(map(column_key, names)))
            self._names[names] = names[self._columns.find(names, self._path)] if has_it else None
        return self._names[names]

    def _value(self, row: dict[str, Any]) -> Any:
        name = self._name(row)
        return None if name is None else row[name]

    def _pieces(self, added: Iterator[Added]) -> Iterator[str]:
        names = self._columns.added
        for _, line, row in self._rows():
            if row is None:
                yield line
                continue
            value = self._value(row)
            cells = next(added) if isinstance(value, str) else [value, *[None] * (len(names) - 1)]
            fields = json.dumps(dict(zip(names, cells, strict=True)), ensure_ascii=line.isascii())
            opening, _, ending = line.rpartition("}")
            yield opening + ", " * bool(row) + fields[1:] + ending
