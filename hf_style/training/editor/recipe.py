"""The editor's recipe: the stages that the data and the arguments call for, run in order."""

import json
import logging
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from transformers import PreTrainedTokenizerFast, set_seed

from hf_style.core.atomic import atomic_entries
from hf_style.core.errors import UserError
from hf_style.corpora.folders import CARD
from hf_style.metrics.parallel import parallel_scores
from hf_style.metrics.unpaired import unpaired_scores
from hf_style.models.editor.configuration import EditorConfig
from hf_style.models.editor.modeling import EditorModel
from hf_style.models.editor.runtime import engine_from_model
from hf_style.models.editor.sentences import editor_keys
from hf_style.models.editor.tags import Tag
from hf_style.rewriting.rewriter import Rewriter
from hf_style.tense.styles import TENSES
from hf_style.text.verb_forms import Inflector
from hf_style.training.editor import network, paired, tables
from hf_style.training.editor.arguments import Arguments
from hf_style.training.editor.critic import Critic
from hf_style.training.editor.examples import (
    MAX_SPAN,
    Splits,
    TaggedSentence,
    commonest_tags,
    read_examples,
    write_examples,
)
from hf_style.training.editor.generators import ExampleGenerator
from hf_style.training.editor.lexicon import Lexicon, Modifiers
from hf_style.training.editor.teacher import SwapTeacher
from hf_style.training.editor.trainer import EditorTrainer, sharing_parts
from hf_style.training.pairs import generate_pairs
from hf_style.training.run_folder import last_checkpoint, last_step
from hf_style.training.runs import Run, sample
from hf_style.training.text import sample_rewrites

logger = logging.getLogger(__name__)

DESCRIPTION = (
    "An editor. A BERT encoder tags the words to replace for each target style, and every other "
    "character stays as it was typed."
)
# A teacher's search is quick and unaided: its slips are there to be learnt from.
TEACHING_SEARCH = {
    **{"beams": 1, "proposals": 12, "margin": 3.0, "style_weight": 3.0},
    **{"frequency_discount": 0.2, "word_cost": 0.5},
}
SCORES = "scores.json"  # marks a finished stage
VALIDATION_TEXTS = 600
WRITTEN_REPEATS = 4
PAIRS_PER_TAG_SIGHTING = 40_000  # in a large corpus of pairs, a rarer tag is more likely a slip
MAX_SPAN_OF_PAIRS = 9


class Stage(NamedTuple):
    """`generate` gives the splits `train` and `validation`, and perhaps `repeats`: examples that
    are trained on too, but don't count towards the tags.
    """

    name: str  # its folder
    generate: Callable[[], Splits]
    marks_edits: bool = False  # it adds tags, and shows the network which words an edit wrote


def train(args: Arguments) -> None:
    run = Run(args)
    recipe = Recipe(run, args)
    run.begin()
    stages, steps = recipe.stages(), 0
    for stage in stages:
        scores = recipe.train_stage(stage, is_last=stage is stages[-1])
        steps += last_step(run.folder / stage.name)
    model, tokenizer, samples = recipe.packed(args.quantize), recipe.tokenizer, []
    if run.processes.is_main_process:
        engine = model.to(run.processes.device).engine(tokenizer)
        held = sample(run.corpus.splits["validation"], VALIDATION_TEXTS, 0)
        if run.corpus.is_parallel:
            scores |= parallel_scores(Rewriter(engine), replace(run.corpus, splits={"dev": held}))
        else:
            splits = {**run.corpus.splits, "validation": held}
            scores |= unpaired_scores(Rewriter(engine), replace(run.corpus, splits=splits))
        logger.info("\n".join(f"{name}: {value:.3f}" for name, value in scores.items()))
        samples = sample_rewrites(run, engine)
        logger.info("\n".join(samples))
    run.finish(
        model, tokenizer, description=DESCRIPTION, steps=steps, scores=scores, samples=samples
    )


