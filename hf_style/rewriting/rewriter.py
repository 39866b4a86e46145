"""The public way to rewrite text with any model."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from os import PathLike
from typing import Any

from hf_style.models.processing_errors import UserError
from hf_style.models.processing_rewrite import (
    Engine,
    RewriteOptions,
    RewriteResult,
    rewrite_texts,
    with_known_styles,
)
from hf_style.rewriting.engines import load_engine

TEXTS_AT_ONCE = 2048  # enough that batches hold sentences of one length


class Rewriter:
    """Changes one attribute of a text and reports the changes as edits on the original.

    >>> Rewriter.from_pretrained("tense").rewrite("She walks home.", to="past").text
    'She walked home.'
    """

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    @classmethod
    def from_pretrained(
        cls, model: str | PathLike[str], *, device: str | None = None, backend: str | None = None
    ) -> "Rewriter":
        """Load a built-in model by its name, a checkpoint's folder or a Hub id.

        On a CPU an editor runs as int8 ONNX, unless `backend` is "torch".
        """
        return cls(load_engine(model, device, backend))

    @property
    def styles(self) -> list[str]:
        return list(self._engine.styles)

    def rewrite(
        self,
        text: str,
        *,
        to: str,
        source: str | None = None,
        strength: float | None = None,
        keep: Sequence[str] = (),
        alternatives: int = 0,
        num_beams: int | None = None,
        bullets: bool = False,
        include_quotes: bool = False,
    ) -> RewriteResult:
        """Rewrite a text of any number of sentences in the style `to`.

        Args:
            source: the text's style, for models that can't tell it.
            strength: from 0 to 1; trades content for style, in models that can.
            keep: phrases that stay as typed.
            alternatives: the most other rewrites to offer.
            num_beams: the width of the beam search, in models that search.
            bullets: for tense, read lines that start with a bare verb as statements.
            include_quotes: rewrite quotations too.
        """
        options = RewriteOptions(
            to=to,
            source=source,
            strength=strength,
            keep=keep,
            alternatives=alternatives,
            num_beams=num_beams,
            bullets=bullets,
            include_quotes=include_quotes,
        )
        return rewrite_texts(self._engine, [text], options)[0]

    def rewrite_many(
        self, texts: Iterable[str], *, to: str, **options: Any
    ) -> Iterator[RewriteResult]:
        """Rewrite lazily, in batches and in order. Takes the options of `rewrite`."""
        if isinstance(texts, str):
            raise UserError("rewrite_many takes several texts. Use rewrite for one string.")
        checked = with_known_styles(self.styles, RewriteOptions(to=to, **options))
        return self._stream(iter(texts), checked)

    def _stream(self, texts: Iterator[str], options: RewriteOptions) -> Iterator[RewriteResult]:
        while chunk := list(islice(texts, TEXTS_AT_ONCE)):
            yield from rewrite_texts(self._engine, chunk, options)
