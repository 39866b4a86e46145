"""Train the tiny editor on tagged sentences (see recipes/tense-tiny).

Each line of a data file is a JSON object with `words`, their `tags` for each target style, and the
sentence's own `style` or null.
"""

import json
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tokenizers import Tokenizer, models, pre_tokenizers
from torch import Tensor
from transformers import PreTrainedTokenizerFast, Trainer, set_seed

from hf_style.english.inflection import DICTIONARY
from hf_style.models.int8 import use_int8
from hf_style.models.tiny.configuration import TinyEditorConfig
from hf_style.models.tiny.features import SPECIAL_WORDS, UNKNOWN, Features, inflector_of, plain
from hf_style.models.tiny.modeling import TinyEditorModel
from hf_style.models.tiny.tags import KEEP, UNSURE
from hf_style.training.prebatched import PrebatchedArguments, only_item

COMMON_WORDS = 400  # never hidden in training


@dataclass
class Arguments(PrebatchedArguments):
    base: str | None = field(
        default=None, metadata={"help": "a tiny editor whose words and GRU to start from"}
    )
    vocab_size: int = field(default=13_000, metadata={"help": "words with an embedding each"})
    min_tag_count: int = field(default=4, metadata={"help": "a rarer tag is learnt as a doubt"})
    word_dropout: float = field(default=0.05, metadata={"help": "the share of words hidden"})
    quantize: bool = field(default=True, metadata={"help": "save the model as int8"})
    batch_tokens: int = field(default=1500, metadata={"help": "words in a batch"})
    output_dir: str = "runs/tiny"
    learning_rate: float = 3e-3


def _examples(path: str) -> Iterator[dict[str, Any]]:
    with Path(path).open(encoding="utf-8") as file:
        yield from map(json.loads, file)


def _count(path: str) -> tuple[Counter[str], Counter[str]]:
    words: Counter[str] = Counter()
    tags: Counter[str] = Counter()
    for example in _examples(path):
        words.update(example["words"])
        for column in example["tags"].values():
            tags.update(column)
    return words, tags


def _encode(
    path: str, config: TinyEditorConfig, vocabulary: dict[str, int], dictionary: bytes
) -> dict[int, list[np.ndarray]]:
    """For each length of sentence: features, tags and styles."""
    features = Features(vocabulary, inflector_of(dictionary))
    tag_ids = defaultdict(lambda: 1, {tag: index for index, tag in enumerate(config.tags)})
    groups: dict[int, tuple[list, list, list]] = defaultdict(lambda: ([], [], []))
    for example in _examples(path):
        ids, tags, styles = groups[len(example["words"])]
        ids.append(np.array(list(map(features.of, example["words"])), np.int32))
        tags.append([list(map(tag_ids.__getitem__, example["tags"][to])) for to in config.styles])
        styles.append([*config.styles, None].index(example["style"]))
    return {
        length: [np.array(part, np.int32) for part in parts] for length, parts in groups.items()
    }


class SentenceBatches(torch.utils.data.Dataset):
    """Batches of sentences of exactly one length."""

    def __init__(self, files: list[dict[int, list[np.ndarray]]], args: Arguments) -> None:
        self.word_dropout = args.word_dropout
        self.batches: list[tuple[np.ndarray, ...]] = []
        for length in sorted({length for file in files for length in file}):
            parts = list(
                map(np.concatenate, zip(*(f[length] for f in files if length in f), strict=True))
            )
            order = np.random.permutation(len(parts[0]))
            count = min(-(-len(order) * length // args.batch_tokens), len(order))
            self.batches += zip(
                *(np.array_split(part[order], count) for part in parts), strict=True
            )

    def __len__(self) -> int:
        return len(self.batches)

    def __getitem__(self, index: int) -> dict[str, Tensor]:
        ids, tags, styles = (torch.from_numpy(part).long() for part in self.batches[index])
        words = ids[..., 0]
        words[(words > COMMON_WORDS) & (torch.rand(words.shape) < self.word_dropout)] = 0
        return {"input_ids": ids, "labels": tags.transpose(1, 2).contiguous(), "style_ids": styles}


def _new_tokenizer(counts: Counter[str], size: int) -> PreTrainedTokenizerFast:
    lowered: Counter[str] = Counter()
    for word, count in counts.items():
        lowered[plain(word)] += count
    words = list(dict.fromkeys([*SPECIAL_WORDS, *(word for word, _ in lowered.most_common())]))
    tokenizer = Tokenizer(models.WordLevel({w: i for i, w in enumerate(words[:size])}, UNKNOWN))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    return PreTrainedTokenizerFast(tokenizer_object=tokenizer, unk_token=UNKNOWN)


def train(args: Arguments) -> TinyEditorModel:
    args.check_files()
    set_seed(args.seed)
    dictionary = zlib.compress(DICTIONARY.read_bytes(), 9)
    with ProcessPoolExecutor(args.readers) as pool:
        words: Counter[str] = Counter()
        tags: Counter[str] = Counter()
        for more_words, more_tags in pool.map(_count, args.train_files):
            words += more_words
            tags += more_tags
        tokenizer = (
            PreTrainedTokenizerFast.from_pretrained(args.base)
            if args.base
            else _new_tokenizer(words, args.vocab_size)
        )
        common = (tag for tag, count in tags.most_common() if count >= args.min_tag_count)
        config = TinyEditorConfig(
            styles=list(next(_examples(args.train_files[0]))["tags"]),
            tags=list(dict.fromkeys([KEEP, UNSURE, *common])),
            vocab_size=len(tokenizer),
            dictionary_size=len(dictionary),
        )
        encode = partial(
            _encode, config=config, vocabulary=tokenizer.get_vocab(), dictionary=dictionary
        )
        examples = SentenceBatches(list(pool.map(encode, args.train_files)), args)
    model = TinyEditorModel(config)
    model.dictionary.copy_(torch.frombuffer(bytearray(dictionary), dtype=torch.uint8))
    if args.base:
        base = TinyEditorModel.from_pretrained(args.base)
        for name in ("embeddings", "norm", "gru"):
            getattr(model, name).load_state_dict(getattr(base, name).state_dict())
    trainer = Trainer(model, args, data_collator=only_item, train_dataset=examples)
    trainer.train(resume_from_checkpoint=args.resume_from_checkpoint)
    model = trainer.accelerator.unwrap_model(model, keep_fp32_wrapper=False).cpu()
    if args.quantize:
        use_int8(model)
        model.config.quantized = True
    if trainer.is_world_process_zero():
        model.save_pretrained(args.output_dir)
        tokenizer.save_pretrained(args.output_dir)
    return model
