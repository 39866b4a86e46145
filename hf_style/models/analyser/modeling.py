"""A BERT under a tagger, an entity tagger and a biaffine parser (Dozat and Manning, 2017)."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import BertConfig, BertModel
from transformers.utils import ModelOutput

from hf_style.models.analyser.configuration import AnalyserConfig
from hf_style.models.analyser.pieces import TOKEN_TYPES
from hf_style.models.int8 import use_int8
from hf_style.models.standalone import StandaloneModel

ENCODER_SIZES = (
    *("vocab_size", "hidden_size", "intermediate_size", "num_hidden_layers"),
    *("num_attention_heads", "max_position_embeddings", "layer_norm_eps"),
)
LOSS_WEIGHTS = (1.0, 1.0, 1.0, 0.3)  # tag, head, relation, entity


@dataclass
class AnalyserOutput(ModelOutput):
    loss: Tensor | None = None
    tag_logits: Tensor | None = None  # (batch, words, tags)
    head_logits: Tensor | None = None  # (batch, words, words); the root's head is itself
    relation_logits: Tensor | None = None  # (batch, words, relations), for the likeliest head
    entity_logits: Tensor | None = None  # (batch, words, entities)


class AnalyserModel(StandaloneModel):
    config: AnalyserConfig

    def __init__(self, config: AnalyserConfig) -> None:
        super().__init__(config)
        size = config.hidden_size
        encoder_config = BertConfig(
            **{name: getattr(config, name) for name in ENCODER_SIZES},
            type_vocab_size=TOKEN_TYPES,
            hidden_dropout_prob=config.dropout,
            attention_probs_dropout_prob=0.0,
        )
        self.encoder = BertModel(encoder_config, add_pooling_layer=False)
        self.tags = nn.Linear(size, len(config.tags))
        self.entities = nn.Linear(size, len(config.entities))
        self.arc_child = nn.Linear(size, config.arc_size)
        self.arc_head = nn.Linear(size, config.arc_size)
        self.biaffine = nn.Linear(config.arc_size, config.arc_size)
        self.relation_child = nn.Linear(size, config.relation_size)
        self.relation_head = nn.Linear(size, config.relation_size)
        self.relations = nn.Linear(config.relation_size, len(config.relations))
        self.post_init()
        if config.quantized:
            use_int8(self)

    def forward(
        self,
        input_ids: Tensor,
        token_type_ids: Tensor,
        word_starts: Tensor,
        labels: Tensor | None = None,
        **unused: Any,
    ) -> AnalyserOutput:
        """`word_starts` is (batch, words): each word's first piece, padded with 0.

        `labels` is (batch, words, 4): each word's tag, head, relation and entity, padded with -100.
        With them, relations are scored for the true head.
        """
        mask = input_ids != self.config.pad_token_id
        pieces = self.encoder(input_ids, mask, token_type_ids).last_hidden_state
        words = torch.take_along_dim(pieces, word_starts[..., None], 1)
        children = self.biaffine(functional.gelu(self.arc_child(words)))
        head_logits = (children @ functional.gelu(self.arc_head(words)).transpose(1, 2)).float()
        head_logits = head_logits.masked_fill(word_starts[:, None] == 0, -1e4)
        heads = head_logits.argmax(-1) if labels is None else labels[..., 1].clamp(0)
        of_heads = torch.take_along_dim(self.relation_head(words), heads[..., None], 1)
        relation_logits = self.relations(functional.relu(self.relation_child(words) + of_heads))
        logits = (self.tags(words), head_logits, relation_logits, self.entities(words))
        if labels is None:
            return AnalyserOutput(None, *logits)
        losses = [
            weight * functional.cross_entropy(scores.flatten(0, 1).float(), right.flatten())
            for weight, scores, right in zip(LOSS_WEIGHTS, logits, labels.unbind(-1), strict=True)
        ]
        return AnalyserOutput(torch.stack(losses).sum(), *logits)

    def get_input_embeddings(self) -> nn.Module:
        return self.encoder.get_input_embeddings()
