"""The tiny editor's settings."""

from dataclasses import field
from typing import Any

from transformers import PreTrainedConfig

from hf_style.core.errors import FORMAT_VERSION, check_format


class TinyEditorConfig(PreTrainedConfig):
    model_type = "hf_style_tiny_editor"

    format_version: int = FORMAT_VERSION
    styles: list[str] = field(default_factory=lambda: ["past", "present", "future"])
    tags: list[str] = field(default_factory=lambda: ["keep", "unsure"])  # see `tags.py`
    vocab_size: int = 13_000
    embedding_size: int = 64
    hidden_size: int = 112  # in each direction
    num_hidden_layers: int = 2
    head_size: int = 128
    dictionary_size: int = 0  # the bytes of the compressed dictionary
    min_confidence: float = 0.3
    quantized: bool = False  # embeddings and heads are int8, with a scale for each row
    tie_word_embeddings: bool = False

    def __post_init__(self, **kwargs: Any) -> None:
        check_format(self.format_version)
        super().__post_init__(**kwargs)
