"""Points the Auto classes at the installed package, in place of a copy of its code."""

from hf_style.models.analyser.configuration import AnalyserConfig
from hf_style.models.analyser.modeling import AnalyserModel

__all__ = ["AnalyserConfig", "AnalyserModel"]
