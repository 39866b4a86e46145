"""The judges of Rublack (2019), section 5.2. Inputs are `<s> words </s>`, padded on the right."""

from dataclasses import dataclass

import torch
from torch import nn
from torch.nn import functional as F
from torch.nn.utils.rnn import pack_padded_sequence
from transformers import PreTrainedModel, initialization
from transformers.modeling_outputs import CausalLMOutput, SequenceClassifierOutput
from transformers.utils import ModelOutput

from hf_style.models.judges.configuration import JudgesConfig
from hf_style.models.standalone import StandaloneModel


class JudgesPreTrainedModel(PreTrainedModel):
    config_class = JudgesConfig

    def _init_weights(self, module: nn.Module) -> None:
        if isinstance(module, nn.RNNBase):
            bound = module.hidden_size**-0.5
            for parameter in module.parameters():
                initialization.uniform_(parameter, -bound, bound)
        elif isinstance(module, nn.Embedding):
            initialization.normal_(module.weight, std=0.1)
        else:
            super()._init_weights(module)


class GruClassifier(JudgesPreTrainedModel):
    """Tells a sentence's style from the last states of a bidirectional GRU (5.2.1)."""

    def __init__(self, config: JudgesConfig) -> None:
        super().__init__(config)
        width = config.classifier_embedding_width
        self.embed_tokens = nn.Embedding(config.vocab_size, width)
        self.dropout = nn.Dropout(config.dropout)
        self.gru = nn.GRU(width, config.classifier_width, batch_first=True, bidirectional=True)
        self.head = nn.Linear(2 * config.classifier_width, len(config.styles))
        self.post_init()

    def forward(
        self,
        input_ids: torch.Tensor,
        attention_mask: torch.Tensor,
        labels: torch.Tensor | None = None,
    ) -> SequenceClassifierOutput:
        words = pack_padded_sequence(
            input_ids, attention_mask.sum(dim=1).cpu(), batch_first=True, enforce_sorted=False
        )
        with torch.autocast(input_ids.device.type, enabled=False):  # too narrow to gain by it
            _, last = self.gru(words._replace(data=self.dropout(self.embed_tokens(words.data))))
            logits = self.head(torch.cat([last[0], last[1]], dim=-1))  # (batch, styles)
        loss = None if labels is None else F.cross_entropy(logits, labels)
        return SequenceClassifierOutput(loss=loss, logits=logits)


class LstmLanguageModel(JudgesPreTrainedModel):
    """Predicts each word from those before it (5.2.3).

    With `n_common_words`, a first softmax chooses one of those or "rare", and a second chooses
    among the rare ones. Training then skips most of the vocabulary at most positions.
    """

    _tied_weights_keys = {"lm_head.weight": "embed_tokens.weight"}

    def __init__(self, config: JudgesConfig) -> None:
        super().__init__(config)
        width = config.lm_width
        self.embed_tokens = nn.Embedding(config.vocab_size, width)
        self.dropout = nn.Dropout(config.dropout)
        self.lstm = nn.LSTM(width, width, config.n_lm_layers, batch_first=True)
        self.lm_head = nn.Linear(width, config.vocab_size)
        self.n_common = min(config.n_common_words or config.vocab_size, config.vocab_size)
        self.rare_head = nn.Linear(width, 1) if self.n_common < config.vocab_size else None
        self.post_init()

    def forward(
        self, input_ids: torch.Tensor, attention_mask: torch.Tensor | None = None
    ) -> CausalLMOutput:
        """Logits of (batch, tokens, vocabulary). Padding on the right changes none before it."""
        states = self._states(input_ids)
        logits = self._first_logits(states)
        if self.rare_head is not None:
            rare = logits[..., -1:] + self._rare_logits(states).log_softmax(dim=-1)
            logits = torch.cat([logits[..., :-1], rare], dim=-1)
        return CausalLMOutput(logits=logits)

    def total_loss(self, input_ids: torch.Tensor, attention_mask: torch.Tensor) -> torch.Tensor:
        """The summed loss of every token after the first, with no logits spent on padding."""
        real = attention_mask[:, 1:].bool()
        states, words = self._states(input_ids[:, :-1])[real], input_ids[:, 1:][real]
        choices = words.clamp(max=self.n_common)
        loss = F.cross_entropy(self._first_logits(states), choices, reduction="sum")
        if self.rare_head is None:
            return loss
        is_rare = choices == self.n_common
        logits = self._rare_logits(states[is_rare])
        return loss + F.cross_entropy(logits, words[is_rare] - self.n_common, reduction="sum")

    @torch.no_grad()
    def start_from_counts(self, counts: torch.Tensor) -> None:
        """Begin at the words' frequencies, which the LSTM would otherwise saturate to learn."""
        shares = (counts + 1) / (counts + 1).sum()
        self.lm_head.bias.copy_(shares.log())
        if self.rare_head is not None:
            self.rare_head.bias.copy_(shares[self.n_common :].sum().log())

    def _first_logits(self, states: torch.Tensor) -> torch.Tensor:
        head, n_common = self.lm_head, self.n_common
        logits = F.linear(states, head.weight[:n_common], head.bias[:n_common])
        return logits if self.rare_head is None else torch.cat([logits, self.rare_head(states)], -1)

    def _rare_logits(self, states: torch.Tensor) -> torch.Tensor:
        head, n_common = self.lm_head, self.n_common
        return F.linear(states, head.weight[n_common:], head.bias[n_common:])

    def _states(self, input_ids: torch.Tensor) -> torch.Tensor:
        # CUDA's autocast runs an LSTM in fp16 even under bf16, and most CPUs crash.
        with torch.autocast(input_ids.device.type, enabled=False):
            states, _ = self.lstm(self.embed_tokens(input_ids))
        return self.dropout(states)  # (batch, tokens, width)


@dataclass
class JudgesOutput(ModelOutput):
    loss: torch.Tensor | None = None
    logits: torch.Tensor | None = None  # the classifier's
    metrics: dict[str, torch.Tensor] | None = None  # means over the sentences


class JudgesModel(JudgesPreTrainedModel, StandaloneModel):
    """Both judges in one checkpoint. They share batches and a vocabulary, but no weights."""

    def __init__(self, config: JudgesConfig) -> None:
        super().__init__(config)
        self.classifier = GruClassifier(config)
        self.language_model = LstmLanguageModel(config)
        self.post_init()

    def forward(
        self,
        input_ids: torch.Tensor,
        attention_mask: torch.Tensor | None = None,
        style_ids: torch.Tensor | None = None,
    ) -> JudgesOutput:
        if attention_mask is None:
            attention_mask = input_ids != self.config.pad_token_id
        style = self.classifier(input_ids, attention_mask, style_ids)
        if style_ids is None:
            return JudgesOutput(logits=style.logits)
        lm_loss = self.language_model.total_loss(input_ids, attention_mask)
        n_tokens = attention_mask[:, 1:].sum()
        return JudgesOutput(
            loss=style.loss + lm_loss / n_tokens,
            logits=style.logits,
            metrics={
                "accuracy": (style.logits.argmax(dim=-1) == style_ids).float().mean(),
                "sentence_loss": lm_loss.detach() / len(input_ids),
                "sentence_tokens": n_tokens / len(input_ids),
            },
        )
