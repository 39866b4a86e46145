"""Publish a finished model or dataset folder to the Hub."""

import json
import logging
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any

from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi

from hf_style.core.errors import UserError
from hf_style.corpora.folders import CARD, listed_files
from hf_style.formats.text_files import read_text
from hf_style.hub.access import check_can_publish, check_name, check_token, reason_of
from hf_style.hub.cards import published_card

__all__ = ["check_can_publish", "publish"]

logger = logging.getLogger(__name__)

CONFIGS = ("config.json", "generation_config.json", "tokenizer_config.json")
# Nothing else leaves the machine: checkpoints, logs, pairs and run.json hold text and local paths.
MODEL_FILES = re.compile(
    r"README\.md|accuracy\.png|(generation_|tokenizer_)?config\.json|tokenizer\.json"
    r"|model(-\d+-of-\d+)?\.safetensors|model\.safetensors\.index\.json"
    r"|model\.onnx|tables\.safetensors"
    r"|(pipeline|classes|(hf_style|configuration|modeling|processing)_\w+)\.py"
)
DATASET_FILES = re.compile(r"[^/]+/\w+\.parquet")  # as ours are named, unlike `push_to_hub`'s
SOURCE_KEYS = ("_name_or_path", "name_or_path")  # Transformers notes where it loaded from


def publish(
    folder: Path, repo_id: str, *, private: bool = False, dry_run: bool = False
) -> list[str]:
    """Upload the allowed files in one commit, which drops stale ones. Returns their names."""
    check_name(repo_id)
    kind, files = _files(folder)
    if dry_run:
        return sorted(files)
    check_token(repo_id)
    api, ours = HfApi(), MODEL_FILES if kind == "model" else DATASET_FILES
    try:
        url = api.create_repo(repo_id, repo_type=kind, private=private or None, exist_ok=True)
        existing: Any = api.repo_info(url.repo_id, repo_type=kind)
        if private and not existing.private:
            raise UserError(f"{url.repo_id} exists and is public. Choose another name.")
        if kind == "model" and CARD in files:
            card = read_text(folder / CARD).replace("\r\n", "\n")
            files[CARD] = published_card(card, url.repo_id).encode()
        names = {file.rfilename for file in existing.siblings or ()}
        stale = filter(ours.fullmatch, sorted(names - {CARD, *files}))
        operations: list[Any] = [CommitOperationAdd(*file) for file in sorted(files.items())]
        operations += map(CommitOperationDelete, stale)
        api.create_commit(
            url.repo_id, operations, repo_type=kind, commit_message=f"Publish the {kind}"
        )
    except UserError:
        raise
    except Exception as error:  # the client raises its own errors, its HTTP library's and more
        again = f"hf-style publish {folder} {repo_id}{' --private' * private}"
        raise UserError(
            f"The upload failed: {reason_of(error)}\n{folder} is intact. Try again with: {again}"
        ) from error
    logger.info(f"Published {url}")
    return sorted(files)


def _files(folder: Path) -> tuple[str, dict[str, Path | bytes]]:
    """Whether it is a model or a dataset, and what to upload under each name."""
    names = [path.name for path in folder.glob("*") if MODEL_FILES.fullmatch(path.name)]
    if "config.json" in names and any(name.startswith("model") for name in names):
        return "model", {
            name: _without_paths(folder / name) if name in CONFIGS else folder / name
            for name in names
        }
    if splits := listed_files(folder):
        return "dataset", {name: folder / name for name in (CARD, *splits)}
    raise UserError(f"{folder} holds no finished model or dataset. Give a run's --output_dir.")


def _without_paths(path: Path) -> bytes:
    try:
        config = json.loads(
            read_text(path),
            object_hook=lambda fields: {k: v for k, v in fields.items() if k not in SOURCE_KEYS},
        )
    except ValueError:
        raise UserError(f"{path} is damaged.") from None
    for name, value in _strings(config, ""):
        forms = PurePosixPath(value), PureWindowsPath(value)
        if any(form.is_absolute() and len(form.parts) > 2 for form in forms):
            raise UserError(
                f"{path} has a folder of this machine under {name!r}, so nobody else could load "
                "the model. Publish that folder first, and put its Hub id there."
            )
    return json.dumps(config, indent=2).encode() + b"\n"


def _strings(value: Any, name: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _strings(inner, key)
    elif isinstance(value, str):
        yield name, value
