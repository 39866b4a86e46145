"""What the trainers share whose datasets hold whole batches, read from files."""

from dataclasses import dataclass, field
from pathlib import Path

from torch import Tensor
from transformers import TrainingArguments

from hf_style.core.errors import UserError

MAX_READERS = 12


@dataclass
class PrebatchedArguments(TrainingArguments):
    train_files: list[str] = field(default_factory=list, metadata={"help": "read side by side"})
    warmup_steps: float = 0.04
    weight_decay: float = 0.01
    adam_beta2: float = 0.98
    per_device_train_batch_size: int = 1
    remove_unused_columns: bool = False
    save_strategy: str = "no"
    logging_nan_inf_filter: bool = False

    @property
    def readers(self) -> int:
        return min(len(self.train_files), MAX_READERS)

    def check_files(self, *others: str) -> None:
        if not self.train_files:
            raise UserError("Name at least one file with --train_files.")
        if missing := [path for path in (*self.train_files, *others) if not Path(path).is_file()]:
            raise UserError(f"There is no file {missing[0]}.")


def only_item(items: list[dict[str, Tensor]]) -> dict[str, Tensor]:
    return items[0]
