"""Importing this registers the models with the Auto classes, and the `style-transfer` pipeline."""

from pathlib import Path

from transformers import AutoConfig, AutoModel, AutoModelForSeq2SeqLM
from transformers.pipelines import PIPELINE_REGISTRY

from hf_style.models.analyser.modeling import AnalyserModel
from hf_style.models.editor.modeling import EditorModel
from hf_style.models.generator.modeling import GeneratorModel
from hf_style.models.judges.modeling import JudgesModel
from hf_style.models.lstm.modeling import StyleLSTM
from hf_style.models.pipeline import TASK
from hf_style.models.tiny.modeling import TinyEditorModel
from hf_style.models.transformer.deletion import DeletionModel
from hf_style.models.transformer.latent import AdversarialAutoencoder, RevisionModel
from hf_style.models.transformer.modeling import StyleTransformer
from hf_style.models.verifier.modeling import VerifierModel
from hf_style.rewriting.pipeline import DefaultModels, PipelineWithDefaults

GENERATING_MODELS = (
    StyleTransformer,
    AdversarialAutoencoder,
    RevisionModel,
    DeletionModel,
    StyleLSTM,
)
REWRITING_MODELS = (*GENERATING_MODELS, EditorModel, TinyEditorModel)

for _model in (
    *REWRITING_MODELS,
    GeneratorModel,
    VerifierModel,
    AnalyserModel,
    JudgesModel,
    DefaultModels,
):
    AutoConfig.register(_model.config_class.model_type, _model.config_class)
    AutoModel.register(_model.config_class, _model)
for _model in GENERATING_MODELS:
    AutoModelForSeq2SeqLM.register(_model.config_class, _model)

PIPELINE_REGISTRY.register_pipeline(
    TASK,
    PipelineWithDefaults,
    pt_model=AutoModel,
    default={"model": (str(Path(__file__).parent / "rewriting" / "defaults"), "main")},
    type="text",
)
