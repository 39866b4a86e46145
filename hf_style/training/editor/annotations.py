"""Written rewrites: as whole texts, or as edits to a corpus's texts, which stay out of the table.

Those rows name a text by its fingerprint, so they can be shared where the corpus can't.
"""

import hashlib
import logging
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from hf_style.core.errors import UserError
from hf_style.formats.tables.header import column_key
from hf_style.formats.tables.reading import TABLE_SUFFIXES, read_table
from hf_style.models.editor.tags import Tag, WordSequence
from hf_style.training.editor.lessons import MAX_WORDS, Edits, edits_between, row_of
from hf_style.training.editor.lexicon import NEUTRAL

logger = logging.getLogger(__name__)

LAYOUTS = (("text", "from", "to", "rewrite"), ("fingerprint", "from", "to", "edits"))
WRONG_STYLE = "style"
FAULTS = (WRONG_STYLE, "wording")
HELD_OUT_EVERY = 100  # texts
MOST_ABSENT = 9  # for each row that is found; a few stock sentences occur in any corpus


class Annotation(NamedTuple):
    row: WordSequence
    source: int  # a style's index, or `NEUTRAL`
    target: int
    edits: Edits
    fault: str = ""  # one of `FAULTS`, if the edits are an example to avoid

    @property
    def rewritten(self) -> WordSequence:
        row = self.row
        for at, tag in reversed(self.edits.items()):
            row = row.edited(at, tag)
        return row


def fingerprint(keys: Sequence[str]) -> str:
    return hashlib.blake2b(" ".join(keys).encode(errors="replace"), digest_size=5).hexdigest()


def read_annotations(
    path: Path, styles: Sequence[str], texts: dict[str, str], encoding: str
) -> list[Annotation]:
    """From a table or a folder of them. `texts` holds the corpus's by their fingerprints."""
    names = {"neutral": NEUTRAL} | {column_key(style): n for n, style in enumerate(styles)}
    found, absent = [], 0
    for where, whole, (name, source, target, result, fault) in _records(path, encoding):
        if (text := name if whole else texts.get(name.lower())) is None:
            absent += 1
            continue
        own, other = (names.get(column_key(style)) for style in (source, target))
        if own is None or other is None or other == NEUTRAL:
            raise UserError(f"{where}: `from` and `to` must be among {', '.join(styles)}.")
        row = _row(text, f"{where}: the text")
        if fault and fault.lower() not in FAULTS:
            raise UserError(f"{where}: `fault` must be empty, or {' or '.join(FAULTS)}.")
        if whole:
            edits = edits_between(row.keys, _row(result, f"{where}: the rewrite").keys)
        else:
            edits = _parsed(result, len(row.words), where)
        found.append(Annotation(row, own, other, edits, fault.lower()))
    if absent > len(found) * MOST_ABSENT:
        logger.warning(
            f"Training without {path}, which is for other data: only {len(found):,} of its "
            f"{len(found) + absent:,} rows name a training text."
        )
        return []
    if absent:
        logger.info(f"{absent:,} rows of {path} name texts that aren't in the training data.")
    return found


def split_off(annotations: Sequence[Annotation]) -> tuple[list[Annotation], list[Annotation]]:
    """For training and for validation. A text falls on the same side in every round."""
    sides: tuple[list[Annotation], list[Annotation]] = [], []
    for own in annotations:
        sides[int(fingerprint(own.row.keys), 16) % HELD_OUT_EVERY == 0].append(own)
    return sides


def _records(path: Path, encoding: str) -> Iterator[tuple[str, bool, list[str]]]:
    """Each row's name in a message, whether it holds whole texts, and its cells."""
    if not path.exists():
        raise UserError(f"There is no file or folder {path}.")
    tables = sorted(own for own in path.glob("*") if own.suffix.lower() in TABLE_SUFFIXES)
    if path.is_dir() and not tables:
        raise UserError(f"{path} holds no table.")
    for file in tables or [path]:
        columns = read_table(file, lambda keys: bool(_layout(keys)), encoding)
        if not (layout := _layout(columns)):
            raise UserError(f"{file} needs the columns {'; or '.join(map(', '.join, LAYOUTS))}.")
        faults = columns.get("fault", [""] * len(columns["to"]))
        for cells in zip(*(columns[name] for name in layout), faults, strict=True):
            if any(record := [str(cell or "").strip() for cell in cells]):
                yield f"{file}, {layout[0]} {record[0][:60]!r}", "text" in layout, record


def _layout(columns: Collection[str]) -> tuple[str, ...]:
    return next((own for own in LAYOUTS if set(own) <= set(columns)), ())


def _row(text: str, name: str) -> WordSequence:
    row = row_of(text)
    if not 0 < len(row.words) <= MAX_WORDS:
        raise UserError(f"{name} must have from 1 to {MAX_WORDS} words.")
    return row


def _parsed(cell: str, words: int, where: str) -> Edits:
    edits, free = {}, 0
    for edit in filter(None, map(str.split, cell.lower().split("|"))):
        if len(edit) < 2 or not all(number.isdecimal() for number in edit[:2]):
            raise UserError(f"{where}: an edit is a position, a count and words, as in `3 1 good`.")
        at, tag = int(edit[0]), Tag.parse(" ".join(edit[1:]))
        if at < free or at + tag.length > words:
            raise UserError(f"{where}: edits must be in order, apart, and within {words} words.")
        edits[at], free = tag, at + max(tag.length, 1)
    return edits
