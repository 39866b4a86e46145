"""The verifier: the base's encoder reads a candidate beside its source, and a head judges it."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from hf_style.models.generator.adapted import AdaptedModel, padded
from hf_style.models.generator.prompts import FEATURE_SCALE, Question
from hf_style.models.verifier.configuration import VerifierConfig

CANDIDATE, SOURCE = 1, 2  # the parts of a question; padding is 0


class VerifierModel(AdaptedModel):
    config: VerifierConfig
    config_class = VerifierConfig

    def __init__(self, config: VerifierConfig, *, read_base: bool = True) -> None:
        super().__init__(config, read_base=read_base)
        self.head = nn.Linear(4 * self.network.config.hidden_size, len(config.styles))
        nn.init.zeros_(self.head.weight)

    def adapted_part(self) -> Any:
        return self.network.base_model if self.config.is_causal else self.network.get_encoder()

    def batch(self, questions: Sequence[Question]) -> dict[str, Tensor]:
        parts = [[CANDIDATE] * q.split + [SOURCE] * (len(q.ids) - q.split) for q in questions]
        return {
            "input_ids": padded([q.ids for q in questions], self.config.eos_token_id),
            "parts": padded(parts, 0),
            "style_ids": torch.tensor([self.config.styles.index(q.style) for q in questions]),
            "labels": torch.tensor([float(q.right) for q in questions]),
        }

    def forward(self, input_ids: Tensor, parts: Tensor, style_ids: Tensor, labels: Tensor) -> dict:
        states = self.adapted_part()(input_ids=input_ids, attention_mask=(parts > 0).long())[0]
        pooled = []  # the mean and the maximum of each part; zeros where there is no source
        for part in (CANDIDATE, SOURCE):
            inside = (parts == part)[..., None]
            pooled.append((states * inside).sum(1) / inside.sum(1).clamp(min=1))
            pooled.append(states.masked_fill(~inside, -1e4).amax(1) * inside.any(1))
        features = functional.layer_norm(torch.stack(pooled, 1), states.shape[-1:]).flatten(1)
        logits = self.head(FEATURE_SCALE * features).gather(1, style_ids[:, None])[:, 0].float()
        return {
            "loss": functional.binary_cross_entropy_with_logits(logits, labels),
            "logits": logits,
            "metrics": {"accuracy": ((logits > 0) == labels.bool()).float().mean()},
        }

    @torch.no_grad()
    def verify(self, questions: Sequence[Question]) -> list[float]:
        """The chance that each candidate is right."""
        batch = {name: values.to(self.device) for name, values in self.batch(questions).items()}
        return self(**batch)["logits"].sigmoid().tolist()
