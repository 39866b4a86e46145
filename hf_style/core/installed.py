"""Find the installed attributes. A checkpoint carries a stand-in that lists only its own."""

from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path

from hf_style.core.attribute import Attribute

ENTRY_POINTS = "hf_style.attributes"


@cache
def attributes() -> tuple[Attribute, ...]:
    """The `ATTRIBUTES` of each `hf_style/*/attributes.py`, then those of other packages."""
    paths = sorted(Path(__file__).parents[1].glob("*/attributes.py"))
    modules = [import_module(f"hf_style.{path.parent.name}.attributes") for path in paths]
    built_in = [attribute for module in modules for attribute in module.ATTRIBUTES]
    return (*built_in, *(point.load() for point in entry_points(group=ENTRY_POINTS)))
