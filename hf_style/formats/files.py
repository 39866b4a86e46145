"""Open a file to rewrite, by its name's ending."""

from pathlib import Path

from hf_style.core.errors import UserError
from hf_style.formats.documents.base import Document
from hf_style.formats.documents.plain import Markdown, PlainText, read_document
from hf_style.formats.tables.columns import Columns, Table
from hf_style.formats.tables.reading import JSON_LINES_SUFFIXES, TABLE_SUFFIXES
from hf_style.formats.tables.text_tables import DelimitedTable, JsonLinesTable

WORD = ".docx"
BINARY_SUFFIXES = (WORD, ".xlsx", ".xlsm", ".parquet")
MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdx")
_SAVE_AS = {
    **dict.fromkeys((".doc", ".odt", ".rtf", ".pdf", ".pages", ".epub"), "Word (.docx) or text"),
    **dict.fromkeys((".xls", ".ods", ".numbers"), "Excel (.xlsx) or CSV"),
    **dict.fromkeys((".gz", ".zip"), "an unpacked file"),
}


def check_files(source: Path, target: Path | None) -> None:
    suffix = source.suffix.lower()
    if not source.exists() or source.is_dir():
        raise UserError(f"There is no file {source}.")
    if suffix in _SAVE_AS:
        raise UserError(f"Can't rewrite a {suffix} file. Save it as {_SAVE_AS[suffix]}.")
    if source.is_file() and source.stat().st_size == 0:
        raise UserError(f"{source} is empty.")
    if target is None:
        return
    if target.exists() and target.samefile(source):
        raise UserError(f"--output would overwrite the input, {source}. Choose another file.")
    endings = {suffix, target.suffix.lower()}
    if len(endings) > 1 and target.suffix and endings & {*BINARY_SUFFIXES, *_SAVE_AS}:
        raise UserError(
            f"The output has the input's format. Give --output a name ending in {suffix}."
        )


def is_table(path: Path) -> bool:
    return path.suffix.lower() in TABLE_SUFFIXES


def open_document(path: Path, encoding: str, track_changes: bool) -> Document:
    if path.suffix.lower() == WORD:
        from hf_style.formats.documents.word import WordDocument

        return WordDocument(path, track_changes)
    kind = Markdown if path.suffix.lower() in MARKDOWN_SUFFIXES else PlainText
    return kind(read_document(path, encoding), encoding)


def open_table(path: Path, columns: Columns, encoding: str) -> Table:
    suffix = path.suffix.lower()
    if suffix in JSON_LINES_SUFFIXES:
        return JsonLinesTable(path, columns, encoding)
    if suffix in (".csv", ".tsv"):
        return DelimitedTable(path, columns, encoding)
    if suffix == ".parquet":
        from hf_style.formats.tables.parquet import ParquetTable

        return ParquetTable(path, columns)
    from hf_style.formats.tables.workbook import WorkbookTable

    return WorkbookTable(path, columns)
