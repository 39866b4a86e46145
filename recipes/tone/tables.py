"""The model-written tables. A row about a public text holds its hash and edits, not the text."""

import hashlib
import json
import re
from collections.abc import Iterator
from pathlib import Path

from hf_style.core.edits import Edit, apply_edits
from hf_style.text.diff import edits_between

HERE = Path(__file__).parent
NOTICE = "Model-written and model-labelled."


def fingerprint(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=5).hexdigest()


def letters(text: str) -> str:
    """What two copies of a sentence share, however each was tokenised."""
    return re.sub(r"[\W_]+", "", text.lower())


def lot(text: str) -> float:
    """A number from 0 to 1 that splits the data the same way in every round."""
    return int(fingerprint(letters(text)), 16) / 16**10


def encode_edits(source: str, rewrite: str) -> str:
    edits = [[edit.start, edit.end, edit.new] for edit in edits_between(source, rewrite)]
    return json.dumps(edits, ensure_ascii=False, separators=(",", ":"))


def decode_edits(source: str, cell: str) -> str:
    return apply_edits(source, (Edit(start, end, "", new) for start, end, new in json.loads(cell)))


def read_rows(pattern: str) -> Iterator[dict[str, str]]:
    for path in sorted(HERE.glob(pattern)):
        _, header, *lines = path.read_text(encoding="utf-8").splitlines()
        yield from (dict(zip(header.split("\t"), line.split("\t"), strict=True)) for line in lines)


def write_rows(path: Path, header: list[str], rows: list[list[str]]) -> None:
    path.parent.mkdir(exist_ok=True)
    lines = [NOTICE, *map("\t".join, [header, *rows])]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
