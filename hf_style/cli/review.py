"""What `hf-style rewrite` tells the user beside the text: diffs, progress and places to look at."""

import logging
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from hf_style.cli.guard import printable
from hf_style.core.results import RewriteResult
from hf_style.formats.documents.base import Document
from hf_style.formats.tables.writing import write_table
from hf_style.text.marking import segments
from hf_style.text.rewrite import Progress

logger = logging.getLogger(__name__)

SHOWN = 5  # of each kind, on the terminal
MIN_CHARACTERS_FOR_BAR = 50_000
_BRACKETS = {"kept": "{}", "old": "[-{}-]", "new": "{{+{}+}}"}
_COLOURS = {"kept": "{}", "old": "\x1b[9;31m{}\x1b[0m", "new": "\x1b[1;32m{}\x1b[0m"}
_HEADINGS = {"declined": "Left {} as typed:", "doubtful": "Unsure of {}:"}


def marked(result: RewriteResult, display: Callable[[str], str] = str) -> str:
    """In colour on a terminal; elsewhere in brackets, as `git diff --word-diff` does."""
    wanted = sys.stdout.isatty() or os.environ.get("FORCE_COLOR")
    marks = _COLOURS if wanted and not os.environ.get("NO_COLOR") else _BRACKETS
    pieces = ((kind, display(text).replace("\r\n", "\n")) for kind, text in segments(result))
    return "".join(marks[kind].format(printable(text)) for kind, text in pieces if text)


@contextmanager
def progress_bar(characters: int) -> Iterator[Progress | None]:
    """None for a short text."""
    if characters < MIN_CHARACTERS_FOR_BAR:
        yield None
        return
    from tqdm import tqdm

    interval = 0.2 if sys.stderr.isatty() else 10
    with tqdm(total=characters, unit="char", unit_scale=True, mininterval=interval) as bar:
        yield lambda done: bar.update(min(done, characters - bar.n))
        bar.update(characters - bar.n)  # the spaces between sentences


class Finding(NamedTuple):
    """A row of the table that `--doubts` writes."""

    place: str
    sentence: str
    rewrite: str
    reason: str
    kind: str
    confidence: float


class Review:
    """Counts the edits, and gathers the places to look at. With a `table`, it keeps them all."""

    def __init__(self, table: Path | None = None) -> None:
        self._table = table
        self._texts = self._changed = self._edits = 0
        self._findings: list[Finding] = []
        self._kinds: Counter[str] = Counter()
        self._unread: Counter[str] = Counter()
        # Each distinct warning, and each distinct doubtful sentence, with its first place.
        self._repeats: Counter[tuple[str, str]] = Counter()
        self._first: dict[str, dict[str, Finding]] = {kind: {} for kind in (*_HEADINGS, "warning")}

    def add(self, result: RewriteResult, place: str | Document) -> None:
        self._texts += 1
        self._changed += result.changed
        self._edits += len(result.edits)
        self._unread.update(result.unread)
        for note in result.notes:
            texts = [note.text, note.rewrite]
            if isinstance(place, Document):
                where, texts = place.place(note.start), list(map(place.display, texts))
            else:
                where = place
            self._add(Finding(where, texts[0], texts[1], note.reason, note.kind, note.confidence))
        if isinstance(place, Document):
            self._unread.update(place.unread)
            for where, text, reason in place.skipped:
                self._add(Finding(where, text, "", reason, "declined", 0.0))

    def add_empty_row(self, place: str, problem: str) -> None:
        self._texts += 1
        if problem:
            self._add(Finding(place, "", "", problem, "warning", 1.0))

    def report_totals(self, *, rows: bool = False, escaped: int = 0) -> None:
        within = f" in {self._changed:,} of {self._texts:,} rows" if rows else ""
        logger.info(f"Made {_count(self._edits, 'edit')}{within}.")
        if escaped:
            cells = _count(escaped, "cell")
            logger.info(f"Escaped {cells} with an apostrophe, to stay text in a spreadsheet.")
        if unread := [f"{_count(n, 'word')} of {kind}" for kind, n in self._unread.items() if n]:
            logger.info(f"Left alone: {', '.join(unread)}.")

    def report(self) -> None:
        shown = 0
        for kind, first in self._first.items():
            if first and kind in _HEADINGS:
                logger.warning(_HEADINGS[kind].format(_count(self._kinds[kind], "sentence")))
            for key, finding in first.items():
                shown += (times := self._repeats[kind, key])
                place = finding.place + (f" and {times - 1:,} more" if times > 1 else "")
                if kind == "warning":
                    logger.warning(f"warning: {place}: {finding.reason}")
                    continue
                words = " ".join(finding.sentence.split())
                words = words[:100] + "…" * (len(words) > 100)
                logger.warning(f"  {place} ({finding.confidence:.2f}): {words} [{finding.reason}]")
        total = self._kinds.total()
        if self._table:
            write_table(self._table, Finding._fields, self._findings)
            logger.info(f"Listed {_count(total, 'place')} to look at in {self._table}.")
        elif total > shown:
            logger.warning(
                f"{total - shown:,} more aren't shown. List them all with --doubts FILE."
            )

    def _add(self, finding: Finding) -> None:
        kind, first = finding.kind, self._first[finding.kind]
        self._kinds[kind] += 1
        if self._table:
            self._findings.append(finding)
        key = finding.reason if kind == "warning" else finding.sentence
        if key not in first and len(first) == SHOWN:
            surest = max(first, key=lambda other: first[other].confidence)
            if kind == "warning" or first[surest].confidence <= finding.confidence:
                return
            del first[surest], self._repeats[kind, surest]
        first.setdefault(key, finding)
        self._repeats[kind, key] += 1


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
