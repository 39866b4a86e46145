"""Write a file or folder so that it appears whole or not at all."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from hf_style.core.errors import UserError


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """A temporary folder on the same file system as `parent`, so that moves are atomic."""
    parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=parent, prefix=".partial-") as scratch:
        yield Path(scratch)


@contextmanager
def atomic_write(path: str | PathLike[str]) -> Iterator[Path]:
    """Yield a path to write, which replaces `path` if the block succeeds."""
    target = Path(path)
    if target.is_dir():
        raise UserError(f"{target} is a folder. Give a file's name.")
    if target.exists() and not target.is_file():
        yield target  # a device or a pipe can't be replaced
        return
    target = target.resolve()
    with scratch_folder(target.parent) as scratch:
        draft = scratch / target.name
        yield draft
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


@contextmanager
def atomic_entries(folder: Path, *, last: str) -> Iterator[Path]:
    """Yield a folder to fill, whose entries move into `folder` if the block succeeds.

    The entry named `last` moves last: its presence tells a reader that the rest is there.
    """
    with scratch_folder(folder) as scratch:
        new = scratch / "new"
        new.mkdir()
        yield new
        for entry in sorted(new.iterdir(), key=lambda entry: entry.name == last):
            target = folder / entry.name
            if target.is_dir():
                target.replace(scratch / f"old-{entry.name}")
            entry.replace(target)
