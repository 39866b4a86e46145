"""Turn a MODEL (a built-in name, a folder or a Hub id) into an engine."""

import json
import re
from os import PathLike
from pathlib import Path
from pkgutil import resolve_name

from hf_style.core.attribute import Runtime
from hf_style.core.bundled import PRETRAINED
from hf_style.core.engine import Engine
from hf_style.core.errors import UserError, check_format
from hf_style.core.registry import adapted, built_in_models

EDITOR_TYPES = ("hf_style_editor", "hf_style_tiny_editor")
GENERATOR_TYPE = "hf_style_generator"
BACKENDS = ("onnx", "torch")


def load_engine(
    model: str | PathLike[str], device: str | None = None, backend: str | None = None
) -> Engine:
    if backend not in (None, *BACKENDS):
        raise UserError(f"Unknown backend {backend!r}. Choose {' or '.join(BACKENDS)}.")
    built_in = built_in_models().get(model) if isinstance(model, str) else None
    if built_in and (load := built_in.load):
        return (resolve_name(load) if isinstance(load, str) else load)(Runtime(device, backend))
    return adapted(load_folder(locate(model), device, backend))


def pretrained_path(name: str) -> Path:
    """The folder of a bundled model, for `AutoModel.from_pretrained`."""
    names = sorted(path.parent.name for path in PRETRAINED.glob("*/config.json"))
    built_in = built_in_models().get(name)
    name = built_in and built_in.folder or name
    if name not in names:
        raise UserError(f"No bundled checkpoint is named {name!r}. They are {', '.join(names)}.")
    return PRETRAINED / name


def load_folder(folder: Path, device: str | None = None, backend: str | None = None) -> Engine:
    if model_type(folder) == GENERATOR_TYPE:
        from hf_style.models.generator.runtime import load_generator

        return load_generator(folder, device, backend)
    fits_onnx = model_type(folder) in EDITOR_TYPES and (device or "cpu").partition(":")[0] == "cpu"
    if backend == "onnx" and not fits_onnx:
        raise UserError("The onnx backend runs editors, on a CPU. Leave --backend out.")
    if fits_onnx and backend != "torch":
        from hf_style.models.onnx_engines import load_onnx

        return load_onnx(folder)
    from hf_style.rewriting.checkpoints import load_checkpoint

    return load_checkpoint(folder, device)


def locate(model: str | PathLike[str]) -> Path:
    """The folder of a model's files. Those of a Hub id are downloaded, without its code."""
    if isinstance(model, str) and model in built_in_models():
        return pretrained_path(model)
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
            f"There is no model {model}. Give {', '.join(built_in_models())}, a run's folder "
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
        # The first line of an answer from the Hub holds only a request id.
        lines = [line for line in str(error).splitlines() if line and "Request ID" not in line]
        reason = getattr(error, "server_message", None) or next(iter(lines), type(error).__name__)
        raise UserError(f"Couldn't download the model {repo_id}: {reason}") from None
    return folder
