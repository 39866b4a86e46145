"""Train the judges, and score with them."""

import json
import subprocess
import sys

import pytest
import torch
from transformers import AutoTokenizer

from hf_style import cli
from hf_style.metrics import Fluency, TransferStrength
from hf_style.models.judges.configuration import JudgesConfig
from hf_style.models.judges.modeling import JudgesModel

SMALL = "--lm_width 32 --classifier_width 8 --classifier_embedding_width 16 --eval_steps 1000"
GOOD, BAD = "The waiter was very friendly.", "The waiter was very rude."


def train(folder, options):
    cli.main(["train", "judges", "--output_dir", str(folder), *options.split()])
    return folder


@pytest.fixture(scope="module")
def judges(tmp_path_factory):
    options = f"--data demo {SMALL} --max_steps 120 --n_common_words 30 --learning_rate 0.03"
    return train(tmp_path_factory.mktemp("run") / "judges", options)


def test_the_classifier_learns_the_styles(judges):
    result = TransferStrength(judges).compute(
        predictions=[GOOD, BAD, BAD, BAD], targets=["positive", "negative", "negative", "positive"]
    )
    assert result == {"transfer_strength": 75}


def test_the_language_model_prefers_words_in_order(judges):
    fluency = Fluency(judges)
    ordered, shuffled = (
        fluency.compute(predictions=[text])["fluency"]
        for text in (GOOD, "Very the . was waiter friendly")
    )
    assert ordered > -2.5
    assert shuffled < ordered - 1


def test_evaluate_adds_the_three_metrics(judges, tmp_path, capsys):
    (tmp_path / "vectors.txt").write_text("the 1 0\nfriendly 0 1\n. 1 1\n! 1 2\n")
    for label, text in enumerate([GOOD, BAD]):
        (tmp_path / f"fixed.{label}").write_text(f"{text}\n" * 100)
    options = [f"--judges={judges}", f"--vectors={tmp_path / 'vectors.txt'}"]
    options += ["--metrics=transfer_strength,content_preservation,fluency", "--json"]
    cli.main(["evaluate", "--data=demo", f"--outputs={tmp_path / 'fixed'}", *options])
    result = json.loads(capsys.readouterr().out)
    fixed, copy = result["systems"].values()
    assert fixed["transfer_strength"] == 100
    assert copy["transfer_strength"] < 5
    assert fixed["content_preservation"] < copy["content_preservation"] == pytest.approx(1)
    assert "|judges:judges@" in result["signature"]
    assert "Random pairs" in result["notes"][-1]


def test_typed_text_has_the_tokens_of_yelp(judges):
    backend = AutoTokenizer.from_pretrained(judges, trust_remote_code=False).backend_tokenizer
    text = backend.normalizer.normalize_str("I don't pay $4.50, it's well-done...")
    words = [word for word, _ in backend.pre_tokenizer.pre_tokenize_str(text)]
    assert " ".join(words) == "i do n't pay $ _num_ , it 's well-done ..."


def test_the_checkpoint_loads_without_the_package(judges, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_MODULES_CACHE", str(tmp_path))
    script = f"""
import sys; sys.modules["hf_style"] = None
from transformers import AutoModel, AutoTokenizer
model = AutoModel.from_pretrained({str(judges)!r}, trust_remote_code=True)
tokenizer = AutoTokenizer.from_pretrained({str(judges)!r}, trust_remote_code=True)
lm = model.language_model
print(lm.lm_head.weight is lm.embed_tokens.weight)
print(model(**tokenizer([{GOOD!r}, {BAD!r}], return_tensors="pt")).logits.argmax(-1).tolist())
"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert printed.stdout.splitlines() == ["True", "[1, 0]"], printed.stderr


def test_padding_changes_neither_judge():
    torch.manual_seed(0)
    model = JudgesModel(JudgesConfig(vocab_size=9, lm_width=4)).eval()
    style = torch.tensor([1])
    plain = model(torch.tensor([[1, 5, 6, 2]]), style_ids=style)
    padded = model(torch.tensor([[1, 5, 6, 2, 0, 0]]), style_ids=style)
    torch.testing.assert_close(padded.logits, plain.logits)
    torch.testing.assert_close(padded.loss, plain.loss)


@pytest.mark.parametrize("n_common_words", [0, 5, 100])
def test_training_and_scoring_use_one_distribution(n_common_words):
    torch.manual_seed(0)
    config = JudgesConfig(vocab_size=9, lm_width=4, n_common_words=n_common_words)
    model = JudgesModel(config).language_model.eval()
    ids = torch.tensor([[1, 4, 5, 8, 2]])
    logits = model(ids[:, :-1]).logits[0]
    expected = torch.nn.functional.cross_entropy(logits, ids[0, 1:], reduction="sum")
    torch.testing.assert_close(model.total_loss(ids, torch.ones_like(ids)), expected)


def test_the_thesis_preset_starts_from_word_vectors(tmp_path):
    vectors = tmp_path / "vectors.txt"
    vectors.write_text("good 1 2 3\nbad -2 -4 -6\n")
    options = f"--data demo --preset thesis --vectors {vectors} --max_steps 1 --learning_rate 0"
    folder = train(tmp_path / "judges", f"{options} --max_train_examples 200")
    model = JudgesModel.from_pretrained(folder)
    ids = AutoTokenizer.from_pretrained(folder, trust_remote_code=False).get_vocab()
    good, bad = model.classifier.embed_tokens.weight[[ids["good"], ids["bad"]]]
    torch.testing.assert_close(good / good[0], torch.tensor([1.0, 2, 3]))
    torch.testing.assert_close(bad, -2 * good)
    assert (model.classifier.gru.hidden_size, model.language_model.lstm.num_layers) == (73, 2)


def test_parallel_data_teaches_the_target_style_too(tmp_path):
    rows = [f"He walks {n} miles.,He walked {n} miles.,present,past" for n in range(40)]
    data = tmp_path / "pairs.csv"
    data.write_text("\n".join(["source,target,source_tense,target_tense", *rows]))
    folder = train(tmp_path / "judges", f"--data {data} {SMALL} --max_steps 30 --learning_rate .03")
    result = TransferStrength(folder).compute(
        predictions=["He walks 90 miles.", "He walked 90 miles."], targets=["present", "past"]
    )
    assert result == {"transfer_strength": 100}
