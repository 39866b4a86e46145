"""What every kind of document gives and takes."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import BinaryIO, NamedTuple

from hf_style.core.results import RewriteResult


class Skipped(NamedTuple):
    """A sentence that `write` left as typed, for a reason that the user should hear."""

    place: str
    text: str
    reason: str


class Document(ABC):
    """Read and checked when it is made, so that a bad file is refused before a model loads."""

    prose: str  # what the model is given
    skipped: Sequence[Skipped] = ()  # by the latest `write`
    unread: Mapping[str, int] = {}  # the words that aren't in `prose`, by kind, such as "code"

    @abstractmethod
    def place(self, offset: int) -> str:
        """Where a reader finds an offset of `prose`."""

    @abstractmethod
    def write(self, result: RewriteResult, output: BinaryIO) -> None:
        """Write the file with the edits of a rewrite of `prose`. It may be called again."""

    def writable(self, result: RewriteResult) -> RewriteResult:
        """The result with each sentence that `write` would skip declined instead."""
        return result

    def display(self, text: str) -> str:
        """A piece of `prose`, or of its rewrite, as a reader should see it."""
        return text
