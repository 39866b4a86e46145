"""Run the tiny editor on ONNX Runtime."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from hf_style.models.onnx_session import open_session
from hf_style.models.tiny.decoding import TinyEditor


def onnx_engine(
    config: Any, tokenizer: Any, graph: bytes, arrays: Mapping[str, np.ndarray]
) -> TinyEditor:
    session = open_session(graph)

    def network(ids: np.ndarray, target: int) -> list[np.ndarray]:
        return session.run(None, {"input_ids": ids, "style_id": np.array(target, np.int64)})

    dictionary = arrays["dictionary"].tobytes()
    return TinyEditor(config, tokenizer.get_vocab(), dictionary, network, forkable=True)
