"""The analyser as an int8 ONNX graph."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from onnx import TensorProto

from hf_style.models.onnx_graph import Graph, encode

INPUTS = {
    "input_ids": (TensorProto.INT64, ["rows", "pieces"]),
    "token_type_ids": (TensorProto.INT64, ["rows", "pieces"]),
    "word_starts": (TensorProto.INT64, ["rows", "words"]),
}


def build_graph(config: Any, weights: Mapping[str, np.ndarray]) -> bytes:
    """Rows have the same number of pieces. Relations are left until the tree has been chosen."""
    graph = Graph(weights, config.layer_norm_eps)
    op, linear = graph.op, graph.small_linear
    words = op(
        "GatherND", encode(graph, config)[-1], op("Unsqueeze", "word_starts", [-1]), batch_dims=1
    )
    children = linear(op("Gelu", linear(words, "arc_child")), "biaffine")
    heads = op("Transpose", op("Gelu", linear(words, "arc_head")), perm=[0, 2, 1])
    is_word = op("Unsqueeze", op("Greater", "word_starts", 0), [1])
    arcs = op("LogSoftmax", op("Where", is_word, op("MatMul", children, heads), -1e4))
    entities = op("ArgMax", linear(words, "entities"), axis=-1, keepdims=0)
    outputs = {
        "tag_probabilities": (op("Softmax", linear(words, "tags")), TensorProto.FLOAT),
        "entities": (entities, TensorProto.INT64),
        "arc_scores": (arcs, TensorProto.FLOAT),
        "relation_child": (linear(words, "relation_child"), TensorProto.FLOAT),
        "relation_head": (linear(words, "relation_head"), TensorProto.FLOAT),
    }
    return graph.serialize(INPUTS, outputs)
