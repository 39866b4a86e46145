"""Points the Auto classes at the installed package, in place of a copy of its code."""

from hf_style.models.editor.configuration import EditorConfig
from hf_style.models.editor.modeling import EditorModel
from hf_style.models.pipeline import StyleTransferPipeline

__all__ = ["EditorConfig", "EditorModel", "StyleTransferPipeline"]
