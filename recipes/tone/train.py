"""Train one stage of stages.yaml: python recipes/tone/train.py WORK STAGE"""

import logging
import sys
from pathlib import Path
from random import Random
from typing import Any

import yaml
from examples import BOLD, STYLES
from public import json_lines
from tables import HERE

from hf_style.models.generator.modeling import GeneratorModel
from hf_style.models.generator.prompts import Example
from hf_style.models.verifier.modeling import VerifierModel
from hf_style.training.adapters import AdapterArguments, AdapterTrainer, start_from_base

VALIDATION_ROWS = 1500


def stage_trainer(work: Path, stage: str, **changes: Any) -> AdapterTrainer:
    stages = yaml.safe_load((HERE / "stages.yaml").read_text(encoding="utf-8"))
    settings = stages["shared"] | stages[stage] | changes
    start = settings.pop("start", None)
    args = AdapterArguments(output_dir=str(work / stage), **settings)
    is_generator = stage.startswith("generator")
    if is_generator:
        model, _, prompts = start_from_base(GeneratorModel, args, STYLES, hints=["", BOLD])
    else:
        model, _, prompts = start_from_base(VerifierModel, args, STYLES)
    if start:
        model.load_trained_weights(work / start)

    def example(row: dict[str, Any]) -> Example:
        if not is_generator:
            return prompts.question(**row)
        request = prompts.request(row["style"], row["source"], row["hint"])
        return Example(request, prompts.answer(row["target"]))

    train, held = (json_lines(work / f"{stage}.{split}.jsonl") for split in ("train", "validation"))
    held = Random(0).sample(held, min(len(held), VALIDATION_ROWS))
    return AdapterTrainer(model, args, list(map(example, train)), list(map(example, held)))


if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO)
    trainer = stage_trainer(Path(sys.argv[1]), sys.argv[2])
    trainer.fit()
    trainer.model.half().save_pretrained(trainer.args.output_dir)
