"""Check a device before a model is moved to it."""

import torch

from hf_style.core.errors import UserError


def checked_device(device: str | None) -> str:
    try:
        torch.zeros(1, device=device or "cpu").item()
    except (RuntimeError, AssertionError, ImportError):
        raise UserError(f"The device {device!r} isn't available. Try --device cpu.") from None
    return device or "cpu"
