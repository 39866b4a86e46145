"""Open a file to rewrite, by its name's ending."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from hf_style.core.errors import UserError
from hf_style.formats.documents.base import Document
from hf_style.formats.documents.plain import read_document
from hf_style.formats.tables.columns import Columns, Table
from hf_style.formats.tables.reading import JSON_LINES_SUFFIXES, TABLE_SUFFIXES
from hf_style.formats.tables.text_tables import DelimitedTable, JsonLinesTable
from hf_style.text.spelling import word_set

WORD = ".docx"
BINARY_SUFFIXES = (WORD, ".odt", ".epub", ".xlsx", ".xlsm", ".parquet")
# Each format's class in `documents`, which is imported only when needed, and its suffixes.
_FORMATS = {
    "text": ("plain.PlainText", ".txt .text"),
    "markdown": ("markdown.Markdown", ".md .markdown .mdx .mdown .mkd .qmd .rmd"),
    "html": ("html.Html", ".html .htm .xhtml"),
    "latex": ("latex.Latex", ".tex .ltx .latex"),
    "srt": ("subtitles.SubRip", ".srt"),
    "vtt": ("subtitles.WebVtt", ".vtt"),
    "docx": ("word.WordDocument", WORD),
    "odt": ("opendocument.OpenDocument", ".odt"),
    "epub": ("epub.Epub", ".epub"),
}
_FORMAT_OF = {suffix: name for name, (_, all_) in _FORMATS.items() for suffix in all_.split()}
DOCUMENT_FORMATS = tuple(_FORMATS)
DOCUMENT_SUFFIXES = tuple(_FORMAT_OF)
_SAVE_AS = {
    **dict.fromkeys((".doc", ".docm", ".rtf", ".pdf", ".pages"), "Word (.docx) or text"),
    **dict.fromkeys((".mobi", ".azw3"), "EPUB"),
    **dict.fromkeys((".xls", ".ods", ".numbers"), "Excel (.xlsx) or CSV"),
    **dict.fromkeys((".gz", ".zip"), "an unpacked file"),
}
_OVERRIDE = "To read it as plain text all the same, add --format text."
_SOURCE_CODE = word_set(
    ".py .ipynb .js .jsx .ts .tsx .vue .css .scss .c .h .cpp .hpp .cs .java .kt .go .rs .rb .php "
    ".swift .pl .lua .r .sh .bash .ps1 .bat .sql .yaml .yml .toml .ini .cfg .xml .sty .cls .bib "
    "makefile dockerfile gemfile rakefile jenkinsfile cmakelists.txt"
)


def check_files(source: Path, target: Path | None, format: str | None = None) -> None:
    suffix = source.suffix.lower()
    if not source.exists() or source.is_dir():
        raise UserError(f"There is no file {source}.")
    if format is None and not is_table(source):
        format_of(source)
    if source.is_file() and source.stat().st_size == 0:
        raise UserError(f"{source} is empty.")
    if target is None:
        return
    if target.exists() and target.samefile(source):
        raise UserError(f"--output would overwrite the input, {source}. Choose another file.")
    endings = {suffix if format is None else f".{format}", target.suffix.lower()}
    if len(endings) > 1 and target.suffix and endings & {*BINARY_SUFFIXES, *_SAVE_AS}:
        wanted = suffix if format is None else _FORMATS[format][1].split()[0]
        raise UserError(
            f"The output has the input's format. Give --output a name ending in {wanted}."
        )


def is_table(path: Path) -> bool:
    return path.suffix.lower() in TABLE_SUFFIXES


def format_of(path: Path) -> str:
    """A name with no ending, or one such as `reviews.0`, is plain text."""
    suffix = path.suffix.lower()
    if suffix in _SAVE_AS:
        raise UserError(f"Can't rewrite a {suffix} file. Save it as {_SAVE_AS[suffix]}.")
    is_settings = path.name.startswith(".") and not suffix  # such as .bashrc
    if suffix in _SOURCE_CODE or path.name.lower() in _SOURCE_CODE or is_settings:
        raise UserError(f"{path} is source code, which a rewrite would break. {_OVERRIDE}")
    if not suffix or suffix[1:].isdigit():
        return "text"
    if suffix not in _FORMAT_OF:
        known = ", ".join(suffixes.split()[0] for _, suffixes in _FORMATS.values())
        raise UserError(
            f"Can't tell the prose in a {suffix} file from its markup. "
            f"The documents that can be read are {known}. {_OVERRIDE}"
        )
    return _FORMAT_OF[suffix]


def open_document(
    path: Path, encoding: str = "utf-8", track_changes: bool = False, format: str | None = None
) -> Document:
    """`format`, one of `DOCUMENT_FORMATS`, overrules the file's name."""
    name = format or format_of(path)
    if name == "docx":
        return _class_of(name)(path, track_changes)
    if name in ("odt", "epub"):
        return _class_of(name)(path)
    content = read_document(path, encoding)
    if content.startswith("#!/") and not (format or path.suffix):
        raise UserError(f"{path} is a script, which a rewrite would break. {_OVERRIDE}")
    return text_document(content, encoding, name, path)


def text_document(content: str, encoding: str, format: str, name: object) -> Document:
    """A document that is text already, such as standard input. `name` is for messages."""
    if f".{format}" in BINARY_SUFFIXES:
        raise UserError(f"A {format} document has to be a file. Name it with --input.")
    return _class_of(format)(content, encoding, name)


def _class_of(format: str) -> Callable[..., Document]:
    if format not in _FORMATS:
        raise UserError(f"Unknown format {format!r}. Choose from {', '.join(_FORMATS)}.")
    module, _, name = _FORMATS[format][0].partition(".")
    return getattr(import_module(f"hf_style.formats.documents.{module}"), name)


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
