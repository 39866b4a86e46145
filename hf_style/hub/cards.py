"""The card of a trained model. It holds no text of the training data, unless asked to."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from huggingface_hub import ModelCardData

YELP_LICENCE = "yelp-dataset-terms"
YELP_TERMS = "Yelp's terms allow academic, non-commercial use of its data, and so of this model."
REWRITING_EXAMPLE = """from transformers import pipeline

rewrite = pipeline("style-transfer", model={model!r}, trust_remote_code=True)
print(rewrite("The soup is cold.", to={style!r})["text"])"""
_MODEL_IN_EXAMPLE = re.compile(r"""(model ?= ?)(['"])[^\n]*?\2(?=, trust_remote_code|\n)""")
_LOCAL_NOTE = "Run this in the folder that holds `{model}`.\n\n"
# Cards of the first release quoted validation texts unasked, under this introduction.
_UNASKED_EXAMPLES = re.compile(
    r"## Examples\s+Validation texts at even intervals, with their rewrites\.\s+"
    r"(`{3,})\n(?:.*?\n)??\1\s*",
    re.DOTALL,
)


@dataclass(frozen=True, kw_only=True)
class RunSummary:
    name: str
    location: str  # what the example passes as the model: a Hub id, or a relative path
    example: str = REWRITING_EXAMPLE  # Python, with the fields `model` and `style`
    method: str
    preset: str
    description: str
    data: str
    from_yelp: bool
    styles: Sequence[str]
    examples: int
    steps: int
    parameters: int
    scores: dict[str, float]
    samples: Sequence[str]


def as_text(text: str) -> str:
    """A user's text, such that Markdown shows it as it is."""
    return re.sub(r"([\\`*_\[\]<>|&#!~$])", r"\\\1", " ".join(text.split()))


def as_code(code: str, language: str = "") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}{language}\n{code}\n{fence}"


def model_card(run: RunSummary) -> str:
    metadata = ModelCardData(
        library_name="transformers",
        license="other" if run.from_yelp else None,
        license_name=YELP_LICENCE if run.from_yelp else None,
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
    rows = [
        f"| {as_text(name.replace('_', ' '))} | {as_text(value)} |" for name, value in facts.items()
    ]
    example = run.example.format(model=run.location, style=run.styles[-1])
    sections = [
        f"---\n{metadata.to_yaml()}\n---",
        f"# {as_text(run.name)}",
        f"{run.description} Trained with hf-style.",
        "## Use",
        _LOCAL_NOTE.format(model=run.location.replace("`", "")) + as_code(example, "python"),
        "## Training",
        "\n".join(["| | |", "|---|---|", *rows]),
        *(["## Rewrites of validation texts", as_code("\n".join(run.samples))] * bool(run.samples)),
        "## Limits and terms",
        "The model knows only text like its training data, and may change more than the style. "
        "Read what it writes. It isn't meant for passing off text as someone's real opinion. "
        + (YELP_TERMS if run.from_yelp else "The terms of the training data apply to the weights."),
    ]
    return "\n\n".join(sections) + "\n"


def published_card(card: str, repo_id: str) -> str:
    """A model's card, with its example pointed at the repository."""
    before, after = map(re.escape, _LOCAL_NOTE.split("{model}"))
    card = re.sub(f"{before}.*?{after}", "", _UNASKED_EXAMPLES.sub("", card))
    return _MODEL_IN_EXAMPLE.sub(lambda found: f"{found[1]}{repo_id!r}", card, count=1)
