"""Unpaired text: generate pairs, train on them, and let the editor generate the next ones."""

import json
import logging
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from transformers import PreTrainedTokenizerFast

from hf_style.data.atomic import atomic_entries
from hf_style.data.language_model import estimate
from hf_style.models.modeling_editor import EditorModel
from hf_style.models.processing_errors import UserError
from hf_style.models.processing_language_model import NgramModel
from hf_style.models.processing_rows import editor_keys
from hf_style.models.processing_tagging import RowEncoder
from hf_style.models.processing_tags import Tag
from hf_style.rewriting.onnx_engine import engine_from_model
from hf_style.rewriting.rewriter import Rewriter
from hf_style.training.editor.arguments import Arguments, table_path
from hf_style.training.editor.critic import Critic
from hf_style.training.editor.lessons import Lesson, TaggedExamples, commonest_tags
from hf_style.training.editor.lexicon import Lexicon, read_columns
from hf_style.training.editor.modifiers import Modifiers
from hf_style.training.editor.network import Pretrained, with_tables
from hf_style.training.editor.teacher import SwapTeacher
from hf_style.training.editor.trainer import fit_round
from hf_style.training.editor.unpaired import LessonMaker
from hf_style.training.pairs import generate_pairs
from hf_style.training.run_folder import last_step
from hf_style.training.runs import Run, sample

logger = logging.getLogger(__name__)

TEACHING_SEARCH = {
    **{"beams": 1, "proposals": 12, "margin": 3.0, "style_weight": 3.0},
    **{"frequency_discount": 0.2, "word_cost": 0.5},
}
SCORES = "scores.json"  # marks a finished round
VALIDATION_TEXTS = 600
WRITTEN_REPEATS = 4
LATER_ROUNDS_SMALLER = 2


class Rounds:
    def __init__(self, run: Run, args: Arguments) -> None:
        self._run, self._args, self._styles = run, args, run.corpus.styles
        self._written = self._table(args.extra_pairs)
        rows = run.corpus.splits["train"].to_dict()
        self._keys = list(map(editor_keys, rows["text"]))
        self._labels = rows["label"]
        self._lexicon = Lexicon(self._table(args.swaps), self._keys, self._labels)
        self._critic = args.critic and Critic(args.critic, self._styles, run.processes.device)

    def train(self, pretrained: Pretrained) -> tuple[EditorModel, Any, dict[str, float], int]:
        """The finished model, its tokenizer, its validation scores and the steps taken."""
        model: Any = None
        tokenizer = None
        scores, steps = {}, 0
        for number in range(1, self._args.rounds + 1):
            folder = self._run.folder / f"round-{number}"
            if not (folder / SCORES).exists():
                self._train_round(number, folder, model, tokenizer, pretrained)
            model = EditorModel.from_pretrained(folder)
            tokenizer = PreTrainedTokenizerFast.from_pretrained(folder)
            scores, steps = json.loads((folder / SCORES).read_bytes()), steps + last_step(folder)
        return self._packed(model, self._args.quantize), tokenizer, scores, steps

    def _train_round(
        self, number: int, folder: Path, model: Any, tokenizer: Any, pretrained: Pretrained
    ) -> None:
        args = self._args
        if model:
            lessons = self._lessons(number, lambda: self._as_teacher(model, tokenizer))
            tags = list(map(Tag.parse, model.config.tags))
        else:
            lessons = self._lessons(number, self._first_teacher)
            if not any(edits for lesson in lessons[0] for edits in lesson.edits.values()):
                raise UserError(
                    f"Found no phrases that tell the styles of {args.data} apart. Give more text, "
                    "or list some with --swaps."
                )
            tags = commonest_tags(lessons[0], args.max_tags, least=2)
            words = (word.key for lesson in lessons[0] for word in lesson.row.words)
            tokenizer = pretrained.trimmed_tokenizer(words, args.vocab_size)
            model = pretrained.editor(tokenizer, tags, styles=self._styles)
        encoder = RowEncoder(tokenizer.backend_tokenizer)
        examples = (TaggedExamples(own, encoder, tags, len(self._styles)) for own in lessons)
        scores = fit_round(model, args, folder, *examples)[0]
        if self._run.processes.is_main_process:
            with atomic_entries(folder, last=SCORES) as draft:
                model.save_pretrained(draft)
                tokenizer.save_pretrained(draft)
                (draft / SCORES).write_text(json.dumps(scores))
        self._run.processes.wait_for_everyone()

    def _table(self, name: str | None) -> list[dict[int, str]]:
        return read_columns(table_path(name), self._styles, self._args.encoding) if name else []

    def _first_teacher(self) -> Rewriter:
        return Rewriter(SwapTeacher(self._styles, self._lexicon, self._keys, self._labels))

    def _as_teacher(self, model: EditorModel, tokenizer: Any) -> Rewriter:
        packed, device = self._packed(model, quantized=False), self._run.processes.device
        # Quick and unaided: its slips are there to be learnt from.
        packed.config.search, packed.config.swaps = TEACHING_SEARCH, {}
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
        maker = LessonMaker(
            self._styles, self._lexicon, self._modifiers, args.seed + number, number > 1
        )
        train, validation = (list(maker.from_generated(pairs[split])) for split in splits)
        if self._critic and number == args.rounds:
            train = self._critic.labelled(train)
        return [
            train + list(maker.from_written(self._written, WRITTEN_REPEATS)),
            validation or train,
        ]

    @cached_property
    def _modifiers(self) -> Modifiers:
        return Modifiers(self._lexicon, self._keys, self._labels)

    @cached_property
    def _language_model(self) -> NgramModel:
        """A trigram model, pruned until it is small enough to save."""
        least = 1
        while True:
            counts = (1 + least // 4, 1 + least // 2, least)
            model = estimate(self._keys, self._labels, len(self._styles), counts)
            if len(model.hashes) <= self._args.max_ngrams:
                return model
            least += 1 + least // 2

    def _packed(self, model: EditorModel, quantized: bool) -> EditorModel:
        symbols = {self._styles[style]: own for style, own in self._lexicon.symbols.items()}
        swaps = {self._styles[style]: own for style, own in self._lexicon.hints().items()}
        ngrams = self._language_model
        return with_tables(
            model,
            {"ngram_hashes": ngrams.hashes, "ngram_costs": ngrams.costs},
            ngram_count=len(ngrams.hashes),
            swaps=swaps,
            symbols=symbols,
            quantized=quantized,
        )
