"""Run an editor on ONNX Runtime, without importing torch."""

import json
from collections.abc import Mapping
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
from safetensors.numpy import load_file, save_file
from tokenizers import Tokenizer

from hf_style.core.atomic import atomic_entries
from hf_style.core.errors import UserError
from hf_style.models.editor.decoding import Editor
from hf_style.models.editor.onnx_graph import build_graph, with_zero_points
from hf_style.models.editor.tagging import Prediction
from hf_style.models.onnx_session import open_session, thread_count

WEIGHTS, GRAPH, TABLES = "model.safetensors", "model.onnx", "tables.safetensors"
COPIED = ("config.json", "tokenizer.json")
TABLE_NAMES = ("dictionary", "ngram_hashes", "ngram_costs")


def load_onnx(folder: Path) -> Editor:
    """From an export, or from a checkpoint, which takes a fraction of a second to convert."""
    config = _config(folder)
    try:
        if (folder / GRAPH).exists() and not (folder / WEIGHTS).exists():
            arrays = load_file(folder / TABLES)
            graph = with_zero_points((folder / GRAPH).read_bytes())
        else:
            arrays = _weights(folder)
            graph = build_graph(config, arrays)
        return _editor(config, Tokenizer.from_file(str(folder / "tokenizer.json")), graph, arrays)
    except Exception as error:  # tokenizers and ONNX Runtime raise bare exceptions
        raise UserError(f"Couldn't load the model {folder}: {str(error).splitlines()[0]}") from None


def engine_from_model(model: Any, tokenizer: Any) -> Editor:
    arrays = {name: value.cpu().numpy() for name, value in model.state_dict().items()}
    return _editor(
        model.config, tokenizer.backend_tokenizer, build_graph(model.config, arrays), arrays
    )


def export(checkpoint: Path, folder: Path) -> None:
    if any((folder / name).exists() for name in (GRAPH, TABLES, *COPIED)):
        raise UserError(f"{folder} already holds a model. Choose another folder.")
    arrays = _weights(checkpoint)
    with atomic_entries(folder, last="config.json") as draft:
        (draft / GRAPH).write_bytes(build_graph(_config(checkpoint), arrays))
        save_file({name: arrays[name] for name in TABLE_NAMES if name in arrays}, draft / TABLES)
        for name in COPIED:
            (draft / name).write_bytes((checkpoint / name).read_bytes())


def _weights(folder: Path) -> dict[str, np.ndarray]:
    shards = sorted(folder.glob("model-*.safetensors")) or [folder / WEIGHTS]
    return {name: array for shard in shards for name, array in load_file(shard).items()}


def _config(folder: Path) -> Any:
    return SimpleNamespace(**json.loads((folder / "config.json").read_bytes()))


def _editor(config: Any, tokenizer: Any, graph: bytes, arrays: Mapping[str, np.ndarray]) -> Editor:
    session = open_session(graph)

    def network(ids: np.ndarray, types: np.ndarray, starts: np.ndarray, target: int) -> Prediction:
        inputs = {"input_ids": ids, "token_type_ids": types, "word_starts": starts}
        return Prediction(*session.run(None, {**inputs, "style_id": np.array(target, np.int64)}))

    tables = {name: arrays[name] for name in TABLE_NAMES if name in arrays}
    return Editor(config, tokenizer, network, tables, thread_count(), forkable=True)
