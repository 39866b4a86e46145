"""What the two methods with a classifier on the latent share in training."""

from dataclasses import dataclass
from typing import Any

import torch

from hf_style.flags import option
from hf_style.models.modeling_latent import LossWeights
from hf_style.training.arguments import TransformerArguments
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
    mix = "balanced"

    def loss_weights(self) -> LossWeights:
        raise NotImplementedError

    def step_inputs(self) -> dict[str, Any]:
        measured = LossWeights(reconstruction=1.0, classification=1.0)
        return {"loss_weights": self.loss_weights() if self.model.training else measured}

    def create_optimizer(self, model: Any = None) -> torch.optim.Optimizer:
        if self.optimizer is None:
            classifier = set(self.model.classifier.parameters())
            groups = [
                {"params": [own for own in self.model.parameters() if own not in classifier]},
                {
                    "params": list(self.model.classifier.parameters()),
                    "lr": self.run.classifier_learning_rate or self.args.learning_rate,
                },
            ]
            optimizer_class, settings = self.get_optimizer_cls_and_kwargs(self.args)
            self.optimizer = optimizer_class(
                groups, weight_decay=self.args.weight_decay, **settings
            )
        return self.optimizer
