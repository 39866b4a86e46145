"""Accuracy over a training run."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure

SERIES = {"seen": "training sample", "eval": "validation"}
PANELS = {"token_accuracy": "tokens right (%)", "sentence_accuracy": "sentences right (%)"}


def plot_accuracy_curves(history: Sequence[dict[str, float]], path: Path) -> None:
    """`history` is the Trainer's log."""
    figure = Figure(figsize=(9, 3.6), layout="constrained")
    for axes, (metric, title) in zip(figure.subplots(1, 2), PANELS.items(), strict=True):
        for prefix, label in SERIES.items():
            key = f"{prefix}_{metric}"
            entries = [entry for entry in history if key in entry]
            steps, values = [e["step"] for e in entries], [100 * e[key] for e in entries]
            axes.plot(steps, values, marker="o", label=label)
        axes.set(xlabel="step", ylabel=title)
        axes.grid(alpha=0.2)
        axes.legend()
    figure.savefig(path, dpi=120)
