"""The share of cases that a model converts exactly, by category.

python benchmarks/tense_cases.py [CASES] [--model MODEL] [--show]

CASES is JSON Lines, or a .txt file such as benchmarks/fresh_tense_cases.txt.
"""

import argparse
import json
import runpy
from pathlib import Path

from hf_style import Rewriter

CASES = Path(__file__).parents[2] / "shared/data/tense/cases.jsonl"


def read_cases(path: Path) -> list[dict]:
    if path.suffix != ".txt":
        return [json.loads(line) for line in path.read_bytes().splitlines()]
    cases = runpy.run_path(str(Path(__file__).parents[1] / "tests/tense_cases.py"))["read_cases"](
        path
    )
    return [
        {"text": text, "to": to, "accept": right, "category": to} for text, to, right, _ in cases
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="?", type=Path, default=CASES)
    parser.add_argument("--show", action="store_true", help="print the wrong answers")
    parser.add_argument("--model", default="tense")
    arguments = parser.parse_args()
    rewriter = Rewriter.from_pretrained(arguments.model)
    scores: dict[str, list[bool]] = {}
    for case in read_cases(arguments.cases):
        result = rewriter.rewrite(case["text"], to=case["to"])
        answer, band = result.text, f"confidence {'>=' if result.confidence >= 0.8 else '<'} 0.8"
        for name in (case["category"], band, "all"):
            scores.setdefault(name, []).append(answer in case["accept"])
        if arguments.show and answer not in case["accept"]:
            print(f"{case['text']!r}\n    {answer!r}")
    for name, marks in sorted(scores.items()):
        print(f"{name}: {sum(marks)}/{len(marks)} = {sum(marks) / len(marks):.1%}")


if __name__ == "__main__":
    main()
