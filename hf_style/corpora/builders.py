"""Run a `datasets` builder directly, as `load_dataset` no longer does."""

import tempfile
from typing import Any

import datasets
from datasets.exceptions import DatasetGenerationError

from hf_style.core.errors import UserError


def run_builder(builder_class: type, **config: Any) -> datasets.DatasetDict:
    """Build afresh, since a builder's cache outlives changes to its inputs. Downloads are kept."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache:
        builder = builder_class(cache_dir=cache, **config)
        try:
            builder.download_and_prepare(download_config=datasets.DownloadConfig())
        except DatasetGenerationError as error:
            if isinstance(error.__cause__, UserError):
                raise error.__cause__ from None
            raise
        return builder.as_dataset(in_memory=True)
