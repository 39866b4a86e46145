"""The flags that commands share."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Any

from hf_style.core.flags import add_flags, spellings, switch
from hf_style.corpora.options import DataOptions


def add_data_arguments(parser: argparse.ArgumentParser) -> None:
    add_flags(parser, DataOptions)


def data_options(namespace: argparse.Namespace) -> DataOptions:
    return DataOptions(**{f.name: getattr(namespace, f.name) for f in fields(DataOptions)})


def add_publishing_arguments(parser: argparse.ArgumentParser) -> None:
    optional: dict[str, Any] = {
        "type": switch,
        "nargs": "?",
        "const": True,
        "metavar": "true|false",
    }
    add = parser.add_argument_group("publishing").add_argument
    add(*spellings("push_to_hub"), **optional, help="publish the finished dataset")
    add(*spellings("hub_dataset_id"), "--hub_model_id", help="default: the folder's name")
    add("--private", **optional, help="publish to a private repository")


@contextmanager
def publishing(namespace: argparse.Namespace) -> Iterator[None]:
    """Check write access before the block builds --output_dir, and publish that after it."""
    if not namespace.push_to_hub:
        yield
        return
    from hf_style.hub.publish import check_can_publish, publish

    folder = Path(namespace.output_dir)
    name = namespace.hub_dataset_id or folder.resolve().name
    check_can_publish(name, private=bool(namespace.private), kind="dataset")
    yield
    publish(folder, name, private=bool(namespace.private))
