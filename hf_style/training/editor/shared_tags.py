"""Let tags that write the same words learn from each other."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, count

import torch
from torch import Tensor, nn
from torch.nn.utils import parametrize

from hf_style.models.editor.modeling import EditorModel
from hf_style.models.editor.tags import Tag


class _Parts(nn.Module):
    """Adds a vector for each part of a tag to the tag's own."""

    ids: Tensor
    offsets: Tensor

    def __init__(self, tags: Sequence[Tag], width: int) -> None:
        super().__init__()
        indices: dict[tuple, int] = defaultdict(count().__next__)
        parts = [[indices[part] for part in _parts_of(tag)] for tag in tags]
        starts = [0, *accumulate(map(len, parts))][:-1]
        self.register_buffer("ids", torch.tensor([n for own in parts for n in own]), False)
        self.register_buffer("offsets", torch.tensor(starts), False)
        self.vectors = nn.Parameter(torch.zeros(len(indices), width))

    def forward(self, weight: Tensor) -> Tensor:
        return weight + nn.functional.embedding_bag(
            self.ids, self.vectors, self.offsets, mode="sum"
        )


def _parts_of(tag: Tag) -> list[tuple]:
    ends = [("first", tag.new[:1]), ("last", tag.new[-1:])]
    return [("length", tag.length), *ends, *(("word", word) for word in tag.new[1:-1])]


@contextmanager
def sharing_parts(model: EditorModel) -> Iterator[None]:
    """Most tags are seen a few times, but "very good" can learn from "very kind" and "so good"."""
    parts = _Parts(list(map(Tag.parse, model.config.tags)), model.config.hidden_size)
    parametrize.register_parametrization(model.tags, "weight", parts)
    yield
    parametrize.remove_parametrizations(model.tags, "weight")
