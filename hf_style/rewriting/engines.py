"""Turn a MODEL (a built-in name, a folder or a Hub id) into an engine."""

import json
import re
from os import PathLike
from pathlib import Path

from hf_style.models.processing_errors import UserError, check_format
from hf_style.models.processing_rewrite import Engine
from hf_style.models.processing_time_words import TENSES

PRETRAINED = Path(__file__).parents[1] / "pretrained"
BUNDLED = {"tense": TENSES, "sentiment": ("negative", "positive")}
RULES = "tense-rules"
EDITOR_TYPE = "hf_style_editor"
BACKENDS = ("onnx", "torch")


def default_model(style: str) -> str:
    for name, styles in BUNDLED.items():
        if style.casefold() in styles:
            return name
    known = ", ".join(own for styles in BUNDLED.values() for own in styles)
    raise UserError(
        f"No built-in model writes the style {style!r}; they know {known}. "
        "Name a trained one with --model."
    )


def load_engine(
    model: str | PathLike[str], device: str | None = None, backend: str | None = None
) -> Engine:
    if backend not in (None, *BACKENDS):
        raise UserError(f"Unknown backend {backend!r}. Choose {' or '.join(BACKENDS)}.")
    if model == RULES:
        from hf_style.tense.engine import TenseRules

        return TenseRules()
    folder = locate(model)
    fits_onnx = model_type(folder) == EDITOR_TYPE and (device or "cpu").partition(":")[0] == "cpu"
    if backend == "onnx" and not fits_onnx:
        raise UserError("The onnx backend runs editors, on a CPU. Leave --backend out.")
    if fits_onnx and backend != "torch":
        from hf_style.rewriting.onnx_engine import load_onnx

        return load_onnx(folder)
    from hf_style.rewriting.checkpoints import load_checkpoint

    return load_checkpoint(folder, device)


def locate(model: str | PathLike[str]) -> Path:
    """The folder of a model's files. Those of a Hub id are downloaded, without its code."""
    if model in BUNDLED:
        return PRETRAINED / str(model)
    path = Path(model).expanduser()
    if path.is_dir():
        if (path / "config.json").is_file():
            return path
        advice = "Give the --output_dir of a finished run."
        if (path / "run.json").exists():
            advice = "Finish its run with --resume."
        raise UserError(f"{model} isn't a model: it has no config.json. {advice}")
    if not re.fullmatch(r"\w[\w.-]*/[\w.-]+", str(model)) or path.parent.is_dir():
        raise UserError(
            f"There is no model {model}. Give {', '.join([*BUNDLED, RULES])}, a run's folder "
            "or a Hub id (OWNER/NAME)."
        )
    return _downloaded(str(model))


def model_type(folder: Path) -> str | None:
    try:
        config = json.loads((folder / "config.json").read_bytes())
        check_format(config.get("format_version", 0))
        return config.get("model_type")
    except UserError:
        raise
    except (ValueError, AttributeError, TypeError):
        raise UserError(f"{folder / 'config.json'} is damaged.") from None


def _downloaded(repo_id: str) -> Path:
    from huggingface_hub import hf_hub_download, snapshot_download

    try:
        folder = Path(hf_hub_download(repo_id, "config.json")).parent
        if (model_type(folder) or "").startswith("hf_style_"):  # else its weights are of no use
            snapshot_download(repo_id, allow_patterns=["*.json", "*.safetensors", "model.onnx"])
    except UserError:
        raise
    except Exception as error:  # the client raises its own errors, and its HTTP library's
        reason = next(iter(str(error).strip().splitlines()), type(error).__name__)
        raise UserError(f"Couldn't download the model {repo_id}: {reason}") from None
    return folder
