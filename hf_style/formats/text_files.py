"""Read and write a user's text file."""

import codecs
import re
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from hf_style.core.errors import UserError

BYTE_ORDER_MARK = "\ufeff"
LINE_END = re.compile(r"\r\n|\n|\r")


def decode(content: bytes, name: object, encoding: str = "utf-8", errors: str = "strict") -> str:
    """The text as stored, with its line ends and any byte-order mark."""
    try:
        return codecs.decode(content, encoding, errors)
    except LookupError:
        raise _unknown(encoding) from None
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise _undecodable(name, encoding, f" (line {line})") from None


def stream_lines(path: Path, encoding: str) -> Iterator[str]:
    """Lines as stored, with their ends and any byte-order mark."""
    try:
        with path.open(encoding=encoding, newline="") as file:
            for line in file:
                if "\0" in line:
                    raise UnicodeError
                yield line
    except LookupError:
        raise _unknown(encoding) from None
    except UnicodeError:
        raise _undecodable(path, encoding) from None


def write_pieces(pieces: Iterable[str], output: BinaryIO, encoding: str) -> None:
    try:
        output.writelines(codecs.iterencode(pieces, encoding, "surrogateescape"))
    except LookupError:
        raise _unknown(encoding) from None
    except UnicodeEncodeError as error:
        character = error.object[error.start]
        raise UserError(f"{character!r} can't be written in {encoding}. Use UTF-8.") from None


def _unknown(encoding: str) -> UserError:
    return UserError(f"Unknown encoding {encoding!r}. Try utf-8, utf-16 or cp1252.")


def _undecodable(name: object, encoding: str, where: str = "") -> UserError:
    return UserError(
        f"{name} isn't {encoding} text{where}. "
        "Name its encoding with --encoding, such as cp1252 or utf-16."
    )


def read_text(path: str | PathLike[str], encoding: str = "utf-8", errors: str = "strict") -> str:
    """The text without its byte-order mark."""
    if not Path(path).exists() or Path(path).is_dir():
        raise UserError(f"There is no file {path}.")
    return decode(Path(path).read_bytes(), path, encoding, errors).removeprefix(BYTE_ORDER_MARK)


def read_lines(
    path: str | PathLike[str], encoding: str = "utf-8", errors: str = "strict"
) -> list[str]:
    """Every line, empty ones too, so that parallel files stay aligned."""
    lines = LINE_END.split(read_text(path, encoding, errors))
    return lines if lines[-1] else lines[:-1]
