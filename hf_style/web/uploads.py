"""A text or a file from the page. It is held in memory, and is on disk only while it is read."""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from os import sep
from pathlib import Path
from tempfile import gettempdir

from hf_style.core.atomic import scratch_folder
from hf_style.core.errors import UserError
from hf_style.core.results import RewriteResult
from hf_style.formats import files
from hf_style.formats.documents.base import Document
from hf_style.formats.tables.columns import ColumnError, Columns
from hf_style.formats.tables.header import column_key
from hf_style.formats.tables.reading import TABLE_SUFFIXES

MAX_FILE_BYTES = 50_000_000
SUFFIXES = (*files.DOCUMENT_SUFFIXES, *TABLE_SUFFIXES)


@dataclass
class Contents:
    texts: list[str]
    document: Document | None = None
    places: list[str] = field(default_factory=list)  # of a table's texts
    problems: list[str] = field(default_factory=list)  # of the rows that have none
    rows: int = 0


@dataclass
class Written:
    content: bytes
    escaped: int = 0


class Upload:
    def __init__(self, name: str, content: bytes, encoding: str, column: str | None) -> None:
        path = Path(re.sub(r'[\x00-\x1f/\\:*?"<>|]', "_", name).strip(". ") or "text")
        self._name = Path(path.stem.encode()[:150].decode(errors="ignore") + path.suffix[:20])
        self._content, self._encoding = content, encoding
        self._columns = Columns("text" if column is None else column)
        self.is_table = files.is_table(self._name)
        self.can_track_changes = self._name.suffix.lower() == files.WORD
        if len(content) > MAX_FILE_BYTES:
            raise UserError(f"A file is limited to {MAX_FILE_BYTES // 10**6} MB here. Split it.")

    def new_name(self, style: str) -> str:
        label = re.sub(r"\W+", "-", style)
        return f"{self._name.stem}-{label}{self._name.suffix}"

    def column_names(self) -> list[str]:
        with self._on_disk() as path:
            try:
                names = files.open_table(path, self._columns, self._encoding).names
            except ColumnError as error:
                names = error.names
        return list(dict.fromkeys(str(name) for name in names if column_key(name)))

    def read(self) -> Contents:
        if not self.is_table:
            with self._on_disk() as path:
                document = files.open_document(path, self._encoding, False)
            return Contents([document.prose], document)
        taken = set(map(column_key, self.column_names()))
        names = (f"rewrite_{number}" if number > 1 else "rewrite" for number in count(1))
        self._columns = Columns(self._columns.source, next(n for n in names if n not in taken))
        contents = Contents([])
        with self._on_disk() as path:
            for place, text, problem in files.open_table(
                path, self._columns, self._encoding
            ).cells():
                contents.rows += 1
                if text is not None:
                    contents.texts.append(text)
                    contents.places.append(place)
                elif problem:
                    contents.problems.append(f"{place}: {problem}")
        return contents

    def write(self, results: Sequence[RewriteResult], track_changes: bool = False) -> Written:
        """`results` are those of the texts that `read` gave."""
        output = io.BytesIO()
        with self._on_disk() as path:
            if self.is_table:
                table = files.open_table(path, self._columns, self._encoding)
                table.write(map(self._columns.cells, results), output)
                return Written(output.getvalue(), escaped=table.escaped)
            tracked = track_changes and self.can_track_changes
            document = files.open_document(path, self._encoding, tracked)
            document.write(results[0], output)
        return Written(output.getvalue())

    @contextmanager
    def _on_disk(self) -> Iterator[Path]:
        with scratch_folder(Path(gettempdir())) as folder:
            (path := folder / self._name).write_bytes(self._content)
            try:
                files.check_files(path, None)
                yield path
            except UserError as error:
                raise UserError(str(error).replace(f"{folder}{sep}", "")) from None
