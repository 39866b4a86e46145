"""Examples for an editor that searches: from generated pairs, written pairs and rewrites."""

import random
from collections.abc import Container, Iterator, Sequence

import datasets

from hf_style.models.editor.modeling import UNDECIDED
from hf_style.models.editor.tags import NEW, Tag, Word, WordSequence
from hf_style.models.loss import IGNORED
from hf_style.training.editor.examples import (
    UNLISTED_WORDS,
    Edits,
    TaggedSentence,
    edits_between,
    fits,
    words_of,
)
from hf_style.training.editor.lexicon import Lexicon, Modifiers
from hf_style.training.editor.tables import NEUTRAL, WRONG_STYLE, Rewrite

USABLE, TRUSTED = 0.1, 0.6  # the teacher's confidence in a pair
HALF_DONE_SHARE = 0.3  # of the examples with several edits: some are made already
MISPLACED_SHARE = 0.3
REWRITTEN_SHARE = 0.5  # of the written rewrites: shown as finished text too
NEUTRAL_NEED = 0.08  # low enough that a neutral sentence among targets stays
SYNONYM_SHARE = 0.2
NAME_SHARE = 0.15
_BEFORE_NAMES = frozenset(("at", "from", "with", "the", "this"))
_SYLLABLES = (
    *("ka", "vor", "lin", "dra", "mel", "bro", "ton", "ash", "ri", "quen"),
    *("sul", "zan", "dor", "ix", "well", "ham", "na", "tes", "ol", "fe"),
)


def _invented_name(rng: random.Random) -> str:
    return "".join(rng.sample(_SYLLABLES, rng.randint(2, 3)))


def _edited_words(edits: Edits) -> set[int]:
    return {at + step for at, tag in edits.items() for step in range(max(tag.length, 1))}


def _are_listed_in_turn(keys: tuple[str, ...], listed: Container) -> bool:
    return any(keys[:cut] in listed and keys[cut:] in listed for cut in range(1, len(keys)))


def _from_fault(faulty: Rewrite, good: Rewrite | None) -> TaggedSentence:
    """What is wrong with a rewrite, and the edits that lead from it to a good one."""
    row = faulty.rewritten
    repairs = edits_between(row.keys, good.rewritten.keys) if good else {}
    edits = {faulty.target: repairs} if repairs else {}
    if faulty.fault == WRONG_STYLE:
        return TaggedSentence(row, edits, UNDECIDED)
    written = {at for at, word in enumerate(row.words) if word.place == NEW}
    return TaggedSentence(
        row,
        edits,
        artifacts=(_edited_words(repairs) & written) or written or _edited_words(repairs),
    )


