"""Run a generator's checkpoint on CTranslate2, in int8. It is converted once, and cached."""

import hashlib
import json
import logging
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import ctranslate2
from huggingface_hub import cached_assets_path
from tokenizers import Tokenizer

from hf_style.core.errors import UserError
from hf_style.models.generator.decoding import Beams, GeneratorEngine
from hf_style.models.generator.prompts import Example, Prompts

logger = logging.getLogger(__name__)

INT8_BASES = ("bart", "t5")  # the architectures that are checked against PyTorch
TOKENS_PER_BATCH = 1024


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
    generator = Int8Model(folder, folder, prompts)
    verifier = Int8Model(folder / "verifier", folder, prompts) if settings["has_verifier"] else None
    return GeneratorEngine(settings, prompts, generator.propose, verifier and verifier.verify)


class Int8Model:
    """Has the `propose` of a generator or the `verify` of a verifier."""

    def __init__(self, folder: Path, tokenizer_folder: Path, prompts: Prompts) -> None:
        converted = cached_assets_path("hf-style", "int8") / _digest(folder)
        if not converted.exists():
            logger.info(f"Making an int8 copy of the model in {converted}. This happens once.")
            from hf_style.models.generator.conversion import convert

            convert(folder, tokenizer_folder, converted)
        try:
            self._translator = ctranslate2.Translator(str(converted), compute_type="auto")
        except (RuntimeError, ValueError) as error:
            raise UserError(f"{converted} is damaged ({error}). Delete that folder.") from None
        self._tokenizer = prompts.tokenizer

    def propose(self, prompts: Sequence[list[int]], beams: int, max_tokens: int) -> list[Beams]:
        results = self._translator.translate_batch(
            list(map(self._tokens, prompts)),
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

    def verify(self, questions: Sequence[Example]) -> list[float]:
        results = self._translator.score_batch(
            [self._tokens(question.prompt) for question in questions],
            [self._tokens(question.answer) for question in questions],
            max_batch_size=TOKENS_PER_BATCH,
            batch_type="tokens",
        )
        return [
            math.exp(result.log_probs[len(question.answer) - 1])
            for question, result in zip(questions, results, strict=True)
        ]

    def _tokens(self, ids: list[int]) -> list[Any]:
        return list(map(self._tokenizer.id_to_token, ids))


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
