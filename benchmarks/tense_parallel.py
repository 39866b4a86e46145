"""Score models on random pairs of the tense corpus's test split, as typed, and by length.

python benchmarks/tense_parallel.py CORPUS MODEL [MODEL ...] [--pairs 10000]
"""

import argparse
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

import numpy as np
import sacrebleu

from hf_style.corpora.options import DataOptions
from hf_style.corpora.sources import load_corpus
from hf_style.metrics.cases import run_model, select_cases
from hf_style.training.runs import sample

POSITIONS = 46  # the thesis's accuracy seems to count this many words, padding too
BANDS = ((1, 5), (6, 10), (11, 15), (16, 20), (21, 50))


def padded_accuracy(output: str, target: str) -> float:
    pairs = zip_longest(output.split()[:POSITIONS], target.split()[:POSITIONS])
    return 1 - sum(ours != theirs for ours, theirs in pairs) / POSITIONS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("models", nargs="+")
    parser.add_argument("--pairs", type=int, default=10_000)
    args = parser.parse_args()
    corpus = load_corpus(DataOptions(data=args.corpus))
    drawn = sample(corpus.splits["test"], args.pairs, 0)
    case_set = select_cases(replace(corpus, splits={"test": drawn}))
    sources = [case.text for case in case_set.cases]
    targets = [case.references[0] for case in case_set.cases]
    lengths = np.array([len(text.split()) for text in sources])
    bands = {f"{low}–{high}": (low <= lengths) & (lengths <= high) for low, high in BANDS}
    titles = [f"{name} words ({rows.sum():,})" for name, rows in bands.items()]
    print(" | ".join(["system", "exact match", "sacreBLEU", "padded accuracy", *titles]))
    for model in ["copy", *args.models]:
        outputs = sources if model == "copy" else run_model(model, case_set)
        exact = 100 * (np.array(outputs) == np.array(targets))
        scores = [exact.mean(), sacrebleu.corpus_bleu(outputs, [targets]).score]
        scores.append(100 * np.mean(list(map(padded_accuracy, outputs, targets))))
        scores += [exact[rows].mean() for rows in bands.values()]
        print(" | ".join([Path(model).name, *(f"{score:.1f}" for score in scores)]), flush=True)


if __name__ == "__main__":
    main()
