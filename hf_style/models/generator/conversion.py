"""Merge an adapter into its base, and write the result for CTranslate2."""

from pathlib import Path
from typing import Any

from ctranslate2.converters import TransformersConverter
from ctranslate2.specs import TransformerEncoderModelSpec
from transformers import PreTrainedTokenizerFast, logging

from hf_style.core.atomic import scratch_folder
from hf_style.models.generator.modeling import GeneratorModel
from hf_style.models.verifier.modeling import VerifierModel


class LoadedConverter(TransformersConverter):
    """Converts a model that is in memory. Only its config is read from `config_folder`."""

    def __init__(self, config_folder: Path, model: Any, tokenizer: Any) -> None:
        super().__init__(str(config_folder))
        self._model, self._tokenizer = model, tokenizer

    def load_model(self, *unused: Any, **also_unused: Any) -> Any:
        return self._model

    def load_tokenizer(self, *unused: Any, **also_unused: Any) -> Any:
        return self._tokenizer


class EncoderConverter(LoadedConverter):
    def _load(self) -> Any:
        whole = super()._load()
        spec = TransformerEncoderModelSpec(whole.encoder)
        # It is given ids, so the tokens' names don't matter.
        spec.register_vocabulary(list(map(str, range(spec.get_vocabulary_size()))))
        return spec


def convert(folder: Path, tokenizer_folder: Path, target: Path, *, encoder_only: bool) -> None:
    logging.disable_progress_bar()
    model_class: Any = VerifierModel if encoder_only else GeneratorModel
    config = model_class.config_class.from_pretrained(folder)
    config.has_verifier = False  # it is converted by itself
    model = model_class.from_folder(folder, config)
    model.merge_adapters()
    model.network.config.normalize_before = False  # the converter asks, and newer BARTs don't say
    tokenizer = PreTrainedTokenizerFast.from_pretrained(tokenizer_folder)
    converter_class = EncoderConverter if encoder_only else LoadedConverter
    with scratch_folder(target.parent) as scratch:
        model.network.config.save_pretrained(scratch)
        converter = converter_class(scratch, model.network, tokenizer)
        converter.convert(str(scratch / "int8"), quantization="int8")
        try:
            (scratch / "int8").rename(target)
        except OSError:
            if not target.exists():  # else another process was first
                raise
