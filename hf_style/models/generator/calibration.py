"""Fit the weights that turn a generator's and a verifier's scores into a confidence."""

from collections.abc import Mapping, Sequence

import torch
from torch.nn import functional

from hf_style.models.generator.decoding import log_odds

NAMES = ("bias", "generator", "verifier")
DEVIATIONS = (1.0, 0.2, 0.2)  # of the prior


def fit_calibration(
    start: Mapping[str, float], cases: Sequence[tuple[float, float, bool]]
) -> dict[str, float]:
    """Logistic regression on a log probability, a verdict and whether the rewrite was right.

    `start` is a Gaussian prior's mean, so that a handful of cases can't move the weights far.
    """
    prior = torch.tensor([float(start[name]) for name in NAMES])
    features = torch.tensor([[1, case[0], log_odds(case[1])] for case in cases]).reshape(-1, 3)
    right = torch.tensor([float(case[2]) for case in cases])
    weights = prior.clone().requires_grad_()
    optimizer = torch.optim.LBFGS([weights], max_iter=100, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        fit = functional.binary_cross_entropy_with_logits(
            features @ weights, right, reduction="sum"
        )
        total = fit + ((weights - prior) / torch.tensor(DEVIATIONS)).square().sum() / 2
        total.backward()
        return total

    optimizer.step(loss)
    # A likelier rewrite must never rank lower.
    weights.data[1:].clamp_(min=0.0)
    return {name: round(weight, 4) for name, weight in zip(NAMES, weights.tolist(), strict=True)}
