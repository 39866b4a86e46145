"""Word and Excel files are zip packages. Every part that isn't rewritten is copied as it is."""

import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from hf_style.core.errors import UserError

MAX_UNPACKED_BYTES = 2_000_000_000


@contextmanager
def open_package(path: Path, kind: str) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path) as package:
            if sum(part.file_size for part in package.infolist()) > MAX_UNPACKED_BYTES:
                raise UserError(
                    f"{path} unpacks past the limit of {MAX_UNPACKED_BYTES:,} bytes. Split it."
                )
            yield package
    except (zipfile.BadZipFile, zlib.error, KeyError, SyntaxError):  # the last is bad XML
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
