"""Apply several targets in order, and report them as one list of edits on the original."""

from collections.abc import Sequence
from dataclasses import replace

from hf_style.core.edits import Offsets, compose
from hf_style.core.engine import Engine
from hf_style.core.options import RewriteOptions
from hf_style.core.results import RewriteResult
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
    return RewriteResult(
        text=second.text,
        edits=compose(text, first.edits, second.edits),
        confidence=min(first.confidence, second.confidence),
        warnings=list(dict.fromkeys(first.warnings + second.warnings)),
        alternatives=second.alternatives,
        notes=sorted(notes, key=lambda note: note.start),
        unread=first.unread,
    )
