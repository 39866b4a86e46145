"""`hf-style rewrite`."""

import argparse
import io
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO

from hf_style.cli.guard import printable
from hf_style.cli.review import Review, marked, progress_bar
from hf_style.cli.rewrite_flags import parse
from hf_style.core.atomic import atomic_write
from hf_style.core.errors import UserError
from hf_style.core.results import RewriteResult
from hf_style.formats import files
from hf_style.formats.documents.base import Document
from hf_style.formats.documents.plain import MAX_BYTES
from hf_style.formats.tables.columns import Added, Columns
from hf_style.formats.text_files import BYTE_ORDER_MARK, decode, write_pieces
from hf_style.rewriting.rewriter import Rewriter
from hf_style.rewriting.shards import RewriteMany, launched_processes, sharded
from hf_style.text.rewrite import checked_text

logger = logging.getLogger(__name__)


def main(argv: list[str]) -> None:
    args = parse(argv)
    args.processes, args.journal = launched_processes(), None
    if args.processes:
        args.device = args.device or str(args.processes.device)
        args.options["num_proc"] = 1
    with ExitStack() as stack:
        if args.endpoint and not args.text:
            from hf_style.chat.journal import job_journal

            job = [args.endpoint, args.model, args.to, str(args.input and args.input.resolve())]
            args.journal = stack.enter_context(job_journal([*job, os.environ.get("RANK")]))
        _rewrite(args)


def _rewrite(args: argparse.Namespace) -> None:
    review = Review(args.doubts)
    is_main = not args.processes or args.processes.is_main_process
    if args.is_table:
        _rewrite_table(args, review, is_main)
    elif not is_main:
        return  # only tables are shared
    elif args.text:
        _rewrite_arguments(args, review)
    elif args.input:
        document = files.open_document(args.input, args.encoding, args.track_changes, args.format)
        _rewrite_document(args, document, review)
    else:
        _rewrite_document(args, _standard_input(args), review)
    if is_main:
        review.report()


def _rewriter(args: argparse.Namespace) -> Rewriter:
    if args.endpoint:
        from hf_style.chat.engine import ChatEngine

        rewriter = Rewriter(
            ChatEngine(args.endpoint, args.model, args.examples or (), args.journal)
        )
    elif args.model:
        rewriter = Rewriter.from_pretrained(args.model, device=args.device, backend=args.backend)
    else:
        rewriter = Rewriter(device=args.device, backend=args.backend)
    rewriter.rewrite_many([], **args.options)  # an unknown style is refused before any output
    return rewriter


def _standard_input(args: argparse.Namespace) -> Document:
    content = decode(sys.stdin.buffer.read(MAX_BYTES + 1), "Standard input", args.encoding)
    if args.output and not content.lstrip(BYTE_ORDER_MARK).strip():
        raise UserError(f"Standard input is empty, so nothing was written to {args.output}.")
    return files.text_document(content, args.encoding, args.format or "text", "Standard input")


def _writes_text(args: argparse.Namespace) -> bool:
    return bool(args.output or not (args.diff or args.is_binary))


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
    sys.stdout.flush()  # so that the summary comes after the text


def _log_alternatives(alternatives: list[str]) -> None:
    for number, alternative in enumerate(alternatives, 1):
        logger.info(f"alternative {number}: {alternative}")


def _rewrite_arguments(args: argparse.Namespace, review: Review) -> None:
    results = list(_rewriter(args).rewrite_many(args.text, **args.options))
    for number, result in enumerate(results, 1):
        review.add(result, f"text {number}")
        _log_alternatives(result.alternatives)
        if args.diff:
            print(marked(result), flush=True)
    if _writes_text(args):
        with _output(args) as output:
            write_pieces((f"{result.text}\n" for result in results), output, args.encoding)


def _rewrite_document(args: argparse.Namespace, document: Document, review: Review) -> None:
    characters, rewriter = len(checked_text(document.prose)), _rewriter(args)
    with progress_bar(characters * len(args.to)) as progress:
        result = rewriter.rewrite(document.prose, progress=progress, **args.options)
    result = document.writable(result)
    if args.diff:
        print(marked(result, document.display), end="", flush=True)
    if _writes_text(args):
        with _output(args) as output:
            document.write(result, output)
    review.add(result, document)
    _log_alternatives(list(map(document.display, result.alternatives)))
    if args.input or len(document.prose.strip().splitlines()) > 1:
        review.report_totals()


def _rewrite_table(args: argparse.Namespace, review: Review, is_main: bool) -> None:
    columns = Columns(args.column, args.output_column, args.details, bool(args.alternatives))
    table, processes = files.open_table(args.input, columns, args.encoding), args.processes
    characters = 0
    for place, text, problem in table.cells():  # finds bad rows early
        if text is None:
            review.add_empty_row(place, problem)
        else:
            characters += len(checked_text(text))

    def added(results: Iterator[RewriteResult]) -> Iterator[Added]:
        for (place, _), result in zip(table.texts(), results, strict=True):
            review.add(result, place)
            if args.diff and result.edits:
                print(f"{place}: {marked(result)}")
            yield columns.cells(result)

    rewriter = _rewriter(args)
    with ExitStack() as stack:
        share = characters * len(args.to) // (processes.num_processes if processes else 1)
        progress = stack.enter_context(progress_bar(share * is_main))
        rewrite: RewriteMany = partial(rewriter.rewrite_many, progress=progress, **args.options)
        texts = (text for _, text in table.texts())
        if processes:
            parent = args.output.resolve().parent if args.output else Path.cwd()
            results = stack.enter_context(sharded(rewrite, texts, processes, parent))
        else:
            results = rewrite(texts)
        if not is_main:
            return
        if _writes_text(args):
            table.write(added(results), stack.enter_context(_output(args)))
        else:
            for _ in added(results):
                pass
    review.report_totals(rows=True, escaped=table.escaped)
