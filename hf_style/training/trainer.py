"""The `Trainer` that every method builds on."""

import logging
import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from transformers import PrinterCallback, ProgressCallback, Trainer

from hf_style.core.errors import UserError
from hf_style.training.arguments import RunArguments
from hf_style.training.batches import Batch, Batches, Examples, StyleMix
from hf_style.training.progress import Progress
from hf_style.training.run_folder import COMPLETE, last_checkpoint
from hf_style.training.settings import EXPONENTIAL, keep_freed_memory, training_arguments

logger = logging.getLogger(__name__)

FINAL_RATE_SHARE = 0.05  # where exponential decay ends


class StyleTrainer(Trainer):
    """Trains a model whose `forward` takes a batch of `Examples` and gives `loss` and `metrics`.

    `samples` returns lines to show at each validation. `changes` are to `TrainingArguments`.
    """

    mix: StyleMix = "any"
    repeats = 1
    control: Any
    lr_scheduler: Any
    optimizer: Any

    def __init__(
        self,
        model: nn.Module,
        run: RunArguments,
        train: Examples,
        validation: Examples,
        *,
        tokenizer: Any = None,
        samples: Callable[[], list[str]] = list,
        **changes: Any,
    ) -> None:
        super().__init__(
            model,
            training_arguments(run, **changes),
            train_dataset=train,
            eval_dataset=validation,
            processing_class=tokenizer,
        )
        self.run = run
        self.samples = samples
        self.model_accepts_loss_kwargs = False
        self._recent: dict[str, list[Tensor]] = defaultdict(list)
        self.remove_callback(ProgressCallback)
        self.remove_callback(PrinterCallback)
        self.add_callback(Progress)
        if self.args.mixed_precision == "fp16" and self.args.use_cpu:
            # Accelerate leaves fp16 off on a CPU, without a word.
            self.accelerator.native_amp = True
            self.accelerator.scaler = torch.amp.GradScaler("cpu")

    def fit(self) -> dict[str, float]:
        """Train from the folder's last whole checkpoint, if any. Returns the final validation."""
        per_epoch = len(self.get_train_dataloader()) // self.args.gradient_accumulation_steps
        if self.args.max_steps < 0:
            steps = math.ceil(self.args.num_train_epochs * per_epoch)
            self.args.max_steps = max(steps, self.run.min_steps)
        checkpoint = last_checkpoint(Path(self.args.output_dir))
        began = len(list(checkpoint.glob("rng_state*.pth"))) if checkpoint else 0
        if began not in (0, self.args.world_size):  # the batches would be cut differently
            raise UserError(f"{checkpoint} was trained by {began} processes. Resume with as many.")
        if checkpoint and self.is_world_process_zero():
            logger.info(f"Resuming from {checkpoint}.")
        keep_freed_memory()
        self.train(resume_from_checkpoint=str(checkpoint) if checkpoint else None)
        self.accelerator.unwrap_model(self.model, keep_fp32_wrapper=False).eval()
        return self.validation_scores()

    def step_inputs(self) -> dict[str, Any]:
        """Further arguments of `forward` for this step, or for validation."""
        return {}

    @property
    def progress(self) -> float:
        return self.state.global_step / self.state.max_steps

    def get_train_dataloader(self) -> Batches:
        return Batches(
            self.train_dataset,
            self.args.train_batch_size,
            seed=self.args.seed,
            mix=self.mix,
            rank=self.args.process_index,
            processes=self.args.world_size,
            accumulation=self.args.gradient_accumulation_steps,
            repeats=self.repeats,
        )

    def get_resumed_dataloader(self, dataloader: Batches, num_batches: int) -> Batches:
        return replace(dataloader, skipped=num_batches)

    def _run_epoch(self, *args: Any, **kwargs: Any) -> None:
        # Resumed at its last step, the Trainer would take one more.
        if self.state.global_step >= self.state.max_steps:
            self.control.should_training_stop = True
        else:
            super()._run_epoch(*args, **kwargs)

    def parameter_groups(self) -> list[dict[str, Any]]:
        """Groups of parameters, as `params`, whose rate, `lr`, isn't --learning_rate."""
        return []

    def create_optimizer(self, model: Any = None) -> torch.optim.Optimizer:
        if self.optimizer is None and (groups := self.parameter_groups()):
            apart = {weight for group in groups for weight in group["params"]}
            rest = [
                weight
                for weight in self.model.parameters()
                if weight.requires_grad and weight not in apart
            ]
            optimizer_class, settings = self.get_optimizer_cls_and_kwargs(self.args)
            settings["weight_decay"] = self.args.weight_decay
            self.optimizer = optimizer_class([{"params": rest}, *groups], **settings)
        return super().create_optimizer(model)

    def create_scheduler(self, num_training_steps: int, optimizer: Any = None) -> Any:
        if self.run.lr_scheduler_type == EXPONENTIAL and self.lr_scheduler is None:
            warmup = self.args.get_warmup_steps(num_training_steps) + 1
            self.lr_scheduler = torch.optim.lr_scheduler.LambdaLR(
                optimizer or self.optimizer,
                lambda step: (
                    min(1, (step + 1) / warmup) * FINAL_RATE_SHARE ** (step / num_training_steps)
                ),
            )
        return super().create_scheduler(num_training_steps, optimizer)

    def compute_loss(self, model: nn.Module, inputs: Batch, **unused: Any) -> Tensor:
        outputs = model(**inputs, **self.step_inputs())
        for name, value in (outputs.get("metrics") or {}).items():
            self._recent[name].append(value.detach().float().mean())
        # Summed over processes, so that all of them stop together.
        self._require_finite(self.accelerator.reduce(outputs["loss"].detach()))
        return outputs["loss"]

    def floating_point_ops(self, inputs: Batch) -> int:
        return 0  # the Trainer's estimate walks every parameter at every step

    def log(self, logs: dict[str, float], *args: Any, **kwargs: Any) -> None:
        if "loss" in logs:
            logs |= {
                name: torch.stack(values).mean().item() for name, values in self._recent.items()
            }
            self._recent.clear()
        super().log(logs, *args, **kwargs)

    def evaluate(self, *unused: Any, **also_unused: Any) -> dict[str, float]:
        scores = {f"eval_{name}": value for name, value in self.validation_scores().items()}
        self.log(dict(scores))
        if self.is_world_process_zero():
            with torch.random.fork_rng(devices=[]):
                for line in self.samples():
                    logger.info(f"  {line}")
        self.control = self.callback_handler.on_evaluate(
            self.args, self.state, self.control, scores
        )
        return scores

    def validation_scores(self, max_batches: int | None = None) -> dict[str, float]:
        return self.scores(self.eval_dataset, max_batches)

    @torch.no_grad()
    def scores(self, examples: Examples, max_batches: int | None) -> dict[str, float]:
        """Means over the examples. Every process scores them all."""
        self.model.eval()
        totals: dict[str, float] = defaultdict(float)
        count = 0
        batches = Batches(examples, self.args.train_batch_size)
        for batch in islice(batches, max_batches):
            outputs = self.model(**self._prepare_inputs(batch), **self.step_inputs())
            self._require_finite(outputs["loss"])
            size = len(batch["input_ids"])
            count += size
            for name, value in {"loss": outputs["loss"], **(outputs.get("metrics") or {})}.items():
                totals[name] += float(value) * size
        return {name: total / count for name, total in totals.items()}

    def _require_finite(self, values: Tensor) -> None:
        if not values.isfinite().all():
            checkpoint = last_checkpoint(Path(self.args.output_dir))
            raise UserError(
                f"The loss became NaN or infinite after step {self.state.global_step}; start "
                "again with a lower --learning_rate.\n"
                f"The last good checkpoint: {checkpoint or 'none'}."
            )

    def _save_checkpoint(self, *args: Any, **kwargs: Any) -> None:
        # The last update may have ruined the weights, which no training loss has shown yet.
        self._require_finite(torch.stack([weight.sum() for weight in self.model.parameters()]))
        self.validation_scores(max_batches=1)
        super()._save_checkpoint(*args, **kwargs)
        self.accelerator.wait_for_everyone()
        if self.args.should_save:
            Path(self.args.output_dir, f"checkpoint-{self.state.global_step}", COMPLETE).touch()

    def _save(self, output_dir: str, state_dict: Any = None) -> None:
        """As the Trainer's, without its pickled arguments."""
        if self.args.should_save:
            self.model.save_pretrained(output_dir, state_dict=state_dict)
            if self.processing_class is not None:
                self.processing_class.save_pretrained(output_dir)


class SingleStyleTrainer(StyleTrainer):
    """Runs one decoder a step, which is quicker."""

    mix = "single"
