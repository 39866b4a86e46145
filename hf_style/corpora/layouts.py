"""Find the texts, labels and targets among a table's columns."""

import logging
from collections.abc import Collection
from dataclasses import dataclass
from itertools import permutations
from typing import Any

from hf_style.core.errors import UserError
from hf_style.corpora.options import DataOptions
from hf_style.formats.tables.delimited import column_key
from hf_style.formats.tables.reading import Columns
from hf_style.tense.time_words import TENSES

logger = logging.getLogger(__name__)

TEXT_COLUMNS = ("text", "sentence", "source")
LABEL_COLUMNS = ("label", "style", "source_label", "source_style", "source_tense")
TARGET_LABEL_COLUMNS = ("target_label", "target_style", "target_tense")


@dataclass(frozen=True)
class Layout:
    """Either labelled rows, perhaps with a labelled target, or a column for each style."""

    roles: dict[str, str]  # text, label, target, target_label -> column
    style_columns: tuple[str, ...] = ()


def find_layout(keys: Collection[str], options: DataOptions) -> Layout:
    def column(asked: str | None, usual: tuple[str, ...]) -> str | None:
        return next((key for key in ([column_key(asked)] if asked else usual) if key in keys), None)

    def missing(name: str, flag: str) -> UserError:
        return UserError(
            f"{options.data} has no column {name!r}; it has {', '.join(map(repr, keys))}. "
            f"Name the right one with --{flag}."
        )

    for flag in ("text_column", "label_column", "target_column"):
        if (asked := getattr(options, flag)) and column_key(asked) not in keys:
            raise missing(asked, flag)
    text = column(options.text_column, TEXT_COLUMNS)
    label = column(options.label_column, LABEL_COLUMNS)
    target = column(options.target_column, ("target",))
    target_label = column(None, TARGET_LABEL_COLUMNS)
    if not text:
        named = [key for key in map(column_key, options.label_names or TENSES) if key in keys]
        if len(named) < 2:
            raise missing("text", "text_column")
        return Layout({}, tuple(named))
    if label and target and target_label:
        roles = {"text": text, "label": label, "target": target, "target_label": target_label}
        return Layout(roles)
    if target and (options.target_column or (text == "source" and not label)):
        return Layout({}, (text, target))
    if not label:
        raise missing("label", "label_column")
    return Layout({"text": text, "label": label})


def has_layout(keys: Collection[str], options: DataOptions) -> bool:
    try:
        find_layout(keys, options)
    except UserError:
        return False
    return True


def standard_columns(columns: Columns, options: DataOptions) -> Columns:
    """Rows of `text` and `label`, with `references` and `target_label` where the data has them."""
    layout = find_layout(list(columns), options)
    if layout.style_columns:
        rows = _pairs_across(columns, layout.style_columns, options)
    else:
        rows = {role: columns[key] for role, key in layout.roles.items()}
    rows = {role: [_cell(value, options) for value in values] for role, values in rows.items()}
    complete = [all(cells) for cells in zip(*rows.values(), strict=True)]
    if "target" in rows:
        rows["references"] = [[target] for target in rows.pop("target")]
    elif any(isinstance(cell, list) and cell for cell in columns.get("references", ())):
        rows["references"] = [cell or [] for cell in columns["references"]]
    if all(complete):
        return rows
    logger.warning(
        f"Left out {complete.count(False):,} rows of {options.data} with an empty text or label "
        f"(the first is data row {complete.index(False) % len(next(iter(columns.values()))) + 1})."
    )
    return {
        role: [value for value, keep in zip(values, complete, strict=True) if keep]
        for role, values in rows.items()
    }


def _pairs_across(columns: Columns, keys: tuple[str, ...], options: DataOptions) -> Columns:
    names = dict(zip(keys, keys, strict=True))
    if options.label_names and len(options.label_names) == len(keys):
        names = dict(zip(keys, options.label_names, strict=True))
    rows: Columns = {"text": [], "label": [], "target": [], "target_label": []}
    for source, target in permutations(keys, 2):
        rows["text"] += columns[source]
        rows["target"] += columns[target]
        rows["label"] += [names[source]] * len(columns[source])
        rows["target_label"] += [names[target]] * len(columns[source])
    return rows


def _cell(value: Any, options: DataOptions) -> str:
    if isinstance(value, str):
        return value.strip()
    if value is None or value != value:  # NaN is an empty cell
        return ""
    if isinstance(value, list | dict):
        raise UserError(f"{options.data} has a list or object where a text or label belongs.")
    return str(value)
