"""Build a parallel corpus from plain English prose."""

import json
import logging
import os
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from importlib import import_module
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any

import datasets
import pyarrow as pa
from tqdm import tqdm

from hf_style.core.errors import UserError
from hf_style.corpora.builders import run_builder
from hf_style.corpora.folders import check_dataset_folder, write_dataset_folder
from hf_style.corpora.parallel.card import card_body, card_data
from hf_style.corpora.parallel.cleaning import gather_sentences
from hf_style.corpora.parallel.conversion import convert_sentences
from hf_style.corpora.parallel.corpus import ParallelCorpus
from hf_style.corpora.parallel.sources import download_sources, find_sources
from hf_style.corpora.parallel.splits import SPLITS, Splitter

logger = logging.getLogger(__name__)

LABELLED = "labelled"
PROGRESS_FOLDER = ".progress"
DEFAULT_MAX_PROCESSES = 4  # each holds an analyser
_SENTENCES_PER_TABLE = 10_000


@dataclass
class RowsConfig(datasets.BuilderConfig):
    columns: tuple[str, ...] = ()
    styles: tuple[str, ...] = ()  # of the pairs to keep


class ParallelRows(datasets.ArrowBasedBuilder):
    """Turns the converted sentences in `data_dir`, a file a split, into one config's rows."""

    BUILDER_CONFIG_CLASS = RowsConfig

    def _info(self) -> datasets.DatasetInfo:
        features = dict.fromkeys(self.config.columns, datasets.Value("string"))
        return datasets.DatasetInfo(features=datasets.Features(features))

    def _split_generators(self, manager: datasets.DownloadManager) -> list[Any]:
        paths = {split: Path(self.config.data_dir) / f"{split}.jsonl" for split in SPLITS}
        return [
            datasets.SplitGenerator(name=split, gen_kwargs={"path": path})
            for split, path in paths.items()
            if any(self._rows(path))
        ]

    def _generate_tables(self, path: Path) -> Iterator[tuple[Any, pa.Table]]:
        rows, number = self._rows(path), 0
        while batch := list(islice(rows, _SENTENCES_PER_TABLE)):
            columns = dict(zip(self.config.columns, zip(*batch, strict=True), strict=True))
            yield datasets.builder.Key(0, number), pa.table(columns)
            number += 1

    def _rows(self, path: Path) -> Iterator[tuple[str, ...]]:
        with path.open(encoding="utf-8") as lines:
            for text, style, origin, pairs in map(json.loads, lines):
                if self.config.name == LABELLED:
                    yield text, style, origin
                    continue
                for pair in pairs:
                    if all(name in self.config.styles for name in pair[2:]):
                        yield *pair, origin


def build_corpus(
    name: str,
    output_dir: str | PathLike[str],
    sources: Sequence[str | PathLike[str]] | None = None,
    *,
    max_sentences: int | None = None,
    encoding: str = "utf-8",
    num_proc: int | None = None,
) -> None:
    """Write the corpus as Parquet with a card. With no `sources`, download Tatoeba and some books.

    `name` is tense, voice or speech. `max_sentences` counts the sentences kept.
    An interrupted build goes on where it stopped.
    """
    for flag, value in (("max_sentences", max_sentences), ("num_proc", num_proc)):
        if value is not None and value < 1:
            raise UserError(f"--{flag} must be at least 1, not {value}.")
    corpus: ParallelCorpus = import_module(f"{__package__}.{name}").CORPUS
    check_dataset_folder(output_dir)
    progress = Path(output_dir) / PROGRESS_FOLDER
    dropped: Counter[str] = Counter()
    files = download_sources() if sources is None else find_sources(sources)
    files = [
        file for file in files if not file.path.resolve().is_relative_to(Path(output_dir).resolve())
    ]
    sentences = gather_sentences(files, encoding, dropped)
    num_proc = num_proc or min(os.cpu_count() or 1, DEFAULT_MAX_PROCESSES)
    origins = _convert(corpus, sentences, progress, max_sentences, num_proc, dropped)
    reasons = "; ".join(f"{reason}: {count:,}" for reason, count in dropped.most_common())
    logger.info(f"Kept {origins.total():,} sentences. Dropped {dropped.total():,} ({reasons}).")
    configs = _configs(corpus, progress) if origins else {}
    if not next(iter(configs.values()), None):
        shutil.rmtree(progress)
        raise UserError("The sources hold no sentence to pair. Give English prose in --sources.")
    body = card_body(corpus, configs, origins, dropped, files)
    write_dataset_folder(output_dir, configs, card_body=body, card_data=card_data(corpus))
    shutil.rmtree(progress)


def _configs(corpus: ParallelCorpus, progress: Path) -> dict[str, datasets.DatasetDict]:
    style = corpus.style_column
    pairs = ("source", "target", f"source_{style}", f"target_{style}", "origin")
    return {
        name: run_builder(
            ParallelRows,
            config_name=name,
            data_dir=str(progress),
            columns=pairs if styles else ("text", "label", "origin"),
            styles=styles,
        )
        for name, styles in {**corpus.configs, LABELLED: ()}.items()
    }


def _convert(
    corpus: ParallelCorpus,
    sentences: list[tuple[str, str]],
    progress: Path,
    max_sentences: int | None,
    num_proc: int,
    dropped: Counter[str],
) -> Counter[str]:
    """Write each split's sentences into `progress`, and count them by origin."""
    progress.mkdir(parents=True, exist_ok=True)
    origins: Counter[str] = Counter()
    splitter = Splitter()
    results = convert_sentences(corpus, [text for text, _ in sentences], progress, num_proc)
    total = min(max_sentences or len(sentences), len(sentences))
    with ExitStack() as stack:
        files = {
            s: stack.enter_context((progress / f"{s}.jsonl").open("w", encoding="utf-8"))
            for s in SPLITS
        }
        bar = stack.enter_context(
            tqdm(desc="Converting", total=total, unit="sentence", mininterval=2)
        )
        stack.callback(results.close)
        for (_, origin), versions in zip(sentences, results, strict=True):
            bar.update(total == len(sentences))
            if isinstance(versions, str):
                dropped[versions] += 1
            elif split := splitter.place(versions):
                record = [
                    versions.texts[versions.style],
                    versions.style,
                    origin,
                    list(splitter.new_pairs(versions)),
                ]
                print(json.dumps(record), file=files[split])
                origins[origin] += 1
                bar.update(total < len(sentences))
                if origins.total() == max_sentences:
                    break
            else:
                dropped["would be in two splits"] += 1
    return origins
