"""The analyser's settings."""

from dataclasses import field
from typing import Any

from transformers import PreTrainedConfig

from hf_style.core.errors import FORMAT_VERSION, check_format


class AnalyserConfig(PreTrainedConfig):
    model_type = "hf_style_analyser"

    format_version: int = FORMAT_VERSION
    vocab_size: int = 26_000
    hidden_size: int = 384
    intermediate_size: int = 1536
    num_hidden_layers: int = 6
    num_attention_heads: int = 12
    max_position_embeddings: int = 512
    layer_norm_eps: float = 1e-12
    dropout: float = 0.0
    arc_size: int = 192  # the width in which a word is compared with each possible head
    relation_size: int = 192
    tags: list[str] = field(default_factory=lambda: ["NN"])
    relations: list[str] = field(default_factory=lambda: ["ROOT", "dep"])
    entities: list[str] = field(default_factory=lambda: ["O"])
    quantized: bool = False  # matrices are int8, with a scale for each row
    pad_token_id: int = 0
    tie_word_embeddings: bool = False

    def __post_init__(self, **kwargs: Any) -> None:
        check_format(self.format_version)
        super().__post_init__(**kwargs)
