"""Find the texts, labels and targets among a table's columns."""

import logging
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any

from hf_style.core.errors import UserError
from hf_style.core.installed import attributes
from hf_style.corpora.options import DataOptions
from hf_style.formats.tables.header import column_key
from hf_style.formats.tables.reading import Columns

logger = logging.getLogger(__name__)

TEXT_COLUMNS = ("text", "sentence", "source")
LABEL_COLUMNS = ("label", "style", "source_label", "source_style", "source_tense")
TARGET_LABEL_COLUMNS = ("target_label", "target_style", "target_tense")
PLACE = " place"  # a column of where each row stands in its file; no header's key has a space
STYLE_NAME = re.compile(r"[^\W\d_][^\W_]*(?:[_-][^\W_]+){0,2}")  # a key of up to three words


@dataclass(frozen=True)
class Layout:
    """Either labelled rows, perhaps with a labelled target, or a column for each style."""

    roles: dict[str, str]  # text, label, target, target_label -> column
    style_columns: tuple[str, ...] = ()


def find_layout(keys: Collection[str], options: DataOptions, prose: Sequence[str] = ()) -> Layout:
    """`prose` are the columns that hold sentences, which may be one for each style."""
    keys = [key for key in keys if key != PLACE]

    def column(asked: str | None, usual: tuple[str, ...]) -> str | None:
        return next((key for key in ([column_key(asked)] if asked else usual) if key in keys), None)

    def missing(name: str, flag: str, advice: str = "") -> UserError:
        return UserError(
            f"{options.data} has no column {name!r}; it has {', '.join(map(repr, keys))}. "
            f"Name the right one with --{flag}.{advice}"
        )

    for flag in ("text_column", "label_column", "target_column"):
        if (asked := getattr(options, flag)) and column_key(asked) not in keys:
            raise missing(asked, flag)
    text = column(options.text_column, TEXT_COLUMNS)
    label = column(options.label_column, LABEL_COLUMNS)
    target = column(options.target_column, ("target",))
    target_label = column(None, TARGET_LABEL_COLUMNS)
    if not text:
        if styles := _style_columns(keys, options, () if label else prose):
            return Layout({}, styles)
        advice = " For a column of each style, put their names in a header and in --label_names."
        raise missing("text", "text_column", advice * (len(prose) > 1))
    if label and target and target_label:
        roles = {"text": text, "label": label, "target": target, "target_label": target_label}
        return Layout(roles)
    if target and (options.target_column or (text == "source" and not label)):
        return Layout({}, (text, target))
    if not label:
        advice = " For pairs, name the rewrites with --target_column."
        raise missing("label", "label_column", advice * (len(prose) > 1))
    return Layout({"text": text, "label": label})


def has_layout(keys: Collection[str], options: DataOptions) -> bool:
    try:
        find_layout(keys, options)
    except UserError:
        return False
    return True


def prose_columns(columns: Columns) -> list[str]:
    """Those whose cells mostly differ and hold several words, unlike ids and labels."""
    found = []
    for key, cells in columns.items():
        sample = cells[:1000]
        texts = {cell for cell in sample if isinstance(cell, str) and len(cell.split()) > 1}
        texts = {text for text in texts if any(map(str.isalpha, text))}
        if key != PLACE and len(texts) > min(len(sample) / 4, 20):
            found.append(key)
    return found


def standard_columns(columns: Columns, options: DataOptions, prose: Sequence[str]) -> Columns:
    """Rows of `text`, `label` and `PLACE`, with `references` and `target_label` if it has them."""
    layout = find_layout(list(columns), options, prose)
    count = len(next(iter(columns.values())))
    places = columns.get(PLACE) or [f"data row {number}" for number in range(1, count + 1)]
    if layout.style_columns:
        rows = _pairs_across(columns, layout.style_columns, options)
        places = places * (len(rows["text"]) // count)
    else:
        rows = {role: columns[key] for role, key in layout.roles.items()}
    rows = {role: [_cell(value, options) for value in values] for role, values in rows.items()}
    complete = [all(cells) for cells in zip(*rows.values(), strict=True)]
    rows[PLACE] = places
    if "target" in rows:
        rows["references"] = [[target] for target in rows.pop("target")]
    elif any(isinstance(cell, list) and cell for cell in columns.get("references", ())):
        rows["references"] = [cell or [] for cell in columns["references"]]
    if all(complete):
        return rows
    incomplete = {index % count for index, whole in enumerate(complete) if not whole}
    logger.warning(
        f"Left out {len(incomplete):,} rows of {options.data} with an empty text or label "
        f"(the first is {places[min(incomplete)]})."
    )
    return {
        role: [value for value, keep in zip(values, complete, strict=True) if keep]
        for role, values in rows.items()
    }


def _style_columns(
    keys: Collection[str], options: DataOptions, prose: Sequence[str]
) -> tuple[str, ...]:
    """The columns that --label_names or an attribute names; or else the only two of prose."""
    asked = options.label_names
    for names in [asked] if asked else [attribute.styles for attribute in attributes()]:
        if len(named := tuple(key for key in map(column_key, names) if key in keys)) > 1:
            if unread := [key for key in prose if key not in named and not asked]:
                logger.info(f"The column {unread[0]!r} is no style, unless --label_names names it.")
            return named
    if len(prose) == 2 and len(asked or prose) == 2 and all(map(STYLE_NAME.fullmatch, prose)):
        return tuple(prose)
    return ()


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
