"""Train the editor: generators write datasets of tagged sentences, a stage trains on each."""

from hf_style.training.editor.arguments import Arguments
from hf_style.training.editor.recipe import train

__all__ = ["Arguments", "train"]
