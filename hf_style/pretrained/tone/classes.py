"""Points the Auto classes at the installed package, in place of a copy of its code."""

from hf_style.models.generator.configuration import GeneratorConfig
from hf_style.models.generator.modeling import GeneratorModel
from hf_style.models.pipeline import StyleTransferPipeline

__all__ = ["GeneratorConfig", "GeneratorModel", "StyleTransferPipeline"]
