"""Rewrite a file, keeping every byte outside the edits."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from hf_style.data.tables import JSON_LINES_SUFFIXES, TABLE_SUFFIXES, column_key, json_object
from hf_style.data.text_files import decode
from hf_style.models.processing_errors import UserError
from hf_style.models.processing_rewrite import RewriteResult

RewriteMany = Callable[[Iterable[str]], Iterator[RewriteResult]]

BYTE_ORDER_MARK = "\ufeff"
OTHER_FORMATS = (*TABLE_SUFFIXES, ".xls", ".doc", ".docx", ".odt", ".pdf", ".rtf")


@dataclass(frozen=True)
class FileOptions:
    column: str = "text"
    output_column: str = "rewrite"
    encoding: str = "utf-8"


class Document(Protocol):
    """Read and checked when it is made, so that a bad file is refused before a model loads."""

    def rewritten(self, rewrite: RewriteMany) -> Iterator[str]: ...


class PlainText:
    def __init__(self, content: str) -> None:
        self._text = content.removeprefix(BYTE_ORDER_MARK)
        self._mark = content[: len(content) - len(self._text)]

    def rewritten(self, rewrite: RewriteMany) -> Iterator[str]:
        yield self._mark + next(rewrite([self._text])).text


class JsonLines:
    """Each line gains one field, and the rest of it stays byte for byte."""

    def __init__(self, content: str, name: str, options: FileOptions) -> None:
        self._options = options
        self._lines = re.split(r"(?<=\n)", content)
        self._texts = {
            index: self._text_of(body, f"{name} line {index + 1}")
            for index, line in enumerate(self._lines)
            if (body := line.lstrip(BYTE_ORDER_MARK).strip())
        }

    def _text_of(self, line: str, where: str) -> Any:
        row, column = json_object(line, where), self._options.column
        if self._options.output_column in row:
            raise UserError(
                f"{where} already has a column {self._options.output_column!r}. "
                "Choose another name with --output-column."
            )
        found = [key for key in row if column_key(key) == column_key(column)]
        if not found:
            raise UserError(
                f"{where} has no column {column!r}; it has {', '.join(map(repr, row)) or 'none'}. "
                "Name the right one with --column."
            )
        value = row[column if column in row else found[0]]
        if isinstance(value, list | dict):
            raise UserError(f"{where}: the column {column!r} holds a list or object, not text.")
        return value

    def rewritten(self, rewrite: RewriteMany) -> Iterator[str]:
        results = rewrite(text for text in self._texts.values() if isinstance(text, str))
        name = json.dumps(self._options.output_column)
        for index, line in enumerate(self._lines):
            if index not in self._texts:
                yield line
                continue
            value = self._texts[index]
            value = next(results).text if isinstance(value, str) else value
            opening, _, ending = line.rpartition("}")
            yield f"{opening}, {name}: {json.dumps(value, ensure_ascii=line.isascii())}}}{ending}"


def open_document(path: Path, options: FileOptions) -> Document:
    suffix = path.suffix.lower()
    if not path.exists() or path.is_dir():
        raise UserError(f"There is no file {path}.")
    if suffix in OTHER_FORMATS and suffix not in JSON_LINES_SUFFIXES:
        raise UserError(f"Can't rewrite a {suffix} file. Save it as plain text or JSON Lines.")
    content = decode(path.read_bytes(), path, options.encoding)
    if not content.lstrip(BYTE_ORDER_MARK).strip():
        raise UserError(f"{path} is empty.")
    if "\0" in content:
        raise UserError(f"{path} isn't {options.encoding} text. Name its encoding with --encoding.")
    if suffix in JSON_LINES_SUFFIXES:
        return JsonLines(content, str(path), options)
    return PlainText(content)
