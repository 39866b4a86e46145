"""How much `tense-tiny` can answer at each confidence, and how often the grammar then agrees.

    python benchmarks/tense_cascade.py SENTENCES

SENTENCES has one on each line, and should be text that the model wasn't trained on.
"""

import sys
from pathlib import Path

import numpy as np

from hf_style.core.edits import apply_edits
from hf_style.core.registry import options_for
from hf_style.models.onnx_engines import load_onnx
from hf_style.tense.cascade.engine import TINY
from hf_style.tense.cascade.gate import is_simple
from hf_style.tense.engine import TenseGrammar
from hf_style.tense.styles import TENSES
from hf_style.text.sentences import split_sentences


def main():
    lines = Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()
    sentences = [sentence for line in lines for sentence in split_sentences(line)]
    tiny, grammar, rows = load_onnx(TINY), TenseGrammar(), []
    for to in TENSES:
        options = options_for(grammar, to, {})
        simple = [sentence for sentence in sentences if is_simple(sentence, options)]
        drafts = (engine.rewrite_sentences(simple, options) for engine in (tiny, grammar))
        for sentence, *pair in zip(simple, *drafts, strict=True):
            ours, theirs = (apply_edits(sentence.text, draft.edits) for draft in pair)
            rows.append((pair[0].confidence, ours == theirs))
            if ours != theirs and pair[0].confidence >= 0.97:
                print(f"{to} {pair[0].confidence} {ours!r}, not {theirs!r}", file=sys.stderr)
    confidences, agrees = np.array(rows).T
    for least in (0, 0.9, 0.95, 0.97, 0.98, 0.99, 0.995):
        sure = confidences >= least
        share = sure.sum() / len(sentences) / len(TENSES)
        print(
            f"at {least}: answers {share:.1%}, and the grammar agrees on {agrees[sure].mean():.2%}"
        )


if __name__ == "__main__":
    main()
