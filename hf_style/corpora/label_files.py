"""Read a folder of `NAME.SPLIT.LABEL` files, with the references that lie beside them."""

import json
import logging
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from hf_style.core.errors import UserError
from hf_style.corpora.layouts import PLACE
from hf_style.formats.tables.reading import Columns
from hf_style.formats.text_files import read_lines, read_text

logger = logging.getLogger(__name__)

TOLERATED_DAMAGE = 0.001  # share of lines
SPLIT_NAMES = {
    "train": "train",
    "dev": "validation",
    "val": "validation",
    "valid": "validation",
    "validation": "validation",
    "test": "test",
}
LABEL_FILE = re.compile(
    rf"[^.].*\.(?P<split>{'|'.join(SPLIT_NAMES)})\.(?P<label>[^.~]+)(\.txt)?"
    r"|(?P<extra_split>[\w-]+-test-[\w-]+)\.(?P<extra_label>\d+)",
    re.IGNORECASE,
)


def find_label_files(folder: Path) -> dict[str, dict[str, list[Path]]]:
    """Files by split and label. `a-test-b.0` belongs to a further test split, `a_test_b`."""
    found: dict[str, dict[str, list[Path]]] = defaultdict(lambda: defaultdict(list))
    for path in sorted(folder.iterdir()):
        if path.is_file() and (match := LABEL_FILE.fullmatch(path.name)):
            if match["split"]:
                found[SPLIT_NAMES[match["split"].lower()]][match["label"]].append(path)
            else:
                found[match["extra_split"].replace("-", "_")][match["extra_label"]].append(path)
    return dict(found)


def find_references(folder: Path, label: str) -> list[Path]:
    """The numbered sets; without them, the single set, which is the first of those."""
    names = sorted(folder.glob("reference*"))
    numbered = [p for p in names if re.fullmatch(rf"reference\d+\.{re.escape(label)}", p.name)]
    return numbered or [path for path in names if path.name == f"reference.{label}"]


def read_references(paths: Sequence[Path], count: int, encoding: str = "utf-8") -> list[list[str]]:
    """The references of each of `count` sentences. A line may start with the source and a tab."""
    sets = []
    for path in paths:
        # One of the published Yelp sets holds bytes that aren't UTF-8.
        lines = _without_blank_tail(read_lines(path, encoding, errors="replace"), count)
        if len(lines) != count:
            raise UserError(f"{path} has {len(lines)} lines, but its test file has {count}.")
        sets.append([line.strip().split("\t")[-1] for line in lines])
    return [[lines[row] for lines in sets] for row in range(count)]


def read_label_files(folder: Path, encoding: str = "utf-8") -> dict[str, Columns]:
    splits: dict[str, Columns] = {}
    for split, files in find_label_files(folder).items():
        columns = splits[split] = {"text": [], "label": [], "references": [], PLACE: []}
        for label, paths in files.items():
            lines = [line for path in paths for line in _read_sentences(path, encoding)]
            lines = _without_blank_tail(lines)
            if not lines and split == "train":
                raise UserError(f"{paths[0]} is empty. Give it a sentence a line.")
            references = find_references(folder, label) if split == "test" else []
            for line, rewrites in zip(
                lines, read_references(references, len(lines), encoding), strict=True
            ):
                if line.strip():
                    columns["text"].append(line)
                    columns["label"].append(label)
                    columns["references"].append(rewrites)
                    columns[PLACE].append(paths[0].name)
        if not any(columns["references"]):
            del columns["references"]
    return splits


def read_label_names(folder: Path) -> list[str] | dict[str, str] | None:
    """The content of `labels.json`: names in order, or by number."""
    path = folder / "labels.json"
    if not path.is_file():
        return None
    try:
        names = json.loads(read_text(path))
    except ValueError:
        names = None
    if not isinstance(names, list | dict) or not all(
        isinstance(name, str) for name in (names.values() if isinstance(names, dict) else names)
    ):
        raise UserError(f'{path} should list the names in order: ["negative", "positive"].')
    return names


def _read_sentences(path: Path, encoding: str) -> list[str]:
    """Published corpora hold a stray byte or two. Many of them mean another encoding."""
    lines = read_lines(path, encoding, errors="replace")
    damaged = [number for number, line in enumerate(lines, 1) if "\ufffd" in line]
    if len(damaged) > TOLERATED_DAMAGE * len(lines):
        return read_lines(path, encoding)
    if damaged:
        logger.warning(
            f"{path}: replaced bytes that aren't {encoding} (first on line {damaged[0]})."
        )
    return lines


def _without_blank_tail(lines: list[str], keep: int = 0) -> list[str]:
    while len(lines) > keep and not lines[-1].strip():
        lines.pop()
    return lines
