import ast
import shutil
import zipfile

import pytest
from support import QUIET, ROOT, TINY, python

from hf_style.cli.train import METHODS

PACKAGE = ROOT / "hf_style"
LAYERS = [{"models"}, {"data", "tense"}, {"rewriting"}, {"metrics"}, {"training", "hub"}, {"cli"}]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield "." * node.level + (node.module or "")
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


@pytest.mark.parametrize("level", range(len(LAYERS) - 1))
def test_imports_run_one_way(level):
    above = {f"hf_style.{name}" for layer in LAYERS[level + 1 :] for name in layer}
    for folder in LAYERS[level]:
        for path in (PACKAGE / folder).rglob("*.py"):
            assert not above & {".".join(name.split(".")[:2]) for name in imports(path)}, path


def test_what_a_checkpoint_carries_stands_alone():
    for path in (PACKAGE / "models").glob("*.py"):
        banned = {"hf_style", "spacy", "lemminflect", "datasets"}
        banned |= {"torch", "transformers"} if path.name.startswith("processing_") else set()
        assert not banned & {name.split(".")[0] for name in imports(path)}, path


def test_training_needs_no_extra():
    blocked = "import sys; sys.modules.update(spacy=None, lemminflect=None, gradio=None)"
    methods = ", ".join(name.replace("-", "_") for name in METHODS)
    python("-c", f"{blocked}; from hf_style.training import {methods}")


def test_the_wheel_trains_and_rewrites_outside_the_checkout(tmp_path):
    source = tmp_path / "source"
    shutil.copytree(PACKAGE, source / "hf_style", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    python("-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, source)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        wanted = {p.relative_to(source).as_posix() for p in source.glob("hf_style/**/*.*")}
        assert wanted <= set(wheel.namelist())
    argv = [str(part) for part in ["train", "adv-ae", "--data", "demo", *QUIET, *TINY]]
    program = f"""
import hf_style.cli
assert hf_style.__file__.startswith({str(tmp_path)!r})
hf_style.cli.main({argv})
hf_style.cli.main(["rewrite", "--model", "runs/adv-ae", "--to", "positive", "Room 12 was bad."])
hf_style.cli.main(["rewrite", "--to", "past", "She walks."])
"""
    done = python("-c", program, cwd=tmp_path, env={"PYTHONPATH": str(tmp_path / "site")})
    assert "12" in done.stdout and done.stdout.endswith("She walked.\n")
