"""Start an editor from a pretrained BERT, and pack it for saving."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np
import torch
from tokenizers import Tokenizer
from transformers import AutoConfig, AutoTokenizer, BertModel, PreTrainedTokenizerFast

from hf_style.core.errors import UserError
from hf_style.models.editor.configuration import EditorConfig
from hf_style.models.editor.modeling import ENCODER_SIZES, EditorModel
from hf_style.models.editor.tagging import MAX_PIECES, WordEncoder
from hf_style.models.editor.tags import Tag
from hf_style.models.int8 import use_int8
from hf_style.training.editor.lessons import MAX_WORDS

POSITIONS = 2 * MAX_WORDS * MAX_PIECES  # edits may lengthen a row
SPECIAL = {"pad": "[PAD]", "unk": "[UNK]", "cls": "[CLS]", "sep": "[SEP]"}


class Pretrained:
    def __init__(self, name: str) -> None:
        try:
            if (kind := AutoConfig.from_pretrained(name).model_type) != "bert":
                raise UserError(f"--encoder takes a BERT model, and {name} is of type {kind}.")
            self._bert = BertModel.from_pretrained(name)
            self._tokenizer = AutoTokenizer.from_pretrained(name).backend_tokenizer
        except UserError:
            raise
        except (OSError, ValueError) as error:
            reason = str(error).splitlines()[0]
            raise UserError(f"Couldn't load the encoder {name}: {reason}") from None
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()

    def trimmed_tokenizer(self, words: Iterable[str], size: int) -> PreTrainedTokenizerFast:
        """The pieces that `words` need come first, then the others in their own order."""
        encoder = WordEncoder(self._tokenizer)
        used = Counter(piece for word in set(words) for piece in encoder.pieces(word))
        vocabulary = self._tokenizer.get_vocab()
        special = list(SPECIAL.values())
        others = sorted(
            (token for token in vocabulary if token not in special and "[unused" not in token),
            key=lambda token: (
                not (vocabulary[token] in used or len(token.lstrip("#")) < 3 and token.isascii()),
                not token.isascii() or token.isdigit(),
                vocabulary[token],
            ),
        )
        kept = {token: index for index, token in enumerate([*special, *others][:size])}
        description = json.loads(self._tokenizer.to_str())
        description["model"]["vocab"] = kept
        description["added_tokens"] = []
        description["post_processor"] = {
            "type": "BertProcessing",
            **{role: [SPECIAL[role], kept[SPECIAL[role]]] for role in ("sep", "cls")},
        }
        return PreTrainedTokenizerFast(
            tokenizer_object=Tokenizer.from_str(json.dumps(description)),
            split_special_tokens=True,
            **{f"{role}_token": token for role, token in SPECIAL.items()},
        )

    @torch.no_grad()
    def editor(self, tokenizer: Any, tags: list[Tag], **settings: Any) -> EditorModel:
        sizes = {name: getattr(self._bert.config, name) for name in ENCODER_SIZES}
        sizes |= {"vocab_size": len(tokenizer), "max_position_embeddings": POSITIONS}
        model = EditorModel(EditorConfig(**sizes, tags=list(map(str, tags)), **settings))
        weights = {k: v for k, v in self._bert.state_dict().items() if not k.startswith("pooler")}
        tokens = tokenizer.convert_ids_to_tokens(list(range(len(tokenizer))))
        rows = {
            "word": list(map(self._tokenizer.token_to_id, tokens)),
            "position": np.arange(POSITIONS).clip(
                max=self._bert.config.max_position_embeddings - 1
            ),
            "token_type": [0] * model.encoder.config.type_vocab_size,
        }
        for kind, chosen in rows.items():
            name = f"embeddings.{kind}_embeddings.weight"
            weights[name] = weights[name][chosen]
        model.encoder.load_state_dict(weights)
        # The embeddings stay frozen, so the new token types must differ from the start.
        types = model.encoder.embeddings.token_type_embeddings.weight
        types[1:] += torch.randn_like(types[1:]) * 0.3 * model.get_input_embeddings().weight.std()
        # A tag starts near the words that it writes, so that a rare one learns from its neighbours.
        vectors, pieces = (
            model.get_input_embeddings().weight,
            WordEncoder(tokenizer.backend_tokenizer).pieces,
        )
        lengths = torch.randn(max(tag.length for tag in tags) + 1, vectors.shape[1]) * 0.04
        for row, tag in zip(model.tags.weight, tags, strict=True):
            ids = [piece for word in tag.new if "@" not in word for piece in pieces(word)]
            row += lengths[tag.length] + ((vectors[ids].mean(0) - vectors.mean(0)) if ids else 0)
        model.edit.bias.fill_(-2.0)
        model.seam.weight.zero_()  # no opinion, until a later round trains it
        model.seam.bias.fill_(-3.0)
        return model


def grown(model: EditorModel, fresh: EditorModel) -> EditorModel:
    """`fresh`, which has other tags and more token types, with all that `model` has learnt."""
    weights, known = model.state_dict(), {tag: n for n, tag in enumerate(model.config.tags)}
    pairs = [(n, known[tag]) for n, tag in enumerate(fresh.config.tags) if tag in known]
    new, old = [own[0] for own in pairs], [own[1] for own in pairs]
    for name, own in fresh.tags.state_dict(prefix="tags.").items():
        own[new] = weights[name][old]
        weights[name] = own
    name = "encoder.embeddings.token_type_embeddings.weight"
    weights[name] = torch.cat([weights[name], fresh.state_dict()[name][len(weights[name]) :]])
    fresh.load_state_dict(weights)
    return fresh


def with_tables(model: EditorModel, tables: dict[str, np.ndarray], **settings: Any) -> EditorModel:
    """A copy that carries the arrays which inference needs. Training checkpoints go without."""
    config = EditorConfig(**{**model.config.to_dict(), **settings, "quantized": False})
    packed = EditorModel(config).eval()
    arrays = {name: torch.from_numpy(array.copy()) for name, array in tables.items()}
    packed.load_state_dict({**model.state_dict(), **arrays})
    if settings.get("quantized"):
        use_int8(packed)
        config.quantized = True
    return packed
