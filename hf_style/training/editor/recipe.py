"""Run the whole recipe, and end with scores and examples."""

import logging
from dataclasses import replace

from hf_style.metrics.parallel import parallel_scores
from hf_style.metrics.unpaired import unpaired_scores
from hf_style.rewriting.rewriter import Rewriter
from hf_style.training.editor.arguments import Arguments
from hf_style.training.editor.network import Pretrained
from hf_style.training.editor.paired import Paired
from hf_style.training.editor.rounds import Rounds
from hf_style.training.runs import Run, sample
from hf_style.training.text import sample_rewrites

logger = logging.getLogger(__name__)

DESCRIPTION = (
    "An editor. A BERT encoder tags the words to replace for each target style, and every other "
    "character stays as it was typed."
)
SCORED_TEXTS = 600


def train(args: Arguments) -> None:
    run = Run(args)
    recipe = Paired(run, args) if run.corpus.is_parallel else Rounds(run, args)
    pretrained = Pretrained(args.encoder)
    run.begin()
    model, tokenizer, scores, steps = recipe.train(pretrained)
    engine, samples = model.to(run.processes.device).engine(tokenizer), []
    if run.processes.is_main_process:
        validation = sample(run.corpus.splits["validation"], SCORED_TEXTS, 0)
        scored = replace(run.corpus, splits={**run.corpus.splits, "validation": validation})
        if run.corpus.is_parallel:
            scores |= parallel_scores(Rewriter(engine), replace(scored, splits={"dev": validation}))
        else:
            scores |= unpaired_scores(Rewriter(engine), scored)
        samples = sample_rewrites(run, engine)
        print("\n".join([*(f"{name}: {value:.3f}" for name, value in scores.items()), ""]))
        for line in samples:
            logger.info(line)
    run.finish(
        model, tokenizer, description=DESCRIPTION, steps=steps, scores=scores, samples=samples
    )
