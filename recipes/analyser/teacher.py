"""spaCy's en_core_web_trf as one batched torch model, so that its parser too runs on a GPU.

`python teacher.py FOLDER` converts the pipeline, and needs spacy-curated-transformers. Labelling
with the result needs only torch. The transitions follow spaCy's, with one tree for a sentence.
"""

import json
import sys
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer, models, pre_tokenizers
from torch import Tensor
from torch.nn import functional

LAYERS, HEADS = 12, 12
START, PAD, END = 0, 1, 2


def convert(folder: Path) -> None:
    import spacy

    nlp = spacy.load("en_core_web_trf")
    layers = {layer.name: layer for layer in nlp.get_pipe("transformer").model.walk()}
    weights = {
        name.removeprefix("curated_encoder.").replace("embeddings.inner.", ""): value
        for name, value in layers["pytorch"].shims[0]._model.state_dict().items()
    }
    labels = {"tagger": nlp.get_pipe("tagger").labels}
    for name in ("tagger", "parser", "ner"):
        pipe = nlp.get_pipe(name)
        for layer in pipe.model.walk():
            for part in filter(layer.has_param, layer.param_names):
                weights[f"{name}.{layer.name}.{part}"] = torch.tensor(layer.get_param(part))
        if name != "tagger":
            labels[name] = [pipe.moves.get_class_name(i) for i in range(pipe.moves.n_moves)]
    pieces = layers["byte_bpe_encoder"].attrs["byte_bpe_processor"]
    tokenizer = Tokenizer(models.BPE(pieces.vocab, pieces.merges))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    folder.mkdir(parents=True, exist_ok=True)
    tokenizer.save(str(folder / "tokenizer.json"))
    save_file(weights, folder / "model.safetensors")
    (folder / "labels.json").write_text(json.dumps(labels))


