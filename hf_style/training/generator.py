"""Adapt a pretrained language model to pairs of texts."""

import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import partial
from pathlib import Path
from typing import Any

import datasets
from transformers import PreTrainedTokenizerFast

from hf_style.core.errors import UserError
from hf_style.core.flags import option
from hf_style.metrics.parallel import parallel_scores
from hf_style.models.generator.calibration import fit_calibration
from hf_style.models.generator.configuration import GeneratorConfig
from hf_style.models.generator.decoding import evidence
from hf_style.models.generator.modeling import GeneratorModel
from hf_style.models.generator.prompts import Example, Prompts
from hf_style.rewriting.rewriter import Rewriter
from hf_style.text.sentences import split_sentences
from hf_style.training.adapters import (
    AdapterArguments,
    AdapterTrainer,
    locate_generator,
    start_from_base,
)
from hf_style.training.runs import Run, sample
from hf_style.training.text import finish_run, sample_rewrites

logger = logging.getLogger(__name__)

Pair = tuple[str, str, str]  # the target's style, a source and a target

SCORED_PAIRS = 200
SCORED_AT_ONCE = 32


@dataclass
class Arguments(AdapterArguments):
    """Teach a pretrained language model to rewrite, from pairs of texts."""

    method = "generator"

    data: str = option("", "the pairs: a table with a column for each style, or source and target")
    start_from: str | None = option(None, "go on from this generator, such as tone, on its base")
    max_tokens: int = option(128, "the longest text to train on or to rewrite", low=8, high=4096)
    edit_weight: float = option(
        1.0, "a changed token's weight in the loss; a copied one has 1", low=1
    )
    num_beams: int = option(4, "the saved model's beam width", low=1, high=64)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.data:
            raise UserError("Name the pairs with --data: a table with a column for each style.")


def train(args: Arguments) -> None:
    run = Run(args)
    if not run.corpus.is_parallel:
        raise UserError(
            f"{args.data} has no pairs. It needs a column for each style, or the columns source "
            "and target. For labelled texts without pairs, use `hf-style train editor`."
        )
    model, tokenizer = _starting_model(args, run.corpus.styles)
    prompts = model.prompts(tokenizer)
    verifier, model.verifier = model.verifier, None  # it isn't trained here
    examples = [_examples(run, args, name, prompts) for name in ("train", "validation")]
    run.begin()
    trainer = AdapterTrainer(model, args, *examples, tokenizer=tokenizer)
    scores = trainer.fit()
    if run.processes.is_main_process:
        held = sample(run.corpus.splits["validation"], SCORED_PAIRS, 0)
        if verifier:
            model.verifier = verifier.to(model.device)
        else:
            cases = list(_outcomes(model, prompts, _pairs(held, run.corpus.styles)))
            model.config.calibration = fit_calibration(model.config.calibration, cases)
        engine = model.engine(tokenizer)
        scores |= parallel_scores(Rewriter(engine), replace(run.corpus, splits={"dev": held}))
        logger.info(", ".join(f"{name} {value:.3f}" for name, value in scores.items()))
        trainer.samples = partial(sample_rewrites, run, engine)
    how = "with LoRA adapters" if model.config.lora_rank else "in full"
    name = Path(model.config.base).name
    finish_run(run, trainer, f"{name}, fine-tuned {how} on pairs of texts.", scores)


def _starting_model(args: Arguments, styles: list[str]) -> tuple[Any, Any]:
    settings = {name: getattr(args, name) for name in ("max_tokens", "num_beams", "edit_weight")}
    if not args.start_from:
        return start_from_base(GeneratorModel, args, styles, **settings)[:2]
    folder = locate_generator(args.start_from)
    model = GeneratorModel.from_pretrained(folder)
    model.config.update(settings)
    if not set(styles) <= set(model.config.styles):  # its verifier is for other styles
        model.verifier, fresh = None, GeneratorConfig(styles=styles)
        for name in (
            "styles",
            "leave_threshold",
            "calibration",
            "style_calibrations",
            "min_confidence",
        ):
            setattr(model.config, name, getattr(fresh, name))
    return model, PreTrainedTokenizerFast.from_pretrained(folder)


def _pairs(split: datasets.Dataset, styles: list[str]) -> Iterator[Pair]:
    """Each style, source and target. Rewriting goes by sentences, so training does where it can."""
    rows = split.to_dict()
    for text, targets, label in zip(
        rows["text"], rows["references"], rows["target_label"], strict=True
    ):
        old, new = ([s.text for s in split_sentences(side)] for side in (text, targets[0]))
        for source, target in zip(old, new) if len(old) == len(new) else [(text, targets[0])]:  # noqa: B905
            yield styles[label], " ".join(source.split()), " ".join(target.split())


def _examples(run: Run, args: Arguments, split: str, prompts: Prompts) -> list[Example]:
    def example(style: str, source: str, target: str) -> Example:
        return Example(prompts.request(style, source), prompts.answer(target))

    def fits(pair: Pair) -> bool:
        return max(map(len, example(*pair))) <= args.max_tokens

    pairs = list(_pairs(run.corpus.splits[split], run.corpus.styles))
    kept, limit = list(filter(fits, pairs)), f"--max_tokens ({args.max_tokens})"
    if not kept:
        raise UserError(f"No {split} pair of {args.data} fits {limit}. Raise it.")
    if left_out := len(pairs) - len(kept):
        logger.warning(f"Left out {left_out:,} pairs that are longer than {limit}.")
    return [example(*pair) for pair in kept]


def _outcomes(
    model: Any, prompts: Prompts, pairs: Iterator[Pair]
) -> Iterator[tuple[dict[str, float], bool]]:
    """A rewrite counts as right if it gets at least halfway from its source to the user's."""
    limit = model.config.max_tokens
    cases = [
        (request, *pair[1:])
        for pair in pairs
        if len(request := prompts.request(*pair[:2])) <= limit
    ]
    for batch in (cases[at : at + SCORED_AT_ONCE] for at in range(0, len(cases), SCORED_AT_ONCE)):
        found = model.propose([case[0] for case in batch], model.config.num_beams, limit)
        for (_, source, target), beams in zip(batch, found, strict=True):
            for ids, log_prob in beams[:1]:
                halfway = (1 + _similarity(source, target)) / 2
                yield evidence(log_prob), _similarity(prompts.text(ids), target) >= halfway


def _similarity(first: str, second: str) -> float:
    old, new = (re.findall(r"\w+|\S", text) for text in (first, second))
    return SequenceMatcher(None, old, new, autojunk=False).ratio()
