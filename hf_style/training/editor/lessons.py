"""Turn texts and their rewrites into tagged rows, and those into batches."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np
import torch

from hf_style.core.sentence import Sentence
from hf_style.models.codec import NUMBER
from hf_style.models.editor.modeling import KEEP, UNLISTED
from hf_style.models.editor.sentences import EditableSentence
from hf_style.models.editor.tagging import WordEncoder
from hf_style.models.editor.tags import Tag, WordSequence
from hf_style.models.loss import IGNORED
from hf_style.text.spans import protected_spans, speech_spans
from hf_style.text.verb_forms import Inflector
from hf_style.training.batches import Batch, Examples, Ragged

MAX_WORDS = 64
MAX_SPAN = 5  # words that one tag takes out, or puts in

Edits = dict[int, Tag]  # by the position of the first word replaced


class Lesson(NamedTuple):
    row: WordSequence
    edits: dict[int, Edits]  # for each target style whose answer is known
    style: int = IGNORED  # the row's own, if known
    seams: Collection[int] | None = None  # the words that a model's edits left, if known
    need: float = 1.0  # the chance that its edits are wanted; low for neutral text
    unknown: Collection[int] = ()  # the words that may need an edit besides


class Versions(NamedTuple):
    source: str
    texts: dict[int, str]  # what it becomes in each style
    bullets: bool = False


def lesson_of(versions: Versions, *, keep_speech: bool) -> Lesson | None:
    rows = {
        text: row_of(text, keep_speech=keep_speech, bullets=versions.bullets)
        for text in {versions.source, *versions.texts.values()}
    }
    if not all(0 < len(row.words) <= MAX_WORDS for row in rows.values()):
        return None
    row = rows[versions.source]
    return Lesson(
        row, {k: edits_between(row.keys, rows[v].keys) for k, v in versions.texts.items()}
    )


def row_of(text: str, *, keep_speech: bool = False, bullets: bool = False) -> WordSequence:
    """The whole text as one row, however long."""
    verbatim = tuple(protected_spans(text))
    speech = tuple(speech_spans(text, verbatim))
    sentence = Sentence(text, protected=verbatim, verbatim=verbatim, speech=speech)
    rows = EditableSentence(sentence, len(text) + 1, keep_speech=keep_speech, bullets=bullets).rows
    return rows[0] if rows else WordSequence(())


def edits_between(old: Sequence[str], new: Sequence[str]) -> Edits:
    if old == new:
        return {}
    return {
        first: Tag(last - first, tuple(new[start:end]))
        for kind, first, last, start, end in SequenceMatcher(None, old, new, False).get_opcodes()
        if kind != "equal"
    }


def with_transforms(lesson: Lesson, inflector: Inflector) -> Lesson:
    keys = lesson.row.keys
    edits = {
        style: {
            at: tag.generalised(keys[at : at + tag.length], inflector) for at, tag in own.items()
        }
        for style, own in lesson.edits.items()
    }
    return lesson._replace(edits=edits)


def commonest_tags(lessons: Iterable[Lesson], limit: int, least: int) -> list[Tag]:
    counts = Counter(
        tag
        for lesson in lessons
        for edits in lesson.edits.values()
        for tag in edits.values()
        if max(tag.length, len(tag.new)) <= MAX_SPAN and not any(NUMBER in w for w in tag.new)
    )
    return [tag for tag, count in counts.most_common(limit) if count >= least] or [Tag(1, ())]


class TaggedExamples(Examples):
    def __init__(
        self, lessons: Sequence[Lesson], encoder: WordEncoder, tags: Sequence[Tag], styles: int
    ) -> None:
        indices = {tag: index for index, tag in enumerate(tags)}
        encoded = [encoder.encode(lesson.row) for lesson in lessons]
        super().__init__([own.ids for own in encoded], [lesson.style for lesson in lessons])
        self._types = Ragged([own.types for own in encoded])
        self._needs = np.array([lesson.need for lesson in lessons], np.float32)
        seams = [[IGNORED] * len(own.ids) for own in encoded]
        for labels, own, lesson in zip(seams, encoded, lessons, strict=True):
            for position, start in enumerate(() if lesson.seams is None else own.starts):
                labels[start] = position in (lesson.seams or ())
        self._seams = Ragged(seams)
        self._labels = []
        for style in range(styles):
            rows = [[IGNORED] * len(own.ids) for own in encoded]
            for labels, own, lesson in zip(rows, encoded, lessons, strict=True):
                if (edits := lesson.edits.get(style)) is not None:
                    for position, start in enumerate(own.starts):
                        tag = edits.get(position)
                        if tag is not None:
                            labels[start] = indices.get(tag, UNLISTED)
                        elif position not in lesson.unknown:
                            labels[start] = KEEP
            self._labels.append(Ragged(rows))

    def __getitem__(self, rows: np.ndarray) -> Batch:
        labels = [own.padded(rows, IGNORED) for own in self._labels]
        return {
            **super().__getitem__(rows),
            "token_type_ids": self._types.padded(rows, 0),
            "artifact_labels": self._seams.padded(rows, IGNORED),
            "edit_needs": torch.from_numpy(self._needs[rows]),
            "labels": labels[0].new_tensor(np.stack(labels, -1)),
        }
