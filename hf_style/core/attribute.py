"""An attribute of text: its styles, its options, its models and its check."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from hf_style.core.engine import Engine
from hf_style.core.options import Option, RewriteOptions
from hf_style.core.sentence import Sentence


class Runtime(NamedTuple):
    """Where a model runs. `None` leaves the choice to the model."""

    device: str | None = None
    backend: str | None = None


class Model(NamedTuple):
    """A built-in model.

    `load` makes its engine: a function of a `Runtime`, or "module:function" to import one only
    when it is needed. Without it, the model is the checkpoint of its name in `pretrained/`.
    `folder` names another checkpoint there, to give to `AutoModel` and `export` in its place.
    """

    styles: tuple[str, ...]
    load: Callable[[Runtime], Engine] | str | None = None
    folder: str | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class Attribute:
    """
    Args:
        name: what it is called on the page and in messages.
        models: the built-in ones, by name. A style's default is the first that has it.
        options: its own settings. Engines read them from `RewriteOptions.extra`.
        check: takes a sentence, its rewrite and the options, and gives a reason to decline the
            rewrite, or None. It applies to every model whose styles are all this attribute's.
        adapt: wraps the engine of a trained checkpoint that has this attribute's styles.
        edit_rules: an `EditRules` for the search of an editor that has this attribute's styles.
        rewrites_speech: it changes quotations, so one of several sentences is drafted as a whole.
        example: a text for the page to start with.
    """

    name: str
    models: Mapping[str, Model]
    options: tuple[Option, ...] = ()
    check: Callable[[Sentence, str, RewriteOptions], str | None] | None = None
    adapt: Callable[[Engine], Engine] | None = None
    edit_rules: Any = None
    rewrites_speech: bool = False
    example: str = ""

    @property
    def styles(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(s for model in self.models.values() for s in model.styles))
