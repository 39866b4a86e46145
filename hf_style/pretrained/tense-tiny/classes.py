"""Points the Auto classes at the installed package, in place of a copy of its code."""

from hf_style.models.pipeline import StyleTransferPipeline
from hf_style.models.tiny.configuration import TinyEditorConfig
from hf_style.models.tiny.modeling import TinyEditorModel

__all__ = ["StyleTransferPipeline", "TinyEditorConfig", "TinyEditorModel"]
