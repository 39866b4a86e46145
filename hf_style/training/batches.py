"""Batches of one length, in an order that depends only on the seed and the epoch."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Literal

import numpy as np
import torch

from hf_style.models.codec import PAD_ID
from hf_style.models.loss import IGNORED

Batch = dict[str, torch.Tensor]
StyleMix = Literal["any", "single", "balanced"]


class Ragged:
    """Rows of token ids in one flat array."""

    def __init__(self, rows: Sequence[Sequence[int]]) -> None:
        self.lengths = np.fromiter(map(len, rows), np.int64, len(rows))
        self._starts = self.lengths.cumsum() - self.lengths
        self._flat = np.fromiter(chain.from_iterable(rows), np.int32, self.lengths.sum())

    def padded(self, rows: np.ndarray, padding: int) -> torch.Tensor:
        offsets = np.arange(self.lengths[rows].max())
        ids = self._flat.take(self._starts[rows, None] + offsets, mode="clip")
        return torch.from_numpy(np.where(offsets < self.lengths[rows, None], ids, padding)).long()


class Examples:
    """What a model's `forward` takes: `input_ids`, `style_ids` and, if given, `labels`."""

    def __init__(
        self,
        input_ids: Sequence[Sequence[int]],
        style_ids: Sequence[int],
        labels: Sequence[Sequence[int]] | None = None,
    ) -> None:
        self.input_ids = Ragged(input_ids)
        self.style_ids = np.asarray(style_ids, dtype=np.int64)
        self.labels = None if labels is None else Ragged(labels)

    def __len__(self) -> int:
        return len(self.style_ids)

    def __getitem__(self, rows: np.ndarray) -> Batch:
        batch = {
            "input_ids": self.input_ids.padded(rows, PAD_ID),
            "style_ids": torch.from_numpy(self.style_ids[rows]),
        }
        if self.labels is not None:
            batch["labels"] = self.labels.padded(rows, IGNORED)
        return batch

    def by_length(self, rows: np.ndarray) -> np.ndarray:
        columns = [column for column in (self.input_ids, self.labels) if column is not None]
        return rows[np.lexsort([column.lengths[rows] for column in columns])]


@dataclass
class Batches:
    """One process's share of each epoch; the Trainer's data loader.

    `mix` gives batches of one style, or of every style equally, with the rarer ones repeated.
    Each step's batches come `repeats` times, for schedules that take turns on the same batch.
    """

    dataset: Examples
    batch_size: int
    seed: int = 0
    mix: StyleMix = "any"
    rank: int = 0
    processes: int = 1
    accumulation: int = 1
    repeats: int = 1
    epoch: int = 0
    skipped: int = 0

    def __post_init__(self) -> None:
        self._length = len(self._plan())

    def set_epoch(self, epoch: int) -> None:
        self.epoch = epoch

    def __len__(self) -> int:
        return self._length - self.skipped

    def __iter__(self) -> Iterator[Batch]:
        for rows in self._plan()[self.skipped :]:
            rows = np.resize(rows, max(len(rows), self.processes))
            yield self.dataset[np.ascontiguousarray(rows[self.rank :: self.processes])]

    def _plan(self) -> list[np.ndarray]:
        rng = np.random.default_rng([self.seed, self.epoch])
        batches = self._cut(rng.permutation(len(self.dataset)))
        steps = math.ceil(len(batches) / self.accumulation)
        order = np.resize(rng.permutation(len(batches)), (steps, self.accumulation))
        return [batches[index] for index in order.repeat(self.repeats, axis=0).flat]

    def _cut(self, shuffled: np.ndarray) -> list[np.ndarray]:
        styles = self.dataset.style_ids[shuffled]
        groups = [shuffled[styles == style] for style in np.unique(styles)]
        if self.mix == "any":
            groups = [shuffled]
        size = self.batch_size * self.processes
        if self.mix != "balanced":
            ordered = map(self.dataset.by_length, groups)
            return [rows[at : at + size] for rows in ordered for at in range(0, len(rows), size)]
        each, size = math.ceil(len(shuffled) / len(groups)), max(1, size // len(groups))
        table = np.stack([self.dataset.by_length(np.resize(rows, each)) for rows in groups])
        return [table[:, at : at + size].flatten() for at in range(0, each, size)]
