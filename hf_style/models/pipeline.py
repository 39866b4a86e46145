"""The `style-transfer` pipeline, and the engine that runs a torch model."""

from collections.abc import Sequence
from dataclasses import asdict, fields
from functools import cached_property
from typing import Any

from transformers import Pipeline

from .modeling_standalone import code_reference
from .processing_codec import WordCodec
from .processing_errors import UserError
from .processing_rewrite import Draft, Engine, RewriteOptions, rewrite_texts
from .processing_sentences import Sentence

TASK = "style-transfer"


class ModelEngine:
    def __init__(self, model: Any, tokenizer: Any) -> None:
        self.model = model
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
        known = [field.name for field in fields(RewriteOptions)]
        if unknown := [name for name in kwargs if name not in known]:
            raise UserError(f"Unknown option {unknown[0]!r}. The options: {', '.join(known)}.")
        return {}, kwargs, {}

    def preprocess(self, inputs: dict[str, Any], **unused: Any) -> dict[str, Any]:
        return inputs

    def _forward(self, inputs: dict[str, Any], **options: Any) -> dict[str, Any]:
        if "to" not in options:
            raise UserError(f"Name the style with to=: {', '.join(self.model.config.styles)}.")
        return {"results": rewrite_texts(self._engine, inputs["texts"], RewriteOptions(**options))}

    @cached_property
    def _engine(self) -> Engine:
        return engine_of(self.model, self.tokenizer)

    def postprocess(self, outputs: dict[str, Any], **unused: Any) -> list[dict[str, Any]]:
        results = map(asdict, outputs["results"])
        return [
            {name: own for name, own in result.items() if name != "doubts"} for result in results
        ]
