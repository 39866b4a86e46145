"""Turn a MODEL (a built-in name, a folder or a Hub id) into an engine."""

from os import PathLike

from hf_style.models.processing_errors import UserError
from hf_style.models.processing_rewrite import Engine
from hf_style.models.processing_time_words import TENSES


def default_model(style: str) -> str:
    if style.casefold() in TENSES:
        return "tense-rules"
    raise UserError(
        f"No built-in model writes the style {style!r}; they know {', '.join(TENSES)}. "
        "Name a trained one with --model."
    )


def load_engine(model: str | PathLike[str], device: str | None = None) -> Engine:
    if model == "tense-rules":
        from hf_style.tense.engine import TenseRules

        return TenseRules()
    from hf_style.rewriting.checkpoints import load_checkpoint

    return load_checkpoint(model, device)
