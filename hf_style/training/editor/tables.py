"""Read the tables that help the editor: phrases or texts by style, and written rewrites.

A table of rewrites may hold a hash of each text and its edits, in place of the text, for a corpus
whose terms forbid copying it.
"""

import hashlib
import logging
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import datasets

from hf_style.core.errors import UserError
from hf_style.formats.tables.header import column_key
from hf_style.formats.tables.reading import TABLE_SUFFIXES, read_table
from hf_style.models.editor.tags import Tag, WordSequence
from hf_style.training.editor.arguments import Arguments
from hf_style.training.editor.examples import MAX_WORDS, Edits, edits_between, fits, words_of

logger = logging.getLogger(__name__)

NEUTRAL = -1  # in place of a style's index
LAYOUTS = (("text", "from", "to", "rewrite"), ("fingerprint", "from", "to", "edits"))
WRONG_STYLE = "style"
FAULTS = (WRONG_STYLE, "wording")
HELD_OUT_EVERY = 100  # texts
MOST_ABSENT = 9  # for each row that is found; a few stock sentences occur in any corpus


class Rewrite(NamedTuple):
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


def read_style_table(
    args: Arguments, name: str | None, styles: Sequence[str]
) -> list[dict[int, str]]:
    """Each row of a table with a column for each style, as its filled cells by style."""
    if not name:
        return []
    if not (path := args.table_path(name)).is_file():
        raise UserError(f"There is no file {path}.")
    names = _indices(styles)
    columns = read_table(path, lambda keys: len(names.keys() & set(keys)) > 1, args.encoding)
    found = {names[key]: cells for key, cells in columns.items() if key in names}
    if len(found) < 2:
        raise UserError(f"{path} needs a column for each of two or more of: {', '.join(styles)}.")
    rows = (zip(found, cells, strict=True) for cells in zip(*found.values(), strict=True))
    filled = ({style: str(cell).strip() for style, cell in row if cell} for row in rows)
    return [row for row in filled if len(row) > 1 or NEUTRAL in row]


def read_all_rewrites(
    args: Arguments, styles: Sequence[str], texts: Sequence[str], keys: Sequence[Sequence[str]]
) -> list[list[Rewrite]]:
    """Those of each of --rewrites that is for this corpus. `keys` are its texts' words."""
    named = dict(zip(map(fingerprint, keys), texts, strict=True)) if args.rewrites else {}
    paths = map(args.table_path, args.rewrites or ())
    return list(filter(None, (read_rewrites(p, styles, named, args.encoding) for p in paths)))


def as_rewrites(pairs: datasets.Dataset) -> list[Rewrite]:
    found = []
    for pair in pairs.to_list():
        old, new = words_of(pair["text"]), words_of(pair["references"][0])
        if fits(old) and fits(new):
            edits = edits_between(old.keys, new.keys)
            found.append(Rewrite(old, pair["label"], pair["target_label"], edits))
    if left_out := len(pairs) - len(found):
        logger.warning(f"Left out {left_out:,} pairs with no words, or over {MAX_WORDS}.")
    return found


def read_rewrites(
    path: Path, styles: Sequence[str], texts: dict[str, str], encoding: str
) -> list[Rewrite]:
    """From a table or a folder of them. `texts` holds the corpus's by their fingerprints."""
    names, found, absent = _indices(styles), [], 0
    for where, whole, (name, source, target, result, fault) in _records(path, encoding):
        if (text := name if whole else texts.get(name.lower())) is None:
            absent += 1
            continue
        old_style, new_style = (names.get(column_key(style)) for style in (source, target))
        if old_style is None or new_style is None or new_style == NEUTRAL:
            raise UserError(f"{where}: `from` and `to` must be among {', '.join(styles)}.")
        row = _row(text, f"{where}: the text")
        if fault and fault.lower() not in FAULTS:
            raise UserError(f"{where}: `fault` must be empty, or {' or '.join(FAULTS)}.")
        if whole:
            edits = edits_between(row.keys, _row(result, f"{where}: the rewrite").keys)
        else:
            edits = _parsed(result, len(row.words), where)
        found.append(Rewrite(row, old_style, new_style, edits, fault.lower()))
    if absent > len(found) * MOST_ABSENT:
        logger.warning(
            f"Training without {path}, which is for other data: only {len(found):,} of its "
            f"{len(found) + absent:,} rows name a training text."
        )
        return []
    if absent:
        logger.info(f"{absent:,} rows of {path} name texts that aren't in the training data.")
    return found


def split_off(rewrites: Sequence[Rewrite]) -> tuple[list[Rewrite], list[Rewrite]]:
    """For training and for validation. A text falls on the same side in every round."""
    sides: tuple[list[Rewrite], list[Rewrite]] = [], []
    for rewrite in rewrites:
        sides[int(fingerprint(rewrite.row.keys), 16) % HELD_OUT_EVERY == 0].append(rewrite)
    return sides


def _indices(styles: Sequence[str]) -> dict[str, int]:
    return {"neutral": NEUTRAL} | {column_key(style): n for n, style in enumerate(styles)}


def _records(path: Path, encoding: str) -> Iterator[tuple[str, bool, list[str]]]:
    """Each row's name in a message, whether it holds whole texts, and its cells."""
    if not path.exists():
        raise UserError(f"There is no file or folder {path}.")
    tables = sorted(file for file in path.glob("*") if file.suffix.lower() in TABLE_SUFFIXES)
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
    return next((layout for layout in LAYOUTS if set(layout) <= set(columns)), ())


def _row(text: str, name: str) -> WordSequence:
    if not fits(row := words_of(text)):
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
