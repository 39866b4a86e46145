"""What the two methods with a classifier on the latent share in training."""

from dataclasses import dataclass
from typing import Any

from hf_style.core.flags import option
from hf_style.models.transformer.latent import LossWeights
from hf_style.training.arguments import TransformerArguments
from hf_style.training.batches import StyleMix
from hf_style.training.trainer import StyleTrainer


@dataclass
class LatentArguments(TransformerArguments):
    classifier_size: int = option(50, "the width of the LSTM that classifies the latent", low=1)
    classifier_learning_rate: float | None = option(None, "its rate (default: --learning_rate)")
    gamma_rec: float = option(1.0, "the weight of the reconstruction loss", low=1e-6)
    gamma_class: float = option(1.0, "the weight of the classifier's loss", low=1e-6)


class LatentTrainer(StyleTrainer):
    """Subclasses say what each step optimises."""

    run: LatentArguments
    mix: StyleMix = "balanced"

    def loss_weights(self) -> LossWeights:
        raise NotImplementedError

    def step_inputs(self) -> dict[str, Any]:
        measured = LossWeights(reconstruction=1.0, classification=1.0)
        return {"loss_weights": self.loss_weights() if self.model.training else measured}

    def parameter_groups(self) -> list[dict[str, Any]]:
        rate = self.run.classifier_learning_rate or self.args.learning_rate
        return [{"params": list(self.model.classifier.parameters()), "lr": rate}]
