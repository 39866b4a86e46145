"""Read the objects of a JSON Lines file or a JSON array, with the text that each is stored as."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from hf_style.core.errors import UserError
from hf_style.formats.text_files import BYTE_ORDER_MARK, stream_lines

MAX_ARRAY_BYTES = 500_000_000  # an array is read whole
_GAP = re.compile(rf"[\s{BYTE_ORDER_MARK}]*+(?:[\[,]\s*+)?")


class JsonPiece(NamedTuple):
    line: int
    stored: str
    row: dict[str, Any] | None  # None for what stands between objects


def json_pieces(path: Path, encoding: str) -> Iterator[JsonPiece]:
    """Joined, the pieces are the file."""
    lines, is_first = stream_lines(path, encoding), True
    for number, line in enumerate(lines, 1):
        body = line.lstrip(BYTE_ORDER_MARK).strip()
        if is_first and (body == "{" or body.startswith("[")):
            if path.stat().st_size > MAX_ARRAY_BYTES:
                raise UserError(
                    f"{path} is past the limit of {MAX_ARRAY_BYTES:,} bytes for a JSON array. "
                    "Save it as JSON Lines, an object a line."
                )
            yield from _array_pieces(path, "".join(chain([line], lines)), number)
            return
        is_first = is_first and not body
        row = _object(_parsed(body, path, number), path, number) if body else None
        yield JsonPiece(number, line, row)


def _array_pieces(path: Path, text: str, line: int) -> Iterator[JsonPiece]:
    whole = _parsed(text.lstrip(BYTE_ORDER_MARK), path, line)
    decoder, position = json.JSONDecoder(), 0
    for item in whole if isinstance(whole, list) else [whole]:
        start = gap.end() if (gap := _GAP.match(text, position)) else position
        yield JsonPiece(line, text[position:start], None)
        line += text.count("\n", position, start)
        position = decoder.raw_decode(text, start)[1]
        yield JsonPiece(line, text[start:position], _object(item, path, line))
        line += text.count("\n", start, position)
    yield JsonPiece(line, text[position:], None)


def _parsed(text: str, path: Path, line: int) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        line += getattr(error, "lineno", 1) - 1
        reason = getattr(error, "msg", error)
        raise UserError(f"{path} line {line} isn't JSON ({reason}).") from None


def _object(row: Any, path: Path, line: int) -> dict[str, Any]:
    if not isinstance(row, dict):
        raise UserError(
            f'{path} line {line} isn\'t a JSON object. Each row looks like {{"text": "..."}}.'
        )
    return row
