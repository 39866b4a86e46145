"""Fit the weights that turn a generator's and a verifier's scores into a confidence."""

from collections.abc import Mapping, Sequence

import torch
from torch.nn import functional

BIAS_DEVIATION, SLOPE_DEVIATION = 1.0, 0.2  # of the prior


def fit_calibration(
    start: Mapping[str, float], cases: Sequence[tuple[Mapping[str, float], bool]]
) -> dict[str, float]:
    """Logistic regression, from each rewrite's `evidence` to whether it was right.

    `start` is a Gaussian prior's mean, so that a handful of cases can't move the weights far.
    """
    prior = torch.tensor([float(weight) for weight in start.values()])
    is_bias = torch.tensor([name == "bias" for name in start])
    deviations = torch.where(is_bias, BIAS_DEVIATION, SLOPE_DEVIATION)
    features = torch.tensor([[float(found[name]) for name in start] for found, _ in cases])
    features = features.reshape(-1, len(start))
    right = torch.tensor([float(is_right) for _, is_right in cases])
    weights = prior.clone().requires_grad_()
    optimizer = torch.optim.LBFGS([weights], max_iter=100, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        fit = functional.binary_cross_entropy_with_logits(
            features @ weights, right, reduction="sum"
        )
        total = fit + ((weights - prior) / deviations).square().sum() / 2
        total.backward()
        return total

    optimizer.step(loss)
    # A likelier rewrite must never rank lower.
    fitted = torch.where(is_bias, weights, weights.clamp(min=0)).tolist()
    return {name: round(weight, 4) for name, weight in zip(start, fitted, strict=True)}
