"""Deleting salient words: Rublack (2019), section 4.3."""

import logging
from dataclasses import dataclass, replace

import numpy as np
import torch

from hf_style.core.errors import UserError
from hf_style.core.flags import option
from hf_style.corpora.salience import count_ngrams
from hf_style.models.codec import WordCodec
from hf_style.models.transformer.configuration import DeletionConfig
from hf_style.models.transformer.deletion import DeletionModel, SalienceClassifier
from hf_style.models.transformer.salience import with_deletions
from hf_style.training.arguments import TransformerArguments
from hf_style.training.batches import Examples
from hf_style.training.run_folder import last_checkpoint, last_step
from hf_style.training.runs import Run
from hf_style.training.text import (
    Sentences,
    finish_run,
    prepare_text,
    rewriter_trainer,
    sentences_of,
)
from hf_style.training.trainer import SingleStyleTrainer, StyleTrainer

logger = logging.getLogger(__name__)

DESCRIPTION = (
    "Deletion of salient words (Rublack 2019, section 4.3, after Li et al. 2018). The words that "
    "carry the source style are deleted, and the target style's decoder fills the gaps."
)
ROWS_AT_ONCE = 2048


@dataclass
class Arguments(TransformerArguments):
    """Train a model to restore deleted salient words, on texts with two or more styles."""

    method = "delete"

    salience: str = option(
        "statistical", "how words are scored", choices=("statistical", "sal2", "sal3", "random")
    )
    delete_until: str = option(
        "threshold",
        "delete n-grams above a threshold, k words, or until a classifier lets go",
        choices=("threshold", "count", "classifier"),
    )
    salience_threshold: float = option(15.0, "the count ratio above which n-grams go", low=1)
    salience_smoothing: float = option(1.0, "λ, added to both counts", low=1e-6)
    max_ngram: int = option(4, "the longest n-gram", low=1, high=8)
    release_confidence: float = option(0.6, "the classifier has let go below this", high=1)
    merge_deleted: bool = option(False, "one delete token for each run of deleted words")
    classifier_size: int = option(64, "the width of the deleter's GRU", low=1)
    classifier_steps: int = option(1500, "its training steps, at most --max_steps", low=1)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.delete_until == "threshold" and self.salience != "statistical":
            raise UserError(
                f"--salience {self.salience} has no fixed scale for a threshold. "
                "Add --delete_until count or --delete_until classifier."
            )


class ClassifierTrainer(StyleTrainer):
    mix = "balanced"


def train(args: Arguments) -> None:
    run = Run(args)
    run.begin()
    config, codec = prepare_text(run, args, DeletionConfig)
    splits = [sentences_of(run, name, codec, args.max_words) for name in ("train", "validation")]
    table = count_ngrams(
        *splits[0],
        styles=len(config.styles),
        max_size=args.max_ngram if args.delete_until == "threshold" else 1,
        smoothing=args.salience_smoothing,
        min_salience=args.salience_threshold**0.5,  # the threshold at full strength
    )
    config.ngram_table_size = len(table.hashes)
    model = DeletionModel(config).to(run.processes.device).eval()
    model.ngram_hashes.copy_(torch.from_numpy(table.hashes))
    model.ngram_counts.copy_(torch.from_numpy(table.counts))
    if config.needs_classifier:
        classifier = _train_classifier(run, args, config, codec, splits)
        model.classifier.load_state_dict(classifier.state_dict())
    (train_set, _), (validation, shares) = (_examples(model, codec, split) for split in splits)
    logger.info(", ".join(f"{name}: {share:.1%}" for name, share in shares.items()))
    trainer = rewriter_trainer(SingleStyleTrainer, run, model, codec, train_set, validation)
    finish_run(run, trainer, DESCRIPTION, {**trainer.fit(), **shares})


def _train_classifier(
    run: Run, args: Arguments, config: DeletionConfig, codec: WordCodec, splits: list[Sentences]
) -> SalienceClassifier:
    logger.info("Training the deleter's classifier.")
    examples = [Examples(list(map(codec.encode, keys)), labels) for keys, labels in splits]
    folder = run.folder / "deleter"
    steps = args.max_steps if args.max_steps > 0 else _passes(args, examples[0])
    if last_checkpoint(run.folder):  # the decoders have learnt from this deleter as it is
        steps = last_step(folder)
    classifier_args = replace(
        args,
        output_dir=str(folder),
        max_steps=min(args.classifier_steps, steps),
        learning_rate=5e-3,
        lr_scheduler_type="linear",
        warmup_steps=0.02,
        eval_steps=0.5,
        save_steps=None,
        trainer_settings={k: v for k, v in args.trainer_settings.items() if "strategy" not in k},
    )
    classifier = SalienceClassifier(config)
    ClassifierTrainer(classifier, classifier_args, *examples).fit()
    return classifier


def _passes(args: Arguments, examples: Examples) -> int:
    """Steps for three passes: more would learn a small corpus by heart."""
    return max(50, 3 * len(examples) // args.per_device_train_batch_size)


def _examples(
    model: DeletionModel, codec: WordCodec, sentences: Sentences
) -> tuple[Examples, dict[str, float]]:
    """From each sentence with deletions to itself; and the share of each style's words deleted."""
    keys, labels, styles = sentences.keys, np.asarray(sentences.labels), model.config.styles
    lengths = np.fromiter(map(len, keys), int)
    order, counts = lengths.argsort(kind="stable"), np.zeros(len(keys))
    inputs: list[list[int]] = [[] for _ in keys]
    for chunk in np.split(order, range(ROWS_AT_ONCE, len(order), ROWS_AT_ONCE)):
        rows, sources = [keys[index] for index in chunk], labels[chunk]
        chosen = model.choose_deletions(codec, rows, sources, (sources + 1) % len(styles))
        for index, row, deleted in zip(chunk, rows, chosen, strict=True):
            inputs[index] = codec.encode(
                with_deletions(row, deleted, merge=model.config.merge_deleted)
            )
            counts[index] = np.count_nonzero(deleted)
    shares = {
        f"deleted share of {styles[label]} words": counts[rows].sum() / lengths[rows].sum()
        for label in np.unique(labels)
        for rows in [labels == label]
    }
    return Examples(inputs, sentences.labels, labels=list(map(codec.encode, keys))), shares
