"""Load any SOURCE as one kind of corpus."""

import hashlib
import re
from collections import defaultdict
from dataclasses import dataclass, field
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
from hf_style.corpora.layouts import PLACE, find_layout, has_layout, prose_columns, standard_columns
from hf_style.corpora.options import DataOptions
from hf_style.corpora.yelp import load_yelp
from hf_style.formats.tables.header import column_key
from hf_style.formats.tables.reading import TABLE_SUFFIXES, Columns, read_numbered_table

__all__ = ["Corpus", "DataOptions", "load_corpus"]

VALIDATION_SHARE = 0.05
MAX_VALIDATION_PER_STYLE = 1000
# A label is taken for a slip if it has under FEW_TEXTS, and another has RARE_RATIO times as many.
FEW_TEXTS, RARE_RATIO = 5, 15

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
    is_local: bool = False  # so its name is a file's, which stays out of cards
    first_places: dict[int, str] = field(default_factory=dict)  # of each style's training texts

    @property
    def is_parallel(self) -> bool:
        return all("target_label" in split.column_names for split in self.splits.values())


def load_corpus(options: DataOptions) -> Corpus:
    """Load a source as it is split. A single file is all `train`."""
    tables, names = _read_source(options)
    prose = prose_columns(tables.get("train") or next(iter(tables.values()), {}))
    tables = {split: _without_origins(columns, options) for split, columns in tables.items()}
    splits = {
        split: standard_columns(columns, options, prose)
        for split, columns in tables.items()
        if any(columns.values())
    }
    roles = ("label", "target_label")
    found = {label for rows in splits.values() for role in roles for label in rows.get(role, ())}
    labels = name_labels(found, options.label_names or names, options.data)
    first_places: dict[int, str] = {}
    for split, rows in splits.items():
        places = rows.pop(PLACE)
        for role in rows.keys() & roles:
            rows[role] = [labels.index[label] for label in rows[role]]
            if split == "train":
                first_places |= dict(zip(rows[role][::-1], places[::-1], strict=True))
    built = {split: datasets.Dataset.from_dict(rows) for split, rows in splits.items()}
    path = Path(options.data).expanduser()
    is_local = path.exists() and options.data not in ("demo", "yelp")
    return Corpus(
        name=path.resolve().name if is_local else options.data,
        styles=labels.styles,
        file_labels=labels.stored,
        splits=datasets.DatasetDict({split: rows for split, rows in built.items() if len(rows)}),
        is_local=is_local,
        first_places=first_places,
    )


def load_training_corpus(options: DataOptions) -> Corpus:
    """Load a source that has every style in `train`, and make `validation` if there is none."""
    corpus = load_corpus(options)
    if "train" not in corpus.splits:
        raise UserError(f"{options.data} has no train split, only {', '.join(corpus.splits)}.")
    rows = corpus.splits["train"].to_dict()
    keys, by_style = _split_keys(rows)
    must_split = "validation" not in corpus.splits
    held = _held_out(by_style) if must_split else set()
    most = max(map(len, by_style.values()))
    for label, style in enumerate(corpus.styles):
        if not (count := len(by_style[label])):
            raise UserError(f"{options.data} has no training text labelled {style!r}.")
        if by_style[label] <= held or (count < FEW_TEXTS and count * RARE_RATIO <= most):
            raise UserError(
                f"The label {style!r} ({options.data}, {corpus.first_places[label]}) has only "
                f"{count} text{'s' * (count > 1)}: too few to train and validate on. "
                "Correct it, or give it more."
            )
    if must_split:
        train = corpus.splits["train"]
        for split, is_held in (("train", False), ("validation", True)):
            chosen = [row for row, key in enumerate(keys) if (key in held) == is_held]
            corpus.splits[split] = train.select(chosen)
    return corpus


def _without_origins(columns: Columns, options: DataOptions) -> Columns:
    if not options.leave_out_origins:
        return columns
    if "origin" not in columns:
        raise UserError(f"{options.data} has no column 'origin' for --leave_out_origins to go by.")
    kept = [origin not in options.leave_out_origins for origin in columns["origin"]]
    return {key: list(compress(cells, kept)) for key, cells in columns.items()}


def _split_keys(rows: Columns) -> tuple[list[str], dict[int, set[str]]]:
    """A key for each row, shared by its copies and by both ways of a pair; and each style's."""
    keys = rows["text"]
    if "target_label" in rows:
        keys = [min(text, refs[0]) for text, refs in zip(keys, rows["references"], strict=True)]
    by_style: dict[int, set[str]] = defaultdict(set)
    for key, label in zip(keys, rows["label"], strict=True):
        by_style[label].add(key)
    sources = set(by_style)
    for key, label in zip(keys, rows.get("target_label", ()), strict=False):
        if label not in sources:
            by_style[label].add(key)
    return keys, by_style


def _held_out(by_style: dict[int, set[str]]) -> set[str]:
    """A share of each style, chosen by content, so that the order of the rows doesn't matter."""
    held: set[str] = set()
    for keys in by_style.values():
        count = min(MAX_VALIDATION_PER_STYLE, max(1, round(VALIDATION_SHARE * len(keys))))
        held.update(sorted(keys, key=lambda key: hashlib.sha256(key.encode()).digest())[:count])
    return held


def _read_table(path: Path, options: DataOptions) -> Columns:
    is_header = partial(has_layout, options=options)
    columns, numbers = read_numbered_table(path, is_header, options.encoding)
    unit = "row" if path.suffix.lower() in (".parquet", ".xlsx", ".xlsm") else "line"
    return {**columns, PLACE: [f"{unit} {number}" for number in numbers]}


def _read_source(options: DataOptions) -> tuple[dict[str, Columns], LabelNames]:
    if options.data == "demo":
        return demo.demo_splits(), demo.STYLES
    if options.data == "yelp":
        return _from_datasets(load_yelp(options.data_config or "li"), options)
    path = Path(options.data).expanduser()
    if path.is_file():
        return {"train": _read_table(path, options)}, None
    if not path.is_dir():
        return _from_datasets(_load_from_hub(options), options)
    tables = {
        SPLIT_NAMES[split]: file
        for file in sorted(path.iterdir())
        if (split := file.stem.lower().rpartition(".")[2]) in SPLIT_NAMES
        and file.suffix.lower() in TABLE_SUFFIXES
    }
    if tables:
        splits = {name: _read_table(file, options) for name, file in tables.items()}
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
        reason = getattr(error, "server_message", None) or " ".join(str(error).split())
        raise UserError(f"Couldn't load the dataset {source}: {reason}") from None


def _from_datasets(
    splits: datasets.DatasetDict, options: DataOptions
) -> tuple[dict[str, Columns], LabelNames]:
    tables, names = {}, None
    for split, dataset in splits.items():
        columns = {column_key(name): values for name, values in dataset.to_dict().items()}
        features = {column_key(name): feature for name, feature in dataset.features.items()}
        label = find_layout(list(columns), options, prose_columns(columns)).roles.get("label", "")
        if isinstance(features.get(label), datasets.ClassLabel):
            names = features[label].names
            # -1 marks a row whose label is withheld.
            columns[label] = [None if value == -1 else value for value in columns[label]]
        tables[SPLIT_NAMES.get(split, split)] = columns
    return tables, names
