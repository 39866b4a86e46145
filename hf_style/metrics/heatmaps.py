"""Where a model looks: a deleter's salience, or an LSTM's attention."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from matplotlib.figure import Figure

from hf_style.core.engine import Engine
from hf_style.core.errors import UserError
from hf_style.core.options import RewriteOptions
from hf_style.models.codec import WordCodec
from hf_style.models.lstm.modeling import StyleLSTM
from hf_style.models.transformer.deletion import DeletionModel
from hf_style.text.words import word_strings

MAX_WORDS = 200


@dataclass
class HeatMap:
    title: str
    columns: list[str]  # the input
    rows: list[str]
    values: np.ndarray  # (rows, columns)

    def figure(self) -> Figure:
        size = (3 + 0.45 * len(self.columns), 1.8 + 0.4 * len(self.rows))
        figure = Figure(figsize=size, layout="constrained")
        axes = figure.subplots()
        figure.colorbar(axes.imshow(self.values, cmap="Blues", aspect="auto"))
        # Two dollar signs in a user's text would otherwise be read as mathematics.
        plain: dict[str, Any] = {"parse_math": False}
        axes.set_xticks(range(len(self.columns)), self.columns, rotation=45, ha="right", **plain)
        axes.set_yticks(range(len(self.rows)), self.rows, **plain)
        axes.set_title(self.title, **plain)
        return figure


def heat_map(engine: Engine, text: str, options: RewriteOptions) -> HeatMap:
    options = options.with_known_styles(engine.styles)
    model, codec = getattr(engine, "model", None), getattr(engine, "codec", None)
    is_attentive = isinstance(model, StyleLSTM) and model.config.attention
    if codec is None or not (isinstance(model, DeletionModel) or is_attentive):
        raise UserError("Only a deletion model, or an LSTM with attention, has a heat map.")
    words = [word for word in word_strings(text) if codec.key(word)]
    if not 0 < len(words) <= MAX_WORDS:
        raise UserError(f"A heat map takes from 1 to {MAX_WORDS} words, not {len(words):,}.")
    return (_attention if is_attentive else _salience)(model, codec, words, options)


def _salience(model: Any, codec: WordCodec, words: list[str], options: RewriteOptions) -> HeatMap:
    rows = [[codec.key(word) for word in words]]
    directions = model.directions(rows, options)
    values = model.salience(codec, rows, *directions)[0]
    deleted = model.choose_deletions(codec, rows, *directions)[0]
    labels = [f"[{word}]" if gone else word for word, gone in zip(words, deleted, strict=True)]
    name = {"statistical": "log sal1"}.get(model.config.salience, model.config.salience)
    return HeatMap("Salience; [deleted] words", labels, [name], values[None])


@torch.no_grad()
def _attention(model: Any, codec: WordCodec, words: list[str], options: RewriteOptions) -> HeatMap:
    input_ids = torch.tensor([codec.encode(map(codec.key, words))], device=model.device)
    mask = torch.ones_like(input_ids, dtype=torch.bool)
    style_ids = input_ids.new_tensor([model.config.styles.index(options.to)])
    output = model.generate(input_ids, style_ids=style_ids, max_length=2 * input_ids.shape[1] + 8)
    latent = model.encode(input_ids, mask)
    weights = model.decode_with_attention(output[:, :-1], latent, mask, style_ids, None)[2]
    read, written = (
        [codec.tokenizer.decode([token]) for token in ids.tolist()]
        for ids in (input_ids[0], output[0, 1:])
    )
    return HeatMap(f"Attention, to {options.to}", read, written, weights[0].cpu().numpy())
