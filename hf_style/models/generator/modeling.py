"""The generator: it reads a style and a sentence, and writes the sentence in that style."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import torch
from torch import Tensor
from torch.nn import functional
from transformers import GenerationConfig

from hf_style.models.generator.adapted import AdaptedModel, padded
from hf_style.models.generator.configuration import GeneratorConfig
from hf_style.models.generator.decoding import Beams, GeneratorEngine
from hf_style.models.generator.prompts import Example, Prompts
from hf_style.models.loss import IGNORED
from hf_style.models.pipeline import pipeline_entry
from hf_style.models.verifier.modeling import VerifierModel


class GeneratorModel(AdaptedModel):
    config: GeneratorConfig
    config_class = GeneratorConfig

    def __init__(self, config: GeneratorConfig, *, read_base: bool = True) -> None:
        super().__init__(config, read_base=read_base)
        self.verifier: VerifierModel | None = None

    @classmethod
    def from_folder(cls, folder: Path, config: Any) -> Self:
        model = super().from_folder(folder, config)
        if config.has_verifier:
            model.verifier = VerifierModel.from_pretrained(folder / "verifier")
        return model

    def save_pretrained(self, save_directory: Any, *args: Any, **kwargs: Any) -> None:
        self.config.has_verifier = self.verifier is not None
        self.config.custom_pipelines = pipeline_entry()
        super().save_pretrained(save_directory, *args, **kwargs)
        if self.verifier:
            self.verifier.save_pretrained(Path(save_directory, "verifier"))

    def prompts(self, tokenizer: Any) -> Prompts:
        tokenizer = getattr(tokenizer, "backend_tokenizer", tokenizer)
        return Prompts(tokenizer, is_causal=self.config.is_causal, end_id=self.config.eos_token_id)

    def engine(self, tokenizer: Any) -> GeneratorEngine:
        verify = self.verifier.verify if self.verifier else None
        return GeneratorEngine(self.config.to_dict(), self.prompts(tokenizer), self.propose, verify)

    def batch(self, examples: Sequence[Example]) -> dict[str, Tensor]:
        """The arguments of `forward`. A causal model's prompts end where its answers start."""
        prompts, answers = zip(*examples, strict=True)
        ids = padded(prompts, IGNORED, left=self.config.is_causal)
        batch = {
            "input_ids": ids.masked_fill(ids == IGNORED, self.config.eos_token_id),
            "attention_mask": (ids != IGNORED).long(),
        }
        return batch | ({"labels": padded(answers, IGNORED)} if any(answers) else {})

    def answer_logits(self, input_ids: Tensor, attention_mask: Tensor, labels: Tensor) -> Tensor:
        """The scores of each answer token, given those before it: (batch, tokens, vocabulary)."""
        written = labels[:, :-1].clamp(min=0)
        if not self.config.is_causal:
            start = torch.full_like(labels[:, :1], self.network.config.decoder_start_token_id)
            return self.network(
                input_ids=input_ids,
                attention_mask=attention_mask,
                decoder_input_ids=torch.cat([start, written], 1),
                use_cache=False,
            ).logits
        mask = torch.cat([attention_mask, torch.ones_like(written)], 1)
        return self.network(
            input_ids=torch.cat([input_ids, written], 1),
            attention_mask=mask,
            position_ids=(mask.cumsum(1) - 1).clamp(min=0),
            use_cache=False,
        ).logits[:, -labels.shape[1] :]

    def forward(self, input_ids: Tensor, attention_mask: Tensor, labels: Tensor) -> dict:
        logits = self.answer_logits(input_ids, attention_mask, labels)
        losses = functional.cross_entropy(
            logits.flatten(0, 1).float(), labels.flatten(), reduction="none"
        ).view_as(labels)
        same = labels[:, :, None] == input_ids[:, None, :]  # (batch, answer, prompt)
        copied = same.any(-1)
        copied[:, 2:] = (same[:, 2:, 1:] & same[:, 1:-1, :-1]).any(-1)  # with the token before it
        weights = torch.where(copied, 1.0, self.config.edit_weight) * (labels != IGNORED)
        return {"loss": (losses * weights).sum() / weights.sum()}

    @torch.no_grad()
    def propose(self, prompts: Sequence[list[int]], beams: int, max_tokens: int) -> list[Beams]:
        """Each prompt's finished beams, likeliest first, with their log probabilities."""
        end = self.config.eos_token_id
        batch = {
            name: ids.to(self.device)
            for name, ids in self.batch([Example(prompt, []) for prompt in prompts]).items()
        }
        settings = GenerationConfig(
            num_beams=max(beams, 2),  # only beam search scores its sequences
            num_return_sequences=beams,
            length_penalty=0.0,
            max_new_tokens=max_tokens,
            eos_token_id=end,
            pad_token_id=end,
            decoder_start_token_id=getattr(self.network.config, "decoder_start_token_id", None),
            output_scores=True,
            return_dict_in_generate=True,
        )
        output = self.network.generate(**batch, generation_config=settings)
        start = batch["input_ids"].shape[1] if self.config.is_causal else 1
        found = list(
            zip(output.sequences[:, start:].tolist(), output.sequences_scores.tolist(), strict=True)
        )
        return [
            [(ids[: ids.index(end)], score) for ids, score in found[at : at + beams] if end in ids]
            for at in range(0, len(found), beams)
        ]
