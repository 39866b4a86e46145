"""Share a long job among processes, with the same results in the same order."""

import signal
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import lru_cache
from itertools import groupby
from multiprocessing import RawValue, parent_process
from os import _exit
from threading import Thread
from typing import Any

from hf_style.core.engine import Draft, Engine
from hf_style.core.options import RewriteOptions
from hf_style.core.results import RewriteResult
from hf_style.core.sentence import Sentence
from hf_style.text.chain import Step, rewrite_in_steps
from hf_style.text.rewrite import BATCH_SIZE, Progress, draft_by_length, sentences_of

LONG_TEXT = 50_000  # characters; a longer text is shared by sentence

# In a worker:
_steps: list[Step] = []
_stopped: Any = None  # a flag that all the processes share


@contextmanager
def worker_pool(rewriter: Any, to: Any, options: dict[str, Any], size: int) -> Iterator[Executor]:
    stopped = RawValue("b", False)
    pool = ProcessPoolExecutor(size, initializer=_start, initargs=(rewriter, to, options, stopped))
    try:
        yield pool
    except BrokenExecutor:
        raise ChildProcessError(
            "A worker process ended early, perhaps for lack of memory. "
            "Try --num-proc 1, or num_proc=1 in Python."
        ) from None
    finally:
        stopped.value = True
        pool.shutdown(cancel_futures=True)


def become_worker() -> None:
    """Leave Ctrl+C to the main process, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A broken pool sends this and waits. An inherited handler would only fail the task in hand.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    Thread(target=_end_with_parent, daemon=True).start()


def rewrite_chunks(
    pool: Executor,
    size: int,
    steps: list[Step],
    chunks: Iterator[list[str]],
    progress: Progress | None,
) -> Iterator[list[RewriteResult]]:
    """Reads only a little ahead, so memory stays constant."""
    shared: list[Step] = [
        (_SharedEngine(pool, size, index, engine), options)
        for index, (engine, options) in enumerate(steps)
    ]
    waiting: deque[tuple[Future, int]] = deque()

    def finished(keep: int) -> Iterator[list[RewriteResult]]:
        while len(waiting) > keep:
            future, characters = waiting.popleft()
            yield future.result()
            if progress:
                progress(characters * len(steps))

    for chunk in chunks:
        if any(len(text) > LONG_TEXT for text in chunk):
            yield from finished(0)
            yield rewrite_in_steps(shared, chunk, progress)
        else:
            waiting.append((pool.submit(_rewrite, chunk), sum(map(len, chunk))))
            yield from finished(size + 1)
    yield from finished(0)


class _SharedEngine:
    """Sends each worker a share of a batch. The worker splits the document again, for context."""

    def __init__(self, pool: Executor, size: int, step: int, engine: Engine) -> None:
        self._pool, self._size, self._step = pool, size, step
        self.styles, self.batch_size = engine.styles, 4 * size * BATCH_SIZE
        self.context_free = getattr(engine, "context_free", False)

    def rewrite_sentences(
        self, sentences: Sequence[Sentence], options: RewriteOptions
    ) -> list[Draft]:
        futures = []
        for share in range(self._size):
            groups = groupby(sentences[share :: self._size], lambda sentence: sentence.document)
            wanted = [(document.text, [s.index for s in group]) for document, group in groups]
            futures.append(self._pool.submit(_draft, self._step, wanted))
        shares = [future.result() for future in futures]
        return [shares[i % self._size][i // self._size] for i in range(len(sentences))]


def _start(rewriter: Any, to: Any, options: dict[str, Any], stopped: Any) -> None:
    global _stopped
    become_worker()
    _steps[:], _stopped = rewriter._steps(to, options), stopped


def _check_stop(characters: int = 0) -> None:
    if _stopped.value:
        raise CancelledError


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        _exit(1)


def _rewrite(texts: list[str]) -> list[RewriteResult]:
    _check_stop()
    return rewrite_in_steps(_steps, texts, _check_stop)


@lru_cache(maxsize=8)
def _sentences(step: int, text: str) -> list[Sentence]:
    engine, options = _steps[step]
    return sentences_of(engine, text, options.keep)


def _draft(step: int, wanted: list[tuple[str, list[int]]]) -> list[Draft]:
    engine, options = _steps[step]
    documents = {text: _sentences(step, text) for text, _ in wanted}
    sentences = [documents[text][index] for text, indices in wanted for index in indices]
    return draft_by_length(engine, sentences, options, _check_stop)
