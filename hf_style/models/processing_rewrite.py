"""The one way from texts to results: split into sentences, batch by length, gather the edits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Protocol

from .processing_edits import Edit, apply_edits
from .processing_errors import UserError
from .processing_sentences import Sentence, split_sentences
from .processing_spans import span_over

MAX_TEXT_CHARACTERS = 20_000_000
MAX_BEAMS = 64
BATCH_SIZE = 512
DOUBTFUL = 0.8  # a confidence


@dataclass(frozen=True, kw_only=True)
class RewriteOptions:
    """What the caller asks for. `None` leaves a setting to the model."""

    to: str
    source: str | None = None
    strength: float | None = None
    keep: Sequence[str] = ()
    alternatives: int = 0
    num_beams: int | None = None
    bullets: bool = False
    include_quotes: bool = False

    def __post_init__(self) -> None:
        if isinstance(self.keep, str):
            object.__setattr__(self, "keep", (self.keep,))
        if self.strength is not None and not 0 <= self.strength <= 1:
            raise UserError(f"strength must be from 0 to 1, not {self.strength}.")
        if not 0 <= self.alternatives < MAX_BEAMS:
            raise UserError(f"alternatives must be from 0 to {MAX_BEAMS - 1}.")
        if self.num_beams is not None and not 1 <= self.num_beams <= MAX_BEAMS:
            raise UserError(f"The number of beams must be from 1 to {MAX_BEAMS}.")


@dataclass
class Draft:
    """An engine's answer for one sentence. Offsets are into that sentence."""

    edits: list[Edit] = field(default_factory=list)
    confidence: float = 1.0
    warnings: list[str] = field(default_factory=list)
    alternatives: list[list[Edit]] = field(default_factory=list)


class Doubt(NamedTuple):
    """A sentence of the original text that is worth a second look."""

    confidence: float
    start: int
    text: str


@dataclass
class RewriteResult:
    """A rewritten text. `confidence`, from 0 to 1, is that of its least certain sentence."""

    text: str
    edits: list[Edit]
    confidence: float
    warnings: list[str]
    alternatives: list[str]
    doubts: list[Doubt] = field(default_factory=list, repr=False)


class Engine(Protocol):
    """What an architecture implements to serve the command line, the pipeline and evaluation."""

    @property
    def styles(self) -> Sequence[str]: ...

    def rewrite_sentences(
        self, sentences: Sequence[Sentence], options: RewriteOptions
    ) -> list[Draft]: ...


def with_known_styles(styles: Sequence[str], options: RewriteOptions) -> RewriteOptions:
    """The options with their styles spelt as the model spells them."""

    def known(asked: str) -> str:
        for style in styles:
            if style.casefold() == str(asked).casefold():
                return style
        raise UserError(f"Unknown style {asked!r}. This model knows: {', '.join(styles)}.")

    source = None if options.source is None else known(options.source)
    return replace(options, to=known(options.to), source=source)


def rewrite_texts(
    engine: Engine, texts: Sequence[str], options: RewriteOptions
) -> list[RewriteResult]:
    options = with_known_styles(engine.styles, options)
    documents = [split_sentences(checked_text(text), options.keep) for text in texts]
    sentences = [sentence for document in documents for sentence in document]
    drafts = iter(_draft_by_length(engine, sentences, options))
    return [
        _gather(text, document, [next(drafts) for _ in document])
        for text, document in zip(texts, documents, strict=True)
    ]


def checked_text(text: str) -> str:
    if not isinstance(text, str):
        raise UserError(f"Expected a string to rewrite, not {type(text).__name__}.")
    if len(text) > MAX_TEXT_CHARACTERS:
        raise UserError(
            f"A text of {len(text):,} characters is past the limit of {MAX_TEXT_CHARACTERS:,}. "
            "Split it."
        )
    return text


def _draft_by_length(
    engine: Engine, sentences: list[Sentence], options: RewriteOptions
) -> list[Draft]:
    order = sorted(range(len(sentences)), key=lambda index: len(sentences[index].text))
    drafts: dict[int, Draft] = {}
    for first in range(0, len(order), BATCH_SIZE):
        batch = order[first : first + BATCH_SIZE]
        answers = engine.rewrite_sentences([sentences[index] for index in batch], options)
        drafts.update(zip(batch, answers, strict=True))
    return [drafts[index] for index in range(len(sentences))]


def _placed(sentences: list[Sentence], choices: list[list[Edit]]) -> Iterator[Edit]:
    for sentence, edits in zip(sentences, choices, strict=True):
        for edit in sorted(edits):
            if not span_over(sentence.protected, edit.start, edit.end):
                yield edit.shifted(sentence.start)


def _gather(text: str, sentences: list[Sentence], drafts: list[Draft]) -> RewriteResult:
    edits = list(_placed(sentences, [draft.edits for draft in drafts]))
    rewritten = apply_edits(text, edits)
    alternatives = []
    for rank in range(max((len(draft.alternatives) for draft in drafts), default=0)):
        choices = [
            draft.alternatives[rank] if rank < len(draft.alternatives) else draft.edits
            for draft in drafts
        ]
        alternatives.append(apply_edits(text, _placed(sentences, choices)))
    return RewriteResult(
        text=rewritten,
        edits=edits,
        confidence=min((draft.confidence for draft in drafts), default=1.0),
        warnings=list(dict.fromkeys(warning for draft in drafts for warning in draft.warnings)),
        alternatives=[other for other in dict.fromkeys(alternatives) if other != rewritten],
        doubts=[
            Doubt(draft.confidence, sentence.start, sentence.text)
            for sentence, draft in zip(sentences, drafts, strict=True)
            if draft.confidence < DOUBTFUL
        ],
    )
