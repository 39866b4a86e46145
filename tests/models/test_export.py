import os
import subprocess
import venv
from importlib.metadata import distribution

import onnx
import pytest
from support import cli

from hf_style import Rewriter


@pytest.fixture(scope="module")
def bare_python(tmp_path_factory):
    """An environment that has only the three libraries."""
    folder = tmp_path_factory.mktemp("bare")
    venv.create(folder, symlinks=True)
    packages = next(folder.glob("lib/python*/site-packages"))
    for library in map(distribution, ("numpy", "tokenizers", "onnxruntime")):
        for name in {file.parts[0] for file in library.files} - {"..", "__pycache__"}:
            (packages / name).symlink_to(library.locate_file(name))
    return folder / "bin/python"


@pytest.mark.parametrize(
    ("model", "to", "text"),
    [
        ("sentiment", "positive", "The soup was cold. See https://example.org/menu."),
        ("tense-tiny", "past", "“It is late,” Zoë says.\n\nShe doesn’t like `runs`."),
    ],
)
def test_an_export_runs_alone(model, to, text, bare_python, tmp_path):
    cli("export", model, tmp_path)
    done = subprocess.run(
        [bare_python, tmp_path / "rewrite.py", to],
        input=text,
        capture_output=True,
        text=True,
        env={**os.environ, "PYTHONPATH": ""},
    )
    assert done.stdout == Rewriter.from_pretrained(model).rewrite(text, to=to).text != text


def test_an_export_without_zero_points_still_runs(tmp_path):
    cli("export", "sentiment", tmp_path)
    model = onnx.load(tmp_path / "model.onnx")
    for node in model.graph.node:
        if node.op_type == "MatMulIntegerToFloat":
            del node.input[5]
    onnx.save(model, tmp_path / "model.onnx")
    old, new = (Rewriter.from_pretrained(name) for name in (tmp_path, "sentiment"))
    assert old.rewrite("Cold soup.", to="positive") == new.rewrite("Cold soup.", to="positive")
