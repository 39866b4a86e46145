"""Reviews as people type them: the share flipped, the share with every fact kept, and self-BLEU.

python benchmarks/typed_reviews.py [CASES.jsonl] [--model MODEL] [--show]
"""

import argparse
import json
import runpy
from pathlib import Path

import sacrebleu

from hf_style import Rewriter

SHARED = Path(__file__).resolve().parents[2] / "shared"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "cases", nargs="?", type=Path, default=SHARED / "data/sentiment/cases.jsonl"
    )
    parser.add_argument("--model", default="tone")
    parser.add_argument("--show", action="store_true", help="print the rewrites")
    args = parser.parse_args()
    scorer = runpy.run_path(str(SHARED / "tools/score_sentiment.py"))
    cases = [json.loads(line) for line in args.cases.read_bytes().splitlines()]
    rewriter = Rewriter.from_pretrained(args.model)
    outputs = [rewriter.rewrite(case["text"], to=case["to"]).text for case in cases]
    plain = [scorer["plain"](text) for text in outputs]
    flipped = scorer["accuracy"](plain, [int(case["to"] == "positive") for case in cases])
    kept = [all(own in text for own in c["keep"]) for c, text in zip(cases, outputs, strict=True)]
    bleu = sacrebleu.corpus_bleu(plain, [[scorer["plain"](case["text"]) for case in cases]]).score
    if args.show:
        print("\n".join(outputs))
    print(
        f"flipped {flipped:.1f}, facts kept {100 * sum(kept) / len(kept):.1f}, self-BLEU {bleu:.1f}"
    )


if __name__ == "__main__":
    main()
