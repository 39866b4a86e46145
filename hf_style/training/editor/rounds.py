"""Unpaired text: generate pairs, train on them, and let the editor generate the next ones."""

import logging
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from hf_style.data.language_model import estimate
from hf_style.models.modeling_editor import EditorModel
from hf_style.models.processing_errors import UserError
from hf_style.models.processing_rows import editor_keys
from hf_style.models.processing_tagging import RowEncoder
from hf_style.models.processing_tags import Tag
from hf_style.rewriting.onnx_engine import engine_from_model
from hf_style.rewriting.rewriter import Rewriter
from hf_style.training.editor.arguments import Arguments, table_path
from hf_style.training.editor.lessons import Lesson, TaggedExamples, commonest_tags
from hf_style.training.editor.lexicon import Lexicon, read_columns
from hf_style.training.editor.network import Pretrained, with_tables
from hf_style.training.editor.swaps import LARGE_CORPUS, mine_swaps
from hf_style.training.editor.teacher import SwapTeacher
from hf_style.training.editor.trainer import fit_round
from hf_style.training.editor.unpaired import LessonMaker
from hf_style.training.pairs import generate_pairs
from hf_style.training.runs import Run, sample

logger = logging.getLogger(__name__)

VALIDATION_TEXTS = 600
WRITTEN_REPEATS = 6
LATER_ROUNDS_SMALLER = 3


class Rounds:
    def __init__(self, run: Run, args: Arguments) -> None:
        self._run, self._args, self._styles = run, args, run.corpus.styles
        self._written = self._table(args.extra_pairs)
        rows = run.corpus.splits["train"].to_dict()
        self._keys = list(map(editor_keys, rows["text"]))
        self._labels = rows["label"]
        self._lexicon = Lexicon(self._table(args.swaps), self._keys, self._labels)

    def train(self, pretrained: Pretrained) -> tuple[EditorModel, Any, dict[str, float], int]:
        """The finished model, its tokenizer, its validation scores and the steps taken."""
        args, steps = self._args, 0
        lessons = self._lessons(1, self._first_teacher)
        if not any(edits for lesson in lessons[0] for edits in lesson.edits.values()):
            raise UserError(
                f"Found no phrases that tell the styles of {args.data} apart. Give more text, or "
                "list some with --swaps."
            )
        tags = commonest_tags(lessons[0], args.max_tags, least=2)
        words = (word.key for lesson in lessons[0] for word in lesson.row.words)
        tokenizer = pretrained.trimmed_tokenizer(words, args.vocab_size)
        model = pretrained.editor(tokenizer, tags, styles=self._styles)
        for number in range(1, args.rounds + 1):
            if number > 1:
                lessons = self._lessons(number, lambda: self._as_teacher(model, tokenizer))
            examples = (self._examples(own, tokenizer, tags) for own in lessons)
            scores, own = fit_round(model, args, self._run.folder / f"round-{number}", *examples)
            steps += own
        return self._packed(model, args.quantize), tokenizer, scores, steps

    def _table(self, name: str | None) -> list[dict[int, str]]:
        return read_columns(table_path(name), self._styles, self._args.encoding) if name else []

    def _first_teacher(self) -> Rewriter:
        data = self._keys, self._labels, len(self._styles)
        least = 2 if len(self._keys) >= LARGE_CORPUS else 1
        language_model = estimate(*data, min_counts=(1, 1, least, least))
        return Rewriter(SwapTeacher(self._styles, self._lexicon, mine_swaps(*data), language_model))

    def _as_teacher(self, model: EditorModel, tokenizer: Any) -> Rewriter:
        packed, device = self._packed(model, quantized=False), self._run.processes.device
        if device.type == "cpu":
            return Rewriter(engine_from_model(packed, tokenizer))
        return Rewriter(packed.to(device).engine(tokenizer))

    def _lessons(self, number: int, teacher: Any) -> list[list[Lesson]]:
        """For training and for validation."""
        run, args = self._run, self._args
        size = max(args.max_texts // (1 if number == 1 else LATER_ROUNDS_SMALLER), 2)
        splits = {
            "train": sample(run.corpus.splits["train"], size, args.seed + number),
            "validation": sample(run.corpus.splits["validation"], VALIDATION_TEXTS, 0),
        }
        folder = run.folder / f"round-{number}" / "pairs"
        logger.info(f"Round {number} of {args.rounds}: generating pairs in {folder}.")
        pairs = generate_pairs(teacher, replace(run.corpus, splits=splits), folder, run.processes)
        maker = LessonMaker(self._styles, self._lexicon, args.seed + number)
        train, validation = (list(maker.from_generated(pairs[split])) for split in splits)
        return [
            train + list(maker.from_written(self._written, WRITTEN_REPEATS)),
            validation or train,
        ]

    def _examples(self, lessons: list[Lesson], tokenizer: Any, tags: list[Tag]) -> TaggedExamples:
        encoder = RowEncoder(tokenizer.backend_tokenizer)
        return TaggedExamples(lessons, encoder, tags, len(self._styles))

    @cached_property
    def _tables(self) -> dict[str, np.ndarray]:
        """A trigram model, pruned until it is small enough to save."""
        least = 1
        while True:
            counts = (1 + least // 4, 1 + least // 2, least)
            model = estimate(self._keys, self._labels, len(self._styles), counts)
            if len(model.hashes) <= self._args.max_ngrams:
                return {"ngram_hashes": model.hashes, "ngram_costs": model.costs}
            least += 1 + least // 2

    def _packed(self, model: EditorModel, quantized: bool) -> EditorModel:
        symbols = {self._styles[style]: own for style, own in self._lexicon.symbols.items()}
        count = len(self._tables["ngram_hashes"])
        return with_tables(
            model, self._tables, ngram_count=count, symbols=symbols, quantized=quantized
        )
