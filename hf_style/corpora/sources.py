"""Load any SOURCE as one kind of corpus."""

import hashlib
import re
from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from itertools import compress
from pathlib import Path

import datasets

from hf_style.core.errors import UserError
from hf_style.corpora import demo
from hf_style.corpora.label_files import (
    SPLIT_NAMES,
    find_label_files,
    read_label_files,
    read_label_names,
)
from hf_style.corpora.labels import name_labels
from hf_style.corpora.layouts import find_layout, has_layout, standard_columns
from hf_style.corpora.options import DataOptions
from hf_style.corpora.yelp import load_yelp
from hf_style.formats.tables.delimited import column_key
from hf_style.formats.tables.reading import TABLE_SUFFIXES, Columns, read_table

__all__ = ["Corpus", "DataOptions", "load_corpus"]

VALIDATION_SHARE = 0.05
MAX_VALIDATION_PER_STYLE = 1000

LabelNames = list[str] | dict[str, str] | None


@dataclass
class Corpus:
    """Splits of `text` and `label`, an index into `styles`.

    A split may have `references`, a list per row. Parallel data also has `target_label`, and its
    target is the first reference.
    """

    name: str
    styles: list[str]
    file_labels: list[str]  # each style's label as stored: what its files' names end with
    splits: datasets.DatasetDict

    @property
    def is_parallel(self) -> bool:
        return all("target_label" in split.column_names for split in self.splits.values())


def load_corpus(options: DataOptions) -> Corpus:
    """Load a source as it is split. A single file is all `train`."""
    tables, names = _read_source(options)
    splits = {
        split: standard_columns(_without_origins(columns, options), options)
        for split, columns in tables.items()
        if any(columns.values())
    }
    roles = ("label", "target_label")
    found = {label for rows in splits.values() for role in roles for label in rows.get(role, ())}
    labels = name_labels(found, options.label_names or names, options.data)
    for rows in splits.values():
        for role in rows.keys() & roles:
            rows[role] = [labels.index[label] for label in rows[role]]
    built = {split: datasets.Dataset.from_dict(rows) for split, rows in splits.items()}
    path = Path(options.data)
    return Corpus(
        name=path.resolve().name if path.exists() else options.data,
        styles=labels.styles,
        file_labels=labels.stored,
        splits=datasets.DatasetDict({split: rows for split, rows in built.items() if len(rows)}),
    )


def load_training_corpus(options: DataOptions) -> Corpus:
    """Load a source that has every style in `train`, and make `validation` if there is none."""
    corpus = load_corpus(options)
    if "train" not in corpus.splits:
        raise UserError(f"{options.data} has no train split, only {', '.join(corpus.splits)}.")
    rows = corpus.splits["train"].to_dict()
    present = {*rows["label"], *rows.get("target_label", ())}
    if absent := [style for label, style in enumerate(corpus.styles) if label not in present]:
        raise UserError(f"{options.data} has no training text labelled {absent[0]!r}.")
    if "validation" not in corpus.splits:
        train, held = corpus.splits["train"], _held_out(rows)
        corpus.splits["train"] = train.select(sorted(set(range(len(train))) - set(held)))
        corpus.splits["validation"] = train.select(held or range(len(train)))
    return corpus


def _without_origins(columns: Columns, options: DataOptions) -> Columns:
    if not options.leave_out_origins:
        return columns
    if "origin" not in columns:
        raise UserError(f"{options.data} has no column 'origin' for --leave_out_origins to go by.")
    kept = [origin not in options.leave_out_origins for origin in columns["origin"]]
    return {key: list(compress(cells, kept)) for key, cells in columns.items()}


def _held_out(rows: Columns) -> list[int]:
    """A share of each style, chosen by content so that copies and both ways of a pair agree."""
    keys = rows["text"]
    if "target_label" in rows:
        keys = [min(text, own[0]) for text, own in zip(keys, rows["references"], strict=True)]
    by_style = defaultdict(set)
    for key, label in zip(keys, rows["label"], strict=True):
        by_style[label].add(key)
    held: set[str] = set()
    for own in by_style.values():
        count = min(MAX_VALIDATION_PER_STYLE, max(1, round(VALIDATION_SHARE * len(own))))
        held.update(sorted(own, key=lambda key: hashlib.sha256(key.encode()).digest())[:count])
    if any(own <= held for own in by_style.values()):
        return []  # too small to spare any
    return [row for row, key in enumerate(keys) if key in held]


def _read_source(options: DataOptions) -> tuple[dict[str, Columns], LabelNames]:
    if options.data == "demo":
        return demo.demo_splits(), demo.STYLES
    if options.data == "yelp":
        return _from_datasets(load_yelp(options.data_config or "li"), options)
    path = Path(options.data).expanduser()
    is_header = partial(has_layout, options=options)
    if path.is_file():
        return {"train": read_table(path, is_header, options.encoding)}, None
    if not path.is_dir():
        return _from_datasets(_load_from_hub(options), options)
    tables = {
        SPLIT_NAMES[split]: file
        for file in sorted(path.iterdir())
        if (split := file.stem.lower().rpartition(".")[2]) in SPLIT_NAMES
        and file.suffix.lower() in TABLE_SUFFIXES
    }
    if tables:
        splits = {name: read_table(f, is_header, options.encoding) for name, f in tables.items()}
        return splits, read_label_names(path)
    if find_label_files(path):
        return read_label_files(path, options.encoding), read_label_names(path)
    if any(path.glob("*/*.parquet")):
        return _from_datasets(_load_dataset(str(path), options), options)
    raise UserError(
        f"{path} holds no data. Expected files like reviews.train.negative, tables like "
        "train.csv, or a dataset's Parquet files."
    )


def _load_from_hub(options: DataOptions) -> datasets.DatasetDict:
    path = Path(options.data)
    is_id = re.fullmatch(r"\w[\w.-]*/[\w.-]+", options.data) and not path.parent.is_dir()
    if not is_id or path.suffix.lower() in TABLE_SUFFIXES:
        raise UserError(
            f"There is no file or folder {options.data}. Other sources: yelp, demo, or a Hub "
            "dataset as OWNER/NAME."
        )
    return _load_dataset(options.data, options)


def _load_dataset(source: str, options: DataOptions) -> datasets.DatasetDict:
    try:
        return datasets.load_dataset(source, options.data_config)
    except (OSError, ValueError) as error:
        raise UserError(f"Couldn't load the dataset {source}: {error}") from None


def _from_datasets(
    splits: datasets.DatasetDict, options: DataOptions
) -> tuple[dict[str, Columns], LabelNames]:
    tables, names = {}, None
    for split, dataset in splits.items():
        columns = {column_key(name): values for name, values in dataset.to_dict().items()}
        features = {column_key(name): feature for name, feature in dataset.features.items()}
        label = find_layout(list(columns), options).roles.get("label", "")
        if isinstance(features.get(label), datasets.ClassLabel):
            names = features[label].names
            # -1 marks a row whose label is withheld.
            columns[label] = [None if value == -1 else value for value in columns[label]]
        tables[SPLIT_NAMES.get(split, split)] = columns
    return tables, names
