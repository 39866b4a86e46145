"""Apply several targets in order, and report them as one list of edits on the original."""

from collections.abc import Sequence
from dataclasses import replace

from hf_style.core.edits import Edit, Offsets, compose
from hf_style.core.engine import Engine
from hf_style.core.options import RewriteOptions
from hf_style.core.results import Move, RewriteResult
from hf_style.text.rewrite import Progress, rewrite_texts

Step = tuple[Engine, RewriteOptions]


def rewrite_in_steps(
    steps: Sequence[Step], texts: Sequence[str], progress: Progress | None = None
) -> list[RewriteResult]:
    (engine, options), *later = steps
    results = rewrite_texts(engine, texts, options, progress)
    for engine, options in later:
        again = rewrite_texts(engine, [result.text for result in results], options, progress)
        results = list(map(_chained, texts, results, again))
    return results


def _chained(text: str, first: RewriteResult, second: RewriteResult) -> RewriteResult:
    """One result on `text`, where `second` is a rewrite of `first.text`."""
    back = Offsets(first.edits)
    notes = list(first.notes)
    for note in second.notes:
        start, end = back.span(note.start, note.end)
        notes.append(replace(note, start=start, text=text[start:end]))
    sources = {move.to: move.start for move in first.moves}
    onward = {move.start: move.to for move in second.moves}
    undo = Offsets(second.edits).starts
    ahead = Offsets(
        [Edit(at, at + len(e.new), e.new, e.old) for e, at in zip(second.edits, undo, strict=True)]
    )
    moves = [
        Move(start, end, onward.get(to, ahead.span(to, to)[0])) for start, end, to in first.moves
    ]
    moves += [Move(*back.span(a, b), to) for a, b, to in second.moves if a not in sources]
    return RewriteResult(
        text=second.text,
        edits=compose(text, first.edits, second.edits),
        confidence=min(first.confidence, second.confidence),
        warnings=list(dict.fromkeys(first.warnings + second.warnings)),
        alternatives=second.alternatives,
        notes=sorted(notes, key=lambda note: note.start),
        moves=sorted(m for m in moves if _same(text[m.start : m.end], second.text, m.to)),
        unread=first.unread,
    )


def _same(word: str, text: str, start: int) -> bool:
    return word.lower() == text[start : start + len(word)].lower()
