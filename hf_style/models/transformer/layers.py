"""Transformer encoder and decoder stacks, with layer norm before each sublayer."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

from hf_style.models.transformer.configuration import StyleTransformerConfig


def sinusoids(first: int, count: int, width: int, device: torch.device) -> Tensor:
    """Position signals, (count, width)."""
    positions = torch.arange(first, first + count, device=device)[:, None]
    rates = torch.exp(torch.arange(0, width, 2, device=device) * (-math.log(1000.0) / width))
    return torch.cat([torch.sin(positions * rates), torch.cos(positions * rates)], dim=-1)


def attend(queries: Tensor, keys: Tensor, values: Tensor, allowed: Tensor) -> Tensor:
    if queries.device.type != "cpu" or queries.dtype == torch.float32:
        return functional.scaled_dot_product_attention(queries, keys, values, attn_mask=allowed)
    # In bf16 on a CPU, the fused kernel is several times slower than this on short sentences.
    scores = (queries @ keys.mT) * queries.shape[-1] ** -0.5
    return scores.masked_fill(~allowed, -math.inf).softmax(-1) @ values


class Attention(nn.Module):
    def __init__(self, config: StyleTransformerConfig) -> None:
        super().__init__()
        self.heads = config.num_attention_heads
        self.query = nn.Linear(config.hidden_size, config.hidden_size, bias=False)
        self.key_value = nn.Linear(config.hidden_size, 2 * config.hidden_size, bias=False)
        self.output = nn.Linear(config.hidden_size, config.hidden_size, bias=False)

    def forward(self, states: Tensor, keys_values: Tensor, allowed: Tensor) -> Tensor:
        """states (batch, queries, width); keys_values (batch, keys, 2 * width)."""
        keys, values = keys_values.chunk(2, dim=-1)
        if keys.shape[1] == 1:  # nothing to choose from, as after the average bottleneck
            return self.output(values)
        queries, keys, values = (
            part.unflatten(-1, (self.heads, -1)).transpose(1, 2)  # (batch, heads, length, size)
            for part in (self.query(states), keys, values)
        )
        return self.output(attend(queries, keys, values, allowed).transpose(1, 2).flatten(2))

    @torch.no_grad()
    def start_as_copy(self) -> None:
        """Attend to the same position and pass on what is there: rewriting is mostly copying."""
        for weight in (self.query.weight, *self.key_value.weight.chunk(2), self.output.weight):
            weight.mul_(0.5).diagonal().add_(0.8)


class FeedForward(nn.Sequential):
    def __init__(self, config: StyleTransformerConfig, output_size: int) -> None:
        super().__init__(
            nn.LayerNorm(config.hidden_size),
            nn.Linear(config.hidden_size, config.intermediate_size),
            nn.ReLU(),
            nn.Linear(config.intermediate_size, output_size, bias=False),
        )


class EncoderLayer(nn.Module):
    def __init__(self, config: StyleTransformerConfig, output_size: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(config.hidden_size)
        self.attention = Attention(config)
        self.feed_forward = FeedForward(config, output_size)
        self.dropout = nn.Dropout(config.dropout)

    def forward(self, states: Tensor, allowed: Tensor) -> Tensor:
        normed = self.norm(states)
        attended = self.attention(normed, self.attention.key_value(normed), allowed)
        states = states + self.dropout(attended)
        update = self.dropout(self.feed_forward(states))
        if update.shape[-1] < states.shape[-1]:  # the feed-forward bottleneck averages the rest
            states = states.unflatten(-1, (-1, update.shape[-1])).mean(-2)
        return states + update


class Encoder(nn.Module):
    main_input_name = "input_ids"  # generate asks

    def __init__(self, config: StyleTransformerConfig) -> None:
        super().__init__()
        sizes = [config.hidden_size] * (config.num_hidden_layers - 1) + [config.latent_size]
        self.layers = nn.ModuleList(EncoderLayer(config, size) for size in sizes)
        self.average = config.bottleneck == "average"

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        """The latent, (batch, length or 1, latent_size). Its scale is fixed, and so is η's."""
        allowed = mask[:, None, None, :]
        for layer in self.layers:
            states = layer(states, allowed)
        if self.average:
            states = (states * mask[..., None]).sum(1, keepdim=True) / mask.sum(1)[:, None, None]
        return functional.layer_norm(states, states.shape[-1:])


class DecoderLayer(nn.Module):
    def __init__(self, config: StyleTransformerConfig) -> None:
        super().__init__()
        self.self_norm = nn.LayerNorm(config.hidden_size)
        self.self_attention = Attention(config)
        self.cross_norm = nn.LayerNorm(config.hidden_size)
        self.cross_attention = Attention(config)
        self.feed_forward = FeedForward(config, config.hidden_size)
        self.dropout = nn.Dropout(config.dropout)

    def forward(
        self, states: Tensor, memory: Tensor, causal: Tensor, allowed: Tensor, cache: list[Tensor]
    ) -> tuple[Tensor, list[Tensor]]:
        """`cache` is empty, or the keys and values of the earlier tokens and of the memory."""
        normed = self.self_norm(states)
        past = self.self_attention.key_value(normed)
        if cache:
            past, remembered = torch.cat([cache[0], past], dim=1), cache[1]
        else:
            remembered = self.cross_attention.key_value(memory)
        states = states + self.dropout(self.self_attention(normed, past, causal))
        attended = self.cross_attention(self.cross_norm(states), remembered, allowed)
        states = states + self.dropout(attended)
        return states + self.dropout(self.feed_forward(states)), [past, remembered]


class Decoder(nn.Module):
    def __init__(self, config: StyleTransformerConfig) -> None:
        super().__init__()
        self.layers = nn.ModuleList(DecoderLayer(config) for _ in range(config.num_hidden_layers))
        self.norm = nn.LayerNorm(config.hidden_size)

    def forward(self, states: Tensor, memory: Tensor, mask: Tensor, *cache: Tensor) -> list[Tensor]:
        """The final states and then the new cache, two tensors a layer; all batch first."""
        earlier, length = cache[0].shape[1] if cache else 0, states.shape[1]
        causal = mask.new_ones(length, earlier + length).tril(earlier)
        new_cache = []
        for index, layer in enumerate(self.layers):
            layer_cache = list(cache[2 * index : 2 * index + 2])
            states, layer_cache = layer(states, memory, causal, mask[:, None, None, :], layer_cache)
            new_cache += layer_cache
        return [self.norm(states), *new_cache]
