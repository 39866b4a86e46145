"""What sets one parallel corpus apart from the others."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Versions(NamedTuple):
    """One sentence in each style that it has."""

    style: str  # as it was written
    texts: dict[str, str]
    written_out: dict[str, str]  # as the grammar writes them, without 'm, 's or 'll
    one_way: list[str]  # the versions that are only targets, as they wouldn't convert back


@dataclass(frozen=True, kw_only=True)
class ParallelCorpus:
    """
    Args:
        name: the attribute's, which is also its package's.
        convert: gives each text's versions, or the reason to drop it.
        configs: the styles that each config of pairs holds. The first is the default.
        style_column: the end of the columns `source_…` and `target_…` that name the styles.
        title: of the card.
        about: the card's first paragraph, with a place for the number of `{sentences}`.
    """

    name: str
    convert: Callable[[Sequence[str]], list[Versions | str]]
    configs: Mapping[str, tuple[str, ...]]
    style_column: str = "style"
    title: str
    about: str
