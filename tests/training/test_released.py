"""A run and an export that version 0.1 made, without their copies of its code."""

import zipfile

import pytest
import torch
from support import ROOT, cli, weights

from hf_style import Rewriter
from hf_style.hub.cards import published_card
from hf_style.hub.publish import publish


@pytest.fixture
def released(tmp_path):
    with zipfile.ZipFile(ROOT / "tests/data/first-release.zip") as archive:
        archive.extractall(tmp_path)
    return tmp_path


def test_a_stopped_run_resumes_to_the_weights_that_it_would_have_had(released):
    folder = released / "adv-ae"
    assert Rewriter.from_pretrained(folder).styles == ["negative", "positive"]
    finished = {name: tensor.clone() for name, tensor in weights(folder).items()}
    (folder / "model.safetensors").unlink()
    cli("train", "adv-ae", "--output_dir", folder, "--resume")
    # Adam turns another processor's rounding into as much as a step's length.
    torch.testing.assert_close(weights(folder), finished, atol=3e-4, rtol=0)


def test_an_export_rewrites_and_can_be_published(released):
    rewriter = Rewriter.from_pretrained(released / "export")
    result = rewriter.rewrite("The waiter was rude.", to="positive", min_confidence=0)
    assert [edit.old for edit in result.edits] == ["rude"]
    assert "model.onnx" in publish(released / "export", "user/name", dry_run=True)


def test_an_old_card_is_published_without_its_validation_texts(released):
    card = (released / "adv-ae/README.md").read_text()
    published = published_card(card, "user/name")
    assert "→" in card and "→" not in published and "## Examples" not in published
    assert "model='user/name'" in published and "## Limits and terms" in published
