"""Run an editor on ONNX Runtime, without importing torch."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from hf_style.models.editor.decoding import Editor
from hf_style.models.editor.tagging import Prediction
from hf_style.models.onnx_session import open_session, thread_count

TABLE_NAMES = ("dictionary", "ngram_hashes", "ngram_costs")


def onnx_engine(
    config: Any, tokenizer: Any, graph: bytes, arrays: Mapping[str, np.ndarray]
) -> Editor:
    session = open_session(graph)

    def network(ids: np.ndarray, types: np.ndarray, starts: np.ndarray, target: int) -> Prediction:
        inputs = {"input_ids": ids, "token_type_ids": types, "word_starts": starts}
        return Prediction(*session.run(None, {**inputs, "style_id": np.array(target, np.int64)}))

    tables = {name: arrays[name] for name in TABLE_NAMES if name in arrays}
    return Editor(config, tokenizer, network, tables, thread_count(), forkable=True)


def engine_from_model(model: Any, tokenizer: Any) -> Editor:
    from hf_style.models.editor.onnx_graph import build_graph  # an export runs without `onnx`

    arrays = {name: value.cpu().numpy() for name, value in model.state_dict().items()}
    graph = build_graph(model.config, arrays)
    return onnx_engine(model.config, tokenizer.backend_tokenizer, graph, arrays)
