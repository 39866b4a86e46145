"""Office files and books are zip packages. Each part that isn't rewritten is copied as it is."""

import copy
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from hf_style.core.errors import UserError

MAX_UNPACKED_BYTES = 2_000_000_000
MAX_MARKUP_BYTES = 100_000_000  # of a document's text with its markup, which is held in memory


@contextmanager
def open_package(path: Path, kind: str) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path) as package:
            if sum(part.file_size for part in package.infolist()) > MAX_UNPACKED_BYTES:
                raise UserError(
                    f"{path} unpacks past the limit of {MAX_UNPACKED_BYTES:,} bytes. Split it."
                )
            if any(part.flag_bits & 1 for part in package.infolist()):  # encrypted
                raise zipfile.BadZipFile
            yield package
    except (zipfile.BadZipFile, zlib.error, KeyError, SyntaxError, UnicodeError, EOFError):
        raise UserError(f"{path} isn't {kind}, or it is damaged or has a password.") from None


def copy_package(
    path: Path, output: BinaryIO, rewritten: Mapping[str, Callable[[], Iterable[bytes]]]
) -> None:
    """The parts in `rewritten` come last, in its order."""
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            if name not in rewritten:
                with old.open(name) as source, new.open(name, "w") as target:
                    shutil.copyfileobj(source, target)
        for name, pieces in rewritten.items():
            with new.open(name, "w") as target:
                target.writelines(pieces())


class PartReader:
    """Reads a document's parts as text, up to a limit on them all."""

    def __init__(self, package: zipfile.ZipFile, path: Path) -> None:
        self._package, self._path, self._total = package, path, 0
        self.names = frozenset(package.namelist())

    def text(self, name: str) -> str:
        self._total += self._package.getinfo(name).file_size
        if self._total > MAX_MARKUP_BYTES:
            raise UserError(
                f"{self._path} has text and markup past the limit of {MAX_MARKUP_BYTES:,} bytes. "
                "Split it."
            )
        return self._package.read(name).decode()


def replace_parts(path: Path, output: BinaryIO, texts: Mapping[str, str]) -> None:
    """Parts keep their order and their compression, on which EPUB and OpenDocument insist."""
    if not texts:
        with path.open("rb") as file:
            shutil.copyfileobj(file, output)
        return
    with (
        open_package(path, "a zip package") as old,
        zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for part in old.infolist():
            if part.filename in texts:
                new.writestr(copy.copy(part), texts[part.filename])
            else:
                with old.open(part) as source, new.open(copy.copy(part), "w") as target:
                    shutil.copyfileobj(source, target)
        for name in sorted(texts.keys() - old.namelist()):
            new.writestr(name, texts[name])
