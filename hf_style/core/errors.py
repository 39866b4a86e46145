"""The error that tells a user's mistake from a fault in the program."""

FORMAT_VERSION = 1  # of checkpoints


class UserError(ValueError):
    """Bad input. The message names the cause and the remedy in one or two lines."""


def check_format(version: int) -> None:
    if version > FORMAT_VERSION:
        raise UserError(
            f"This checkpoint has format {version}, and this hf-style reads up to "
            f"{FORMAT_VERSION}. Upgrade hf-style."
        )
