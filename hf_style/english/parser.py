"""What every parser shares: from texts to tokens, and from a model's scores to trees."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from hf_style.english.tokenizer import tokenize
from hf_style.english.tokens import ODDS_TAGS, Odds, Parse, Token, Word

MAX_WORDS = 120  # a longer sentence is parsed in windows


class Prediction(NamedTuple):
    """For each word of a sentence. The root's head is its own index."""

    tag_probabilities: np.ndarray  # (words, tags)
    heads: list[int]
    deps: list[str]
    entities: list[str]
    head_probabilities: list[float]
    dep_probabilities: list[float]


class Parser(ABC):
    def __init__(self, tags: Sequence[str]) -> None:
        self._tags = np.array(tags, dtype=object)
        self._verb_forms = np.array(
            [[tag in group for group in ODDS_TAGS] for tag in tags], dtype=np.float32
        )

    def parse(self, texts: Sequence[str]) -> list[Parse]:
        """One tree for each text, which should be one sentence. Pass many at once, for speed."""
        return self.parse_tokens([tokenize(text) for text in texts])

    def parse_tokens(self, sentences: Sequence[Sequence[Token]]) -> list[Parse]:
        """For tokens that the caller has left out, added or disguised (`Token.shown`)."""
        windows = [
            (index, window) for index, tokens in enumerate(sentences) for window in _windows(tokens)
        ]
        parses = [Parse() for _ in sentences]
        if not windows:
            return parses
        predictions = self._predict([[token.shown for token in window] for _, window in windows])
        columns = self._tag_columns(np.concatenate([p.tag_probabilities for p in predictions]))
        for (index, window), prediction in zip(windows, predictions, strict=True):
            _extend(parses[index], window, prediction, columns)
        return parses

    @abstractmethod
    def _predict(self, sentences: list[list[str]]) -> list[Prediction]:
        """Each sentence has from 1 to `MAX_WORDS` words."""

    def _tag_columns(self, probabilities: np.ndarray) -> Iterator[tuple]:
        rows = np.arange(len(probabilities))
        odds = map(Odds._make, (probabilities @ self._verb_forms).tolist())
        columns = []
        for _ in range(2):
            best = probabilities.argmax(1)
            columns += [self._tags[best].tolist(), probabilities[rows, best].tolist()]
            probabilities[rows, best] = -1
        return zip(odds, *columns, strict=True)


def _extend(
    parse: Parse, tokens: Sequence[Token], prediction: Prediction, columns: Iterator[tuple]
) -> None:
    first = len(parse)
    root = parse.root if parse else None
    for token, dep, entity, head_probability, dep_probability in zip(
        tokens, *prediction[2:], strict=True
    ):
        odds, tag, probability, runner_up, its_probability = next(columns)
        scores = (probability, runner_up, its_probability, head_probability, dep_probability)
        parse.append(Word(len(parse), token, token.lower, tag, dep, entity, odds, *scores, parse))
    for word, head in zip(parse[first:], prediction.heads, strict=True):
        word.head = parse[first + head]
        if word.head is word and root:
            word.head, word.dep, word.head_probability = root, "conj", 0.0
        if word.head is not word:
            word.head.children.append(word)


def _windows(tokens: Sequence[Token]) -> Iterator[Sequence[Token]]:
    start = 0
    while len(tokens) - start > MAX_WORDS:
        places = range(start + MAX_WORDS // 2, start + MAX_WORDS)
        stops = [at + 1 for at in places if tokens[at].lower in (".", ";", "!", "?")]
        joins = [at for at in places if tokens[at].lower in ("and", "but")]
        commas = [at + 1 for at in places if tokens[at].lower == ","]
        cut = max(stops or joins or commas or [places.stop])
        yield tokens[start:cut]
        start = cut
    if start < len(tokens):
        yield tokens[start:]
