"""Check `hf-style evaluate` against the table of published Yelp systems in the shared data.

    python benchmarks/published.py [--shared ../shared] [more options of `hf-style evaluate`]

Fails if a figure, rounded as the table's are, is more than 1% from the table's.
"""

import argparse
import contextlib
import io
import json
import re
import time
from pathlib import Path

from hf_style import cli

COLUMNS = ("accuracy", "ref_bleu", "self_bleu", "perplexity", "g")
TOLERANCE = 0.01


def read_table(readme: Path) -> dict[str, list[float]]:
    rows = re.findall(
        r"^\| ([^|]+) \|((?: [\d.]+ \|){5})$", readme.read_text("utf-8"), re.MULTILINE
    )
    return {
        "copy" if "copying" in name else name: [float(cell) for cell in cells.split("|")[:-1]]
        for name, cells in rows
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path(__file__).parents[2] / "shared")
    parser.add_argument("--save", type=Path, help="a file for the whole result, as JSON")
    arguments, options = parser.parse_known_args()
    yelp = arguments.shared / "data" / "yelp"
    expected = read_table(yelp.parent / "README.md")
    systems = [f"--outputs={yelp / 'published' / name}" for name in expected if name != "copy"]

    start = time.monotonic()
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        cli.main(["evaluate", f"--data={yelp}", "--json", *systems, *options])
    if arguments.save:
        arguments.save.write_text(printed.getvalue(), "utf-8")
    result = json.loads(printed.getvalue())

    gaps = {}
    print(f"| system | {' | '.join(COLUMNS)} |\n{'|---' * (len(COLUMNS) + 1)}|")
    for name, figures in expected.items():
        ours = [round(result["systems"][name][column], 1) for column in COLUMNS]
        print(f"| {name} | {' | '.join(map(str, ours))} |")
        for column, found, figure in zip(COLUMNS, ours, figures, strict=True):
            gaps[f"{column} of {name}"] = abs(found / figure - 1)
    worst = max(gaps, key=gaps.__getitem__)
    print(f"\n{result['signature']}\n{time.monotonic() - start:.0f} s")
    print(f"{sum(gap == 0 for gap in gaps.values())} of {len(gaps)} figures are equal.")
    print(f"The largest gap is {gaps[worst]:.2%}, in the {worst}.")
    if gaps[worst] > TOLERANCE:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
