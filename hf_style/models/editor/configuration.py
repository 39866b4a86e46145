"""The editor's settings."""

from dataclasses import field

from hf_style.models.configuration import StyleConfig


class EditorConfig(StyleConfig):
    model_type = "hf_style_editor"

    hidden_size: int = 384
    intermediate_size: int = 1536
    num_hidden_layers: int = 6
    num_attention_heads: int = 12
    max_position_embeddings: int = 512
    layer_norm_eps: float = 1e-12
    tokenization: str = "wordpiece"
    max_words: int = 64
    tags: list[str] = field(default_factory=lambda: ["1"])  # see `Tag`
    marks_edits: bool = False  # the words that an edit wrote have a token type of their own
    quantized: bool = False  # matrices are int8, with a scale for each row
    dictionary_size: int = 0  # the bytes of the compressed dictionary that transforms need
    # With a language model the editor searches, an edit at a time. Without, it tags in one pass.
    ngram_count: int = 0
    ngram_order: int = 3
    search: dict[str, float] = field(default_factory=dict)  # see `SearchSettings`
    swaps: dict[str, dict[str, list[str]]] = field(default_factory=dict)  # see `Hints`
    gate_size: int = 0  # the width of the head that tells a text with no style; 0 for none
    symbols: dict[str, dict[str, str]] = field(default_factory=dict)  # by target: emoji to swap
