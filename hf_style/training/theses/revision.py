"""Classifier-guided revision: Rublack (2019), section 4.2."""

import logging
import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import sacrebleu
from transformers import PreTrainedTokenizerFast

from hf_style.core.errors import UserError
from hf_style.core.flags import option
from hf_style.core.options import RewriteOptions
from hf_style.corpora.salience import NgramClassifier
from hf_style.models.codec import WordCodec
from hf_style.models.pipeline import ModelEngine
from hf_style.models.transformer.configuration import RevisionConfig
from hf_style.models.transformer.latent import LossWeights, RevisionModel
from hf_style.training.run_folder import check_reusable, last_step
from hf_style.training.runs import Run
from hf_style.training.text import (
    Sentences,
    autoencoding_examples,
    finish_run,
    prepare_text,
    rewriter_trainer,
    sample_rewrites,
    sentences_of,
)
from hf_style.training.theses.latent import LatentArguments, LatentTrainer

logger = logging.getLogger(__name__)

DESCRIPTION = (
    "Classifier-guided revision (Rublack 2019, section 4.2). A Transformer autoencoder's latent "
    "climbs the gradient of a style classifier, and is then decoded."
)
INFERENCE_ONLY = (
    "ascent",
    "ascent_steps",
    "ascent_rate",
    "sparse_ascent",
    "normalize_ascent",
    "stop_confidence",
)
CANDIDATE_RATES = (0.25, 0.5, 1.0, 2.0, 4.0, 10.0, 15.0, 20.0, 30.0, 100.0, 300.0)
CALIBRATION_SENTENCES = 240


@dataclass
class Arguments(LatentArguments):
    """Train classifier-guided revision on texts labelled with two or more styles."""

    method = "revision"

    schedule: str = option(
        "alternate",
        "what the first phase trains: reconstruction alone, or the classifier too",
        choices=("alternate", "simultaneous"),
    )
    classifier_share: float = option(0.5, "the last share of the run: the classifier alone", high=1)
    ascent: str = option(
        "gradient", "the ascent or a control", choices=("gradient", "none", "random")
    )
    ascent_steps: int = option(40, "steps of gradient ascent", high=10_000)
    ascent_rate: float | None = option(None, "η (default: chosen on the validation split)")
    sparse_ascent: bool = option(False, "move one token a step, and each at most once")
    normalize_ascent: bool = option(False, "give every step the length η")
    stop_confidence: float = option(
        1.0, "stop once the classifier gives the target this probability", low=0.5, high=1
    )
    reuse: str | None = option(None, "a finished run to take the weights from, without training")


class RevisionTrainer(LatentTrainer):
    run: Arguments

    def loss_weights(self) -> LossWeights:
        if self.progress >= 1 - self.run.classifier_share:
            return LossWeights(classification=self.run.gamma_class)
        if self.run.schedule == "alternate":
            return LossWeights(reconstruction=self.run.gamma_rec)
        return LossWeights(self.run.gamma_rec, self.run.gamma_class, into_encoder=1.0)


def train(args: Arguments) -> None:
    if args.schedule == "alternate" and not 0 < args.classifier_share < 1:
        raise UserError("The alternate schedule needs a --classifier_share between 0 and 1.")
    run = Run(args)
    if args.reuse:
        _reuse(run, args, Path(args.reuse))
        return
    run.begin()
    config, codec = prepare_text(run, args, RevisionConfig)
    model = RevisionModel(config)
    splits = [sentences_of(run, name, codec, args.max_words) for name in ("train", "validation")]
    examples = (autoencoding_examples(sentences, codec) for sentences in splits)
    trainer = rewriter_trainer(RevisionTrainer, run, model, codec, *examples)
    scores = trainer.fit()
    if args.ascent_rate is None and run.processes.is_main_process:
        config.ascent_rate = choose_ascent_rate(model, codec, *splits)
    finish_run(run, trainer, DESCRIPTION, scores)


def _reuse(run: Run, args: Arguments, trained: Path) -> None:
    check_reusable(trained, args, run.data_digest, may_differ=(*INFERENCE_ONLY, "reuse"))
    run.begin()
    settings = args.config_settings(RevisionConfig)
    changes = {name: settings[name] for name in INFERENCE_ONLY if name in settings}
    model = RevisionModel.from_pretrained(trained, **changes)
    codec = WordCodec(PreTrainedTokenizerFast.from_pretrained(trained), model.config)
    run.finish(
        model,
        codec.tokenizer,
        description=DESCRIPTION,
        steps=last_step(trained),
        scores={},
        samples=sample_rewrites(run, ModelEngine(model, codec.tokenizer))
        if args.card_examples
        else (),
    )


def choose_ascent_rate(
    model: RevisionModel, codec: WordCodec, train_set: Sentences, validation: Sentences
) -> float:
    """The η with the best product of n-gram classifier accuracy and BLEU against the input."""
    config = model.config
    judge = NgramClassifier(*train_set, styles=len(config.styles))
    picks = np.random.default_rng(0).permutation(len(validation.keys))[:CALIBRATION_SENTENCES]
    targets = (np.asarray(validation.labels)[picks] + 1) % len(config.styles)
    picks, targets = picks[targets.argsort()], np.sort(targets)
    sources = [validation.keys[index] for index in picks]
    # The controls are measured at the η of the real ascent.
    asked, config.ascent = config.ascent, "gradient"
    scores: dict[float, float] = {}
    for rate in CANDIDATE_RATES:
        config.ascent_rate, outputs = rate, []
        for target, style in enumerate(config.styles):
            rows = [row for row, wanted in zip(sources, targets, strict=True) if wanted == target]
            answers = model.rewrite_keys(codec, rows, RewriteOptions(to=style))
            outputs += [
                found[0].keys if found else row for found, row in zip(answers, rows, strict=True)
            ]
        accuracy = 100 * np.mean(judge.probabilities(outputs).argmax(1) == targets)
        hypotheses, inputs = ([" ".join(row) for row in rows] for rows in (outputs, sources))
        bleu = sacrebleu.corpus_bleu(hypotheses, [inputs], force=True).score
        scores[rate] = math.sqrt(accuracy * bleu)
        logger.info(f"η {rate:g}: accuracy {accuracy:.1f}, BLEU against the input {bleu:.1f}")
        if scores[rate] < max(scores.values()) / 2:
            break
    config.ascent = asked
    return max(scores, key=scores.__getitem__)
