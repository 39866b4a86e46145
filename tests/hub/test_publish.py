"""Publishing, with the real client and a loopback server."""

import json
import re
import runpy
import shutil

import datasets
import pytest
from huggingface_hub import constants
from loopback_hub import REQUEST_ID, hub_handler
from support import QUIET, ROOT, TINY, cli, python, refusal, serving, train

from hf_style import pretrained_path
from hf_style.corpora.folders import write_dataset_folder
from hf_style.hub.eval_results import dataset_type


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """The repositories. This process and its children talk only to the loopback server."""
    repositories = {}
    with serving(hub_handler(repositories)) as url:
        env = {"HF_ENDPOINT": url, "HF_TOKEN": "dummy", "HF_HUB_DISABLE_XET": "1"}
        env |= {"HF_HOME": str(tmp_path / "home"), "HF_HUB_OFFLINE": "0"}
        for name, value in env.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setattr(constants, "ENDPOINT", url)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_XET", True)
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.chdir(tmp_path)
        yield repositories


@pytest.fixture
def model(tmp_path):
    """As much of one as `publish` reads."""
    (folder := tmp_path / "model").mkdir()
    for name, content in {"config.json": "{}", "model.safetensors": "", "README.md": "#"}.items():
        (folder / name).write_text(content)
    return folder


def example_of(card):
    return re.search("```python\n(.*?)```", card, re.S)[1]


def write_dataset(folder, **words):
    configs = {
        name: {"train": datasets.Dataset.from_dict({"text": [word]})}
        for name, word in words.items()
    }
    write_dataset_folder(folder, configs, card_body="", card_data={})


def test_what_is_published_loads_and_holds_no_private_text(hub, tmp_path):
    rows = (
        f"Patient Q{n}x on 555-01{n % 2}9 felt {mood}.,{mood}\n"
        for n in range(20)
        for mood in ("sad", "glad")
    )
    (tmp_path / "ward-seven.csv").write_text("text,label\n" + "".join(rows))
    train("adv-ae", "runs/mine", *TINY, "--push_to_hub", "--private", data="ward-seven.csv")
    files = hub["user/mine"]["files"]
    assert hub["user/mine"]["private"] and not [n for n in files if "/" in n or n == "run.json"]
    for secret in ("Patient Q", "555-", "ward-seven", str(tmp_path)):
        assert not [name for name, content in files.items() if secret.encode() in content]

    runpy.run_path(str(ROOT / "recipes/publish.py"))["main"](["user", "--only", "sentiment"])
    bundled = hub["user/hf-style-sentiment"]
    largest = max(pretrained_path("sentiment").iterdir(), key=lambda path: path.stat().st_size)
    assert bundled["lfs"] == {largest.name}
    assert bundled["files"][largest.name] == largest.read_bytes()

    write_dataset(tmp_path / "words", only="hello")
    cli("publish", "words", "user/words")

    local, published = (tmp_path / "runs/mine/README.md").read_text(), files["README.md"].decode()
    assert "'runs/mine'" in local and "'user/mine'" in published and "runs/mine" not in published
    program = f"""
import sys
sys.modules["hf_style"] = None
{example_of(local)}{example_of(published)}
rewrite = pipeline("style-transfer", model="user/hf-style-sentiment", trust_remote_code=True)
print(rewrite("The waiter was rude.", to="positive")["edits"][0]["old"])
del sys.modules["hf_style"]
{example_of(bundled["files"]["README.md"].decode())}
print(Rewriter.from_pretrained("user/mine").rewrite("The soup is cold.", to="sad").text)
import datasets
print(datasets.load_dataset("user/words")["train"][0]["text"])
"""
    first, second, edited, positive, third, word = python("-c", program).stdout.splitlines()
    assert first == second == third and (edited, word) == ("rude", "hello")
    assert positive.startswith("The soup is ") and "cold" not in positive


