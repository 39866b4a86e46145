"""The card of a trained model."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from huggingface_hub import ModelCardData

YELP_TERMS = "Yelp's terms allow academic, non-commercial use of its data, and so of this model."


@dataclass(frozen=True, kw_only=True)
class RunSummary:
    name: str
    method: str
    preset: str
    description: str
    data: str
    styles: Sequence[str]
    examples: int
    steps: int
    parameters: int
    scores: dict[str, float]
    samples: Sequence[str]


def as_text(text: str) -> str:
    """A user's text, such that Markdown shows it as it is."""
    return re.sub(r"([\\`*_\[\]<>|&#!~$])", r"\\\1", " ".join(text.split()))


def as_code(lines: Sequence[str]) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", "".join(lines)))])
    return "\n".join([fence, *lines, fence])


def model_card(run: RunSummary) -> str:
    from_yelp = "yelp" in run.data.lower()
    metadata = ModelCardData(
        library_name="transformers",
        license="other" if from_yelp else None,
        license_name="yelp-dataset-terms" if from_yelp else None,
        tags=["hf-style", "style-transfer", run.method],
    )
    facts = {
        "styles": ", ".join(run.styles),
        "method and preset": f"{run.method}, {run.preset}",
        "data": f"{run.data}, {run.examples:,} texts",
        "steps": f"{run.steps:,}",
        "parameters": f"{run.parameters:,}",
    }
    facts |= {f"validation {name}": f"{value:.3f}" for name, value in run.scores.items()}
    rows = [f"| {name.replace('_', ' ')} | {as_text(value)} |" for name, value in facts.items()]
    usage = [
        "from transformers import pipeline",
        "",
        f'rewrite = pipeline("style-transfer", model={run.name!r}, trust_remote_code=True)',
        f'print(rewrite("The soup is cold.", to={run.styles[-1]!r})["text"])',
    ]
    sections = [
        f"---\n{metadata.to_yaml()}\n---",
        f"# {as_text(run.name)}",
        f"{run.description} Trained with hf-style.",
        "## Use",
        as_code(usage).replace("\n", "python\n", 1),
        "## Training",
        "\n".join(["| | |", "|---|---|", *rows]),
        "## Examples",
        "Validation texts at even intervals, with their rewrites.",
        as_code(run.samples),
        "## Limits and terms",
        "The model knows only text like its training data, and may change more than the style. "
        "Read what it writes. It isn't meant for passing off text as someone's real opinion. "
        + (YELP_TERMS if from_yelp else "The terms of the training data apply to the weights."),
    ]
    return "\n\n".join(sections) + "\n"
