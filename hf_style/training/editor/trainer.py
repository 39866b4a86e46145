"""Train the editor on one stage's examples."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import accumulate, count
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils import parametrize

from hf_style.models.editor.modeling import EditorModel
from hf_style.models.editor.tagging import WordEncoder
from hf_style.models.editor.tags import Tag
from hf_style.training.editor.arguments import Arguments
from hf_style.training.editor.examples import TaggedExamples, TaggedSentence
from hf_style.training.trainer import StyleTrainer


class EditorTrainer(StyleTrainer):
    run: Arguments

    def __init__(
        self,
        model: EditorModel,
        tokenizer: Any,
        args: Arguments,
        folder: Path,
        *splits: Sequence[TaggedSentence],
    ) -> None:
        # Frozen word vectors keep the words that training never shows in line with the rest.
        model.encoder.embeddings.requires_grad_(False)
        model.encoder.encoder.layer[: args.frozen_layers].requires_grad_(False)
        if model.config.gate_size:  # it reads the encoder's states, and no example here trains it
            nn.ModuleList([model.encoder, model.gate]).requires_grad_(False)
        encoder = WordEncoder(tokenizer.backend_tokenizer, model.config.marks_edits)
        examples = (TaggedExamples(split, encoder, model.config) for split in splits)
        super().__init__(model, replace(args, output_dir=str(folder)), *examples)

    def parameter_groups(self) -> list[dict[str, Any]]:
        heads = [v for k, v in self.model.named_parameters() if not k.startswith("encoder.")]
        return [{"params": heads, "lr": self.run.head_learning_rate}]

    def _load_from_checkpoint(self, *args: Any, **kwargs: Any) -> None:
        """The frozen word vectors stay in the order of this tokenizer, which checkpoints lack."""
        vectors = self.model.get_input_embeddings().weight
        kept = vectors.detach().clone()
        super()._load_from_checkpoint(*args, **kwargs)
        vectors.data.copy_(kept)


@contextmanager
def sharing_parts(model: EditorModel) -> Iterator[None]:
    """Most tags are seen a few times, but "very good" can learn from "very kind" and "so good"."""
    parts = _Parts(list(map(Tag.parse, model.config.tags)), model.config.hidden_size)
    parametrize.register_parametrization(model.tags, "weight", parts.to(model.device))
    yield
    parametrize.remove_parametrizations(model.tags, "weight")


class _Parts(nn.Module):
    """Adds to a tag's vector one for its length and one for each word that it writes."""

    ids: Tensor
    offsets: Tensor

    def __init__(self, tags: Sequence[Tag], width: int) -> None:
        super().__init__()
        indices: dict[tuple, int] = defaultdict(count().__next__)
        parts = [[indices[part] for part in _parts_of(tag)] for tag in tags]
        starts = [0, *accumulate(map(len, parts))][:-1]
        self.register_buffer("ids", torch.tensor([n for ids in parts for n in ids]), False)
        self.register_buffer("offsets", torch.tensor(starts), False)
        self.vectors = nn.Parameter(torch.zeros(len(indices), width))

    def forward(self, weight: Tensor) -> Tensor:
        sums = nn.functional.embedding_bag(self.ids, self.vectors, self.offsets, mode="sum")
        return weight + sums


def _parts_of(tag: Tag) -> list[tuple]:
    ends = [("first", tag.new[:1]), ("last", tag.new[-1:])]
    return [("length", tag.length), *ends, *(("word", word) for word in tag.new[1:-1])]