class ExampleGenerator:
    """With `self_made`, the editor generated the pairs, and learns to see where it edited."""

    def __init__(
        self,
        styles: Sequence[str],
        lexicon: Lexicon,
        modifiers: Modifiers,
        seed: int,
        self_made: bool,
    ) -> None:
        self._styles, self._lexicon, self._self_made = styles, lexicon, self_made
        self._modifiers = modifiers
        self._rng = random.Random(seed)

    def from_generated(self, pairs: datasets.Dataset) -> Iterator[TaggedSentence]:
        """Above all from the generated text back to the real one, whose words are sure to fit."""
        for pair in pairs.to_list():
            real, fake = words_of(pair["target"]), words_of(pair["source"])
            source, target = (self._styles.index(pair[k]) for k in ("target_style", "source_style"))
            if fits(real):  # the editor reads longer text in windows
                yield from self._from_pair(real, fake, source, target, pair["confidence"])

    def _from_pair(
        self, real: WordSequence, fake: WordSequence, source: int, target: int, confidence: float
    ) -> Iterator[TaggedSentence]:
        back = edits_between(fake.keys, real.keys)
        changed = sum(max(tag.length, len(tag.new)) for tag in back.values())
        usable = back and fake.words and changed <= 2 + len(real.words) // 2
        usable = (
            usable and confidence >= USABLE and self._takes_out_listed(real, fake, source, target)
        )
        trusted = (
            usable and confidence >= TRUSTED and self._takes_out_listed(fake, real, target, source)
        )
        if trusted:
            forward = edits_between(real.keys, fake.keys)
            if self._self_made:  # only where to edit: its own words would only entrench themselves
                forward = {at: tag._replace(new=UNLISTED_WORDS) for at, tag in forward.items()}
            yield self._example(real, source, target, forward, generated=False)
        else:
            yield self._with_name(TaggedSentence(real, {source: {}}, source, artifacts=()))
        if usable:
            yield self._example(fake, target if trusted else IGNORED, source, back, generated=True)
        elif self._self_made and back and fake.words:
            yield self._with_name(TaggedSentence(fake, {}, IGNORED, _edited_words(back)))
        if not usable and (source, target) in self._lexicon.swaps:
            yield from self._insertion(real, source, target)

    def _insertion(self, real: WordSequence, source: int, target: int) -> Iterator[TaggedSentence]:
        """A way to turn text that has no listed phrase. Its rarer words may need edits too."""
        keys, modifiers = real.keys, self._modifiers
        found = modifiers.draw(keys, target, self._rng)
        if found and not self._lexicon.spans_to_swap(real, source, target)[1]:
            edits = {found[0]: Tag(0, found[1:])}
            unknown = [at for at, key in enumerate(keys) if key not in modifiers.common]
            yield TaggedSentence(real, {target: edits}, need=NEUTRAL_NEED, unknown=unknown)
            yield from self._misplaced(real, edits)

    def from_written(
        self, pairs: Sequence[dict[int, str]], repeats: int
    ) -> Iterator[TaggedSentence]:
        for pair in pairs:
            rows = {style: words_of(text) for style, text in pair.items()}
            if all(map(fits, rows.values())):
                for _ in range(repeats):
                    yield from self._from_styles(rows)

    def _from_styles(self, rows: dict[int, WordSequence]) -> Iterator[TaggedSentence]:
        styles = [style for style in rows if style != NEUTRAL]
        if not styles:
            yield TaggedSentence(rows[NEUTRAL], {style: {} for style in range(len(self._styles))})
        for source, row in rows.items():
            targets = [style for style in styles if style != source]
            for target in (
                targets if source == NEUTRAL else self._rng.sample(targets, bool(targets))
            ):
                edits = edits_between(row.keys, rows[target].keys)
                if source == NEUTRAL:
                    example = self._example(row, IGNORED, target, edits, generated=False)
                    yield example._replace(need=NEUTRAL_NEED)
                else:
                    yield self._example(row, source, target, edits, generated=False)
                if self._rng.random() < MISPLACED_SHARE:
                    yield from self._misplaced(row, edits)

    def from_rewrites(self, rewrites: Sequence[Rewrite]) -> Iterator[TaggedSentence]:
        good = {(rewrite.row, rewrite.target): rewrite for rewrite in rewrites if not rewrite.fault}
        for rewrite in rewrites:
            if rewrite.fault:
                yield _from_fault(rewrite, good.get((rewrite.row, rewrite.target)))
            else:
                yield from self._from_rewrite(rewrite)

    def _from_rewrite(self, rewrite: Rewrite) -> Iterator[TaggedSentence]:
        row, source, target, edits, _ = rewrite
        if not edits:
            yield TaggedSentence(
                row, {target: {}}, UNDECIDED if source == NEUTRAL else source, artifacts=()
            )
            return
        example = self._example(
            row, IGNORED if source == NEUTRAL else source, target, edits, generated=False
        )
        yield example._replace(
            style=UNDECIDED if example.style == IGNORED else source,
            need=NEUTRAL_NEED if source == NEUTRAL else 1.0,
        )
        if self._rng.random() < REWRITTEN_SHARE:
            yield self._with_name(
                TaggedSentence(rewrite.rewritten, {target: {}}, target, artifacts=())
            )
        if self._rng.random() < MISPLACED_SHARE / 2:
            yield from self._misplaced(row, edits)

    def _misplaced(self, row: WordSequence, edits: Edits) -> Iterator[TaggedSentence]:
        """The right words in the wrong place, so that an artifact comes to mean bad grammar."""
        written = [tag.new for tag in edits.values() if tag.new]
        places = [at for at, key in enumerate(row.keys) if key.isalpha() and at not in edits]
        if written and places:
            at, new = self._rng.choice(places), self._rng.choice(written)
            broken = row.edited(at, Tag(self._rng.randint(0, 1), new))
            yield TaggedSentence(broken, {}, artifacts=range(at, at + len(new)))

    def _takes_out_listed(
        self, old: WordSequence, new: WordSequence, source: int, target: int
    ) -> bool:
        """With a lexicon, the editor learns to write only what that lists."""
        listed, keys = self._lexicon.swaps.get((source, target)), tuple(old.keys)
        return not listed or all(
            any(
                keys[max(at - left, 0) : at + tag.length + right] in listed
                for left in range(3)
                for right in range(3)
            )
            or _are_listed_in_turn(keys[at : at + tag.length], listed)
            for at, tag in edits_between(old.keys, new.keys).items()
        )

    def _example(
        self, row: WordSequence, style: int, target: int, edits: Edits, *, generated: bool
    ) -> TaggedSentence:
        rng, done = self._rng, []
        if len(edits) > 1 and rng.random() < HALF_DONE_SHARE:
            done, style = rng.sample(sorted(edits), rng.randint(1, len(edits) - 1)), IGNORED
        words: list[Word] = []
        remaining, position = {}, 0
        for at, tag in edits.items():
            words += row.words[position:at]
            old, position = row.words[at : at + tag.length], at + tag.length
            if at in done:
                words += map(Word, tag.new)
                continue
            synonyms = self._lexicon.synonyms.get((style, tuple(word.key for word in old)))
            if synonyms and rng.random() < SYNONYM_SHARE:
                old = tuple(Word(key, place=at) for key in rng.choice(synonyms))
            remaining[len(words)] = tag._replace(length=len(old))
            words += old
        known: dict[int, Edits] = {target: remaining} | ({} if style == IGNORED else {style: {}})
        example = TaggedSentence(WordSequence((*words, *row.words[position:])), known, style)
        if (self._self_made or not generated) and example.row.keys == row.keys:
            example = example._replace(artifacts=_edited_words(edits) if generated else ())
        return self._with_name(example)

    def _with_name(self, example: TaggedSentence) -> TaggedSentence:
        """Corpora in lower case show no names, and typed text is full of them."""
        words, rng = list(example.row.words), self._rng
        if rng.random() >= NAME_SHARE:
            return example
        spans = [
            range(at, at + t.length + 1) for e in example.edits.values() for at, t in e.items()
        ]
        places = [
            at
            for at in range(1, len(words))
            if words[at - 1].key in _BEFORE_NAMES and words[at].key not in _BEFORE_NAMES
            if not any(at in span for span in spans) and at not in (example.artifacts or ())
            if (example.style, (words[at].key,)) not in self._lexicon.synonyms
        ]
        if places:
            name, at = _invented_name(rng), rng.choice(places)
            words[at] = Word(name, capital=True, place=words[at].place)
        return example._replace(row=WordSequence(tuple(words)))
