"""The share of cases that a model converts exactly, by file.

python benchmarks/tense_cases.py [CASES ...] [--model MODEL] [--show]

CASES is JSON Lines, or a .txt file such as benchmarks/fresh_tense_cases.txt. By default they are
the tidy cases, the forms and stories, and the known faults.
"""

import argparse
import json
import runpy
from itertools import groupby
from pathlib import Path

from hf_style import Rewriter
from hf_style.tense.styles import STYLES

ROOT = Path(__file__).parents[1]
DATA = ROOT.parent / "shared/data"
CASES = ("tense/cases.jsonl", "grammar/tense-forms.jsonl", "faults/sentences.jsonl")
FORMAT = runpy.run_path(str(ROOT / "tests/tense_cases.py"))


def read_cases(path: Path) -> list[tuple[str, str, list[str]]]:
    """Each case's target with its flags, its text and its right answers."""
    if path.suffix == ".txt":
        return [(request, text, accept) for text, request, accept, _ in FORMAT["read_cases"](path)]
    cases = map(json.loads, path.read_bytes().splitlines())
    return [
        (" ".join([case["to"], *case.get("flags", ())]), case["text"], case["accept"])
        for case in cases
        if case["to"] in STYLES
    ]


def score(rewriter: Rewriter, path: Path, show: bool) -> None:
    scores: dict[str, list[bool]] = {}
    for request, group in groupby(sorted(read_cases(path)), lambda case: case[0]):
        _, texts, answers = zip(*group, strict=True)
        results = rewriter.rewrite_many(texts, **FORMAT["options_of"](request))
        for text, accept, result in zip(texts, answers, results, strict=True):
            for name in ("all", "doubted" if result.doubts else "not doubted"):
                scores.setdefault(name, []).append(result.text in accept)
            if show and result.text not in accept:
                print(f"{request} {text!r}\n    {result.text!r} {result.confidence}")
    shares = (f"{name} {sum(marks)}/{len(marks)}" for name, marks in sorted(scores.items()))
    print(f"{path.name}: {sum(scores['all']) / len(scores['all']):.1%} ({', '.join(shares)})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", type=Path, default=[DATA / name for name in CASES])
    parser.add_argument("--show", action="store_true", help="print the wrong answers")
    parser.add_argument("--model", default="tense")
    arguments = parser.parse_args()
    rewriter = Rewriter.from_pretrained(arguments.model)
    for path in arguments.cases:
        score(rewriter, path, arguments.show)


if __name__ == "__main__":
    main()
