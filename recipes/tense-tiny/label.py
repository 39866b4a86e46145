"""Tag sentences with what the tense grammar does to them, as examples for the tiny editor.

The sentences come from the analyser's trees, which saves parsing most of them again.
"""

import argparse
import json
import random
import re
from itertools import islice
from pathlib import Path

import numpy as np
from alignment import tags_between

from hf_style.core.edits import apply_edits
from hf_style.core.results import DOUBTFUL
from hf_style.core.sentence import Sentence
from hf_style.english.analyser import load_analyser
from hf_style.english.parser import Parser, Prediction
from hf_style.models.tiny.features import runs_of
from hf_style.models.tiny.tags import KEEP, UNSURE
from hf_style.tense.analysis import Analysis, analyse
from hf_style.tense.conversion import Conversion, convert
from hf_style.tense.styles import TENSES
from hf_style.text.sentences import split_sentences
from hf_style.training.trees import TAGS, Tree

MAX_WORDS, SENTENCES_AT_ONCE = 45, 500
_ONE_HOT = dict(zip(TAGS, np.eye(len(TAGS), dtype=np.float32), strict=True))


class StoredTrees(Parser):
    """Gives the stored tree of the same words, and else the analyser's."""

    def __init__(self) -> None:
        super().__init__(TAGS)
        self.known: dict[tuple[str, ...], Prediction] = {}

    def remember(self, trees: list[Tree]) -> None:
        self.known.clear()
        for tree in trees:
            stopped = [_with_stop(tree, stop) for stop in ".?" if tree.tags[-1] != "."]
            for _, words, tags, heads, deps, entities in (tree, *stopped):
                certain = [1.0] * len(words)
                self.known[_key(words)] = Prediction(
                    np.array([_ONE_HOT[tag] for tag in tags]),
                    *(heads, deps, [name * (name != "O") for name in entities], certain, certain),
                )

    def _predict(self, sentences: list[list[str]]) -> list[Prediction]:
        if new := [words for words in sentences if _key(words) not in self.known]:
            self.known.update(zip(map(_key, new), load_analyser()._predict(new), strict=True))
        return [self.known[_key(words)] for words in sentences]


def _key(words: list[str]) -> tuple[str, ...]:
    return tuple(map(str.lower, words))


def _with_stop(tree: Tree, stop: str) -> Tree:
    last = (stop, ".", tree.deps.index("ROOT"), "punct", "O")
    return Tree(
        tree.source, *([*column, more] for column, more in zip(tree[1:], last, strict=True))
    )


def text_of(tree: Tree) -> str:
    text = ""
    for word, tag, before in zip(tree.words, tree.tags, ["``", *tree.tags], strict=False):
        closes = tag in (".", ",", "''", "-RRB-", "POS") or word in (
            ";",
            ":",
            "%",
            "n't",
            "na",
            "ta",
        )
        clitic = word[0] == "'" and word[1:].isalpha()
        text += word if closes or clitic or before in ("``", "-LRB-", "$") else " " + word
    text = re.sub(r"\b([Cc]an) not\b", r"\1not", text)
    if tree.source.endswith(("casual", "clipped")) and random.random() < 0.5:
        text = re.sub(r"(?<=n)'(?=t)|(?<=\bi)'(?=m|ve)|(?<=he)'(?=s)|(?<=you)'(?=re)", "", text)
    return text


def tags_of(sentence: Sentence, words: list[str], conversion: Conversion) -> list[str]:
    rewrites = (
        split_sentences(apply_edits(sentence.text, conversion.edits)) if conversion.edits else []
    )
    tags = [KEEP] * (len(words) - 1)
    if len(rewrites) == 1:
        target = runs_of(rewrites[0])[0].words
        tags = tags_between(tuple(words[1:]), tuple(target[1:]), sentence.british)
    doubtful = conversion.confidence < DOUBTFUL or len(rewrites) > 1
    return [UNSURE if doubtful or UNSURE in tags else KEEP, *tags]


def example(analysis: Analysis, bullets: bool) -> dict:
    words = runs_of(analysis.sentence, bullets)[0].words
    tags = {to: tags_of(analysis.sentence, words, convert(analysis, to)) for to in TENSES}
    return {"words": words, "tags": tags, "style": analysis.tense}


def analyses(parser: Parser, texts: list[str], bullets: bool) -> list[Analysis]:
    sentences = [found[0] for found in map(split_sentences, texts) if len(found) == 1]
    return analyse(parser, sentences, bullets=bullets)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("trees", "output"):
        parser.add_argument(name, type=Path)
    args = parser.parse_args()
    random.seed(0)
    stored = StoredTrees()
    with args.trees.open(encoding="utf-8") as file, args.output.open("w") as output:
        trees = (tree for tree in map(Tree.from_line, file) if len(tree.words) <= MAX_WORDS)
        while batch := list(islice(trees, SENTENCES_AT_ONCE)):
            stored.remember(batch)
            texts: dict[bool, list[str]] = {False: [], True: []}
            for tree in batch:
                listed = tree.source.endswith(("bullet", "phrase")) or "heading" in tree.source
                marker = "- " if random.random() < (0.4 if listed else 0.03) else ""
                texts[random.random() < (0.5 if listed else 0.03)].append(marker + text_of(tree))
            for bullets, group in texts.items():
                for analysis in analyses(stored, group, bullets):
                    output.write(json.dumps(example(analysis, bullets)) + "\n")


if __name__ == "__main__":
    main()
