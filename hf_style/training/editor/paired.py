"""Examples from parallel text: each source, tagged for every style that it has a version in."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import datasets
import numpy as np

from hf_style.models.editor.tags import Tag, WordSequence
from hf_style.rewriting.rewriter import Rewriter
from hf_style.text.sentences import split_sentences
from hf_style.text.verb_forms import Inflector
from hf_style.training.editor.arguments import Arguments
from hf_style.training.editor.examples import (
    MAX_WORDS,
    UNLISTED_WORDS,
    Edits,
    TaggedSentence,
    edits_between,
    fits,
    words_of,
)

logger = logging.getLogger(__name__)

BULLETS_EVERY = 10  # tense examples have the `bullets` option on, which mustn't affect a sentence


class ParallelText(NamedTuple):
    source: str
    texts: dict[int, str]  # what it becomes in each style


def parallel_texts(split: datasets.Dataset) -> list[ParallelText]:
    found: dict[tuple[str, int], ParallelText] = {}
    for rows in split.iter(50_000):
        columns = (rows[name] for name in ("text", "label", "references", "target_label"))
        for text, label, references, target in zip(*columns, strict=True):
            parallel = found.setdefault((text, label), ParallelText(text, {label: text}))
            parallel.texts[target] = references[0]
    return list(found.values())


def draw(texts: list[ParallelText], size: int, seed: int) -> list[ParallelText]:
    """A sample that favours long texts and questions, which are rarer and harder."""
    weights = [(source.count(" ") + 1) * (1 + source.endswith("?")) for source, _ in texts]
    keys = np.random.default_rng(seed).exponential(size=len(texts)) / np.asarray(weights)
    return [texts[index] for index in keys.argsort()[:size]]


def from_tense_sources(args: Arguments, tenses: Sequence[str]) -> Iterator[ParallelText]:
    """More sentences, in each tense that the grammar is sure of."""
    from hf_style.corpora.parallel.cleaning import gather_sentences
    from hf_style.corpora.parallel.sources import find_sources

    for source in args.tense_sources or ():
        found = gather_sentences(find_sources([source]), args.encoding, Counter())
        texts = [text for text, _ in found][: args.texts_per_source]
        grammar = Rewriter.from_pretrained("tense")
        by_tense = [list(grammar.rewrite_many(texts, to=tense)) for tense in tenses]
        for text, *results in zip(texts, *by_tense, strict=True):
            if sure := {n: result.text for n, result in enumerate(results) if not result.doubts}:
                yield ParallelText(text, sure)


def from_parallel(
    texts: Sequence[ParallelText], inflector: Inflector | None, *, cased: bool
) -> list[TaggedSentence]:
    """With an inflector, which tenses have, tags inflect a verb in place of spelling it."""
    examples, left_out = [], 0
    for number, (source, versions) in enumerate(part for t in texts for part in _by_sentence(t)):
        rows = {
            text: words_of(text, keep_speech=bool(inflector), cased=cased)
            for text in {source, *versions.values()}
        }
        if not all(map(fits, rows.values())):
            left_out += 1
            continue
        row = rows[source]._replace(bullets=bool(inflector) and not (number + 1) % BULLETS_EVERY)
        edits = {style: _edits(row, rows[text], inflector) for style, text in versions.items()}
        examples.append(TaggedSentence(row, edits))
    if left_out:
        logger.warning(f"Left out {left_out:,} texts with no words, or over {MAX_WORDS}.")
    return examples


def _by_sentence(parallel: ParallelText) -> list[ParallelText]:
    """The editor rewrites a sentence at a time, so it trains on them where they correspond."""
    sources, *others = (
        [sentence.text for sentence in split_sentences(text)]
        for text in (parallel.source, *parallel.texts.values())
    )
    if len(sources) < 2 or any(len(sentences) != len(sources) for sentences in others):
        return [parallel]
    return [
        ParallelText(source, dict(zip(parallel.texts, texts, strict=True)))
        for source, *texts in zip(sources, *others, strict=True)
    ]


def _edits(old: WordSequence, new: WordSequence, inflector: Inflector | None) -> Edits:
    words = old.spellings

    def generalised(at: int, tag: Tag) -> Tag:
        if not old.allows(at, tag.length):  # as of a name: it counts as wrong, and gets no tag
            return tag._replace(new=UNLISTED_WORDS)
        replaced = words[at : at + tag.length]
        return tag.generalised(replaced, inflector) if inflector else tag.with_cases(replaced)

    return {at: generalised(at, tag) for at, tag in edits_between(words, new.spellings).items()}
