"""Argument parsing that the commands share."""

import argparse
from dataclasses import fields
from typing import NoReturn

from hf_style.data.options import DataOptions
from hf_style.models.processing_errors import UserError


class Parser(argparse.ArgumentParser):
    """Reports a mistake in one line, without the usage."""

    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}. See `{self.prog} --help`.")


def add_data_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("data")
    for field in fields(DataOptions):
        group.add_argument(
            *dict.fromkeys([f"--{field.name}", f"--{field.name.replace('_', '-')}"]),
            default=field.default,
            nargs="+" if field.name == "label_names" else None,
            help=field.metadata["help"],
        )


def data_options(namespace: argparse.Namespace) -> DataOptions:
    return DataOptions(**{f.name: getattr(namespace, f.name) for f in fields(DataOptions)})
