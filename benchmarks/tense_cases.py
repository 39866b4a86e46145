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
OPTIONS = {"--from": "source", "--time-words": "time_words"}


def read_cases(path: Path) -> list[dict]:
    if path.suffix != ".txt":
        cases = [json.loads(line) for line in path.read_bytes().splitlines()]
        return [case for case in cases if case["to"] in STYLES]
    cases = runpy.run_path(str(ROOT / "tests/tense_cases.py"))["read_cases"](path)
    return [
        {"text": text, "to": to.split()[0], "flags": to.split()[1:], "accept": right}
        for text, to, right, _ in cases
    ]


def request(case: dict) -> list[str]:
    return [case["to"], *case.get("flags", ())]


def options(flags: list[str]) -> dict:
    found: dict = {"bullets": "--bullets" in flags}
    return found | {name: flags[flags.index(f) + 1] for f, name in OPTIONS.items() if f in flags}


def score(rewriter: Rewriter, path: Path, show: bool) -> None:
    scores: dict[str, list[bool]] = {}
    for (to, *flags), group in groupby(sorted(read_cases(path), key=request), request):
        cases = list(group)
        results = rewriter.rewrite_many([case["text"] for case in cases], to=to, **options(flags))
        for case, result in zip(cases, results, strict=True):
            right = result.text in case["accept"]
            for name in ("all", "doubted" if result.doubts else "not doubted"):
                scores.setdefault(name, []).append(right)
            if show and not right:
                print(f"{to} {case['text']!r}\n    {result.text!r} {result.confidence}")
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
