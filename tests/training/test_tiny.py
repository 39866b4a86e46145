import json
from itertools import product

import pytest
from support import cli, python, refusal

from hf_style import Rewriter
from hf_style.training.tiny import Arguments, train

TEXT = "She walks. They will cook.\n\n“It works,” he yells."
PAST = "She walked. They cooked.\n\n“It works,” he yelled."


def examples():
    def example(words, style, past, present):
        keep = ["keep"] * (len(words) - len(past))
        tags = {"past": [*keep, *past, "keep"], "present": [*keep, *present, "keep"]}
        return {"words": [*words, "."], "tags": tags, "style": style}

    for start, verb in product(
        (["[PROSE]"], ["[PROSE]", "[QUOTATION]"]), ["walk", "cook", "yell", "work"]
    ):
        yield example([*start, "She", verb + "s"], "present", ["third>{past}"], ["keep"])
        yield example([*start, "he", verb + "s"], "present", ["third>{past}"], ["keep"])
        yield example([*start, "She", verb + "ed"], "past", ["keep"], ["past>{third}"])
        yield example([*start, "They", "will", verb], None, ["*>", "base>{past}"], ["*>", "keep"])
        yield example([*start, "Strange", verb], None, ["unsure"], ["keep"])


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny")
    (folder / "data.jsonl").write_text("".join(json.dumps(e) + "\n" for e in examples()))
    settings = {"max_steps": 120, "use_cpu": True, "report_to": "none"}
    train(
        Arguments(
            train_files=[str(folder / "data.jsonl")], output_dir=str(folder / "run"), **settings
        )
    )
    return folder / "run"


def test_it_learns_alike_on_both_backends(run):
    by_onnx, by_torch = (
        Rewriter.from_pretrained(run, backend=name).rewrite(TEXT, to="past")
        for name in ("onnx", "torch")
    )
    assert by_onnx.text == by_torch.text == PAST
    assert by_onnx.confidence == pytest.approx(by_torch.confidence, abs=0.002)


def test_a_sentence_with_no_fitting_tag_is_declined(run):
    result = Rewriter.from_pretrained(run).rewrite("Strange walk.", to="past")
    assert (result.text, [note.kind for note in result.notes]) == ("Strange walk.", ["declined"])


def test_the_checkpoint_runs_without_the_package(run, tmp_path):
    program = f"""
import sys
sys.modules["hf_style"] = None
from transformers import pipeline
rewrite = pipeline("style-transfer", model={str(run)!r}, trust_remote_code=True)
print(rewrite({TEXT!r}, to="past")["text"])
"""
    done = python("-c", program, cwd=tmp_path, env={"HF_MODULES_CACHE": str(tmp_path)})
    assert done.stdout == PAST + "\n"


def test_an_export_keeps_a_script_of_the_users(run, tmp_path, capsys):
    (tmp_path / "rewrite.py").write_text("mine")
    assert "already holds a rewrite.py" in refusal(capsys, "export", run, tmp_path)
    cli("export", run, tmp_path / "export")
    assert Rewriter.from_pretrained(tmp_path / "export").rewrite(TEXT, to="past").text == PAST
