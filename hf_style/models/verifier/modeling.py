"""The verifier: it reads a style, a sentence and a candidate, and answers yes or no."""

from collections.abc import Sequence

import torch
from torch import Tensor

from hf_style.models.generator.adapted import AdaptedModel
from hf_style.models.generator.prompts import Example
from hf_style.models.loss import IGNORED
from hf_style.models.verifier.configuration import VerifierConfig


class VerifierModel(AdaptedModel):
    config: VerifierConfig
    config_class = VerifierConfig

    def forward(self, input_ids: Tensor, attention_mask: Tensor, labels: Tensor) -> dict:
        """Only each row's last label, the verdict, is scored."""
        rows, last = torch.arange(len(labels)), (labels != IGNORED).sum(1) - 1
        logits = self.answer_logits(input_ids, attention_mask, labels)[rows, last]
        log_probs = logits.float().log_softmax(-1)[rows, labels[rows, last]]
        accuracy = (log_probs.exp() > 0.5).float().mean()
        return {
            "loss": -log_probs.mean(),
            "log_probs": log_probs,
            "metrics": {"accuracy": accuracy},
        }

    @torch.no_grad()
    def verify(self, questions: Sequence[Example]) -> list[float]:
        """The probability of each question's verdict."""
        batch = self.batch(*zip(*questions, strict=True))
        output = self(**{name: ids.to(self.device) for name, ids in batch.items()})
        return output["log_probs"].exp().tolist()
