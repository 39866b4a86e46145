"""What training a generator and training a verifier share."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from huggingface_hub import hf_hub_download
from transformers import AutoConfig, AutoTokenizer, set_seed

from hf_style.core.errors import UserError
from hf_style.core.flags import option
from hf_style.models.generator.adapted import AdaptedModel
from hf_style.models.generator.configuration import GeneratorConfig
from hf_style.models.generator.prompts import Example, Prompts, Question
from hf_style.rewriting.engines import locate, model_type
from hf_style.training.arguments import RunArguments
from hf_style.training.batches import Batch, Examples
from hf_style.training.trainer import StyleTrainer


@dataclass
class AdapterArguments(RunArguments):
    base: str = option("facebook/bart-base", "a sequence-to-sequence or causal model to start from")
    base_revision: str | None = option(None, "the base's commit (default: its latest)")
    lora_rank: int = option(16, "the rank of the LoRA adapters; 0 trains every weight")
    lora_modules: list[str] | None = option(None, "the layers to adapt (default: all linear ones)")


class PromptedExamples(Examples):
    """A generator's examples or a verifier's questions, batched by the length of their input."""

    def __init__(self, model: Any, examples: Sequence[Example | Question]) -> None:
        answers = [example.answer for example in examples if isinstance(example, Example)]
        super().__init__([example[0] for example in examples], [0] * len(examples), answers or None)
        self._model, self._examples = model, examples

    def __getitem__(self, rows: np.ndarray) -> Batch:
        return self._model.batch([self._examples[row] for row in rows])


class AdapterTrainer(StyleTrainer):
    def __init__(
        self,
        model: AdaptedModel,
        run: AdapterArguments,
        train: Sequence[Example | Question],
        validation: Sequence[Example | Question],
        **kwargs: Any,
    ) -> None:
        examples = (PromptedExamples(model, split) for split in (train, validation))
        super().__init__(model, run, *examples, **kwargs)

    def _issue_warnings_after_load(self, load_result: Any) -> None:
        """A checkpoint leaves out the base's weights on purpose."""


def start_from_base(
    model_class: Any, args: AdapterArguments, styles: Sequence[str], **settings: Any
) -> tuple[Any, Any, Prompts]:
    """An untrained model of `model_class`, its tokenizer and its prompts."""
    set_seed(args.seed)
    try:
        base = AutoConfig.from_pretrained(args.base, revision=args.base_revision)
        tokenizer = AutoTokenizer.from_pretrained(args.base, revision=args.base_revision)
        config = model_class.config_class(
            styles=list(styles),
            **_pinned(args),
            base_settings=base.to_diff_dict() | {"_name_or_path": ""},
            is_causal=not base.is_encoder_decoder,
            pad_token_id=tokenizer.pad_token_id,
            bos_token_id=tokenizer.bos_token_id,
            eos_token_id=tokenizer.eos_token_id,
            lora_rank=args.lora_rank,
            lora_modules=args.lora_modules,
            **settings,
        )
        if config.eos_token_id is None:
            raise UserError(f"{args.base} isn't a model that writes text. Choose another --base.")
        model = model_class(config)
        if not args.lora_rank and Path(args.base).is_dir():
            config.base = Path(config.base).name  # the checkpoint won't need the folder
    except UserError:
        raise
    except (OSError, ValueError) as error:
        reason = str(error).strip().partition("\n")[0]
        raise UserError(f"Couldn't start from {args.base}: {reason}") from None
    prompts = Prompts(
        tokenizer.backend_tokenizer, is_causal=config.is_causal, end_id=config.eos_token_id
    )
    return model, tokenizer, prompts


def locate_generator(name: str) -> Path:
    if model_type(folder := locate(name)) != GeneratorConfig.model_type:
        raise UserError(f"{name} isn't a generator. `hf-style train generator` makes one.")
    return folder


def _pinned(args: AdapterArguments) -> dict[str, str]:
    """Adapters fit only the very weights that they were trained on."""
    if (folder := Path(args.base)).is_dir():
        return {"base": str(folder.resolve())}
    config = hf_hub_download(args.base, "config.json", revision=args.base_revision)
    return {"base": args.base, "base_revision": Path(config).parent.name}
