"""Helpers that run the product as its users do."""

import http.server
import json
import os
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
QUIET = ["--report_to", "none", "--disable_tqdm", "true", "--bf16", "false"]
SMALL = [
    *("--hidden_size", 48, "--intermediate_size", 96, "--num_hidden_layers", 1),
    *("--num_attention_heads", 2, "--per_device_train_batch_size", 32, "--learning_rate", 8e-3),
    *("--vocab_size", 600, "--eval_steps", 0.5),
]
TINY = [
    *("--hidden_size", 16, "--intermediate_size", 16, "--num_hidden_layers", 1),
    *("--num_attention_heads", 2, "--per_device_train_batch_size", 16, "--vocab_size", 600),
    *("--max_train_examples", 96, "--max_steps", 8, "--eval_steps", 1000),
]
EDITOR = [
    *("--frozen_layers", 0, "--learning_rate", 4e-3, "--head_learning_rate", 8e-3),
    *("--per_device_train_batch_size", 32, "--max_steps", 200, "--eval_steps", 0.5),
]


def cli(*argv):
    from hf_style.cli import main

    main([str(part) for part in argv])


def train(method, folder, *flags, data="demo"):
    cli("train", method, "--data", data, "--output_dir", folder, *QUIET, *flags)
    return Path(folder)


def refusal(capsys, *argv):
    """The message of a command that must stop as a user's mistake."""
    capsys.readouterr()
    with pytest.raises(SystemExit) as stopped:
        cli(*argv)
    assert stopped.value.code == 2
    output = capsys.readouterr()
    assert output.out == ""
    message = output.err[output.err.index("hf-style: ") :]
    assert len(message.strip().splitlines()) <= 2
    return message


def python(*argv, env=None, check=True, **settings):
    done = subprocess.run(
        [sys.executable, *map(str, argv)],
        env={**os.environ, **(env or {})},
        capture_output=True,
        text=True,
        timeout=400,
        **settings,
    )
    assert not check or done.returncode == 0, done.stderr[-4000:]
    return done


class Scripted:
    """An engine that rewrites each sentence with a function, or by a dict."""

    styles = ("new",)

    def __init__(self, rewrite, confidence=1.0):
        self.rewrite = rewrite if callable(rewrite) else lambda text: rewrite.get(text, text)
        self.confidence, self.seen = confidence, []

    def rewrite_sentences(self, sentences, options):
        from hf_style import Draft, edits_between

        self.seen += sentences
        edits = (edits_between(s.text, self.rewrite(s.text)) for s in sentences)
        return [Draft(found, self.confidence if found else 1.0) for found in edits]


def weights(folder):
    from safetensors.torch import load_file

    return load_file(Path(folder) / "model.safetensors")


def same_weights(first, second):
    return first.keys() == second.keys() and all(first[name].equal(second[name]) for name in first)


def history(folder):
    from hf_style.training.run_folder import last_checkpoint

    return json.loads((last_checkpoint(folder) / "trainer_state.json").read_text())["log_history"]


def demo_flips(rewriter, **options):
    """Of the demo test sentences: the share with only target-style words, and of others kept."""
    from hf_style.corpora import demo

    pairs = [pair.split("/") for words in demo.POLAR.values() for pair in words.split()]
    polar = [{pair[label] for pair in pairs} for label in (0, 1)]
    rows, flipped, kept = demo.demo_splits()["test"], [], []
    for label in (0, 1):
        texts = [
            text for text, own in zip(rows["text"], rows["label"], strict=True) if own == label
        ]
        results = rewriter.rewrite_many(texts, to=demo.STYLES[1 - label], **options)
        for text, result in zip(texts, results, strict=True):
            words = set(result.text.split())
            flipped.append(bool(words & polar[1 - label]) and not words & polar[label])
            kept += [word in words for word in text.split() if word not in polar[label]]
    return sum(flipped) / len(flipped), sum(kept) / len(kept)


@contextmanager
def serving(handler):
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}"
    finally:
        server.shutdown()
        server.server_close()
