"""Have the generator propose rewrites, and the verifier choose among them."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from hf_style.core.accept import reviewed
from hf_style.core.edits import Edit
from hf_style.core.engine import Draft
from hf_style.core.options import RewriteOptions
from hf_style.core.registry import attribute_of
from hf_style.core.sentence import Sentence
from hf_style.models.generator.masking import MaskedSentence
from hf_style.models.generator.prompts import Prompts, Question

Beams = list[tuple[list[int], float]]  # token ids and their log probability, likeliest first
Propose = Callable[[Sequence[list[int]], int, int], list[Beams]]  # prompts, beams, most tokens
Verify = Callable[[Sequence[Question]], list[float]]

SURE = 0.8  # the search ends at a rewrite with this confidence
SUSPECT_SHARE = 0.4  # of its confidence, that a suspect rewrite keeps


def log_odds(probability: float) -> float:
    probability = min(max(probability, 1e-4), 1 - 1e-4)
    return math.log(probability / (1 - probability))


def logistic(score: float) -> float:
    return (1 + math.tanh(score / 2)) / 2


def evidence(log_prob: float = 0.0, verdict: float = 0.5, stays: float = 0.5) -> dict[str, float]:
    """What speaks for a rewrite: its log probability, the verifier's verdict, and the verifier's
    chance that the rewrite itself has nothing left to change."""
    return {
        "bias": 1,
        "generator": log_prob,
        "verifier": log_odds(verdict),
        "style": log_odds(stays),
    }


def calibrated(weights: Mapping[str, float], found: Mapping[str, float]) -> float:
    return logistic(sum(weight * found[name] for name, weight in weights.items()))


@dataclass
class Candidate:
    text: str
    edits: list[Edit]
    log_prob: float
    confidence: float | None = None  # until it is scored


@dataclass
class Search:
    """One sentence's candidates. It is over once `draft` is set."""

    sentence: Sentence
    masked: MaskedSentence
    candidates: dict[str, Candidate] = field(default_factory=dict)
    draft: Draft | None = None

    def unscored(self) -> Candidate | None:
        return next((c for c in self.candidates.values() if c.confidence is None), None)

    def ranked(self) -> list[Candidate]:
        scored = (c for c in self.candidates.values() if c.confidence is not None)
        return sorted(scored, key=lambda candidate: -(candidate.confidence or 0))

    def needs_more(self, alternatives: int) -> bool:
        sure = sum((candidate.confidence or 0) >= SURE for candidate in self.candidates.values())
        return self.draft is None and sure <= alternatives


class GeneratorEngine:
    """`settings` are a `GeneratorConfig`'s. Without `verify`, the generator chooses by itself."""

    batch_size = 32

    def __init__(
        self, settings: Mapping[str, Any], prompts: Prompts, propose: Propose, verify: Verify | None
    ) -> None:
        self.settings, self.prompts, self.propose, self.verify = settings, prompts, propose, verify
        self.styles: Sequence[str] = settings["styles"]
        self.min_confidence: float = settings["min_confidence"]
        # Takes a source, a rewrite and a style, and says whether the rewrite looks wrong.
        self.is_suspect: Callable[[str, str, str], bool] | None = None

    def rewrite_sentences(
        self, sentences: Sequence[Sentence], options: RewriteOptions
    ) -> list[Draft]:
        searches = [Search(sentence, MaskedSentence(sentence)) for sentence in sentences]
        for search in searches:
            search.draft = self._unreadable(search.masked.text, options)
        self._leave_alone([search for search in searches if not search.draft], options)
        if waiting := [search for search in searches if not search.draft]:
            self._add_candidates(waiting, options)
            self._score(waiting, options)
        return [search.draft or _best(search, options) for search in searches]

    def _unreadable(self, text: str, options: RewriteOptions) -> Draft | None:
        if not any(map(str.isalnum, text)):
            return Draft()
        if len(self.prompts.request(options.to, text)) > (limit := self.settings["max_tokens"]):
            return Draft.decline(f"The sentence is over the model's limit of {limit} tokens.")
        if not self.prompts.can_spell(text):
            return Draft.decline("The model's vocabulary lacks a character of this sentence.")
        return None

    def _leave_alone(self, searches: list[Search], options: RewriteOptions) -> None:
        threshold = self.settings["leave_threshold"]
        if self.verify and searches and threshold is not None:
            texts = [search.masked.text for search in searches]
            for search, chance in zip(searches, self._ask(options.to, texts, texts), strict=True):
                if chance >= threshold:
                    search.draft = Draft(confidence=chance)

    def _add_candidates(self, searches: list[Search], options: RewriteOptions) -> None:
        requests = [self.prompts.request(options.to, s.masked.text) for s in searches]
        width = max(options.num_beams or self.settings["num_beams"], options.alternatives + 1)
        found = self.propose(requests, width, 2 * max(map(len, requests)) + 16)
        attribute = attribute_of(self.styles)
        verifier_leaves = self.verify and self.settings["leave_threshold"] is not None
        for search, beams in zip(searches, found, strict=True):
            for ids, log_prob in beams:
                text = self.prompts.text(ids)
                if text == search.masked.text.strip():
                    if not verifier_leaves and not search.candidates:
                        confidence = calibrated(self._weights(options.to), evidence(log_prob))
                        search.draft = Draft(confidence=confidence)
                    continue
                # A character is several tokens, and a beam may hold only some of them.
                if not text or text.count("\ufffd") > search.masked.text.count("\ufffd"):
                    continue
                edits = search.masked.edits(text)
                if not reviewed(search.sentence, Draft(edits), options, attribute).declined:
                    search.candidates.setdefault(text, Candidate(text, edits, log_prob))

    def _score(self, searches: list[Search], options: RewriteOptions) -> None:
        """A candidate of each sentence at a time, so that most are never scored."""
        while pending := [
            (search.masked.text, candidate)
            for search in searches
            if search.needs_more(options.alternatives) and (candidate := search.unscored())
        ]:
            weights, rewrites = self._weights(options.to), [c.text for _, c in pending]
            verdicts = stays = [0.5] * len(pending)
            if weights.get("verifier"):
                verdicts = self._ask(options.to, [source for source, _ in pending], rewrites)
            if weights.get("style"):
                stays = self._ask(options.to, rewrites, rewrites)
            for (source, candidate), *chances in zip(pending, verdicts, stays, strict=True):
                candidate.confidence = calibrated(weights, evidence(candidate.log_prob, *chances))
                if self.is_suspect and self.is_suspect(source, candidate.text, options.to):
                    candidate.confidence *= SUSPECT_SHARE

    def _weights(self, style: str) -> dict[str, float]:
        return self.settings["style_calibrations"].get(style, self.settings["calibration"])

    def _ask(self, style: str, sources: list[str], candidates: list[str]) -> list[float]:
        assert self.verify
        pairs = zip(sources, candidates, strict=True)
        return self.verify([self.prompts.question(style, *pair) for pair in pairs])


def _best(search: Search, options: RewriteOptions) -> Draft:
    if not (ranked := search.ranked()):
        return Draft.decline("The model found no rewrite that keeps what must stay as typed.")
    # The first that is sure, so that asking for alternatives doesn't change the answer.
    best = next((c for c in search.candidates.values() if (c.confidence or 0) >= SURE), ranked[0])
    others = [candidate.edits for candidate in ranked if candidate is not best]
    return Draft(best.edits, best.confidence or 0, alternatives=others[: options.alternatives])
