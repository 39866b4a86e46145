"""Lessons from generated pairs: above all from the generated text back to the real one."""

import random
from collections.abc import Container, Iterator, Sequence

import datasets

from hf_style.models.codec import NUMBER
from hf_style.models.editor.modeling import UNDECIDED
from hf_style.models.editor.tags import NEW, Tag, Word, WordSequence
from hf_style.models.loss import IGNORED
from hf_style.training.editor.annotations import WRONG_STYLE, Annotation
from hf_style.training.editor.lessons import MAX_WORDS, Edits, Lesson, edits_between, row_of
from hf_style.training.editor.lexicon import NEUTRAL, Lexicon
from hf_style.training.editor.modifiers import Modifiers

USABLE, TRUSTED = 0.1, 0.6  # the teacher's confidence in a pair
HALF_DONE_SHARE = 0.3  # of the lessons with several edits: some are made already
MISPLACED_SHARE = 0.3
REWRITTEN_SHARE = 0.5  # of the written rewrites: shown as finished text too
NEUTRAL_NEED = 0.08  # low enough that a neutral sentence among others stays
SYNONYM_SHARE = 0.2
NAME_SHARE = 0.15
UNLISTED_WORDS = (NUMBER,)  # which no tag may write
_BEFORE_NAMES = frozenset(("at", "from", "with", "the", "this"))
_SYLLABLES = (
    *("ka", "vor", "lin", "dra", "mel", "bro", "ton", "ash", "ri", "quen"),
    *("sul", "zan", "dor", "ix", "well", "ham", "na", "tes", "ol", "fe"),
)


def invented_name(rng: random.Random) -> str:
    return "".join(rng.sample(_SYLLABLES, rng.randint(2, 3)))


def _seams(edits: Edits) -> set[int]:
    return {at + step for at, tag in edits.items() for step in range(max(tag.length, 1))}


def _are_listed_in_turn(keys: tuple[str, ...], listed: Container) -> bool:
    return any(keys[:cut] in listed and keys[cut:] in listed for cut in range(1, len(keys)))


def _from_fault(faulty: Annotation, good: Annotation | None) -> Lesson:
    """What is wrong with a rewrite, and the edits that lead from it to a good one."""
    row = faulty.rewritten
    repairs = edits_between(row.keys, good.rewritten.keys) if good else {}
    edits = {faulty.target: repairs} if repairs else {}
    if faulty.fault == WRONG_STYLE:
        return Lesson(row, edits, UNDECIDED)
    written = {at for at, word in enumerate(row.words) if word.place == NEW}
    return Lesson(row, edits, seams=(_seams(repairs) & written) or written or _seams(repairs))


