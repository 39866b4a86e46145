"""`hf-style rewrite`."""

import argparse
import logging
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from hf_style.cli.guard import printable
from hf_style.data.atomic import atomic_write
from hf_style.data.text_files import decode
from hf_style.flags import Parser, spellings
from hf_style.models.processing_errors import UserError
from hf_style.models.processing_rewrite import RewriteOptions, RewriteResult
from hf_style.rewriting.engines import default_model
from hf_style.rewriting.files import Document, FileOptions, PlainText, RewriteMany, open_document
from hf_style.rewriting.rewriter import Rewriter

logger = logging.getLogger(__name__)

OPTIONS = (
    *("to", "source", "strength", "keep", "alternatives", "num_beams", "bullets"),
    "include_quotes",
)


def build_parser() -> Parser:
    parser = Parser(prog="hf-style rewrite", description="Rewrite text in another style.")
    add = parser.add_argument
    add("text", nargs="*", metavar="TEXT", help="texts to rewrite (default: standard input)")
    add("--to", required=True, metavar="STYLE", help="the style to write")
    add("--from", dest="source", metavar="STYLE", help="the text's style, if the model can't tell")
    add("--model", help="tense-rules, a run's folder or a Hub id (default: chosen by --to)")
    add("--device", help="cpu (the default), cuda, cuda:1 ...")
    add("--strength", type=float, help="from 0 to 1: trade content for style")
    add("--keep", action="append", default=[], metavar="PHRASE", help="leave this as typed")
    add("--alternatives", type=int, default=0, metavar="N", help="offer N other rewrites")
    add(*spellings("num_beams"), type=int, metavar="N", help="the width of the beam search")
    add("--bullets", action="store_true", help="tense: lines of a bare verb are statements")
    add(*spellings("include_quotes"), action="store_true", help="tense: convert speech too")
    add("--diff", action="store_true", help="mark the changes")
    add("--input", type=Path, metavar="FILE", help="plain text or JSON Lines")
    add("--output", type=Path, metavar="FILE", help="default: standard output")
    add("--column", default="text", metavar="NAME", help="the column to read (default: text)")
    add(*spellings("output_column"), default="rewrite", metavar="NAME", help="default: rewrite")
    add("--encoding", default="utf-8", help="of the input, and so of the output")
    return parser


def main(argv: list[str]) -> None:
    args = build_parser().parse_intermixed_args(argv)
    options = {name: getattr(args, name) for name in OPTIONS}
    RewriteOptions(**options)
    document = _document(args)
    rewriter = Rewriter.from_pretrained(args.model or default_model(args.to), device=args.device)

    def rewrite(texts: Iterable[str]) -> Iterator[RewriteResult]:
        for result in rewriter.rewrite_many(texts, **options):
            _report(result)
            if args.diff:
                result.text = marked(result)
            yield result

    rewriter.rewrite("", **options)  # an unknown style is refused before any output
    _write(document.rewritten(rewrite), args.output, args.encoding)


class _Arguments:
    def __init__(self, texts: list[str]) -> None:
        self._texts = texts

    def rewritten(self, rewrite: RewriteMany) -> Iterator[str]:
        return (f"{result.text}\n" for result in rewrite(self._texts))


def _document(args: argparse.Namespace) -> Document:
    if args.input and args.text:
        raise UserError("Give TEXT or --input, not both.")
    if args.output and args.output.is_dir():
        raise UserError(f"{args.output} is a folder. Give --output a file's name.")
    if args.text:
        return _Arguments(args.text)
    if args.input is None or str(args.input) == "-":
        return PlainText(decode(sys.stdin.buffer.read(), "Standard input", args.encoding))
    document = open_document(
        args.input, FileOptions(args.column, args.output_column, args.encoding)
    )
    if args.output and args.output.exists() and args.output.samefile(args.input):
        raise UserError(f"--output would overwrite the input, {args.input}. Choose another file.")
    return document


def _report(result: RewriteResult) -> None:
    for warning in result.warnings:
        logger.warning(f"warning: {warning}")
    for number, alternative in enumerate(result.alternatives, 1):
        logger.info(f"alternative {number}: {alternative}")


def marked(result: RewriteResult) -> str:
    """The rewrite with each edit's old and new text marked, as `git diff --word-diff` does."""
    pieces, position, shift = [], 0, 0
    for edit in result.edits:
        pieces.append(result.text[position : edit.start + shift])
        pieces += [f"[-{edit.old}-]" * bool(edit.old), f"{{+{edit.new}+}}" * bool(edit.new)]
        position = edit.start + shift + len(edit.new)
        shift += len(edit.new) - len(edit.old)
    return "".join(pieces) + result.text[position:]


def _write(pieces: Iterator[str], output: Path | None, encoding: str) -> None:
    settings: dict[str, Any] = {"encoding": encoding, "errors": "surrogateescape", "newline": ""}
    try:
        if output:
            with atomic_write(output) as draft, draft.open("w", **settings) as file:
                file.writelines(pieces)
        elif sys.stdout.isatty():
            sys.stdout.writelines(printable(piece.replace("\r\n", "\n")) for piece in pieces)
        else:
            sys.stdout.reconfigure(**settings)  # type: ignore[union-attr]
            sys.stdout.writelines(pieces)
    except UnicodeEncodeError as error:
        character = error.object[error.start]
        raise UserError(f"{character!r} can't be written in {encoding}. Use UTF-8.") from None
