"""A model whose checkpoints carry their own code."""

from typing import Any, ClassVar

from transformers import PreTrainedModel
from transformers.dynamic_module_utils import custom_object_save


def code_reference(own_class: type) -> str:
    return f"{own_class.__module__.rpartition('.')[2]}.{own_class.__name__}"


class StandaloneModel(PreTrainedModel):
    """Once saved, it loads through each of `auto_classes` in a process without this package."""

    auto_classes: ClassVar[tuple[str, ...]] = ("AutoModel",)

    def save_pretrained(
        self, save_directory: Any, is_main_process: bool = True, *args: Any, **kwargs: Any
    ) -> None:
        self.config.auto_map = {
            "AutoConfig": code_reference(type(self.config)),
            **dict.fromkeys(self.auto_classes, code_reference(type(self))),
        }
        super().save_pretrained(save_directory, is_main_process, *args, **kwargs)
        if is_main_process:
            custom_object_save(self, save_directory)
            custom_object_save(self.config, save_directory)
