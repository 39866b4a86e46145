"""The LSTM models of Fatima (2021), on any parallel text."""

import logging
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import datasets
import numpy as np
import torch
from transformers import EarlyStoppingCallback

from hf_style.core.errors import UserError
from hf_style.core.flags import option
from hf_style.corpora.vectors import WordVectors, load_vectors
from hf_style.metrics.curves import plot_accuracy_curves
from hf_style.metrics.parallel import parallel_scores
from hf_style.models.codec import WordCodec
from hf_style.models.lstm.configuration import StyleLSTMConfig
from hf_style.models.lstm.modeling import StyleLSTM
from hf_style.models.pipeline import ModelEngine
from hf_style.rewriting.rewriter import Rewriter
from hf_style.tense.time_words import TENSES
from hf_style.training.arguments import TextArguments
from hf_style.training.run_folder import check_folder
from hf_style.training.runs import Run, sample
from hf_style.training.settings import training_arguments
from hf_style.training.text import finish_run, pair_examples, prepare_text, rewriter_trainer
from hf_style.training.trainer import StyleTrainer

logger = logging.getLogger(__name__)

DESCRIPTION = "An LSTM encoder and decoder (Fatima 2021), trained on parallel text."
DEFAULT_CORPUS = "runs/tense-corpus"
SCORED_PAIRS = 2000


@dataclass
class Arguments(TextArguments):
    """Train an LSTM encoder and decoder on the tense corpus, or on any parallel file."""

    method = "tense-lstm"

    data: str = option(
        DEFAULT_CORPUS, "the tense corpus's folder or a parallel file (default: build the corpus)"
    )
    hidden_size: int = option(512, "the width of embeddings and states", low=2)
    num_hidden_layers: int = option(2, "the encoder's LSTM layers", low=1)
    bidirectional: bool = option(False, "give half of the encoder's width to each direction")
    attention: bool = option(True, "use additive attention")
    attention_size: int = option(64, "the width of the attention's hidden layer", low=1)
    dropout: float = option(0.0, "dropout on embeddings and states", high=0.9)
    vectors: str | None = option(None, "start embeddings from a GloVe file or a spaCy model")
    patience: int = option(0, "stop after this many validations without gain, and keep the best")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.bidirectional and self.hidden_size % 2:
            raise UserError("--hidden_size must be even for a bidirectional encoder.")


class LSTMTrainer(StyleTrainer):
    run: Arguments

    def __init__(self, model: StyleLSTM, run: Arguments, *args: Any, **kwargs: Any) -> None:
        if run.patience:
            kwargs |= {"load_best_model_at_end": True, "metric_for_best_model": "loss"}
            kwargs["restore_callback_states_from_checkpoint"] = True
        super().__init__(model, run, *args, **kwargs)
        if run.patience:
            self.add_callback(EarlyStoppingCallback(run.patience))

    def evaluate(self, *args: Any, **kwargs: Any) -> dict[str, float]:
        seen = self.scores(self.train_dataset, max_batches=16)
        self.log({f"seen_{name}": value for name, value in seen.items()})
        return super().evaluate(*args, **kwargs)


def train(args: Arguments) -> None:
    check_folder(args)
    vectors = load_vectors(args.vectors) if args.vectors else None
    _build_default_corpus(args)
    run = Run(args)
    if not run.corpus.is_parallel:
        raise UserError(
            f"{args.data} has no pairs. It needs the columns source and target, a column for each "
            "tense, or --text_column and --target_column."
        )
    run.begin()
    is_tense = {style.casefold() for style in run.corpus.styles} <= set(TENSES)
    config, codec = prepare_text(run, args, StyleLSTMConfig, keep_speech=is_tense)
    model = StyleLSTM(config)
    if vectors:
        start_from_vectors(model, codec, vectors)
    splits = run.corpus.splits
    examples = (
        pair_examples(run, _pairs(splits[name]), codec, args.max_words)
        for name in ("train", "validation")
    )
    trainer = rewriter_trainer(LSTMTrainer, run, model, codec, *examples)
    scores = trainer.fit()
    if run.processes.is_main_process:
        plot_accuracy_curves(trainer.state.log_history, run.folder / "accuracy.png")
        scored = replace(run.corpus, splits={"dev": sample(splits["validation"], SCORED_PAIRS, 0)})
        scores |= parallel_scores(Rewriter(ModelEngine(model, codec.tokenizer)), scored)
        logger.info(", ".join(f"{name} {value:.3f}" for name, value in scores.items()))
    finish_run(run, trainer, DESCRIPTION, scores)


def _build_default_corpus(args: Arguments) -> None:
    if args.data == DEFAULT_CORPUS:
        from hf_style.corpora.parallel.builder import build_corpus

        with training_arguments(args).main_process_first():
            if not Path(DEFAULT_CORPUS, "README.md").exists():
                build_corpus("tense", DEFAULT_CORPUS)


def _pairs(split: datasets.Dataset) -> dict[str, list[Any]]:
    rows = split.to_dict()
    return {**rows, "target": [refs[0] for refs in rows["references"]]}


@torch.no_grad()
def start_from_vectors(model: StyleLSTM, codec: WordCodec, vectors: WordVectors) -> None:
    """The vectors' principal components fill as much of each word's embedding as they can."""
    weight = model.embedding.weight
    words = (codec.decode([token]) for token in range(len(weight)))
    found = {
        token: vector
        for token, decoded in enumerate(words)
        if decoded
        and codec.ids(codec.key(decoded[0])) == (token,)  # a whole word, not a piece of one
        if (vector := vectors.get(decoded[0])) is not None
    }
    if len(found) < 2:
        raise UserError(f"{vectors.name} has none of the data's words. Choose other --vectors.")
    table = torch.from_numpy(np.stack(list(found.values()))).float()
    table = torch.nn.functional.normalize(table - table.mean(0))
    table = table @ torch.linalg.svd(table, full_matrices=False).Vh[: weight.shape[1]].T
    # Some noise stays: words that share a vector must still be told apart.
    known = 0.8 * table * weight.std() / table.std() + 0.6 * weight[list(found), : table.shape[1]]
    weight[list(found), : table.shape[1]] = known
    logger.info(f"{len(found):,} of the {len(weight):,} tokens start from {vectors.name}.")
