"""Load a checkpoint with this package's own classes. No code in the checkpoint is run."""

import re
from os import PathLike
from pathlib import Path

from hf_style.models.processing_errors import UserError
from hf_style.models.processing_rewrite import Engine


def load_checkpoint(model: str | PathLike[str], device: str | None = None) -> Engine:
    source = _located(model)

    from safetensors import SafetensorError
    from transformers import PreTrainedConfig, PreTrainedTokenizerFast

    from hf_style.auto import REWRITING_MODELS
    from hf_style.models.pipeline import engine_of

    classes = {own.config_class.model_type: own for own in REWRITING_MODELS}
    try:
        model_type = PreTrainedConfig.get_config_dict(source)[0].get("model_type")
        if model_type not in classes:
            raise UserError(f"{model} isn't a model that rewrites text: its type is {model_type}.")
        network, report = classes[model_type].from_pretrained(
            source, use_safetensors=True, output_loading_info=True
        )
        tokenizer = PreTrainedTokenizerFast.from_pretrained(source)
    except UserError:
        raise
    except (OSError, ValueError, RuntimeError, SafetensorError) as error:
        raise UserError(f"Couldn't load the model {model}: {str(error).splitlines()[0]}") from None
    if report["missing_keys"] or len(tokenizer) != network.config.vocab_size:
        raise UserError(f"{model} is damaged: its weights, tokenizer and config don't match.")
    return engine_of(network.to(_checked_device(device)).eval(), tokenizer)


def _located(model: str | PathLike[str]) -> str:
    path = Path(model).expanduser()
    if path.is_dir():
        if (path / "config.json").is_file():
            return str(path)
        advice = "Give the --output_dir of a finished run."
        if any(path.glob("checkpoint-*")):
            advice = "Finish its run with --resume, or give one of its checkpoint folders."
        raise UserError(f"{model} isn't a model: it has no config.json. {advice}")
    if not re.fullmatch(r"\w[\w.-]*/[\w.-]+", str(model)) or path.parent.is_dir():
        raise UserError(
            f"There is no model {model}. Give tense-rules, a run's folder or a Hub id (OWNER/NAME)."
        )
    return str(model)


def _checked_device(device: str | None) -> str:
    import torch

    try:
        torch.zeros(1, device=device or "cpu").item()
    except (RuntimeError, AssertionError, ImportError):
        raise UserError(f"The device {device!r} isn't available. Try --device cpu.") from None
    return device or "cpu"
