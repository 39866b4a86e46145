"""Store datasets as Parquet with a card, the form that `load_dataset` opens."""

import hashlib
import re
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any

import datasets
import yaml

from hf_style.core.atomic import atomic_entries
from hf_style.core.errors import UserError
from hf_style.formats.text_files import read_text

CARD = "README.md"
FORMAT_KEY = "hf_style_dataset_format"
FORMAT_VERSION = 1


def check_dataset_folder(output_dir: str | PathLike[str]) -> None:
    """Refuse a folder that holds anything but an earlier build. Hidden entries don't count."""
    folder = Path(output_dir)
    if folder.is_file():
        raise UserError(f"{folder} is a file. Choose another folder.")
    card = folder / CARD
    if card.is_file() and f"\n{FORMAT_KEY}:".encode() in card.read_bytes():
        return
    if any(folder.glob("[!.]*")):
        raise UserError(f"{folder} holds other files. Choose a new or empty folder.")


def write_dataset_folder(
    output_dir: str | PathLike[str],
    configs: dict[str, datasets.DatasetDict],
    *,
    card_body: str,
    card_data: dict[str, Any],
) -> None:
    """Write each config's splits and the card. The first config is the default."""
    check_dataset_folder(output_dir)
    folder = Path(output_dir)
    earlier = listed_files(folder)
    with atomic_entries(folder, last=CARD) as draft:
        entries = [_write_config(draft, name, splits) for name, splits in configs.items()]
        entries[0]["default"] = True
        header = {**card_data, FORMAT_KEY: FORMAT_VERSION, "configs": entries}
        front = yaml.safe_dump(header, sort_keys=False, allow_unicode=True)
        card = f"---\n{front}---\n\n{card_body.strip()}\n"
        (draft / CARD).write_text(card, encoding="utf-8", newline="\n")
    for stale in (folder / name for name in set(earlier) - set(listed_files(folder))):
        stale.unlink(missing_ok=True)
        with suppress(OSError):  # it holds more
            stale.parent.rmdir()


def listed_files(folder: Path) -> list[str]:
    """The Parquet files of the configs in the folder's card."""
    if not (folder / CARD).is_file():
        return []
    header = re.match(r"---\s(.*?)\n---", read_text(folder / CARD), re.DOTALL)
    try:
        configs = yaml.safe_load(header[1])["configs"] if header else []
        listed = {file["path"] for config in configs for file in config["data_files"]}
    except (yaml.YAMLError, KeyError, TypeError):
        return []
    present = (path.relative_to(folder).as_posix() for path in folder.glob("*/*.parquet"))
    return sorted(listed.intersection(present))


def _write_config(folder: Path, name: str, splits: datasets.DatasetDict) -> dict[str, Any]:
    (folder / name).mkdir()
    digest, files = hashlib.sha256(), []
    for split, dataset in splits.items():
        if len(dataset) == 0:
            continue  # load_dataset refuses an empty split
        path = f"{name}/{split}.parquet"
        dataset.to_parquet(folder / path)
        with (folder / path).open("rb") as stored:
            digest.update(hashlib.file_digest(stored, "sha256").digest())
        files.append({"split": str(split), "path": path})
    # load_dataset keys its cache on the card, so the card must change whenever the rows do.
    description = f"sha256 {digest.hexdigest()}"
    return {"config_name": name, "description": description, "data_files": files}
