"""A quick score of a model on labelled text, which needs no judge to be trained or downloaded."""

import numpy as np
import sacrebleu

from hf_style.corpora.salience import NgramClassifier
from hf_style.corpora.sources import Corpus
from hf_style.rewriting.rewriter import Rewriter
from hf_style.text.words import word_strings


def unpaired_scores(rewriter: Rewriter, corpus: Corpus) -> dict[str, float]:
    """Rewrite each validation text in the next style; an n-gram classifier says if it got there."""
    train, styles = corpus.splits["train"].to_dict(), corpus.styles
    judge = NgramClassifier(list(map(_words, train["text"])), train["label"], len(styles))
    rows = corpus.splits["validation"].to_dict()
    inputs, outputs, targets = [], [], []
    for label, style in enumerate(styles):
        texts = [text for text, at in zip(rows["text"], rows["label"], strict=True) if at == label]
        target = (label + 1) % len(styles)
        inputs += texts
        outputs += [
            r.text
            for r in rewriter.rewrite_many(texts, to=styles[target], source=style, min_confidence=0)
        ]
        targets += [target] * len(texts)
    verdicts = judge.probabilities(list(map(_words, outputs))).argmax(1)
    return {
        "accuracy by an n-gram classifier": 100 * float(np.mean(verdicts == targets)),
        "BLEU against the input": sacrebleu.corpus_bleu(outputs, [inputs], force=True).score,
    }


def _words(text: str) -> list[str]:
    return word_strings(text.lower())
