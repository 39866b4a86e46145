"""The share of cases that tense-rules converts exactly, by category.

python benchmarks/tense_rules_cases.py [CASES.jsonl] [--show]
"""

import argparse
import json
from pathlib import Path

from hf_style import Rewriter

CASES = Path(__file__).parents[2] / "shared/data/tense/cases.jsonl"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="?", type=Path, default=CASES)
    parser.add_argument("--show", action="store_true", help="print the wrong answers")
    arguments = parser.parse_args()
    rewriter = Rewriter.from_pretrained("tense-rules")
    scores: dict[str, list[bool]] = {}
    for case in map(json.loads, arguments.cases.read_bytes().splitlines()):
        answer = rewriter.rewrite(case["text"], to=case["to"]).text
        scores.setdefault(case["category"], []).append(answer in case["accept"])
        if arguments.show and answer not in case["accept"]:
            print(f"{case['text']!r}\n    {answer!r}")
    scores["all"] = [mark for marks in scores.values() for mark in marks]
    for name, marks in scores.items():
        print(f"{name}: {sum(marks)}/{len(marks)} = {sum(marks) / len(marks):.1%}")


if __name__ == "__main__":
    main()
