import json

import pytest
from support import QUIET, SMALL, TINY, demo_flips, refusal, same_weights, train, weights

from hf_style import Rewriter

FLAGS = [*SMALL, "--max_steps", 900, "--classifier_size", 16, "--decoders", "one"]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("hf_style.training.theses.revision.CALIBRATION_SENTENCES", 100)
        return train("revision", tmp_path_factory.mktemp("revision"), *FLAGS)


def test_ascent_beats_both_controls_on_the_same_weights(run, tmp_path):
    flipped, kept = demo_flips(Rewriter.from_pretrained(run))
    assert flipped > 0.4 and kept > 0.7
    for control in ("none", "random"):
        folder = train("revision", tmp_path / control, *FLAGS, "--ascent", control, "--reuse", run)
        assert same_weights(weights(folder), weights(run))
        rates = (json.loads((f / "config.json").read_text())["ascent_rate"] for f in (folder, run))
        assert len(set(rates)) == 1
        assert demo_flips(Rewriter.from_pretrained(folder))[0] < flipped - 0.2


def test_strength_trades_content_for_style(run):
    rewriter = Rewriter.from_pretrained(run)
    (weak, weak_kept), (strong, strong_kept) = (demo_flips(rewriter, strength=s) for s in (0, 1))
    assert strong > weak + 0.3 and strong_kept <= weak_kept


def test_a_different_run_cannot_be_reused(run, tmp_path, capsys):
    argv = ["train", "revision", "--data", "demo", "--output_dir", tmp_path, *QUIET, *FLAGS]
    assert "--hidden_size 48" in refusal(capsys, *argv, "--reuse", run, "--hidden_size", 16)
    assert "no finished" in refusal(capsys, *argv, "--reuse", tmp_path)


def test_the_last_phase_trains_only_the_classifier(tmp_path):
    flags = ["--classifier_share", 0.5, "--save_steps", 4, "--ascent_rate", 1]
    after = weights(train("revision", tmp_path, *TINY, *flags))
    before = weights(tmp_path / "checkpoint-4")
    changed = {name.split(".")[0] for name in after if not after[name].equal(before[name])}
    assert changed == {"classifier"}
