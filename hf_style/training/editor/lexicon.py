"""Swaps that a user lists, in a table with a column for each style."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, permutations, takewhile
from statistics import mode

from hf_style.models.editor.constraints import NEGATIONS
from hf_style.models.editor.hints import TYPICAL
from hf_style.models.editor.sentences import editor_keys
from hf_style.models.editor.tags import NEW, WordSequence
from hf_style.tone.negation import CLAUSE_ENDS
from hf_style.training.editor.examples import MAX_SPAN
from hf_style.training.editor.tables import NEUTRAL

Phrase = tuple[str, ...]
# By (source style, target style), then by phrase: its replacements, with their log-probabilities.
Swaps = dict[tuple[int, int], dict[Phrase, dict[Phrase, float]]]

WRITTEN_PER_CELL = 4  # the later phrases of a cell are recognised, and never proposed
RANK_COST = 0.5
TYPICAL_RATIO = 2.0
NEGATION_REACH = 4  # words
WELL_TAUGHT = 10  # texts
DETERMINERS = frozenset(("a", "the", "this", "some", "my", "our", "their", "his", "her", "your"))
NOT_NOUNS = frozenset(
    (
        *("of", "in", "on", "at", "to", "for", "with", "and", "but", "i", "it", "is", "was"),
        *("that", "little", "few", "lot", "bit", "way", "one", "new", "first", "last", "other"),
    )
)
LEAST_SEEN = 2  # times that a gap must have held such a word
LEAST_SHARE, SMOOTHING = 0.005, 30  # and how often, against being empty
COMMON_WORDS = 150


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
                style: [phrase.strip() for phrase in cell.split(",") if phrase.strip()]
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
            self.symbols[target] |= {symbol.rstrip("\ufe0f"): new[0] for symbol in old}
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


class Modifiers:
    """Where a listed word can go in a text that has none: "the [friendly] staff"."""

    def __init__(
        self, lexicon: Lexicon, texts: Sequence[Sequence[str]], labels: Sequence[int]
    ) -> None:
        self._adjacent = Counter(pair for keys in texts for pair in pairwise(keys))
        counts = Counter(word for keys in texts for word in keys)
        self.common = {word for word, _ in counts.most_common(COMMON_WORDS)}
        listed = {
            (style, word)
            for style, word in lexicon.plain_words()
            # A superlative, which mostly follows "the", needs something to be the best of.
            if not (word.endswith("st") and self._adjacent["the", word] > counts[word] * 0.4)
        }
        self._seen: dict[tuple[int, str, str], list[str]] = defaultdict(list)
        for keys, label in zip(texts, labels, strict=True):
            for left, word, right in zip(keys, keys[1:], keys[2:], strict=False):
                before_noun = left in DETERMINERS and right.isalpha() and right not in NOT_NOUNS
                if before_noun and (label, word) in listed:
                    self._seen[label, left, right].append(word)

    def draw(self, keys: Sequence[str], style: int, rng: random.Random) -> tuple[int, str] | None:
        """The position whose neighbours are most often parted by such a word, and one of those."""
        gaps = {
            at: words
            for at in range(1, len(keys))
            if len(words := self._seen.get((style, keys[at - 1], keys[at]), ())) >= LEAST_SEEN
        }
        if not gaps:
            return None
        shares = {
            at: len(words) / (self._adjacent[keys[at - 1], keys[at]] + SMOOTHING)
            for at, words in gaps.items()
        }
        at = max(shares, key=shares.__getitem__)
        usual = mode(rng.choices(gaps[at], k=5))
        return (at, usual) if shares[at] >= LEAST_SHARE else None


def _reach(keys: Phrase, start: int) -> Iterator[int]:
    ahead = range(start, min(start + NEGATION_REACH, len(keys)))
    return takewhile(lambda at: keys[at] not in CLAUSE_ENDS, ahead)


def _negates(phrase: Phrase, swaps: dict[Phrase, dict[Phrase, float]]) -> bool:
    usual = next(iter(swaps[phrase]))
    return NEGATIONS.isdisjoint(phrase) != NEGATIONS.isdisjoint(usual)
