"""Parquet, a batch of rows at a time."""

from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import pyarrow as pa
import pyarrow.parquet

from hf_style.core.errors import UserError
from hf_style.formats.tables.columns import Added, Cell, Columns, Table

ROWS_AT_ONCE = 16_384
_EDIT = pa.struct({"start": pa.int64(), "end": pa.int64(), "old": pa.string(), "new": pa.string()})
_TYPES = {
    "edits": pa.list_(_EDIT),
    "confidence": pa.float64(),
    "alternatives": pa.list_(pa.string()),
    "changed": pa.bool_(),
}


class ParquetTable(Table):
    def __init__(self, path: Path, columns: Columns) -> None:
        self._path = path
        try:
            schema = pyarrow.parquet.read_schema(path)
        except pa.ArrowInvalid:
            raise UserError(f"{path} isn't a Parquet file, or it is damaged.") from None
        self.names = schema.names
        self._source = schema.field(columns.find(schema.names, path))
        kind = (
            self._source.type.value_type
            if pa.types.is_dictionary(self._source.type)
            else self._source.type
        )
        if kind not in (pa.string(), pa.large_string(), pa.string_view(), pa.null()):
            raise UserError(f"The column {self._source.name!r} of {path} holds {kind}, not text.")
        self._fields = [pa.field(columns.output, pa.string() if kind == pa.null() else kind)]
        self._fields += [pa.field(name, _TYPES[name]) for name in columns.added[1:]]
        self._schema = pa.schema([*schema, *self._fields], schema.metadata)

    def cells(self) -> Iterator[Cell]:
        texts = (
            text for batch in self._batches([self._source.name]) for text in batch[0].to_pylist()
        )
        return (Cell(f"row {number}", text) for number, text in enumerate(texts, 1))

    def write(self, added: Iterator[Added], output: BinaryIO) -> None:
        empty = [None] * len(self._fields)
        with pyarrow.parquet.ParquetWriter(output, self._schema) as writer:
            for batch in self._batches(None):
                filled = batch[self._source.name].is_valid().to_pylist()
                rows = [next(added) if has_text else empty for has_text in filled]
                new = [
                    pa.array([row[n] for row in rows], f.type) for n, f in enumerate(self._fields)
                ]
                writer.write_batch(pa.record_batch([*batch.columns, *new], schema=self._schema))

    def _batches(self, names: list[str] | None) -> Iterator[pa.RecordBatch]:
        with pyarrow.parquet.ParquetFile(self._path, buffer_size=1 << 20, pre_buffer=False) as file:
            yield from file.iter_batches(ROWS_AT_ONCE, columns=names, use_threads=False)
