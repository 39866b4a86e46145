"""The backbone: a shared Transformer encoder, a bottleneck, and a decoder per style."""

import math
from typing import Any

import torch
from torch import Tensor, nn

from .configuration_transformer import StyleTransformerConfig
from .modeling_base import StyleSeq2Seq
from .modeling_layers import Decoder, Encoder, sinusoids
from .processing_codec import DELETED_ID, END_ID


class StyleTransformer(StyleSeq2Seq):
    config: StyleTransformerConfig

    def __init__(self, config: StyleTransformerConfig) -> None:
        super().__init__(config)
        self.embedding = nn.Embedding(config.vocab_size, config.hidden_size)
        self.encoder = Encoder(config)
        count = len(config.styles) if config.decoders == "per-style" else 1
        self.decoders = nn.ModuleList(Decoder(config) for _ in range(count))
        if config.decoders == "style-token":
            self.style_embedding = nn.Embedding(len(config.styles), config.hidden_size)
        self.add_parts(config)
        self.post_init()

    def add_parts(self, config: Any) -> None:
        """Where a method adds its own modules."""

    def encode(self, input_ids: Tensor, mask: Tensor) -> Tensor:
        if self.training and self.config.word_noise:
            hidden = torch.rand(input_ids.shape, device=mask.device) < self.config.word_noise
            input_ids = input_ids.masked_fill(hidden & (input_ids != END_ID), DELETED_ID)
        latent = self.encoder(self._embed(input_ids, 0), mask)
        if self.training and self.config.latent_noise:
            # Uniform noise of the same deviation costs a third of what Gaussian noise does.
            spread = self.config.latent_noise * math.sqrt(3)
            latent = latent + torch.empty_like(latent).uniform_(-spread, spread)
        return latent

    def decode(
        self, decoder_input_ids: Tensor, latent: Tensor, mask: Tensor, style_ids: Tensor, cache: Any
    ) -> tuple[Tensor, list[Tensor]]:
        states = self._embed(decoder_input_ids, cache[0].shape[1] if cache else 0)
        if self.config.decoders == "style-token":
            states = states + self._scale * self.style_embedding(style_ids)[:, None]
        if self.config.bottleneck == "feed-forward":
            latent = latent.repeat(1, 1, self.config.hidden_size // self.config.latent_size)
        inputs = [states, latent, mask[:, : latent.shape[1]], *(cache or ())]
        states, *cache = self._run_decoders(inputs, style_ids)
        return states, cache

    def _run_decoders(self, inputs: list[Tensor], style_ids: Tensor) -> list[Tensor]:
        """Send each row through its style's decoder."""
        styles = style_ids.unique().tolist() if len(self.decoders) > 1 else [0]
        if len(styles) == 1:
            return self.decoders[styles[0]](*inputs)
        rows = [(style_ids == style).nonzero()[:, 0] for style in styles]
        outputs = [
            self.decoders[style](*(part.index_select(0, own) for part in inputs))
            for style, own in zip(styles, rows, strict=True)
        ]
        order = torch.cat(rows).argsort()
        return [torch.cat(parts).index_select(0, order) for parts in zip(*outputs, strict=True)]

    @property
    def _scale(self) -> float:
        return math.sqrt(self.config.hidden_size)

    def _embed(self, ids: Tensor, first_position: int) -> Tensor:
        positions = sinusoids(first_position, ids.shape[1], self.config.hidden_size, ids.device)
        return self.embedding(ids) * self._scale + positions.to(self.embedding.weight.dtype)

    @torch.no_grad()
    def _init_weights(self, module: nn.Module) -> None:
        if isinstance(module, nn.Embedding):
            nn.init.normal_(module.weight, std=0.6 / self._scale)
        elif hasattr(module, "reset_parameters"):
            module.reset_parameters()
