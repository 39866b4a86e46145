"""Rewrite the Yelp test sentences through `Rewriter`, and score them with the shared scorer.

    python benchmarks/sentiment.py [--dev] [--backend torch] MODEL [MODEL ...]

Every sentence gets an answer, as from the published systems. Tune with --dev only.
The rewrites are left in runs/rewrites.
"""

import argparse
import subprocess
import sys
from pathlib import Path

from hf_style import Rewriter

SHARED = Path(__file__).resolve().parents[2] / "shared"
OUTPUTS = Path("runs/rewrites")
PER_LABEL = 500


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+")
    parser.add_argument("--backend")
    parser.add_argument("--dev", action="store_true")
    args = parser.parse_args()
    split = "dev" if args.dev else "test"
    OUTPUTS.mkdir(parents=True, exist_ok=True)
    prefixes = [OUTPUTS / f"{Path(model).name}-{split}" for model in args.models]
    for model, prefix in zip(args.models, prefixes, strict=True):
        rewriter = Rewriter.from_pretrained(model, backend=args.backend)
        for label, target in enumerate(("positive", "negative")):
            texts = (SHARED / f"data/yelp/sentiment.{split}.{label}").read_text().splitlines()
            results = rewriter.rewrite_many(texts[:PER_LABEL], to=target, min_confidence=0)
            Path(f"{prefix}.{label}").write_text("".join(f"{own.text}\n" for own in results))
    scorer = [sys.executable, "-B", SHARED / "tools/score_sentiment.py"]
    subprocess.run([*scorer, *["--dev"] * args.dev, *prefixes], check=True)


if __name__ == "__main__":
    main()
