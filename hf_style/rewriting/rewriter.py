"""The public way to rewrite text with any model."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from os import PathLike
from typing import Any

from hf_style.core.engine import Engine
from hf_style.core.errors import UserError
from hf_style.core.registry import attribute_of, built_in_models, default_model, options_for
from hf_style.core.results import RewriteResult
from hf_style.rewriting.engines import load_engine
from hf_style.text.chain import Step, rewrite_in_steps
from hf_style.text.plain import PlainView
from hf_style.text.rewrite import BATCH_SIZE, Progress, checked_text
from hf_style.text.sentences import split_sentences

TEXTS_AT_ONCE = 2048  # enough that batches hold sentences of one length


class Rewriter:
    """Changes one attribute of a text and reports the changes as edits on the original.

    Without an engine, it loads the default model of each style that it is asked for.

    >>> Rewriter.from_pretrained("tense").rewrite("She walks home.", to="past").text
    'She walked home.'
    """

    def __init__(
        self, engine: Engine | None = None, *, device: str | None = None, backend: str | None = None
    ) -> None:
        self._engine, self._device, self._backend = engine, device, backend
        self._model: str | PathLike[str] | None = None
        self._defaults: dict[str, Engine] = {}

    @classmethod
    def from_pretrained(
        cls, model: str | PathLike[str], *, device: str | None = None, backend: str | None = None
    ) -> "Rewriter":
        """Load a built-in model by its name, a checkpoint's folder or a Hub id.

        On a CPU an editor runs as int8 ONNX, unless `backend` is "torch".
        """
        rewriter = cls(load_engine(model, device, backend), device=device, backend=backend)
        rewriter._model = model
        return rewriter

    @property
    def styles(self) -> list[str]:
        sources = [self._engine] if self._engine else built_in_models().values()
        return list(dict.fromkeys(style for source in sources for style in source.styles))

    def rewrite(self, text: str, *, to: str | Sequence[str], **options: Any) -> RewriteResult:
        """Rewrite a text of any number of sentences.

        Args:
            to: a style, or several to apply in order. Of several, one that this model lacks goes
                to its default model.
            source: the text's style, for models that can't tell it.
            min_confidence: a sentence stays as typed if its rewrite is less certain than this.
                Each model has its own default; 0 answers everything that has a style to change.
            strength: from 0 to 1; trades content for style, in models that can.
            keep: phrases that stay as typed.
            alternatives: the most other rewrites to offer.
            num_beams: the width of the beam search, in models that search.
            include_quotes: rewrite quotations too.
            progress: a function to call with the number of characters in each finished batch.
            **options: those of the attribute, such as `bullets` for tense.
        """
        return next(self.rewrite_many([text], to=to, **options))

    def rewrite_many(
        self,
        texts: Iterable[str],
        *,
        to: str | Sequence[str],
        progress: Progress | None = None,
        **options: Any,
    ) -> Iterator[RewriteResult]:
        """Rewrite lazily, in batches and in order. Takes the options of `rewrite`."""
        if isinstance(texts, str):
            raise UserError("rewrite_many takes several texts. Use rewrite for one string.")
        return _stream(self._steps(to, options), iter(texts), progress)

    def detect(self, text: str) -> list[str | None]:
        """Each sentence's style, or None for one that has none of this model's."""
        engine: Any = self._engine
        if not hasattr(engine, "detect"):
            raise UserError("This model can't tell a text's style. Load a built-in one by name.")
        attribute = attribute_of(engine.styles)
        whole_speech = bool(attribute and attribute.rewrites_speech)
        sentences = split_sentences(PlainView(checked_text(text)).text, whole_speech=whole_speech)
        batches = (sentences[at : at + BATCH_SIZE] for at in range(0, len(sentences), BATCH_SIZE))
        return [style for batch in batches for style in engine.detect(batch)]

    def __getstate__(self) -> dict[str, Any]:
        """A loaded model is pickled as its name, and loaded again."""
        return {**vars(self), "_defaults": {}, "_engine": None if self._model else self._engine}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if self._model:
            self._engine = load_engine(self._model, self._device, self._backend)

    def _steps(self, to: str | Sequence[str], keywords: dict[str, Any]) -> list[Step]:
        styles = list(to) if isinstance(to, list | tuple) else [to]
        if not styles:
            raise UserError("Name a style to write with to=.")
        engines = [self._engine_for(str(style), several=len(styles) > 1) for style in styles]
        # `source` describes the text as typed, so it goes to the first model that knows it.
        source = keywords.get("source")
        reader = next((i for i, engine in enumerate(engines) if _knows(engine, source)), 0)
        return [
            (
                engine,
                options_for(
                    engine, str(style), {**keywords, "source": source if i == reader else None}
                ),
            )
            for i, (engine, style) in enumerate(zip(engines, styles, strict=True))
        ]

    def _engine_for(self, style: str, *, several: bool) -> Engine:
        if self._engine and (not several or _knows(self._engine, style)):
            return self._engine
        name = default_model(style)
        if name not in self._defaults:
            self._defaults[name] = load_engine(name, self._device, self._backend)
        return self._defaults[name]


def _knows(engine: Engine, style: object) -> bool:
    return not engine.styles or str(style).casefold() in map(str.casefold, engine.styles)


def _stream(
    steps: list[Step], texts: Iterator[str], progress: Progress | None
) -> Iterator[RewriteResult]:
    while chunk := list(islice(texts, TEXTS_AT_ONCE)):
        yield from rewrite_in_steps(steps, chunk, progress)
