"""The share of Yelp's words that statistical deletion removes, and the time that counting takes.

python benchmarks/deletion_shares.py [--data ../shared/data/yelp]
"""

import argparse
import time

import numpy as np

from hf_style.corpora.salience import count_ngrams
from hf_style.corpora.sources import DataOptions, load_corpus
from hf_style.models.ngrams.counts import FlatWords
from hf_style.text.words import word_strings

THESIS = {15: "29% and 42%", 7: "42% and 55%"}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", default="../shared/data/yelp")
    rows = load_corpus(DataOptions(data=parser.parse_args().data)).splits["train"].to_dict()
    started = time.perf_counter()
    sentences, labels = [word_strings(text) for text in rows["text"]], np.array(rows["label"])
    table = count_ngrams(sentences, labels, 2, max_size=4, min_salience=min(THESIS))
    print(f"counted {len(sentences):,} sentences in {time.perf_counter() - started:.1f} s")
    words = FlatWords(sentences)
    for threshold, published in THESIS.items():
        deleted = table.salient_words(words, labels, threshold, max_size=4)
        shares = " and ".join(f"{deleted[labels[words.rows] == n].mean():.1%}" for n in (0, 1))
        print(f"threshold {threshold}: {shares} (thesis: {published})")


if __name__ == "__main__":
    main()
