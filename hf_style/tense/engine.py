"""The `tense-rules` engine."""

from collections.abc import Sequence

from hf_style.core.attribute import Runtime
from hf_style.core.engine import Draft
from hf_style.core.options import RewriteOptions
from hf_style.core.sentence import Sentence
from hf_style.tense.analysis import Analysis, analyse
from hf_style.tense.parsing import Parser
from hf_style.tense.realise import convert
from hf_style.tense.time_words import TENSES, time_word_warnings
from hf_style.text.sentences import split_sentences


class TenseRules:
    """Converts among past, present and future with a grammar over spaCy's parse."""

    styles = TENSES

    def __init__(self, runtime: Runtime | None = None) -> None:
        self._parser = Parser()

    def rewrite_sentences(
        self, sentences: Sequence[Sentence], options: RewriteOptions
    ) -> list[Draft]:
        analyses = analyse(
            self._parser,
            sentences,
            bullets=options.extra.get("bullets", False),
            include_quotes=options.include_quotes,
        )
        return [_draft(analysis, options.to) for analysis in analyses]

    def detect(self, text: str) -> list[str | None]:
        """The tense of each sentence; None for a command, a fragment or a tenseless modal."""
        return [analysis.tense for analysis in analyse(self._parser, split_sentences(text))]


def _draft(analysis: Analysis, to: str) -> Draft:
    conversion = convert(analysis, to)
    warnings = [
        f"{verb!r} keeps its tense, as it is in a phrase to keep." for verb in conversion.blocked
    ]
    if conversion.edits:
        warnings += time_word_warnings(analysis.sentence, to)
    return Draft(conversion.edits, round(conversion.confidence, 3), warnings)
