"""The models that a page or a server offers. A request can pick among them, and name no other."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hf_style.core.engine import Engine
from hf_style.core.errors import UserError
from hf_style.core.installed import attributes
from hf_style.core.registry import built_in_models, default_model
from hf_style.rewriting.engines import load_engine
from hf_style.rewriting.rewriter import Rewriter


def default_models() -> list[str]:
    styles = (style for attribute in attributes() for style in attribute.styles)
    return list(dict.fromkeys(map(default_model, styles)))


class Models:
    """Each loads when it is first used. A style's default is the first model that has it."""

    def __init__(self, sources: Sequence[str], device: str | None = None) -> None:
        self._device, self._sources = device, dict[str, str]()
        self._engines: dict[str, Engine] = {}
        for source in dict.fromkeys(sources):
            is_folder = source not in built_in_models() and Path(source).expanduser().is_dir()
            name = stem = Path(source).expanduser().resolve().name if is_folder else source
            while name in self._sources:
                name = f"{stem}-{len(self._sources) + 1}" if name == stem else f"{name}+"
            self._sources[name] = source

    def __reduce__(self) -> tuple[Any, ...]:
        return Models, (list(self._sources.values()), self._device)

    @property
    def names(self) -> list[str]:
        return list(self._sources)

    def engine(self, name: str) -> Engine:
        if name not in self._sources:
            raise UserError(f"That model isn't loaded. The models: {', '.join(self.names)}.")
        if name not in self._engines:
            self._engines[name] = load_engine(self._sources[name], self._device)
        return self._engines[name]

    def remove(self, name: str) -> None:
        del self._sources[name]

    def styles(self, name: str) -> list[str]:
        return list((built_in_models().get(self._sources[name]) or self.engine(name)).styles)

    def knowing(self, style: str) -> list[str]:
        names = [n for n in self.names if style.casefold() in map(str.casefold, self.styles(n))]
        if not names:
            known = dict.fromkeys(style for name in self.names for style in self.styles(name))
            raise UserError(f"Unknown style {style[:80]!r}. The styles: {', '.join(known)}.")
        return names

    def rewriter(self, name: str | None = None) -> Rewriter:
        return _RewriterAmong(self, None if name is None else self.engine(name))


class _RewriterAmong(Rewriter):
    """Takes a style's default from the given models, so that it never loads another."""

    def __init__(self, models: Models, engine: Engine | None) -> None:
        super().__init__(engine)
        self._models = models

    def _engine_for(self, style: str, *, several: bool) -> Engine:
        if self._engine and (not several or style.casefold() in map(str.casefold, self.styles)):
            return self._engine
        return self._models.engine(self._models.knowing(style)[0])
