"""A sentence as an engine sees it, with the document around it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from hf_style.core.edits import Span

T = TypeVar("T")


@dataclass(frozen=True)
class Passage:
    """A paragraph or a line, without its marker. Hard-wrapped lines make one passage."""

    start: int
    end: int
    width: int  # of its first line
    bullet: bool
    heading_level: int
    after_blank_line: bool = False


@dataclass(eq=False)
class Document:
    """A whole text: a file's prose, an argument, or one cell of a table."""

    text: str = ""
    passages: list[Passage] = field(default_factory=list)
    sentences: list["Sentence"] = field(default_factory=list)
    _facts: dict[Hashable, Any] = field(default_factory=dict)

    def fact(self, compute: Callable[["Document"], T], key: Hashable = None) -> T:
        """`compute(self)`, worked out once. A lambda or a partial needs a `key` to name it."""
        key = compute if key is None else key
        if key not in self._facts:
            self._facts[key] = compute(self)
        return self._facts[key]


@dataclass(frozen=True)
class Sentence:
    """`text` begins at `start` in its document. Spans are offsets into `text`."""

    text: str
    start: int = 0
    protected: tuple[Span, ...] = ()  # never edited: links, addresses, code, phrases to keep
    speech: tuple[Span, ...] = ()  # quoted
    verbatim: tuple[Span, ...] = ()  # the protected spans that aren't prose
    starts_line: bool = True
    alone: bool = True  # the only sentence of its passage
    bullet: bool = False  # its line is an item of a list
    heading: bool = False
    british: bool = False
    apostrophe: str = "'"
    index: int = 0  # in `document.sentences`
    passage: int = 0  # its index in `document.passages`
    document: Document = field(default_factory=Document, compare=False, repr=False)

    def neighbour(self, offset: int) -> "Sentence | None":
        """The sentence before (-1) or after (1) this one, or further off."""
        index, sentences = self.index + offset, self.document.sentences
        return sentences[index] if 0 <= index < len(sentences) else None
