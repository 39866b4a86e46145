"""An editor as an int8 ONNX graph."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, numpy_helper

from hf_style.models.editor.tagging import (
    LIKELY_EDIT,
    NEAR_LIKELIEST,
    TAGS_PER_WORD,
    gate_layers,
)
from hf_style.models.onnx_graph import Graph, encode

INPUTS = {
    "input_ids": (TensorProto.INT64, ["rows", "tokens"]),
    "token_type_ids": (TensorProto.INT64, ["rows", "tokens"]),
    "word_starts": (TensorProto.BOOL, ["rows", "tokens"]),
    "style_id": (TensorProto.INT64, []),
}
OUTPUTS = (
    *("edit_logits", "style_logits", "seam_logits"),
    *("places", "tag_ids", "tag_scores", "styled_logits"),
)


def build_graph(config: Any, weights: Mapping[str, np.ndarray]) -> bytes:
    """The inputs are `INPUTS`, with rows padded by zeros; the outputs are `Prediction`'s fields."""
    graph = Graph(weights, config.layer_norm_eps)
    op = graph.op
    mask = op("Cast", op("Greater", "input_ids", 0), to=TensorProto.INT32)
    layers = encode(graph, config, mask)
    shares = op("Cast", op("Unsqueeze", mask, [1]), to=TensorProto.FLOAT)
    shares, states = op("Div", shares, op("ReduceSum", shares, [-1])), layers[-1]
    means = [op("Squeeze", op("MatMul", shares, layers[n]), [1]) for n in gate_layers(config)]
    artifact_logits = op("Squeeze", graph.small_linear(states, "seam"), [-1])
    by_style = op("Reshape", graph.linear(states, "head"), [0, 0, len(config.styles), -1])
    states = op("Gelu", op("Gather", by_style, "style_id", axis=2))
    edit_logits = op(
        "Where", "word_starts", op("Squeeze", graph.small_linear(states, "edit"), [-1]), -1e4
    )
    floor = op("Min", op("Sub", op("ReduceMax", edit_logits, [1]), NEAR_LIKELIEST), LIKELY_EDIT)
    places = op("Transpose", op("NonZero", op("Greater", edit_logits, floor)))
    scores = op("LogSoftmax", graph.linear(op("GatherND", states, places), "tags"))
    tag_scores, tag_ids = op("TopK", scores, [min(TAGS_PER_WORD, len(config.tags))], outputs=2)
    results = [
        edit_logits,
        graph.small_linear(means[-1], "classifier"),
        artifact_logits,
        places,
        tag_ids,
        tag_scores,
    ]
    if "gate.0.weight" in weights:
        hidden = op("Relu", graph.small_linear(op("Concat", *means, axis=1), "gate.0"))
        results.append(op("Squeeze", graph.small_linear(hidden, "gate.2"), [-1]))
    outputs = {
        name: (value, TensorProto.INT64 if value in (places, tag_ids) else TensorProto.FLOAT)
        for name, value in zip(OUTPUTS, results, strict=False)
    }
    return graph.serialize(INPUTS, outputs)


def with_zero_points(serialized: bytes) -> bytes:
    """The first release's exports lack the zero point that `Graph.linear` gives."""
    model = onnx.load_from_string(serialized)
    for index, node in enumerate(model.graph.node):
        if node.op_type == "MatMulIntegerToFloat" and len(node.input) == 5:
            # One for each node, as ONNX Runtime can't convert a shared one twice.
            node.input.append(name := f"zero_point_{index}")
            model.graph.initializer.append(numpy_helper.from_array(np.array(0, np.int8), name))
    return model.SerializeToString()
