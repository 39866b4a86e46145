"""From this package's arguments to the Trainer's."""

import ctypes
import os
import platform
from typing import Any

import torch
from transformers import SchedulerType, TrainingArguments

from hf_style.core.errors import UserError
from hf_style.training.arguments import RunArguments

EXPONENTIAL = "exponential"
PASSED_ON = (
    *("output_dir", "num_train_epochs", "max_steps", "per_device_train_batch_size", "seed"),
    *("gradient_accumulation_steps", "learning_rate", "warmup_steps", "weight_decay"),
    *("eval_steps", "fp16"),
)


def has_fast_bf16(use_cpu: bool) -> bool:
    if use_cpu:
        return torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported()
    return torch.cuda.is_available() and torch.cuda.is_bf16_supported(including_emulation=False)


def keep_freed_memory() -> None:
    """Otherwise glibc returns each step's tensors to the system, and must fetch them again."""
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, mmap_threshold = -1, -3
        ctypes.CDLL(None).mallopt(trim_threshold, 512 << 20)
        ctypes.CDLL(None).mallopt(mmap_threshold, 32 << 20)


def training_arguments(args: RunArguments, **changes: Any) -> TrainingArguments:
    schedules = [EXPONENTIAL, *(kind.value for kind in SchedulerType)]
    if args.lr_scheduler_type not in schedules:
        raise UserError(f"--lr_scheduler_type must be one of: {', '.join(schedules)}.")
    use_cpu = args.trainer_settings.get("use_cpu") or not torch.accelerator.is_available()
    use_cpu = use_cpu or os.environ.get("ACCELERATE_USE_CPU", "").lower() == "true"
    launcher_chose = os.environ.get("ACCELERATE_MIXED_PRECISION", "no") != "no"
    bf16 = args.bf16
    if bf16 is None:
        bf16 = not args.fp16 and not launcher_chose and has_fast_bf16(use_cpu)
    settings = {
        **{name: getattr(args, name) for name in PASSED_ON},
        "lr_scheduler_type": args.lr_scheduler_type.replace(EXPONENTIAL, "constant"),
        "use_cpu": use_cpu,
        "bf16": bf16,
        "adam_beta2": 0.98,
        "eval_strategy": "steps",
        "save_steps": args.save_steps or args.eval_steps,
        "save_total_limit": 2,
        "logging_steps": 50,
        "logging_nan_inf_filter": False,
        "report_to": ["tensorboard"],
        "disable_tqdm": False,
        "dataloader_pin_memory": False,
        # Decoders and classifiers sit out some steps; buffers never change.
        "ddp_find_unused_parameters": True,
        "ddp_broadcast_buffers": False,
    }
    try:
        arguments = TrainingArguments(**{**settings, **changes, **args.trainer_settings})
    except ValueError as error:
        raise UserError(str(error)) from None
    if arguments.n_gpu > 1:
        # No launcher started this run. The Trainer would use nn.DataParallel, in whose replicas
        # an adversary can't be frozen.
        arguments._n_gpu = 1
    return arguments
