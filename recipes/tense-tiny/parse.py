"""Choose sentences from the analyser's corpus, favouring the hard ones, and parse them."""

import argparse
import random
import re
from pathlib import Path

from hf_style.english.analyser import load_analyser
from hf_style.training.trees import Tree

SHARES = {"everyday": 0.06, "fiction": 0.12, "framenet": 0.1, "web": 0.2, "wordnet": 0.25}
SHARES |= {"aid": 0.5, "work": 0.2, "methods": 0.25, "heading": 0.4, "quotation": 0.1, "test": 0}
OTHER_SHARE, MAX_WORDS, SENTENCES_AT_ONCE = 0.12, 22, 4000
_HARD = re.compile(
    r"\b(?:will|won't|would|could|must|may|might|if|when|until|who|and|but|has|had)\b|'(?:ll|d)|\?",
    re.IGNORECASE,
)


def is_chosen(source: str, text: str) -> bool:
    boost = 2.5 if source == "everyday" and _HARD.search(text) else 1
    return random.random() < boost * SHARES.get(source, OTHER_SHARE) and text.count(" ") < MAX_WORDS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("sentences", "output"):
        parser.add_argument(name, type=Path)
    args = parser.parse_args()
    random.seed(0)
    with args.sentences.open(encoding="utf-8") as file:
        rows = [row for line in file if is_chosen(*(row := line.rstrip("\n").split("\t")))]
    with args.output.open("w", encoding="utf-8") as output:
        for start in range(0, len(rows), SENTENCES_AT_ONCE):
            sources, texts = zip(*rows[start : start + SENTENCES_AT_ONCE], strict=True)
            for source, parse in zip(sources, load_analyser().parse(texts), strict=True):
                words = [
                    (w.token.shown, w.tag, w.head.index, w.dep, w.entity or "O") for w in parse
                ]
                output.write(Tree(source, *map(list, zip(*words, strict=True))).line())


if __name__ == "__main__":
    main()
