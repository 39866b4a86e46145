"""Fetch a base model's weights, with a progress bar, before anything slow is imported."""

from pathlib import Path

from huggingface_hub import HfApi, hf_hub_download, try_to_load_from_cache
from huggingface_hub.errors import RemoteEntryNotFoundError
from tqdm import tqdm

from hf_style.models.generator.errors import BaseUnavailable

WEIGHTS = "model.safetensors"


def fetch_base(base: str, revision: str | None) -> None:
    if Path(base).is_dir() or try_to_load_from_cache(base, WEIGHTS, revision=revision):
        return
    try:
        HfApi().model_info(base, revision=revision, timeout=10)  # a download would retry for long
        hf_hub_download(base, WEIGHTS, revision=revision, tqdm_class=tqdm)
    except RemoteEntryNotFoundError:
        pass  # its weights are in other files, which Transformers finds
    except Exception as error:  # the client raises its own errors, and its HTTP library's
        reason = str(getattr(error, "server_message", None) or error).strip().partition("\n")[0]
        raise BaseUnavailable(
            f"Couldn't get the base model {base}: {reason.rstrip('.')}."
        ) from None
