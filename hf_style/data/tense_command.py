"""The arguments of `dataset_scripts/tense.py`."""

import argparse
import os


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the corpus of sentences in three tenses.")
    parser.add_argument("--output_dir", required=True, metavar="DIR")
    parser.add_argument(
        "--sources",
        nargs="+",
        metavar="PATH",
        help="manythings.org zips, Project Gutenberg books, text files (plain or gzipped) or "
        "folders of them; by default Tatoeba and twelve books are downloaded",
    )
    parser.add_argument("--max_sentences", type=int, metavar="N", help="stop when N are kept")
    parser.add_argument("--encoding", default="utf-8", help="of the sources (default: utf-8)")
    parser.add_argument("--num_proc", type=int, metavar="N", help="processes (default: up to 4)")
    parser.add_argument(
        "--reviewed",
        nargs=2,
        type=int,
        metavar=("RIGHT", "READ"),
        help="build nothing; record in DIR's card that a model found RIGHT of READ pairs right",
    )
    arguments = vars(parser.parse_args())
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # the processes already fill the cores
    # These take seconds to import, which --help shouldn't wait for.
    if review := arguments.pop("reviewed"):
        from hf_style.data.tense_card import record_review

        record_review(arguments["output_dir"], *review)
    else:
        from hf_style.data.tense_corpus import build_tense_corpus

        build_tense_corpus(**arguments)
