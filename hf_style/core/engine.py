"""An engine drafts each sentence."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from hf_style.core.edits import Edit
from hf_style.core.options import RewriteOptions
from hf_style.core.sentence import Sentence


@dataclass
class Draft:
    """An engine's answer for one sentence, which is accepted or declined whole.

    `Draft()` says that there is nothing to change. Offsets are into the sentence.
    `text.diff.edits_between` gives the edits for a rewritten string, moved words included.
    """

    edits: list[Edit] = field(default_factory=list)
    confidence: float = 1.0
    warnings: list[str] = field(default_factory=list)
    alternatives: list[list[Edit]] = field(default_factory=list)
    reason: str = ""  # what lowered the confidence, as a sentence for the user
    declined: bool = False

    @classmethod
    def decline(cls, reason: str, confidence: float = 0.0) -> "Draft":
        """For a sentence that should have changed, and that the engine can't turn well."""
        return cls(confidence=confidence, reason=reason, declined=True)


class Engine(Protocol):
    """What a model implements to serve the command line, the pipeline, the page and evaluation.

    It may also have:
    - `min_confidence`, the default below which its drafts are declined (else 0);
    - `batch_size`, the most sentences that it takes at once;
    - `context_free`, if a draft depends on its sentence alone, so that repeats are drafted once;
    - `forkable`, if it keeps no threads and no GPU, so that processes can share a long job;
    - `detect(sentences)`, which gives each sentence's style, or None where it has none.
    """

    @property
    def styles(self) -> Sequence[str]: ...

    def rewrite_sentences(
        self, sentences: Sequence[Sentence], options: RewriteOptions
    ) -> list[Draft]:
        """Sentences come in batches of like length, from any number of documents."""


class EngineWrapper:
    """Adds to another engine's drafts, and passes on its optional members."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self.styles = engine, engine.styles

    def __getattr__(self, name: str) -> Any:
        return getattr(super().__getattribute__("_engine"), name)
