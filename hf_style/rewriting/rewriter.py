"""The public way to rewrite text with any model."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hf_style import __version__
from hf_style.core.engine import Engine
from hf_style.core.errors import UserError
from hf_style.core.options import reusable
from hf_style.core.registry import built_in_models, default_model, options_for
from hf_style.core.results import RewriteResult
from hf_style.rewriting.engines import load_engine
from hf_style.rewriting.repeats import rewrite_once_each
from hf_style.text.chain import Step, rewrite_in_steps
from hf_style.text.plain import PlainView
from hf_style.text.rewrite import BATCH_SIZE, Progress, checked_text, sentences_of

if TYPE_CHECKING:
    from hf_style.chat.engine import Examples

MIN_CHARACTERS_TO_SHARE = 50_000  # less is done sooner than processes start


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
        self._version = __version__  # pickled, so that `datasets` notices a new model
        self._defaults: dict[str, Engine] = {}

    @classmethod
    def from_pretrained(
        cls,
        model: str | PathLike[str],
        *,
        device: str | None = None,
        backend: str | None = None,
        endpoint: str | None = None,
        examples: "Examples" = (),
    ) -> "Rewriter":
        """
        Args:
            model: a built-in name, a checkpoint's folder or a Hub id; with `endpoint`, the name
                of a model on that server.
            device: "cpu" (the default), "cuda", "cuda:1" and so on.
            backend: on a CPU an editor runs as int8 ONNX, unless this is "torch".
            endpoint: the URL of an OpenAI-compatible server, to which the text is then sent.
            examples: for a chat model, pairs of a text and its rewrite, or a table's path.
        """
        if endpoint:
            from hf_style.chat.engine import ChatEngine

            return cls(ChatEngine(endpoint, str(model), examples))
        if examples:
            raise UserError("Examples are for a chat model. Name its server with endpoint=.")
        rewriter = cls(load_engine(model, device, backend), device=device, backend=backend)
        rewriter._model, folder = model, Path(model).expanduser()
        if not (isinstance(model, str) and model in built_in_models()) and folder.is_dir():
            rewriter._model = folder.resolve()
            files = sorted(path for path in folder.iterdir() if path.is_file())
            rewriter._version += "".join(f" {path.stat().st_mtime_ns}" for path in files)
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
            num_proc: the most processes to share a long job among.
            **options: those of the attribute, such as `bullets` for tense.
        """
        (result,) = self.rewrite_many([text], to=to, **options)
        return result

    def rewrite_many(
        self,
        texts: Iterable[str],
        *,
        to: str | Sequence[str],
        progress: Progress | None = None,
        num_proc: int | None = None,
        **options: Any,
    ) -> Iterator[RewriteResult]:
        """Rewrite lazily, in batches and in order. Takes the options of `rewrite`."""
        if isinstance(texts, str):
            raise UserError("rewrite_many takes several texts. Use rewrite for one string.")
        steps = self._steps(to, options := reusable(options))
        if not num_proc or not all(getattr(engine, "forkable", False) for engine, _ in steps):
            num_proc = 1
        return rewrite_once_each(
            iter(texts), partial(self._rewrite_chunks, steps, to, options, progress, num_proc)
        )

    def map(
        self,
        dataset: Any,
        *,
        to: str | Sequence[str] | None = None,
        to_column: str | None = None,
        column: str = "text",
        output_column: str = "rewrite",
        num_proc: int | None = None,
        **options: Any,
    ) -> Any:
        """The dataset with the columns `rewrite`, `changed` and `confidence`.

        Args:
            dataset: a `Dataset` or a `DatasetDict`, streamed or not.
            to: the target of every row.
            to_column: in place of `to`, a column with each row's target: names or a `ClassLabel`.
            column: the column to read. A row without a text or a target stays unchanged.
            output_column: another name for `rewrite`.
            num_proc: the number of processes. A stream is rewritten where it is read.
            **options: those of `rewrite`.
        """
        from hf_style.rewriting.mapping import ColumnRewrite

        if (to is None) == (to_column is None):
            raise UserError("Give either to= or to_column=.")
        options = reusable(options)
        if to is not None:
            self._steps(to, options)  # a mistake shows now, not when a stream is read
        function = ColumnRewrite(self, column, output_column, to, to_column, options)
        return function.apply(dataset, num_proc)

    def detect(self, text: str) -> list[str | None]:
        """Each sentence's style, or None for one that has none of this model's."""
        engine: Any = self._engine
        if not hasattr(engine, "detect"):
            raise UserError("This model can't tell a text's style. Load a built-in one by name.")
        sentences = sentences_of(engine, PlainView(checked_text(text)).text)
        batches = (sentences[at : at + BATCH_SIZE] for at in range(0, len(sentences), BATCH_SIZE))
        return [style for batch in batches for style in engine.detect(batch)]

    def __getstate__(self) -> dict[str, Any]:
        """A loaded model is pickled as its name, and loaded again."""
        return {**vars(self), "_defaults": {}, "_engine": None if self._model else self._engine}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if self._model:
            self._engine = load_engine(self._model, self._device, self._backend)

    def _rewrite_chunks(
        self,
        steps: list[Step],
        to: str | Sequence[str],
        options: dict[str, Any],
        progress: Progress | None,
        num_proc: int,
        chunks: Iterator[list[str]],
    ) -> Iterator[list[RewriteResult]]:
        first = list(islice(chunks, 4 if num_proc > 1 else 0))
        if sum(map(len, chain(*first))) < MIN_CHARACTERS_TO_SHARE:
            yield from (rewrite_in_steps(steps, chunk, progress) for chunk in chain(first, chunks))
            return
        from hf_style.rewriting.workers import rewrite_chunks, worker_pool

        with worker_pool(self, to, options, num_proc) as pool:
            yield from rewrite_chunks(pool, num_proc, steps, chain(first, chunks), progress)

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