class Recipe:
    """Holds the editor as it stands. It reads every table first, so that mistakes show early."""

    def __init__(self, run: Run, args: Arguments) -> None:
        self._run, self._args, self._styles = run, args, run.corpus.styles
        self._is_tense = {style.casefold() for style in self._styles} <= set(TENSES)
        if run.corpus.is_parallel and (args.swaps or args.rewrites or args.critic):
            raise UserError(
                f"--swaps, --rewrites and --critic are for unpaired text. {args.data} has pairs."
            )
        if args.tense_sources and not (self._is_tense and run.corpus.is_parallel):
            raise UserError(f"--tense_sources needs pairs whose styles are {', '.join(TENSES)}.")
        self.model: Any = None
        self.tokenizer: Any = None
        self._searches = not run.corpus.is_parallel  # or else it tags in one pass
        if args.start_from:
            self.model, self.tokenizer = network.load_editor(args.start_from, self._styles)
            if self._searches and not self.model.config.ngram_count:
                raise UserError(
                    f"{args.start_from} learnt from pairs, and goes on only with pairs."
                )
            self._searches = bool(self.model.config.ngram_count)
        self._written = tables.read_style_table(args, args.extra_pairs, self._styles)
        rows = run.corpus.splits["train"][: None if self._searches else 0]
        self._corpus = list(map(editor_keys, rows["text"])), rows["label"]
        swaps = tables.read_style_table(args, args.swaps, self._styles)
        self._lexicon = Lexicon(swaps, *self._corpus)
        self._rewrites = tables.read_all_rewrites(args, self._styles, rows["text"], self._corpus[0])
        if self._searches and run.corpus.is_parallel:
            self._rewrites = [tables.as_rewrites(run.corpus.splits["train"])]
        self._critic = args.critic and Critic(args.critic, self._styles, run.processes.device)
        if not args.start_from:
            self._encoder = network.Encoder(args.encoder)

    def stages(self) -> list[Stage]:
        if not self._searches:
            return [Stage("round-1", self._from_pairs)]
        if self._run.corpus.is_parallel:
            return [Stage("round-1", self._from_pairs_as_rewrites, marks_edits=True)]
        rounds = self._args.rounds
        return [
            *(Stage(f"round-{n}", partial(self._from_teacher, n)) for n in range(1, rounds + 1)),
            # Named after the round before, as --rounds may change when a run is resumed.
            *(
                Stage(f"round-{rounds}.{n}", partial(self._from_rewrites, n), marks_edits=True)
                for n in range(1, len(self._rewrites) + 1)
            ),
        ]

    def train_stage(self, stage: Stage, is_last: bool) -> dict[str, float]:
        """Train it, or take up what its folder holds. Returns its validation scores."""
        folder, processes = self._run.folder / stage.name, self._run.processes
        # The last stage goes on, if the run was resumed with more steps.
        if not (folder / SCORES).exists() or (is_last and last_checkpoint(folder)):
            train, repeats, validation = self._examples(stage, folder / "examples")
            self._give_tags(stage, folder, train)
            train += repeats
            logger.info(f"{stage.name}: {len(train):,} examples, {len(self._tags):,} tags.")
            with sharing_parts(self.model) if stage.marks_edits else nullcontext():
                parts = self.model, self.tokenizer, self._args, folder
                scores = EditorTrainer(*parts, train, validation).fit()
            if processes.is_main_process:
                with atomic_entries(folder, last=SCORES) as draft:
                    self.model.save_pretrained(draft)
                    self.tokenizer.save_pretrained(draft)
                    (draft / SCORES).write_text(json.dumps(scores), encoding="utf-8")
            processes.wait_for_everyone()
        self.model = EditorModel.from_pretrained(folder)
        self.tokenizer = PreTrainedTokenizerFast.from_pretrained(folder)
        return json.loads((folder / SCORES).read_bytes())

    def packed(self, quantized: bool) -> EditorModel:
        """The editor with the tables that inference needs."""
        model = self.model
        if self._searches:
            model = network.with_lexicon(model, self._lexicon, list(chain(*self._rewrites)))
            model = network.with_language_model(model, *self._corpus, self._args.max_ngrams)
        elif self._is_tense:
            model = network.with_dictionary(model, self._dictionary)
        return network.quantized(model) if quantized else model

    def _examples(self, stage: Stage, folder: Path) -> list[list[TaggedSentence]]:
        processes, written = self._run.processes, (folder / CARD).exists()
        processes.wait_for_everyone()
        if not written:
            splits = stage.generate()  # in every process, since they share the teacher's work
            if not splits["train"] or not splits["validation"]:
                raise UserError(f"{self._args.data} has too few short texts. Give sentences.")
            if not any(edits for example in splits["train"] for edits in example.edits.values()):
                raise UserError(
                    f"Found no phrases that tell the styles of {self._args.data} apart. Give more "
                    "text, or list some with --swaps."
                )
            if processes.is_main_process:
                write_examples(folder, splits)
            processes.wait_for_everyone()
        return [read_examples(folder, split) for split in ("train", "repeats", "validation")]

    def _give_tags(self, stage: Stage, folder: Path, examples: list[TaggedSentence]) -> None:
        """Make the editor, or add the tags that a stage needs."""
        args = self._args
        if self.model and not (stage.marks_edits or args.start_from):
            return
        least, span = 2, MAX_SPAN
        if self._run.corpus.is_parallel:
            least, span = 1 + len(examples) // PAIRS_PER_TAG_SIGHTING, MAX_SPAN_OF_PAIRS
        tags = commonest_tags(examples, least, span)[: args.max_tags]
        tags = list(dict.fromkeys([*tags, *self._tags])) or [Tag(1, ())]
        tags = tags if args.start_from else tags[: args.max_tags]
        if checkpoint := last_checkpoint(folder):
            tags = list(map(Tag.parse, EditorConfig.from_pretrained(checkpoint).tags))
        set_seed(args.seed)  # new weights start alike, whether or not the run was resumed
        if not self.model:
            words = (key for example in examples for key in example.row.keys)
            self.tokenizer = self._encoder.trimmed_tokenizer(words, args.vocab_size)
            keep_speech = self._is_tense and not self._searches
            settings = {"keep_speech": keep_speech, "lowercase": not self._is_cased}
            self.model = self._encoder.editor(self.tokenizer, styles=self._styles, **settings)
        self.model = network.with_tags(self.model, self.tokenizer, tags, stage.marks_edits)

    def _from_pairs(self) -> Splits:
        args, splits = self._args, self._run.corpus.splits
        texts = paired.draw(paired.parallel_texts(splits["train"]), args.max_texts, args.seed)
        for row in self._written:
            styled = {style: text for style, text in row.items() if style != tables.NEUTRAL}
            texts += [paired.ParallelText(text, styled) for text in row.values()]
        if args.tense_sources:
            known = {text for split in splits.values() for text in split["text"][:]}
            more = paired.from_tense_sources(args, self._styles)
            texts += [parallel for parallel in more if parallel.source not in known]
        inflector = Inflector.from_table(self._dictionary) if self._is_tense else None
        tagged = partial(paired.from_parallel, inflector=inflector, cased=self._is_cased)
        held = paired.parallel_texts(splits["validation"])
        return {"train": tagged(texts), "validation": tagged(held)}

    def _from_pairs_as_rewrites(self) -> Splits:
        generator, held = self._generator(0), self._run.corpus.splits["validation"]
        train = [
            *generator.from_rewrites(self._rewrites[0]),
            *generator.from_written(self._written, 1),
        ]
        return {
            "train": train,
            "validation": list(generator.from_rewrites(tables.as_rewrites(held))),
        }

    def _from_teacher(self, number: int) -> Splits:
        run, args = self._run, self._args
        size = max(args.max_texts // (1 if number == 1 else 2), 2)
        splits = {
            "train": sample(run.corpus.splits["train"], size, args.seed + number),
            "validation": sample(run.corpus.splits["validation"], VALIDATION_TEXTS, 0),
        }
        folder = run.folder / f"round-{number}" / "pairs"
        logger.info(f"Round {number} of {args.rounds}: generating pairs in {folder}.")
        corpus = replace(run.corpus, splits=splits)
        pairs = generate_pairs(self._teacher, corpus, folder, run.processes)
        generator = self._generator(number, self_made=number > 1 or bool(args.start_from))
        train, validation = (list(generator.from_generated(pairs[name])) for name in splits)
        if self._critic and number == args.rounds:
            train = self._critic.labelled(train)
        train += generator.from_written(self._written, WRITTEN_REPEATS)
        return {"train": train, "validation": validation}

    def _from_rewrites(self, number: int) -> Splits:
        args, generator = self._args, self._generator(number)
        *earlier, newest = self._rewrites[:number]
        kept, held_out = tables.split_off(list(chain(*earlier, newest)))
        train = [*generator.from_rewrites(kept), *generator.from_written(self._written, 1)]
        validation = list(generator.from_rewrites(held_out))
        if (lack := max(args.max_texts // 2 - len(kept), 0)) or not validation:
            # A few rewrites alone would make it forget the rest.
            generated = self._from_teacher(args.rounds)
            pool = generated["train"]
            train += Random(args.seed + number).sample(pool, min(lack, len(pool)))
            validation = validation or list(generated["validation"])
        # The earlier tables have had a stage already, so the newest counts twice.
        repeats = list(generator.from_rewrites(tables.split_off(newest)[0] if earlier else []))
        repeats += generator.from_written(self._written, 1)
        return {"train": train, "repeats": repeats, "validation": validation}

    def _teacher(self) -> Rewriter:
        if not self.model:
            return Rewriter(SwapTeacher(self._styles, self._lexicon, *self._corpus))
        packed, device = self.packed(quantized=False), self._run.processes.device
        packed.config.search, packed.config.swaps = TEACHING_SEARCH, {}
        if device.type == "cpu":
            return Rewriter(engine_from_model(packed, self.tokenizer))
        return Rewriter(packed.to(device).engine(self.tokenizer))

    def _generator(self, number: int, self_made: bool = False) -> ExampleGenerator:
        seed = self._args.seed + number
        return ExampleGenerator(self._styles, self._lexicon, self._modifiers, seed, self_made)

    @property
    def _tags(self) -> list[Tag]:
        return list(map(Tag.parse, self.model.config.tags)) if self.model else []

    @cached_property
    def _is_cased(self) -> bool:
        """Pairs teach capitals too, unless they are tenses or the editor began without."""
        if checkpoint := last_checkpoint(self._run.folder / "round-1"):
            return not EditorConfig.from_pretrained(checkpoint).lowercase
        if self.model:
            return not self.model.config.lowercase
        return not (self._searches or self._is_tense)

    @cached_property
    def _modifiers(self) -> Modifiers:
        return Modifiers(self._lexicon, *self._corpus)

    @cached_property
    def _dictionary(self) -> dict[str, Any]:
        from hf_style.english.inflection import dictionary_table

        return dictionary_table()
