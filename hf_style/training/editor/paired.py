"""Parallel text: tag each source for every style that it has a version in."""

import json
import logging
import zlib
from collections.abc import Iterator, Sequence
from typing import Any

import datasets
import numpy as np

from hf_style.core.errors import UserError
from hf_style.models.editor.modeling import EditorModel
from hf_style.models.editor.tagging import WordEncoder
from hf_style.tense.time_words import TENSES
from hf_style.text.verb_forms import Inflector
from hf_style.training.editor.arguments import Arguments, table_path
from hf_style.training.editor.lessons import (
    Lesson,
    TaggedExamples,
    Versions,
    commonest_tags,
    lesson_of,
    with_transforms,
)
from hf_style.training.editor.lexicon import read_columns
from hf_style.training.editor.network import Pretrained, with_tables
from hf_style.training.editor.trainer import fit_round
from hf_style.training.runs import Run

logger = logging.getLogger(__name__)

PAIRS_PER_TAG_SIGHTING = 40_000  # in a large corpus, a rarer tag is more likely a slip


class Paired:
    def __init__(self, run: Run, args: Arguments) -> None:
        self._run, self._args, self._styles = run, args, run.corpus.styles
        self._is_tense = {style.casefold() for style in self._styles} <= set(TENSES)
        if args.swaps:
            raise UserError(f"--swaps is for unpaired text, and {args.data} has pairs.")
        if args.tense_sources and not self._is_tense:
            raise UserError(f"--tense_sources needs data whose styles are {', '.join(TENSES)}.")
        self._written = []
        if args.extra_pairs:
            self._written = read_columns(table_path(args.extra_pairs), self._styles, args.encoding)
        self._dictionary: dict[str, Any] = {}
        if self._is_tense:
            from hf_style.tense.inflection import dictionary_table

            self._dictionary = dictionary_table()

    def train(self, pretrained: Pretrained) -> tuple[EditorModel, Any, dict[str, float], int]:
        """The finished model, its tokenizer, its validation scores and the steps taken."""
        run, args = self._run, self._args
        texts = _drawn(_by_source(run.corpus.splits["train"]), args.max_texts, args.seed)
        texts += [Versions(text, row) for row in self._written for text in row.values()]
        train = self._tense_lessons(texts) if self._is_tense else list(self._lessons(texts))
        validation = list(self._lessons(_by_source(run.corpus.splits["validation"])))
        if not train:
            raise UserError(f"{args.data} has no pair that is short enough. Give sentences.")
        tags = commonest_tags(train, args.max_tags, least=1 + len(train) // PAIRS_PER_TAG_SIGHTING)
        logger.info(f"Training on {len(train):,} texts, with {len(tags):,} tags.")
        words = (word.key for lesson in train for word in lesson.row.words)
        tokenizer = pretrained.trimmed_tokenizer(words, args.vocab_size)
        model = pretrained.editor(tokenizer, tags, styles=self._styles, keep_speech=self._is_tense)
        encoder = WordEncoder(tokenizer.backend_tokenizer)
        examples = [
            TaggedExamples(own, encoder, tags, len(self._styles))
            for own in (train, validation or train)
        ]
        del train, texts
        scores, steps = fit_round(model, args, run.folder / "round-1", *examples)
        return self._packed(model), tokenizer, scores, steps

    def _lessons(self, texts: Sequence[Versions]) -> Iterator[Lesson]:
        inflector = Inflector.from_table(self._dictionary) if self._dictionary else None
        left_out = 0
        for versions in texts:
            if lesson := lesson_of(versions, keep_speech=self._is_tense):
                yield with_transforms(lesson, inflector) if inflector else lesson
            left_out += lesson is None
        if left_out:
            logger.warning(f"Left out {left_out:,} texts that are too long, or have no words.")

    def _tense_lessons(self, texts: list[Versions]) -> list[Lesson]:
        # These need spaCy, which other pairs don't.
        from hf_style.training.editor.grammar_labels import labelled_sources
        from hf_style.training.editor.tense_variety import TenseVariety

        run, args = self._run, self._args
        tenses = [style.casefold() for style in self._styles]
        if args.tense_sources:
            with run.processes.main_process_first():
                texts = texts + labelled_sources(run, args, tenses)
        variety = TenseVariety(tenses, self._dictionary, args.seed)
        return [variety.vary_words(own) for own in self._lessons(texts + variety.compose(texts))]

    def _packed(self, model: EditorModel) -> EditorModel:
        if not self._dictionary:
            return with_tables(model, {}, quantized=self._args.quantize)
        packed = np.frombuffer(zlib.compress(json.dumps(self._dictionary).encode(), 9), np.uint8)
        settings = {"dictionary_size": len(packed), "quantized": self._args.quantize}
        return with_tables(model, {"dictionary": packed}, **settings)


def _by_source(split: datasets.Dataset) -> list[Versions]:
    found: dict[tuple[str, int], Versions] = {}
    for rows in split.iter(50_000):
        columns = (rows[name] for name in ("text", "label", "references", "target_label"))
        for text, label, references, target in zip(*columns, strict=True):
            if (text, label) not in found:
                found[text, label] = Versions(text, {label: text})
            found[text, label].texts[target] = references[0]
    return list(found.values())


def _drawn(texts: list[Versions], size: int, seed: int) -> list[Versions]:
    """A sample that favours long texts and questions, which are rarer and harder."""
    weights = [(own.source.count(" ") + 1) * (1 + own.source.endswith("?")) for own in texts]
    keys = np.random.default_rng(seed).exponential(size=len(texts)) / np.asarray(weights)
    return [texts[index] for index in keys.argsort()[:size]]
