"""An error that a caller can recover from, without importing PyTorch."""

from hf_style.core.errors import UserError


class BaseUnavailable(UserError):
    """The pretrained model under an adapter can't be downloaded or found."""
