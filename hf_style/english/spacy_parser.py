"""The same trees as the analyser's, from a spaCy pipeline."""

from typing import Any

import numpy as np
import spacy
from spacy.attrs import NORM, SENT_START
from spacy.tokens import Doc
from thinc.api import NumpyOps

from hf_style.core.errors import UserError
from hf_style.english.parser import Parser, Prediction
from hf_style.english.tokens import SPELT_OUT

SPACY_MODEL = "en_core_web_sm"
SENTENCES_AT_ONCE = 200
_NO_SPACE_BEFORE = (",", ".", "!", "?", ":", ";", ")", "'", "n't", "%")


class SpacyParser(Parser):
    """spaCy gives no probabilities for heads and relations, so they are all 1."""

    def __init__(self, name: str = SPACY_MODEL, entities: bool = False) -> None:
        unused = ["lemmatizer", "attribute_ruler", *([] if entities else ["ner"])]
        try:
            self._nlp = spacy.load(name, exclude=unused)
        except OSError as error:
            raise UserError(
                "tense-rules needs spaCy's English model. "
                f"Install it with: python -m spacy download {name}"
            ) from error
        # NumPy's matrix product is several times faster than that of thinc's own BLIS build.
        for layer in self._nlp.pipeline[0][1].model.walk():
            layer.ops = NumpyOps(use_blis=False)
        super().__init__(self._nlp.get_pipe("tagger").labels)

    def _predict(self, sentences: list[list[str]]) -> list[Prediction]:
        predictions: list[Prediction] = []
        for start in range(0, len(sentences), SENTENCES_AT_ONCE):
            docs = [self._doc(words) for words in sentences[start : start + SENTENCES_AT_ONCE]]
            for name, pipe in self._nlp.pipeline:
                if name == "tagger":
                    scores = pipe.model.predict(docs)
                else:
                    pipe.set_annotations(docs, pipe.predict(docs))
            predictions += map(_prediction, docs, scores)
        return predictions

    def _doc(self, words: list[str]) -> Any:
        spaces = [not word.startswith(_NO_SPACE_BEFORE) for word in words[1:]] + [False]
        quotes = [index for index, word in enumerate(words) if word == '"']
        for count, index in enumerate(quotes):
            spaces[index - count % 2] = False
        doc = Doc(self._nlp.vocab, words=words, spaces=spaces)
        # One tree for the sentence: the parser may not start another inside it.
        norms = (SPELT_OUT.get(word.lower(), word.lower()) for word in words)
        values = np.array([(doc.vocab.strings.add(norm), 2**64 - 1) for norm in norms], np.uint64)
        values[0, 1] = 1
        return doc.from_array([NORM, SENT_START], values)


def _prediction(doc: Any, scores: np.ndarray) -> Prediction:
    weights = np.exp(scores - scores.max(axis=1, keepdims=True))
    certain = [1.0] * len(doc)
    return Prediction(
        weights / weights.sum(axis=1, keepdims=True),
        [token.head.i for token in doc],
        [token.dep_ for token in doc],
        [token.ent_type_ for token in doc],
        certain,
        certain,
    )
