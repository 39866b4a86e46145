"""The one way from texts to results: split into sentences, draft, review, gather the edits."""

from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from typing import Any

from hf_style.core.accept import reviewed
from hf_style.core.edits import Edit, apply_edits
from hf_style.core.engine import Draft, Engine
from hf_style.core.errors import UserError
from hf_style.core.options import RewriteOptions
from hf_style.core.registry import attribute_of
from hf_style.core.results import DOUBTFUL, Kind, Note, RewriteResult
from hf_style.core.sentence import Sentence
from hf_style.text.diff import edits_between, whole_words, with_line_breaks
from hf_style.text.placeholders import PLACEHOLDER
from hf_style.text.plain import PlainView
from hf_style.text.sentences import split_sentences

MAX_TEXT_CHARACTERS = 20_000_000
BATCH_SIZE = 512
MAYBE_MISSED = "It may have needed a change."
MAYBE_WRONG = "The model isn't sure of this rewrite."
_CONTENT = attrgetter(
    "text", "protected", "speech", "verbatim", "alone", "bullet", "heading", "british", "apostrophe"
)

Progress = Callable[[int], object]  # takes the number of characters just drafted


def rewrite_texts(
    engine: Engine,
    texts: Sequence[str],
    options: RewriteOptions,
    progress: Progress | None = None,
) -> list[RewriteResult]:
    attribute = attribute_of(engine.styles)
    plain = [PlainView(checked_text(text)) for text in texts]
    if options.source == options.to:
        return [RewriteResult(text, []) for text in texts]
    documents = [sentences_of(engine, text.text, options.keep) for text in plain]
    sentences = [sentence for document in documents for sentence in document]
    drafts = iter(draft_by_length(engine, sentences, options, progress))
    return [
        _gather(text, [(s, reviewed(s, next(drafts), options, attribute)) for s in document])
        for text, document in zip(plain, documents, strict=True)
    ]


def sentences_of(engine: Engine, plain_text: str, keep: Sequence[str] = ()) -> list[Sentence]:
    attribute = attribute_of(engine.styles)
    whole_speech = bool(attribute and attribute.rewrites_speech)
    keep = [PlainView(phrase).text for phrase in keep]
    return split_sentences(plain_text, keep, whole_speech=whole_speech)


def checked_text(text: str) -> str:
    if not isinstance(text, str):
        raise UserError(f"Expected a string to rewrite, not {type(text).__name__}.")
    if len(text) > MAX_TEXT_CHARACTERS:
        raise UserError(
            f"A text of {len(text):,} characters is past the limit of {MAX_TEXT_CHARACTERS:,}. "
            "Split it."
        )
    return text


def draft_by_length(
    engine: Engine, sentences: list[Sentence], options: RewriteOptions, progress: Progress | None
) -> list[Draft]:
    drafted = list(range(len(sentences)))  # for each sentence, the one whose draft it takes
    if getattr(engine, "context_free", False):
        first_seen: dict[Any, int] = {}
        drafted = [first_seen.setdefault(_CONTENT(s), i) for i, s in enumerate(sentences)]
    order = sorted(dict.fromkeys(drafted), key=lambda index: len(sentences[index].text))
    size = getattr(engine, "batch_size", BATCH_SIZE)
    drafts: dict[int, Draft] = {}
    for first in range(0, len(order), size):
        indices = order[first : first + size]
        batch = [sentences[index] for index in indices]
        drafts.update(zip(indices, engine.rewrite_sentences(batch, options), strict=True))
        if progress:
            progress(sum(len(sentence.text) for sentence in batch))
    return [drafts[index] for index in drafted]


def _gather(plain: PlainView, drafts: list[tuple[Sentence, Draft]]) -> RewriteResult:
    result = RewriteResult(plain.typed, [])
    choices: list[list[list[Edit]]] = []  # each sentence's edits, and then its alternatives
    for sentence, draft in drafts:
        result.confidence = min(result.confidence, draft.confidence)
        start, end = sentence.start, sentence.start + len(sentence.text)
        versions = [
            plain.typed_edits(_tidied(sentence.text, edits), start, end) if edits else []
            for edits in (draft.edits, *draft.alternatives)
        ]
        if draft.declined or draft.warnings or draft.confidence < DOUBTFUL:
            start, end = plain.span(start, end)
            result.notes += _notes(plain.typed[start:end], start, draft, versions)
        if sentence.speech or sentence.verbatim:
            _count_unread(sentence, draft, result.unread)
        if not draft.declined:
            choices.append(versions)
            result.edits += versions[0]
    result.text = apply_edits(plain.typed, result.edits)
    others = (
        apply_edits(plain.typed, (e for v in choices for e in v[rank if rank < len(v) else 0]))
        for rank in range(1, max(map(len, choices), default=0))
    )
    result.alternatives = [other for other in dict.fromkeys(others) if other != result.text]
    reasons = (note.reason for note in result.notes if note.kind != "doubtful")
    result.warnings = list(dict.fromkeys(reasons))
    return result


def _count_unread(sentence: Sentence, draft: Draft, unread: dict[str, int]) -> None:
    edits = [] if draft.declined else draft.edits
    for kind, spans in (("speech", sentence.speech), ("code or links", sentence.verbatim)):
        for start, end in spans:
            words = PLACEHOLDER.sub("", sentence.text[start:end]).split()  # a format counts those
            if words and not any(edit.touches([(start, end)]) for edit in edits):
                unread[kind] = unread.get(kind, 0) + len(words)


def _tidied(text: str, edits: list[Edit]) -> list[Edit]:
    if "\n" in text and (mended := with_line_breaks(edits)) != edits:
        return edits_between(text, apply_edits(text, mended))
    return whole_words(text, edits)


def _notes(text: str, start: int, draft: Draft, versions: list[list[Edit]]) -> Iterator[Note]:
    rewrite, *others = (apply_edits(text, (e.shifted(-start) for e in v)) for v in versions)
    alternatives = tuple(other for other in dict.fromkeys(others) if other not in (text, rewrite))
    reasons: list[tuple[Kind, str]] = []
    if draft.declined:
        reasons.append(("declined", draft.reason))
    else:
        if draft.confidence < DOUBTFUL:
            reasons.append(
                ("doubtful", draft.reason or (MAYBE_WRONG if draft.edits else MAYBE_MISSED))
            )
        reasons += (("warning", warning) for warning in dict.fromkeys(draft.warnings))
    shown = rewrite if rewrite != text else ""
    for kind, reason in reasons:
        yield Note(draft.confidence, start, text, kind, reason, shown, alternatives)
