"""Load either kind of editor on ONNX Runtime, and export it."""

import json
from importlib import import_module
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

import numpy as np
from safetensors.numpy import load_file, save_file
from tokenizers import Tokenizer

from hf_style.core.atomic import atomic_entries
from hf_style.core.engine import Engine
from hf_style.core.errors import UserError
from hf_style.models.editor.onnx_graph import with_zero_points
from hf_style.models.editor.runtime import TABLE_NAMES
from hf_style.models.flatten import write_code

PACKAGES = {"hf_style_editor": "editor", "hf_style_tiny_editor": "tiny"}
WEIGHTS, GRAPH, TABLES = "model.safetensors", "model.onnx", "tables.safetensors"
SCRIPT, DECODER = "rewrite.py", "decoder"
COPIED = ("config.json", "tokenizer.json")


def load_onnx(folder: Path) -> Engine:
    """From an export, or from a checkpoint, which takes a fraction of a second to convert."""
    config = _config(folder)
    try:
        if (folder / GRAPH).exists() and not (folder / WEIGHTS).exists():
            arrays = load_file(folder / TABLES)
            graph = with_zero_points((folder / GRAPH).read_bytes())
        else:
            arrays = _weights(folder)
            graph = _module(config, "onnx_graph").build_graph(config, arrays)
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        return _module(config, "runtime").onnx_engine(config, tokenizer, graph, arrays)
    except Exception as error:  # tokenizers and ONNX Runtime raise bare exceptions
        raise UserError(f"Couldn't load the model {folder}: {str(error).splitlines()[0]}") from None


def export(checkpoint: Path, folder: Path) -> None:
    if any((folder / name).exists() for name in (GRAPH, TABLES, *COPIED)):
        raise UserError(f"{folder} already holds a model. Choose another folder.")
    if taken := [name for name in (SCRIPT, DECODER) if (folder / name).exists()]:
        raise UserError(f"{folder} already holds a {taken[0]}. Choose another folder.")
    config, arrays = _config(checkpoint), _weights(checkpoint)
    runtime = f"hf_style.models.{PACKAGES[config.model_type]}.runtime"
    script = Path(__file__).with_name("export_script.txt").read_text(encoding="utf-8")
    with atomic_entries(folder, last="config.json") as draft:
        (draft / GRAPH).write_bytes(_module(config, "onnx_graph").build_graph(config, arrays))
        save_file({name: arrays[name] for name in TABLE_NAMES if name in arrays}, draft / TABLES)
        for name in COPIED:
            (draft / name).write_bytes((checkpoint / name).read_bytes())
        (draft / SCRIPT).write_text(script.replace("PACKAGE", PACKAGES[config.model_type]))
        (draft / DECODER).mkdir()
        (draft / DECODER / "__init__.py").touch()
        write_code([runtime, "hf_style.text.rewrite"], config.styles, draft / DECODER)


def _module(config: Any, name: str) -> ModuleType:
    return import_module(f"hf_style.models.{PACKAGES[config.model_type]}.{name}")


def _weights(folder: Path) -> dict[str, np.ndarray]:
    shards = sorted(folder.glob("model-*.safetensors")) or [folder / WEIGHTS]
    return {name: array for shard in shards for name, array in load_file(shard).items()}


def _config(folder: Path) -> Any:
    return SimpleNamespace(**json.loads((folder / "config.json").read_bytes()))
