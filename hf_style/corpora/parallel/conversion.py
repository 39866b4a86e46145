"""Convert sentences in chunks, in parallel. Finished chunks are stored, so that a run resumes."""

import gc
import hashlib
import json
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from hf_style.core.atomic import atomic_write
from hf_style.corpora.parallel.corpus import ParallelCorpus, Versions
from hf_style.english.analyser import load_analyser

CHUNK_SIZE = 500


def convert_sentences(
    corpus: ParallelCorpus, texts: Sequence[str], store: Path, num_proc: int
) -> Generator[Versions | str, None, None]:
    """For each text in order, its versions or the reason to drop it."""
    chunks = (texts[start : start + CHUNK_SIZE] for start in range(0, len(texts), CHUNK_SIZE))
    if num_proc == 1 or len(texts) <= CHUNK_SIZE * num_proc:
        for chunk in chunks:
            yield from _revived(_stored_chunk(corpus, chunk, store))
        return
    with ProcessPoolExecutor(num_proc, get_context("spawn"), _start_worker) as pool:
        waiting: deque[Future[list[Any]]] = deque()
        for chunk in chunks:
            waiting.append(pool.submit(_stored_chunk, corpus, chunk, store))
            if len(waiting) > 2 * num_proc:
                yield from _revived(waiting.popleft().result())
        for future in waiting:
            yield from _revived(future.result())


def _start_worker() -> None:
    load_analyser()
    gc.freeze()  # or much of the time goes on rescanning the libraries' objects


def _revived(results: list[Any]) -> Iterator[Versions | str]:
    return (result if isinstance(result, str) else Versions(*result) for result in results)


def _stored_chunk(corpus: ParallelCorpus, texts: Sequence[str], store: Path) -> list[Any]:
    key = hashlib.sha256("\n".join([_grammar_version(corpus.name), *texts]).encode()).hexdigest()
    path = store / f"{key}.json"
    if path.exists():
        return json.loads(path.read_bytes())
    results = corpus.convert(texts)
    with atomic_write(path) as draft:
        draft.write_text(json.dumps(results), encoding="utf-8")
    return results


@cache
def _grammar_version(name: str) -> str:
    """Changes with the code, so that no stored chunk outlives the rules that made it."""
    package = Path(__file__).parents[2]
    patterns = [f"{name}/*.py", f"corpora/parallel/{name}.py", "text/*.py", "english/**/*.py"]
    patterns += ["english/*.tsv", "pretrained/analyser/*"]
    files = sorted(path for pattern in patterns for path in package.glob(pattern))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
