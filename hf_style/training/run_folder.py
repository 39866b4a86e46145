"""A run's folder: the record of its arguments, and its checkpoints."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from hf_style.core.atomic import atomic_write
from hf_style.core.errors import UserError
from hf_style.training.arguments import RunArguments

RECORD = "run.json"
RECORD_VERSION = 1
COMPLETE = "complete"  # marks a checkpoint that every process finished writing
RUN_SIGNS = (RECORD, "config.json", "README.md", "*.safetensors", "checkpoint-*")
PER_CALL = ("output_dir", "resume", "push_to_hub", "hub_model_id", "private", "card_examples")
MAY_CHANGE = (
    *PER_CALL,
    *("preset", "data", "max_steps", "min_steps", "num_train_epochs", "eval_steps", "save_steps"),
    *("bf16", "fp16", "rounds", "trainer_settings"),
)


def saved_arguments(folder: Path, method: str) -> dict[str, Any]:
    return _read_record(folder, method).get("arguments", {})


def check_folder(args: RunArguments) -> None:
    folder = Path(args.output_dir)
    if folder.is_file():
        raise UserError(f"{folder} is a file. Choose another --output_dir.")
    if not any(any(folder.glob(sign)) for sign in RUN_SIGNS):
        return
    if not (folder / RECORD).exists():
        raise UserError(
            f"{folder} already holds a model or files that a run would overwrite, and no run "
            "to --resume. Choose another --output_dir."
        )
    if not args.resume:
        raise UserError(
            f"{folder} already holds a run. Continue it with --resume, or choose another "
            "--output_dir."
        )
    for name, value in saved_arguments(folder, args.method).items():
        if name not in MAY_CHANGE and getattr(args, name) != value:
            raise UserError(
                f"The run in {folder} has --{name} {value}, which can't change on --resume. "
                "Leave the flag out, or choose another --output_dir."
            )


def write_record(args: RunArguments, data_digest: str) -> None:
    folder = Path(args.output_dir)
    arguments = {name: value for name, value in asdict(args).items() if name not in PER_CALL}
    record = {
        "format_version": RECORD_VERSION,
        "method": args.method,
        "data_digest": data_digest,
        "arguments": arguments,
    }
    with atomic_write(folder / RECORD) as draft:
        draft.write_text(json.dumps(record, indent=2) + "\n", encoding="utf-8")


def check_same_data(args: RunArguments, data_digest: str) -> None:
    record = _read_record(Path(args.output_dir), args.method)
    if record and record["data_digest"] != data_digest:
        raise UserError(
            f"{args.data} isn't the data that the run in {args.output_dir} began with. "
            "Give that data, or choose another --output_dir."
        )


def check_reusable(
    trained: Path, args: RunArguments, data_digest: str, may_differ: tuple[str, ...]
) -> None:
    """Require a finished run that `args` would only repeat."""
    record = _read_record(trained, args.method)
    if not record or not (trained / "config.json").exists():
        raise UserError(f"{trained} holds no finished {args.method} run to reuse.")
    if record["data_digest"] != data_digest:
        raise UserError(f"The run in {trained} was trained on other data than {args.data}.")
    for name, value in record["arguments"].items():
        if name not in (*MAY_CHANGE, *may_differ) and getattr(args, name) != value:
            raise UserError(
                f"The run in {trained} has --{name} {value}. Give the same to reuse it."
            )


def last_step(folder: Path) -> int:
    markers = folder.glob(f"checkpoint-*/{COMPLETE}")
    return max((int(marker.parent.name.rpartition("-")[2]) for marker in markers), default=0)


def last_checkpoint(folder: Path) -> Path | None:
    return folder / f"checkpoint-{step}" if (step := last_step(folder)) else None


def _read_record(folder: Path, method: str) -> dict[str, Any]:
    if not (folder / RECORD).is_file():
        return {}
    try:
        record = json.loads((folder / RECORD).read_text(encoding="utf-8"))
        saved_method = record["method"]
    except (ValueError, KeyError, TypeError):
        raise UserError(f"{folder / RECORD} is damaged. Choose another --output_dir.") from None
    if saved_method != method:
        raise UserError(f"{folder} holds a run of {saved_method}. Choose another --output_dir.")
    return record
