import ast
import shutil
import zipfile

import pytest
from support import QUIET, ROOT, TINY, python

PACKAGE = ROOT / "hf_style"
LAYERS = [
    *({"core"}, {"text"}, {"models"}, {"english"}),
    {"tense", "voice", "speech", "person", "tone"},
    *({"formats"}, {"chat"}, {"rewriting"}, {"corpora"}, {"metrics"}, {"hub"}, {"training"}),
    *({"web"}, {"cli"}),
]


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


def test_every_folder_has_a_layer_and_at_most_twenty_modules():
    folders = [path.parent for path in PACKAGE.rglob("__init__.py")]
    assert {f.name for f in folders if f.parent == PACKAGE} <= set().union(*LAYERS)
    assert [folder for folder in folders if len(list(folder.glob("*.py"))) > 20] == []


@pytest.mark.parametrize(
    "styles", ["past present", "negative positive", "a b", "direct reported", "he she"]
)
def test_the_code_of_a_checkpoint_stands_alone(tmp_path, styles):
    from hf_style.models.flatten import write_code

    paths = PACKAGE.glob("models/*/modeling.py")
    write_code(
        [f"hf_style.models.{path.parent.name}.modeling" for path in paths], styles.split(), tmp_path
    )
    for path in tmp_path.iterdir():
        names = set(imports(path))
        assert not {"hf_style", "spacy", "datasets"} & {name.split(".")[0] for name in names}, path
        assert all((tmp_path / f"{name[1:]}.py").exists() for name in names if name[0] == ".")


def test_training_needs_no_extra():
    blocked = "import sys; sys.modules.update(spacy=None, lemminflect=None, fastapi=None)"
    program = "from hf_style.training import api; list(map(api.method_module, api.METHODS))"
    python("-c", f"{blocked}; {program}")


def test_the_wheel_trains_and_rewrites_outside_the_checkout(tmp_path):
    source = tmp_path / "source"
    shutil.copytree(PACKAGE, source / "hf_style", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    python("-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, source)
    assert next(tmp_path.glob("*.whl")).stat().st_size < 95e6
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        wanted = {p.relative_to(source).as_posix() for p in source.glob("hf_style/**/*.*")}
        assert wanted <= set(wheel.namelist())
    argv = [str(part) for part in ["train", "adv-ae", "--data", "demo", *QUIET, *TINY]]
    program = f"""
import hf_style.cli
assert hf_style.__file__.startswith({str(tmp_path)!r})
hf_style.cli.main({argv})
assert hf_style.Rewriter.from_pretrained("runs/adv-ae").styles == ["negative", "positive"]
hf_style.cli.main(["rewrite", "--model", "sentiment", "--to", "positive", "The waiter was rude."])
hf_style.cli.main(["rewrite", "--to", "past", "She walks."])
"""
    done = python("-c", program, cwd=tmp_path, env={"PYTHONPATH": str(tmp_path / "site")})
    assert done.stdout == "The waiter was friendly.\nShe walked.\n"
