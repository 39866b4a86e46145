"""The thesis's tables and figures, from the results of its presets."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from hf_style.core.atomic import atomic_write
from hf_style.training.theses.published import FINDINGS, METRICS, SYSTEMS, TABLES

Results = dict[str, dict[str, Any]]

DECIMALS = (1, 2, 3)
TYPICAL_TOKENS = 11  # in a Yelp sentence
CURVES = ("small-epoch", "small-batch", "small-rev")
_COLOURS = dict(
    zip(dict.fromkeys(s.method for s in SYSTEMS.values()), ["C0", "C1", "C2", "C3"], strict=True)
)


def write_report(results: Results, folder: Path) -> Path:
    figures = {
        "5.1": ("Transfer strength against content preservation", _trade_off(results, 0)),
        "5.2": ("Fluency against content preservation", _trade_off(results, 1)),
        "5.3": ("Transfer strength against the size of the latent", _bottlenecks(results)),
        "5.4": ("Training curves of three adversarial autoencoders", _curves(results)),
    }
    first = next(iter(results.values()))
    copied = " / ".join(f"{first['copy'][k]:.{n}f}" for k, n in zip(METRICS, DECIMALS, strict=True))
    blocks = [
        "# The thesis's results",
        f"The thesis's figures are in brackets. Copying the input scores {copied}.",
        *(f"## {title}\n\n{_table(results, names)}" for title, names in TABLES.items()),
        f"## Findings\n\n{_findings(results)}",
        "## Figures",
    ]
    for number, (caption, figure) in figures.items():
        with atomic_write(folder / f"figure-{number}.png") as draft:
            figure.savefig(draft, dpi=80)
        blocks.append(f"Figure {number}: {caption.lower()}.\n\n![{caption}](figure-{number}.png)")
    blocks.append(f"Signature: `{first['signature']}`")
    with atomic_write(folder / "results.md") as draft:
        draft.write_text("\n\n".join(blocks) + "\n", encoding="utf-8")
    return folder / "results.md"


def _markdown(rows: list[list[str]]) -> str:
    lines = [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _table(results: Results, names: list[str]) -> str:
    rows = [["preset", *(key.replace("_", " ") for key in METRICS), "size", "steps", "minutes"]]
    for name in names:
        result = results[name]
        pairs = zip(METRICS, SYSTEMS[name].published, DECIMALS, strict=True)
        scores = [f"{result['scores'][key]:.{n}f} ({theirs:.{n}f})" for key, theirs, n in pairs]
        size = "{hidden_size}/{intermediate_size} × {num_hidden_layers}".format(**result)
        rows.append(
            [f"`{name}`", *scores, size, f"{result['steps']:,}", f"{result['minutes']:.1f}"]
        )
    return _markdown(rows)


def _findings(results: Results) -> str:
    rows = [["finding", "holds here", "differences"]]
    for finding, comparisons in FINDINGS.items():
        gains = {
            f"`{better}` − `{worse}`, {key.replace('_', ' ')}": round(
                results[better]["scores"][key] - results[worse]["scores"][key],
                DECIMALS[METRICS.index(key)],
            )
            for better, worse, key in comparisons
        }
        held = [gain > 0 for gain in gains.values()]
        verdict = "yes" if all(held) else "in part" if any(held) else "no"
        rows.append([finding, verdict, "; ".join(f"{k} {gain:+}" for k, gain in gains.items())])
    return _markdown(rows)


def _scatter(
    names: list[str], labels: tuple[str, str], *sides: Callable[[str], tuple[float, float]]
) -> Figure:
    figure = Figure(figsize=(6 * len(sides), 4.8), layout="constrained")
    for axes, title, point in zip(
        figure.subplots(1, len(sides), squeeze=False)[0],
        ("here", "the thesis"),
        sides,
        strict=False,
    ):
        for name in names:
            axes.plot(*point(name), "o", color=_COLOURS[SYSTEMS[name].method])
            axes.annotate(name, point(name), (4, 4), textcoords="offset points", size=8)
        axes.set(title=title, xlabel=labels[0], ylabel=labels[1])
        axes.margins(0.15)
        axes.grid(alpha=0.2)
    return figure


def _trade_off(results: Results, up: int) -> Figure:
    return _scatter(
        list(SYSTEMS),
        ("content preservation", METRICS[up].replace("_", " ")),
        lambda name: (results[name]["scores"][METRICS[2]], results[name]["scores"][METRICS[up]]),
        lambda name: (SYSTEMS[name].published[2], SYSTEMS[name].published[up]),
    )


def _bottlenecks(results: Results) -> Figure:
    def point(name: str) -> tuple[float, float]:
        result = results[name]
        vectors = 1 if result["bottleneck"] == "average" else TYPICAL_TOKENS
        return result["hidden_size"] * vectors, result["scores"][METRICS[0]]

    names = [name for name, system in SYSTEMS.items() if system.method == "adv-ae"]
    label = f"values in the latent of a sentence of {TYPICAL_TOKENS} tokens"
    return _scatter(names, (label, "transfer strength"), point)


def _curves(results: Results) -> Figure:
    figure = Figure(figsize=(12, 6), layout="constrained")
    for column, name in zip(figure.subplots(2, len(CURVES)).T, CURVES, strict=True):
        for axes, key in zip(column, ("classifier_accuracy", "reconstruction_loss"), strict=True):
            for label, series in (("training", key), ("validation", f"eval_{key}")):
                logs = [log for log in results[name]["history"] if series in log]
                axes.plot([log["step"] for log in logs], [log[series] for log in logs], label=label)
            axes.set(title=name, xlabel="step", ylabel=key.replace("_", " "))
    figure.axes[0].legend()
    return figure
