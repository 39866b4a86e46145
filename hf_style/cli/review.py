"""What `hf-style rewrite` tells the user beside the text: progress, diffs and a summary."""

import heapq
import logging
import os
import sys
from collections.abc import Callable, Sequence
from typing import Any

from hf_style.cli.guard import printable
from hf_style.core.engine import Draft, Engine
from hf_style.core.options import RewriteOptions
from hf_style.core.results import RewriteResult
from hf_style.core.sentence import Sentence
from hf_style.text.marking import segments

logger = logging.getLogger(__name__)

MAX_WARNINGS = 20
DOUBTS_SHOWN = 5
MIN_CHARACTERS_FOR_BAR = 50_000
_BRACKETS = {"kept": "{}", "old": "[-{}-]", "new": "{{+{}+}}"}
_COLOURS = {"kept": "{}", "old": "\x1b[9;31m{}\x1b[0m", "new": "\x1b[1;32m{}\x1b[0m"}


def marked(result: RewriteResult) -> str:
    """In colour on a terminal; elsewhere in brackets, as `git diff --word-diff` does."""
    coloured = (sys.stdout.isatty() or os.environ.get("FORCE_COLOR")) and not os.environ.get(
        "NO_COLOR"
    )
    marks = _COLOURS if coloured else _BRACKETS
    pieces = ((kind, text.replace("\r\n", "\n")) for kind, text in segments(result) if text)
    return "".join(marks[kind].format(printable(text)) for kind, text in pieces)


class WithProgress:
    """An engine that moves a progress bar, if there is enough text to need one."""

    def __init__(self, engine: Engine, characters: int) -> None:
        self._engine, self.styles = engine, engine.styles
        self._bar: Any = None
        if characters >= MIN_CHARACTERS_FOR_BAR:
            from tqdm import tqdm

            interval = 0.2 if sys.stderr.isatty() else 10
            self._bar = tqdm(total=characters, unit="char", unit_scale=True, mininterval=interval)

    def rewrite_sentences(
        self, sentences: Sequence[Sentence], options: RewriteOptions
    ) -> list[Draft]:
        drafts = self._engine.rewrite_sentences(sentences, options)
        if self._bar:
            self._bar.update(sum(len(sentence.text) for sentence in sentences))
        return drafts

    def finish(self) -> None:
        if self._bar:
            self._bar.update(self._bar.total - self._bar.n)  # the spaces between sentences
            self._bar.close()


class Summary:
    def __init__(self) -> None:
        self._texts = self._changed = self._edits = self._warnings = 0
        self._doubts: list[tuple[float, str, str]] = []

    def add(self, result: RewriteResult, place: Callable[[int], str], row: str = "") -> None:
        """`place` names an offset of the text that was rewritten."""
        self._texts += 1
        self._changed += bool(result.edits)
        self._edits += len(result.edits)
        for warning in result.warnings:
            self._warnings += 1
            if self._warnings <= MAX_WARNINGS:
                logger.warning(f"warning: {row and row + ': '}{warning}")
        for doubt in heapq.nsmallest(DOUBTS_SHOWN, result.doubts):
            if len(self._doubts) < DOUBTS_SHOWN or doubt.confidence < self._doubts[-1][0]:
                self._doubts.append((doubt.confidence, place(doubt.start), doubt.text))
                self._doubts = sorted(self._doubts, key=lambda own: own[0])[:DOUBTS_SHOWN]

    def report(self, *, rows: bool) -> None:
        edits = f"{self._edits:,} edit{'s' * (self._edits != 1)}"
        logger.info(f"Made {edits}" + f" in {self._changed:,} of {self._texts:,} rows" * rows + ".")
        if self._warnings > MAX_WARNINGS:
            logger.warning(f"{self._warnings - MAX_WARNINGS:,} more warnings weren't shown.")
        if self._doubts:
            logger.info("The least certain sentences:")
        for confidence, place, text in self._doubts:
            words = " ".join(text.split())
            logger.info(f"  {place} ({confidence:.2f}): {words[:100]}{'…' * (len(words) > 100)}")
