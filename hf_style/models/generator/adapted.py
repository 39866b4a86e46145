"""A pretrained language model under LoRA adapters, or trained in full."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import torch
from huggingface_hub import snapshot_download
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor
from transformers import (
    AutoConfig,
    AutoModelForCausalLM,
    AutoModelForSeq2SeqLM,
    GenerationConfig,
    logging,
)
from transformers.pytorch_utils import Conv1D
from transformers.utils import SAFE_WEIGHTS_NAME

from hf_style.core.errors import UserError
from hf_style.models.generator.configuration import AdaptedConfig
from hf_style.models.generator.download import fetch_base
from hf_style.models.generator.errors import BaseUnavailable
from hf_style.models.standalone import StandaloneModel

HUB_SETTINGS = ("revision", "token", "cache_dir", "local_files_only", "force_download")


def padded(rows: Sequence[Sequence[int]], padding: int, *, left: bool = False) -> Tensor:
    width = max(map(len, rows))
    fills = ([padding] * (width - len(row)) for row in rows)
    pairs = zip(rows, fills, strict=True)
    return torch.tensor([[*fill, *row] if left else [*row, *fill] for row, fill in pairs])


class AdaptedModel(StandaloneModel):
    """Its checkpoint holds the weights that were trained. The others come from `config.base`."""

    config: AdaptedConfig
    _supports_sdpa = True

    def __init__(self, config: AdaptedConfig, *, read_base: bool = True) -> None:
        super().__init__(config)
        auto = AutoModelForCausalLM if config.is_causal else AutoModelForSeq2SeqLM
        base_config = AutoConfig.for_model(**config.base_settings)
        if read_base:
            self.network = _pretrained_base(auto, config, base_config)
        else:
            self.network = auto.from_config(base_config, dtype=torch.float32)
        # A base's own settings suit other work: BART's forbid repeating three words.
        self.network.generation_config = GenerationConfig()
        if config.lora_rank:
            from peft import LoraConfig, inject_adapter_in_model

            lora = LoraConfig(
                r=config.lora_rank,
                lora_alpha=2 * config.lora_rank,
                target_modules=config.lora_modules or "all-linear",
                fan_in_fan_out=any(isinstance(m, Conv1D) for m in self.network.modules()),  # GPT-2
            )
            self.network.requires_grad_(False)
            inject_adapter_in_model(lora, self.adapted_part())
        self.post_init()

    def init_weights(self) -> None:
        """The base and PEFT have set them all."""

    def adapted_part(self) -> Any:
        return self.network

    def trained_weights(self) -> dict[str, Tensor]:
        return {
            name: weight.data
            for name, weight in self.named_parameters()
            if not name.startswith("verifier.")
            and ("lora_" in name or name.startswith("head.") or not self.config.lora_rank)
        }

    def load_trained_weights(self, folder: Path) -> None:
        try:
            stored, weights = load_file(folder / SAFE_WEIGHTS_NAME), self.trained_weights()
        except (OSError, SafetensorError) as error:
            raise UserError(f"{folder} is damaged: {error}") from None
        shapes = [{name: w.shape for name, w in side.items()} for side in (stored, weights)]
        if shapes[0] != shapes[1]:
            raise UserError(f"The weights in {folder} don't fit the model that its config names.")
        for name, weight in weights.items():
            weight.copy_(stored[name])

    def merge_adapters(self) -> None:
        """Fold the adapters into the base. The model is then faster, and can't be saved."""
        from peft.tuners.lora import LoraLayer

        for name, layer in list(self.network.named_modules()):
            if isinstance(layer, LoraLayer):
                layer.merge()
                self.network.set_submodule(name, layer.get_base_layer())

    def save_pretrained(
        self, save_directory: Any, is_main_process: bool = True, *args: Any, **kwargs: Any
    ) -> None:
        kwargs |= {"state_dict": self.trained_weights(), "save_original_format": False}
        super().save_pretrained(save_directory, is_main_process, *args, **kwargs)

    @classmethod
    def from_folder(cls, folder: Path, config: AdaptedConfig) -> Self:
        model = cls(config, read_base=config.lora_rank > 0)
        model.load_trained_weights(folder)
        return model.eval()

    @classmethod
    def from_pretrained(cls, name: Any, *unused: Any, **kwargs: Any) -> Self:  # type: ignore[override]
        """From a folder or the Hub, in float32 and on the CPU. Move it with `to`."""
        if not Path(name).is_dir():
            asked = {key: kwargs[key] for key in HUB_SETTINGS if kwargs.get(key) is not None}
            name = snapshot_download(name, allow_patterns=["*.json", "*.safetensors"], **asked)
        return cls.from_folder(Path(name), cls.config_class.from_pretrained(name))


def _pretrained_base(auto: Any, config: AdaptedConfig, base_config: Any) -> Any:
    fetch_base(config.base, config.base_revision)
    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()  # it would list a classifier's head, which isn't needed
    try:
        network, report = auto.from_pretrained(
            config.base,
            revision=config.base_revision,
            config=base_config,
            dtype=torch.float32,
            output_loading_info=True,
        )
    except OSError as error:
        reason = next(iter(str(error).strip().splitlines()), "")
        raise BaseUnavailable(f"Couldn't get the base model {config.base}: {reason}") from None
    finally:
        logging.set_verbosity(verbosity)
    if report["missing_keys"]:
        raise UserError(f"{config.base} lacks weights that writing needs. Choose another base.")
    return network
