"""Make an editor from a BERT or another editor, and add tags and tables to it."""

import json
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import torch
from tokenizers import Tokenizer
from transformers import AutoConfig, AutoTokenizer, BertModel, PreTrainedTokenizerFast

from hf_style.core.errors import UserError
from hf_style.corpora.language_model import estimate
from hf_style.models.editor.configuration import EditorConfig
from hf_style.models.editor.hints import TYPICAL
from hf_style.models.editor.modeling import ENCODER_SIZES, EditorModel
from hf_style.models.editor.tagging import MAX_PIECES, WordEncoder
from hf_style.models.editor.tags import NO_EDIT, Tag
from hf_style.models.int8 import use_int8
from hf_style.rewriting.engines import locate, model_type
from hf_style.training.editor.examples import MAX_WORDS
from hf_style.training.editor.lexicon import Lexicon
from hf_style.training.editor.tables import Rewrite

POSITIONS = 2 * MAX_WORDS * MAX_PIECES  # edits may lengthen a row
TOKEN_TYPES = "encoder.embeddings.token_type_embeddings.weight"
# A network that has learnt from written rewrites needs less pushing: more makes it edit too much.
TRUSTING_SEARCH = {
    **{"margin": 5.0, "style_weight": 4.0, "no_edit_weight": 1.0, "no_artifact_weight": 0.5},
    **{"fluency_weight": 0.3, "frequency_discount": 0.8, "word_cost": 1.0},
}
SPECIAL = {"pad": "[PAD]", "unk": "[UNK]", "cls": "[CLS]", "sep": "[SEP]"}


class Encoder:
    """A pretrained BERT."""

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
        """The pieces that `words` need come first, then the others in their old order."""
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
    def editor(self, tokenizer: Any, **settings: Any) -> EditorModel:
        """With no tags yet."""
        sizes = {name: getattr(self._bert.config, name) for name in ENCODER_SIZES}
        sizes |= {"vocab_size": len(tokenizer), "max_position_embeddings": POSITIONS}
        model = EditorModel(EditorConfig(**sizes, tags=[str(NO_EDIT)], **settings))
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
        _set_apart(model, first_type=1)
        model.edit.bias.fill_(-2.0)
        model.seam.weight.zero_()  # the artifact head has no opinion, until a stage trains it
        model.seam.bias.fill_(-3.0)
        return model


def load_editor(name: str, styles: Sequence[str]) -> tuple[EditorModel, Any]:
    """A finished editor with its tokenizer, in floats."""
    folder = locate(name)
    if model_type(folder) != EditorConfig.model_type or not any(folder.glob("model*.safetensors")):
        raise UserError(f"--start_from takes an editor's checkpoint, and {name} is none.")
    model = EditorModel.from_pretrained(folder)
    if [style.casefold() for style in styles] != [s.casefold() for s in model.config.styles]:
        raise UserError(
            f"{name} has the styles {', '.join(model.config.styles)}, and the data has "
            f"{', '.join(styles)}. Give them its names and order, with --label_names."
        )
    weights = model.state_dict()
    for key in [key for key in weights if key.endswith(".scale")]:
        matrix = key.removesuffix("scale") + "weight"
        weights[matrix] = weights[matrix] * weights.pop(key)[:, None]
    return _rebuilt(model, weights, quantized=False), PreTrainedTokenizerFast.from_pretrained(
        folder
    )