class LessonMaker:
    """With `own_pairs` the editor made the pairs itself, and learns to see its own seams."""

    def __init__(
        self,
        styles: Sequence[str],
        lexicon: Lexicon,
        modifiers: Modifiers,
        seed: int,
        own_pairs: bool,
    ) -> None:
        self._styles, self._lexicon, self._own_pairs = styles, lexicon, own_pairs
        self._modifiers = modifiers
        self._rng = random.Random(seed)

    def from_generated(self, pairs: datasets.Dataset) -> Iterator[Lesson]:
        for pair in pairs.to_list():
            real, made = row_of(pair["target"]), row_of(pair["source"])
            own, other = (self._styles.index(pair[k]) for k in ("target_style", "source_style"))
            if 0 < len(real.words) <= MAX_WORDS:  # the editor reads longer text in windows
                yield from self._from_pair(real, made, own, other, pair["confidence"])

    def _from_pair(
        self, real: WordSequence, made: WordSequence, own: int, other: int, confidence: float
    ) -> Iterator[Lesson]:
        back = edits_between(made.keys, real.keys)
        changed = sum(max(tag.length, len(tag.new)) for tag in back.values())
        usable = back and made.words and changed <= 2 + len(real.words) // 2
        usable = usable and confidence >= USABLE and self._takes_out_listed(real, made, own, other)
        trusted = (
            usable and confidence >= TRUSTED and self._takes_out_listed(made, real, other, own)
        )
        if trusted:
            forward = edits_between(real.keys, made.keys)
            if self._own_pairs:  # only where to edit: its own choice of words would set hard
                forward = {at: tag._replace(new=UNLISTED_WORDS) for at, tag in forward.items()}
            yield self._lesson(real, own, other, forward, generated=False)
        else:
            yield self._with_name(Lesson(real, {own: {}}, own, seams=()))
        if usable:
            yield self._lesson(made, other if trusted else IGNORED, own, back, generated=True)
        elif self._own_pairs and back and made.words:
            yield self._with_name(Lesson(made, {}, IGNORED, _seams(back)))
        if not usable and (own, other) in self._lexicon.swaps:
            yield from self._insertion(real, own, other)

    def _insertion(self, real: WordSequence, own: int, other: int) -> Iterator[Lesson]:
        """A way to turn text that has no listed phrase. Its rarer words may need edits too."""
        keys, modifiers = real.keys, self._modifiers
        found = modifiers.draw(keys, other, self._rng)
        if found and not self._lexicon.spans_to_swap(real, own, other)[1]:
            edits = {found[0]: Tag(0, found[1:])}
            unknown = [at for at, key in enumerate(keys) if key not in modifiers.common]
            yield Lesson(real, {other: edits}, need=NEUTRAL_NEED, unknown=unknown)
            yield from self._misplaced(real, edits)

    def from_written(self, pairs: Sequence[dict[int, str]], repeats: int) -> Iterator[Lesson]:
        for pair in pairs:
            rows = {style: row_of(text) for style, text in pair.items()}
            if all(0 < len(row.words) <= MAX_WORDS for row in rows.values()):
                for _ in range(repeats):
                    yield from self._from_versions(rows)

    def _from_versions(self, rows: dict[int, WordSequence]) -> Iterator[Lesson]:
        styles = [style for style in rows if style != NEUTRAL]
        if not styles:
            yield Lesson(rows[NEUTRAL], {style: {} for style in range(len(self._styles))})
        for own, row in rows.items():
            others = [style for style in styles if style != own]
            for other in others if own == NEUTRAL else self._rng.sample(others, bool(others)):
                edits = edits_between(row.keys, rows[other].keys)
                if own == NEUTRAL:
                    lesson = self._lesson(row, IGNORED, other, edits, generated=False)
                    yield lesson._replace(need=NEUTRAL_NEED)
                else:
                    yield self._lesson(row, own, other, edits, generated=False)
                if self._rng.random() < MISPLACED_SHARE:
                    yield from self._misplaced(row, edits)

    def from_annotations(self, annotations: Sequence[Annotation]) -> Iterator[Lesson]:
        good = {(own.row, own.target): own for own in annotations if not own.fault}
        for own in annotations:
            if own.fault:
                yield _from_fault(own, good.get((own.row, own.target)))
            else:
                yield from self._from_rewrite(own)

    def _from_rewrite(self, annotation: Annotation) -> Iterator[Lesson]:
        row, own, target, edits, _ = annotation
        if not edits:
            yield Lesson(row, {target: {}}, UNDECIDED if own == NEUTRAL else own, seams=())
            return
        lesson = self._lesson(
            row, IGNORED if own == NEUTRAL else own, target, edits, generated=False
        )
        yield lesson._replace(
            style=UNDECIDED if lesson.style == IGNORED else own,
            need=NEUTRAL_NEED if own == NEUTRAL else 1.0,
        )
        if self._rng.random() < REWRITTEN_SHARE:
            yield self._with_name(Lesson(annotation.rewritten, {target: {}}, target, seams=()))
        if self._rng.random() < MISPLACED_SHARE / 2:
            yield from self._misplaced(row, edits)

    def _misplaced(self, row: WordSequence, edits: Edits) -> Iterator[Lesson]:
        """The right words in the wrong place, so that a seam comes to mean bad grammar."""
        written = [tag.new for tag in edits.values() if tag.new]
        places = [at for at, key in enumerate(row.keys) if key.isalpha() and at not in edits]
        if written and places:
            at, new = self._rng.choice(places), self._rng.choice(written)
            broken = row.edited(at, Tag(self._rng.randint(0, 1), new))
            yield Lesson(broken, {}, seams=range(at, at + len(new)))

    def _takes_out_listed(self, old: WordSequence, new: WordSequence, own: int, other: int) -> bool:
        """With a lexicon, the editor learns to write only what that lists."""
        listed, keys = self._lexicon.swaps.get((own, other)), tuple(old.keys)
        return not listed or all(
            any(
                keys[max(at - left, 0) : at + tag.length + right] in listed
                for left in range(3)
                for right in range(3)
            )
            or _are_listed_in_turn(keys[at : at + tag.length], listed)
            for at, tag in edits_between(old.keys, new.keys).items()
        )

    def _lesson(
        self, row: WordSequence, style: int, target: int, edits: Edits, *, generated: bool
    ) -> Lesson:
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
        lesson = Lesson(WordSequence((*words, *row.words[position:])), known, style)
        if (self._own_pairs or not generated) and lesson.row.keys == row.keys:
            lesson = lesson._replace(seams=_seams(edits) if generated else ())
        return self._with_name(lesson)

    def _with_name(self, lesson: Lesson) -> Lesson:
        """Corpora in lower case show no names, and typed text is full of them."""
        words, rng = list(lesson.row.words), self._rng
        if rng.random() >= NAME_SHARE:
            return lesson
        spans = [range(at, at + t.length + 1) for e in lesson.edits.values() for at, t in e.items()]
        places = [
            at
            for at in range(1, len(words))
            if words[at - 1].key in _BEFORE_NAMES and words[at].key not in _BEFORE_NAMES
            if not any(at in span for span in spans) and at not in (lesson.seams or ())
            if (lesson.style, (words[at].key,)) not in self._lexicon.synonyms
        ]
        if places:
            name, at = invented_name(rng), rng.choice(places)
            words[at] = Word(name, capital=True, place=words[at].place)
        return lesson._replace(row=WordSequence(tuple(words)))
