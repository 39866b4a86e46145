"""One round of the editor's training."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import torch

from hf_style.models.modeling_editor import EditorModel
from hf_style.training.editor.arguments import Arguments
from hf_style.training.editor.lessons import TaggedExamples
from hf_style.training.trainer import StyleTrainer


class EditorTrainer(StyleTrainer):
    run: Arguments

    def create_optimizer(self, model: Any = None) -> torch.optim.Optimizer:
        if self.optimizer is None:
            encoder = [own for own in self.model.encoder.parameters() if own.requires_grad]
            heads = [v for k, v in self.model.named_parameters() if not k.startswith("encoder.")]
            groups = [{"params": encoder}, {"params": heads, "lr": self.run.head_learning_rate}]
            optimizer_class, settings = self.get_optimizer_cls_and_kwargs(self.args)
            self.optimizer = optimizer_class(
                groups, weight_decay=self.args.weight_decay, **settings
            )
        return self.optimizer


def fit_round(
    model: EditorModel, args: Arguments, folder: Path, *examples: TaggedExamples
) -> tuple[dict[str, float], int]:
    """Train, or take up the round's checkpoint. Returns the validation scores and the steps."""
    # Frozen word vectors keep the words that training never shows in line with the rest.
    model.encoder.embeddings.requires_grad_(False)
    model.encoder.encoder.layer[: args.frozen_layers].requires_grad_(False)
    trainer = EditorTrainer(model, replace(args, output_dir=str(folder)), *examples)
    return trainer.fit(), trainer.state.global_step
