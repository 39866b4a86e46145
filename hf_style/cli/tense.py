"""What `dataset_scripts/tense.py` runs."""

import os

from hf_style.cli.options import add_publishing_arguments, publishing
from hf_style.core.flags import Parser, spellings


def main(argv: list[str] | None = None) -> None:
    parser = Parser(description="Build the corpus of sentences in three tenses.")
    parser.add_argument(*spellings("output_dir"), required=True, metavar="DIR")
    parser.add_argument(
        "--sources",
        nargs="+",
        metavar="PATH",
        help="Tatoeba exports, manythings.org zips, Project Gutenberg books, text files (plain "
        "or gzipped) or folders of them; by default Tatoeba and twelve books are downloaded",
    )
    parser.add_argument(
        *spellings("max_sentences"), type=int, metavar="N", help="stop when N are kept"
    )
    parser.add_argument("--encoding", default="utf-8", help="of the sources (default: utf-8)")
    parser.add_argument(
        *spellings("num_proc"), type=int, metavar="N", help="processes (default: up to 4)"
    )
    parser.add_argument(
        "--reviewed",
        nargs=2,
        type=int,
        metavar=("RIGHT", "READ"),
        help="build nothing; record in DIR's card that a model found RIGHT of READ pairs right",
    )
    add_publishing_arguments(parser)
    args = parser.parse_args(argv)
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # the processes already fill the cores
    with publishing(args):
        # These take seconds to import, which --help shouldn't wait for.
        if args.reviewed:
            from hf_style.corpora.tense.card import record_review

            record_review(args.output_dir, *args.reviewed)
        else:
            from hf_style.corpora.tense.builder import build_tense_corpus

            options = {k: getattr(args, k) for k in ("max_sentences", "encoding", "num_proc")}
            build_tense_corpus(args.output_dir, args.sources, **options)
