"""A quick score of a model on parallel text."""

from hf_style.corpora.sources import Corpus
from hf_style.metrics.cases import select_cases
from hf_style.metrics.overlap import ExactMatch, ReferenceBleu, SentenceBleu
from hf_style.rewriting.rewriter import Rewriter


def parallel_scores(rewriter: Rewriter, corpus: Corpus) -> dict[str, float]:
    """Exact match, and corpus and sentence sacreBLEU, as typed; and the same for copying."""
    case_set = select_cases(corpus)
    texts = [case.text for case in case_set.cases]
    outputs = list(texts)
    for target, rows in case_set.grouped(lambda case: case.target).items():
        results = rewriter.rewrite_many((texts[row] for row in rows), to=target, min_confidence=0)
        for row, result in zip(rows, results, strict=True):
            outputs[row] = result.text
    return {
        f"{metric.title}{note}": metric.score(metric.statistics(case_set.rewrites(answers)).sum(0))
        for note, answers in (("", outputs), (" of copying the input", texts))
        for metric in (ExactMatch(), ReferenceBleu(), SentenceBleu())
    }
