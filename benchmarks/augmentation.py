"""Train a small classifier on film reviews, with and without our counterfactuals."""

import argparse
import gzip
import json
import re
import zlib
from pathlib import Path
from statistics import mean, stdev

import torch
from datasets import Dataset, concatenate_datasets, load_from_disk

from hf_style import Rewriter

PAIRS = Path(__file__).resolve().parents[2] / "shared/data/pairs/imdb-counterfactual.jsonl.gz"
DEV_ROWS, TRAIN_ROWS, SEEDS = 245, 800, 5
OPPOSITE = {"negative": "positive", "positive": "negative"}
BUCKETS = 2**18


def features(texts):
    """A bag of hashed words and word pairs, of unit length."""
    bags = []
    for text in texts:
        words = re.findall(r"[\w']+", text.lower())
        grams = {*words, *map(" ".join, zip(words, words[1:], strict=False))}
        bags.append(torch.tensor([zlib.crc32(gram.encode()) % BUCKETS for gram in sorted(grams)]))
    offsets = torch.tensor([0, *map(len, bags[:-1])]).cumsum(0)
    weights = torch.cat([torch.full((len(bag),), len(bag) ** -0.5) for bag in bags])
    return torch.cat(bags), offsets, weights


def targets(dataset):
    return torch.tensor([label == "positive" for label in dataset["label"]]).float()


def accuracies(train, tests):
    """Logistic regression."""
    model = torch.nn.EmbeddingBag(BUCKETS, 1, mode="sum", _weight=torch.zeros(BUCKETS, 1))
    optimizer = torch.optim.LBFGS(model.parameters(), max_iter=40, line_search_fn="strong_wolfe")
    inputs, labels = features(train["text"]), targets(train)

    def loss():
        optimizer.zero_grad()
        fit = torch.nn.BCEWithLogitsLoss(reduction="sum")(model(*inputs)[:, 0], labels)
        (total := fit + 0.05 * model.weight.square().sum()).backward()
        return total

    optimizer.step(loss)
    right = ((model(*features(test["text"]))[:, 0] > 0) == targets(test) for test in tests)
    return [100 * hits.float().mean().item() for hits in right]


def reviews(rows, side):
    return Dataset.from_list([{"text": row[side], "label": row[f"{side}_label"]} for row in rows])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="sentiment")
    parser.add_argument("--folder", type=Path, default=Path("runs/augmentation"))
    args = parser.parse_args()
    with gzip.open(PAIRS) as file:
        rows = list(map(json.loads, file))
    train, dev = rows[:-DEV_ROWS], rows[-DEV_ROWS:]
    originals, crowd = reviews(train, "source"), reviews(train, "target")
    if not args.folder.exists():
        originals.save_to_disk(args.folder)  # so that `datasets` caches the rewrites
    wanted = load_from_disk(args.folder).map(lambda row: {"target": OPPOSITE[row["label"]]})
    mapped = Rewriter.from_pretrained(args.model).map(wanted, to_column="target")
    print(f"{mean(mapped['changed']):.1%} of {len(mapped):,} reviews changed.")
    tests, scores = [reviews(dev, "source"), reviews(dev, "target")], {}
    for seed in range(SEEDS):
        torch.manual_seed(seed)
        chosen = torch.randperm(len(train))[:TRAIN_ROWS].tolist()
        changed = (row for row in mapped.select(chosen) if row["changed"])
        ours = Dataset.from_list([{"text": r["rewrite"], "label": r["target"]} for r in changed])
        added = {"nothing": [], "ours": [ours], "the crowd's": [crowd.select(chosen)]}
        for name, extra in added.items():
            data = concatenate_datasets([originals.select(chosen), *extra])
            scores.setdefault(name, []).append(accuracies(data, tests))
    print("| added | original reviews | revised reviews |\n|---|---|---|")
    for name, runs in scores.items():
        cells = (f"{mean(run):.1f} ± {stdev(run):.1f}" for run in zip(*runs, strict=True))
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
