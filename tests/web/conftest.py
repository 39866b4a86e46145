import subprocess
import sys
import threading
from contextlib import ExitStack

import pytest
import uvicorn

from hf_style.core.engine import Draft
from hf_style.text.diff import edits_between
from hf_style.web import models
from hf_style.web.hosting import listen


class Shouter:
    """Shouts "runs", doubts "walks", declines "crawls", fails on "falls", and can be held up."""

    styles = ("loud",)
    batch_size = 50

    def __init__(self):
        self.batches, self.free = [], threading.Event()
        self.free.set()

    def rewrite_sentences(self, sentences, options):
        self.batches.append(len(sentences))
        if len(self.batches) > 1:
            assert self.free.wait(30)
        return [self._draft(sentence.text) for sentence in sentences]

    def _draft(self, text):
        def swapped(old, new):
            return edits_between(text, text.replace(old, new))

        if "falls" in text:
            raise RuntimeError(text)
        if "crawls" in text:
            return Draft(swapped("crawls", "CRAWLS"), 0.2, reason="Too slow.", declined=True)
        if "walks" in text:
            others = [swapped("walks", "STRIDES")]
            return Draft(
                swapped("walks", "WALKS"), 0.6, [], others, "Unsure. Try --from or --diff."
            )
        return Draft(swapped("runs", "RUNS"))


@pytest.fixture
def shouter(monkeypatch):
    """It is the model "shouter"."""
    engine, load = Shouter(), models.load_engine
    monkeypatch.setattr(
        models, "load_engine", lambda name, device: engine if name == "shouter" else load(name)
    )
    yield engine
    engine.free.set()


@pytest.fixture
def host():
    """Serves an app on a thread, and gives its URL."""
    with ExitStack() as stack:

        def start(app):
            listener = stack.enter_context(listen("127.0.0.1", [0]))
            server = uvicorn.Server(uvicorn.Config(app, log_config=None, lifespan="off"))
            (thread := threading.Thread(target=server.run, args=([listener],))).start()
            stack.callback(thread.join)
            stack.callback(vars(server).update, should_exit=True, force_exit=True)
            return f"http://127.0.0.1:{listener.getsockname()[1]}"

        yield start


@pytest.fixture
def command():
    """Starts `hf-style` on a free port, and gives its URL."""
    with ExitStack() as stack:

        def start(*argv):
            argv = [sys.executable, "-m", "hf_style", *argv, "--port", "0"]
            process = stack.enter_context(subprocess.Popen(argv, stdout=subprocess.PIPE, text=True))
            stack.callback(process.terminate)
            return next(w for w in process.stdout.readline().split() if w.startswith("http://"))

        yield start
