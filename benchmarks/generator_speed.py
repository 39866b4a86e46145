"""The generator with its verifier: the int8 runtime beside the same models in plain Transformers.

    python benchmarks/generator_speed.py [--model MODEL] [--sentences N]

Each is a whole process, after a first run has converted the model. Both run the same search.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path

SENTENCES = Path(__file__).resolve().parents[2] / "shared/data/sentiment/uci.jsonl"


def rewrite(model, texts, *flags):
    """The rewrites, the seconds on the clock and the seconds of processor time."""
    command = [sys.executable, "-m", "hf_style", "rewrite", "--model", model, "--to", "positive"]
    started, before = time.perf_counter(), os.times()
    done = subprocess.run(
        [*command, "--min-confidence", "0", *flags, *texts],
        capture_output=True,
        text=True,
        check=True,
    )
    used = sum(os.times()[2:4]) - sum(before[2:4])
    return done.stdout.splitlines(), time.perf_counter() - started, used


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="tone")
    parser.add_argument("--sentences", type=int, default=200)
    args = parser.parse_args()
    rows = map(json.loads, SENTENCES.read_bytes().splitlines())
    texts = [row["text"] for row in rows if row["to"] == "positive" and row["text"][0] != "-"]
    texts = texts[: args.sentences]
    rewrite(args.model, texts[:1])
    fast, plain = rewrite(args.model, texts), rewrite(args.model, texts, "--backend", "torch")
    for name, (_, clock, used) in (("int8", fast), ("transformers", plain)):
        print(f"{name}: {clock:.1f} s, {used:.1f} s of processor time")
    same = sum(first == second for first, second in zip(fast[0], plain[0], strict=True))
    print(
        f"{plain[1] / fast[1]:.1f} times as fast ({plain[2] / fast[2]:.1f} by processor time); "
        f"{same} of {len(texts)} rewrites are the same"
    )


if __name__ == "__main__":
    main()
