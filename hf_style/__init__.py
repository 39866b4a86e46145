"""Change one attribute of a text and leave the rest as typed."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hf_style.models.processing_edits import Edit
    from hf_style.models.processing_errors import UserError
    from hf_style.models.processing_rewrite import RewriteResult
    from hf_style.rewriting.rewriter import Rewriter

__version__ = "0.1.0"
__all__ = ["Edit", "RewriteResult", "Rewriter", "UserError"]

_MODULES = {
    "Edit": "models.processing_edits",
    "RewriteResult": "models.processing_rewrite",
    "Rewriter": "rewriting.rewriter",
    "UserError": "models.processing_errors",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'hf_style' has no attribute {name!r}")
    return getattr(import_module(f"hf_style.{_MODULES[name]}"), name)
