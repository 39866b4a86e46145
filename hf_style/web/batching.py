"""Rewrite the requests that wait at the same time as one batch."""

import asyncio
import json
import logging
from collections import deque
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from itertools import chain, islice
from typing import Any, NamedTuple

from hf_style.core.errors import UserError
from hf_style.rewriting.workers import become_worker
from hf_style.web.hosting import log_fault
from hf_style.web.models import Models

logger = logging.getLogger(__name__)

MAX_BATCH_CHARACTERS = 100_000  # a longer request is a batch of its own

Answer = tuple[int, bytes]  # a status and its JSON
_models: list[Models] = []  # in a worker process


class QueueFull(Exception):
    pass


class _Waiting(NamedTuple):
    settings: dict[str, Any]
    texts: list[str]
    answer: asyncio.Future[Answer]


class Batcher:
    """Nothing waits for a batch to fill: a free worker takes whatever has queued."""

    def __init__(self, models: Models, num_proc: int, max_queue: int) -> None:
        self._models, self._max_queue = models, max_queue
        self._queue: deque[_Waiting] = deque()
        self._running: set[asyncio.Task[None]] = set()
        self._thread = ThreadPoolExecutor(1)  # for models that can't be copied to a process
        self._pool: Executor | None = None
        self._forkable = {n for n in models.names if getattr(models.engine(n), "forkable", False)}
        self._workers = num_proc if self._forkable else 1
        if self._workers > 1:
            self._pool = ProcessPoolExecutor(num_proc, initializer=_start, initargs=(models,))
            self._pool.submit(int).result()  # fork now, before the server starts any thread

    @property
    def waiting(self) -> int:
        return len(self._queue)

    async def rewrite(self, texts: list[str], settings: dict[str, Any]) -> Answer:
        """`settings` are `model`, the list `to` and the options."""
        if len(self._queue) >= self._max_queue:
            raise QueueFull
        self._queue.append(_Waiting(settings, texts, answer := asyncio.Future[Answer]()))
        if len(self._running) < self._workers:
            self._running.add(asyncio.create_task(self._work()))
        return await answer

    def close(self) -> None:
        for executor in filter(None, (self._pool, self._thread)):
            executor.shutdown(cancel_futures=True)

    async def _work(self) -> None:
        try:
            while self._queue:
                batch = self._next_batch()
                requests = [waiting.texts for waiting in batch]
                try:
                    answers = await self._answers(requests, batch[0].settings)
                except Exception as error:  # so that no caller waits for ever
                    answers = [_failure(error)] * len(batch)
                for waiting, answer in zip(batch, answers, strict=True):
                    if not waiting.answer.done():
                        waiting.answer.set_result(answer)
        finally:
            self._running.discard(asyncio.current_task())

    def _next_batch(self) -> list[_Waiting]:
        """The oldest request, and the later ones with its settings."""
        batch, others = [self._queue.popleft()], deque[_Waiting]()
        size = sum(map(len, batch[0].texts))
        for waiting in self._queue:
            grown = size + sum(map(len, waiting.texts))
            if waiting.settings == batch[0].settings and grown <= MAX_BATCH_CHARACTERS:
                batch.append(waiting)
                size = grown
            else:
                others.append(waiting)
        self._queue = others
        return batch

    async def _answers(self, requests: list[list[str]], settings: dict[str, Any]) -> list[Answer]:
        run = asyncio.get_running_loop().run_in_executor
        needed = {self._models.knowing(style)[0] for style in settings["to"]}
        if self._pool and (needed | {settings["model"]}) - {None} <= self._forkable:
            try:
                return await run(self._pool, _answers_in_worker, requests, settings)
            except BrokenExecutor:
                logger.warning("A worker process ended. The server goes on in one process.")
                self._pool = None
        return await run(self._thread, _answers, self._models, requests, settings)


def _answers(models: Models, requests: list[list[str]], settings: dict[str, Any]) -> list[Answer]:
    options = dict(settings)
    try:
        results = models.rewriter(options.pop("model")).rewrite_many(chain(*requests), **options)
        bodies = ({"results": [r.to_dict() for r in islice(results, len(t))]} for t in requests)
        return [(200, _json(body)) for body in bodies]
    except Exception as error:
        if len(requests) == 1:
            return [_failure(error)]
        # One caller's text must not fail the others' requests.
        return [answer for texts in requests for answer in _answers(models, [texts], settings)]


def _failure(error: Exception) -> Answer:
    if isinstance(error, UserError):
        return 422, _json({"detail": str(error)})
    log_fault(error)
    return 500, _json({"detail": "The model failed on this request. The server's log has more."})


def _json(body: object) -> bytes:
    return json.dumps(body, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


def _start(models: Models) -> None:
    become_worker()
    _models.append(models)


def _answers_in_worker(requests: list[list[str]], settings: dict[str, Any]) -> list[Answer]:
    return _answers(_models[0], requests, settings)
