"""Back-translation: Rublack (2019), section 4.3.4."""

import logging
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any

import datasets
from safetensors.torch import load_file
from transformers import PreTrainedTokenizerFast

from hf_style.core.errors import UserError
from hf_style.core.flags import option
from hf_style.corpora.options import DataOptions
from hf_style.corpora.salience import NgramClassifier
from hf_style.models.codec import WordCodec
from hf_style.models.transformer.configuration import StyleTransformerConfig
from hf_style.models.transformer.modeling import StyleTransformer
from hf_style.rewriting.rewriter import Rewriter
from hf_style.training.arguments import TransformerArguments
from hf_style.training.pairs import generate_pairs
from hf_style.training.presets import from_preset
from hf_style.training.runs import Run, sample
from hf_style.training.text import (
    finish_run,
    pair_examples,
    prepare_text,
    rewriter_trainer,
    sentences_of,
)
from hf_style.training.theses import delete
from hf_style.training.trainer import SingleStyleTrainer

logger = logging.getLogger(__name__)

DESCRIPTION = (
    "Back-translation (Rublack 2019, section 4.3.4). A teacher rewrote real texts in other styles, "
    "and this Transformer learnt to turn those rewrites back into the real texts."
)
NETWORK = (
    *("hidden_size", "intermediate_size", "num_hidden_layers", "num_attention_heads"),
    *("bottleneck", "decoders", "shared_embeddings", "tokenization"),
)
SHARED_WITH_TEACHER = (
    *(entry.name for entry in fields(DataOptions)),
    *NETWORK,
    *("bottleneck_size", "vocab_size", "lowercase", "letters_only", "max_words", "max_steps"),
    *("max_train_examples", "per_device_train_batch_size", "seed", "bf16", "fp16"),
    *("resume", "trainer_settings"),
)


@dataclass
class Arguments(TransformerArguments):
    """Train on a teacher's rewrites of labelled texts, from the rewrite back to the real text."""

    method = "backtranslate"

    teacher: str | None = option(None, "the MODEL that writes the pairs (default: train one)")
    teacher_preset: str = option("default", "without --teacher, the preset of `delete` to train")
    teacher_strength: float | None = option(None, "the teacher's --strength", high=1)
    max_pairs: int | None = option(None, "rewrite a random sample of this size", low=2)
    min_pair_confidence: float = option(
        0.0, "leave out rewrites whose style an n-gram classifier rates lower than this", high=1
    )
    warm_start: bool = option(False, "start from the teacher's weights, if its network is the same")


def train(args: Arguments) -> None:
    run = Run(args)
    if args.teacher:
        teacher_source = args.teacher
        teacher = _load_teacher(run, teacher_source)
        run.begin()
    else:
        teacher_source = str(run.folder / "teacher")
        shared = {name: asdict(args)[name] for name in SHARED_WITH_TEACHER}
        teacher_args = from_preset(
            delete.Arguments, args.teacher_preset, {**shared, "output_dir": teacher_source}
        )
        run.begin()
        if not Path(teacher_source, "config.json").exists():
            delete.train(teacher_args)
        teacher = _load_teacher(run, teacher_source)
    model, codec = _student(run, args, Path(teacher_source))
    chosen = sample(run.corpus.splits["train"], args.max_pairs, args.seed)
    rewritten = replace(run.corpus, splits={**run.corpus.splits, "train": chosen})
    logger.info(f"Generating pairs in {run.folder / 'pairs'}.")
    pairs = generate_pairs(
        lambda: teacher,
        rewritten,
        run.folder / "pairs",
        run.processes,
        strength=args.teacher_strength,
    )
    judge = NgramClassifier(
        *sentences_of(run, "train", codec, args.max_words), len(run.corpus.styles)
    )
    examples = (
        pair_examples(run, _convincing(split, judge, codec, run, args), codec, args.max_words)
        for split in pairs.values()
    )
    trainer = rewriter_trainer(SingleStyleTrainer, run, model, codec, *examples)
    finish_run(run, trainer, DESCRIPTION, trainer.fit())


def _load_teacher(run: Run, source: str) -> Rewriter:
    teacher = Rewriter.from_pretrained(source, device=str(run.processes.device))
    known = [style.casefold() for style in teacher.styles]
    if unknown := [style for style in run.corpus.styles if style.casefold() not in known]:
        raise UserError(
            f"The teacher doesn't know the style {unknown[0]!r}. "
            f"It knows: {', '.join(teacher.styles)}."
        )
    return teacher


def _student(run: Run, args: Arguments, teacher: Path) -> tuple[StyleTransformer, WordCodec]:
    saved = {}
    if args.warm_start and (teacher / "config.json").is_file():
        saved = {"shared_embeddings": True} | StyleTransformerConfig.get_config_dict(teacher)[0]
    wanted = {**{name: getattr(args, name) for name in NETWORK}, "styles": run.corpus.styles}
    if any(saved.get(name) != value for name, value in wanted.items()):
        config, codec = prepare_text(run, args, StyleTransformerConfig)
        return StyleTransformer(config), codec
    logger.info("Starting from the teacher's weights and tokenizer.")
    settings = {
        entry.name: saved[entry.name]
        for entry in fields(StyleTransformerConfig)
        if entry.name in saved
    }
    noise = {name: getattr(args, name) for name in ("dropout", "word_noise", "latent_noise")}
    model = StyleTransformer(StyleTransformerConfig(**{**settings, **noise}))
    model.load_state_dict(load_file(teacher / "model.safetensors"), strict=False)
    return model, WordCodec(PreTrainedTokenizerFast.from_pretrained(teacher), model.config)


def _convincing(
    pairs: datasets.Dataset, judge: NgramClassifier, codec: WordCodec, run: Run, args: Arguments
) -> dict[str, list[Any]]:
    """A rewrite that stayed in its old style would teach the student to copy."""
    rows, styles = pairs.to_dict(), run.corpus.styles
    rated = judge.probabilities([codec.keys(text) for text in rows["source"]])
    kept = [
        index
        for index, style in enumerate(rows["source_style"])
        if rated[index, styles.index(style)] >= args.min_pair_confidence
    ]
    if len({rows["target_style"][index] for index in kept}) < len(set(rows["target_style"])):
        logger.warning("The teacher never changed some style convincingly; keeping every pair.")
        kept = list(range(len(pairs)))
    logger.info(f"Kept {len(kept):,} of {len(pairs):,} pairs.")
    return {
        "text": [rows["source"][index] for index in kept],
        "target": [rows["target"][index] for index in kept],
        "target_label": [styles.index(rows["target_style"][index]) for index in kept],
    }
