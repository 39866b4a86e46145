"""Summed embeddings of each word's features, under a bidirectional GRU."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers.utils import ModelOutput

from hf_style.models.int8 import use_int8
from hf_style.models.pipeline import pipeline_entry
from hf_style.models.standalone import StandaloneModel
from hf_style.models.tiny.configuration import TinyEditorConfig
from hf_style.models.tiny.decoding import TinyEditor
from hf_style.models.tiny.features import BUCKETS


@dataclass
class TinyEditorOutput(ModelOutput):
    loss: Tensor | None = None
    tag_logits: Tensor | None = None  # (batch, words, styles, tags)
    style_logits: Tensor | None = None  # (batch, styles + 1); the last is for no style


class TinyEditorModel(StandaloneModel):
    config: TinyEditorConfig

    def __init__(self, config: TinyEditorConfig) -> None:
        super().__init__(config)
        size, styles = config.hidden_size, len(config.styles)
        self.embeddings = nn.Embedding(config.vocab_size + BUCKETS, config.embedding_size)
        self.norm = nn.LayerNorm(config.embedding_size)
        self.gru = nn.GRU(
            config.embedding_size,
            size,
            config.num_hidden_layers,
            batch_first=True,
            bidirectional=True,
        )
        self.head = nn.Linear(2 * size + config.embedding_size, styles * config.head_size)
        self.tags = nn.Linear(config.head_size, len(config.tags))
        self.classifier = nn.Linear(2 * size, styles + 1)
        self.register_buffer("dictionary", torch.zeros(config.dictionary_size, dtype=torch.uint8))
        config.custom_pipelines = pipeline_entry()
        self.post_init()
        if config.quantized:
            use_int8(self)

    def forward(
        self,
        input_ids: Tensor,
        labels: Tensor | None = None,
        style_ids: Tensor | None = None,
        **unused: Any,
    ) -> TinyEditorOutput:
        """`input_ids` is (batch, words, features), unpadded; `labels` is (batch, words, styles)."""
        words = self.norm(self.embeddings(input_ids).sum(2))
        states = self.gru(words)[0]
        by_style = self.head(torch.cat([states, words], -1)).relu()
        tag_logits = self.tags(by_style.unflatten(-1, (len(self.config.styles), -1)))
        style_logits = self.classifier(states[:, 0])
        if labels is None:
            return TinyEditorOutput(None, tag_logits, style_logits)
        loss = functional.cross_entropy(tag_logits.flatten(0, 2), labels.flatten())
        if style_ids is not None:
            loss = loss + functional.cross_entropy(style_logits, style_ids) / labels[0].numel()
        return TinyEditorOutput(loss, tag_logits, style_logits)

    def engine(self, tokenizer: Any) -> TinyEditor:
        dictionary = self.dictionary.cpu().numpy().tobytes()
        return TinyEditor(self.config, tokenizer.get_vocab(), dictionary, self._predict)

    def get_input_embeddings(self) -> nn.Module:
        return self.embeddings

    @torch.no_grad()
    def _predict(self, ids: np.ndarray, target: int) -> list[np.ndarray]:
        output = self(torch.from_numpy(ids).to(self.device))
        probabilities = output.tag_logits[:, :, target].softmax(-1)
        columns = (probabilities.argmax(-1), probabilities.amax(-1), output.style_logits.argmax(-1))
        return [column.cpu().numpy() for column in columns]
