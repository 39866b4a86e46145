"""Merge an adapter into its base, and write the result for CTranslate2."""

from pathlib import Path
from typing import Any

from ctranslate2.converters import TransformersConverter
from transformers import PreTrainedTokenizerFast

from hf_style.core.atomic import scratch_folder
from hf_style.models.generator.adapted import AdaptedModel
from hf_style.models.generator.configuration import AdaptedConfig


class LoadedConverter(TransformersConverter):
    """Converts a model that is in memory. Only its config is read from `config_folder`."""

    def __init__(self, config_folder: Path, model: Any, tokenizer: Any) -> None:
        super().__init__(str(config_folder))
        self._model, self._tokenizer = model, tokenizer

    def load_model(self, *unused: Any, **also_unused: Any) -> Any:
        return self._model

    def load_tokenizer(self, *unused: Any, **also_unused: Any) -> Any:
        return self._tokenizer


def convert(folder: Path, tokenizer_folder: Path, target: Path) -> None:
    config = AdaptedConfig.from_json_file(folder / "config.json")
    model = AdaptedModel.from_folder(folder, config)
    model.merge_adapters()
    model.network.config.normalize_before = False  # the converter asks, and newer BARTs don't say
    tokenizer = PreTrainedTokenizerFast.from_pretrained(tokenizer_folder)
    with scratch_folder(target.parent) as scratch:
        model.network.config.save_pretrained(scratch)
        converter = LoadedConverter(scratch, model.network, tokenizer)
        converter.convert(str(scratch / "int8"), quantization="int8")
        try:
            (scratch / "int8").rename(target)
        except OSError:
            if not target.exists():  # else another process was first
                raise
