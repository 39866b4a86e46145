"""The two methods that classify the latent: adversarial training and guided revision."""

import math
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from hf_style.models.codec import END_ID, PAD_ID
from hf_style.models.seq2seq import StyleOutput
from hf_style.models.transformer.configuration import AdversarialAutoencoderConfig, RevisionConfig
from hf_style.models.transformer.modeling import StyleTransformer


class LossWeights(NamedTuple):
    """What one step optimises. A part with no weight gets no gradient at all."""

    reconstruction: float = 0.0
    classification: float = 0.0  # trains the classifier
    into_encoder: float = 0.0  # that gradient's factor in the encoder: -1 is gradient reversal
    adversarial: float = 0.0  # trains the encoder to raise the classifier's loss
    entropy: float = 0.0  # trains the encoder to raise the classifier's entropy (Fu et al.)
    uniform: float = 0.0  # trains the encoder to make the classifier find every style as likely


class LatentClassifier(nn.Module):
    def __init__(self, config: AdversarialAutoencoderConfig | RevisionConfig) -> None:
        super().__init__()
        self.lstm = nn.LSTM(config.latent_size, config.classifier_size, batch_first=True)
        self.output = nn.Linear(config.classifier_size, len(config.styles))

    def forward(self, latent: Tensor, mask: Tensor) -> Tensor:
        """Logits (batch, styles), from the state after each row's last position."""
        # A CPU without AVX-512 has no bf16 LSTM, and cuDNN has no backward pass at inference.
        with (
            torch.autocast(latent.device.type, enabled=False),
            torch.backends.cudnn.flags(enabled=self.training),
        ):
            states, _ = self.lstm(latent.to(self.output.weight.dtype))
            last = mask[:, : latent.shape[1]].sum(1) - 1
            return self.output(states[torch.arange(len(last)), last])

    @contextmanager
    def frozen(self) -> Iterator[None]:
        self.requires_grad_(False)
        try:
            yield
        finally:
            self.requires_grad_(True)


class ClassifiedAutoencoder(StyleTransformer):
    def add_parts(self, config: AdversarialAutoencoderConfig | RevisionConfig) -> None:
        self.classifier = LatentClassifier(config)

    def forward(
        self,
        input_ids: Tensor | None = None,
        attention_mask: Tensor | None = None,
        style_ids: Tensor | None = None,
        labels: Tensor | None = None,
        decoder_input_ids: Tensor | None = None,
        encoder_outputs: Any = None,
        cache: Any = None,
        use_cache: bool = True,
        loss_weights: LossWeights | None = None,
        **kwargs: Any,
    ) -> StyleOutput:
        """With `loss_weights`, a training step on sentences whose own styles are `style_ids`."""
        if loss_weights is None:
            return super().forward(
                input_ids,
                attention_mask,
                style_ids,
                labels,
                decoder_input_ids,
                encoder_outputs,
                cache,
                use_cache,
                **kwargs,
            )
        weights, mask = loss_weights, self._mask(input_ids, attention_mask)
        with torch.set_grad_enabled(torch.is_grad_enabled() and weights.reconstruction > 0):
            latent = self.encode(input_ids, mask)
        loss, metrics, logits = latent.new_zeros((), dtype=torch.float32), {}, None
        if weights.reconstruction:
            rebuilt = super().forward(None, mask, style_ids, labels, encoder_outputs=(latent,))
            loss = loss + weights.reconstruction * rebuilt["loss"]
            metrics["reconstruction_loss"] = rebuilt["loss"].detach()
        if weights.adversarial or weights.entropy or weights.uniform:
            with self.classifier.frozen():
                logits = self.classifier(latent, mask)
            entropy = -(logits.softmax(-1) * logits.log_softmax(-1)).sum(-1).mean()
            confusion = functional.cross_entropy(logits, style_ids)
            loss = loss - weights.adversarial * confusion - weights.entropy * entropy
            loss = loss - weights.uniform * logits.log_softmax(-1).mean()
        if weights.classification:
            # The same values, with the gradient scaled.
            passed = latent.detach() + weights.into_encoder * (latent - latent.detach())
            logits = self.classifier(passed, mask)
            loss = loss + weights.classification * functional.cross_entropy(logits, style_ids)
        if logits is not None:
            metrics["classifier_loss"] = functional.cross_entropy(logits.detach(), style_ids)
            metrics["classifier_accuracy"] = (logits.argmax(-1) == style_ids).float().mean()
        return StyleOutput(loss=loss, metrics=metrics)


