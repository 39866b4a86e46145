"""What makes a rewrite of speech uncertain, or rules it out."""

from collections.abc import Iterable

from hf_style.core.results import DOUBTFUL
from hf_style.english.tokens import Word

GUESS = 0.75  # listed as a doubt, and given out
UNSAFE = 0.3  # left as typed, unless the caller lowers min_confidence


class CannotTurn(Exception):
    """The sentence should change and can't be changed well. The message is for the user."""


class Doubts:
    """Keeps the lowest confidence, and every reason that was given."""

    def __init__(self) -> None:
        self.confidence = 1.0
        self._reasons: dict[str, float] = {}

    @property
    def reason(self) -> str:
        return " ".join(sorted(self._reasons, key=self._reasons.__getitem__))

    def add(self, confidence: float, reason: str) -> None:
        if reason:
            self.confidence = min(self.confidence, confidence)
            self._reasons[reason] = confidence

    def rely_on(self, words: Iterable[Word]) -> None:
        """The analyser's doubt about the part of speech of words that a rule has read."""
        for word in words:
            alike = word.runner_up[:2] == word.tag[:2]
            sure = min(word.tag_probability + word.runner_up_probability * alike, 1.0)
            if sure < DOUBTFUL:
                self.add(sure, f'It isn\'t clear what kind of word "{word.text}" is.')
            self.confidence = min(self.confidence, sure)
