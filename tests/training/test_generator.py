import csv
import json
import shutil

import pytest
import torch
from support import refusal, train
from tiny_bases import PAIRS, save_tiny_base

from hf_style import Rewriter
from hf_style.models.generator import conversion
from hf_style.models.generator.modeling import GeneratorModel

INFORMAL, FORMAL = map(list, zip(*PAIRS[:8], strict=True))


def table(path, rows):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


@pytest.fixture(scope="module", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        cache = tmp_path_factory.mktemp("assets")
        patch.setattr("hf_style.models.generator.runtime.cached_assets_path", lambda *_: cache)
        yield


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    return save_tiny_base(tmp_path_factory.mktemp("base"))


@pytest.fixture(scope="module")
def pairs(tmp_path_factory):
    return table(tmp_path_factory.mktemp("data") / "pairs.csv", [("informal", "formal"), *PAIRS])


@pytest.fixture(scope="module")
def trained(tmp_path_factory, base, pairs):
    flags = ["--base", base, "--lora_rank", 0, "--max_steps", 160, "--learning_rate", 6e-3]
    flags += ["--eval_steps", 0.99]
    return train("generator", tmp_path_factory.mktemp("generator"), *flags, data=pairs)


def texts(rewriter, sources, to):
    return [result.text for result in rewriter.rewrite_many(sources, to=to)]


@pytest.mark.parametrize("backend", [None, "torch"])
def test_it_learns_both_directions_with_their_capitals(trained, backend):
    rewriter = Rewriter.from_pretrained(trained, backend=backend)
    assert texts(rewriter, INFORMAL, "formal") == FORMAL
    assert texts(rewriter, FORMAL, "informal") == INFORMAL


def test_it_is_converted_once(trained, monkeypatch):
    Rewriter.from_pretrained(trained)
    monkeypatch.setattr(conversion, "convert", lambda *_, **__: pytest.fail("converted again"))
    assert texts(Rewriter.from_pretrained(trained), INFORMAL[:1], "formal") == FORMAL[:1]


def test_the_pipeline_loads_it_and_the_card_quotes_no_pair(trained):
    from transformers import pipeline

    rewrite = pipeline("style-transfer", model=str(trained), trust_remote_code=True)
    assert rewrite(INFORMAL[0], to="formal")["text"] == FORMAL[0]
    card = (trained / "README.md").read_text()
    assert not any(side in card for pair in PAIRS for side in pair)


@pytest.mark.parametrize("causal", [False, True])
def test_adapters_resume_and_merge_to_the_same_model(tmp_path, pairs, causal):
    base = save_tiny_base(tmp_path / "base", causal)
    flags = ["--base", base, "--lora_rank", 2, "--max_steps", 4, "--eval_steps", 2]
    flags += ["--max_tokens", 24, "--learning_rate", 0.01]
    run = train("generator", tmp_path / "run", *flags, data=pairs)
    model = GeneratorModel.from_pretrained(run)
    assert (run / "model.safetensors").stat().st_size < (
        base / "model.safetensors"
    ).stat().st_size / 4

    shutil.rmtree(run / "checkpoint-4")
    resumed = GeneratorModel.from_pretrained(train("generator", run, "--resume", data=pairs))
    resumed.merge_adapters()
    batch = model.batch([([0, 9, 8, 7, 2], [5, 6, 2]), ([0, 9, 2], [5, 2])])
    logits = model.answer_logits(**batch)
    assert torch.allclose(logits, resumed.answer_logits(**batch), atol=1e-4)
    alone = model.answer_logits(**model.batch([([0, 9, 2], [5, 2])]))
    assert torch.allclose(logits[1, :2], alone[0], atol=1e-4)  # padding changes nothing


def test_a_verifier_learns_from_verdicts_and_is_saved_with_its_generator(tmp_path, trained, base):
    rows = [("style", "source", "candidate", "right")]
    for informal, formal in PAIRS:
        rows += [("formal", informal, formal, "no" if "poor" in formal else "yes")]
        rows += [("formal", informal, informal, "no"), ("formal", formal, formal, "yes")]
    flags = ["--generator", trained, "--base", base, "--lora_rank", 0, "--max_steps", 100]
    flags += ["--learning_rate", 4e-3, "--eval_steps", 0.99]
    run = train("verifier", tmp_path / "run", *flags, data=table(tmp_path / "verdicts.csv", rows))
    assert json.loads((run / "config.json").read_text())["has_verifier"]
    sources = ["thx for the plan", "Thank you for the plan."]
    confidences = []
    for backend in (None, "torch"):
        rewriter = Rewriter.from_pretrained(run, backend=backend)
        assert texts(rewriter, sources, "formal") == [sources[1]] * 2
        assert rewriter.rewrite("the plan is meh", to="formal").text != "The plan is poor."
        confidences.append(rewriter.rewrite(sources[0], to="formal").confidence)
    assert confidences[0] == pytest.approx(confidences[1], abs=0.03)


def test_a_run_goes_on_from_another(tmp_path, trained, pairs):
    flags = ["--start_from", trained, "--max_steps", 1, "--learning_rate", 1e-6]
    run = train("generator", tmp_path / "run", *flags, data=pairs)
    assert texts(Rewriter.from_pretrained(run, backend="torch"), INFORMAL, "formal") == FORMAL


def test_mistakes_are_named(tmp_path, capsys, trained, base):
    output = ["--output_dir", tmp_path / "run"]
    assert "--data" in refusal(capsys, "train", "generator", *output)
    unpaired = ["--data", "demo", "--base", base]
    assert "has no pairs" in refusal(capsys, "train", "generator", *unpaired, *output)
    rows = [("style", "source", "candidate", "right"), ("formal", "a", "b", "maybe")]
    flags = ["--generator", trained, "--data", table(tmp_path / "verdicts.csv", rows)]
    assert "data row 1" in refusal(capsys, "train", "verifier", *flags, *output)
