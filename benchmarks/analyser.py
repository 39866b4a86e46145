"""The analyser beside spaCy's small model: on gold treebanks, and against its teacher's trees.

    python benchmarks/analyser.py [--trees FILE] [--model FOLDER]

Universal Dependencies draws its arcs otherwise, so only tags are scored on EWT.
"""

import argparse
import gzip
import time
from pathlib import Path

import numpy as np

from hf_style.english.analyser import BUNDLED, Analyser
from hf_style.english.spacy_parser import SpacyParser
from hf_style.english.tokens import stand_in
from hf_style.training.trees import Tree

EWT = Path(__file__).resolve().parents[2] / "shared/data/ud/en_ewt-ud-dev.conllu.gz"


def parsed(parser, sentences):
    parses = parser.parse_tokens([[stand_in(w, 0, 0) for w in words] for words in sentences])
    return [word for parse in parses for word in parse]


def against_ewt(parser):
    blocks = gzip.decompress(EWT.read_bytes()).decode().strip().split("\n\n")
    rows = [[line.split("\t") for line in block.split("\n")] for block in blocks]
    rows = [[row for row in block if row[0].isdigit()] for block in rows]
    started = time.process_time()
    words = parsed(parser, [[row[1] for row in block] for block in rows])
    rate = len(words) / (time.process_time() - started)
    pairs = list(zip((w.tag for w in words), (row[4] for b in rows for row in b), strict=True))
    verbs = [ours == gold for ours, gold in pairs if "VB" in ours + gold]
    tags = np.mean([ours == gold for ours, gold in pairs])
    return f"EWT tags {tags:.1%}, verb tags {np.mean(verbs):.1%}, {rate:.0f} words a CPU second"


def against_teacher(parser, trees):
    words = parsed(parser, [tree.words for tree in trees])
    labels = [row for tree in trees for row in zip(tree.tags, tree.heads, tree.deps, strict=True)]
    right = [
        (word.tag == tag, (word.head.index, word.dep) == (head, dep))
        for word, (tag, head, dep) in zip(words, labels, strict=True)
        if dep != "punct"
    ]
    tags, arcs = np.mean(right, 0)
    return f"the teacher's tags {tags:.1%}, labelled arcs {arcs:.1%}, on {len(right)} words"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trees", type=Path, help="validation trees from recipes/analyser")
    parser.add_argument("--model", type=Path, default=BUNDLED)
    args = parser.parse_args()
    for name, model in (("analyser", Analyser(args.model)), ("en_core_web_sm", SpacyParser())):
        print(f"{name}: {against_ewt(model)}")
        if args.trees:
            lines = args.trees.read_text(encoding="utf-8").splitlines()
            print(f"{name}: {against_teacher(model, list(map(Tree.from_line, lines)))}")


if __name__ == "__main__":
    main()
