"""Word vectors from a GloVe or word2vec text file, or from a spaCy model."""

import lzma
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import fsspec
import numpy as np

from hf_style.core.errors import UserError

_UNREADABLE = (OSError, EOFError, UnicodeError, lzma.LZMAError, zipfile.BadZipFile, zlib.error)


@dataclass(frozen=True, eq=False)
class WordVectors:
    name: str
    rows: Mapping[str, int]
    table: np.ndarray  # (vectors, width); words may share a row

    @property
    def width(self) -> int:
        return self.table.shape[1]

    def get(self, word: str) -> np.ndarray | None:
        """The vector of the word as typed, or else in lower case."""
        row = self.rows.get(word, self.rows.get(word.lower()))
        return None if row is None else self.table[row]


def load_vectors(source: str | Path) -> WordVectors:
    """`source` is a text file (also .gz, .bz2, .xz or .zip), or a spaCy model's name or folder."""
    path = Path(source).expanduser()
    if path.is_file():
        return _from_file(path)
    if (path / "config.cfg").is_file() or (str(source).isidentifier() and find_spec(str(source))):
        return _from_spacy(str(path))
    raise UserError(
        f"No word vectors at {source}. Give a GloVe or word2vec text file, or a spaCy model "
        "(python -m spacy download en_core_web_md)."
    )


def _from_spacy(source: str) -> WordVectors:
    if not find_spec("spacy"):
        raise UserError(f"Reading {source} needs spaCy: pip install 'hf-style[tense]'.")
    import spacy

    try:
        model = spacy.load(source)
    except (OSError, AttributeError, TypeError) as error:
        raise UserError(f"{source} is no spaCy model. Try en_core_web_md.") from error
    vectors, strings = model.vocab.vectors, model.vocab.strings
    if not vectors.key2row:
        raise UserError(f"The spaCy model {source} has no word vectors. Try en_core_web_md.")
    rows = {strings[key]: row for key, row in vectors.key2row.items()}
    name = f"{Path(source).name}@{model.meta['version']}"
    return WordVectors(name, rows, np.asarray(vectors.data))


def _from_file(path: Path) -> WordVectors:
    vectors: dict[str, np.ndarray] = {}
    width = 0
    for number, line in enumerate(_lines(path), start=1):
        # Only a space or a tab separates: other white space occurs inside words.
        fields = line.rstrip(" \t\r\n").replace("\t", " ").split(" ")
        if fields == [""]:
            continue
        if not width and len(fields) == 2 and all(map(str.isdecimal, fields)):
            width = int(fields[1])  # word2vec's header: the count, then the width
            continue
        width = width or len(fields) - 1
        if (vector := _parse(fields, width)) is None:
            raise UserError(
                f"Line {number:,} of {path} isn't a word and {width or 'its'} numbers. "
                "Give a whole GloVe or word2vec file in text form."
            )
        vectors.setdefault(" ".join(fields[:-width]), vector)  # GloVe 840B has ". . ."
    if not vectors:
        raise UserError(f"{path} holds no word vectors.")
    rows = {word: row for row, word in enumerate(vectors)}
    return WordVectors(path.name, rows, np.stack(list(vectors.values())))


def _parse(fields: list[str], width: int) -> np.ndarray | None:
    if not 0 < width < len(fields):
        return None
    try:
        vector = np.array(fields[-width:], dtype=np.float32)
    except ValueError:
        return None
    return vector if np.isfinite(vector).all() else None


def _lines(path: Path) -> Iterator[str]:
    try:
        if path.suffix == ".zip":
            with zipfile.ZipFile(path) as archive:
                if len(names := archive.namelist()) != 1:
                    raise UserError(f"{path} holds {len(names)} files. Unzip it and name one.")
        file = fsspec.core.OpenFile(
            fsspec.filesystem("file"), str(path), "rt", "infer", "utf-8-sig", newline="\n"
        )
        with file as lines:
            yield from lines
    except _UNREADABLE as error:
        raise UserError(
            f"Can't read {path}: {error}. Word vectors must be UTF-8 text, not word2vec's binary."
        ) from error
