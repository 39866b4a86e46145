"""The sentences that a user can accept, reject or retype, and the results of those choices."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from hf_style.core.edits import Edit, apply_edits
from hf_style.core.engine import Engine
from hf_style.core.results import Note, RewriteResult
from hf_style.text.diff import edits_between
from hf_style.text.plain import PlainView
from hf_style.text.rewrite import sentences_of

MAX_CHARACTERS_FOR_ALTERNATIVES = 3_000  # comparing whole texts takes quadratic time


@dataclass(slots=True)
class Change:
    """A sentence that changed or has a note. Offsets are into its text."""

    text: int  # an index
    start: int
    end: int
    proposed: list[Edit] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    chosen: list[Edit] | None = None  # None until the user decides

    @property
    def edits(self) -> list[Edit]:
        return self.proposed if self.chosen is None else self.chosen


class Review:
    def __init__(
        self, engine: Engine, texts: Sequence[str], results: Sequence[RewriteResult]
    ) -> None:
        self.texts, self._results = texts, results
        self.changes = [
            change
            for index, (text, result) in enumerate(zip(texts, results, strict=True))
            for change in _changes(engine, index, text, result)
        ]

    def sentence(self, change: Change, edits: Sequence[Edit]) -> str:
        original = self.texts[change.text][change.start : change.end]
        return apply_edits(original, (edit.shifted(-change.start) for edit in edits))

    def candidates(self, change: Change) -> list[str]:
        """The model's rewrites of the sentence, its best first. A declined draft is one."""
        versions = [change.proposed]
        for note in change.notes:
            rest = [e for e in change.proposed if e.end < note.start or e.start > note.end]
            for draft in filter(None, (note.rewrite, *note.alternatives)):
                versions.append([*rest, Edit(note.start, note.end, note.text, draft)])
        text = self.texts[change.text]
        if len(text) <= MAX_CHARACTERS_FOR_ALTERNATIVES:
            for other in self._results[change.text].alternatives:
                edits = edits_between(text, other)
                versions.append(
                    [e for e in edits if change.start <= e.start <= e.end <= change.end]
                )
        original = self.sentence(change, [])
        sentences = dict.fromkeys(self.sentence(change, edits) for edits in versions)
        return [sentence for sentence in sentences if sentence != original]

    def edits_to(self, change: Change, sentence: str) -> list[Edit]:
        if sentence == self.sentence(change, change.proposed):
            return change.proposed
        edits = edits_between(self.sentence(change, []), sentence)
        return [edit.shifted(change.start) for edit in edits]

    def results(self) -> list[RewriteResult]:
        """With the user's choices. A sentence that has been decided needs its notes no more."""
        results = list(self._results)
        for index, group in groupby(self.changes, lambda change: change.text):
            changes = list(group)
            if all(change.chosen is None for change in changes):
                continue
            edits = [edit for change in changes for edit in change.edits]
            notes = [note for c in changes if c.chosen is None for note in c.notes]
            text = apply_edits(self.texts[index], edits)
            results[index] = replace(results[index], text=text, edits=edits, notes=notes)
        return results


def _changes(engine: Engine, index: int, text: str, result: RewriteResult) -> Iterator[Change]:
    """One for each sentence as the engine saw it, so that no half of a rewrite can be rejected."""
    if not (result.edits or result.notes):
        return
    plain = PlainView(text)
    sentences = [
        plain.span(s.start, s.start + len(s.text)) for s in sentences_of(engine, plain.text)
    ]
    spans: list[tuple[int, int, Edit | Note | None]] = [(*span, None) for span in sentences]
    spans += [(edit.start, edit.end, edit) for edit in result.edits]
    spans += [(note.start, note.end, note) for note in result.notes]
    changes: list[Change] = []
    for start, end, item in sorted(spans, key=lambda span: span[:2]):
        if not changes or start > changes[-1].end:
            changes.append(Change(index, start, end))
        changes[-1].end = max(changes[-1].end, end)
        if isinstance(item, Edit):
            changes[-1].proposed.append(item)
        elif item is not None:
            changes[-1].notes.append(item)
    yield from (change for change in changes if change.proposed or change.notes)
