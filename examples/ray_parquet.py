"""Rewrite a column of Parquet files on Ray Data, on one machine or a cluster.

    pip install "ray[data]"
    python examples/ray_parquet.py reviews/ rewritten/ --to past --workers 8

The rows are those that `hf-style rewrite` writes, in any order. To join a running cluster, set
RAY_ADDRESS; each node needs hf-style, and both paths must be on storage that all of them see.
"""

import argparse
import os
from pathlib import Path

import pyarrow as pa
import ray

from hf_style import Rewriter


class RewriteColumn:
    """Ray makes one in each worker. A `Rewriter` travels as its model's name, and loads there."""

    def __init__(self, rewriter: Rewriter, column: str, to: list[str]) -> None:
        self.rewriter, self.column, self.to = rewriter, column, to

    def __call__(self, batch: pa.Table) -> pa.Table:
        texts = batch[self.column].to_pylist()
        results = self.rewriter.rewrite_many((t for t in texts if t is not None), to=self.to)
        rewrites = [None if text is None else next(results).text for text in texts]
        return batch.append_column("rewrite", pa.array(rewrites, pa.string()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("input", help="a Parquet file, or a folder of them")
    parser.add_argument("output", help="a new folder")
    parser.add_argument("--to", action="append", required=True)
    parser.add_argument("--model", help="default: by --to")
    parser.add_argument("--column", default="text")
    parser.add_argument("--workers", type=int, default=2)
    args = parser.parse_args()
    if any(Path(args.output).glob("*")):
        parser.error(f"{args.output} isn't empty, and Ray would add to its rows.")
    rewriter = Rewriter.from_pretrained(args.model) if args.model else Rewriter()
    rewriter.rewrite_many([], to=args.to)  # an unknown style is refused before the cluster starts

    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    # On one machine, reading and writing need a slot beside the workers'.
    local = {"num_cpus": args.workers + 1, "include_dashboard": False}
    ray.init(**({} if "RAY_ADDRESS" in os.environ else local))
    rows = ray.data.read_parquet(args.input).map_batches(
        RewriteColumn,
        fn_constructor_args=(rewriter, args.column, args.to),
        compute=ray.data.ActorPoolStrategy(size=args.workers),
        batch_format="pyarrow",
        batch_size=1024,
        num_cpus=1,
    )
    rows.write_parquet(args.output)


if __name__ == "__main__":
    main()
