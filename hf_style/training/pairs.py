"""Generate pairs with any model, in shards that survive a stop and spread over processes."""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import datasets
import pyarrow.parquet
from tqdm import tqdm

from hf_style.core.atomic import atomic_write
from hf_style.core.results import RewriteResult
from hf_style.corpora.folders import CARD, write_dataset_folder
from hf_style.corpora.sources import Corpus
from hf_style.hub.cards import as_text
from hf_style.rewriting.rewriter import Rewriter

SHARD_ROWS = 8192
CONFIG = "pairs"


def generate_pairs(
    make_teacher: Callable[[], Rewriter],
    corpus: Corpus,
    folder: Path,
    processes: Any,
    *,
    splits: tuple[str, ...] = ("train", "validation"),
    **options: Any,
) -> datasets.DatasetDict:
    """Rewrite each real text in another style. A row leads from the rewrite back to the real text.

    `processes` is Accelerate's state, and `options` are those of `Rewriter.rewrite`.
    """
    shard_folder = folder / ".shards"
    shards = {
        (split, first): shard_folder / f"{split}-{first}.parquet"
        for split in splits
        for first in range(0, len(corpus.splits[split]), SHARD_ROWS)
    }
    finished = (folder / CARD).exists()
    processes.wait_for_everyone()
    if not finished:
        teacher = make_teacher()
        share = list(shards.items())[processes.process_index :: processes.num_processes]
        for (split, first), path in tqdm(
            share, unit="shard", disable=not processes.is_main_process
        ):
            if not path.exists():
                rows = corpus.splits[split][first : first + SHARD_ROWS]
                with atomic_write(path) as draft:
                    _rewritten(teacher, rows, corpus.styles, options).to_parquet(draft)
        processes.wait_for_everyone()
        if processes.is_main_process:
            pairs = {s: _read([p for (name, _), p in shards.items() if name == s]) for s in splits}
            _write(folder, datasets.DatasetDict(pairs), corpus)
            shutil.rmtree(shard_folder)
        processes.wait_for_everyone()
    return datasets.DatasetDict({s: _read([folder / CONFIG / f"{s}.parquet"]) for s in splits})


def _rewritten(
    teacher: Rewriter, rows: dict[str, list[Any]], styles: list[str], options: dict[str, Any]
) -> datasets.Dataset:
    # Rows take turns over the styles that they don't have.
    directions = [
        (styles[label], styles[(label + 1 + index % (len(styles) - 1)) % len(styles)])
        for index, label in enumerate(rows["label"])
    ]
    results: dict[int, RewriteResult] = {}
    for source, to in dict.fromkeys(directions):
        indices = [index for index, direction in enumerate(directions) if direction == (source, to)]
        texts = (rows["text"][index] for index in indices)
        rewrites = teacher.rewrite_many(texts, to=to, source=source, min_confidence=0, **options)
        results.update(zip(indices, rewrites, strict=True))
    ordered = [results[index] for index in range(len(directions))]
    return datasets.Dataset.from_dict(
        {
            "source": [result.text for result in ordered],
            "target": rows["text"],
            "source_style": [generated for _, generated in directions],
            "target_style": [real for real, _ in directions],
            "confidence": [float(result.confidence) for result in ordered],
        }
    )


def _read(paths: list[Path]) -> datasets.Dataset:
    return datasets.Dataset(pyarrow.concat_tables(map(pyarrow.parquet.read_table, paths)))


def _write(folder: Path, pairs: datasets.DatasetDict, corpus: Corpus) -> None:
    body = (
        f"# Generated pairs\n\n`target` is real text from {as_text(corpus.name)}, "
        "whose terms apply. `source` is a model's rewrite of it in `source_style`, "
        "unchecked by any person, and `confidence` is that model's."
    )
    write_dataset_folder(folder, {CONFIG: pairs}, card_body=body, card_data={"tags": ["hf-style"]})
