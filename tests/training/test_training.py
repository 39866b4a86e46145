import csv
import json
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from support import (
    QUIET,
    ROOT,
    SMALL,
    TINY,
    cli,
    demo_flips,
    history,
    refusal,
    same_weights,
    train,
    weights,
)
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from hf_style import Rewriter
from hf_style.core.edits import apply_edits
from hf_style.models.transformer.latent import AdversarialAutoencoder
from hf_style.training.api import METHODS, method_module
from hf_style.training.batches import Batches, Examples
from hf_style.training.presets import parse_arguments, preset_names
from hf_style.training.run_folder import last_step
from hf_style.training.settings import training_arguments
from hf_style.training.theses import adv_ae

SCHEDULES = ["alternate-batch", "alternate-epoch", "grad-rev"]


@pytest.fixture(autouse=True)
def few_validation_texts(monkeypatch):
    monkeypatch.setattr("hf_style.training.runs.MAX_VALIDATION_EXAMPLES", 32)


def table(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("text", "label"), *rows])
    return path


def test_the_adversary_is_what_changes_the_style(tmp_path):
    flags = [*SMALL, "--classifier_size", 16, "--eval_steps", 9999]
    (flipped, kept), (flipped_without, kept_without) = (
        demo_flips(Rewriter.from_pretrained(train("adv-ae", tmp_path / name, *flags, *more)))
        for name, more in {
            "with": ["--max_steps", 1200],
            "without": ["--max_steps", 1200, "--gamma_adv", 0],
        }.items()
    )
    assert flipped > 0.6 and kept > 0.7
    assert flipped > flipped_without + 0.3 and kept_without > 0.9


def test_a_run_reports_and_leaves_a_card_and_logs(tmp_path, capsys):
    flags = ["--report_to", "tensorboard", "--disable_tqdm", "false", "--logging_steps", 4]
    train("adv-ae", tmp_path, *TINY, *flags, "--eval_steps", 4)
    output = capsys.readouterr()
    assert output.out == ""
    assert "8/8" in output.err and output.err.count("→ [positive]") >= 2
    events = EventAccumulator(str(next(tmp_path.rglob("events.*")))).Reload()
    for name in ("reconstruction_loss", "classifier_loss", "classifier_accuracy"):
        assert output.err.count(name) == 2
        assert [event.step for event in events.Scalars(f"eval/{name}")] == [4, 8]
    card = (tmp_path / "README.md").read_text()
    assert "negative, positive" in card and "| steps | 8 |" in card and str(tmp_path) not in card
    assert not list(tmp_path.rglob("*.bin"))


@pytest.mark.parametrize("method", METHODS)
def test_every_preset_is_valid(method):
    module = method_module(method)
    assert "default" in preset_names(method)
    needed = ["--data", "a.csv", *["--generator", "runs/generator"] * (method == "verifier")]
    for name in preset_names(method):
        args = parse_arguments(module.Arguments, ["--preset", name, *needed])
        assert args.output_dir == f"runs/{method}"


def test_flags_override_a_preset(tmp_path):
    (tmp_path / "own.yaml").write_text(
        "extends: small-batch\nlearning_rate: 1e-4\nlogging_steps: 3"
    )
    argv = ["--preset", str(tmp_path / "own.yaml"), "--hidden-size", "64"]
    args = parse_arguments(adv_ae.Arguments, [*argv, "--single_style_batches", "false"])
    assert (args.learning_rate, args.hidden_size, args.classifier_size) == (1e-4, 64, 25)
    assert args.trainer_settings == {"logging_steps": 3} and not args.single_style_batches


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--preset", "huge"], "Unknown preset 'huge'.*large-batch"),
        (["--preset", "own.yaml"], "gama_adv. Did you mean gamma_adv"),
        (["--hiden_size", "8"], "Did you mean hidden_size"),
        (["--hidden_size", "wide"], "invalid int"),
        (["--learning_rate", "-1"], "--learning_rate must be at least 0"),
        (["--hidden_size", "30", "--num_attention_heads", "4"], "multiple of"),
        (["--data", "one.csv"], "only one label"),
        (["--bf16", "--fp16"], "one of"),
    ],
)
def test_a_mistake_is_refused_before_anything_is_written(
    tmp_path, monkeypatch, capsys, flags, cause
):
    monkeypatch.chdir(tmp_path)
    Path("own.yaml").write_text("gama_adv: 1")
    table(Path("one.csv"), [("a", "x"), ("b", "x")])
    assert re.search(cause, refusal(capsys, "train", "adv-ae", "--data", "demo", *flags))
    assert not Path("runs").exists()


