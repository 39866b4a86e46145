"""The tense corpus's dataset card."""

import re
from collections import Counter
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any

import datasets

from hf_style.core.atomic import atomic_write
from hf_style.core.errors import UserError
from hf_style.corpora.folders import CARD
from hf_style.corpora.tense.sources import Source
from hf_style.corpora.tense.splits import SPLITS
from hf_style.formats.text_files import read_text

_TERMS = {
    "tatoeba": "Tatoeba's volunteers, CC BY 2.0 FR",
    "gutenberg": "Project Gutenberg; public domain in the US",
    "common-voice": "Mozilla Common Voice, CC0",
    "multi30k": "Multi30k (Elliott et al. 2016); treat as non-commercial",
}
CARD_DATA: dict[str, Any] = {
    "pretty_name": "English tense pairs",
    "language": ["en"],
    "license": "other",
    "annotations_creators": ["machine-generated"],
    "task_categories": ["text-generation"],
    "tags": ["style-transfer", "tense"],
}
_UNREVIEWED = "Review: none of this build."
_REVIEW_LINE = re.compile(r"^Review: .*$", re.MULTILINE)
_BODY = """
# English tense pairs

{sentences:,} English sentences, each in the past, present and future where it has them.
**The targets are rule-generated**, by the `tense` grammar of `hf-style`. Only one version of
each sentence was written by a person, and it may be on either side of a pair. Time words move with
the tense, so "left yesterday" pairs with "will leave tomorrow".

{review}

## Configs

{configs}

`present-past` (the default) and `all` have a row for each direction that the grammar would take:
`source`, `target`, `source_tense`, `target_tense` and `origin`. `labelled` has the sentences as
written: `text`, `label` (the tense) and `origin`. The splits are about 60/20/20. No sentence, in
any tense, is in two of them.

## Sources

Each row is under the terms of its origin. To leave one out:
`dataset.filter(lambda row: row["origin"] != "multi30k")`.

{origins}
{downloads}
## Dropped

{dropped}
"""


def card_body(
    configs: dict[str, datasets.DatasetDict],
    origins: Counter[str],
    dropped: Counter[str],
    files: Iterable[Source],
) -> str:
    sizes = [
        (f"`{name}`", *(len(splits.get(split, ())) for split in SPLITS))
        for name, splits in configs.items()
    ]
    sources = [
        (_literal(origin), count, _TERMS.get(origin.split("/")[0], "those of the source file"))
        for origin, count in sorted(origins.items())
    ]
    checksums = [(file.url, f"`{file.checksum()}`") for file in files if file.url]
    return _BODY.format(
        downloads=f"\n{_table(('download', 'SHA-256'), checksums)}\n" if checksums else "",
        sentences=origins.total(),
        review=_UNREVIEWED,
        configs=_table(("config", *SPLITS), sizes),
        origins=_table(("origin", "sentences", "credit and terms"), sources),
        dropped=_table(("reason", "sentences"), dropped.most_common()),
    )


def record_review(folder: str | PathLike[str], right: int, read: int) -> None:
    """State in a built corpus's card how many sampled pairs were right. A rebuild clears it."""
    if not 0 <= right <= read or read < 1:
        raise UserError(f"{right} of {read} pairs can't be right. Give --reviewed RIGHT READ.")
    path = Path(folder) / CARD
    review = (
        f"Review: of {read:,} random pairs of this build, {right:,} ({right / read:.1%}) are right "
        "by the grammar's conventions (model-labelled)."
    )
    card, found = _REVIEW_LINE.subn(review, read_text(path).replace("\r\n", "\n"))
    if not found:
        raise UserError(f"{folder} isn't a tense corpus. Build it first.")
    with atomic_write(path) as draft:
        draft.write_text(card, encoding="utf-8", newline="\n")


def _literal(name: str) -> str:
    """A file's name as text, whatever Markdown or HTML it holds."""
    return re.sub(r"[^\w ./-]|_", lambda found: f"&#{ord(found[0])};", name)


def _table(header: tuple[str, ...], rows: Iterable[tuple[Any, ...]]) -> str:
    lines = [header, ("---",) * len(header), *rows]
    cells = ([f"{cell:,}" if isinstance(cell, int) else cell for cell in line] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)
