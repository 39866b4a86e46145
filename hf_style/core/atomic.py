"""Write a file or folder so that it appears whole or not at all."""

import os
import platform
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
    prefix = f".partial-{platform.node()}-"
    for left in parent.glob(f"{prefix}[0-9]*-*"):
        _remove_if_orphaned(left, left.name.removeprefix(prefix).partition("-")[0])
    with tempfile.TemporaryDirectory(dir=parent, prefix=f"{prefix}{os.getpid()}-") as scratch:
        yield Path(scratch)


def _remove_if_orphaned(folder: Path, process: str) -> None:
    """A process that was killed outright couldn't remove its own."""
    from psutil import pid_exists

    if process.isdecimal() and not pid_exists(int(process)):
        shutil.rmtree(folder, ignore_errors=True)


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
