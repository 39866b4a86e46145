from itertools import product

import numpy as np
import openpyxl
import pytest
import torch
from support import QUIET, history, refusal, train, weights

from hf_style import Rewriter
from hf_style.core.options import RewriteOptions
from hf_style.metrics.heatmaps import heat_map
from hf_style.rewriting.engines import load_engine
from hf_style.training.run_folder import last_step

VERBS = {"walks": "walked", "runs": "ran", "is": "was", "doesn't go": "didn't go", "sits": "sat"}
SUBJECTS = ["She", "He", "The dog", "My aunt", "Our old cat", "A child"]
PLACES = ["home", "outside", "in the park", "by the river", "up the hill", "there"]
HELD_OUT = ("My aunt", "runs", "by the river")
FLAGS = ["--hidden_size", 48, "--per_device_train_batch_size", 32, "--learning_rate", 0.01]
BRIEF = ["--hidden_size", 8, "--attention_size", 4, "--max_steps", 2, "--eval_steps", 2]


@pytest.fixture(scope="module")
def workbook(tmp_path_factory):
    book = openpyxl.Workbook()
    book.active.append(["Present", "Past"])
    for subject, verb, place in product(SUBJECTS, VERBS, PLACES):
        if (subject, verb, place) != HELD_OUT:
            book.active.append([f"{subject} {own} {place}." for own in (verb, VERBS[verb])])
    path = tmp_path_factory.mktemp("pairs") / "pairs.xlsx"
    book.save(path)
    return path


@pytest.fixture(scope="module")
def run(workbook, tmp_path_factory):
    flags = [*FLAGS, "--max_steps", 300, "--eval_steps", 150]
    return train("tense-lstm", tmp_path_factory.mktemp("lstm"), *flags, data=workbook)


@pytest.mark.parametrize("beams", [1, 3])
def test_both_directions_on_an_unseen_sentence(run, beams):
    rewriter = Rewriter.from_pretrained(run)
    present, past = "My aunt runs by the  river.", "My aunt ran by the  river."
    assert rewriter.rewrite(present, to="past", num_beams=beams).text == past
    assert rewriter.rewrite(past, to="present", num_beams=beams).text == present


def test_typing_and_speech_survive(run):
    rewriter = Rewriter.from_pretrained(run)
    assert rewriter.rewrite("HE DOESN’T GO HOME.", to="past").text == "HE DIDN’T GO HOME."
    assert rewriter.rewrite('"She walks home."', to="past").text == '"She walks home."'


def test_the_run_leaves_curves_and_scores_beside_copying(run):
    assert (run / "accuracy.png").read_bytes().startswith(b"\x89PNG")
    card = (run / "README.md").read_text()
    assert "| validation exact match | 100.000 |" in card
    assert "| validation exact match of copying the input | 0.000 |" in card


def test_the_attention_map(run):
    drawn = heat_map(load_engine(run), "The dog sits outside.", RewriteOptions(to="past"))
    assert drawn.columns == ["the", "dog", "sits", "outside", ".", "</s>"]
    assert drawn.rows == ["the", "dog", "sat", "outside", ".", "</s>"]
    np.testing.assert_allclose(drawn.values.sum(1), 1, rtol=1e-5)
    looked_at = drawn.values @ np.arange(drawn.values.shape[1])
    assert looked_at[0] < looked_at[-2] - 1  # it moves along the sentence


def test_embeddings_start_from_vectors(workbook, tmp_path):
    vectors = {"dog": "1 0 0", "cat": "1 0.1 0", "park": "0 1 0", "hill": "0 1 0.1"}
    (tmp_path / "glove.txt").write_text("".join(f"{w} {v}\n" for w, v in vectors.items()))
    flags = ["--preset", "attention-glove", "--vectors", tmp_path / "glove.txt", *BRIEF]
    engine = load_engine(train("tense-lstm", tmp_path / "run", *flags, data=workbook))
    dog, cat, park = (
        engine.model.embedding.weight[engine.codec.ids(word)[0], 0] for word in list(vectors)[:3]
    )
    assert dog * cat > 0 > dog * park


def test_patience_stops_the_run_and_restores_the_best(workbook, tmp_path):
    flags = ["--preset", "plain", *BRIEF, "--max_steps", 400, "--patience", 2]
    folder = train("tense-lstm", tmp_path, *flags, "--learning_rate", 1, data=workbook)
    best = min((e for e in history(folder) if "eval_loss" in e), key=lambda e: e["eval_loss"])
    assert best["step"] < last_step(folder) < 400
    torch.testing.assert_close(weights(folder), weights(folder / f"checkpoint-{best['step']}"))


@pytest.mark.parametrize(("flag", "dtype"), [("--bf16", torch.bfloat16), ("--fp16", torch.float16)])
def test_lstms_stay_out_of_mixed_precision(workbook, tmp_path, flag, dtype):
    seen = {torch.nn.LSTM: set(), torch.nn.Linear: set()}

    def note(module, inputs, output):
        if type(module) in seen and module.training:
            seen[type(module)].add(output[0].dtype)

    with torch.nn.modules.module.register_module_forward_hook(note):
        train("tense-lstm", tmp_path, *BRIEF, flag, data=workbook)
    assert seen == {torch.nn.LSTM: {torch.float32}, torch.nn.Linear: {dtype}}


def test_letters_only_hides_digits_and_punctuation_and_gives_them_back(workbook, tmp_path):
    flags = [*FLAGS, "--max_steps", 150, "--eval_steps", 150, "--letters_only"]
    engine = load_engine(train("tense-lstm", tmp_path, *flags, data=workbook))
    text = "The dog sits in the park, 12!"
    assert engine.codec.keys(text) == ["the", "dog", "sits", "in", "the", "park"]
    assert Rewriter(engine).rewrite(text, to="past").text == "The dog sat in the park, 12!"


def test_unpaired_data_is_refused(tmp_path, capsys):
    argv = ["train", "tense-lstm", "--data", "demo", "--output_dir", tmp_path, *QUIET]
    assert "no pairs" in refusal(capsys, *argv)
