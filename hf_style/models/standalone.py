"""A model whose checkpoints carry their own code."""

import os
from pathlib import Path
from typing import Any, ClassVar

from transformers import PreTrainedModel

from hf_style.models.flatten import code_reference, write_code


class StandaloneModel(PreTrainedModel):
    """Once saved, it loads through each of `auto_classes` in a process without this package."""

    auto_classes: ClassVar[tuple[str, ...]] = ("AutoModel",)

    def save_pretrained(
        self,
        save_directory: str | os.PathLike[str],
        is_main_process: bool = True,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        self.config.auto_map = {
            "AutoConfig": code_reference(type(self.config)),
            **dict.fromkeys(self.auto_classes, code_reference(type(self))),
        }
        # Transformers would upload the folder before the code is in it.
        push = kwargs.pop("push_to_hub", False)
        names = [name for name in ("repo_id", "token", "private", "commit_message") if push]
        hub = {name: kwargs.pop(name) for name in names if name in kwargs}
        super().save_pretrained(save_directory, is_main_process, *args, **kwargs)
        if is_main_process:
            modules = [type(self).__module__, type(self.config).__module__]
            write_code(modules, getattr(self.config, "styles", ()), Path(save_directory))
            if push:
                self.push_to_hub(**{"repo_id": Path(save_directory).name, **hub})
