"""One round of the editor's training."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from hf_style.models.editor.modeling import EditorModel
from hf_style.training.editor.arguments import Arguments
from hf_style.training.editor.lessons import TaggedExamples
from hf_style.training.trainer import StyleTrainer


class EditorTrainer(StyleTrainer):
    run: Arguments

    def own_rates(self) -> list[dict[str, Any]]:
        heads = [v for k, v in self.model.named_parameters() if not k.startswith("encoder.")]
        return [{"params": heads, "lr": self.run.head_learning_rate}]


def fit_round(
    model: EditorModel, args: Arguments, folder: Path, *examples: TaggedExamples
) -> tuple[dict[str, float], int]:
    """Train, or take up the round's checkpoint. Returns the validation scores and the steps."""
    # Frozen word vectors keep the words that training never shows in line with the rest.
    model.encoder.embeddings.requires_grad_(False)
    model.encoder.encoder.layer[: args.frozen_layers].requires_grad_(False)
    trainer = EditorTrainer(model, replace(args, output_dir=str(folder)), *examples)
    return trainer.fit(), trainer.state.global_step
