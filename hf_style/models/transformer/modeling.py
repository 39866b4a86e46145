"""The backbone: a shared Transformer encoder, a bottleneck, and a decoder per style."""

import math
from collections.abc import Iterator
from typing import Any

import torch
from torch import Tensor, nn

from hf_style.models.codec import DELETED_ID, END_ID
from hf_style.models.loss import IGNORED, token_loss
from hf_style.models.seq2seq import StyleSeq2Seq
from hf_style.models.transformer.configuration import StyleTransformerConfig
from hf_style.models.transformer.layers import Decoder, Encoder, sinusoids

GATE_BIAS = 2.0  # most tokens pass at first


class StyleTransformer(StyleSeq2Seq):
    config: StyleTransformerConfig
    may_stutter = False

    def __init__(self, config: StyleTransformerConfig) -> None:
        super().__init__(config)
        self.embedding = nn.Embedding(config.vocab_size, config.hidden_size)
        self.encoder = Encoder(config)
        count = len(config.styles) if config.decoders == "per-style" else 1
        self.decoders = nn.ModuleList(Decoder(config) for _ in range(count))
        if not config.shared_embeddings:
            self.decoder_embedding = nn.Embedding(count * config.vocab_size, config.hidden_size)
        if config.decoders == "style-token":
            self.style_embedding = nn.Embedding(len(config.styles), config.hidden_size)
        if config.bottleneck == "gate":
            self.gate = nn.Linear(config.hidden_size, 1)
        self.add_parts(config)
        self.post_init()
        for decoder in self.decoders:
            decoder.layers[-1].cross_attention.start_as_copy()

    def add_parts(self, config: Any) -> None:
        """Where a method adds its own modules."""

    def encode(self, input_ids: Tensor, mask: Tensor) -> Tensor:
        if self.training and self.config.word_noise:
            hidden = torch.rand(input_ids.shape, device=mask.device) < self.config.word_noise
            input_ids = input_ids.masked_fill(hidden & (input_ids != END_ID), DELETED_ID)
        latent = self.encoder(self._embed(input_ids), mask)
        if self.config.bottleneck == "gate":
            latent = self._gated(input_ids, latent)
        if self.training and self.config.latent_noise:
            # Uniform noise of the same deviation costs a third of what Gaussian noise does.
            spread = self.config.latent_noise * math.sqrt(3)
            latent = latent + torch.empty_like(latent).uniform_(-spread, spread)
        return latent

    def decode(
        self, decoder_input_ids: Tensor, latent: Tensor, mask: Tensor, style_ids: Tensor, cache: Any
    ) -> tuple[Tensor, list[Tensor]]:
        if self.config.shared_embeddings:
            vectors = self.embedding(decoder_input_ids)
        else:
            offsets = self._decoder_ids(style_ids)[:, None] * self.config.vocab_size
            vectors = self.decoder_embedding(decoder_input_ids + offsets)
        states = self._with_positions(vectors, cache[0].shape[1] if cache else 0)
        if self.config.decoders == "style-token":
            states = states + self._scale * self.style_embedding(style_ids)[:, None]
        if self.config.bottleneck == "feed-forward":
            latent = latent.repeat(1, 1, self.config.hidden_size // self.config.latent_size)
        inputs = [states, latent, mask[:, : latent.shape[1]], *(cache or ())]
        states, *cache = self._run_decoders(inputs, style_ids)
        return states, cache

    def logits(self, states: Tensor, style_ids: Tensor) -> Tensor:
        if self.config.shared_embeddings:
            return super().logits(states, style_ids)
        logits = states.new_empty(*states.shape[:2], self.config.vocab_size)
        for rows, weight in self._output_layers(style_ids):
            logits[rows] = (states[rows] @ weight.T).to(logits.dtype)
        return logits

    def reconstruction_loss(self, states: Tensor, style_ids: Tensor, labels: Tensor) -> Tensor:
        if self.config.shared_embeddings:
            return super().reconstruction_loss(states, style_ids, labels)
        counted = labels != IGNORED
        totals = [
            token_loss(states[rows], weight, labels[rows]) * counted[rows].sum()
            for rows, weight in self._output_layers(style_ids)
        ]
        return torch.stack(totals).sum() / counted.sum()

    def _decoder_ids(self, style_ids: Tensor) -> Tensor:
        return style_ids.clamp(max=len(self.decoders) - 1)

    def _output_layers(self, style_ids: Tensor) -> Iterator[tuple[Tensor, Tensor]]:
        """Each decoder's rows of the batch, with its embedding (vocabulary, width)."""
        weights = self.decoder_embedding.weight.split(self.config.vocab_size)
        decoder_ids = self._decoder_ids(style_ids)
        for index in decoder_ids.unique().tolist():
            yield (decoder_ids == index).nonzero()[:, 0], weights[index]

    def _gated(self, input_ids: Tensor, states: Tensor) -> Tensor:
        """Each token's own vector or the delete token's, as the encoder's states decide.

        Only that choice takes a gradient, so the style can be left out but never disguised.
        """
        # Scaled down, with a flat gradient, or gates jam open before the adversary has learnt.
        logits = self.gate(states).float() * 2 / self._scale + GATE_BIAS
        if self.training:
            logits = logits + torch.rand_like(logits).logit(eps=1e-6)
        chance = 2 * (logits / 2).sigmoid()
        passed = (logits > 0).to(chance.dtype) + chance - chance.detach()  # straight-through
        words = self._embed(input_ids).detach()
        blanks = self._embed(torch.full_like(input_ids, DELETED_ID)).detach()
        return torch.lerp(blanks, words, passed.to(words.dtype))

    def _run_decoders(self, inputs: list[Tensor], style_ids: Tensor) -> list[Tensor]:
        """Send each row through its style's decoder."""
        styles = style_ids.unique().tolist() if len(self.decoders) > 1 else [0]
        if len(styles) == 1:
            return self.decoders[styles[0]](*inputs)
        rows = [(style_ids == style).nonzero()[:, 0] for style in styles]
        outputs = [
            self.decoders[style](*(part.index_select(0, chosen) for part in inputs))
            for style, chosen in zip(styles, rows, strict=True)
        ]
        order = torch.cat(rows).argsort()
        return [torch.cat(parts).index_select(0, order) for parts in zip(*outputs, strict=True)]

    @property
    def _scale(self) -> float:
        return math.sqrt(self.config.hidden_size)

    def _embed(self, ids: Tensor) -> Tensor:
        return self._with_positions(self.embedding(ids), 0)

    def _with_positions(self, vectors: Tensor, first_position: int) -> Tensor:
        positions = sinusoids(first_position, vectors.shape[1], vectors.shape[2], vectors.device)
        return vectors * self._scale + positions.to(vectors.dtype)
