"""Deleting salient words: Rublack (2019), section 4.3, after Li et al. (2018)."""

import math
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from hf_style.core.options import RewriteOptions
from hf_style.models.codec import DELETED_ID, END_ID, PAD_ID, WordCodec
from hf_style.models.ngrams.counts import FlatWords, NgramTable
from hf_style.models.seq2seq import StyleOutput, pad
from hf_style.models.standalone import StandaloneModel
from hf_style.models.transformer.configuration import DeletionConfig
from hf_style.models.transformer.modeling import StyleTransformer
from hf_style.models.transformer.salience import (
    deletion_count,
    random_salience,
    ranks,
    with_deletions,
)

CLASSIFIER_NOISE = 0.15  # it must judge sentences with deletions

Rows = Sequence[Sequence[str]]


class SalienceClassifier(StandaloneModel):
    """A bidirectional GRU. It serves the deleter alone, and never judges a result."""

    config: DeletionConfig

    def __init__(self, config: DeletionConfig) -> None:
        super().__init__(config)
        size = config.classifier_size
        self.embedding = nn.Embedding(config.vocab_size, size)
        self.gru = nn.GRU(size, size, batch_first=True, bidirectional=True)
        self.output = nn.Linear(2 * size, len(config.styles))
        self.post_init()

    def forward(self, input_ids: Tensor, style_ids: Tensor) -> StyleOutput:
        if self.training:
            hidden = torch.rand(input_ids.shape, device=input_ids.device) < CLASSIFIER_NOISE
            input_ids = input_ids.masked_fill(hidden & (input_ids > END_ID), DELETED_ID)
        logits = self.classify(self.embedding(input_ids), input_ids != PAD_ID)
        accuracy = (logits.argmax(-1) == style_ids).float().mean()
        loss = functional.cross_entropy(logits, style_ids)
        return StyleOutput(loss=loss, metrics={"classifier_accuracy": accuracy})

    def classify(self, vectors: Tensor, mask: Tensor) -> Tensor:
        """Logits (batch, styles) from word vectors (batch, length, size)."""
        with (
            torch.autocast(vectors.device.type, enabled=False),
            torch.backends.cudnn.flags(enabled=self.training),
        ):
            packed = nn.utils.rnn.pack_padded_sequence(
                vectors, mask.sum(1).cpu(), batch_first=True, enforce_sorted=False
            )
            return self.output(torch.cat(tuple(self.gru(packed)[1]), dim=-1))

    def gradient_norms(self, input_ids: Tensor, style_ids: Tensor) -> Tensor:
        """|∇ logit of the style| at each token's vector, (batch, length)."""
        with torch.inference_mode(False), torch.enable_grad():
            vectors = self.embedding(input_ids.clone()).detach().requires_grad_()
            logits = self.classify(vectors, input_ids != PAD_ID)
            chosen = logits.gather(1, style_ids.clone()[:, None]).sum()
            return torch.autograd.grad(chosen, vectors)[0].norm(dim=-1)


