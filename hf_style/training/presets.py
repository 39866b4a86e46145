"""Resolve a method's arguments: flags over a resumed run's, over the preset's."""

import argparse
import difflib
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

import yaml

from hf_style.core.errors import UserError
from hf_style.core.flags import Parser, add_flags
from hf_style.formats.text_files import read_text
from hf_style.training.arguments import RunArguments
from hf_style.training.run_folder import saved_arguments

PRESETS = Path(__file__).with_name("presets")

Arguments = TypeVar("Arguments", bound=RunArguments)


def preset_names(method: str) -> list[str]:
    return sorted(path.stem for path in (PRESETS / method).glob("*.yaml"))


def load_preset(method: str, name: str, seen: tuple[str, ...] = ()) -> dict[str, Any]:
    """A preset may name another under `extends`. A user's file extends `default` otherwise."""
    built_in = name in preset_names(method)
    path = PRESETS / method / f"{name}.yaml" if built_in else Path(name)
    if not path.is_file():
        known = ", ".join(preset_names(method))
        raise UserError(f"Unknown preset {name!r}. Give a YAML file, or one of: {known}.")
    if name in seen:
        raise UserError(f"The preset {name} extends itself.")
    try:
        values = yaml.safe_load(read_text(path)) or {}
    except yaml.YAMLError as error:
        raise UserError(f"{path} isn't YAML: {' '.join(str(error).split())}") from None
    if not isinstance(values, dict):
        raise UserError(f"{path} should hold lines of `option: value`.")
    base = values.pop("extends", None if built_in else "default")
    return {**(load_preset(method, str(base), (*seen, name)) if base else {}), **values}


def parse_arguments(arguments_class: type[Arguments], argv: list[str]) -> Arguments:
    method = arguments_class.method
    given = _parse(arguments_class, argv, "flag")
    saved = {}
    if given.get("resume"):
        saved = saved_arguments(Path(given.get("output_dir") or f"runs/{method}"), method)
    if saved and given.get("preset", saved["preset"]) == saved["preset"]:
        return _merged(arguments_class, saved, given)
    return from_preset(arguments_class, given.get("preset", "default"), given)


def from_preset(
    arguments_class: type[Arguments], preset: str, overrides: dict[str, Any]
) -> Arguments:
    argv = []
    for key, value in load_preset(arguments_class.method, preset).items():
        if value is not None:
            argv += [f"--{key}", *map(str, value if isinstance(value, list) else [value])]
    values = _parse(arguments_class, argv, f"key in the preset {preset}")
    return _merged(arguments_class, {**values, "preset": preset}, overrides)


def _merged(
    arguments_class: type[Arguments], base: dict[str, Any], given: dict[str, Any]
) -> Arguments:
    if "num_train_epochs" in given:  # it would lose to either of these
        base = {**base, "max_steps": -1, "min_steps": 0}
    if given.get("bf16") or given.get("fp16"):
        base = {**base, "bf16": None, "fp16": False}
    settings = {**base.get("trainer_settings", {}), **given.get("trainer_settings", {})}
    return arguments_class(**{**base, **given, "trainer_settings": settings})


def _parse(arguments_class: type[Arguments], argv: list[str], what: str) -> dict[str, Any]:
    """Only the values that `argv` gives. What the method doesn't take may be the Trainer's."""
    from transformers import HfArgumentParser, TrainingArguments

    parser = Parser(
        prog=f"hf-style train {arguments_class.method}",
        description=arguments_class.__doc__,
        epilog=f"Presets: {', '.join(preset_names(arguments_class.method))}. The other flags of "
        "transformers.TrainingArguments work too, such as --logging_steps.",
    )
    add_flags(parser, arguments_class)
    values, rest = _given(parser, argv)
    trainer_parser = HfArgumentParser(TrainingArguments, allow_abbrev=False, add_help=False)
    trainer_parser.error = parser.error
    settings, unknown = _given(trainer_parser, rest)
    if unknown:
        name = unknown[0].lstrip("-").partition("=")[0]
        known = [
            entry.name for owner in (arguments_class, TrainingArguments) for entry in fields(owner)
        ]
        close = difflib.get_close_matches(name, known, n=1)
        advice = f"Did you mean {close[0]}?" if close else f"See `{parser.prog} --help`."
        raise UserError(f"Unknown {what}: {name}. {advice}")
    return {**values, "trainer_settings": settings}


def _given(parser: argparse.ArgumentParser, argv: list[str]) -> tuple[dict[str, Any], list[str]]:
    for action in parser._actions:
        action.default = argparse.SUPPRESS
    namespace, rest = parser.parse_known_args(argv)
    return vars(namespace), rest
