"""`hf-style dataset`: build a corpus as Parquet with a card."""

import argparse
import json
import os
from pathlib import Path

from hf_style.cli.options import add_publishing_arguments, publishing
from hf_style.core.errors import UserError
from hf_style.core.flags import Parser, spellings

NAMES = ("tense", "voice", "speech", "yelp")


def main(argv: list[str] | None = None) -> None:
    args = _parse(argv)
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # the processes already fill the cores
    with publishing(args):
        # These take seconds to import, which --help shouldn't wait for.
        if args.name == "yelp":
            from hf_style.corpora.yelp_folder import write_yelp

            local = args.sources and args.sources[0]
            write_yelp(args.output_dir, local, max_sentences=args.max_sentences)
        elif args.reviewed:
            from hf_style.corpora.parallel.card import record_review

            record_review(args.output_dir, *args.reviewed)
        else:
            from hf_style.corpora.parallel.builder import build_corpus

            options = {k: getattr(args, k) for k in ("max_sentences", "encoding", "num_proc")}
            build_corpus(args.name, args.output_dir, args.sources, **options)
    # A bare name could be taken for a dataset on the Hub, or for a builder such as "text".
    folder = Path(args.output_dir)
    path = folder.as_posix() if folder.is_absolute() else f"./{folder.as_posix()}"
    literal = json.dumps(path, ensure_ascii=False)
    print(f"from datasets import load_dataset; dataset = load_dataset({literal})")


def _parse(argv: list[str] | None) -> argparse.Namespace:
    parser = Parser(
        prog="hf-style dataset",
        description="Build a corpus as Parquet with a card, and print the line that loads it.",
    )
    add = parser.add_argument
    add("name", choices=NAMES, help="pairs written by a grammar, or Yelp's labelled reviews")
    add("folder", nargs="?", metavar="DIR", help="a new or empty folder, or an earlier build")
    add(*spellings("output_dir"), metavar="DIR", help="another way to give DIR")
    add(
        "--sources",
        *spellings("data_dir"),
        nargs="+",
        metavar="PATH",
        help="Tatoeba exports, manythings.org zips, Project Gutenberg books, text files (plain or "
        "gzipped) or folders of them; by default Tatoeba and twelve books are downloaded. For "
        "yelp, the folder of its files, which are otherwise downloaded",
    )
    add(
        *spellings("max_sentences"),
        type=int,
        metavar="N",
        help="stop when N are kept; for yelp, the most in each train split",
    )
    add("--encoding", default="utf-8", help="of the sources (default: utf-8)")
    add(*spellings("num_proc"), type=int, metavar="N", help="processes (default: up to 4)")
    add(
        "--reviewed",
        nargs=2,
        type=int,
        metavar=("RIGHT", "READ"),
        help="build nothing; record in DIR's card that a model found RIGHT of READ pairs right",
    )
    add_publishing_arguments(parser)
    args = parser.parse_intermixed_args(argv)
    if bool(args.folder) == bool(args.output_dir):
        parser.error("Name one folder to write, right after the corpus's name")
    args.output_dir = args.folder or args.output_dir
    if args.max_sentences is not None and args.max_sentences < 1:
        raise UserError(f"--max_sentences must be at least 1, not {args.max_sentences}.")
    if args.name == "yelp" and (args.reviewed or len(args.sources or ()) > 1):
        parser.error("yelp takes one folder in --sources, and no --reviewed")
    return args
