"""The editor's recipe, for labelled text or for pairs."""

from hf_style.training.editor.arguments import Arguments
from hf_style.training.editor.recipe import train

__all__ = ["Arguments", "train"]
