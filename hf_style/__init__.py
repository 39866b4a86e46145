"""Change one attribute of a text and leave the rest as typed."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hf_style.core.attribute import Attribute as Attribute
    from hf_style.core.attribute import Model as Model
    from hf_style.core.edits import Edit as Edit
    from hf_style.core.engine import Draft as Draft
    from hf_style.core.errors import UserError as UserError
    from hf_style.core.options import Option as Option
    from hf_style.core.options import RewriteOptions as RewriteOptions
    from hf_style.core.results import RewriteResult as RewriteResult
    from hf_style.core.sentence import Sentence as Sentence
    from hf_style.rewriting.engines import pretrained_path as pretrained_path
    from hf_style.rewriting.rewriter import Rewriter as Rewriter
    from hf_style.text.diff import edits_between as edits_between
    from hf_style.training.api import train as train

__version__ = "0.2.0"

_MODULES = {
    "Attribute": "core.attribute",
    "Draft": "core.engine",
    "Edit": "core.edits",
    "Model": "core.attribute",
    "Option": "core.options",
    "RewriteOptions": "core.options",
    "RewriteResult": "core.results",
    "Rewriter": "rewriting.rewriter",
    "Sentence": "core.sentence",
    "UserError": "core.errors",
    "edits_between": "text.diff",
    "pretrained_path": "rewriting.engines",
    "train": "training.api",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'hf_style' has no attribute {name!r}")
    return getattr(import_module(f"hf_style.{_MODULES[name]}"), name)
