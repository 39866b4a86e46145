"""Read a user's text file."""

import codecs
import re
from os import PathLike
from pathlib import Path

from hf_style.models.processing_errors import UserError

LINE_END = re.compile(r"\r\n|\n|\r")


def decode(content: bytes, name: object, encoding: str = "utf-8", errors: str = "strict") -> str:
    """The text as stored, with its line ends and any byte-order mark."""
    try:
        return codecs.decode(content, encoding, errors)
    except LookupError:
        raise UserError(f"Unknown encoding {encoding!r}. Try utf-8, utf-16 or cp1252.") from None
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise UserError(
            f"{name} isn't {encoding} text (line {line}). "
            "Name its encoding with --encoding, such as cp1252 or utf-16."
        ) from None


def read_text(path: str | PathLike[str], encoding: str = "utf-8", errors: str = "strict") -> str:
    """The text without its byte-order mark."""
    if not Path(path).exists() or Path(path).is_dir():
        raise UserError(f"There is no file {path}.")
    return decode(Path(path).read_bytes(), path, encoding, errors).removeprefix("\ufeff")


def read_lines(
    path: str | PathLike[str], encoding: str = "utf-8", errors: str = "strict"
) -> list[str]:
    """Every line, empty ones too, so that parallel files stay aligned."""
    lines = LINE_END.split(read_text(path, encoding, errors))
    return lines if lines[-1] else lines[:-1]
