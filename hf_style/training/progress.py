"""The progress bar and validation reports, on standard error."""

import logging
from typing import Any

from tqdm import tqdm
from transformers import TrainerCallback

logger = logging.getLogger(__name__)


class Progress(TrainerCallback):
    def __init__(self) -> None:
        self._bar = tqdm(disable=True)

    def on_train_begin(self, args: Any, state: Any, control: Any, **unused: Any) -> None:
        self._bar = tqdm(
            total=state.max_steps,
            initial=state.global_step,
            unit="step",
            mininterval=1,
            dynamic_ncols=True,
            disable=args.disable_tqdm or not state.is_world_process_zero,
        )

    def on_step_end(self, args: Any, state: Any, control: Any, **unused: Any) -> None:
        self._bar.update()

    def on_log(self, args: Any, state: Any, control: Any, logs: dict, **unused: Any) -> None:
        if "loss" in logs:
            self._bar.set_postfix(loss=f"{logs['loss']:.3f}", refresh=False)
        scores = [f"{key[5:]} {value:.3f}" for key, value in logs.items() if key[:5] == "eval_"]
        if scores and state.is_world_process_zero:
            logger.info(f"Validation at step {state.global_step}: {', '.join(scores)}")

    def on_train_end(self, args: Any, state: Any, control: Any, **unused: Any) -> None:
        self._bar.close()
