"""Dataclass fields as command-line flags.

`HfArgumentParser` reads the Trainer's flags, but not these: importing it would add most of a second
to every command, rewriting too, and it checks no ranges.
"""

import argparse
import math
from dataclasses import field, fields
from types import NoneType, UnionType
from typing import Any, NoReturn, get_args, get_origin

from hf_style.core.errors import UserError

SWITCH_VALUES = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


class Parser(argparse.ArgumentParser):
    """Reports a mistake in one line, without the usage."""

    def __init__(self, *args: Any, allow_abbrev: bool = False, **kwargs: Any) -> None:
        # An abbreviation that works today would break when a flag is added.
        super().__init__(*args, **{**kwargs, "allow_abbrev": allow_abbrev})

    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}. See `{self.prog} --help`.")


def option(
    default: Any,
    description: str,
    *,
    choices: tuple[str, ...] | None = None,
    low: float = 0,
    high: float = math.inf,
) -> Any:
    """A field that is also a flag. A number lies from `low` to `high`."""
    metadata = {"help": description, "choices": choices, "range": (low, high)}
    return field(default=default, metadata=metadata)


def spellings(name: str) -> list[str]:
    return list(dict.fromkeys([f"--{name}", f"--{name.replace('_', '-')}"]))


def add_flags(parser: argparse.ArgumentParser, options_class: Any) -> None:
    for entry in fields(options_class):
        if not entry.metadata:
            continue
        kind: Any = entry.type
        if isinstance(kind, UnionType):
            kind = next(part for part in get_args(kind) if part is not NoneType)
        settings: dict[str, Any] = {"type": kind}
        if kind is bool:
            settings = {"type": switch, "nargs": "?", "const": True, "metavar": "true|false"}
        elif get_origin(kind) is list:
            settings = {"type": get_args(kind)[0], "nargs": "+"}
        parser.add_argument(
            *spellings(entry.name),
            default=entry.default,
            choices=entry.metadata["choices"],
            help=entry.metadata["help"],
            **settings,
        )


def switch(text: str) -> bool:
    if text.lower() not in SWITCH_VALUES:
        raise argparse.ArgumentTypeError(f"expected true or false, not {text!r}")
    return SWITCH_VALUES[text.lower()]


def check_ranges(options: Any) -> None:
    for entry in fields(options):
        value = getattr(options, entry.name)
        if entry.metadata and isinstance(value, int | float) and not isinstance(value, bool):
            low, high = entry.metadata["range"]
            if not (low <= value <= high and math.isfinite(value)):
                limits = f"at least {low}" if high == math.inf else f"from {low} to {high}"
                raise UserError(f"--{entry.name} must be {limits}, not {value}.")
