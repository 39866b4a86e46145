"""`hf-style rewrite`."""

import argparse
import io
import logging
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from hf_style.cli.guard import printable
from hf_style.cli.review import Summary, WithProgress, marked
from hf_style.core.atomic import atomic_write
from hf_style.core.errors import UserError
from hf_style.core.flags import Parser, spellings
from hf_style.core.registry import default_model
from hf_style.core.results import RewriteResult
from hf_style.formats import files
from hf_style.formats.documents.base import Document
from hf_style.formats.documents.plain import MAX_BYTES, PlainText
from hf_style.formats.tables.columns import Added, Columns
from hf_style.formats.text_files import decode, write_pieces
from hf_style.rewriting.engines import BACKENDS, load_engine
from hf_style.rewriting.rewriter import Rewriter
from hf_style.rewriting.shards import RewriteMany, launched_processes, sharded
from hf_style.text.rewrite import checked_text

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
    add("--model", help="tense, sentiment, tense-rules, a folder or a Hub id (default: by --to)")
    add("--device", help="cpu (the default), cuda, cuda:1 ...")
    add("--backend", choices=BACKENDS, help="for an editor (default: onnx on a CPU, else torch)")
    add("--strength", type=float, help="from 0 to 1: trade content for style")
    add("--keep", action="append", default=[], metavar="PHRASE", help="leave this as typed")
    add("--alternatives", type=int, default=0, metavar="N", help="offer N other rewrites")
    add(*spellings("num_beams"), type=int, metavar="N", help="the width of the search")
    add("--bullets", action="store_true", help="tense: lines of a bare verb are statements")
    add(*spellings("include_quotes"), action="store_true", help="rewrite quotations too")
    add("--diff", action="store_true", help="print the text with its changes marked")
    add = parser.add_argument_group("files").add_argument
    add(
        "--input",
        type=Path,
        metavar="FILE",
        help="text, .md, .docx, .csv, .tsv, .jsonl, .parquet, .xlsx",
    )
    add("--output", type=Path, metavar="FILE", help="in the same format (default: standard output)")
    add("--column", default="text", metavar="NAME", help="the column to read (default: text)")
    add(*spellings("output_column"), default="rewrite", metavar="NAME", help="default: rewrite")
    add("--details", action="store_true", help="add the columns edits and confidence to a table")
    add(*spellings("track_changes"), action="store_true", help="write edits as Word revisions")
    add("--encoding", default="utf-8", help="of the input, and so of the output")
    return parser


def main(argv: list[str]) -> None:
    args = build_parser().parse_intermixed_args(argv)
    args.options = {name: getattr(args, name) for name in OPTIONS}
    args.input = None if str(args.input) == "-" else args.input
    _check(args)
    args.processes = launched_processes()
    if args.processes:
        args.device = args.device or str(args.processes.device)
    if args.input and files.is_table(args.input):
        _rewrite_table(args)
    elif args.processes and not args.processes.is_main_process:
        return  # only tables are shared
    elif args.text:
        _rewrite_arguments(args)
    elif args.input:
        _rewrite_document(args, files.open_document(args.input, args.encoding, args.track_changes))
    else:
        content = decode(sys.stdin.buffer.read(MAX_BYTES + 1), "Standard input", args.encoding)
        _rewrite_document(args, PlainText(content, args.encoding))


def _check(args: argparse.Namespace) -> None:
    suffix = args.input.suffix.lower() if args.input else ""
    if args.input and args.text:
        raise UserError("Give TEXT or --input, not both.")
    if args.output and args.output.is_dir():
        raise UserError(f"{args.output} is a folder. Give --output a file's name.")
    if args.input:
        files.check_files(args.input, args.output)
    if args.track_changes and suffix != files.WORD:
        raise UserError("--track-changes needs a Word document as --input. Try --diff.")
    if args.details and not (args.input and files.is_table(args.input)):
        raise UserError("--details needs a table as --input. Try --diff.")
    if suffix in files.BINARY_SUFFIXES and not (args.output or args.diff):
        raise UserError(f"A {suffix} file can't be printed. Name a new one with --output.")


@contextmanager
def _rewriter(args: argparse.Namespace, characters: int = 0) -> Iterator[Rewriter]:
    engine = load_engine(args.model or default_model(args.to), args.device, args.backend)
    Rewriter(engine).rewrite("", **args.options)  # an unknown style is refused before any output
    watched = WithProgress(engine, characters)
    yield Rewriter(watched)
    watched.finish()


@contextmanager
def _output(args: argparse.Namespace) -> Iterator[BinaryIO]:
    if args.output:
        with atomic_write(args.output) as draft, draft.open("wb") as file:
            yield file
    elif sys.stdout.isatty():
        yield (held := io.BytesIO())
        text = held.getvalue().decode(args.encoding, "replace")
        sys.stdout.write(printable(text.replace("\r\n", "\n")))
    else:
        sys.stdout.flush()
        yield sys.stdout.buffer


def _log_alternatives(result: RewriteResult) -> None:
    for number, alternative in enumerate(result.alternatives, 1):
        logger.info(f"alternative {number}: {alternative}")


def _rewrite_arguments(args: argparse.Namespace) -> None:
    with _rewriter(args) as rewriter:
        results = list(rewriter.rewrite_many(args.text, **args.options))
    for result in results:
        Summary().add(result, str)
        _log_alternatives(result)
        if args.diff:
            print(marked(result))
    if args.output or not args.diff:
        with _output(args) as output:
            write_pieces((f"{own.text}\n" for own in results), output, args.encoding)


def _rewrite_document(args: argparse.Namespace, document: Document) -> None:
    with _rewriter(args, len(checked_text(document.prose))) as rewriter:
        result = rewriter.rewrite(document.prose, **args.options)
    if args.diff:
        print(marked(result), end="")
    if args.output or not args.diff:
        with _output(args) as output:
            document.write(result, output)
    summary = Summary()
    summary.add(result, document.place)
    _log_alternatives(result)
    if args.input:
        summary.report(rows=False)


def _rewrite_table(args: argparse.Namespace) -> None:
    columns = Columns(args.column, args.output_column, args.details, args.alternatives > 0)
    table, processes = files.open_table(args.input, columns, args.encoding), args.processes
    characters = sum(len(checked_text(text)) for _, text in table.texts())  # finds bad rows early
    is_main, summary = not processes or processes.is_main_process, Summary()

    def added(results: Iterator[RewriteResult]) -> Iterator[Added]:
        for (number, _), result in zip(table.texts(), results, strict=True):
            summary.add(result, partial(_row, number), _row(number))
            if args.diff and result.edits:
                print(f"{_row(number)}: {marked(result)}")
            yield columns.cells(result)

    with ExitStack() as stack:
        share = characters // (processes.num_processes if processes else 1) * is_main
        rewriter = stack.enter_context(_rewriter(args, share))
        rewrite: RewriteMany = partial(rewriter.rewrite_many, **args.options)
        texts = (text for _, text in table.texts())
        if processes:
            parent = args.output.resolve().parent if args.output else Path.cwd()
            results = stack.enter_context(sharded(rewrite, texts, processes, parent))
        else:
            results = rewrite(texts)
        if not is_main:
            return
        if args.output or not args.diff:
            table.write(added(results), stack.enter_context(_output(args)))
        else:
            for _ in added(results):
                pass
    summary.report(rows=True)


def _row(number: int, *unused: Any) -> str:
    return f"row {number}"
