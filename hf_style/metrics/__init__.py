"""Metrics for rewritten text, each an `evaluate.Metric`, and the evaluation built on them."""

from importlib import import_module
from typing import Any

_MODULES = {
    "Acceptability": "combined",
    "Accuracy": "pretrained",
    "Chrf": "overlap",
    "ContentPreservation": "thesis",
    "ExactMatch": "overlap",
    "Fluency": "thesis",
    "GeometricMean": "combined",
    "JointScore": "combined",
    "Perplexity": "pretrained",
    "ReferenceBleu": "overlap",
    "SelfBleu": "overlap",
    "SentenceBleu": "overlap",
    "Similarity": "pretrained",
    "TransferStrength": "thesis",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
