import re
from itertools import product

import pytest
from loopback_hub import hub_handler
from support import QUIET, ROOT, TINY, cli, python, refusal, serving

from hf_style import UserError
from hf_style.cli import dataset


@pytest.fixture
def hub(tmp_path):
    repositories = {}
    with serving(hub_handler(repositories)) as url:
        env = {"HF_ENDPOINT": url, "HF_TOKEN": "dummy", "HF_HUB_DISABLE_XET": "1"}
        yield repositories, {**env, "HF_HOME": str(tmp_path / "home"), "HF_HUB_OFFLINE": "0"}


def test_a_pushed_model_runs_its_own_card(hub, tmp_path):
    repositories, env = hub
    argv = ["train", "adv-ae", "--data", "demo", "--output_dir", "mine", *QUIET, *TINY]
    python("-m", "hf_style", *argv, "--push_to_hub", "--private", env=env, cwd=tmp_path)
    published = repositories["user/mine"]
    assert published["private"]
    assert not [name for name in published["files"] if "/" in name or name == "run.json"]
    example = re.search("```python\n(.*?)```", published["files"]["README.md"].decode(), re.S)[1]
    assert "'user/mine'" in example
    same = (
        "hf_style.Rewriter.from_pretrained('{}').rewrite('The soup is cold.', to='positive').text"
    )
    program = f"{example}import hf_style\n" + "".join(
        f"print({same.format(model)})\n" for model in ("user/mine", tmp_path / "mine")
    )
    lines = python("-c", program, env=env).stdout.splitlines()
    assert len(lines) == 3 and len(set(lines)) == 1


def test_a_pushed_dataset_loads_by_its_name(hub, tmp_path):
    for split, label in product(("train", "dev", "test"), (0, 1)):
        (tmp_path / f"sentiment.{split}.{label}").write_text(f"a {split} line of {label} .\n")
    argv = ["--data_dir", tmp_path, "--output_dir", tmp_path / "reviews", "--push_to_hub"]
    python(ROOT / "dataset_scripts/yelp.py", *argv, env=hub[1])
    program = "import datasets; print(datasets.load_dataset('user/reviews')['test'][1]['text'])"
    assert python("-c", program, env=hub[1]).stdout == "a test line of 1 .\n"


def test_a_dataset_script_wants_its_token_first(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.get_token", lambda: None)
    with pytest.raises(UserError, match="HF_TOKEN"):
        dataset.main(["tense", str(tmp_path / "x"), "--sources", "none.txt", "--push_to_hub"])


def test_a_failed_upload_says_how_to_try_again(hub, deletion_run):
    done = python("-m", "hf_style", "publish", deletion_run, "user/full", env=hub[1], check=False)
    assert done.returncode == 2 and "Try again with: hf-style publish" in done.stderr


def test_a_missing_token_is_reported_before_training(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("huggingface_hub.get_token", lambda: None)
    argv = ["train", "adv-ae", "--data", "demo", "--output_dir", tmp_path / "run", "--push_to_hub"]
    assert "HF_TOKEN" in refusal(capsys, *argv)
    assert not (tmp_path / "run").exists()


def test_a_dry_run_lists_the_files(deletion_run, tmp_path, capsys):
    cli("publish", deletion_run, "user/name", "--dry-run")
    names = capsys.readouterr().out.split()
    assert {"README.md", "model.safetensors", "hf_style_models_transformer_deletion.py"} <= set(
        names
    )
    assert "no finished model" in refusal(capsys, "publish", tmp_path, "user/name", "--dry-run")
