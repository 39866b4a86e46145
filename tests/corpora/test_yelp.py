import http.server
from functools import partial

import datasets
import pytest
from support import ROOT, python, serving

from hf_style import UserError
from hf_style.corpora.yelp import REFERENCES, REPOSITORIES, load_yelp
from hf_style.corpora.yelp_folder import write_yelp


def write_splits(folder, splits):
    folder.mkdir(parents=True, exist_ok=True)
    for name, lines in splits.items():
        for label in "01":
            (folder / f"{name}.{label}").write_text("".join(f"{x} {label} .\n" for x in lines))


@pytest.fixture
def github(tmp_path):
    """The three repositories at their pinned commits."""
    site = tmp_path / "site"
    shen = {"train": ["t", "shen test", "li test"], "dev": ["d", "li test"], "test": ["shen test"]}
    li = {"train": ["t", "shen test", "li test"], "dev": ["d"], "test": ["li test"]}
    for config, splits in (("shen", shen), ("li", li)):
        files = {f"sentiment.{split}": lines for split, lines in splits.items()}
        write_splits(site / REPOSITORIES[config] / "data/yelp", files)
    write_splits(site / REFERENCES, {f"reference{n}": [f"ref{n}"] for n in range(4)})
    (site / REFERENCES / "reference2.0").write_bytes(b"ref2 \xa1\xaf")
    with serving(partial(http.server.SimpleHTTPRequestHandler, directory=site)) as url:
        yield url


@pytest.mark.parametrize("config", ["li", "shen"])
def test_a_download_leaks_no_test_sentence_of_either_config(github, config):
    splits = load_yelp(config, base_url=github)
    assert splits["train"]["text"] == ["t 0 .", "t 1 ."]
    assert splits["validation"]["text"] == ["d 0 .", "d 1 ."]
    assert splits["test"]["text"] == [f"{config} test 0 .", f"{config} test 1 ."]
    assert splits["train"].features["label"].names == ["negative", "positive"]


def test_the_folder_opens_with_both_configs_and_the_references(github, tmp_path):
    write_yelp(str(tmp_path / "out"), base_url=github)
    test = datasets.load_dataset(str(tmp_path / "out"))["test"]
    assert test[1]["references"] == [f"ref{n} 1 ." for n in range(4)]
    assert test[0]["references"][2].startswith("ref2")
    assert datasets.load_dataset(str(tmp_path / "out"), "shen")["test"][0]["references"] == []


def test_a_failed_download_names_the_way_out(github):
    with pytest.raises(UserError, match="Couldn't download.*--data demo"):
        load_yelp(base_url=f"{github}/missing")


def test_a_local_copy_is_read_afresh(tmp_path):
    for word in ("old", "new"):
        write_splits(tmp_path, {"sentiment.train": [word, "held"], "sentiment.test": ["held"]})
        assert load_yelp(data_dir=str(tmp_path))["train"]["text"] == [f"{word} 0 .", f"{word} 1 ."]


def test_the_script(tmp_path):
    write_splits(tmp_path / "in", {"sentiment.train": ["a"], "sentiment.test": ["b"]})
    python(
        ROOT / "dataset_scripts/yelp.py", "--data_dir", "in", "--output_dir", "out", cwd=tmp_path
    )
    assert datasets.load_dataset(str(tmp_path / "out"))["test"]["text"] == ["b 0 .", "b 1 ."]
