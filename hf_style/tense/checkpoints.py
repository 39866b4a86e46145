"""What the tense attribute adds to a trained model."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from hf_style.core.engine import Draft, Engine
from hf_style.core.options import RewriteOptions
from hf_style.core.sentence import Sentence
from hf_style.tense.job_headings import under_job_heading
from hf_style.tense.time_words import time_word_warnings


class TrainedTense:
    """Turns `bullets` on under a job heading, and warns of time words that clash."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self.styles = engine, engine.styles
        self.context_free = False  # a job heading changes the lines under it

    def __getattr__(self, name: str) -> Any:
        return getattr(super().__getattribute__("_engine"), name)

    def rewrite_sentences(
        self, sentences: Sequence[Sentence], options: RewriteOptions
    ) -> list[Draft]:
        in_cv = [under_job_heading(sentence) for sentence in sentences]
        settings = {
            False: options,
            True: replace(options, extra={**options.extra, "bullets": True}),
        }
        answers = {}
        for wanted in set(in_cv):
            batch = [s for s, found in zip(sentences, in_cv, strict=True) if found == wanted]
            answers[wanted] = iter(self._engine.rewrite_sentences(batch, settings[wanted]))
        drafts = [next(answers[found]) for found in in_cv]
        for sentence, draft in zip(sentences, drafts, strict=True):
            if draft.edits:
                draft.warnings += time_word_warnings(sentence, options.to.casefold())
        return drafts
