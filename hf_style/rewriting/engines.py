"""Turn a MODEL (a built-in name, a folder or a Hub id) into an engine."""

from os import PathLike

from hf_style.models.processing_rewrite import Engine


def load_engine(model: str | PathLike[str], device: str | None = None) -> Engine:
    if model == "tense-rules":
        from hf_style.tense.engine import TenseRules

        return TenseRules()
    from hf_style.rewriting.checkpoints import load_checkpoint

    return load_checkpoint(model, device)
