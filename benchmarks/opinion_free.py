"""The share of model-written sentences without an opinion that a model leaves as typed."""

import argparse
from pathlib import Path

from hf_style import Rewriter

SENTENCES = Path(__file__).with_suffix(".txt")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+")
    texts = SENTENCES.read_text(encoding="utf-8").splitlines()
    for model in parser.parse_args().models:
        rewriter = Rewriter.from_pretrained(model)
        for to in ("positive", "negative"):
            changed = [r.text for r in rewriter.rewrite_many(texts, to=to) if r.changed]
            print(f"{model}, to {to}: {len(texts) - len(changed)} of {len(texts)} stay", changed)


if __name__ == "__main__":
    main()
