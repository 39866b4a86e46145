"""`hf_style.train`."""

import pytest
from datasets import ClassLabel, Dataset, DatasetDict

from hf_style import Rewriter, UserError
from hf_style.corpora.demo import STYLES, demo_splits
from hf_style.training.api import train
from hf_style.training.run_folder import last_step

QUIET = {"report_to": "none", "disable_tqdm": True, "bf16": False, "eval_steps": 1000}
TINY = {"hidden_size": 16, "intermediate_size": 16, "max_steps": 2, **QUIET}


@pytest.fixture(scope="module")
def reviews():
    rows = {name: cells[::200] for name, cells in demo_splits()["train"].items()}
    return Dataset.from_dict(rows).cast_column("label", ClassLabel(names=STYLES))


def test_a_dataset_trains_and_resumes_to_a_rewriter(reviews, tmp_path):
    splits = DatasetDict(train=reviews, validation=reviews.select([0, 39]))
    rewriter = train("adv_ae", splits, output_dir=tmp_path, **TINY)
    assert isinstance(rewriter, Rewriter) and rewriter.styles == STYLES
    assert "the author's own, 40 texts" in (tmp_path / "README.md").read_text()
    train("adv-ae", splits, output_dir=tmp_path, resume=True, max_steps=3)
    assert last_step(tmp_path) == 3


@pytest.mark.parametrize(
    ("method", "change", "keywords", "cause"),
    [
        ("judges", None, {}, "generator, .*editor"),
        ("delete", Dataset.to_list, {}, "not a list"),
        ("delete", lambda rows: rows.remove_columns("label"), {}, "^the dataset has no column"),
        ("delete", None, {"hiden_size": 8}, "Did you mean hidden_size"),
        ("delete", None, {"learning_rate": -1}, "at least 0"),
        ("editor", None, {"start_from": "sentiment", "label_names": STYLES[::-1]}, "and order"),
    ],
)
def test_mistakes(reviews, tmp_path, method, change, keywords, cause):
    with pytest.raises(UserError, match=cause):
        train(method, change(reviews) if change else reviews, output_dir=tmp_path, **keywords)
    assert not any(tmp_path.iterdir())


def test_it_goes_on_from_the_bundled_editor(tmp_path):
    things = ["drill", "kettle", "phone", "bike", "lamp", "sofa", "tent", "clock"]
    pairs = Dataset.from_dict(
        {
            "negative": [f"This {thing} is rubbish." for thing in things],
            "positive": [f"This {thing} is stonking." for thing in things],
        }
    )
    settings = {"max_steps": 30, "head_learning_rate": 5e-3, "quantize": True, **QUIET}
    rewriter = train("editor", pairs, output_dir=tmp_path, start_from="sentiment", **settings)
    taught, known = "This radio is rubbish.", "The waiter was rude."
    assert rewriter.rewrite(taught, to="positive").text == "This radio is stonking."
    assert "rude" not in rewriter.rewrite(known, to="positive").text
    assert not rewriter.rewrite("The train leaves at noon.", to="positive").changed
    assert "yelp-dataset-terms" in (tmp_path / "README.md").read_text()
