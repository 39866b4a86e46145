"""What a caller asks of a rewrite."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from hf_style.core.errors import UserError

MAX_BEAMS = 64


@dataclass(frozen=True)
class Option:
    """A setting: a keyword in Python, a flag of the command, a control on the page."""

    name: str
    help: str
    type: type = str  # bool, int, float, str or list (of strings)
    default: Any = None
    choices: tuple[str, ...] = ()
    range: tuple[float, float] | None = None

    def checked(self, value: Any) -> Any:
        if value is None:
            return self.default
        if self.type is bool:
            return bool(value)
        if self.type is list:
            phrases = tuple(value) if hasattr(value, "__iter__") else (value,)
            phrases = (value,) if isinstance(value, str) else phrases
            if not all(isinstance(phrase, str) for phrase in phrases):
                raise UserError(f"{self.name} takes a list of strings.")
            return phrases
        if self.range:
            low, high = self.range
            whole = self.type is not int or hasattr(value, "__index__")
            if not (hasattr(value, "__float__") and whole and low <= value <= high):
                raise UserError(f"{self.name} must be from {low} to {high}, not {value}.")
            return self.type(value)
        if not isinstance(value, self.type):
            raise UserError(f"{self.name} takes a {self.type.__name__}, not {value!r}.")
        if self.choices and str(value).casefold() not in self.choices:
            raise UserError(f"{self.name} must be {' or '.join(self.choices)}, not {value!r}.")
        return str(value).casefold() if self.choices else value


COMMON_OPTIONS = (
    Option("source", "the text's style, if the model can't tell"),
    Option(
        "min_confidence",
        "from 0 to 1: leave a sentence as typed if its rewrite is less certain than this",
        float,
        range=(0, 1),
    ),
    Option("strength", "from 0 to 1: trade content for style", float, range=(0, 1)),
    Option("keep", "a phrase to leave as typed", list, ()),
    Option(
        "alternatives", "offer up to this many other rewrites", int, 0, range=(0, MAX_BEAMS - 1)
    ),
    Option("num_beams", "the width of the search", int, range=(1, MAX_BEAMS)),
    Option("include_quotes", "rewrite quotations too", bool, False),
)


@dataclass(frozen=True, kw_only=True)
class RewriteOptions:
    """One target, with `COMMON_OPTIONS`. `None` leaves a setting to the model."""

    to: str
    source: str | None = None
    min_confidence: float | None = None
    strength: float | None = None
    keep: Sequence[str] = ()
    alternatives: int = 0
    num_beams: int | None = None
    include_quotes: bool = False
    extra: Mapping[str, Any] = field(default_factory=dict)  # the attribute's options, by name

    def with_known_styles(self, styles: Sequence[str]) -> "RewriteOptions":
        """With the styles spelt as the model spells them. A model that lists none takes any."""

        def known(asked: str) -> str:
            for style in styles or [asked]:
                if style.casefold() == str(asked).casefold():
                    return style
            raise UserError(f"Unknown style {asked!r}. This model knows: {', '.join(styles)}.")

        source = None if self.source is None else known(self.source)
        return replace(self, to=known(self.to), source=source)


def reusable(options: dict[str, Any]) -> dict[str, Any]:
    """Options are read more than once, which would leave a generator of phrases empty."""
    return {k: tuple(v) if isinstance(v, Iterator) else v for k, v in options.items()}
