"""Copy the code that a model needs into its checkpoint, where Transformers wants it flat."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path

from hf_style.core.registry import attribute_of

PACKAGE = "hf_style"
_IMPORT = re.compile(rf"^([ \t]*)from {PACKAGE}\.([\w.]+) import ", re.MULTILINE)
_GRAMMAR = f"{PACKAGE}.english"
_ROOT = Path(__file__).parent
_IS_COPY = not __name__.startswith(f"{PACKAGE}.")  # this file was loaded from a checkpoint


def code_reference(model_class: type) -> str:
    """How a config names a class among its checkpoint's files."""
    return f"{_flat_name(model_class.__module__)}.{model_class.__name__}"


def write_code(modules: Sequence[str], styles: Sequence[str], folder: Path) -> None:
    """Write `modules` and all that they import, with the attribute that has these styles."""
    if _IS_COPY:
        for path in _ROOT.glob(f"{PACKAGE}_*.py"):
            (folder / path.name).write_bytes(path.read_bytes())
        return
    waiting, written = list(modules), set()
    while waiting:
        if (module := waiting.pop()) in written:
            continue
        written.add(module)
        code = _source(module, styles)
        waiting += (f"{PACKAGE}.{found[2]}" for found in _IMPORT.finditer(code))
        flat = _IMPORT.sub(lambda found: f"{found[1]}from .{_joined(found[2])} import ", code)
        (folder / f"{_flat_name(module)}.py").write_text(flat, encoding="utf-8")


def _joined(path: str) -> str:
    return f"{PACKAGE}.{path}".replace(".", "_")


def _flat_name(module: str) -> str:
    package, _, path = module.partition(".")
    return _joined(path) if package == PACKAGE else module.rpartition(".")[2]


def _source(module: str, styles: Sequence[str]) -> str:
    package, *parts = module.split(".")
    if package != PACKAGE:  # a subclass from elsewhere
        return Path(sys.modules[module].__file__ or "").read_text(encoding="utf-8")
    if parts != ["core", "installed"]:
        return _ROOT.parent.joinpath(*parts).with_suffix(".py").read_text(encoding="utf-8")
    attribute, listed = attribute_of(styles), "ATTRIBUTES = ()"
    for name, loaded in list(sys.modules.items()):
        is_built_in = re.fullmatch(rf"{PACKAGE}\.\w+\.attributes", name)
        # A check that needs the grammar's dictionary runs only where the package is installed.
        if is_built_in and attribute in loaded.ATTRIBUTES and _GRAMMAR not in _source(name, ()):
            listed = f"from {name} import ATTRIBUTES"
    # Imported late, because an attribute's own modules may import the registry.
    return f"def attributes():\n    {listed}\n\n    return ATTRIBUTES\n"
