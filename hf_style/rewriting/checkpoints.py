"""Load a checkpoint with this package's own classes. No code in the checkpoint is run."""

from pathlib import Path

from safetensors import SafetensorError
from transformers import PreTrainedConfig, PreTrainedTokenizerFast, logging

from hf_style.auto import REWRITING_MODELS
from hf_style.core.engine import Engine
from hf_style.core.errors import UserError
from hf_style.models.devices import checked_device
from hf_style.models.pipeline import engine_of


def load_checkpoint(folder: Path, device: str | None = None) -> Engine:
    classes = {own.config_class.model_type: own for own in REWRITING_MODELS}
    model_type = PreTrainedConfig.get_config_dict(folder)[0].get("model_type")
    if model_type not in classes:
        raise UserError(f"{folder} isn't a model that rewrites text: its type is {model_type}.")
    device = checked_device(device)
    logging.disable_progress_bar()
    try:
        network, report = classes[model_type].from_pretrained(
            folder, use_safetensors=True, output_loading_info=True
        )
        tokenizer = PreTrainedTokenizerFast.from_pretrained(folder)
    except (OSError, ValueError, RuntimeError, SafetensorError) as error:
        raise UserError(f"Couldn't load the model {folder}: {str(error).splitlines()[0]}") from None
    if report["missing_keys"] or len(tokenizer) != network.config.vocab_size:
        raise UserError(f"{folder} is damaged: its weights, tokenizer and config don't match.")
    return engine_of(network.to(device).eval(), tokenizer)
