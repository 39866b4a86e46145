"""Points the Auto classes at the installed package, in place of a copy of its code."""

from hf_style.models.configuration_editor import EditorConfig
from hf_style.models.modeling_editor import EditorModel
from hf_style.models.pipeline import StyleTransferPipeline

__all__ = ["EditorConfig", "EditorModel", "StyleTransferPipeline"]
