"""What every checkpoint of this package records."""

from dataclasses import field
from typing import Any

from transformers import PreTrainedConfig

from hf_style.core.errors import FORMAT_VERSION, check_format
from hf_style.models.codec import END_ID, PAD_ID, START_ID


class _UnlessRegistered(dict):
    """`pipeline` runs a checkpoint's own code for any task that it finds here, and so wants
    `trust_remote_code`. A task that the package has registered needs neither.
    """

    def __contains__(self, task: object) -> bool:
        from transformers.pipelines import PIPELINE_REGISTRY

        return super().__contains__(task) and task not in PIPELINE_REGISTRY.supported_tasks


class StyleConfig(PreTrainedConfig):
    """The styles, and how typed text becomes the text that the model was trained on."""

    format_version: int = FORMAT_VERSION
    styles: list[str] = field(default_factory=lambda: ["negative", "positive"])
    vocab_size: int = 4000
    tokenization: str = "bpe"  # or "words"
    lowercase: bool = True
    mask_numbers: bool = False  # the training text has `_num_` for numbers
    letters_only: bool = False  # the model sees no digits or punctuation
    min_confidence: float = 0.5  # a less certain draft is declined, by default
    max_words: int = 32  # longer sentences are rewritten in windows
    keep_speech: bool = False  # quoted speech stays, unless asked for
    pad_token_id: int = PAD_ID
    bos_token_id: int = START_ID
    eos_token_id: int = END_ID
    decoder_start_token_id: int = START_ID
    tie_word_embeddings: bool = False  # the output layer reads the embedding itself

    def __post_init__(self, **kwargs: Any) -> None:
        check_format(self.format_version)
        if "custom_pipelines" in kwargs:
            kwargs["custom_pipelines"] = _UnlessRegistered(kwargs["custom_pipelines"])
        super().__post_init__(**kwargs)