@torch.no_grad()
def with_tags(
    model: EditorModel, tokenizer: Any, tags: Sequence[Tag], marks_edits: bool
) -> EditorModel:
    """The editor with these tags, and all that it has learnt of them."""
    marks_edits = marks_edits or model.config.marks_edits
    weights, known = model.state_dict(), {tag: n for n, tag in enumerate(model.config.tags)}
    vectors = model.get_input_embeddings().weight
    pieces, center = WordEncoder(tokenizer.backend_tokenizer).pieces, vectors.mean(0)
    by_length = torch.randn(max(tag.length for tag in tags) + 1, len(center)) * 0.04
    matrix, bias = torch.randn(len(tags), len(center)) * 0.02, torch.zeros(len(tags))
    for index, tag in enumerate(tags):
        if (old := known.get(str(tag))) is not None:
            matrix[index], bias[index] = model.tags.weight[old], model.tags.bias[old]
            continue
        # A tag starts near the words that it writes, so that a rare one learns from its neighbours.
        ids = [piece for word in tag.new if "@" not in word for piece in pieces(word)]
        matrix[index] += by_length[tag.length] + (vectors[ids].mean(0) - center if ids else 0)
    types = weights[TOKEN_TYPES]
    added = types[:1] if marks_edits and not model.config.marks_edits else types[:0]
    weights |= {"tags.weight": matrix, "tags.bias": bias, TOKEN_TYPES: torch.cat([types, added])}
    model = _rebuilt(model, weights, tags=list(map(str, tags)), marks_edits=marks_edits)
    _set_apart(model, first_type=len(types))
    return model


def with_lexicon(model: EditorModel, lexicon: Lexicon, rewrites: Sequence[Rewrite]) -> EditorModel:
    """With the listed swaps and emoji. Earlier swaps stay, unless `rewrites` edit the phrase."""
    config, hints = model.config, lexicon.hints({rewrite.row for rewrite in rewrites})
    edited = {
        " ".join(rewrite.row.keys[at : at + tag.length])
        for rewrite in rewrites
        for at, tag in rewrite.edits.items()
    }
    swaps, symbols = {}, {}
    for index, style in enumerate(config.styles):
        earlier = config.swaps.get(style, {}).items()
        kept = {old: new for old, new in earlier if old.removeprefix(TYPICAL) not in edited}
        swaps[style] = kept | hints.get(index, {})
        symbols[style] = config.symbols.get(style, {}) | lexicon.symbols.get(index, {})
    search = config.search or (TRUSTING_SEARCH if config.marks_edits else {})
    return _rebuilt(model, swaps=swaps, symbols=symbols, search=search)


def with_language_model(
    model: EditorModel, texts: Sequence[Sequence[str]], labels: Sequence[int], max_ngrams: int
) -> EditorModel:
    """With a trigram model, pruned to `max_ngrams`, unless it has one."""
    if model.config.ngram_count:
        return model
    least, styles = 1, len(model.config.styles)
    while True:
        ngrams = estimate(texts, labels, styles, (1 + least // 4, 1 + least // 2, least))
        if len(ngrams.hashes) <= max_ngrams:
            break
        least += 1 + least // 2
    tables = {
        "ngram_hashes": torch.tensor(ngrams.hashes),
        "ngram_costs": torch.tensor(ngrams.costs),
    }
    return _rebuilt(model, model.state_dict() | tables, ngram_count=len(ngrams.hashes))


def with_dictionary(model: EditorModel, dictionary: dict[str, Any]) -> EditorModel:
    packed = np.frombuffer(zlib.compress(json.dumps(dictionary).encode(), 9), np.uint8)
    weights = model.state_dict() | {"dictionary": torch.tensor(packed)}
    return _rebuilt(model, weights, dictionary_size=len(packed))


def quantized(model: EditorModel) -> EditorModel:
    copy = _rebuilt(model)
    use_int8(copy)
    copy.config.quantized = True
    if model.config.gate_size:
        copy.gate = model.gate  # it stays in floats
    return copy


def _rebuilt(model: EditorModel, weights: Any = None, **changes: Any) -> EditorModel:
    copy = EditorModel(EditorConfig(**{**model.config.to_dict(), **changes})).eval()
    copy.load_state_dict(weights or model.state_dict())
    return copy


def _set_apart(model: EditorModel, first_type: int) -> None:
    """The embeddings stay frozen, so new token types must differ from the start."""
    types = model.encoder.embeddings.token_type_embeddings.weight[first_type:]
    types += torch.randn_like(types) * 0.3 * model.get_input_embeddings().weight.std()
