"""Swaps that a user lists, in a table with a column for each style."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations, takewhile
from pathlib import Path

from hf_style.core.errors import UserError
from hf_style.formats.tables.header import column_key
from hf_style.formats.tables.reading import read_table
from hf_style.models.editor.constraints import NEGATIONS
from hf_style.models.editor.hints import TYPICAL
from hf_style.models.editor.sentences import editor_keys
from hf_style.models.editor.tags import NEW, WordSequence
from hf_style.tone.negation import CLAUSE_ENDS
from hf_style.training.editor.lessons import MAX_SPAN
from hf_style.training.editor.swaps import Phrase, Swaps

NEUTRAL = -1  # in place of a style's index
WRITTEN_PER_CELL = 4  # the later phrases of a cell are recognised, and never proposed
RANK_COST = 0.5
TYPICAL_RATIO = 2.0
NEGATION_REACH = 4  # words
WELL_TAUGHT = 10  # texts


def read_columns(path: Path, styles: Sequence[str], encoding: str) -> list[dict[int, str]]:
    """Each row of a table with a column for each style, as its filled cells by style.

    A column `neutral`, unless that is a style, is filed under `NEUTRAL`.
    """
    if not path.is_file():
        raise UserError(f"There is no file {path}.")
    names = {"neutral": NEUTRAL} | {column_key(style): n for n, style in enumerate(styles)}
    columns = read_table(path, lambda keys: len(names.keys() & set(keys)) > 1, encoding)
    found = {names[key]: cells for key, cells in columns.items() if key in names}
    if len(found) < 2:
        raise UserError(f"{path} needs a column for each of two or more of: {', '.join(styles)}.")
    rows = (zip(found, cells, strict=True) for cells in zip(*found.values(), strict=True))
    filled = ({style: str(cell).strip() for style, cell in row if cell} for row in rows)
    return [row for row in filled if len(row) > 1 or NEUTRAL in row]


class Lexicon:
    """A row lists phrases that mean the same but for their style, the most usual first."""

    def __init__(
        self, rows: Sequence[dict[int, str]], texts: Sequence[Sequence[str]], labels: Sequence[int]
    ) -> None:
        self.swaps: Swaps = {}
        self.synonyms: dict[tuple[int, Phrase], list[Phrase]] = {}
        self.symbols: dict[int, dict[str, str]] = defaultdict(dict)
        for row in rows:
            cells = {
                style: [own.strip() for own in cell.split(",") if own.strip()]
                for style, cell in row.items()
                if style != NEUTRAL
            }
            for (source, old), (target, new) in permutations(cells.items(), 2):
                if old and new:
                    self._add(source, old, target, new)
        self._phrases = {phrase for _, phrase in self.synonyms}
        self._openings = {phrase[0] for phrase in self._phrases}
        self._typical = self._typical_phrases(texts, labels)

    def hints(self, taught: Iterable[WordSequence] = ()) -> dict[int, dict[str, list[str]]]:
        """By target style, as a checkpoint stores them.

        A phrase that the `taught` rows show often needs none: there the network knows better.
        """
        texts = (tuple(row.keys) for row in taught)
        shown = Counter(keys[at.start : at.stop] for keys in texts for at in self._matches(keys))
        found: dict[int, dict[str, list[str]]] = defaultdict(dict)
        for (source, target), swaps in self.swaps.items():
            for old, scores in swaps.items():
                best = sorted(scores, key=scores.__getitem__, reverse=True)
                name = TYPICAL * ((source, old) in self._typical) + " ".join(old)
                if shown[old] < WELL_TAUGHT:
                    found[target][name] = [" ".join(new) for new in best]
        return found

    def plain_words(self) -> set[tuple[int, str]]:
        """Single words that carry a style themselves, as "good" does and "always" doesn't."""
        return {
            (source, old[0])
            for (source, _), swaps in self.swaps.items()
            for old in swaps
            if len(old) == 1 and (source, old) in self._typical and not _negates(old, swaps)
        }

    def lists(self, phrase: Phrase) -> bool:
        return phrase in self._phrases

    def spans_to_swap(self, row: WordSequence, source: int, target: int) -> tuple[list[range], int]:
        """Where the row shows the source style, and how many of those places must change.

        Phrases such as "is" (for "is not") belong to no style, and serve only if nothing else does.
        """
        keys = tuple(row.keys)
        spans = [
            (span, (source, keys[span.start : span.stop]) in self._typical)
            for span in self._longest(keys, source, target)
            if all(word.place != NEW for word in row.words[span.start : span.stop])
        ]
        typical = [span for span, is_typical in spans if is_typical]
        edited = [at for at, word in enumerate(row.words) if word.place == NEW]
        if not typical:
            return [] if edited else [span for span, _ in spans], 0
        # To negate "is" and also turn "is good" into "is bad" would undo the change.
        marks = {*edited, *(span.start for span in typical)}
        swaps = self.swaps[source, target]
        due = [
            span
            for span in typical
            if marks.isdisjoint(_reach(keys, span.stop))
            or not _negates(keys[span.start : span.stop], swaps)
        ]
        return due, len(due)

    def _add(self, source: int, old: list[str], target: int, new: list[str]) -> None:
        phrases = [tuple(editor_keys(text)) for text in old]
        if not all(phrases):  # emoji
            self.symbols[target] |= {own.rstrip("\ufe0f"): new[0] for own in old}
            return
        for phrase in phrases:
            self.synonyms.setdefault((source, phrase), phrases)
            known = self.swaps.setdefault((source, target), {}).setdefault(phrase, {})
            later_row = bool(known)
            for rank, text in enumerate(new[:WRITTEN_PER_CELL]):
                known.setdefault(tuple(editor_keys(text)), -RANK_COST * (rank + later_row))

    def _longest(self, keys: Phrase, source: int, target: int) -> Iterator[range]:
        """The source's phrases, but none inside a longer one: "not good" holds no praise."""
        found = [
            span
            for span in self._matches(keys)
            for phrase in [keys[span.start : span.stop]]
            if phrase in self.swaps[source, target] or (target, phrase) in self._typical
        ]
        taken: set[int] = set()
        for span in sorted(found, key=lambda span: -len(span)):
            if taken.isdisjoint(span):
                taken.update(span)
                if keys[span.start : span.stop] in self.swaps[source, target]:
                    yield span

    def _matches(self, keys: Phrase) -> Iterator[range]:
        for first, key in enumerate(keys):
            if key in self._openings:
                for last in range(first + 1, min(first + MAX_SPAN, len(keys)) + 1):
                    if keys[first:last] in self._phrases:
                        yield range(first, last)

    def _typical_phrases(
        self, texts: Sequence[Sequence[str]], labels: Sequence[int]
    ) -> set[tuple[int, Phrase]]:
        """Those that the texts use mostly in their own style, or hardly at all."""
        counts = Counter(
            (label, keys[span.start : span.stop])
            for keys, label in zip(map(tuple, texts), labels, strict=True)
            for span in self._matches(keys)
        )
        sizes = Counter(labels)
        return {
            (style, phrase)
            for style, phrase in self.synonyms
            if all(
                counts[style, phrase] + 5
                > TYPICAL_RATIO * counts[other, phrase] * sizes[style] / size
                for other, size in sizes.items()
                if other != style
            )
        }


def _reach(keys: Phrase, start: int) -> Iterator[int]:
    ahead = range(start, min(start + NEGATION_REACH, len(keys)))
    return takewhile(lambda at: keys[at] not in CLAUSE_ENDS, ahead)


def _negates(phrase: Phrase, swaps: dict[Phrase, dict[Phrase, float]]) -> bool:
    usual = next(iter(swaps[phrase]))
    return NEGATIONS.isdisjoint(phrase) != NEGATIONS.isdisjoint(usual)
