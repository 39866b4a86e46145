"""A parallel corpus's dataset card."""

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
from hf_style.corpora.parallel.corpus import ParallelCorpus
from hf_style.corpora.parallel.sources import Source
from hf_style.corpora.parallel.splits import SPLITS
from hf_style.formats.text_files import read_text

_TERMS = {
    "tatoeba": "Tatoeba's volunteers, CC BY 2.0 FR",
    "gutenberg": "Project Gutenberg; public domain in the US",
    "common-voice": "Mozilla Common Voice, CC0",
    "multi30k": "Multi30k (Elliott et al. 2016); treat as non-commercial",
}
_CARD_DATA: dict[str, Any] = {
    "language": ["en"],
    "license": "other",
    "annotations_creators": ["machine-generated"],
    "task_categories": ["text-generation"],
}
_UNREVIEWED = "Review: none of this build."
_REVIEW_LINE = re.compile(r"^Review: .*$", re.MULTILINE)
_BODY = """
# {title}

{about}

{review}

## Configs

{configs}

The default is `{default}`. A config of pairs has a row for each direction that the grammar would
take: `source`, `target`, `source_{style}`, `target_{style}` and `origin`. `labelled` has each
sentence once, before rewriting: `text`, `label` (the {style}) and `origin`. The splits are about
60/20/20. No sentence, in any {style}, is in two of them.

## Sources

Each row is under the terms of its origin. To leave one out:
`dataset.filter(lambda row: row["origin"] != "multi30k")`.

{origins}
{downloads}
## Dropped

{dropped}
"""


def card_data(corpus: ParallelCorpus) -> dict[str, Any]:
    return {"pretty_name": corpus.title, **_CARD_DATA, "tags": ["style-transfer", corpus.name]}


def card_body(
    corpus: ParallelCorpus,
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
        title=corpus.title,
        about=corpus.about.format(sentences=origins.total()),
        default=next(iter(configs)),
        style=corpus.style_column,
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
        raise UserError(f"{folder} isn't a parallel corpus. Build it first.")
    with atomic_write(path) as draft:
        draft.write_text(card, encoding="utf-8", newline="\n")


def _literal(name: str) -> str:
    """A file's name as text, whatever Markdown or HTML it holds."""
    return re.sub(r"[^\w ./-]|_", lambda found: f"&#{ord(found[0])};", name)


def _table(header: tuple[str, ...], rows: Iterable[tuple[Any, ...]]) -> str:
    lines = [header, ("---",) * len(header), *rows]
    cells = ([f"{cell:,}" if isinstance(cell, int) else cell for cell in line] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)
