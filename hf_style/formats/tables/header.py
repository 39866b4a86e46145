"""Find a table's header, which may stand under a title."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple

IsHeader = Callable[[Collection[str]], bool]

ROWS_ABOVE_HEADER = 50
ROWS_SAMPLED = ROWS_ABOVE_HEADER + 20
_NUMBER = re.compile(r"[-+$€£]?\d[\d_.,:/%-]*")  # or a date
_PROSE = re.compile(r"_.+_|[.!?]$")  # a key's spaces are underscores


class Header(NamedTuple):
    found: bool  # if not, it is the first row of several cells, for an error to describe
    width: int
    position: int
    column: int = 0  # the last of those that were looked for


def column_key(name: object) -> str:
    """Headers match whatever their case and spacing."""
    return "_".join(str("" if name is None else name).casefold().split())


def find_header(rows: Iterable[Sequence[Any]], is_header: IsHeader) -> Header:
    sample = [[column_key(cell) for cell in row] for row in islice(rows, ROWS_SAMPLED)]
    widest = Header(False, 0, 0)
    for position, row in enumerate(sample[:ROWS_ABOVE_HEADER]):
        keys = [key for key in row if key]
        if is_header(keys):
            wanted = [
                column
                for column, key in enumerate(row[:1000])
                if key and not is_header([other for other in keys if other != key])
            ]
            if not _is_data(row, wanted, sample[:position], sample[position + 1 :]):
                return Header(True, len(keys), position, max(wanted, default=0))
        if len(keys) > widest.width and widest.width < 2:
            widest = Header(False, len(keys), position)
    return widest


def _is_data(
    row: list[str], wanted: list[int], above: list[list[str]], below: list[list[str]]
) -> bool:
    """Whether a row only happens to hold a column's name, as `1,text,…` does under `id,type,…`.

    Under a row that could head it, a header must look like one: names only, with prose below.
    """
    filled = _filled(row)
    rivals = [
        other
        for other in above
        if len(columns := _filled(other)) > 1
        and max(columns) >= max(filled, default=0)
        and len(filled - columns) <= 1
    ]
    if rivals and any(map(_NUMBER.fullmatch, row)):
        return True
    if all(any(map(_NUMBER.fullmatch, other)) for other in rivals[:1]):
        return False  # nothing above it, or a line such as "Exported,2024-05-01"
    under = ([r[column] for r in below if column < len(r) and r[column]] for column in wanted)
    heads_prose = any(
        2 * sum(bool(_PROSE.search(c)) for c in cells) > len(cells) for cells in under
    )
    return not heads_prose or any(map(_PROSE.search, row))


def _filled(row: list[str]) -> set[int]:
    return {column for column, key in enumerate(row) if key}
