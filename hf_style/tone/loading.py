"""Load the bundled generator, or the sentiment editor where its base can't be had."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from hf_style.core.attribute import Runtime
from hf_style.core.bundled import PRETRAINED
from hf_style.core.engine import Draft, Engine
from hf_style.core.errors import UserError
from hf_style.core.options import RewriteOptions
from hf_style.core.sentence import Sentence
from hf_style.models.generator.errors import BaseUnavailable
from hf_style.models.generator.runtime import load_generator
from hf_style.tone.attributes import STYLES
from hf_style.tone.meaning import is_suspect
from hf_style.tone.ratings import WithRatings

logger = logging.getLogger(__name__)


def load_tone(runtime: Runtime) -> Engine:
    try:
        engine = load_generator(PRETRAINED / "tone", *runtime)
    except BaseUnavailable as error:
        from hf_style.models.onnx_engines import load_onnx

        return WithRatings(EditorInstead(load_onnx(PRETRAINED / "sentiment"), str(error)))
    engine.is_suspect = is_suspect
    return WithRatings(engine)


class EditorInstead:
    """Writes the editor's two styles, and says why it can't write the others."""

    styles = STYLES

    def __init__(self, editor: Engine, reason: str) -> None:
        self.editor, self.reason, self._has_said = editor, reason, False
        self.min_confidence = getattr(editor, "min_confidence", 0.0)

    def rewrite_sentences(
        self, sentences: Sequence[Sentence], options: RewriteOptions
    ) -> list[Draft]:
        if options.to not in self.editor.styles:
            raise UserError(f"{self.reason} The style {options.to} needs it, the first time only.")
        if not self._has_said:
            self._has_said = True
            logger.warning(f"{self.reason} Using the smaller `sentiment` editor instead.")
        source = options.source if options.source in self.editor.styles else None
        return self.editor.rewrite_sentences(sentences, replace(options, source=source))
