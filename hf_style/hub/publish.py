"""Publish a finished model or dataset folder to the Hub."""

import logging
import re
from pathlib import Path

import huggingface_hub
from huggingface_hub import CommitOperationAdd, HfApi
from huggingface_hub.errors import HFValidationError
from huggingface_hub.utils import validate_repo_id

from hf_style.core.errors import UserError

logger = logging.getLogger(__name__)

CARD = "README.md"
# Nothing else leaves the machine: checkpoints, logs and run.json hold local paths and pickles.
ALLOWED = {
    "model": (
        *(CARD, "config.json", "generation_config.json", "model.safetensors", "accuracy.png"),
        *("tokenizer.json", "tokenizer_config.json", "pipeline.py"),
        *("configuration_*.py", "modeling_*.py", "processing_*.py", "hf_style_*.py"),
    ),
    "dataset": (CARD, "*/*.parquet"),
}
USAGE = re.compile(r'(pipeline\("style-transfer", model=)\'[^\n]*?\'(?=, trust_remote_code)')


def check_can_publish(repo_id: str) -> None:
    """Quick and offline, so that it can run before any long work."""
    _check_name(repo_id)
    if not huggingface_hub.get_token():
        raise UserError("Publishing needs a Hub token. Run `hf auth login`, or set HF_TOKEN.")


def publish(
    folder: Path, repo_id: str, *, private: bool = False, dry_run: bool = False
) -> list[str]:
    """Upload the allowed files in one commit, and return their names."""
    kind = _kind_of(folder)
    found = {path for pattern in ALLOWED[kind] for path in folder.glob(pattern)}
    names = sorted(path.relative_to(folder).as_posix() for path in found)
    names = [name for name in names if not name.startswith(".")]
    if dry_run:
        _check_name(repo_id)
        return names
    check_can_publish(repo_id)
    api = HfApi()
    try:
        url = api.create_repo(repo_id, repo_type=kind, private=private or None, exist_ok=True)
        if private and not api.repo_info(url.repo_id, repo_type=kind).private:
            raise UserError(f"{url.repo_id} exists and is public. Choose another name.")
        operations = [
            CommitOperationAdd(name, _card(folder, url.repo_id) if name == CARD else folder / name)
            for name in names
        ]
        api.create_commit(
            url.repo_id, operations, repo_type=kind, commit_message=f"Publish the {kind}"
        )
    except UserError:
        raise
    except Exception as error:  # the client raises its own errors, its HTTP library's and more
        reason = next(iter(str(error).strip().splitlines()), type(error).__name__)
        raise UserError(
            f"The upload failed: {reason}\n"
            f"{folder} is intact. Try again with: hf-style publish {folder} {repo_id}"
            + " --private"
            * private
        ) from error
    logger.info(f"Published {url}")
    return names


def _check_name(repo_id: str) -> None:
    try:
        validate_repo_id(repo_id)
    except HFValidationError:
        raise UserError(f"{repo_id!r} isn't a Hub id. Give one like OWNER/NAME.") from None


def _kind_of(folder: Path) -> str:
    if (folder / "config.json").is_file() and (folder / "model.safetensors").is_file():
        return "model"
    if (folder / CARD).is_file() and any(folder.glob("*/*.parquet")):
        return "dataset"
    raise UserError(f"{folder} holds no finished model or dataset. Give a run's --output_dir.")


def _card(folder: Path, repo_id: str) -> bytes:
    """The card, with its example pointed at the repository."""
    card = (folder / CARD).read_text(encoding="utf-8")
    return USAGE.sub(lambda usage: f"{usage[1]}{repo_id!r}", card).encode()
