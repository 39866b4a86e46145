"""Run spaCy's tagger and parser on prepared tokens, keeping the tagger's probabilities."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import spacy
from spacy.attrs import DEP, HEAD, NORM, SENT_START
from spacy.tokens import Doc
from thinc.api import NumpyOps

from hf_style.core.errors import UserError
from hf_style.tense.inflection import Readings, readings
from hf_style.tense.tokens import Token

SPACY_MODEL = "en_core_web_sm"
TOKENS_AT_ONCE = 4000
_TAG_CLASSES = (("VBZ", "VBP", "MD"), ("VBD",), ("VB",), ("VBN",))
_NO_SPACE_BEFORE = (",", ".", "!", "?", ":", ")", "'", "n't", "%")


class Odds(NamedTuple):
    """The tagger's probability for each kind of verb form."""

    present: float
    past: float
    base: float
    participle: float


@dataclass(eq=False, slots=True)
class Word:
    """A token in its tree. `tag` is a Penn Treebank tag, and `dep` one of spaCy's relations."""

    index: int
    token: Token
    lower: str
    tag: str
    dep: str
    odds: Odds
    sentence: list["Word"] = field(repr=False)
    head: "Word" = field(init=False, repr=False)
    children: list["Word"] = field(default_factory=list, repr=False)

    @property
    def forms(self) -> Readings:
        return readings(self.lower)

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith(("VB", "MD"))

    @property
    def is_nominal(self) -> bool:
        return self.tag.startswith("NN") or self.tag in ("PRP", "CD")

    @property
    def supplied(self) -> bool:
        """Whether it was added for the parser's sake, and isn't in the text."""
        return self.token.start == self.token.end

    def child(self, *deps: str) -> "Word | None":
        return next((child for child in self.children if child.dep in deps), None)

    def neighbour(self, step: int) -> "Word":
        """The word `step` places on; past either end, the sentence's final stop."""
        index = self.index + step
        return self.sentence[index if 0 <= index < len(self.sentence) else -1]

    def ancestors(self) -> Iterator["Word"]:
        word = self
        while word.head is not word:
            word = word.head
            yield word

    def edge(self, side: int) -> "Word":
        """The first (`side` 0) or last (-1) word of its phrase."""
        word = self
        while word.children and (word.children[side].index > word.index) == bool(side):
            word = word.children[side]
        return word


class Parser:
    def __init__(self) -> None:
        try:
            self._nlp = spacy.load(SPACY_MODEL, exclude=["ner", "lemmatizer", "attribute_ruler"])
        except OSError as error:
            raise UserError(
                "tense-rules needs spaCy's English model. "
                f"Install it with: python -m spacy download {SPACY_MODEL}"
            ) from error
        # NumPy's matrix product is several times faster than that of thinc's own BLIS build.
        for layer in self._nlp.get_pipe("tok2vec").model.walk():
            layer.ops = NumpyOps(use_blis=False)
        self.tokenizer = self._nlp.tokenizer
        self._tags = self._nlp.get_pipe("tagger").labels
        self._classes = np.array(
            [[tag in tags for tags in _TAG_CLASSES] for tag in self._tags], dtype=np.float32
        )

    def parse(self, stretches: Sequence[Sequence[Token]]) -> list[list[Word]]:
        trees: list[list[Word]] = []
        first = size = 0
        for index, tokens in enumerate(stretches, 1):
            size += len(tokens)
            if size >= TOKENS_AT_ONCE or index == len(stretches):
                trees += self._parse_batch(stretches[first:index])
                first, size = index, 0
        return trees

    def _parse_batch(self, stretches: Sequence[Sequence[Token]]) -> Iterator[list[Word]]:
        docs = [self._doc(tokens) for tokens in stretches]
        encoder, tagger, parser = map(self._nlp.get_pipe, ("tok2vec", "tagger", "parser"))
        encoder.set_annotations(docs, encoder.predict(docs))
        scores = tagger.model.predict(docs)
        parser.set_annotations(docs, parser.predict(docs))
        return map(self._tree, stretches, docs, scores)

    def _doc(self, tokens: Sequence[Token]) -> Any:
        shown = [token.shown for token in tokens]
        spaces = [not word.startswith(_NO_SPACE_BEFORE) for word in shown[1:]] + [False]
        quotes = [index for index, word in enumerate(shown) if word == '"']
        for count, index in enumerate(quotes):
            spaces[index - count % 2] = False
        doc = Doc(self._nlp.vocab, words=shown, spaces=spaces)
        # One tree for the stretch: the parser may not start a sentence inside it.
        rows = [(self._nlp.vocab.strings.add(token.norm), 2**64 - 1) for token in tokens]
        values = np.array(rows, dtype=np.uint64)
        values[0, 1] = 1
        return doc.from_array([NORM, SENT_START], values)

    def _tree(self, tokens: Sequence[Token], doc: Any, scores: np.ndarray) -> list[Word]:
        weights = np.exp(scores - scores.max(axis=1, keepdims=True))
        odds = (weights @ self._classes / weights.sum(axis=1, keepdims=True)).tolist()
        arcs = doc.to_array([HEAD, DEP])
        strings = self._nlp.vocab.strings
        words: list[Word] = []
        columns = zip(
            tokens, scores.argmax(axis=1).tolist(), arcs[:, 1].tolist(), odds, strict=True
        )
        for index, (token, tag, dep, row) in enumerate(columns):
            name = token.tag or self._tags[tag]
            if token.norm == "write" and not name.startswith("VB"):
                name = "VBP"
            words.append(Word(index, token, token.lower, name, strings[dep], Odds(*row), words))
        for word, step in zip(words, arcs[:, 0].astype(np.int64).tolist(), strict=True):
            word.head = words[word.index + step]
            if step:
                word.head.children.append(word)
        return words
