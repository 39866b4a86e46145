"""The default for tense: the tiny editor where it is sure, and the grammar for the rest."""

from collections.abc import Sequence
from functools import cached_property

from hf_style.core.attribute import Runtime
from hf_style.core.bundled import PRETRAINED
from hf_style.core.engine import Draft, Engine
from hf_style.core.options import RewriteOptions
from hf_style.core.sentence import Sentence
from hf_style.models.onnx_engines import load_onnx
from hf_style.tense.cascade.gate import is_simple
from hf_style.tense.engine import TenseGrammar

TINY = PRETRAINED / "tense-tiny"
SURE = 0.95  # see benchmarks/tense_cascade.py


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
