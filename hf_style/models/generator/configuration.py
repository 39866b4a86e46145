"""What a generator's checkpoint records."""

from dataclasses import field
from typing import Any

from transformers import PreTrainedConfig

from hf_style.core.errors import FORMAT_VERSION, check_format


class AdaptedConfig(PreTrainedConfig):
    """A pretrained language model, and how it was adapted."""

    format_version: int = FORMAT_VERSION
    styles: list[str] = field(default_factory=lambda: ["negative", "positive"])
    base: str = "facebook/bart-base"  # a Hub id or a folder
    base_revision: str | None = None
    base_settings: dict[str, Any] = field(default_factory=dict)  # the base's own config
    is_causal: bool = False
    pad_token_id: int | None = None
    bos_token_id: int | None = None
    eos_token_id: int = 2
    lora_rank: int = 16  # at 0 every weight is trained, and the checkpoint holds them all
    lora_modules: list[str] | None = None  # by default, every linear layer

    def __post_init__(self, **kwargs: Any) -> None:
        check_format(self.format_version)
        super().__post_init__(**kwargs)


class GeneratorConfig(AdaptedConfig):
    model_type = "hf_style_generator"

    max_tokens: int = 128  # a longer sentence is declined
    # In the loss, of a token that isn't copied. There are many ways to change a word and one to
    # keep it, so at 1 the likeliest rewrite is often the source itself.
    edit_weight: float = 1.0
    num_beams: int = 4
    has_verifier: bool = False  # in the folder `verifier`
    # A sentence stays if the verifier gives this chance that it has nothing to change.
    leave_threshold: float | None = None
    # The confidence is a logistic function of `decoding.evidence`, with these weights.
    calibration: dict[str, float] = field(default_factory=lambda: {"bias": 2.0, "generator": 1.0})
    style_calibrations: dict[str, dict[str, float]] = field(default_factory=dict)  # in its place
    min_confidence: float = 0.1
