"""Many texts: repeats, processes and datasets."""

import pickle

import pytest
from datasets import ClassLabel, Dataset, DatasetDict
from support import Scripted

from hf_style import Rewriter, UserError
from hf_style.rewriting import rewriter as rewriter_module
from hf_style.rewriting import workers


@pytest.fixture(scope="module")
def tense():
    return Rewriter.from_pretrained("tense")


def test_a_repeated_text_is_rewritten_once_and_each_gets_its_own_result():
    engine = Scripted(str.upper)
    results = list(Rewriter(engine).rewrite_many(["a cat", "a dog"] * 3000, to="new"))
    assert [result.text for result in results] == ["A CAT", "A DOG"] * 3000
    assert len(engine.seen) == 2
    results[0].edits.clear()
    assert results[2].changed


def test_processes_give_the_same_results_in_order(tense, monkeypatch):
    monkeypatch.setattr(rewriter_module, "MIN_CHARACTERS_TO_SHARE", 10)
    monkeypatch.setattr("hf_style.rewriting.repeats.TEXTS_AT_ONCE", 7)
    monkeypatch.setattr(workers, "LONG_TEXT", 100)
    texts = [f"She opens box {number}." for number in range(60)]
    texts.insert(30, "Baker, Holt & Sons (2019–2022)\n- Manage a team\n\n" + " ".join(texts))
    pools = []
    start = workers.worker_pool
    monkeypatch.setattr(workers, "worker_pool", lambda *a: pools.append(a) or start(*a))
    shared = list(tense.rewrite_many(texts, to="past", num_proc=2))
    assert pools and shared == list(tense.rewrite_many(texts, to="past"))
    assert "Managed a team" in shared[30].text


def test_a_rewriter_is_pickled_by_name(tense):
    stored = pickle.dumps(tense)
    assert len(stored) < 1000 and pickle.loads(stored).rewrite("I go.", to="past").text == "I went."


def test_map_takes_a_target_for_each_row(tense):
    rows = {"text": ["She runs.", "He ran.", None, "We ate."], "target": [0, 1, 0, 0]}
    data = Dataset.from_dict(rows).cast_column("target", ClassLabel(names=["past", "present"]))
    wanted = ["She ran.", "He runs.", None, "We ate."]
    mapped = tense.map(DatasetDict(train=data), to_column="target", num_proc=2)["train"]
    assert list(mapped["rewrite"]) == wanted
    assert list(mapped["changed"]) == [True, True, False, False]
    streamed = tense.map(data.to_iterable_dataset(), to_column="target")
    assert [row["rewrite"] for row in streamed] == wanted
    with pytest.raises(UserError, match="no column 'body'; it has text"):
        tense.map(data, to="past", column="body")
    with pytest.raises(UserError, match="already has"):
        tense.map(mapped, to="past")


def test_datasets_caches_a_map(tense, tmp_path):
    Dataset.from_dict({"text": ["She runs."]}).save_to_disk(tmp_path)
    data = Dataset.load_from_disk(tmp_path)
    first = tense.map(data, to="past").cache_files
    assert first and Rewriter.from_pretrained("tense").map(data, to="past").cache_files == first
    assert tense.map(data, to="future").cache_files != first