def test_examples_go_in_a_card_only_when_asked_for(tmp_path):
    card = train("adv-ae", tmp_path, *TINY, "--card_examples") / "README.md"
    assert "→ [positive]" in card.read_text()


def test_a_rebuilt_dataset_leaves_no_stale_config(hub, tmp_path):
    for words in ({"old": "a", "kept": "b"}, {"kept": "c"}):
        write_dataset(tmp_path / "words", **words)
        cli("publish", "words", "user/words")
    assert set(hub["user/words"]["files"]) == {"README.md", "kept/train.parquet"}
    assert not (tmp_path / "words/old").exists()


def test_local_paths_stay_local(hub, model, capsys):
    (model / "config.json").write_text(json.dumps({"inner": {"_name_or_path": "/home/me/bart"}}))
    cli("publish", model, "user/model")
    assert json.loads(hub["user/model"]["files"]["config.json"]) == {"inner": {}}
    for path in ("/home/me/bart", r"C:\Users\me\bart"):
        (model / "config.json").write_text(json.dumps({"base": path}))
        assert "under 'base'" in refusal(capsys, "publish", model, "user/model")


@pytest.mark.parametrize(
    ("name", "card", "reason"),
    [("full", "#", "over quota (HTTP 403)"), ("a", "---\nlicense: bogus\n---\n", "must be known")],
)
def test_a_failed_upload_gives_its_reason(hub, model, capsys, name, card, reason):
    (model / "README.md").write_text(card)
    message = refusal(capsys, "publish", model, f"user/{name}")
    assert reason in message and REQUEST_ID not in message
    assert "Try again with: hf-style publish" in message


@pytest.mark.parametrize(
    ("token", "flags", "reason"),
    [
        (None, [], "HF_TOKEN"),
        ("read", [], "read-only"),
        ("write", ["--hub_model_id", "other/new"], "can't write to other"),
        ("write", ["--hub_model_id", "other/taken"], "not yours"),
        ("write", ["--hub_model_id", "user/taken", "--private"], "is public"),
    ],
)
def test_write_access_is_checked_before_any_work(hub, capsys, monkeypatch, token, flags, reason):
    hub |= {f"{owner}/taken": {"private": False, "files": {}} for owner in ("user", "other")}
    monkeypatch.setenv("HF_TOKEN", token or "")
    monkeypatch.setattr("huggingface_hub.get_token", lambda: token)
    for argv in (["train", "adv-ae", *QUIET, "--data"], ["dataset", "tense", "--sources"]):
        argv += ["none.csv", "--output_dir", "run", "--push_to_hub", *flags]
        assert reason in refusal(capsys, *argv)
    assert len(hub) == 2


def test_a_dry_run_lists_the_files(hub, model, capsys):
    for name in ("run.json", "notes.py", "hf_style_core_edits.py"):
        (model / name).touch()
    cli("publish", model, "user/name", "--dry-run")
    listed = capsys.readouterr().out.split()
    assert listed == ["README.md", "config.json", "hf_style_core_edits.py", "model.safetensors"]
    shutil.rmtree(model)
    assert "no finished model" in refusal(capsys, "publish", model, "user/name", "--dry-run")

    script = runpy.run_path(str(ROOT / "recipes/publish.py"))
    script["main"](["user", "--dry-run"])
    names = [line.partition(":")[0] for line in capsys.readouterr().out.splitlines()]
    assert names == [f"user/hf-style-{name}" for name in (*script["MODELS"], *script["CORPORA"])]
    assert not hub


@pytest.mark.parametrize(
    "name", ["my reviews (2).csv", "données", "评论", "a.b/c", "owner/name.v2"]
)
def test_a_datasets_type_is_one_that_the_hub_accepts(name):
    assert re.fullmatch(r"(?:[\w-]+/)?[\w.-]+", dataset_type(name), re.ASCII)
    assert dataset_type("owner/name.v2") == "owner/name.v2"
