"""Train one stage of stages.yaml: python recipes/tone/train.py DATA WORK STAGE"""

import logging
import sys
from pathlib import Path
from typing import Any

import yaml
from tables import HERE
from transformers import TrainerCallback

from examples import STYLES, Corpora, stage_rows
from hf_style.models.generator.modeling import GeneratorModel
from hf_style.models.generator.prompts import Example, Question
from hf_style.models.verifier.modeling import VerifierModel
from hf_style.training.adapters import AdapterArguments, AdapterTrainer, start_from_base

VALIDATION_ROWS = 100


class StopAt(TrainerCallback):
    def __init__(self, step: int | None) -> None:
        self.step = step

    def on_step_end(self, args: Any, state: Any, control: Any, **unused: Any) -> None:
        control.should_training_stop |= state.global_step == self.step


def train_stage(data: Path, work: Path, stage: str) -> None:
    stages = yaml.safe_load((HERE / "stages.yaml").read_text(encoding="utf-8"))
    settings = stages["shared"] | stages[stage]
    sample, start, stop = (settings.pop(key, None) for key in ("sample", "start", "stop"))
    is_generator = stage.startswith("generator")
    extra = {"edit_weight": settings.pop("edit_weight", 1.0)} if is_generator else {}
    args = AdapterArguments(output_dir=str(work / stage), **settings)
    model_class = GeneratorModel if is_generator else VerifierModel
    model, tokenizer, prompts = start_from_base(model_class, args, STYLES, **extra)
    if start:
        model.load_trained_weights(work / start)

    def example(row: dict[str, Any]) -> Example | Question:
        if not is_generator:
            return prompts.question(**row)
        task = ", ".join(filter(None, (row["style"], row["hint"])))
        return Example(prompts.request(task, row["source"]), prompts.answer(row["target"]))

    corpora = Corpora(data)
    train, held = (list(map(example, stage_rows(corpora, stage, sample, h))) for h in (False, True))
    trainer = AdapterTrainer(model, args, train, held[:VALIDATION_ROWS], tokenizer=tokenizer)
    trainer.add_callback(StopAt(stop))
    trainer.fit()
    trainer.save_model()


if __name__ == "__main__":
    logging.basicConfig()
    logging.getLogger("hf_style").setLevel(logging.INFO)
    train_stage(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3])
