"""The grammar as an engine: `tense` over the bundled analyser, and `tense-rules` over spaCy."""

from collections.abc import Sequence
from functools import partial

from hf_style.core.attribute import Runtime
from hf_style.core.engine import Draft
from hf_style.core.options import RewriteOptions
from hf_style.core.sentence import Sentence
from hf_style.english.analyser import load_analyser
from hf_style.english.parser import Parser
from hf_style.tense.analysis import analyse
from hf_style.tense.conversion import convert
from hf_style.tense.forms import name_of_form
from hf_style.tense.main_tense import find_contexts
from hf_style.tense.styles import STYLES
from hf_style.text.sentences import split_sentences


class TenseGrammar:
    """Finds each finite verb group in a parse, and writes it in the new tense."""

    styles = STYLES
    forkable = True
    min_confidence = 0.5

    def __init__(self, runtime: Runtime | None = None) -> None:
        self._parser = self._load_parser()

    def _load_parser(self) -> Parser:
        return load_analyser()

    def rewrite_sentences(
        self, sentences: Sequence[Sentence], options: RewriteOptions
    ) -> list[Draft]:
        analysed = partial(analyse, self._parser, bullets=options.extra.get("bullets", False))
        analyses = analysed(sentences, include_quotes=options.include_quotes)
        contexts = find_contexts(analyses, options.source, analysed)
        move = options.extra.get("time_words") != "keep"
        conversions = (
            convert(analysis, options.to, context, move_time_words=move)
            for analysis, context in zip(analyses, contexts, strict=True)
        )
        return [Draft(c.edits, c.confidence, c.warnings, reason=c.reason) for c in conversions]

    def detect(self, sentences: Sequence[Sentence]) -> list[str | None]:
        """The form of each first main verb; None for a command, a fragment or a tenseless modal."""
        mains = (found.stretches[0].main_clauses for found in analyse(self._parser, sentences))
        return [name_of_form(clauses[0].group) if clauses else None for clauses in mains]


class TenseRules(TenseGrammar):
    """The same grammar over spaCy's small English model."""

    def _load_parser(self) -> Parser:
        from hf_style.english.spacy_parser import SpacyParser

        return SpacyParser()

    def detect(self, sentences: Sequence[Sentence] | str) -> list[str | None]:
        """Given a text, each sentence's tense: past, present, future or None."""
        if not isinstance(sentences, str):
            return super().detect(sentences)
        return [analysis.tense for analysis in analyse(self._parser, split_sentences(sentences))]
