"""The `person` engine: a first-person narrator becomes a named person."""

import re
from collections.abc import Sequence
from itertools import groupby

from hf_style.core.attribute import Runtime
from hf_style.core.engine import Draft
from hf_style.core.errors import UserError
from hf_style.core.options import RewriteOptions
from hf_style.core.sentence import Document, Sentence
from hf_style.english.analyser import load_analyser
from hf_style.english.gender import name_pronoun, noun_pronoun
from hf_style.english.grammar.parsing import parse_sentences
from hf_style.english.pronouns import pronoun_of
from hf_style.person.attributes import PERSON_STYLES
from hf_style.person.paragraph import Narrator, first_person, retell

_FIRST_PERSON = re.compile(
    r"(?<![^\W_])(?:i|im|ive|ill|me|my|mine|myself|we|weve|us|ours?|ourselves)(?![^\W_])", re.I
)


class PersonEngine:
    """Retells first-person narration in the third person, a paragraph at a time."""

    styles = PERSON_STYLES
    forkable = True
    min_confidence = 0.3

    def __init__(self, runtime: Runtime | None = None) -> None:
        load_analyser()  # before any fork

    def rewrite_sentences(
        self, sentences: Sequence[Sentence], options: RewriteOptions
    ) -> list[Draft]:
        narrator = _narrator(options)

        def drafts_of(sentence: Sentence) -> dict[int, Draft]:
            return sentence.document.fact(lambda _: {}, narrator)

        # Where the name goes depends on the whole paragraph, which a batch may hold only part of.
        wanted = [s for s in sentences if _FIRST_PERSON.search(s.text)]
        missing = {(s.document, s.passage): s for s in wanted if s.index not in drafts_of(s)}
        paragraphs = [s.document.fact(_paragraphs).get(s.passage, [s]) for s in missing.values()]
        parses = iter(parse_sentences([s for paragraph in paragraphs for s in paragraph]))
        for paragraph in paragraphs:
            drafts = retell([(s, next(parses)) for s in paragraph], narrator)
            drafts_of(paragraph[0]).update(zip((s.index for s in paragraph), drafts, strict=True))
        return [drafts_of(s).get(s.index) or Draft() for s in sentences]

    def detect(self, sentences: Sequence[Sentence]) -> list[str | None]:
        """By the narration's pronouns. "first-person" is a style to detect, and not to write."""
        styles: list[str | None] = []
        for sentence, parse in zip(sentences, parse_sentences(sentences), strict=True):
            third = any(
                pronoun_of(w) in ("he", "she", "they") or w.entity == "PERSON" for w in parse
            )
            first = any(first_person(word, sentence) for word in parse)
            styles.append("first-person" if first else "third-person" if third else None)
        return styles


def _paragraphs(document: Document) -> dict[int, list[Sentence]]:
    return {n: list(run) for n, run in groupby(document.sentences, lambda s: s.passage)}


def _narrator(options: RewriteOptions) -> Narrator:
    name = " ".join((options.extra.get("name") or "").split())
    if not name:
        raise UserError("The third person needs the narrator's name: give --name, or name=.")
    if pronouns := options.extra.get("pronouns"):
        return Narrator(name, pronouns, guessed=False)
    first = name.split()[0]
    return Narrator(
        name, noun_pronoun(first.lower()) or name_pronoun(first) or "they", guessed=True
    )