class DeletionModel(StyleTransformer):
    """Carries its deleter: `rewrite_sentences` takes whole sentences, `generate` deleted ones."""

    config: DeletionConfig

    def add_parts(self, config: DeletionConfig) -> None:
        size = config.ngram_table_size
        self.register_buffer("ngram_hashes", torch.zeros(size, dtype=torch.int64))
        self.register_buffer(
            "ngram_counts", torch.zeros(size, len(config.styles), dtype=torch.int32)
        )
        if config.needs_classifier:
            self.classifier = SalienceClassifier(config)

    @property
    def table(self) -> NgramTable:
        hashes, counts = self.ngram_hashes.cpu().numpy(), self.ngram_counts.cpu().numpy()
        return NgramTable(hashes, counts, self.config.salience_smoothing)

    def source_keys(
        self, codec: WordCodec, rows: list[list[str]], options: RewriteOptions
    ) -> list[list[str]]:
        sources, targets = self.directions(rows, options)
        strength = 0.5 if options.strength is None else options.strength
        deleted = self.choose_deletions(codec, rows, sources, targets, strength)
        merge = self.config.merge_deleted
        return [with_deletions(*pair, merge=merge) for pair in zip(rows, deleted, strict=True)]

    def directions(self, rows: Rows, options: RewriteOptions) -> tuple[np.ndarray, np.ndarray]:
        """Each row's source and target style. Unless given, the source is the likeliest other."""
        targets = np.full(len(rows), self.config.styles.index(options.to))
        if options.source:
            return np.full(len(rows), self.config.styles.index(options.source)), targets
        scores = self.table.style_scores(FlatWords(rows), max_size=1)
        scores[np.arange(len(rows)), targets] = -math.inf
        return scores.argmax(1), targets

    @torch.no_grad()
    def choose_deletions(
        self,
        codec: WordCodec,
        rows: Rows,
        sources: np.ndarray,
        targets: np.ndarray,
        strength: float = 0.5,
    ) -> list[np.ndarray]:
        """Which of each row's words go. Strength 0 deletes none, and 0.5 is the saved setting."""
        config = self.config
        if strength == 0:
            return [np.zeros(len(row), dtype=bool) for row in rows]
        if config.delete_until == "threshold":
            words, threshold = FlatWords(rows), config.salience_threshold ** (1.5 - strength)
            return words.by_row(
                self.table.salient_words(words, sources, threshold, config.max_ngram)
            )
        salience = self.salience(codec, rows, sources, targets)
        if config.delete_until == "count":
            counts = [math.ceil(2 * strength * deletion_count(len(row))) for row in rows]
        else:
            counts = self._count_to_release(codec, rows, salience, sources, strength)
        return [ranks(scores) < count for scores, count in zip(salience, counts, strict=True)]

    def salience(
        self, codec: WordCodec, rows: Rows, sources: np.ndarray, targets: np.ndarray
    ) -> list[np.ndarray]:
        """A score for each word. For statistical salience, the log of its sal₁."""
        if self.config.salience == "random":
            return [random_salience(row) for row in rows]
        if self.config.salience == "statistical":
            words = FlatWords(rows)
            return words.by_row(np.log(self.table.salience(words, sources, size=1)))
        input_ids, owners = self._tokens(codec, rows)
        norms = self.classifier.gradient_norms(input_ids, input_ids.new_tensor(targets))
        if self.config.salience == "sal3":
            norms = norms - self.classifier.gradient_norms(input_ids, input_ids.new_tensor(sources))
        by_word = norms.new_zeros(len(rows), max(map(len, rows)) + 1).scatter_add(1, owners, norms)
        scores = by_word.float().cpu().numpy()
        return [words[1 : len(row) + 1] for words, row in zip(scores, rows, strict=True)]

    def _count_to_release(
        self,
        codec: WordCodec,
        rows: Rows,
        salience: list[np.ndarray],
        sources: np.ndarray,
        strength: float,
    ) -> list[int]:
        """The fewest words, at most half, after which the classifier lets go of the source."""
        release = self.config.release_confidence ** (2 * strength)
        input_ids, owners = self._tokens(codec, rows)
        never = input_ids.shape[1]
        turns = pad([[never, *ranks(scores)] for scores in salience], self.device).gather(1, owners)
        limits = input_ids.new_tensor(
            [min(-(-len(scores) // 2), (scores > 0).sum()) for scores in salience]
        )
        source_ids = input_ids.new_tensor(sources)
        counts, held = torch.zeros_like(limits), torch.arange(len(rows), device=self.device)
        while len(held := held[counts[held] < limits[held]]):
            left = input_ids[held].masked_fill(turns[held] < counts[held, None], DELETED_ID)
            logits = self.classifier.classify(self.classifier.embedding(left), left != PAD_ID)
            held = held[logits.softmax(-1).gather(1, source_ids[held, None])[:, 0] >= release]
            counts[held] += 1
        return counts.tolist()

    def _tokens(self, codec: WordCodec, rows: Rows) -> tuple[Tensor, Tensor]:
        """Token ids, and the word of each, counted from 1; the end and padding have 0."""
        owners = [[n for n, key in enumerate(row, 1) for _ in codec.ids(key)] + [0] for row in rows]
        return pad([codec.encode(row) for row in rows], self.device), pad(owners, self.device)
