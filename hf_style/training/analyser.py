"""Train the analyser on trees that a larger parser labelled (see recipes/analyser)."""

import json
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from transformers import AutoTokenizer, BertModel, Trainer, set_seed

from hf_style.core.errors import UserError
from hf_style.models.analyser.configuration import AnalyserConfig
from hf_style.models.analyser.modeling import ENCODER_SIZES, AnalyserModel
from hf_style.models.analyser.pieces import TOKEN_TYPES, PieceEncoder
from hf_style.models.int8 import use_int8
from hf_style.training.prebatched import MAX_READERS, PrebatchedArguments, only_item
from hf_style.training.trees import ENTITIES, RELATIONS, TAGS, Tree

IGNORED = -100


@dataclass
class Arguments(PrebatchedArguments):
    validation_files: list[str] = field(default_factory=list, metadata={"help": "files of trees"})
    base: str = field(
        default="sentence-transformers/all-MiniLM-L6-v2",
        metadata={"help": "an uncased BERT to start from"},
    )
    batch_pieces: int = field(default=4000, metadata={"help": "word pieces in a batch"})
    output_dir: str = "runs/analyser"
    learning_rate: float = 5e-4


def _encode_file(path: str, tokenizer: Any) -> list[np.ndarray]:
    """Rows for pieces (id, type), for words (start, four labels) and for sentences (two sizes)."""
    encode = PieceEncoder(tokenizer)
    tags, relations, entities = (
        {name: i for i, name in enumerate(names)} for names in (TAGS, RELATIONS, ENTITIES)
    )
    columns: list[list[int]] = [[] for _ in range(9)]
    with Path(path).open(encoding="utf-8") as file:
        for number, line in enumerate(file, 1):
            try:
                tree = Tree.from_line(line)
                pieces = encode(tree.words)
                values = (
                    *pieces,
                    [tags[tag] for tag in tree.tags],
                    tree.heads,
                    [relations[dep] for dep in tree.deps],
                    [entities[entity] for entity in tree.entities],
                    [len(pieces.input_ids)],
                    [len(tree.words)],
                )
            except (KeyError, ValueError) as error:
                raise UserError(f"Line {number} of {path} isn't a tree: {error}") from None
            for column, more in zip(columns, values, strict=True):
                column += more
    return [np.array(part, np.int32).T for part in (columns[:2], columns[2:7], columns[7:])]


class TreeBatches(torch.utils.data.Dataset):
    """Batches of sentences of about one length, with about the same number of pieces in each."""

    def __init__(self, paths: list[str], tokenizer: Any, batch_pieces: int) -> None:
        with ProcessPoolExecutor(min(len(paths), MAX_READERS)) as pool:
            files = list(pool.map(partial(_encode_file, tokenizer=tokenizer), paths))
        self.pieces, self.words, self.sizes = map(np.concatenate, zip(*files, strict=True))
        self.offsets = self.sizes.cumsum(0) - self.sizes
        # The noise mixes lengths a little, so that a batch isn't all of one kind of text.
        order = np.argsort(self.sizes[:, 0] + np.random.uniform(0, 3, len(self.sizes)))
        numbers = self.sizes[order, 0].cumsum() // batch_pieces
        self.batches = np.split(order, np.flatnonzero(np.diff(numbers)) + 1)

    def __len__(self) -> int:
        return len(self.batches)

    def __getitem__(self, index: int) -> dict[str, Tensor]:
        rows = self.batches[index]
        pieces = self._padded(self.pieces, self.offsets[rows, 0], self.sizes[rows, 0], 0)
        words = self._padded(self.words, self.offsets[rows, 1], self.sizes[rows, 1], IGNORED)
        return {
            "input_ids": pieces[..., 0].contiguous(),
            "token_type_ids": pieces[..., 1].contiguous(),
            "word_starts": words[..., 0].clamp(0),
            "labels": words[..., 1:].contiguous(),
        }

    @staticmethod
    def _padded(table: np.ndarray, offsets: np.ndarray, sizes: np.ndarray, padding: int) -> Tensor:
        steps = np.arange(sizes.max())
        values = table.take(offsets[:, None] + steps, axis=0, mode="clip").astype(np.int64)
        values[steps >= sizes[:, None]] = padding
        return torch.from_numpy(values)


def _initial_model(base: str) -> AnalyserModel:
    encoder = BertModel.from_pretrained(base, add_pooling_layer=False)
    sizes = {name: getattr(encoder.config, name) for name in ENCODER_SIZES}
    model = AnalyserModel(
        AnalyserConfig(**sizes, tags=TAGS, relations=RELATIONS, entities=ENTITIES)
    )
    weights = encoder.state_dict()
    types = "embeddings.token_type_embeddings.weight"
    weights[types] = weights[types][:1].repeat(TOKEN_TYPES, 1)
    model.encoder.load_state_dict(weights)
    return model


@torch.no_grad()
def agreement(model: AnalyserModel, batches: TreeBatches) -> dict[str, float]:
    """The share of words, punctuation included, that get the labels of the trees."""
    model.eval()
    rows = []
    for index in range(len(batches)):
        batch = {name: value.to(model.device) for name, value in batches[index].items()}
        labels = batch.pop("labels")
        guesses = torch.stack([logits.argmax(-1) for logits in model(**batch).values()], -1)
        rows.append((guesses == labels)[labels[..., 0] != IGNORED])
    tag, head, relation, entity = torch.cat(rows).unbind(-1)
    right = {"tags": tag, "arcs": head, "labelled_arcs": head & relation, "entities": entity}
    return {name: round(hits.float().mean().item(), 4) for name, hits in right.items()}


def train(args: Arguments) -> AnalyserModel:
    """Saves the model as int8 in `output_dir`, with its agreement on the validation trees."""
    args.check_files(*args.validation_files)
    set_seed(args.seed)
    torch.backends.cuda.enable_cudnn_sdp(False)  # it compiles anew for every shape
    tokenizer = AutoTokenizer.from_pretrained(args.base)
    batches = partial(
        TreeBatches, tokenizer=tokenizer.backend_tokenizer, batch_pieces=args.batch_pieces
    )
    examples = batches(args.train_files)
    validation = batches(args.validation_files) if args.validation_files else None
    model = _initial_model(args.base)
    trainer = Trainer(model, args, data_collator=only_item, train_dataset=examples)
    trainer.train(resume_from_checkpoint=args.resume_from_checkpoint)
    model = trainer.accelerator.unwrap_model(model, keep_fp32_wrapper=False)
    use_int8(model)
    model.config.quantized = True
    if trainer.is_world_process_zero():
        model.save_pretrained(args.output_dir)
        tokenizer.save_pretrained(args.output_dir)
        if validation:
            scores = json.dumps(agreement(model, validation), indent=2)
            Path(args.output_dir, "eval_results.json").write_text(scores)
    return model
