"""From the analyser's trees, examples that teach the tiny editor syntax before it learns tense.

In place of three target styles, each word is tagged with its Penn tag, its relation, and what a
change of tense needs to know of it.
"""

import json
import random
import sys
from pathlib import Path

from hf_style.models.tiny.features import BULLET, LIST_ITEM, PROSE, QUOTATION, WORD
from hf_style.training.trees import Tree

FINITE = ("VBD", "VBZ", "VBP", "MD")
SUBJECTS = ("nsubj", "nsubjpass", "csubj")
PLURALS = ("you", "we", "they", "these", "those", "both", "many", "few", "several", "some")
CLAUSES = ("ROOT", "conj", "ccomp", "relcl", "advcl")


def number(tree: Tree, verb: int) -> str:
    children = [child for child, head in enumerate(tree.heads) if head == verb != child]
    wanted = ("attr",) if any(tree.deps[child] == "expl" for child in children) else SUBJECTS
    subject = next((child for child in children if tree.deps[child] in wanted), None)
    if subject is None:
        return (
            "shared-" + number(tree, tree.heads[verb]).split("-")[-1]
            if tree.deps[verb] == "conj"
            else "none"
        )
    if tree.tags[subject] in ("WDT", "WP") and tree.deps[verb] == "relcl":
        subject = tree.heads[verb]
    word = tree.words[subject].lower()
    joined = any(h == subject and w == "and" for h, w in zip(tree.heads, tree.words, strict=True))
    plural = joined or word in PLURALS or tree.tags[subject] in ("NNS", "NNPS")
    return "I" if word == "i" else "plural" if plural else "singular"


def role(tree: Tree, index: int) -> str:
    """A finite verb's kind of clause and its subject's number; any other word's kind of head."""
    head = tree.heads[index]
    if tree.tags[index] not in FINITE:
        return ("after-" if head < index else "before-") + tree.tags[head][:2] * (
            tree.tags[head][0] in "NV"
        )
    verb = head if tree.deps[index] in ("aux", "auxpass") else index
    return f"{tree.deps[verb] if tree.deps[verb] in CLAUSES else 'other'}-{number(tree, verb)}"


def example(tree: Tree) -> dict:
    start = random.choice(
        [PROSE, LIST_ITEM, BULLET]
        if "bullet" in tree.source
        else [PROSE] * 30 + [LIST_ITEM, BULLET]
    )
    rows, quoted = [[start, "keep", "keep", "keep"]], False
    hides_speech = tree.words.count('"') % 2 == 0 and tree.words[0] + tree.words[-1] != '""'
    for index, word in enumerate(tree.words):
        labels = [tree.tags[index], tree.deps[index], role(tree, index)]
        if word == '"' and hides_speech:
            quoted = not quoted
            rows += [[QUOTATION, "keep", "keep", "keep"]] * quoted
        elif quoted:
            continue
        elif (
            len(rows) > 1
            and rows[-1][0][-1].isalpha()
            and word.lower() in ("n't", "'s", "'m", "'re", "'ve", "'ll", "'d")
        ):
            joined = rows[-1][0] + word
            rows[-1] = [joined, *(rows[-1][1:] if word == "n't" else labels)]
        else:
            rows += ([part, *labels] for part in ([word] if word.isalpha() else WORD.findall(word)))
    words, *columns = zip(*rows, strict=True)
    return {
        "words": words,
        "tags": dict(zip(("tag", "relation", "role"), columns, strict=True)),
        "style": None,
    }


if __name__ == "__main__":
    random.seed(0)
    with Path(sys.argv[1]).open(encoding="utf-8") as trees, Path(sys.argv[2]).open("w") as output:
        output.writelines(json.dumps(example(Tree.from_line(line))) + "\n" for line in trees)