def test_a_folder_with_a_run_needs_resume_and_the_same_settings(tmp_path, capsys):
    folder = train("adv-ae", tmp_path / "run", *TINY)
    before, again = weights(folder), ["train", "adv-ae", "--output_dir", folder]
    other = table(tmp_path / "a.csv", zip("abcd", "xxyy", strict=True))
    assert "--resume" in refusal(capsys, *again)
    assert "--hidden_size 16" in refusal(capsys, *again, "--resume", "--hidden_size", 32)
    assert "isn't the data" in refusal(capsys, *again, "--resume", "--data", other)
    assert "run of adv-ae" in refusal(capsys, "train", "delete", "--output_dir", folder, "--resume")
    cli(*again, "--resume")
    assert same_weights(before, weights(folder))
    cli(*again, "--resume", "--max_steps", 12)
    assert last_step(folder) == 12


def test_a_killed_run_resumes_to_the_same_weights(tmp_path):
    flags = [*TINY, "--max_steps", 80, "--save_steps", 7, "--dropout", 0.1]
    flags += ["--max_train_examples", 250, "--gradient_accumulation_steps", 2]
    killed = tmp_path / "killed"
    argv = [ROOT / "train_scripts/adv_ae.py", "--data", "demo", "--output_dir", killed]
    with subprocess.Popen([sys.executable, *map(str, [*argv, *QUIET, *flags])]) as process:
        while last_step(killed) < 21 and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(signal.SIGKILL)
    assert 21 <= last_step(killed) < 80
    (killed / "checkpoint-79").mkdir()  # as if the kill had come while it was written
    cli("train", "adv-ae", "--output_dir", killed, "--resume")
    whole = train("adv-ae", tmp_path / "whole", *flags, "--save_steps", 80)
    assert same_weights(weights(killed), weights(whole))


@pytest.mark.parametrize(
    ("method", "flags"),
    [
        ("adv-ae", ["--schedule", "alternate-epoch", "--turns", 2]),
        ("adv-ae", ["--schedule", "grad-rev"]),
        ("revision", ["--ascent_rate", 1]),
        ("delete", []),
        ("backtranslate", []),
    ],
)
def test_every_method_resumes_mid_epoch(tmp_path, method, flags):
    folder = train(method, tmp_path, *TINY, *flags, "--save_steps", 5)
    whole = weights(folder)
    shutil.rmtree(folder / "checkpoint-8")
    (folder / "model.safetensors").unlink()
    cli("train", method, "--output_dir", folder, "--resume")
    assert same_weights(whole, weights(folder))


def test_a_nan_loss_stops_the_run_and_keeps_the_last_good_checkpoint(tmp_path, capsys, monkeypatch):
    step = torch.optim.AdamW.step
    calls = iter(range(1, 100))

    def ruinous_step(optimizer, *args):
        step(optimizer, *args)
        if next(calls) == 6:
            optimizer.param_groups[0]["params"][0].data.fill_(float("nan"))

    monkeypatch.setattr(torch.optim.AdamW, "step", ruinous_step)
    flags = ["--data", "demo", "--output_dir", tmp_path, *QUIET, *TINY, "--save_steps", 3]
    assert "checkpoint-3" in refusal(capsys, "train", "adv-ae", *flags)
    assert last_step(tmp_path) == 3 and not (tmp_path / "model.safetensors").exists()
    assert all(own.isfinite().all() for own in weights(tmp_path / "checkpoint-3").values())


@pytest.mark.parametrize("method", ["adv-ae", "revision", "delete", "backtranslate"])
def test_a_corpus_smaller_than_a_batch_with_three_styles(tmp_path, monkeypatch, method):
    monkeypatch.setattr("hf_style.training.theses.revision.CANDIDATE_RATES", (1.0,))
    rows = [("Calm sea.", "<b>calm</b>"), ("WILD SEA!", "wild"), ("odd sea? " * 40, "odd")]
    data = table(tmp_path / "a.csv", rows + [(f"So {text}", label) for text, label in rows])
    rewriter = Rewriter.from_pretrained(train(method, tmp_path / "run", *TINY, data=data))
    assert rewriter.styles == ["<b>calm</b>", "odd", "wild"]
    text = "A calm sea for Priya, 42 ships."  # whatever so small a model writes, facts stay
    result = rewriter.rewrite(text, to="ODD", min_confidence=0)
    assert re.findall(r"Priya|\d+", result.text) == ["Priya", "42"]
    assert result.text == apply_edits(text, result.edits)
    assert r"\<b\>calm" in (tmp_path / "run/README.md").read_text()


