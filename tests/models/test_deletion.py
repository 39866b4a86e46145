import datasets
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import QUIET, SMALL, TINY, cli, demo_flips, refusal, train

from hf_style import Rewriter
from hf_style.core.options import RewriteOptions
from hf_style.corpora.demo import STYLES, demo_splits
from hf_style.corpora.salience import count_ngrams
from hf_style.metrics.heatmaps import heat_map
from hf_style.models.ngrams.counts import FlatWords
from hf_style.models.transformer.salience import deletion_count
from hf_style.rewriting.engines import load_engine
from hf_style.training import pairs

TEXT = "The soup was cold and the waiter was rude."
POSITIVE = RewriteOptions(to="positive")


def deleted(folder, text, **options):
    engine = load_engine(folder)
    options = RewriteOptions(to="positive", **options)
    return " ".join(engine.model.source_keys(engine.codec, [engine.codec.keys(text)], options)[0])


def test_salience_is_the_smoothed_count_ratio():
    rows = [line.split() for line in ["not good"] * 5 + ["good"] * 9 + ["not bad"]]
    table = count_ngrams(rows, [0] * 5 + [1] * 10, 2, max_size=2)
    words, negative = FlatWords([["not", "good", "zebra"]]), np.array([0])
    assert table.salience(words, negative, 1).tolist() == [6 / 2, 6 / 10, 1]
    assert table.salience(words, negative, 2).tolist() == [6, 1, 0]
    assert table.salient_words(words, negative, 2.5, 2).tolist() == [True, True, False]
    assert table.salient_words(words, negative, 2.5, 1).tolist() == [True, False, False]


@given(
    st.lists(
        st.tuples(st.lists(st.sampled_from("abc"), max_size=6), st.integers(0, 2)), min_size=1
    ),
    st.lists(st.sampled_from("abc"), min_size=1, max_size=3),
)
def test_counts_match_a_plain_count(corpus, ngram):
    table = count_ngrams(*zip(*corpus, strict=True), 3, max_size=3)
    expected = [0, 0, 0]
    for row, label in corpus:
        expected[label] += sum(row[at : at + len(ngram)] == ngram for at in range(len(row)))
    assert table.lookup(FlatWords([ngram]).ngrams(len(ngram))[1])[0].tolist() == expected


def test_k_follows_the_length():
    assert [deletion_count(length) for length in (1, 4, 5, 7, 8, 30)] == [1, 1, 2, 2, 3, 3]


def test_the_default_deletes_until_the_classifier_lets_go(deletion_run):
    assert deleted(deletion_run, TEXT) == "the soup was <del> and the waiter was <del> ."
    assert "<del>" not in deleted(deletion_run, "The soup was hot.")
    assert "<del>" not in deleted(deletion_run, TEXT, strength=0)
    flipped, kept = demo_flips(Rewriter.from_pretrained(deletion_run))
    assert flipped > 0.9 and kept > 0.9


def test_gradient_salience_finds_the_sentiment(tmp_path):
    flags = ["--preset", "gradient", "--max_steps", 150, "--max_train_examples", 4000]
    folder = train("delete", tmp_path, *TINY, *flags)
    texts = [f"The {own}" for own in ("soup was cold", "waiter was rude", "steak was dry")]
    assert sum(deleted(folder, text).endswith("was <del>") for text in texts) >= 2


@pytest.mark.parametrize(
    "flags", [["--preset", "random"], ["--preset", "gradient", "--salience", "sal3"]]
)
def test_a_sentence_loses_k_words_whatever_its_batch(tmp_path, flags):
    engine = load_engine(train("delete", tmp_path, *TINY, *flags))
    rows = [engine.codec.keys(text) for text in (TEXT, "Bad soup.")]
    together = engine.model.source_keys(engine.codec, rows, POSITIVE)
    assert [row.count("<del>") for row in together] == [3, 1]
    assert together[1:] == engine.model.source_keys(engine.codec, rows[1:], POSITIVE)


def test_the_statistical_table_is_saved_with_the_model(tmp_path):
    flags = ["--preset", "statistical-15", "--max_train_examples", 8000, "--max_ngram", 1]
    folder = train("delete", tmp_path, *TINY, *flags)
    assert deleted(folder, TEXT) == "the soup was <del> and the waiter was <del> ."


def test_the_heat_map(deletion_run, tmp_path):
    drawn = heat_map(load_engine(deletion_run), TEXT, POSITIVE)
    assert {drawn.columns[at] for at in drawn.values[0].argsort()[-2:]} == {"[cold]", "[rude]"}
    output = tmp_path / "map.png"
    cli("heatmap", "--model", deletion_run, "--to", "positive", "--output", output, "$\\x$ bad")
    assert output.read_bytes().startswith(b"\x89PNG")


def test_back_translation_learns_from_generated_to_real(deletion_run, tmp_path):
    flags = ["--teacher", deletion_run, "--max_steps", 200, "--max_pairs", 2000]
    folder = train("backtranslate", tmp_path, *SMALL, *flags)
    flipped, kept = demo_flips(Rewriter.from_pretrained(folder))
    assert flipped > 0.85 and kept > 0.9
    real = dict(zip(*demo_splits()["train"].values(), strict=True))
    rows = datasets.load_dataset(str(folder / "pairs"))["train"]
    assert len(rows) == 2000
    assert all(
        STYLES[real[row["target"]]] == row["target_style"] != row["source_style"] for row in rows
    )


def test_pair_generation_resumes_at_the_shard_where_it_stopped(deletion_run, tmp_path, monkeypatch):
    monkeypatch.setattr(pairs, "SHARD_ROWS", 40)
    calls, rewritten = [], pairs._rewritten

    def interrupted_once(*args):
        calls.append(args[1]["text"][0])
        if len(calls) == 3:
            raise KeyboardInterrupt
        return rewritten(*args)

    monkeypatch.setattr(pairs, "_rewritten", interrupted_once)
    with pytest.raises(SystemExit):
        train("backtranslate", tmp_path, *TINY, "--teacher", deletion_run)
    cli("train", "backtranslate", "--output_dir", tmp_path, "--resume")
    assert calls[2] == calls[3] and len(set(calls)) == len(calls) - 1
    assert len(set(datasets.load_dataset(str(tmp_path / "pairs"))["train"]["target"])) == 96


def test_a_teacher_must_know_the_styles(deletion_run, tmp_path, capsys):
    argv = ["train", "backtranslate", "--data", "demo", "--output_dir", tmp_path, *QUIET]
    message = refusal(capsys, *argv, "--teacher", deletion_run, "--label_names", "sad", "glad")
    assert "'sad'" in message and not any(tmp_path.iterdir())
