"""The arguments that every method takes. Names follow `transformers.TrainingArguments`."""

from dataclasses import dataclass, field, fields
from typing import Any, ClassVar

from hf_style.core.errors import UserError
from hf_style.core.flags import check_ranges, option
from hf_style.corpora.options import DataOptions


@dataclass
class RunArguments(DataOptions):
    method: ClassVar[str]

    preset: str = option("default", "a preset's name, or a YAML file of these options")
    output_dir: str = option("", "the run's folder (default: runs/METHOD)")
    resume: bool = option(False, "continue the run in --output_dir, with its saved arguments")
    push_to_hub: bool = option(False, "publish the finished model")
    hub_model_id: str | None = option(None, "where to publish (default: the folder's name)")
    private: bool = option(False, "publish to a private repository")
    card_examples: bool = option(False, "quote a few validation texts in the model's card")
    max_train_examples: int | None = option(None, "train on a random sample of this size", low=2)
    num_train_epochs: float = option(1.0, "passes over the training data", low=1e-6)
    min_steps: int = option(0, "train at least this many steps, however small the corpus")
    max_steps: int = option(-1, "train exactly this many steps; phases shrink to fit", low=-1)
    per_device_train_batch_size: int = option(128, "sentences in each process's batch", low=1)
    gradient_accumulation_steps: int = option(1, "batches in a step", low=1)
    learning_rate: float = option(1e-3, "the peak learning rate")
    lr_scheduler_type: str = option("linear", "a Transformers schedule, or exponential")
    warmup_steps: float = option(0.05, "a number of steps, or a share of the run")
    weight_decay: float = option(0.0, "AdamW's weight decay")
    eval_steps: float = option(0.1, "steps between validations, or a share of the run", low=1e-6)
    save_steps: float | None = option(None, "steps between checkpoints (default: --eval_steps)")
    seed: int = option(0, "the random seed", high=2**32 - 1)
    bf16: bool | None = option(None, "train in bf16 (default: where the processor has it)")
    fp16: bool = option(False, "train in fp16")
    trainer_settings: dict[str, Any] = field(default_factory=dict)  # other TrainingArguments

    def __post_init__(self) -> None:
        super().__post_init__()
        check_ranges(self)
        if self.bf16 and self.fp16:
            raise UserError("Choose one of --bf16 and --fp16.")
        if self.max_steps == 0:
            raise UserError("--max_steps must be at least 1.")
        self.output_dir = self.output_dir or f"runs/{self.method}"

    def config_settings(self, config_class: Any) -> dict[str, Any]:
        """The arguments that are also fields of a model's config."""
        shared = {entry.name for entry in fields(self)} & {
            entry.name for entry in fields(config_class)
        }
        return {name: getattr(self, name) for name in shared if getattr(self, name) is not None}


@dataclass
class TextArguments(RunArguments):
    tokenization: str = option("bpe", "lossless BPE or Moses whole words", choices=("bpe", "words"))
    vocab_size: int = option(4000, "the most tokens in the vocabulary", low=16)
    lowercase: bool | None = option(None, "hide case from the model (default: if the data does)")
    letters_only: bool = option(False, "hide digits and punctuation from the model")
    max_words: int = option(48, "longer sentences are split into windows", low=4, high=1024)
    num_beams: int = option(1, "the saved model's beam width", low=1, high=64)


@dataclass
class TransformerArguments(TextArguments):
    hidden_size: int = option(128, "d_model", low=2)
    intermediate_size: int = option(256, "d_inner", low=1)
    num_hidden_layers: int = option(2, "layers in the encoder and in each decoder", low=1)
    num_attention_heads: int = option(4, "attention heads", low=1)
    dropout: float = option(0.0, "dropout on each sublayer's output", high=0.9)
    bottleneck: str = option(
        "none", "the latent", choices=("none", "average", "feed-forward", "gate")
    )
    bottleneck_size: int = option(32, "the width of the feed-forward bottleneck", low=2)
    decoders: str = option(
        "per-style",
        "a decoder per style, one that is told the style, or one that isn't",
        choices=("per-style", "style-token", "one"),
    )
    shared_embeddings: bool = option(True, "one embedding for the encoder and every decoder")
    word_noise: float = option(0.0, "the share of input tokens hidden in training", high=0.9)
    latent_noise: float = option(0.0, "the deviation of noise on the latent in training")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.hidden_size % 2 or self.hidden_size % self.num_attention_heads:
            raise UserError(
                f"--hidden_size ({self.hidden_size}) must be even and a multiple of "
                f"--num_attention_heads ({self.num_attention_heads})."
            )
        if self.bottleneck == "feed-forward" and self.hidden_size % self.bottleneck_size:
            raise UserError("--hidden_size must be a multiple of --bottleneck_size.")