class AdversarialAutoencoder(ClassifiedAutoencoder):
    """Rublack (2019), section 4.1. The encoder learns to hide the style from `classifier`."""

    config: AdversarialAutoencoderConfig


class RevisionModel(ClassifiedAutoencoder):
    """Rublack (2019), section 4.2. Gradient ascent moves the latent towards the target style."""

    config: RevisionConfig

    def steer(
        self, latent: Tensor, input_ids: Tensor, style_ids: Tensor, strength: float
    ) -> Tensor:
        """Strength 0.5 is the saved setting; η and the log-odds to stop at grow in proportion."""
        config = self.config
        if config.ascent == "none" or strength == 0:
            return latent
        rate, stop = 2 * strength * config.ascent_rate, math.inf
        if config.stop_confidence < 1:
            stop = 2 * strength * math.log(config.stop_confidence / (1 - config.stop_confidence))
        mask, latent = input_ids != PAD_ID, latent.clone()
        noise = _RowNoise(input_ids, latent) if config.ascent == "random" else None
        rows = torch.arange(len(latent), device=latent.device)
        unmoved = (input_ids > END_ID)[:, : latent.shape[1]]
        for _ in range(config.ascent_steps):
            gradient, log_odds = self._climb(latent[rows], mask[rows], style_ids[rows])
            rows, gradient = rows[log_odds < stop], gradient[log_odds < stop]
            if len(rows) == 0:
                break
            if config.sparse_ascent:
                # One token a step: the one whose own vector speaks most against the target.
                against = -(gradient * latent[rows]).sum(-1)
                token = against.masked_fill(~unmoved[rows], -math.inf).argmax(1)
                chosen = functional.one_hot(token, latent.shape[1]) * unmoved[rows]
                gradient, unmoved[rows, token] = gradient * chosen[..., None], False
            if config.normalize_ascent:
                gradient = functional.normalize(gradient.flatten(1), eps=1e-30).view_as(gradient)
            if noise:
                gradient = gradient * noise.draw()[rows]
            latent[rows] += rate * gradient
        return latent

    def _climb(self, latent: Tensor, mask: Tensor, style_ids: Tensor) -> tuple[Tensor, Tensor]:
        """Each row's gradient of the target's log-probability, and the target's log-odds."""
        with torch.inference_mode(False), torch.enable_grad():
            latent, target = latent.clone().requires_grad_(), style_ids.clone()[:, None]
            logits = self.classifier(latent, mask.clone())
            log_odds = logits.gather(1, target)[:, 0]
            log_odds = log_odds - logits.scatter(1, target, -math.inf).logsumexp(1)
            # A sum, not a mean: a row's step mustn't depend on the size of its batch.
            (gradient,) = torch.autograd.grad(functional.logsigmoid(log_odds).sum(), latent)
        return gradient, log_odds.detach()


class _RowNoise:
    """Factors from U(-2, 2), seeded by each row's own tokens so that its batch doesn't matter."""

    def __init__(self, input_ids: Tensor, latent: Tensor) -> None:
        rows = [[token for token in row if token != PAD_ID] for row in input_ids.tolist()]
        self._lengths = [len(row) for row in rows]
        self._generators = [torch.Generator().manual_seed(zlib.crc32(b"%r" % row)) for row in rows]
        self._latent = latent

    def draw(self) -> Tensor:
        factors = torch.zeros(self._latent.shape)
        for row, length, generator in zip(factors, self._lengths, self._generators, strict=True):
            row[:length].uniform_(-2, 2, generator=generator)
        return factors.to(self._latent)
