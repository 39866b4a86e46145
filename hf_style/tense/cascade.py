"""The default for tense: the tiny editor where it is sure, and the grammar for the rest."""

import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from hf_style.core.attribute import Runtime
from hf_style.core.engine import Draft, Engine
from hf_style.core.options import RewriteOptions
from hf_style.core.sentence import Sentence
from hf_style.models.onnx_engines import load_onnx
from hf_style.tense.engine import TenseGrammar
from hf_style.tense.main_tense import needs_context

TINY = Path(__file__).parents[1] / "pretrained" / "tense-tiny"
SURE = 0.95  # see benchmarks/tense_cascade.py
# The tiny model is often sure and wrong where the grammar has a rule for a rare case, so it gets
# only short, edited sentences of one clause, whose verbs have one meaning.
_EDITED = re.compile(r"(?=.*[a-z])[A-Z].{,140}[.?!]")
_RARE_CASE = re.compile(
    r"""\b(?:and|or|nor|if|since|though|unless|until|before|after|wish(?:e[sd])?
        | (?:time|that)\ (?:i|we|you|he|she|they|it) | (?<!^)(?:where|when|while|who|which|so\ will)
        | saw|found|bore|wound|fell|ground|lay|lie[sd]?|shines?|hang(?:s|ed)?|born
        | aren't\ i | ^(?:wh\w+|how)'[sd] | (?:my|your|his|her|our|their|the)\ will
    )\b|[;:]""",
    re.VERBOSE,
)
# In the present a verb must agree, so the subject's number has to be plain.
_PLAIN_SUBJECT = re.compile(
    r"(?:I|We|You|He|She|It|They|This|That)\b|(?!There)\w+ (?:was|were|is|are|has|does)\b"
    r"|(?:\w+ )?[\w']+ (?:I|we|you|he|she|it|they)\b.*\?"
)


class TenseCascade:
    """Each model is loaded when a sentence first needs it."""

    styles = TenseGrammar.styles
    min_confidence = TenseGrammar.min_confidence
    forkable = True
    batch_size = 2048

    def __init__(self, runtime: Runtime | None = None) -> None:
        self._runtime = runtime

    def rewrite_sentences(
        self, sentences: Sequence[Sentence], options: RewriteOptions
    ) -> list[Draft]:
        drafts: dict[int, Draft] = {}
        if simple := [i for i, sentence in enumerate(sentences) if is_simple(sentence, options)]:
            answers = self._tiny.rewrite_sentences([sentences[i] for i in simple], options)
            drafts = {i: d for i, d in zip(simple, answers, strict=True) if d.confidence >= SURE}
        if rest := [index for index in range(len(sentences)) if index not in drafts]:
            answers = self._grammar.rewrite_sentences([sentences[i] for i in rest], options)
            drafts.update(zip(rest, answers, strict=True))
        return [drafts[index] for index in range(len(sentences))]

    def detect(self, sentences: Sequence[Sentence]) -> list[str | None]:
        return self._grammar.detect(sentences)

    @cached_property
    def _tiny(self) -> Engine:
        return load_onnx(TINY)

    @cached_property
    def _grammar(self) -> TenseGrammar:
        return TenseGrammar(self._runtime)


def is_simple(sentence: Sentence, options: RewriteOptions) -> bool:
    text = sentence.text
    listed = sentence.bullet or sentence.heading or options.extra.get("bullets")
    return not (
        listed
        or sentence.speech
        or sentence.protected
        or not _EDITED.fullmatch(text)
        or _RARE_CASE.search(text.lower().replace("’", "'"))
        or (options.to == "present" and not _PLAIN_SUBJECT.match(text))
        or needs_context(sentence, options)
    )
