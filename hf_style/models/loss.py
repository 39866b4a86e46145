"""Cross-entropy over a vocabulary, the largest cost in training a small model."""

from typing import Any

import torch
from torch import Tensor

IGNORED = -100
LOGITS_AT_ONCE = 1 << 20  # on a CPU, as many as stay in its cache


class _ProjectedCrossEntropy(torch.autograd.Function):
    """Takes the gradients chunk by chunk in the forward pass, so the logits are never stored."""

    @staticmethod
    def forward(context: Any, states: Tensor, weight: Tensor, targets: Tensor) -> Tensor:
        dtype = (
            torch.get_autocast_dtype("cpu") if torch.is_autocast_enabled("cpu") else weight.dtype
        )
        states, cast_weight = states.to(dtype), weight.to(dtype)
        counted = (targets != IGNORED)[:, None]
        gradient = states.new_empty(len(states), len(weight))  # of the logits
        hits = torch.empty(len(states), 1)
        columns = (states, targets.clamp_min(0)[:, None], gradient, hits)
        with torch.autocast("cpu", enabled=False):
            chunks = (column.split(max(1, LOGITS_AT_ONCE // len(weight))) for column in columns)
            for part, wanted, part_gradient, part_hits in zip(*chunks, strict=True):
                probabilities = torch.softmax(part @ cast_weight.T, dim=-1, dtype=torch.float32)
                torch.gather(probabilities, 1, wanted, out=part_hits)
                part_gradient.copy_(probabilities.scatter_(1, wanted, part_hits - 1))
            # Padding is masked, not removed: each new shape makes the CPU compile a bf16 kernel.
            of_states = (gradient @ cast_weight) * counted
            context.save_for_backward(of_states, gradient.T @ (states * counted), counted.sum())
        return -hits[counted].clamp_min(1e-30).log().mean()

    @staticmethod
    def backward(context: Any, upstream: Tensor) -> tuple[Tensor, Tensor, None]:
        of_states, of_weight, count = context.saved_tensors
        return of_states.float() * (upstream / count), of_weight.float() * (upstream / count), None


def token_loss(states: Tensor, weight: Tensor, labels: Tensor) -> Tensor:
    """The mean cross-entropy of `states @ weight.T` at the labels that aren't ignored."""
    states, labels = states.flatten(0, -2), labels.flatten()
    if states.device.type == "cpu" and torch.is_grad_enabled():
        return _ProjectedCrossEntropy.apply(states, weight, labels)
    return torch.nn.functional.cross_entropy((states @ weight.T).float(), labels)
