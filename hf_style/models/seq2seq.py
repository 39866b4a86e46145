"""What the generating models share: `generate`, the loss, and rewriting typed sentences."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from transformers import GenerationMixin, LogitsProcessor, LogitsProcessorList
from transformers.modeling_outputs import BaseModelOutput
from transformers.utils import ModelOutput

from hf_style.core.engine import Draft
from hf_style.core.errors import UserError
from hf_style.core.options import RewriteOptions
from hf_style.core.sentence import Sentence
from hf_style.models.alignment import TypedSentence
from hf_style.models.codec import (
    DELETED_ID,
    END_ID,
    NUMBER,
    PAD_ID,
    START_ID,
    UNKNOWN_ID,
    WordCodec,
)
from hf_style.models.configuration import StyleConfig
from hf_style.models.loss import IGNORED, token_loss
from hf_style.models.pipeline import pipeline_entry
from hf_style.models.standalone import StandaloneModel

SEQUENCES_AT_ONCE = 512
MAX_NEW_TOKENS = 256  # for direct calls of `generate`, whose own default is 20
LONGEST_STUTTER = 3  # tokens
UNFINISHED = "The model gave no complete rewrite."


@dataclass
class StyleOutput(ModelOutput):
    """`logits` is left out of a training step with labels. `metrics` holds scalars to log."""

    loss: Tensor | None = None
    logits: Tensor | None = None
    cache: Any = None
    metrics: dict[str, Tensor] | None = None
    cross_attentions: tuple[Tensor, ...] | None = None
    decoder_attentions: tuple[Tensor, ...] | None = None
    decoder_hidden_states: tuple[Tensor, ...] | None = None


class Candidate(NamedTuple):
    keys: list[str]
    confidence: float


def pad(rows: Sequence[Sequence[int]], device: torch.device) -> Tensor:
    width = max(map(len, rows))
    return torch.tensor([[*row, *[PAD_ID] * (width - len(row))] for row in rows], device=device)


class _FollowInput(LogitsProcessor):
    """Ends each row at its own limit, and bans the placeholders that its input lacks."""

    def __init__(self, limits: Tensor, banned: Tensor) -> None:
        self.limits, self.banned = limits, banned

    def __call__(self, input_ids: Tensor, scores: Tensor) -> Tensor:
        by_input = scores.view(len(self.limits), -1, scores.shape[-1])  # (inputs, beams, tokens)
        by_input = by_input.masked_fill(self.banned[:, None], -math.inf)
        ended = self.limits <= input_ids.shape[1]
        by_input[ended] = -math.inf
        by_input[ended, :, END_ID] = -1e4
        return by_input.view_as(scores)


class _NoStutter(LogitsProcessor):
    """Bans a token that would say a phrase twice in a row, unless the input does so too.

    A decoder that has lost its place in the latent says the same words again.
    """

    def __init__(self, originals: Tensor) -> None:
        self.originals = originals

    def __call__(self, input_ids: Tensor, scores: Tensor) -> Tensor:
        originals = self.originals.repeat_interleave(len(scores) // len(self.originals), 0)
        for size in range(1, min(LONGEST_STUTTER, input_ids.shape[1] // 2) + 1):
            tail = input_ids[:, 1 - 2 * size :]
            doubled = torch.cat([tail, tail[:, size - 1 : size]], 1)  # (rows, 2 * size)
            stutters = (doubled[:, :size] == doubled[:, size:]).all(1)
            if originals.shape[1] >= 2 * size:
                stutters &= ~(originals.unfold(1, 2 * size, 1) == doubled[:, None]).all(2).any(1)
            scores[stutters, doubled[stutters, -1]] = -math.inf
        return scores


class StyleSeq2Seq(StandaloneModel, GenerationMixin):
    """An encoder and a decoder that is told a style. Subclasses write `encode` and `decode`."""

    config: StyleConfig
    embedding: nn.Embedding
    auto_classes = ("AutoModel", "AutoModelForSeq2SeqLM")
    may_stutter = True  # a model that learnt from pairs knows when to write "had had"

    def post_init(self) -> None:
        super().post_init()
        self.config.custom_pipelines = pipeline_entry()
        self.generation_config.max_length = MAX_NEW_TOKENS
        self.generation_config.use_cache = True

    def encode(self, input_ids: Tensor, mask: Tensor) -> Tensor:
        raise NotImplementedError

    def decode(
        self, decoder_input_ids: Tensor, latent: Tensor, mask: Tensor, style_ids: Tensor, cache: Any
    ) -> tuple[Tensor, list[Tensor]]:
        """States (batch, length, width) to score against the embedding, and the new cache."""
        raise NotImplementedError

    def forward(
        self,
        input_ids: Tensor | None = None,
        attention_mask: Tensor | None = None,
        style_ids: Tensor | None = None,
        labels: Tensor | None = None,
        decoder_input_ids: Tensor | None = None,
        encoder_outputs: BaseModelOutput | None = None,
        cache: Any = None,
        use_cache: bool = True,
        **unused: Any,
    ) -> StyleOutput:
        """`style_ids`, (batch,), index `config.styles`: the style to write."""
        if style_ids is None:
            raise UserError(f"Pass style_ids, an index into {self.config.styles} for each row.")
        if encoder_outputs is None:
            attention_mask = self._mask(input_ids, attention_mask)
            latent = self.encode(input_ids, attention_mask)
        else:
            latent = encoder_outputs[0]
        if attention_mask is None:
            attention_mask = latent.new_ones(latent.shape[:2])
        if decoder_input_ids is None:
            decoder_input_ids = self._shift_right(labels, style_ids)
        states, cache = self.decode(
            decoder_input_ids, latent, attention_mask.bool(), style_ids, cache
        )
        if labels is None:
            logits = self.logits(states, style_ids)
            return StyleOutput(logits=logits, cache=cache if use_cache else None)
        loss = self.reconstruction_loss(states, style_ids, labels)
        if self.training:
            return StyleOutput(loss=loss)
        logits = self.logits(states, style_ids)
        right, counted = logits.argmax(-1) == labels, labels != IGNORED
        metrics = {
            "token_accuracy": right[counted].float().mean(),
            "sentence_accuracy": (right == counted).all(1).float().mean(),
        }
        return StyleOutput(loss=loss, logits=logits, metrics=metrics)

    def logits(self, states: Tensor, style_ids: Tensor) -> Tensor:
        return states @ self.embedding.weight.T

    def reconstruction_loss(self, states: Tensor, style_ids: Tensor, labels: Tensor) -> Tensor:
        return token_loss(states, self.embedding.weight, labels)

    def get_input_embeddings(self) -> nn.Embedding:
        return self.embedding

    def steer(
        self, latent: Tensor, input_ids: Tensor, style_ids: Tensor, strength: float
    ) -> Tensor:
        """The latent to decode at inference."""
        return latent

    def source_keys(
        self, codec: WordCodec, rows: list[list[str]], options: RewriteOptions
    ) -> list[list[str]]:
        """What the encoder reads at inference."""
        return rows

    @torch.no_grad()
    def generate(
        self,
        input_ids: Tensor | None = None,
        *args: Any,
        style_ids: Tensor | None = None,
        strength: float | None = None,
        **kwargs: Any,
    ) -> Any:
        """As in Transformers, with `style_ids`: the target style of each row, or one for all."""
        input_ids = kwargs.pop("inputs", input_ids)
        if input_ids is None or style_ids is None:
            raise UserError(f"Pass input_ids, and style_ids that index {self.config.styles}.")
        style_ids = torch.as_tensor(style_ids, device=input_ids.device).expand(len(input_ids))
        mask = self._mask(input_ids, kwargs.pop("attention_mask", None))
        latent = self.encode(input_ids, mask)
        strength = 0.5 if strength is None else strength
        latent = self.steer(latent, input_ids.masked_fill(~mask, PAD_ID), style_ids, strength)
        return super().generate(
            input_ids,
            *args,
            attention_mask=mask,
            style_ids=style_ids,
            encoder_outputs=BaseModelOutput(last_hidden_state=latent),
            **kwargs,
        )

    def rewrite_sentences(
        self, codec: WordCodec, sentences: Sequence[Sentence], options: RewriteOptions
    ) -> list[Draft]:
        if options.source == options.to:
            return [Draft() for _ in sentences]
        include_quotes = options.include_quotes or not self.config.keep_speech
        typed = [
            TypedSentence(
                sentence, codec.key, recase=codec.lowercase, include_quotes=include_quotes
            )
            for sentence in sentences
        ]
        windows = [sentence.editable_windows(self.config.max_words) for sentence in typed]
        rows = [s.visible_keys(w) for s, parts in zip(typed, windows, strict=True) for w in parts]
        answers = iter(self.rewrite_keys(codec, rows, options))
        return [
            _draft(sentence, {window: next(answers) for window in parts}, options.alternatives)
            for sentence, parts in zip(typed, windows, strict=True)
        ]

    def rewrite_keys(
        self, codec: WordCodec, rows: list[list[str]], options: RewriteOptions
    ) -> list[list[Candidate]]:
        """Each row's complete rewrites, best first."""
        beams = max(options.num_beams or self.generation_config.num_beams or 1, 1)
        beams = max(beams, options.alternatives + 1)
        step = SEQUENCES_AT_ONCE // beams
        return [
            candidates
            for first in range(0, len(rows), step)
            for candidates in self._search(codec, rows[first : first + step], options, beams)
        ]

    @torch.no_grad()
    def _search(
        self, codec: WordCodec, rows: list[list[str]], options: RewriteOptions, beams: int
    ) -> list[list[Candidate]]:
        originals = pad([codec.encode(row) for row in rows], self.device)
        sources = [codec.encode(row) for row in self.source_keys(codec, rows, options)]
        limits = (originals != PAD_ID).sum(1) * 3 // 2 + 8
        wanted = options.alternatives + 1
        processors = [_FollowInput(limits, self._banned(codec, originals))]
        output = self.generate(
            pad(sources, self.device),
            style_ids=self.config.styles.index(options.to),
            strength=options.strength,
            logits_processor=LogitsProcessorList(
                processors if self.may_stutter else [_NoStutter(originals), *processors]
            ),
            max_length=int(limits.max()) + 1,
            num_beams=beams,
            num_return_sequences=wanted,
            return_dict_in_generate=True,
            output_scores=True,
        )
        tokens = output.sequences[:, 1:]
        lengths = (tokens == END_ID).int().argmax(1) + 1
        if beams > 1:
            confidences = output.sequences_scores.exp()
        else:
            steps = zip(output.scores, tokens.T, strict=True)
            scores = torch.stack([s.log_softmax(-1).gather(1, t[:, None])[:, 0] for s, t in steps])
            confidences = (scores.T.masked_fill(tokens == PAD_ID, 0).sum(1) / lengths).exp()
        complete = (lengths > 1) & (lengths < limits.repeat_interleave(wanted))
        found: list[list[Candidate]] = [[] for _ in rows]
        answers = zip(tokens.tolist(), lengths.tolist(), confidences.tolist(), strict=True)
        for index, (ids, length, confidence) in enumerate(answers):
            if complete[index]:
                found[index // wanted].append(Candidate(codec.decode(ids[:length]), confidence))
        return found

    def _banned(self, codec: WordCodec, originals: Tensor) -> Tensor:
        banned = originals.new_zeros(len(originals), self.config.vocab_size, dtype=torch.bool)
        banned[:, [PAD_ID, START_ID, DELETED_ID]] = True
        number = codec.ids(codec.key(NUMBER)) if self.config.mask_numbers else ()
        for token in (UNKNOWN_ID, *(number if len(number) == 1 else ())):
            banned[:, token] = (originals != token).all(1)
        return banned

    @torch.no_grad()
    def _init_weights(self, module: nn.Module) -> None:
        if isinstance(module, nn.Embedding):
            nn.init.normal_(module.weight, std=0.6 / math.sqrt(module.embedding_dim))
        elif hasattr(module, "reset_parameters"):
            module.reset_parameters()

    @staticmethod
    def _mask(input_ids: Tensor, attention_mask: Tensor | None) -> Tensor:
        return input_ids != PAD_ID if attention_mask is None else attention_mask.bool()

    @staticmethod
    def _shift_right(labels: Tensor | None, style_ids: Tensor) -> Tensor:
        start = torch.full_like(style_ids, START_ID)[:, None]
        return start if labels is None else torch.cat([start, labels[:, :-1].clamp_min(PAD_ID)], 1)

    @classmethod
    def _supports_default_dynamic_cache(cls) -> bool:
        return False

    @staticmethod
    def _reorder_cache(cache: list[Tensor], beam_idx: Tensor) -> list[Tensor]:
        return [part.index_select(0, beam_idx) for part in cache]


def _draft(sentence: TypedSentence, answers: dict[range, list[Candidate]], others: int) -> Draft:
    def edits(rank: int) -> list[Any]:
        chosen = {w: found[min(rank, len(found) - 1)] for w, found in answers.items() if found}
        return sentence.edits([c for w in chosen for c in sentence.changes(w, chosen[w].keys)])

    confidences = [found[0].confidence if found else 0.0 for found in answers.values()]
    return Draft(
        edits=edits(0),
        confidence=min(confidences, default=1.0),
        reason="" if all(answers.values()) else UNFINISHED,
        declined=not all(answers.values()),
        alternatives=[edits(rank) for rank in range(1, others + 1)],
    )
