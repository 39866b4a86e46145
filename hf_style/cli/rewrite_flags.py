"""The flags of `hf-style rewrite`, and the mistakes that show before a model loads."""

import argparse
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from hf_style.core.cores import core_count
from hf_style.core.errors import UserError
from hf_style.core.flags import Parser, spellings
from hf_style.core.installed import attributes
from hf_style.core.options import COMMON_OPTIONS, Option
from hf_style.core.registry import all_options, built_in_models, check_options
from hf_style.formats import files
from hf_style.formats.tables.writing import check_table_name
from hf_style.rewriting.engines import BACKENDS

MAX_PROCESSES = 60  # Windows allows no more
_METAVARS = {int: "N", float: "X", list: "PHRASE"}


def parse(argv: list[str]) -> argparse.Namespace:
    """The flags, with `options` for `Rewriter.rewrite`."""
    args = _parser().parse_intermixed_args(argv)
    options = {name: getattr(args, name) for name in all_options()}
    check_options(options)
    args.options = {"to": args.to, "num_proc": args.num_proc or min(core_count(), 8), **options}
    args.input = None if str(args.input) == "-" else args.input
    _check(args)
    return args


def _parser() -> Parser:
    styles = "; ".join(", ".join(attribute.styles) for attribute in attributes())
    parser = Parser(prog="hf-style rewrite", description="Rewrite text in another style.")
    add = parser.add_argument
    add("text", nargs="*", metavar="TEXT", help="texts to rewrite (default: standard input)")
    add(
        "--to",
        required=True,
        action="append",
        metavar="STYLE",
        help=f"the style to write; repeat it to apply several in order. Built in: {styles}",
    )
    add("--model", help=f"{', '.join(built_in_models())}, a folder or a Hub id (default: by --to)")
    add("--device", help="cpu (the default), cuda, cuda:1 ...")
    add("--backend", choices=BACKENDS, help="for an editor (default: onnx on a CPU, else torch)")
    add("--diff", action="store_true", help="print the text with its changes marked")
    add("--doubts", type=Path, metavar="FILE", help="list every place to look at, as a table")
    for option in all_options().values():
        owners = [found.name for found in attributes() if option.name in _names(found.options)]
        _add_option(parser, option, "" if option in COMMON_OPTIONS else f"{', '.join(owners)}: ")
    add = parser.add_argument_group("chat models").add_argument
    add("--endpoint", metavar="URL", help="send the text to --model on this OpenAI-style server")
    add("--examples", type=Path, metavar="FILE", help="a table of texts and their rewrites")
    add = parser.add_argument_group("files").add_argument
    add("--input", type=Path, metavar="FILE", help="a document or a table")
    add("--output", type=Path, metavar="FILE", help="in the same format (default: standard output)")
    add(
        "--format",
        choices=files.DOCUMENT_FORMATS,
        help="read a document as this (default: by name)",
    )
    add("--column", default="text", metavar="NAME", help="the column to read (default: text)")
    add(*spellings("output_column"), default="rewrite", metavar="NAME", help="default: rewrite")
    add("--details", action="store_true", help="add edits, confidence and changed to a table")
    add(*spellings("track_changes"), action="store_true", help="write edits as Word revisions")
    add(*spellings("num_proc"), type=int, metavar="N", help="processes (default: one a core)")
    add("--encoding", default="utf-8", help="of the input, and so of the output")
    return parser


def _names(options: tuple[Option, ...]) -> list[str]:
    return [option.name for option in options]


def _add_option(parser: Parser, option: Option, prefix: str) -> None:
    settings: dict[str, Any] = {"type": option.type, "metavar": _METAVARS.get(option.type)}
    if option.type is bool:
        settings = {"action": "store_true", "default": None}
    elif option.type is list:
        settings |= {"type": str, "action": "append"}
    elif option.choices:
        settings["metavar"] = "|".join(option.choices)
    flags = ["--from"] if option.name == "source" else spellings(option.name)[::-1]
    parser.add_argument(*flags, dest=option.name, help=prefix + option.help, **settings)


def _check(args: argparse.Namespace) -> None:
    suffix = f".{args.format}" if args.format else args.input.suffix.lower() if args.input else ""
    args.is_table = bool(args.input and not args.format and files.is_table(args.input))
    args.is_binary = suffix in files.BINARY_SUFFIXES
    if args.format and args.text:
        raise UserError("--format is for --input or standard input, not for TEXT.")
    if args.is_binary and not args.input:
        raise UserError(f"A {suffix} file can't be read from standard input. Name it with --input.")
    if args.input and args.text:
        raise UserError("Give TEXT or --input, not both.")
    if args.endpoint and not args.model:
        raise UserError("--endpoint needs --model, the name of a model on that server.")
    if args.examples and not args.endpoint:
        raise UserError("--examples is for a chat model. Name its server with --endpoint.")
    if args.num_proc is not None and not 1 <= args.num_proc <= MAX_PROCESSES:
        raise UserError(f"--num-proc must be from 1 to {MAX_PROCESSES}.")
    if args.output and args.output.is_dir():
        raise UserError(f"{args.output} is a folder. Give --output a file's name.")
    if args.input:
        files.check_files(args.input, args.output, args.format)
    if args.doubts:
        check_table_name(args.doubts)
        if args.output and args.output.resolve() == args.doubts.resolve():
            raise UserError("--doubts and --output name the same file. Choose another.")
    for flag, path in (("--output", args.output), ("--doubts", args.doubts)):
        if path and path.is_file() and _is_input(path, args):
            raise UserError(f"{flag} would overwrite the input, {path}. Choose another file.")
    if args.track_changes and suffix != files.WORD:
        raise UserError("--track-changes needs a Word document as --input. Try --diff.")
    if args.details and not args.is_table:
        raise UserError("--details needs a table as --input. Try --diff.")
    if args.is_binary and not (args.output or args.diff or args.doubts):
        raise UserError(f"A {suffix} file can't be printed. Name a new one with --output.")


def _is_input(path: Path, args: argparse.Namespace) -> bool:
    if args.examples and args.examples.exists() and path.samefile(args.examples):
        return True
    if args.input or args.text:
        return bool(args.input) and path.samefile(args.input)
    with suppress(OSError):  # standard input may be no file at all
        return os.path.samestat(path.stat(), os.fstat(sys.stdin.fileno()))
    return False
