"""The beginning and end of every run."""

import hashlib
import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import datasets
import numpy as np
import transformers

from hf_style.core.atomic import atomic_entries
from hf_style.corpora.sources import Corpus, load_training_corpus
from hf_style.hub.cards import REWRITING_EXAMPLE, YELP_LICENCE, RunSummary, model_card
from hf_style.hub.publish import check_can_publish, publish
from hf_style.training.arguments import RunArguments
from hf_style.training.run_folder import check_folder, check_same_data, write_record
from hf_style.training.settings import training_arguments

logger = logging.getLogger(__name__)

MAX_VALIDATION_EXAMPLES = 4000


class Run:
    """Checks the arguments, the folder and the data, before any long work starts."""

    def __init__(self, args: RunArguments) -> None:
        self.args = args
        self.folder = Path(args.output_dir)
        transformers.logging.disable_progress_bar()
        datasets.disable_progress_bars()
        check_folder(args)
        self._name = args.hub_model_id or self.folder.resolve().name
        if args.push_to_hub:
            check_can_publish(self._name, private=args.private)
        self.processes = training_arguments(args).distributed_state
        if not self.processes.is_main_process:
            logging.getLogger("hf_style").setLevel(logging.ERROR)
        with self.processes.main_process_first():
            self.corpus = load_training_corpus(args)
        splits = self.corpus.splits
        splits["train"] = sample(splits["train"], args.max_train_examples, args.seed)
        splits["validation"] = sample(splits["validation"], MAX_VALIDATION_EXAMPLES, 0)
        self.data_digest = _digest(self.corpus)
        check_same_data(args, self.data_digest)

    def begin(self) -> None:
        """Claim the folder, once the method has checked its own arguments too."""
        self.processes.wait_for_everyone()
        if self.processes.is_main_process:
            write_record(self.args, self.data_digest)
        logger.info(
            f"Training {self.args.method} ({self.args.preset}) on "
            f"{len(self.corpus.splits['train']):,} texts: {', '.join(self.corpus.styles)}."
        )
        transformers.set_seed(self.args.seed)

    def finish(
        self,
        model: Any,
        tokenizer: Any,
        *,
        description: str,
        steps: int,
        scores: dict[str, float],
        samples: Sequence[str] = (),
        example: str = REWRITING_EXAMPLE,
    ) -> None:
        """Save the model with its tokenizer and card. `samples` are for --card_examples."""
        if self.processes.is_main_process:
            corpus, folder = self.corpus, self.folder.resolve()
            # An absolute path would name the user.
            base = Path.cwd() if Path.cwd() in folder.parents else folder.parent
            summary = RunSummary(
                name=self._name,
                location=folder.relative_to(base).as_posix(),
                example=example,
                method=self.args.method,
                preset="custom" if Path(self.args.preset).is_file() else self.args.preset,
                description=description,
                data="the author's own" if corpus.is_local else corpus.name,
                from_yelp="yelp" in corpus.name.lower() or _builds_on_yelp(self.args),
                styles=corpus.styles,
                examples=len(corpus.splits["train"]),
                steps=steps,
                parameters=model.num_parameters(),
                scores=scores,
                samples=samples if self.args.card_examples else (),
            )
            with atomic_entries(self.folder, last="config.json") as draft:
                model.save_pretrained(draft)
                tokenizer.save_pretrained(draft)
                (draft / "README.md").write_text(model_card(summary), "utf-8", newline="\n")
            logger.info(f"Saved the model in {self.folder}.")
            if self.args.push_to_hub:
                publish(self.folder, self._name, private=self.args.private)
        self.processes.wait_for_everyone()


def sample(rows: datasets.Dataset, size: int | None, seed: int) -> datasets.Dataset:
    """A random sample that holds every label."""
    if size is None or len(rows) <= size:
        return rows
    order = np.random.default_rng(seed).permutation(len(rows))
    labels = np.asarray(rows.with_format("arrow")["label"])[order]
    firsts = np.unique(labels, return_index=True)[1]
    order = np.concatenate([order[firsts], np.delete(order, firsts)])
    chosen = np.sort(order[: max(size, len(firsts))])
    return datasets.Dataset(rows.with_format("arrow")[:].take(chosen))


def _builds_on_yelp(args: RunArguments) -> bool:
    """Whether a model that this one starts from, or is taught by, passes Yelp's terms on."""
    models = [getattr(args, flag, None) for flag in ("start_from", "teacher")]
    cards = (Path(model, "README.md") for model in filter(None, models))
    return "sentiment" in models or any(
        card.is_file() and YELP_LICENCE.encode() in card.read_bytes() for card in cards
    )


def _digest(corpus: Corpus) -> str:
    rows = corpus.splits["train"].to_dict()
    digest = hashlib.sha256(repr(corpus.styles).encode())
    digest.update("\n".join(rows["text"]).encode())
    digest.update(bytes(rows["label"]))
    return digest.hexdigest()
