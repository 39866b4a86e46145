"""Keep a chat model's answers while a long job runs, so that it can go on after a stop."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Lock
from typing import Any

_WRITING = Lock()


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:32]


class Journal:
    """A line of JSON for each answer, with the digest of its request."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.answers: dict[str, str | None] = {}
        for line in path.read_bytes().splitlines() if path.exists() else ():
            with suppress(ValueError):  # a stop may have cut it short
                key, answer = json.loads(line)
                self.answers[key] = answer

    def add(self, key: str, answer: str | None) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        flags = os.O_WRONLY | os.O_CREAT | os.O_APPEND
        with _WRITING, os.fdopen(os.open(self._path, flags, 0o600), "w") as file:
            file.write(f"\n{json.dumps([key, answer])}")


@contextmanager
def job_journal(job: Any) -> Iterator[Path]:
    """A private file in the Hugging Face cache, which is deleted once the block has succeeded."""
    from huggingface_hub import cached_assets_path

    path = cached_assets_path("hf-style", subfolder="unfinished") / f"{digest(job)}.jsonl"
    yield path
    path.unlink(missing_ok=True)
