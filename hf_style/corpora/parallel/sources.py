"""Read a parallel corpus's raw material: Tatoeba, Project Gutenberg books and plain text."""

import bz2
import gzip
import hashlib
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import IO, Any

import datasets

from hf_style.core.errors import UserError
from hf_style.core.sentence import Sentence
from hf_style.formats.text_files import LINE_END, decode
from hf_style.text.sentences import split_sentences

TATOEBA_URL = "https://downloads.tatoeba.org/exports/per_language"
GUTENBERG_URL = "https://www.gutenberg.org/cache/epub"
BOOKS = (11, 46, 84, 98, 174, 345, 1342, 2591, 2641, 16389, 64317, 67979)
MAX_FILE_BYTES = 500_000_000  # unpacked

_BOOK_START = re.compile(r"^\*{3} ?START OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,300}\*{3}", re.M)
_BOOK_END = re.compile(
    r"^(?:\*{3} ?END OF TH(?:E|IS)|End of(?: the| this)?) Project Gutenberg", re.M | re.I
)
_MANYTHINGS_NAME = re.compile(r"[a-z]{3}(?:-eng)?")
_TATOEBA_ROW = re.compile(r"\d+\t([a-z]{3,4}|\\N)\t([^\t]*)")  # id, language, sentence
_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open}
_QUOTES = "\"“”‘’' "


@dataclass(frozen=True)
class Source:
    path: Path
    name: str  # the file's own name, which a download doesn't keep
    url: str | None = None

    def checksum(self) -> str:
        with self.path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()


def find_sources(paths: Sequence[str | PathLike[str]]) -> list[Source]:
    files = []
    for path in map(Path, paths):
        if not path.exists():
            raise UserError(f"There is no file or folder {path}.")
        inside = (p for p in sorted(path.rglob("*")) if p.is_file())
        visible = [
            p for p in inside if not any(s.startswith(".") for s in p.relative_to(path).parts)
        ]
        files += visible if path.is_dir() else [path]
    return [Source(path, path.name) for path in files]


def download_sources(
    tatoeba_url: str = TATOEBA_URL, gutenberg_url: str = GUTENBERG_URL
) -> list[Source]:
    urls = [f"{tatoeba_url}/eng/eng_sentences.tsv.bz2"]
    urls += [f"{gutenberg_url}/{book}/pg{book}.txt" for book in BOOKS]
    manager = datasets.DownloadManager(record_checksums=False)
    sources = []
    for url in urls:
        try:
            sources.append(Source(Path(manager.download(url)), url.rpartition("/")[2], url))
        except OSError:
            raise UserError(
                f"Couldn't download {url}. Give text files of your own with --sources."
            ) from None
    return sources


def read_source(source: Source, encoding: str = "utf-8") -> Iterator[tuple[str, str]]:
    """Each sentence with its origin, on one line."""
    for name, content in _unpack(source):
        text = decode(content, source.name, encoding).removeprefix("\ufeff")
        if "\0" in text:
            raise UserError(
                f"{source.name} isn't {encoding} text. Name its --encoding, or leave it out."
            )
        stem = re.sub(r"(?:\.(?:gz|bz2|txt|text|tsv|md|zip))+$", "", name, flags=re.IGNORECASE)
        lines = [line for line in LINE_END.split(text) if line.strip()]
        origin = stem
        if start := _BOOK_START.search(text):
            origin, passages = f"gutenberg/{stem}", _book_paragraphs(text[start.end() :])
        elif lines and all(map(_TATOEBA_ROW.match, lines[:100])):
            rows = filter(None, map(_TATOEBA_ROW.match, lines))
            origin, passages = "tatoeba", [row[2] for row in rows if row[1] == "eng"]
        elif _MANYTHINGS_NAME.fullmatch(stem) and all("\t" in line for line in lines):
            origin, passages = "tatoeba", [line.partition("\t")[0] for line in lines]
        elif sum(line.rstrip(_QUOTES).endswith((".", "!", "?")) for line in lines) > 0.7 * len(
            lines
        ):
            passages = lines  # a sentence or a paragraph a line
        else:
            passages = [text]
        for passage in passages:
            for sentence in split_sentences(passage):
                yield origin, _standing_alone(sentence)


def _unpack(source: Source) -> Iterator[tuple[str, bytes]]:
    suffix = Path(source.name).suffix.lower()
    try:
        if suffix != ".zip":
            with _OPENERS.get(suffix, open)(source.path, "rb") as file:
                yield source.name, _read(file, source)
            return
        with zipfile.ZipFile(source.path) as archive:
            # manythings.org's "_about.txt" and macOS's "._" files hold no sentences.
            names = [n for n in archive.namelist() if re.search(r"(?:^|/)[^._/][^/]*\.txt$", n)]
            if not names:
                raise UserError(f"{source.name} holds no .txt file.")
            for name in sorted(names):
                with archive.open(name) as file:
                    yield Path(name).name, _read(file, source)
    except (zipfile.BadZipFile, OSError, zlib.error, EOFError) as error:
        if getattr(error, "errno", None):  # the disk's fault, and not the content's
            raise
        raise UserError(f"{source.name} is damaged or isn't a {suffix} file: {error}") from None


def _read(file: IO[bytes], source: Source) -> bytes:
    content = file.read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        raise UserError(f"{source.name} is past the limit of {MAX_FILE_BYTES:,} bytes. Split it.")
    return content


def _book_paragraphs(text: str) -> list[str]:
    end = _BOOK_END.search(text)
    body = "\n".join(LINE_END.split(text[: end.start()] if end else text)).replace("_", "")
    paragraphs = (" ".join(paragraph.split()) for paragraph in re.split(r"\n\s*\n", body))
    return [paragraph for paragraph in paragraphs if "Gutenberg" not in paragraph]


def _standing_alone(sentence: Sentence) -> str:
    """A sentence that is all speech loses its quotation marks, and is then as good as any other."""
    text = sentence.text
    if sentence.speech == ((0, len(text)),):
        text = text.strip(_QUOTES)
    return " ".join(text.split())
