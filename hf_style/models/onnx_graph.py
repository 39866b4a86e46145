"""Build int8 ONNX graphs straight from weights.

`torch.onnx.export` would need torch at the first run, or a second copy of the weights in the wheel;
and ONNX Runtime's quantiser has one scale for a batch, so a result would depend on its neighbours.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

RUNTIME = "com.microsoft"  # ONNX Runtime's fused operators, which its mobile builds have too
INPUT_LEVELS = 127  # on each side of zero
Signature = Mapping[str, tuple[int, list[str]]]  # each input's type and dimensions


def as_floats(weights: Mapping[str, np.ndarray], layer: str) -> np.ndarray:
    weight = weights[f"{layer}.weight"]
    return weight * weights[f"{layer}.scale"][:, None] if weight.dtype == np.int8 else weight


class Graph:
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
        weight, scale = self.int8(layer)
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
        weight = as_floats(self.weights, layer)
        return self.op("Add", self.op("MatMul", inputs, weight.T), self.weights[f"{layer}.bias"])

    def normalize(self, inputs: str, residual: str, layer: str) -> str:
        parameters = (self.weights[f"{layer}.LayerNorm.{part}"] for part in ("weight", "bias"))
        total = self.op("Add", inputs, residual)
        return self.op("LayerNormalization", total, *parameters, epsilon=self.epsilon)

    def serialize(self, inputs: Signature, outputs: Mapping[str, tuple[str, int]]) -> bytes:
        """Each output has its value and its type."""
        for name, (value, _) in outputs.items():
            self.nodes.append(helper.make_node("Identity", [value], [name]))
        describe = helper.make_tensor_value_info
        model = helper.make_model(
            helper.make_graph(
                self.nodes,
                "model",
                [describe(name, *signature) for name, signature in inputs.items()],
                [describe(name, kind, None) for name, (_, kind) in outputs.items()],
            ),
            opset_imports=[helper.make_opsetid("", 20), helper.make_opsetid(RUNTIME, 1)],
            ir_version=9,
            producer_name="hf-style",
        )
        model.graph.initializer.extend(self.constants)
        return model.SerializeToString()


def encode(graph: Graph, config: Any, mask: str = "") -> list[str]:
    """BERT over `input_ids` and `token_type_ids`: the states of the embeddings and each layer."""
    op = graph.op
    positions = op("Range", 0, op("Gather", op("Shape", "input_ids"), 1), 1)
    context = op(
        "Add",
        graph.embed("encoder.embeddings.token_type_embeddings", "token_type_ids"),
        graph.embed("encoder.embeddings.position_embeddings", positions),
    )
    states = graph.normalize(
        graph.embed("encoder.embeddings.word_embeddings", "input_ids"),
        context,
        "encoder.embeddings",
    )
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
