"""The editor: a BERT encoder that tags the words to change, for each target style."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import BertConfig, BertModel
from transformers.utils import ModelOutput

from hf_style.models.editor.configuration import EditorConfig
from hf_style.models.editor.decoding import Editor
from hf_style.models.editor.tagging import (
    LIKELY_EDIT,
    NEAR_LIKELIEST,
    TAGS_PER_WORD,
    WRITTEN,
    Prediction,
    gate_layers,
)
from hf_style.models.int8 import use_int8
from hf_style.models.loss import IGNORED
from hf_style.models.pipeline import pipeline_entry
from hf_style.models.standalone import StandaloneModel

KEEP, UNLISTED = -1, -2  # labels besides a tag's index: no edit, and an edit that has no tag
UNDECIDED = -1  # in place of a style: the text has none, or several
ENCODER_SIZES = (
    *("vocab_size", "hidden_size", "intermediate_size", "num_hidden_layers"),
    *("num_attention_heads", "max_position_embeddings", "layer_norm_eps"),
)
EDIT_WEIGHT = 2.0


@dataclass
class EditorOutput(ModelOutput):
    """With `labels`, the loss and metrics. Without, logits for each token and target style."""

    loss: Tensor | None = None
    edit_logits: Tensor | None = None  # (batch, length, styles)
    tag_logits: Tensor | None = None  # (batch, length, styles, tags)
    style_logits: Tensor | None = None  # (batch, styles)
    metrics: dict[str, Tensor] | None = None


class EditorModel(StandaloneModel):
    config: EditorConfig

    def __init__(self, config: EditorConfig) -> None:
        super().__init__(config)
        size, styles = config.hidden_size, len(config.styles)
        encoder_config = BertConfig(
            **{name: getattr(config, name) for name in ENCODER_SIZES},
            type_vocab_size=WRITTEN + config.marks_edits,
            attn_implementation="eager",  # on sentences, a CPU's fused kernel is much slower
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
        )
        self.encoder = BertModel(encoder_config, add_pooling_layer=False)
        self.head = nn.Linear(size, styles * size)
        self.edit = nn.Linear(size, 1)
        self.tags = nn.Linear(size, len(config.tags))
        self.classifier = nn.Linear(size, styles)
        self.seam = nn.Linear(size, 1)  # the artifact head, under its name in checkpoints
        if config.dictionary_size:
            self.register_buffer(
                "dictionary", torch.zeros(config.dictionary_size, dtype=torch.uint8)
            )
        if count := config.ngram_count:
            self.register_buffer("ngram_hashes", torch.zeros(count, dtype=torch.int32))
            self.register_buffer("ngram_costs", torch.zeros(count, 2, styles, dtype=torch.uint8))
        config.custom_pipelines = pipeline_entry()
        self.post_init()
        if config.quantized:
            use_int8(self)
        if config.gate_size:
            inputs = size * len(gate_layers(config))
            self.gate = nn.Sequential(
                nn.Linear(inputs, config.gate_size), nn.ReLU(), nn.Linear(config.gate_size, 1)
            )

    def forward(
        self,
        input_ids: Tensor,
        attention_mask: Tensor | None = None,
        token_type_ids: Tensor | None = None,
        labels: Tensor | None = None,
        style_ids: Tensor | None = None,
        artifact_labels: Tensor | None = None,
        edit_needs: Tensor | None = None,
        **unused: Any,
    ) -> EditorOutput:
        """`labels` is (batch, length, styles), and `style_ids` each row's own style, if known.

        `edit_needs` is each row's chance that its edits are wanted at all.
        """
        states, style_logits, artifact_logits, _ = self.encode(
            input_ids, attention_mask, token_type_ids
        )
        edit_logits = self.edit(states)[..., 0].float()
        if labels is None:
            return EditorOutput(None, edit_logits, self.tags(states), style_logits)
        known, edited, tagged = labels != IGNORED, labels != KEEP, labels >= 0
        tag_logits = self.tags(states[tagged]).float()
        loss = functional.cross_entropy(tag_logits, labels[tagged], reduction="sum")
        needs = edit_logits.new_ones(1) if edit_needs is None else edit_needs.float()
        needs = needs[:, None, None].expand_as(labels)[known]
        # The weight makes up for the faint gradient of an unlikely edit.
        loss = loss + EDIT_WEIGHT * functional.binary_cross_entropy_with_logits(
            edit_logits[known], edited[known] * needs, needs.rsqrt(), reduction="sum"
        )
        right = (((edit_logits > 0) == edited) & (labels != UNLISTED)) | ~known
        right[tagged] &= tag_logits.argmax(-1) == labels[tagged]
        asked = known.flatten(1).any(1)
        metrics = {
            "sentence_accuracy": (right.flatten(1).all(1) & asked).sum() / asked.sum().clamp(1)
        }
        if style_ids is not None:
            labelled, costs = style_ids >= 0, -style_logits.log_softmax(-1)
            loss = loss + costs[labelled, style_ids[labelled]].sum()
            loss = loss + costs[style_ids == UNDECIDED].mean(-1).sum()
            if labelled.any():
                hits = style_logits.argmax(-1) == style_ids
                metrics["style_accuracy"] = hits[labelled].float().mean()
        if artifact_labels is not None and (marked := artifact_labels != IGNORED).any():
            artifacts = artifact_logits[marked], artifact_labels[marked].float()
            loss = loss + functional.binary_cross_entropy_with_logits(*artifacts, reduction="sum")
        return EditorOutput(loss=loss / len(input_ids), metrics=metrics)

    def engine(self, tokenizer: Any) -> Editor:
        tables = {name: table.cpu().numpy() for name, table in self.named_buffers(recurse=False)}
        return Editor(self.config, tokenizer.backend_tokenizer, self._predict, tables)

    def get_input_embeddings(self) -> nn.Module:
        return self.encoder.get_input_embeddings()

    def encode(
        self, input_ids: Tensor, mask: Tensor | None, types: Tensor | None
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """States by target (batch, length, styles, width), style logits, artifact logits, and
        the gate's input: the mean state of every second layer.
        """
        mask = input_ids != self.config.pad_token_id if mask is None else mask
        layers = self.encoder(input_ids, mask, types, output_hidden_states=True).hidden_states
        shares, states = (mask / mask.sum(1, keepdim=True))[..., None], layers[-1]
        means = [(layers[number] * shares).sum(1) for number in gate_layers(self.config)]
        by_style = functional.gelu(self.head(states)).unflatten(-1, (len(self.config.styles), -1))
        style_logits = self.classifier(means[-1]).float()
        return by_style, style_logits, self.seam(states)[..., 0].float(), torch.cat(means, -1)

    @torch.no_grad()
    def _predict(
        self, ids: np.ndarray, types: np.ndarray, starts: np.ndarray, target: int
    ) -> Prediction:
        inputs = [torch.from_numpy(array).to(self.device) for array in (ids, types, starts)]
        states, style_logits, artifact_logits, means = self.encode(inputs[0], None, inputs[1])
        states = states[:, :, target]
        edit_logits = self.edit(states)[..., 0].float().masked_fill(~inputs[2], -1e4)
        floor = (edit_logits.amax(1, keepdim=True) - NEAR_LIKELIEST).clamp(max=LIKELY_EDIT)
        scored = edit_logits > floor
        scores = self.tags(states[scored]).float().log_softmax(-1)
        best = scores.topk(min(TAGS_PER_WORD, len(self.config.tags)))
        outputs = (
            edit_logits,
            style_logits,
            artifact_logits,
            scored.nonzero(),
            best.indices,
            best.values,
            *([self.gate(means)[:, 0].float()] if self.config.gate_size else []),
        )
        return Prediction(*(output.cpu().numpy() for output in outputs))
