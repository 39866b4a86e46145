"""The adversarial autoencoder of Rublack (2019), section 4.1."""

from dataclasses import dataclass
from typing import Any

from hf_style.core.flags import option
from hf_style.models.transformer.configuration import AdversarialAutoencoderConfig
from hf_style.models.transformer.latent import AdversarialAutoencoder, LossWeights
from hf_style.training.runs import Run
from hf_style.training.text import (
    autoencoding_examples,
    finish_run,
    prepare_text,
    rewriter_trainer,
    sentences_of,
)
from hf_style.training.theses.latent import LatentArguments, LatentTrainer

DESCRIPTION = (
    "An adversarial autoencoder (Rublack 2019, section 4.1). A Transformer encoder learns to hide "
    "the style from an LSTM adversary, and each style's decoder writes its own style back."
)
LOSS_WEIGHTS = {"cross-entropy": "adversarial", "entropy": "entropy", "uniform": "uniform"}


@dataclass
class Arguments(LatentArguments):
    """Train an adversarial autoencoder on texts labelled with two or more styles."""

    method = "adv-ae"

    schedule: str = option(
        "alternate-batch",
        "how the adversary and the autoencoder take turns",
        choices=("alternate-batch", "alternate-epoch", "grad-rev"),
    )
    gamma_adv: float = option(1.0, "the weight of the encoder's loss against the adversary")
    adversarial_loss: str = option(
        "cross-entropy",
        "the encoder raises the adversary's cross-entropy or entropy, or makes its guess uniform",
        choices=tuple(LOSS_WEIGHTS),
    )
    adversarial_warmup: float = option(0.0, "the share of the run over which γ_adv grows", high=1)
    joint_share: float = option(0.1, "alternate-epoch: the share that trains both sides", high=1)
    turns: int = option(10, "alternate-epoch: the turns that the rest is split into", low=2)
    single_style_batches: bool = option(False, "give each batch one style, as the thesis does")


class AdversarialTrainer(LatentTrainer):
    run: Arguments

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.mix = "single" if self.run.single_style_batches else "balanced"
        self.repeats = 2 if self.run.schedule == "alternate-batch" else 1

    def loss_weights(self) -> LossWeights:
        run = self.run
        gamma = run.gamma_adv
        if self.progress < run.adversarial_warmup:
            gamma *= self.progress / run.adversarial_warmup
        adversary = LossWeights(classification=run.gamma_class)
        against = LOSS_WEIGHTS[run.adversarial_loss]
        autoencoder = LossWeights(reconstruction=run.gamma_rec, **{against: gamma})
        joint = autoencoder._replace(classification=run.gamma_class)
        if run.schedule == "grad-rev":
            if against != "adversarial":  # only the cross-entropy is the adversary's loss reversed
                return joint
            reversal = -gamma / run.gamma_class
            return LossWeights(run.gamma_rec, run.gamma_class, into_encoder=reversal)
        if run.schedule == "alternate-batch":
            return autoencoder if self.state.global_step % 2 else adversary
        if self.progress < run.joint_share:
            return joint
        turn = int((self.progress - run.joint_share) / (1 - run.joint_share) * run.turns)
        return autoencoder if (run.turns - turn) % 2 else adversary  # the autoencoder goes last


def train(args: Arguments) -> None:
    run = Run(args)
    run.begin()
    config, codec = prepare_text(run, args, AdversarialAutoencoderConfig)
    model = AdversarialAutoencoder(config)
    splits = [sentences_of(run, name, codec, args.max_words) for name in ("train", "validation")]
    examples = (autoencoding_examples(sentences, codec) for sentences in splits)
    trainer = rewriter_trainer(AdversarialTrainer, run, model, codec, *examples)
    finish_run(run, trainer, DESCRIPTION, trainer.fit())
