"""Build an editor's int8 ONNX graph straight from its weights, without torch."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from hf_style.models.editor.tagging import (
    LIKELY_EDIT,
    NEAR_LIKELIEST,
    TAGS_PER_WORD,
    gate_layers,
)

RUNTIME = "com.microsoft"  # ONNX Runtime's fused operators, which its mobile builds have too
INPUT_LEVELS = 127  # on each side of zero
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


class _Graph:
    def __init__(self, weights: Mapping[str, np.ndarray], epsilon: float) -> None:
        self.weights, self.epsilon = weights, epsilon
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []

    def op(self, kind: str, *inputs: Any, outputs: int = 1, **attributes: Any) -> Any:
        """Inputs are the names of values, or constants."""
        names = [f"{kind}_{len(self.nodes)}_{index}" for index in range(outputs)]
        given = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        self.nodes.append(helper.make_node(kind, given, names, **attributes))
        return names[0] if outputs == 1 else names

    def _constant(self, value: Any) -> str:
        array = np.asarray(value)
        array = array.astype(np.float32) if array.dtype.kind == "f" else array
        self.constants.append(numpy_helper.from_array(array, f"constant_{len(self.constants)}"))
        return self.constants[-1].name

    def int8(self, layer: str) -> tuple[np.ndarray, np.ndarray]:
        """A layer's matrix, and the scale of each row."""
        weight = self.weights[f"{layer}.weight"]
        if weight.dtype == np.int8:
            return weight, self.weights[f"{layer}.scale"]
        scale = np.abs(weight).max(1).clip(1e-8) / 127
        return (weight / scale[:, None]).round().astype(np.int8), scale

    def embed(self, layer: str, ids: str) -> str:
        weight, scale = self.int8(f"encoder.embeddings.{layer}_embeddings")
        rows = self.op("Cast", self.op("Gather", weight, ids), to=TensorProto.FLOAT)
        return self.op("Mul", rows, self.op("Gather", scale[:, None], ids))

    def linear(self, inputs: str, *layers: str) -> str:
        """Each token is quantised on its own scale, so that no result depends on its batch."""
        weight, scale = map(np.concatenate, zip(*map(self.int8, layers), strict=True))
        bias = np.concatenate([self.weights[f"{layer}.bias"] for layer in layers])
        peak = self.op("Max", self.op("ReduceMax", self.op("Abs", inputs), [-1]), 1e-6)
        step, zero = 1 / INPUT_LEVELS, np.uint8(128)
        levels = self.op("QuantizeLinear", self.op("Div", inputs, peak), step, zero)
        # Without VNNI, ONNX Runtime before 1.30 aborts unless the weights' zero point is given.
        product = self.op(
            "MatMulIntegerToFloat", levels, weight.T, step, scale, zero, np.int8(0), domain=RUNTIME
        )
        return self.op("Add", self.op("Mul", product, peak), bias)

    def small_linear(self, inputs: str, layer: str) -> str:
        weight = self.weights[f"{layer}.weight"]
        if weight.dtype == np.int8:
            weight = weight * self.weights[f"{layer}.scale"][:, None]
        return self.op("Add", self.op("MatMul", inputs, weight.T), self.weights[f"{layer}.bias"])

    def normalize(self, inputs: str, residual: str, layer: str) -> str:
        parameters = (self.weights[f"{layer}.LayerNorm.{part}"] for part in ("weight", "bias"))
        total = self.op("Add", inputs, residual)
        return self.op("LayerNormalization", total, *parameters, epsilon=self.epsilon)


def build_graph(config: Any, weights: Mapping[str, np.ndarray]) -> bytes:
    """The inputs are `INPUTS`, with rows padded by zeros; the outputs are `Prediction`'s fields."""
    graph = _Graph(weights, config.layer_norm_eps)
    op = graph.op
    mask = op("Cast", op("Greater", "input_ids", 0), to=TensorProto.INT32)
    layers = _encode(graph, config, mask)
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
    outputs = []
    for name, value in zip(OUTPUTS, results, strict=False):
        graph.nodes.append(helper.make_node("Identity", [value], [name]))
        kind = TensorProto.INT64 if value in (places, tag_ids) else TensorProto.FLOAT
        outputs.append(helper.make_tensor_value_info(name, kind, None))
    inputs = [helper.make_tensor_value_info(name, *kind) for name, kind in INPUTS.items()]
    return helper.make_model(
        helper.make_graph(graph.nodes, "editor", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 20), helper.make_opsetid(RUNTIME, 1)],
        ir_version=9,
        producer_name="hf-style",
    ).SerializeToString()


def _encode(graph: _Graph, config: Any, mask: str) -> list[str]:
    """The states of the embeddings, and of each layer."""
    op = graph.op
    positions = op("Range", 0, op("Gather", op("Shape", "input_ids"), 1), 1)
    context = op(
        "Add", graph.embed("token_type", "token_type_ids"), graph.embed("position", positions)
    )
    states = graph.normalize(graph.embed("word", "input_ids"), context, "encoder.embeddings")
    layers = [states]
    for index in range(config.num_hidden_layers):
        layer = f"encoder.encoder.layer.{index}"
        parts = (f"{layer}.attention.self.{part}" for part in ("query", "key", "value"))
        split = op("Split", graph.linear(states, *parts), outputs=3, axis=-1, num_outputs=3)
        heads = config.num_attention_heads
        attended = op("MultiHeadAttention", *split, "", mask, num_heads=heads, domain=RUNTIME)
        attended = graph.linear(attended, f"{layer}.attention.output.dense")
        states = graph.normalize(attended, states, f"{layer}.attention.output")
        inner = op("Gelu", graph.linear(states, f"{layer}.intermediate.dense"))
        states = graph.normalize(
            graph.linear(inner, f"{layer}.output.dense"), states, f"{layer}.output"
        )
        layers.append(states)
    return layers
