"""The Yelp corpus as a folder that `load_dataset` opens."""

from pathlib import Path

from hf_style.corpora.folders import check_dataset_folder, write_dataset_folder
from hf_style.corpora.label_files import find_label_files
from hf_style.corpora.yelp import GITHUB, load_yelp

CARD = """
# Yelp sentiment

Lower-cased, tokenised review sentences labelled negative or positive, from Shen et al. (2017).
`li` has the splits of Li et al. (2018), and `shen` those of Shen et al. {origin}

`references` holds the test sentences' rewrites in the other sentiment, written by crowd workers
for Li et al. (2018) and Luo et al. (2019). No test sentence of either config is in a train or
validation split.

| config | split | rows |
|---|---|---|
{counts}

Yelp's dataset terms apply: academic, non-commercial use.
"""
DOWNLOADED = "The files come from their authors' repositories."
LOCAL = "These rows come from a local copy, which may differ from the official files."


def write_yelp(
    output_dir: str,
    data_dir: str | None = None,
    base_url: str = GITHUB,
    *,
    max_sentences: int | None = None,
) -> None:
    """`max_sentences` keeps a seeded sample of each train split."""
    check_dataset_folder(output_dir)
    configs = {"li": load_yelp("li", data_dir, base_url)}
    # A folder holds one set of splits, unless Shen's test sentences lie beside it.
    if data_dir is None or "shen_test_head" in find_label_files(Path(data_dir)):
        configs["shen"] = load_yelp("shen", data_dir, base_url)
    origin = LOCAL if data_dir else DOWNLOADED
    for name, splits in configs.items():
        if max_sentences and (size := len(splits["train"])) > max_sentences:
            splits["train"] = splits["train"].shuffle(seed=0).select(range(max_sentences))
            origin += f" The train split of `{name}` is a random sample of its {size:,} rows."
    counts = "\n".join(
        f"| {name} | {split} | {len(rows):,} |"
        for name, splits in configs.items()
        for split, rows in splits.items()
    )
    write_dataset_folder(
        output_dir,
        configs,
        card_body=CARD.format(origin=origin, counts=counts),
        card_data={
            "language": ["en"],
            "license": "other",
            "license_name": "yelp-dataset-terms",
            "tags": ["hf-style", "style-transfer"],
        },
    )
