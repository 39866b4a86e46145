"""The bundled analyser, which tags and parses English on ONNX Runtime."""

import json
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import numpy as np
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from hf_style.core.bundled import PRETRAINED
from hf_style.english.parser import Parser, Prediction
from hf_style.models.analyser.decoding import best_trees
from hf_style.models.analyser.onnx_graph import build_graph
from hf_style.models.analyser.pieces import PieceEncoder, Pieces
from hf_style.models.onnx_graph import as_floats
from hf_style.models.onnx_session import open_session, thread_count

BUNDLED = PRETRAINED / "analyser"
PIECES_AT_ONCE = 400


@cache
def load_analyser() -> "Analyser":
    return Analyser(BUNDLED)


class Analyser(Parser):
    """Runs a checkpoint of `AnalyserModel`, without torch."""

    def __init__(self, folder: Path) -> None:
        config = SimpleNamespace(**json.loads((folder / "config.json").read_bytes()))
        super().__init__(config.tags)
        weights = load_file(folder / "model.safetensors")
        self._session = open_session(build_graph(config, weights))
        self._encode = PieceEncoder(Tokenizer.from_file(str(folder / "tokenizer.json")))
        self._relation_layer = as_floats(weights, "relations").T, weights["relations.bias"]
        self._relations = np.array(config.relations, dtype=object)
        self._entities = np.array([name * (name != "O") for name in config.entities], dtype=object)

    def _predict(self, sentences: list[list[str]]) -> list[Prediction]:
        # A batch has no padding, so that a sentence's tree never depends on its company.
        by_length: dict[int, dict[tuple[str, ...], Pieces]] = defaultdict(dict)
        for words in set(keys := list(map(tuple, sentences))):
            pieces = self._encode(words)
            by_length[len(pieces.input_ids)][words] = pieces
        batches = []
        for length, group in by_length.items():
            rows, size = list(group.values()), max(PIECES_AT_ONCE // length, 1)
            batches += [rows[start : start + size] for start in range(0, len(rows), size)]
        with ThreadPoolExecutor(thread_count()) as pool:
            predictions = [row for batch in pool.map(self._run, batches) for row in batch]
        order = (words for group in by_length.values() for words in group)
        found = dict(zip(order, predictions, strict=True))
        return [found[words] for words in keys]

    def _run(self, batch: list[Pieces]) -> list[Prediction]:
        ids, types, starts = zip(*batch, strict=True)
        lengths = np.array(list(map(len, starts)))
        padded = [row + [0] * (lengths.max() - len(row)) for row in starts]
        inputs = (np.array(rows, np.int64) for rows in (ids, types, padded))
        tags, entities, arcs, as_child, as_head = self._session.run(
            None, dict(zip(Pieces._fields, inputs, strict=True))
        )
        heads = best_trees(arcs, lengths)
        rows, words = np.arange(len(heads))[:, None], np.arange(heads.shape[1])
        weight, bias = self._relation_layer
        logits = np.maximum(as_child + as_head[rows, heads], 0) @ weight + bias
        weights = np.exp(logits - logits.max(2, keepdims=True))
        fitting = (heads == words)[..., None] == (self._relations == "ROOT")
        relations = np.where(fitting, logits, -np.inf).argmax(2)
        columns = (
            heads,
            self._relations[relations],
            self._entities[entities],
            np.exp(arcs[rows, words, heads]),
            weights[rows, words, relations] / weights.sum(2),
        )
        return [
            Prediction(tags[row, :length], *(column[row, :length].tolist() for column in columns))
            for row, length in enumerate(lengths.tolist())
        ]
