"""Documents that are rewritten as one text: plain text and Markdown."""

import re
from pathlib import Path
from typing import BinaryIO

from hf_style.core.edits import apply_edits
from hf_style.core.errors import UserError
from hf_style.core.results import RewriteResult
from hf_style.formats.documents.base import Document
from hf_style.formats.text_files import BYTE_ORDER_MARK, decode, write_pieces
from hf_style.text.rewrite import MAX_TEXT_CHARACTERS

MAX_BYTES = 4 * MAX_TEXT_CHARACTERS
_FRONT_MATTER = re.compile(r"(---|\+\+\+)[ \t]*\r?\n[\w-]+ ?[:=].*?^\1[ \t]*\r?$", re.S | re.M)
_INLINE_CODE = re.compile(
    r"<(code|kbd|samp)>.{1,1000}?</\1>|<!--.{0,5000}?-->|\$\$.{1,5000}?\$\$|(?<=\])\[[^\]\n]{1,200}\]",
    re.S,
)
_CELL_BORDER = re.compile(r"`[^`\n]*`|(?<!\\) ?\| ?")


class PlainText(Document):
    def __init__(self, content: str, encoding: str) -> None:
        self._text = self.prose = content.removeprefix(BYTE_ORDER_MARK)
        self._mark, self._encoding = content[: len(content) - len(self._text)], encoding

    def place(self, offset: int) -> str:
        return f"line {self._text.count(chr(10), 0, offset) + 1}"

    def write(self, result: RewriteResult, output: BinaryIO) -> None:
        shown = (edit for edit in result.edits if self._text[edit.start : edit.end] == edit.old)
        write_pieces([self._mark, apply_edits(self._text, shown)], output, self._encoding)


class Markdown(PlainText):
    """What isn't prose is overwritten for the model, so that every offset stays."""

    def __init__(self, content: str, encoding: str) -> None:
        from markdown_it import MarkdownIt

        super().__init__(content, encoding)
        text = self.prose
        if found := _FRONT_MATTER.match(text):
            text = _blank(found[0]) + text[found.end() :]
        lines = re.findall(r"[^\r\n]*(?:\r\n|\r|\n|\Z)", text)
        parser = MarkdownIt("commonmark", {"inline_definitions": True}).enable("table")
        for token in parser.disable("inline").parse(text):
            first, last = token.map or (0, 0)
            is_raw = token.type == "html_block" and re.match(
                r"\s*<(?:pre|script|style|!--)", token.content
            )
            if is_raw or token.type in ("code_block", "fence", "definition"):
                lines[first:last] = map(_blank, lines[first:last])
            elif token.type == "table_open":
                lines[first:last] = (_CELL_BORDER.sub(_as_break, own) for own in lines[first:last])
        self.prose = _INLINE_CODE.sub(lambda found: as_code(found[0]), "".join(lines))


def as_code(text: str) -> str:
    """Inline code of the same length, which no engine edits."""
    return f"`{'x' * (len(text) - 2)}`" if 2 < len(text) < 1000 else _blank(text)


def _blank(text: str) -> str:
    return re.sub(r"[^\r\n]", " ", text)


def _as_break(found: re.Match[str]) -> str:
    return found[0] if found[0].startswith("`") else "\n" * len(found[0])


def read_document(path: Path, encoding: str) -> str:
    if path.stat().st_size > MAX_BYTES:
        raise UserError(
            f"{path} is past the limit of {MAX_TEXT_CHARACTERS:,} characters. Split it."
        )
    content = decode(path.read_bytes(), path, encoding)
    if not content.lstrip(BYTE_ORDER_MARK).strip():
        raise UserError(f"{path} is empty.")
    if "\0" in content:
        raise UserError(f"{path} isn't {encoding} text. Name its encoding with --encoding.")
    return content