class Teacher:
    def __init__(self, folder: Path, device: str) -> None:
        self.device = device
        self.weights = load_file(folder / "model.safetensors", device=device)
        self.labels = json.loads((folder / "labels.json").read_text())

    @torch.no_grad()
    def __call__(self, ids: Tensor, owners: Tensor) -> list[list[list[int]]]:
        """Each word's tag, head, parser move and entity move; the root's move is -1.

        `owners` is each piece's word, counted from 1, and 0 for the special pieces.
        """
        ids, owners = ids.to(self.device), owners.to(self.device)
        with torch.autocast("cuda", torch.float16, enabled=self.device == "cuda"):
            pieces = self._encode(ids).float()
        lengths = owners.amax(1)
        shares = functional.one_hot(owners)[..., 1:].transpose(1, 2).float()
        states = shares @ pieces / shares.sum(2, keepdim=True).clamp(1)  # (batch, words, width)
        tags = self._affine(states, "tagger.softmax").argmax(-1)
        columns = (tags, *self._parse(states, lengths), self._entities(states, lengths))
        return [column.tolist() for column in columns]

    def _encode(self, ids: Tensor) -> Tensor:
        weights = self.weights

        def linear(inputs: Tensor, name: str) -> Tensor:
            return functional.linear(inputs, weights[f"{name}.weight"], weights[f"{name}.bias"])

        def normalize(inputs: Tensor, name: str) -> Tensor:
            parameters = weights[f"{name}.weight"], weights[f"{name}.bias"]
            return functional.layer_norm(inputs, inputs.shape[-1:], *parameters)

        mask = (ids != PAD)[:, None, None]
        states = weights["word_embeddings.weight"][ids] + weights["token_type_embeddings.weight"]
        states = states + weights["position_embeddings.weight"][2 : 2 + ids.shape[1]]
        states = normalize(states, "layer_norm")
        for layer in (f"layers.{index}" for index in range(LAYERS)):
            parts = linear(states, f"{layer}.mha.input").unflatten(-1, (3, HEADS, -1))
            attended = functional.scaled_dot_product_attention(*parts.permute(2, 0, 3, 1, 4), mask)
            attended = linear(attended.transpose(1, 2).flatten(2), f"{layer}.mha.output")
            states = normalize(states + attended, f"{layer}.attn_output_layernorm")
            inner = functional.gelu(linear(states, f"{layer}.ffn.intermediate"))
            states = states + linear(inner, f"{layer}.ffn.output")
            states = normalize(states, f"{layer}.ffn_output_layernorm")
        return states

    def _affine(self, inputs: Tensor, name: str) -> Tensor:
        return functional.linear(inputs, self.weights[f"{name}.W"], self.weights[f"{name}.b"])

    def _best_move(self, name: str, states: Tensor, features: Tensor, valid: Tensor) -> Tensor:
        """`features` is (batch, features): the words that describe a state, or -1 for none."""
        weight, bias, pad = (
            self.weights[f"{name}.precomputable_affine.{part}"] for part in ("W", "b", "pad")
        )
        present = (features >= 0).float()
        chosen = states.gather(1, features.clamp(0)[..., None].expand(-1, -1, states.shape[2]))
        scores = torch.einsum("bfi,fopi->bop", chosen * present[..., None], weight) + bias
        scores = scores + torch.einsum("bf,fop->bop", 1 - present, pad[0])
        return scores.amax(2).masked_fill(~valid, -torch.inf).argmax(1)

    def _kinds(self, name: str, letters: str) -> Tensor:
        return torch.tensor([letters.index(m[0]) for m in self.labels[name]], device=self.device)

    def _parse(self, states: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        """Non-monotonic arc-eager parsing. Index -1 of each table is a spare, for "no word"."""
        states = self._affine(states, "parser.linear")
        kinds = self._kinds("parser", "SDLRB")
        rows, size = torch.arange(len(states), device=self.device), states.shape[1] + 1
        places = torch.arange(size, device=self.device)
        stack, heads, moves, last_left, last_right, right_before, unshifted = torch.full(
            (7, len(states), size), -1, device=self.device
        )
        buffer = lengths[:, None] - 1 - places  # a stack too, with the first word on top
        depth, waiting = torch.zeros_like(lengths), lengths.clone()

        def top(table: Tensor, height: Tensor, below: int) -> Tensor:
            return torch.where(height > below, table[rows, (height - 1 - below).clamp(0)], -1)

        def put(table: Tensor, when: Tensor, place: Tensor, value: Tensor) -> None:
            table[rows, place] = torch.where(when, value, table[rows, place])

        while (depth + waiting).any():
            b0, b1 = (top(buffer, waiting, below) for below in range(2))
            s0, s1, s2 = (top(stack, depth, below) for below in range(3))
            children = last_left[rows, b0], last_left[rows, s0], last_right[rows, s0]
            can_arc = (depth > 0) & (waiting > 0)
            can_shift = (depth == 0) | (waiting > 1) & (unshifted[rows, b0] < 0)
            can_reduce = (depth > 1) | (waiting == 0)
            valid = torch.stack([can_shift, can_reduce, can_arc, can_arc, can_arc & False], 1)
            features = torch.stack([b0, b1, s0, s1, s2, *children], 1)
            move = self._best_move("parser", states, features, valid[:, kinds])
            shift, reduce, left, right = (
                (kinds[move] == kind) & (depth + waiting > 0) for kind in range(4)
            )
            old_head = heads[rows, s0]
            unshift = reduce & (old_head < 0) & (depth > 1)
            put(last_right, left & (old_head >= 0), old_head, right_before[rows, s0])
            put(last_left, left, b0, s0)
            put(right_before, right, b0, last_right[rows, s0])
            put(last_right, right, s0, b0)
            child = torch.where(left, s0, b0)
            put(heads, left | right, child, torch.where(left, b0, s0))
            put(moves, left | right, child, move)
            put(unshifted, left, b0, torch.full_like(b0, -1))
            put(unshifted, unshift, s0, s0)
            put(stack, shift | right, depth, b0)
            put(buffer, unshift, waiting, s0)
            depth = depth + (shift | right).long() - (reduce | left).long()
            waiting = waiting + unshift.long() - (shift | right).long()
        return torch.where(heads < 0, places, heads), moves

    def _entities(self, states: Tensor, lengths: Tensor) -> Tensor:
        states = self._affine(states, "ner.linear")
        kinds = self._kinds("ner", "BILUO")
        names = [move[2:] for move in self.labels["ner"]]
        types = torch.tensor([names.index(name) for name in names], device=self.device)
        usable = torch.tensor([move != "U-" for move in self.labels["ner"]], device=self.device)
        opened = move = torch.full_like(lengths, -1)
        moves = []
        for index in range(states.shape[1]):
            inside, here = opened >= 0, torch.full_like(lengths, index)
            goes_on = lengths > index + 1
            valid = torch.stack([~inside & goes_on, inside & goes_on, inside, ~inside, ~inside], 1)
            valid = valid[:, kinds] & usable & (~inside[:, None] | (types == types[move, None]))
            features = torch.stack([here, opened, torch.where(inside, index - 1, -1)], 1)
            move = self._best_move("ner", states, features, valid)
            opened = torch.where(kinds[move] == 0, here, torch.where(kinds[move] == 1, opened, -1))
            moves.append(move)
        return torch.stack(moves, 1)


if __name__ == "__main__":
    convert(Path(sys.argv[1]))
