"""The pipeline without a model: each style goes to its default."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import torch
from transformers import PreTrainedConfig, PreTrainedModel

from hf_style.core.results import RewriteResult
from hf_style.models.pipeline import StyleTransferPipeline
from hf_style.rewriting.rewriter import Rewriter


class DefaultsConfig(PreTrainedConfig):
    model_type = "hf_style_defaults"


class DefaultModels(PreTrainedModel):
    """Holds no weights. `pipeline` must load a model before it hears which style is wanted."""

    config: DefaultsConfig

    def __init__(self, config: DefaultsConfig) -> None:
        super().__init__(config)
        self.anchor = torch.nn.Parameter(torch.zeros(1))  # gives the model a device
        self.post_init()

    @classmethod
    def from_pretrained(cls, *args: Any, **kwargs: Any) -> "DefaultModels":
        return cls(DefaultsConfig())


class PipelineWithDefaults(StyleTransferPipeline):
    _load_tokenizer: Any = None  # optional

    @cached_property
    def _rewriter(self) -> Rewriter:
        if isinstance(self.model, DefaultModels):
            return Rewriter(device=str(self.device) if self.device.type == "cuda" else None)
        return Rewriter(self._engine)

    @property
    def styles(self) -> Sequence[str]:
        return self._rewriter.styles

    def _rewrite(self, texts: Sequence[str], to: Any, options: dict) -> list[RewriteResult]:
        return list(self._rewriter.rewrite_many(texts, to=to, **options))
