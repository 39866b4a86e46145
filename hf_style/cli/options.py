"""The data flags that commands share."""

import argparse
from dataclasses import fields

from hf_style.data.options import DataOptions
from hf_style.flags import Parser, add_flags

__all__ = ["Parser", "add_data_arguments", "data_options"]


def add_data_arguments(parser: argparse.ArgumentParser) -> None:
    add_flags(parser, DataOptions)


def data_options(namespace: argparse.Namespace) -> DataOptions:
    return DataOptions(**{f.name: getattr(namespace, f.name) for f in fields(DataOptions)})
