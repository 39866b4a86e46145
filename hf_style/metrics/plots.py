"""The trade-off plots of Rublack (2019), figures 5.1 and 5.2."""

import io
from dataclasses import dataclass

import matplotlib
from matplotlib.figure import Figure

from hf_style.metrics.base import SentenceMetric
from hf_style.metrics.catalogue import COPY
from hf_style.metrics.evaluation import Evaluation

# Each axis shows the first of these that was measured.
STYLE = ("transfer_strength", "accuracy", "exact_match")
CONTENT = ("content_preservation", "similarity", "self_bleu", "ref_bleu")
FLUENCY = ("fluency", "perplexity")


@dataclass
class Plot:
    caption: str
    svg: bytes


def trade_off_plots(evaluation: Evaluation) -> list[Plot]:
    """Style, then fluency, against content. A point shows its system's number in the table."""
    measured = {metric.key: metric for metric in evaluation.metrics}
    content, *others = (
        next((measured[key] for key in keys if key in measured), None)
        for keys in (CONTENT, STYLE, FLUENCY)
    )
    if content is None:
        return []
    return [_plot(evaluation, content, metric) for metric in others if metric is not None]


def _plot(evaluation: Evaluation, across: SentenceMetric, up: SentenceMetric) -> Plot:
    figure = Figure(figsize=(6, 4.8), layout="constrained")
    axes = figure.subplots()
    for number, (name, scores) in enumerate(evaluation.scores.items(), start=1):
        x, y = scores[across.key], scores[up.key]
        color = "#6b7280" if name == COPY else "#1d4ed8"
        intervals = evaluation.intervals[name]
        axes.plot(intervals[across.key], [y, y], [x, x], intervals[up.key], c=color, alpha=0.3)
        axes.plot(x, y, "o", c=color, markersize=12, markeredgecolor="white", zorder=2 + number)
        axes.text(
            x,
            y,
            str(number),
            c="white",
            size=7,
            ha="center",
            va="center_baseline",
            zorder=2 + number,
        )
    axes.set(xlabel=across.title, ylabel=up.title)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.2)
    if not up.higher_is_better:
        axes.invert_yaxis()
    image = io.BytesIO()
    with matplotlib.rc_context({"svg.hashsalt": "hf-style"}):  # the same bytes on every run
        figure.savefig(image, format="svg", metadata={"Date": None, "Creator": None})
    return Plot(f"{up.title} against {across.title}", image.getvalue())
