"""Unpaired text: generate pairs, train on them, and let the editor generate the next ones."""

import json
import logging
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from random import Random
from typing import Any

from transformers import PreTrainedTokenizerFast, set_seed

from hf_style.core.atomic import atomic_entries
from hf_style.core.errors import UserError
from hf_style.corpora.language_model import estimate
from hf_style.models.editor.modeling import EditorModel
from hf_style.models.editor.runtime import engine_from_model
from hf_style.models.editor.sentences import editor_keys
from hf_style.models.editor.tagging import WordEncoder
from hf_style.models.editor.tags import Tag
from hf_style.models.ngrams.language_model import NgramModel
from hf_style.rewriting.rewriter import Rewriter
from hf_style.training.editor.annotations import (
    Annotation,
    fingerprint,
    read_annotations,
    split_off,
)
from hf_style.training.editor.arguments import Arguments, table_path
from hf_style.training.editor.critic import Critic
from hf_style.training.editor.lessons import Lesson, TaggedExamples, commonest_tags
from hf_style.training.editor.lexicon import Lexicon, read_columns
from hf_style.training.editor.modifiers import Modifiers
from hf_style.training.editor.network import Pretrained, grown, with_tables
from hf_style.training.editor.shared_tags import sharing_parts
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
# A network that has learnt from written rewrites needs less pushing: more makes it edit too much.
TRUSTING_SEARCH = {
    **{"margin": 5.0, "style_weight": 4.0, "no_edit_weight": 1.0, "no_artifact_weight": 0.5},
    **{"fluency_weight": 0.3, "frequency_discount": 0.8, "word_cost": 1.0},
}
SCORES = "scores.json"  # marks a finished round
VALIDATION_TEXTS = 600
WRITTEN_REPEATS = 4
LATER_ROUNDS_SMALLER = 2

Trained = tuple[EditorModel, Any, dict[str, float]]  # with its tokenizer and validation scores


class Rounds:
    def __init__(self, run: Run, args: Arguments) -> None:
        self._run, self._args, self._styles = run, args, run.corpus.styles
        self._written = self._table(args.extra_pairs)
        rows = run.corpus.splits["train"].to_dict()
        self._keys = list(map(editor_keys, rows["text"]))
        self._labels = rows["label"]
        self._lexicon = Lexicon(self._table(args.swaps), self._keys, self._labels)
        self._rewrites = self._read_rewrites(rows["text"])  # for each round on them
        self._critic = args.critic and Critic(args.critic, self._styles, run.processes.device)

    def train(self, pretrained: Pretrained) -> tuple[EditorModel, Any, dict[str, float], int]:
        """The finished model, its tokenizer, its validation scores and the steps taken."""
        model: Any = None
        tokenizer = None
        scores, steps = {}, 0
        rounds = {
            f"round-{number}": partial(self._on_generated, number)
            for number in range(1, self._args.rounds + 1)
        }
        for number in range(1, len(self._rewrites) + 1):
            # Named by the round before, as --rounds may change when a run is resumed.
            rounds[f"round-{self._args.rounds}.{number}"] = partial(self._on_rewrites, number)
        for name, train_round in rounds.items():
            folder = self._run.folder / name
            if not (folder / SCORES).exists():
                self._save(folder, *train_round(folder, model, tokenizer, pretrained))
            model = EditorModel.from_pretrained(folder)
            tokenizer = PreTrainedTokenizerFast.from_pretrained(folder)
            scores, steps = json.loads((folder / SCORES).read_bytes()), steps + last_step(folder)
        return self._packed(model, self._args.quantize), tokenizer, scores, steps

    def _on_generated(
        self, number: int, folder: Path, model: Any, tokenizer: Any, pretrained: Pretrained
    ) -> Trained:
        args = self._args
        if model:
            lessons = self._lessons(number, lambda: self._as_teacher(model, tokenizer))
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
        return model, tokenizer, self._fit(model, tokenizer, folder, lessons)

    def _on_rewrites(
        self, number: int, folder: Path, model: Any, tokenizer: Any, pretrained: Pretrained
    ) -> Trained:
        args, seed = self._args, self._args.seed + number
        *earlier, newest = self._rewrites[:number]
        logger.info(f"Round {args.rounds}.{number}: {len(newest):,} written rewrites.")
        maker = LessonMaker(self._styles, self._lexicon, self._modifiers, seed, False)
        kept, held_out = split_off(list(chain(*earlier, newest)))
        train = [*maker.from_annotations(kept), *maker.from_written(self._written, 1)]
        validation = list(maker.from_annotations(held_out)) or train
        if (lack := args.max_texts // LATER_ROUNDS_SMALLER - len(kept)) > 0:
            # A few rewrites alone would make it forget the rest.
            generated = self._lessons(args.rounds, lambda: self._as_teacher(model, tokenizer))[0]
            train += Random(seed).sample(generated, min(lack, len(generated)))
        known = map(Tag.parse, model.config.tags)
        tags = list(dict.fromkeys(chain(commonest_tags(train, args.max_tags, least=2), known)))
        if earlier:  # those have had a round already
            train += maker.from_annotations(split_off(newest)[0])
        train += maker.from_written(self._written, 1)
        set_seed(seed)  # the new tags start alike, whether or not the run was resumed
        settings = {"styles": self._styles, "marks_edits": True}
        model = grown(model, pretrained.editor(tokenizer, tags[: args.max_tags], **settings))
        with sharing_parts(model):
            scores = self._fit(model, tokenizer, folder, [train, validation])
        return model, tokenizer, scores

    def _fit(
        self, model: EditorModel, tokenizer: Any, folder: Path, lessons: list[list[Lesson]]
    ) -> dict[str, float]:
        encoder = WordEncoder(tokenizer.backend_tokenizer, model.config.marks_edits)
        tags = list(map(Tag.parse, model.config.tags))
        examples = (TaggedExamples(own, encoder, tags, len(self._styles)) for own in lessons)
        return fit_round(model, self._args, folder, *examples)[0]

    def _save(
        self, folder: Path, model: EditorModel, tokenizer: Any, scores: dict[str, float]
    ) -> None:
        if self._run.processes.is_main_process:
            with atomic_entries(folder, last=SCORES) as draft:
                model.save_pretrained(draft)
                tokenizer.save_pretrained(draft)
                (draft / SCORES).write_text(json.dumps(scores))
        self._run.processes.wait_for_everyone()

    def _table(self, name: str | None) -> list[dict[int, str]]:
        return read_columns(table_path(name), self._styles, self._args.encoding) if name else []

    def _read_rewrites(self, texts: list[str]) -> list[list[Annotation]]:
        if not self._args.rewrites:
            return []
        named = dict(zip(map(fingerprint, self._keys), texts, strict=True))
        paths = map(table_path, self._args.rewrites)
        found = (read_annotations(own, self._styles, named, self._args.encoding) for own in paths)
        return list(filter(None, found))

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
        hints = self._lexicon.hints({own.row for own in chain(*self._rewrites)})
        swaps = {self._styles[style]: own for style, own in hints.items()}
        ngrams = self._language_model
        return with_tables(
            model,
            {"ngram_hashes": ngrams.hashes, "ngram_costs": ngrams.costs},
            ngram_count=len(ngrams.hashes),
            search=TRUSTING_SEARCH if model.config.marks_edits else {},
            swaps=swaps,
            symbols=symbols,
            quantized=quantized,
        )
