"""The tiny editor as an ONNX graph."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from onnx import TensorProto

from hf_style.models.onnx_graph import Graph, as_floats

INPUTS = {
    "input_ids": (TensorProto.INT64, ["rows", "words", "features"]),
    "style_id": (TensorProto.INT64, []),
}


def build_graph(config: Any, weights: Mapping[str, np.ndarray]) -> bytes:
    """Only standard operators, and no padding: rows have the same number of words."""
    graph = Graph(weights, 1e-5)
    op = graph.op
    features = graph.embed("embeddings", op("Transpose", "input_ids", perm=[1, 0, 2]))
    summed = op("ReduceSum", features, [2], keepdims=0)
    states = words = op("LayerNormalization", summed, weights["norm.weight"], weights["norm.bias"])
    for layer in range(config.num_hidden_layers):
        w_in, w_state, b_in, b_state = (
            _gates(weights, f"gru.{name}_l{layer}")
            for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        both = op(
            *("GRU", states, w_in, w_state, np.concatenate([b_in, b_state], 1)),
            direction="bidirectional",
            hidden_size=config.hidden_size,
            linear_before_reset=1,
        )
        states = op("Reshape", op("Transpose", both, perm=[0, 2, 1, 3]), [0, 0, -1])
    by_style = (len(config.styles), config.head_size, -1)
    head = op("Gather", as_floats(weights, "head").reshape(by_style).swapaxes(1, 2), "style_id")
    bias = op("Gather", weights["head.bias"].reshape(by_style[:2]), "style_id")
    hidden = op("Add", op("MatMul", op("Concat", states, words, axis=-1), head), bias)
    hidden = op("Transpose", op("Relu", hidden), perm=[1, 0, 2])
    chances = op("Softmax", graph.small_linear(hidden, "tags"))
    styles = graph.small_linear(op("Gather", states, 0), "classifier")
    outputs = {
        "tag_ids": (op("ArgMax", chances, axis=-1, keepdims=0), TensorProto.INT64),
        "tag_probabilities": (op("ReduceMax", chances, [-1], keepdims=0), TensorProto.FLOAT),
        "style_ids": (op("ArgMax", styles, axis=-1, keepdims=0), TensorProto.INT64),
    }
    return graph.serialize(INPUTS, outputs)


def _gates(weights: Mapping[str, np.ndarray], name: str) -> np.ndarray:
    """Both directions, with the update gate before the reset gate, as ONNX has them."""
    directions = (np.split(weights[name + suffix], 3) for suffix in ("", "_reverse"))
    return np.stack([np.concatenate([update, reset, new]) for reset, update, new in directions])
