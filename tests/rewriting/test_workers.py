"""A pool of processes ends when its work does, however that comes about."""

import multiprocessing
import os
import signal
import sys
import time
from itertools import count

import pytest
from support import Scripted

from hf_style import Rewriter

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the engines need fork")


def shared(rewrite, texts):
    engine = Scripted(rewrite)
    engine.forkable, engine.batch_size = True, 1
    return Rewriter(engine).rewrite_many(texts, to="new", num_proc=2)


@pytest.fixture(autouse=True)
def small_chunks(monkeypatch):
    monkeypatch.setattr("hf_style.rewriting.rewriter.MIN_CHARACTERS_TO_SHARE", 10)
    monkeypatch.setattr("hf_style.rewriting.repeats.TEXTS_AT_ONCE", 50)


def test_a_worker_that_dies_ends_the_job_with_a_message(tmp_path):
    def rewrite(text):
        if text == "Line 50.":
            time.sleep(0.2)
            os._exit(1)
        try:
            time.sleep(0.05)
        except SystemExit:
            (tmp_path / "outlived").touch()
            os._exit(1)
        return text

    handler = signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # as the command has it
    try:
        with pytest.raises(ChildProcessError, match="ended early"):
            list(shared(rewrite, (f"Line {n}." for n in range(100))))
    finally:
        signal.signal(signal.SIGTERM, handler)
    assert not (tmp_path / "outlived").exists()


def test_workers_drop_their_work_when_the_reader_stops(tmp_path):
    def rewrite(text):
        if (number := int(text[5:-1])) >= 50:
            (tmp_path / str(number)).touch()
            time.sleep(0.2)
        return text

    results = shared(rewrite, (f"Line {n}." for n in count()))
    next(results)
    results.close()
    assert len(list(tmp_path.iterdir())) < 50 and not multiprocessing.active_children()


def test_long_texts_are_read_a_few_at_a_time():
    numbers = count()
    texts = (f"{'x' * 50_000}{n}." for n in numbers)
    next(Rewriter(Scripted(str)).rewrite_many(texts, to="new"))
    assert next(numbers) < 10
