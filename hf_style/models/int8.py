"""Layers that store their matrices as int8, a quarter of the size, and compute in floats."""

import torch
from torch import Tensor, nn
from torch.nn import functional

SMALLEST = 4096  # a matrix of fewer values stays as it is


class Int8Layer(nn.Module):
    def __init__(self, layer: nn.Linear | nn.Embedding) -> None:
        super().__init__()
        weight = layer.weight.detach()
        scale = weight.abs().amax(1).clamp(min=1e-8) / 127
        self.weight = nn.Parameter((weight / scale[:, None]).round().to(torch.int8), False)
        self.scale = nn.Parameter(scale, False)


class Int8Linear(Int8Layer):
    def __init__(self, layer: nn.Linear) -> None:
        super().__init__(layer)
        self.bias = layer.bias

    def forward(self, inputs: Tensor) -> Tensor:
        return functional.linear(inputs, self.weight * self.scale[:, None], self.bias)


class Int8Embedding(Int8Layer):
    def forward(self, ids: Tensor) -> Tensor:
        return self.weight[ids] * self.scale[ids, None]


def use_int8(model: nn.Module) -> None:
    for parent in list(model.modules()):
        for name, layer in parent.named_children():
            if isinstance(layer, nn.Linear | nn.Embedding) and layer.weight.numel() >= SMALLEST:
                kind = Int8Linear if isinstance(layer, nn.Linear) else Int8Embedding
                setattr(parent, name, kind(layer))
