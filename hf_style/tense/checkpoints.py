"""What the tense attribute adds to a trained model."""

import re
from collections.abc import Sequence
from dataclasses import replace

from hf_style.core.edits import apply_edits
from hf_style.core.engine import Draft, EngineWrapper
from hf_style.core.options import RewriteOptions
from hf_style.core.sentence import Sentence
from hf_style.tense.job_headings import under_job_heading
from hf_style.tense.time_words import time_phrases
from hf_style.text.spans import blank_out, merge_spans

_LEFT_BEHIND = {
    "past": r"is|are|has|does|(?<=\bi )am|(?<=\bi['’])m|(?<=['’])(?:re|ll)|won['’]t|can['’]t",
    "present": r"was|were|did",
    "future": r"was|were|did",
}
_STILL_THERE = {
    tense: re.compile(rf"\b(?:{verbs})(?:n['’]t)?\b", re.IGNORECASE)
    for tense, verbs in _LEFT_BEHIND.items()
}
_LEFT_BEHIND_CONFIDENCE = 0.7


class TrainedTense(EngineWrapper):
    """Turns `bullets` on under a job heading, moves time words, and reports verbs left behind."""

    context_free = False  # a job heading changes the lines under it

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
        return [
            _completed(sentence, next(answers[found]), options)
            for sentence, found in zip(sentences, in_cv, strict=True)
        ]


def _completed(sentence: Sentence, draft: Draft, options: RewriteOptions) -> Draft:
    to = options.to.casefold()
    if draft.declined or to not in _STILL_THERE:
        return draft
    narration = blank_out(sentence.text, merge_spans(sentence.protected + sentence.speech))
    if verb := _STILL_THERE[to].search(apply_edits(narration, draft.edits)):
        confidence = min(draft.confidence, _LEFT_BEHIND_CONFIDENCE)
        draft = replace(draft, confidence=confidence, reason=f"{verb[0]!r} kept its tense.")
    for phrase in time_phrases(sentence) if draft.edits else ():
        is_ahead = phrase.tense == "ahead" and not re.search(r"will|['’]ll|won['’]t", narration)
        if is_ahead or to not in phrase.wordings or narration[: phrase.start].endswith("since "):
            continue
        edit = phrase.moved(to) if options.extra.get("time_words") != "keep" else None
        taken = [*sentence.protected, *((other.start, other.end) for other in draft.edits)]
        if edit and not edit.touches(taken):
            draft = replace(draft, edits=sorted([*draft.edits, edit]), alternatives=[])
        elif not edit and options.extra.get("time_words") != "keep":
            return Draft.decline(f"{phrase.text!r} can't go with the {to} tense.")
        else:
            draft = replace(draft, warnings=[*draft.warnings, phrase.clash(to)])
    return draft
