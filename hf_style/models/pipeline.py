"""The `style-transfer` pipeline, and the engine that runs a torch model."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from transformers import Pipeline

from hf_style.core.engine import Draft, Engine
from hf_style.core.errors import UserError
from hf_style.core.options import RewriteOptions, reusable
from hf_style.core.registry import adapted, check_options, options_for
from hf_style.core.results import RewriteResult
from hf_style.core.sentence import Sentence
from hf_style.models.codec import WordCodec
from hf_style.models.flatten import code_reference
from hf_style.text.chain import rewrite_in_steps

TASK = "style-transfer"


class ModelEngine:
    def __init__(self, model: Any, tokenizer: Any) -> None:
        self.model, self.min_confidence = model, model.config.min_confidence
        self.codec = WordCodec(tokenizer, model.config)

    @property
    def styles(self) -> Sequence[str]:
        return self.model.config.styles

    def rewrite_sentences(
        self, sentences: Sequence[Sentence], options: RewriteOptions
    ) -> list[Draft]:
        return self.model.rewrite_sentences(self.codec, sentences, options)


def engine_of(model: Any, tokenizer: Any) -> Engine:
    return model.engine(tokenizer) if hasattr(model, "engine") else ModelEngine(model, tokenizer)


def pipeline_entry() -> dict[str, Any]:
    """What a config needs under `custom_pipelines`."""
    return {
        TASK: {"impl": code_reference(StyleTransferPipeline), "pt": ["AutoModel"], "type": "text"}
    }


class StyleTransferPipeline(Pipeline):
    """Takes the options of `Rewriter.rewrite`, and gives a dict of its result for each input.

    >>> pipeline("style-transfer", model=folder, trust_remote_code=True)("Bad food.", to="positive")
    """

    _load_tokenizer = True
    _load_processor = _load_image_processor = _load_feature_extractor = False

    def __call__(self, inputs: Any, **kwargs: Any) -> Any:
        # The whole list is one input to the base class, so that it is batched by length.
        kwargs.pop("batch_size", None)
        texts = (inputs,) if isinstance(inputs, str) else tuple(inputs)
        results = super().__call__({"texts": texts}, batch_size=1, **kwargs)
        return results[0] if isinstance(inputs, str) else results

    def _sanitize_parameters(self, **kwargs: Any) -> tuple[dict, dict, dict]:
        kwargs = reusable(kwargs)
        check_options({name: value for name, value in kwargs.items() if name != "to"})
        return {}, kwargs, {}

    def preprocess(self, inputs: dict[str, Any], **unused: Any) -> dict[str, Any]:
        return inputs

    def _forward(self, inputs: dict[str, Any], to: Any = None, **options: Any) -> dict[str, Any]:
        if not to:
            raise UserError(f"Name the style with to=: {', '.join(self.styles)}.")
        return {"results": self._rewrite(inputs["texts"], to, options)}

    def postprocess(self, outputs: dict[str, Any], **unused: Any) -> list[dict[str, Any]]:
        return [result.to_dict() for result in outputs["results"]]

    @property
    def styles(self) -> Sequence[str]:
        return self.model.config.styles

    def __getstate__(self) -> dict[str, Any]:
        return {
            name: value
            for name, value in vars(self).items()
            if name not in ("_engine", "_rewriter")
        }

    def _rewrite(self, texts: Sequence[str], to: Any, options: dict) -> list[RewriteResult]:
        styles = [to] if isinstance(to, str) else to
        later = {**options, "source": None}  # which describes the text as typed
        steps = [
            (self._engine, options_for(self._engine, style, later if index else options))
            for index, style in enumerate(styles)
        ]
        return rewrite_in_steps(steps, texts)

    @cached_property
    def _engine(self) -> Engine:
        return adapted(engine_of(self.model, self.tokenizer))
