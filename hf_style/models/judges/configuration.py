"""The sizes of the two judges of Rublack (2019), section 5.2."""

from typing import Any

from transformers import PreTrainedConfig

from hf_style.core.errors import FORMAT_VERSION, check_format


class JudgesConfig(PreTrainedConfig):
    """A GRU style classifier and an LSTM language model over one vocabulary of words."""

    model_type = "hf_style_judges"

    format_version: int = FORMAT_VERSION
    styles: list[str] | tuple[str, ...] = ("negative", "positive")
    vocab_size: int = 10_000
    classifier_embedding_width: int = 200
    classifier_width: int = 73  # in each direction
    lm_width: int = 300
    n_lm_layers: int = 2
    n_common_words: int = 0  # the rest get a second softmax; 0 has one for all
    dropout: float = 0.1
    tie_word_embeddings: bool = True  # the language model's input and output
    pad_token_id: int = 0
    bos_token_id: int = 1
    eos_token_id: int = 2

    def __post_init__(self, **kwargs: Any) -> None:
        check_format(self.format_version)
        self.styles = list(self.styles)
        self.id2label = dict(enumerate(self.styles))
        self.label2id = {style: label for label, style in enumerate(self.styles)}
        super().__post_init__(**kwargs)
