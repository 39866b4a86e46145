"""The error that tells a user's mistake from a fault in the program."""


class UserError(ValueError):
    """Bad input. The message names the cause and the remedy in one or two lines."""
