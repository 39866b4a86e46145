"""Run by `accelerate launch`: trains each given command, and saves every rank's own weights."""

import json
import sys
from pathlib import Path

from safetensors.torch import save_file

from hf_style.cli import main
from hf_style.training import runs, text
from hf_style.training.trainer import StyleTrainer

fit = StyleTrainer.fit


def fit_and_save(trainer):
    scores = fit(trainer)
    name = f"rank-{trainer.args.process_index}-of-{trainer.args.world_size}.weights"
    save_file(trainer.model.state_dict(), Path(trainer.args.output_dir, name))
    return scores


if __name__ == "__main__":
    StyleTrainer.fit = fit_and_save
    runs.MAX_VALIDATION_EXAMPLES, text.SAMPLES_SHOWN = 24, 0
    for argv in json.loads(sys.argv[1]):
        main(argv)
