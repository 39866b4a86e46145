"""Turn the labels found in a corpus into named styles."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from hf_style.core.errors import UserError

MAX_STYLES = 64
WHOLE_NUMBER = re.compile(r"(-?\d{1,9})([.,]0+)?")


@dataclass(frozen=True)
class Labels:
    styles: list[str]
    stored: list[str]  # each style's label in the data
    index: dict[str, int]  # from every spelling


def name_labels(
    found: Iterable[str], names: list[str] | dict[str, str] | None, source: str
) -> Labels:
    """Spellings that differ only in case, or as 1 and 1.0, are one label."""
    spellings = defaultdict(list)
    for label in sorted(set(found)):
        number = WHOLE_NUMBER.fullmatch(label)
        spellings[str(int(number[1])) if number else label.casefold()].append(label)
    _check_count(list(spellings), source)
    numbered = all(WHOLE_NUMBER.fullmatch(key) for key in spellings)
    keys = sorted(spellings, key=int) if numbered else sorted(spellings)
    if not names:
        styles = [key if numbered or spellings[key][1:] else spellings[key][0] for key in keys]
    elif isinstance(names, dict):
        styles = [names.get(key, key) for key in keys]
    elif numbered and all(0 <= int(key) < len(names) for key in keys):
        styles = [names[int(key)] for key in keys]
    elif numbered and len(names) == len(keys):
        styles = names
    elif sorted(name.casefold() for name in names) == keys:
        styles, keys = names, [name.casefold() for name in names]
    else:
        raise UserError(
            f"The label names ({', '.join(names)}) don't fit the labels of {source} "
            f"({', '.join(keys)}). Give one name for each, with --label_names."
        )
    if len({style.casefold() for style in styles}) < len(styles):
        raise UserError(f"Two labels have the same name: {', '.join(styles)}.")
    index = {label: place for place, key in enumerate(keys) for label in spellings[key]}
    return Labels(list(styles), [spellings[key][0] for key in keys], index)


def _check_count(labels: list[str], source: str) -> None:
    if not labels:
        raise UserError(f"{source} is empty: it has no labelled text.")
    if len(labels) == 1:
        raise UserError(f"{source} has only one label, {labels[0]!r}. It needs two or more.")
    if len(labels) > MAX_STYLES:
        raise UserError(
            f"{source} has {len(labels):,} different labels; the limit is {MAX_STYLES}. "
            "Check --label_column."
        )
