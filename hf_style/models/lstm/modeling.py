"""LSTM sequence-to-sequence models: Fatima (2021), with the attention of Bahdanau et al. (2015)."""

import math
from typing import Any

import torch
from torch import Tensor, nn

from hf_style.models.lstm.configuration import StyleLSTMConfig
from hf_style.models.seq2seq import StyleSeq2Seq


def run_lstm(lstm: nn.LSTM, inputs: Tensor, state: Any = None) -> tuple[Tensor, Any]:
    """Outside autocast: CUDA's runs an LSTM in fp16 even under bf16, and most CPUs crash."""
    with torch.autocast(inputs.device.type, enabled=False):
        dtype = lstm.weight_ih_l0.dtype
        return lstm(inputs.to(dtype), state and tuple(part.to(dtype) for part in state))


def reverse(states: Tensor, mask: Tensor) -> Tensor:
    """Each row backwards, with its padding still last. Packing would cost the fast kernel."""
    places = mask.sum(1, keepdim=True) - 1 - torch.arange(mask.shape[1], device=mask.device)
    return states.gather(1, (places % mask.shape[1])[..., None].expand_as(states))


class EncoderLayer(nn.Module):
    def __init__(self, config: StyleLSTMConfig) -> None:
        super().__init__()
        count = 2 if config.bidirectional else 1
        self.directions = nn.ModuleList(
            nn.LSTM(config.hidden_size, config.hidden_size // count, batch_first=True)
            for _ in range(count)
        )

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        onwards = run_lstm(self.directions[0], states)[0]
        if len(self.directions) == 1:
            return onwards
        backwards = reverse(run_lstm(self.directions[1], reverse(states, mask))[0], mask)
        return torch.cat([onwards, backwards], dim=-1)


class AdditiveAttention(nn.Module):
    """score = v · tanh(W state + U memory)"""

    def __init__(self, config: StyleLSTMConfig) -> None:
        super().__init__()
        self.query = nn.Linear(config.hidden_size, config.attention_size)
        self.key = nn.Linear(config.hidden_size, config.attention_size, bias=False)
        self.score = nn.Linear(config.attention_size, 1, bias=False)

    def forward(self, states: Tensor, keys: Tensor, mask: Tensor) -> Tensor:
        """Weights (batch, outputs, inputs). `keys` is `self.key` of the memory."""
        hidden = torch.tanh(self.query(states)[:, :, None] + keys[:, None])
        scores = self.score(hidden)[..., 0].float()
        return scores.masked_fill(~mask[:, None], -math.inf).softmax(-1)


class StyleLSTM(StyleSeq2Seq):
    config: StyleLSTMConfig

    def __init__(self, config: StyleLSTMConfig) -> None:
        super().__init__(config)
        size = config.hidden_size
        self.embedding = nn.Embedding(config.vocab_size, size)
        self.style_embedding = nn.Embedding(len(config.styles), size)
        self.layers = nn.ModuleList(EncoderLayer(config) for _ in range(config.num_hidden_layers))
        self.bridge = nn.Linear(size, 2 * size)
        self.decoder_lstm = nn.LSTM(size, size, batch_first=True)
        if config.attention:
            self.attention = AdditiveAttention(config)
        self.mix = nn.Linear(2 * size if config.attention else size, size)
        self.output = nn.Linear(size, size)
        self.norm = nn.LayerNorm(size)
        self.dropout = nn.Dropout(config.dropout)
        self.post_init()

    def encode(self, input_ids: Tensor, mask: Tensor) -> Tensor:
        """(batch, length, 2 * size): each word's state, then the word's own vector."""
        states = words = self._embed(self.embedding(input_ids))
        for layer in self.layers:
            states = self.dropout(layer(states, mask))
        return torch.cat([states.to(words.dtype), words], dim=-1)

    def decode(
        self, decoder_input_ids: Tensor, latent: Tensor, mask: Tensor, style_ids: Tensor, cache: Any
    ) -> tuple[Tensor, list[Tensor]]:
        states, cache, _ = self.decode_with_attention(
            decoder_input_ids, latent, mask, style_ids, cache
        )
        return states, cache

    def decode_with_attention(
        self, decoder_input_ids: Tensor, latent: Tensor, mask: Tensor, style_ids: Tensor, cache: Any
    ) -> tuple[Tensor, list[Tensor], Tensor | None]:
        memory, words = latent.chunk(2, dim=-1)
        hidden, cell, *keys = cache or self._start(memory, mask)
        inputs = self.embedding(decoder_input_ids) + self.style_embedding(style_ids)[:, None]
        state = (hidden[None].contiguous(), cell[None].contiguous())
        states, (hidden, cell) = run_lstm(self.decoder_lstm, self._embed(inputs), state)
        cache = [hidden[0], cell[0], *keys]
        if not self.config.attention:
            return self.norm(self.output(self.dropout(self.mix(states).relu()))), cache, None
        weights = self.attention(states, keys[0], mask)
        context, attended = (weights.to(latent.dtype) @ latent).chunk(2, dim=-1)
        mixed = self.mix(torch.cat([states.to(context.dtype), context + attended], dim=-1))
        # The attended word's own vector goes straight to the output, so copying is easy to learn.
        return self.norm(attended + 4 * self.output(self.dropout(mixed.relu()))), cache, weights

    def _start(self, memory: Tensor, mask: Tensor) -> list[Tensor]:
        """The decoder starts from the encoder's last state."""
        last = memory[torch.arange(len(memory)), mask.sum(1) - 1]
        if self.config.bidirectional:
            half = self.config.hidden_size // 2
            last = torch.cat([last[:, :half], memory[:, 0, half:]], dim=-1)
        hidden, cell = self.bridge(last).chunk(2, dim=-1)
        keys = [self.attention.key(memory)] if self.config.attention else []
        return [hidden.tanh(), cell, *keys]

    def _embed(self, vectors: Tensor) -> Tensor:
        return self.dropout(vectors * math.sqrt(self.config.hidden_size))