@pytest.mark.parametrize("method", ["adv-ae", "revision", "delete"])
@pytest.mark.parametrize(("flag", "dtype"), [("--bf16", torch.bfloat16), ("--fp16", torch.float16)])
def test_mixed_precision_is_really_used(tmp_path, monkeypatch, method, flag, dtype):
    monkeypatch.setattr("hf_style.training.theses.revision.CANDIDATE_RATES", (1.0,))
    seen = set()

    def note(module, inputs, output):
        if isinstance(module, torch.nn.Linear) and module.training:
            seen.add(output.dtype)

    with torch.nn.modules.module.register_module_forward_hook(note):
        flags = [*TINY, flag, "--max_steps", 20, "--logging_steps", 10]
        folder = train(method, tmp_path, *flags, "--warmup_steps", 0, "--learning_rate", 0.02)
    assert dtype in seen
    first, last = (e["loss"] for e in history(folder) if "loss" in e)
    assert last < first
    assert all(own.dtype != dtype for own in weights(folder).values())


def test_without_a_launcher_one_of_several_gpus_trains(monkeypatch):
    monkeypatch.setattr(
        "transformers.TrainingArguments.n_gpu", property(lambda args: vars(args).get("_n_gpu") or 4)
    )
    arguments = training_arguments(adv_ae.Arguments(per_device_train_batch_size=8))
    assert (arguments.n_gpu, arguments.train_batch_size) == (1, 8)


@pytest.mark.parametrize("schedule", SCHEDULES)
def test_schedules_take_their_turns(tmp_path, monkeypatch, schedule):
    steps, forward = [], AdversarialAutoencoder.forward

    def record(model, *args, **inputs):
        if model.training:
            own = inputs["loss_weights"]
            side = "A" * bool(own.reconstruction) + "C" * bool(own.classification)
            steps.append((side, inputs["input_ids"].tolist()))
        return forward(model, *args, **inputs)

    record.__wrapped__ = forward
    monkeypatch.setattr(AdversarialAutoencoder, "forward", record)
    flags = [
        "--schedule",
        schedule,
        "--joint_share",
        0.5,
        "--turns",
        2,
        "--adversarial_loss",
        "cross-entropy",
    ]
    train("adv-ae", tmp_path, *TINY, *flags)
    expected = {
        "alternate-batch": "C A C A C A C A",
        "alternate-epoch": "AC AC AC AC C C A A",
        "grad-rev": "AC AC AC AC AC AC AC AC",
    }
    assert [side for side, _ in steps] == expected[schedule].split()
    assert (steps[0][1] == steps[1][1]) == (schedule == "alternate-batch")
    assert json.loads((tmp_path / "run.json").read_text())["arguments"]["schedule"] == schedule


@given(
    st.lists(st.tuples(st.integers(1, 9), st.integers(0, 2)), min_size=1, max_size=60),
    st.integers(1, 8),
    st.integers(1, 3),
    st.sampled_from(["any", "single", "balanced"]),
)
def test_an_epoch_covers_the_examples_evenly_across_processes(rows, size, processes, mix):
    ids = [[number + 1] * length for number, (length, _) in enumerate(rows)]
    examples = Examples(ids, [style for _, style in rows])
    ranks = [
        list(Batches(examples, size, mix=mix, rank=rank, processes=processes))
        for rank in range(processes)
    ]
    assert len({len(batches) for batches in ranks}) == 1
    batches = [batch for own in ranks for batch in own]
    seen = {int(row[0]) for batch in batches for row in batch["input_ids"]}
    if mix != "balanced":
        assert seen == set(range(1, len(rows) + 1))
    if mix == "single":
        assert all(len(batch["style_ids"].unique()) == 1 for batch in batches)
    if mix == "balanced" and processes == 1:
        assert all(
            len(set(batch["style_ids"].unique(return_counts=True)[1].tolist())) == 1
            for batch in batches
        )


def test_batches_hold_sentences_of_one_length():
    lengths = np.random.default_rng(0).integers(3, 16, 5000)
    batches = Batches(Examples([[7] * n for n in lengths], [0] * 5000), 50)
    assert sum(batch["input_ids"].numel() for batch in batches) < 1.02 * lengths.sum()
