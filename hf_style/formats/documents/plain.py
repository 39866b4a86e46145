"""Plain text, and what the formats that are one text file share."""

from pathlib import Path
from typing import BinaryIO

from hf_style.core.edits import apply_edits
from hf_style.core.errors import UserError
from hf_style.core.results import RewriteResult
from hf_style.formats.documents.base import Document
from hf_style.formats.documents.flow import Flow, Reader, line_numbers
from hf_style.formats.documents.marked_up import MarkedUpDocument
from hf_style.formats.text_files import BYTE_ORDER_MARK, decode, write_pieces
from hf_style.text.rewrite import MAX_TEXT_CHARACTERS

MAX_BYTES = 4 * MAX_TEXT_CHARACTERS


class PlainText(Document):
    def __init__(self, content: str, encoding: str, name: object = "") -> None:
        self.prose = content.removeprefix(BYTE_ORDER_MARK)
        self._mark, self._encoding = content[: len(content) - len(self.prose)], encoding
        self._place = line_numbers(self.prose)

    def place(self, offset: int) -> str:
        return self._place(offset)

    def write(self, result: RewriteResult, output: BinaryIO) -> None:
        write_pieces([self._mark, apply_edits(self.prose, result.edits)], output, self._encoding)


class MarkedUpText(MarkedUpDocument):
    def __init__(self, content: str, encoding: str, name: object = "The text") -> None:
        if len(content) > MAX_TEXT_CHARACTERS:
            raise _too_long(name)
        source = content.removeprefix(BYTE_ORDER_MARK)
        self._mark, self._encoding = content[: len(content) - len(source)], encoding
        self._flow = Flow(Reader(name), source, line_numbers(source))
        self._read(self._flow)
        super().__init__(self._flow.finish(len(source)).reader)

    def _read(self, flow: Flow) -> None:
        raise NotImplementedError

    def write(self, result: RewriteResult, output: BinaryIO) -> None:
        source = self._sources(self._planned(result).replacements).get(
            self._flow, self._flow.source
        )
        write_pieces([self._mark, source], output, self._encoding)


def read_document(path: Path, encoding: str) -> str:
    if path.stat().st_size > MAX_BYTES:
        raise _too_long(path)
    content = decode(path.read_bytes(), path, encoding)
    if not content.lstrip(BYTE_ORDER_MARK).strip():
        raise UserError(f"{path} is empty.")
    if "\0" in content:
        raise UserError(f"{path} isn't {encoding} text. Name its encoding with --encoding.")
    return content


def _too_long(name: object) -> UserError:
    return UserError(f"{name} is past the limit of {MAX_TEXT_CHARACTERS:,} characters. Split it.")
