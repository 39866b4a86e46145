"""Look up styles, models and options among the installed attributes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from hf_style.core.attribute import Attribute, Model
from hf_style.core.engine import Engine
from hf_style.core.errors import UserError
from hf_style.core.installed import attributes
from hf_style.core.options import COMMON_OPTIONS, Option, RewriteOptions


def built_in_models() -> dict[str, Model]:
    models: dict[str, Model] = {}
    for attribute in attributes():
        for name, model in attribute.models.items():
            models.setdefault(name, model)
    return models


def default_model(style: str) -> str:
    for name, model in built_in_models().items():
        if str(style).casefold() in model.styles:
            return name
    known = ", ".join(style for attribute in attributes() for style in attribute.styles)
    raise UserError(
        f"No built-in model writes the style {style!r}; they know {known}. "
        "Name a trained one with --model."
    )


def attribute_of(styles: Sequence[str]) -> Attribute | None:
    """The attribute that has all of a model's styles."""
    return _attribute_with(tuple(styles), attributes())


@cache
def _attribute_with(styles: tuple[str, ...], installed: tuple[Attribute, ...]) -> Attribute | None:
    names = {style.casefold() for style in styles}
    return next((found for found in installed if names and names <= {*found.styles}), None)


def adapted(engine: Engine) -> Engine:
    """A checkpoint's engine, with what its attribute adds."""
    attribute = attribute_of(engine.styles)
    return attribute.adapt(engine) if attribute and attribute.adapt else engine


def all_options() -> dict[str, Option]:
    extra = (option for attribute in attributes() for option in attribute.options)
    return {option.name: option for option in (*COMMON_OPTIONS, *extra)}


def check_options(keywords: Mapping[str, Any]) -> None:
    known = all_options()
    for name, value in keywords.items():
        if name not in known:
            raise UserError(f"Unknown option {name!r}. The options: to, {', '.join(known)}.")
        known[name].checked(value)


def options_for(engine: Engine, to: str, keywords: Mapping[str, Any]) -> RewriteOptions:
    """A caller's keywords, checked, with the defaults of the engine and its attribute."""
    check_options(keywords)
    attribute = attribute_of(engine.styles)
    common, extra = (
        {option.name: option.checked(keywords.get(option.name)) for option in options}
        for options in (COMMON_OPTIONS, attribute.options if attribute else ())
    )
    options = RewriteOptions(to=to, extra=extra, **common).with_known_styles(engine.styles)
    if options.min_confidence is None:
        return replace(options, min_confidence=getattr(engine, "min_confidence", 0.0))
    return options
