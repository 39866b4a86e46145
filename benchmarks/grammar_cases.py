"""Score a grammatical attribute on files of cases: python benchmarks/grammar_cases.py FILE ...

A .jsonl file has `text`, `to`, `accept`, and perhaps `flags` and `category`. In any other file a
line is `STYLE [FLAGS] | text | answer | ...`, with no answer where the text must stay.
"""

import argparse
import json
import shlex
from collections import Counter, defaultdict
from pathlib import Path

from hf_style import Rewriter


def read_cases(path):
    lines = [line for line in path.read_text("utf-8").splitlines() if line and line[0] != "#"]
    if path.suffix == ".jsonl":
        return [json.loads(line) for line in lines]
    cases = []
    for line in lines:
        request, text, *accept = (part.replace("\\n", "\n") for part in line.split(" | "))
        to, *flags = shlex.split(request)
        cases.append({"text": text, "to": to, "flags": flags, "accept": accept or [text]})
    return cases


def keywords(to, flags):
    """The command's flags as `Rewriter` takes them."""
    options, flags = {"to": [to]}, list(flags)
    while flags:
        name = flags.pop(0).removeprefix("--").replace("-", "_")
        value = flags.pop(0) if flags and not flags[0].startswith("--") else True
        if name == "to":
            options["to"].append(value)
        else:
            options["source" if name == "from" else name] = value
    return options


def rewrite_cases(rewriter, cases, **options):
    by_request = defaultdict(list)
    for index, case in enumerate(cases):
        by_request[case["to"], tuple(case.get("flags", ()))].append(index)
    results = {}
    for request, indices in by_request.items():
        texts = [cases[index]["text"] for index in indices]
        found = rewriter.rewrite_many(texts, **keywords(*request), **options)
        results.update(zip(indices, found, strict=True))
    return [results[index] for index in range(len(cases))]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--model", help="default: each style's own")
    parser.add_argument("--min-confidence", type=float)
    parser.add_argument("--quiet", action="store_true", help="don't print the misses")
    args = parser.parse_args()
    rewriter = Rewriter.from_pretrained(args.model) if args.model else Rewriter()
    for path in args.files:
        cases, missed = read_cases(path), Counter()
        results = rewrite_cases(rewriter, cases, min_confidence=args.min_confidence)
        for case, result in zip(cases, results, strict=True):
            if result.text in case["accept"]:
                continue
            missed["wrong" if result.changed else "left as typed"] += 1
            if not args.quiet:
                print(f"[{case.get('category', case['to'])}] {case['text']}")
                print(f"  got  {result.text if result.changed else '(as typed)'}", *result.warnings)
                print(f"  want {case['accept'][0]}")
        right = len(cases) - missed.total()
        print(
            f"{path.name}: {right} of {len(cases)} exact ({right / len(cases):.1%})", dict(missed)
        )


if __name__ == "__main__":
    main()
