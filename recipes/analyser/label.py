"""Label sentences with the teacher. Several shards can share one GPU."""

import argparse
import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from teacher import END, PAD, START, Teacher
from tokenizers import Tokenizer

from hf_style.english.parser import MAX_WORDS
from hf_style.english.tokenizer import tokenize
from hf_style.training.trees import Tree

MAX_PIECES = 300
SENTENCES_AT_ONCE = 100_000
_INNER_HYPHEN = re.compile(r"(?<=[^\W\d_])(-)(?=[^\W\d_])|(?<=\d)(-)(?=\w)")


class Sentence:
    """As the teacher was trained to see it: in `parts`, with compounds split at their hyphens."""

    def __init__(self, line: str, encode) -> None:
        self.source, text = line.rstrip("\n").split("\t")
        tokens = tokenize(text)
        self.words = [token.shown for token in tokens]
        self.word_of_part: list[int] = []
        self.ids, self.owners = [START], [0]
        for index, token in enumerate(tokens):
            space = " " if index and tokens[index - 1].end < token.start else ""
            shown = token.shown
            parts = filter(None, _INNER_HYPHEN.split(shown)) if "-" in shown else [shown]
            for part in parts:
                self.word_of_part.append(index)
                ids = encode(space + part.replace("—", "--"))
                self.ids += ids
                self.owners += [len(self.word_of_part)] * len(ids)
                space = ""
        self.ids.append(END)

    def tree(self, tags: list[str], heads: list[int], deps: list[str], entities: list[str]) -> Tree:
        """From the labels of the parts. A compound takes those of its highest part."""
        _deprojectivize(heads, deps)
        if len(heads) > len(self.words):
            highest: dict[int, int] = {}
            for part in sorted(range(len(heads)), key=lambda part: (_depth(heads, part), -part)):
                highest.setdefault(self.word_of_part[part], part)
            parts = [highest[word] for word in range(len(self.words))]
            heads = [self.word_of_part[heads[part]] for part in parts]
            tags, deps, entities = ([column[p] for p in parts] for column in (tags, deps, entities))
        return Tree(self.source, self.words, tags, heads, deps, entities)


def _depth(heads: list[int], word: int) -> int:
    depth = 0
    while heads[word] != word:
        word, depth = heads[word], depth + 1
    return depth


def _deprojectivize(heads: list[int], deps: list[str]) -> None:
    """A relation "a||b" belongs lower down, on the nearest word whose relation is b."""
    for word in [word for word, dep in enumerate(deps) if "||" in dep]:
        deps[word], wanted = deps[word].split("||")
        queue = [heads[word]]
        for parent in queue:
            queue += [
                c for c, head in enumerate(heads) if head == parent and c not in (parent, word)
            ]
        heads[word] = next((other for other in queue[1:] if deps[other] == wanted), heads[word])


def label(teacher: Teacher, sentences: list[Sentence], batch_pieces: int) -> Iterator[Tree]:
    tag_names = teacher.labels["tagger"]
    dep_names = [move[2:] for move in teacher.labels["parser"]] + ["ROOT"]
    entity_names = [move[2:] or "O" for move in teacher.labels["ner"]]
    sentences = sorted(sentences, key=lambda sentence: -len(sentence.ids))
    while sentences:
        width = len(sentences[0].ids)
        batch, sentences = sentences[: batch_pieces // width], sentences[batch_pieces // width :]
        ids, owners = np.full((len(batch), width), PAD), np.zeros((len(batch), width), int)
        for row, sentence in enumerate(batch):
            ids[row, : len(sentence.ids)] = sentence.ids
            owners[row, : len(sentence.owners)] = sentence.owners
        columns = teacher(torch.from_numpy(ids), torch.from_numpy(owners))
        for sentence, *rows in zip(batch, *columns, strict=True):
            tags, heads, moves, entities = (row[: len(sentence.word_of_part)] for row in rows)
            yield sentence.tree(
                [tag_names[tag] for tag in tags],
                heads,
                [dep_names[move] for move in moves],
                [entity_names[entity] for entity in entities],
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("teacher", "sentences", "output"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--shard", type=int, default=0)
    parser.add_argument("--shards", type=int, default=1)
    args = parser.parse_args()
    gpu = torch.cuda.is_available()
    torch.backends.cuda.enable_cudnn_sdp(False)  # it compiles anew for every shape
    teacher = Teacher(args.teacher, "cuda" if gpu else "cpu")
    tokenizer = Tokenizer.from_file(str(args.teacher / "tokenizer.json"))
    encode = cache(lambda word: tokenizer.encode(word).ids)
    with (
        args.sentences.open(encoding="utf-8") as file,
        args.output.open("w", encoding="utf-8") as output,
    ):
        lines = islice(file, args.shard, None, args.shards)
        while chunk := [Sentence(line, encode) for line in islice(lines, SENTENCES_AT_ONCE)]:
            fitting = [
                s for s in chunk if 0 < len(s.words) <= MAX_WORDS and len(s.ids) <= MAX_PIECES
            ]
            output.writelines(
                tree.line() for tree in label(teacher, fitting, 100_000 if gpu else 1000)
            )


if __name__ == "__main__":
    main()
