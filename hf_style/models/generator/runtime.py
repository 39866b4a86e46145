"""Run a generator's checkpoint on CTranslate2, in int8. It is converted once, and cached."""

import hashlib
import json
import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
from huggingface_hub import cached_assets_path
from safetensors import safe_open
from tokenizers import Tokenizer

from hf_style.core.errors import UserError
from hf_style.models.generator.decoding import Beams, GeneratorEngine, logistic
from hf_style.models.generator.download import fetch_base
from hf_style.models.generator.prompts import FEATURE_SCALE, Prompts, Question

logger = logging.getLogger(__name__)

INT8_BASES = ("bart", "t5")  # the architectures that are checked against PyTorch


def load_generator(
    folder: Path, device: str | None = None, backend: str | None = None
) -> GeneratorEngine:
    if backend == "onnx":
        raise UserError("The onnx backend runs editors. Leave --backend out.")
    try:
        settings = json.loads((folder / "config.json").read_bytes())
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        is_supported = settings["base_settings"]["model_type"] in INT8_BASES
    except Exception as error:  # `tokenizers` raises nothing narrower
        raise UserError(f"{folder} is damaged: {error}") from None
    if backend == "torch" or (device or "cpu").partition(":")[0] != "cpu" or not is_supported:
        from hf_style.models.devices import checked_device
        from hf_style.models.generator.modeling import GeneratorModel

        device = checked_device(device)
        model = GeneratorModel.from_pretrained(folder)
        for part in filter(None, (model, model.verifier)):
            part.merge_adapters()
        return model.to(device).engine(tokenizer)
    prompts = Prompts(tokenizer, is_causal=False, end_id=settings["eos_token_id"])
    verify = Int8Verifier(folder).verify if settings["has_verifier"] else None
    return GeneratorEngine(settings, prompts, Int8Generator(folder, tokenizer).propose, verify)


class Int8Generator:
    def __init__(self, folder: Path, tokenizer: Tokenizer) -> None:
        self._translator = _int8_copy(ctranslate2.Translator, folder, folder)
        self._tokenizer: Any = tokenizer

    def propose(self, prompts: Sequence[list[int]], beams: int, max_tokens: int) -> list[Beams]:
        results = self._translator.translate_batch(
            [list(map(self._tokenizer.id_to_token, prompt)) for prompt in prompts],
            beam_size=beams,
            num_hypotheses=beams,
            length_penalty=0,
            max_decoding_length=max_tokens,
            return_scores=True,
        )
        return [
            [
                (list(map(self._tokenizer.token_to_id, tokens)), score)
                for tokens, score in zip(result.hypotheses, result.scores, strict=True)
                if len(tokens) < max_tokens  # else it was cut short
            ]
            for result in results
        ]


class Int8Verifier:
    """The encoder runs in int8, and the head as `VerifierModel.forward` has it."""

    def __init__(self, generator_folder: Path) -> None:
        folder = generator_folder / "verifier"
        self._encoder = _int8_copy(ctranslate2.Encoder, folder, generator_folder)
        self._styles = json.loads((folder / "config.json").read_bytes())["styles"]
        with safe_open(folder / "model.safetensors", "numpy") as file:
            self._weight, self._bias = map(file.get_tensor, ("head.weight", "head.bias"))

    def verify(self, questions: Sequence[Question]) -> list[float]:
        output = self._encoder.forward_batch([question.ids for question in questions])
        chances = []
        for question, states in zip(questions, np.array(output.last_hidden_state), strict=True):
            parts = np.split(states[: len(question.ids)], [question.split])
            pooled = np.stack([pool(p, 0) for p in parts if len(p) for pool in (np.mean, np.max)])
            pooled -= pooled.mean(1, keepdims=True)
            features = (pooled / np.sqrt(pooled.var(1, keepdims=True) + 1e-5)).ravel()
            row = self._styles.index(question.style)
            logit = FEATURE_SCALE * features @ self._weight[row, : len(features)] + self._bias[row]
            chances.append(logistic(float(logit)))
        return chances


def _int8_copy(runner: Any, folder: Path, tokenizer_folder: Path) -> Any:
    converted = cached_assets_path("hf-style", "int8") / _digest(folder)
    if not converted.exists():
        settings = json.loads((folder / "config.json").read_bytes())
        if settings["lora_rank"]:
            fetch_base(settings["base"], settings["base_revision"])
        logger.info(f"Making an int8 copy of the model in {converted}. This happens once.")
        from hf_style.models.generator.conversion import convert

        convert(folder, tokenizer_folder, converted, encoder_only=runner is ctranslate2.Encoder)
    try:
        return runner(str(converted), compute_type="auto")
    except (RuntimeError, ValueError) as error:
        raise UserError(f"{converted} is damaged ({error}). Delete that folder.") from None


def _digest(folder: Path) -> str:
    """Names a conversion by all that it depends on."""
    try:
        settings = json.loads((folder / "config.json").read_bytes())
        base = [settings["base"], settings["base_revision"], ctranslate2.__version__]
        digest = hashlib.sha256(repr(base).encode())
        digest.update((folder / "model.safetensors").read_bytes())
    except (OSError, ValueError, KeyError) as error:
        raise UserError(f"{folder} is damaged: {error}") from None
    return digest.hexdigest()[:20]
