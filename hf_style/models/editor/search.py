"""Edit a sentence one swap at a time, scoring it anew after each, until its style has turned."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from hf_style.models.editor.constraints import EditRules
from hf_style.models.editor.tags import Tag, WordSequence
from hf_style.models.ngrams.language_model import NgramModel

WORDS_PER_EDIT = 3
UNSTYLED = 0.1  # below this chance of having any style, a text has nothing to change
_FORMAT_1_NAMES = {
    "settled_weight": "no_edit_weight",
    "seamless_weight": "no_artifact_weight",
    "min_unsettled": "min_edit_chance",
}


class Proposal(NamedTuple):
    score: float  # a log-probability
    position: int
    tag: Tag  # of words, not transforms


class Scores(NamedTuple):
    """What the network says of a sequence of words, given the target style."""

    log_odds: float  # that it has the style
    no_edit: float  # the log-probability that no word needs an edit
    proposals: Iterable[Proposal]
    no_artifact: float = 0.0  # the log-probability that no word betrays an edit
    styled: float = 1.0  # the probability that it has any of the model's styles


Scorer = Callable[[Sequence[WordSequence]], list[Scores]]


@dataclass(frozen=True)
class SearchSettings:
    beams: int = 2  # the edits read at each step
    proposals: int = 16  # the edits that the language model chooses them from
    margin: float = 4.0  # the log-odds at which the style has turned
    style_weight: float = 6.0
    no_edit_weight: float = 2.0
    no_artifact_weight: float = 1.0
    fluency_weight: float = 0.8
    frequency_discount: float = 0.5  # the share of the words' rarity that fluency overlooks
    word_cost: float = 0.0  # for each word taken out or put in
    patience: float = 3.0  # a row is given up once more edits have cost its score this much
    min_edit_chance: float = 0.3  # among other sentences, one less likely to need an edit stays

    @classmethod
    def from_config(cls, stored: dict[str, Any]) -> "SearchSettings":
        return cls(**{_FORMAT_1_NAMES.get(name, name): value for name, value in stored.items()})

    def at_strength(self, strength: float) -> "SearchSettings":
        """0.5 leaves them as they are."""
        factor = 2 * strength
        return replace(
            self,
            margin=self.margin * factor,
            style_weight=self.style_weight * factor**2,
            no_edit_weight=self.no_edit_weight * factor,
        )


@dataclass
class Candidate:
    owner: int
    row: WordSequence
    edits: int = 0
    likelihood: float = 0.0  # of its edits
    cost: float = 0.0
    score: float = 0.0
    scores: Scores = Scores(0.0, 0.0, [])

    @property
    def confidence(self) -> float:
        typical_edit = self.likelihood / max(self.edits, 1)
        style = log_sigmoid(self.scores.log_odds / 2)
        return math.exp(style + self.scores.no_edit + typical_edit / 10)


def log_sigmoid(value: float) -> float:
    return min(value, 0.0) - math.log1p(math.exp(-abs(value)))


@dataclass
class Search:
    score: Scorer
    language_model: NgramModel
    target: int
    settings: SearchSettings
    rules: EditRules

    def run(self, rows: Sequence[WordSequence], alone: Sequence[bool]) -> list[list[Candidate]]:
        """Each row's candidates, best first. A row that isn't `alone` may be neutral, and stay."""
        found: list[list[Candidate]] = [[] for _ in rows]
        frontier = self._with_fluency([Candidate(owner, row) for owner, row in enumerate(rows)])
        while frontier:
            self._add_scores(frontier)
            children = []
            for owner, group in groupby(frontier, attrgetter("owner")):
                found[owner] += (latest := list(group))
                best = max(latest, key=attrgetter("score"))
                if self._goes_on(best, found[owner], alone[owner]):
                    children += self._children(best, found[owner])
            frontier = [
                child
                for _, group in groupby(self._with_fluency(children), attrgetter("owner"))
                for child in sorted(group, key=attrgetter("score"))[-self.settings.beams :]
            ]
        return [sorted(candidates, key=attrgetter("score"), reverse=True) for candidates in found]

    def _with_fluency(self, candidates: list[Candidate]) -> list[Candidate]:
        if candidates:
            settings = self.settings
            in_context, singly = self.language_model.score([c.row.keys for c in candidates])
            fluencies = in_context[:, self.target] - settings.frequency_discount * singly.mean(1)
            for candidate, fluency in zip(candidates, fluencies.tolist(), strict=True):
                candidate.score = candidate.likelihood - candidate.cost
                candidate.score += settings.fluency_weight * fluency
        return candidates

    def _add_scores(self, candidates: list[Candidate]) -> None:
        settings, rows = self.settings, [candidate.row for candidate in candidates]
        for candidate, scores in zip(candidates, self.score(rows), strict=True):
            candidate.scores = scores
            candidate.score += settings.style_weight * log_sigmoid(
                scores.log_odds - settings.margin
            )
            candidate.score += settings.no_edit_weight * scores.no_edit
            candidate.score += settings.no_artifact_weight * scores.no_artifact

    def _goes_on(self, candidate: Candidate, found: list[Candidate], alone: bool) -> bool:
        scores = candidate.scores
        if not candidate.edits and scores.styled < UNSTYLED:
            return False
        edit_chance = 1 - math.exp(scores.no_edit)
        if not alone and edit_chance < self.settings.min_edit_chance:
            return candidate.edits > 0 and scores.log_odds < 0
        # Text that has the style already needs no margin.
        margin = self.settings.margin / (1 if candidate.edits else 2)
        if scores.log_odds >= margin and edit_chance < 0.5:
            return False
        hopeful = candidate.score > max(other.score for other in found) - self.settings.patience
        return hopeful and candidate.edits <= len(found[0].row.words) // WORDS_PER_EDIT

    def _children(self, parent: Candidate, found: list[Candidate]) -> list[Candidate]:
        seen, children = {tuple(candidate.row.keys) for candidate in found}, []
        for score, position, tag in sorted(parent.scores.proposals, reverse=True):
            if not self.rules.allows(parent.row, position, tag):
                continue
            row = self.rules.apply(parent.row, position, tag)
            if (keys := tuple(row.keys)) not in seen:
                seen.add(keys)
                cost = parent.cost + self.settings.word_cost * (tag.length + len(tag.new))
                children.append(
                    Candidate(parent.owner, row, parent.edits + 1, parent.likelihood + score, cost)
                )
                if len(children) == self.settings.proposals:
                    break
        return children
