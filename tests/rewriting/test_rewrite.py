import io
import json
import pickle
import shutil
import sys
from itertools import count, islice

import pytest
from support import cli, python, refusal
from transformers import pipeline
from transformers.pipelines import PIPELINE_REGISTRY

from hf_style import Rewriter, UserError
from hf_style.core.edits import apply_edits

TEXT = "The soup was  cold and the waiter was rude."


@pytest.fixture(scope="module")
def rewriter(deletion_run):
    return Rewriter.from_pretrained(deletion_run)


@pytest.fixture(scope="module")
def expected(rewriter):
    return rewriter.rewrite(TEXT, to="positive").text


@pytest.fixture
def command(deletion_run):
    return ["rewrite", "--model", deletion_run, "--to", "positive"]


def test_only_the_sentiment_changes(rewriter):
    result = rewriter.rewrite(TEXT, to="positive")
    assert [edit.old for edit in result.edits] == ["cold", "rude"]
    assert apply_edits(TEXT, result.edits) == result.text
    assert 0 < result.confidence <= 1 and result.warnings == []


@pytest.mark.parametrize("text", ["", " \n", "😀", "1,200", "https://example.com/bad", "\ud800"])
def test_text_without_words_stays(rewriter, text):
    assert rewriter.rewrite(text, to="positive").text == text


def test_keep_source_and_alternatives(rewriter):
    kept = rewriter.rewrite(TEXT, to="positive", keep=["cold"]).text
    assert "cold" in kept and "rude" not in kept
    assert rewriter.rewrite(TEXT, to="positive", source="positive").text == TEXT
    result = rewriter.rewrite(TEXT, to="positive", alternatives=3)
    assert 1 <= len(result.alternatives) <= 3 and result.text not in result.alternatives


def test_a_long_sentence_is_rewritten_to_its_end(rewriter, monkeypatch):
    monkeypatch.setattr(rewriter._engine.model.config, "max_words", 10)  # as long as it has seen
    text = ", ".join(["the soup was cold and the waiter was rude"] * 40) + "."
    result = rewriter.rewrite(text, to="positive", min_confidence=0)
    assert result.text.count("the soup was") == 40 and "rude" not in result.text
    assert result.edits[-1].start > 0.9 * len(text)


def test_rewrite_many_is_lazy_and_in_order(rewriter):
    texts = (f"The soup was {'very ' * (n % 3)}cold." for n in count())
    alone = [rewriter.rewrite(text, to="positive").text for text in islice(texts, 6)]
    assert [r.text for r in islice(rewriter.rewrite_many(texts, to="positive"), 6)] == alone
    with pytest.raises(UserError, match="negative, positive"):
        rewriter.rewrite_many([], to="happy")


def test_the_registered_pipeline(deletion_run, expected):
    import hf_style.auto  # noqa: F401

    assert "style-transfer" in PIPELINE_REGISTRY.get_supported_tasks()
    rewrite = pipeline("style-transfer", model=str(deletion_run))
    results = rewrite([TEXT, ""], to="positive")
    assert [result["text"] for result in results] == [expected, ""]
    assert pickle.loads(pickle.dumps(rewrite))(TEXT, to="positive")["text"] == expected


def test_the_pipeline_without_a_model_goes_by_the_style():
    import hf_style.auto  # noqa: F401

    rewrite = pipeline("style-transfer")
    assert rewrite("She runs.", to="past")["text"] == "She ran."
    assert pickle.loads(pickle.dumps(rewrite))(["Add a test"], to="past", bullets=True)[0][
        "changed"
    ]


def test_a_checkpoint_works_without_the_package(deletion_run, expected, tmp_path):
    program = f"""
import json, sys
sys.modules["hf_style"] = None
import transformers as hf
folder = {str(deletion_run)!r}
tokenizer = hf.AutoTokenizer.from_pretrained(folder, trust_remote_code=True)
inputs, texts = tokenizer("the soup was hot .", return_tensors="pt"), []
for auto_class in (hf.AutoModel, hf.AutoModelForSeq2SeqLM):
    model = auto_class.from_pretrained(folder, trust_remote_code=True)
    ids = model.generate(**inputs, style_ids=1, num_beams=2)
    texts.append(tokenizer.decode(ids[0], skip_special_tokens=True))
rewrite = hf.pipeline("style-transfer", model=folder, trust_remote_code=True)
print(json.dumps([texts, rewrite({TEXT!r}, to="positive")]))
"""
    done = python("-c", program, cwd=tmp_path, env={"HF_MODULES_CACHE": str(tmp_path)})
    texts, result = json.loads(done.stdout)
    assert texts[0] == texts[1] and texts[0].startswith("the soup was")
    assert result["text"] == expected
    assert result.keys() >= {"text", "changed", "edits", "confidence", "warnings", "alternatives"}
    assert result["edits"][0].keys() == {"start", "end", "old", "new"}


def test_arguments_and_standard_input(command, expected, capsys, monkeypatch):
    cli(*command, TEXT, "")
    assert capsys.readouterr().out == f"{expected}\n\n"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(f"{TEXT}\n\n{TEXT}".encode())))
    cli(*command)
    assert capsys.readouterr().out == f"{expected}\n\n{expected}"
    cli(*command, "--diff", TEXT)
    assert capsys.readouterr().out.startswith("The soup was  [-cold-]{+")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le"])
def test_a_text_file_keeps_its_bytes(command, expected, tmp_path, encoding):
    source, target = tmp_path / "in.txt", tmp_path / "out.txt"
    source.write_bytes(f"\ufeff  {TEXT}\r\n\r\n\t{TEXT} \r\n".encode(encoding))
    cli(*command, "--input", source, "--output", target, "--encoding", encoding)
    assert target.read_bytes() == f"\ufeff  {expected}\r\n\r\n\t{expected} \r\n".encode(encoding)


def test_json_lines_gain_a_column(command, expected, tmp_path, capsys):
    (tmp_path / "a.jsonl").write_text(f'{{"n":1.10,"Text":"{TEXT}"}}\n\n{{"text":null,"x":{{}}}}')
    cli(*command, "--input", tmp_path / "a.jsonl")
    assert capsys.readouterr().out == (
        f'{{"n":1.10,"Text":"{TEXT}", "rewrite": "{expected}"}}\n\n'
        '{"text":null,"x":{}, "rewrite": null}'
    )


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jsonl", b'{"body": "x"}', "no column 'text'; it has 'body'"),
        ("a.jsonl", b'{"text": "x", "rewrite": "y"}', "--output-column"),
        ("a.jsonl", b'{"text": "x"}\n[1]', "line 2"),
        ("a.txt", b"", "empty"),
        ("a.txt", b"caf\xe9", "--encoding"),
    ],
)
def test_a_bad_file_leaves_the_output_alone(command, tmp_path, capsys, name, content, cause):
    (tmp_path / name).write_bytes(content)
    (tmp_path / "out").write_text("earlier")
    files = ["--input", tmp_path / name, "--output", tmp_path / "out"]
    assert cause in refusal(capsys, *command, *files)
    assert (tmp_path / "out").read_text() == "earlier"


def test_mistakes(command, deletion_run, tmp_path, capsys):
    assert "knows: negative, positive" in refusal(capsys, *command[:-1], "happy", TEXT)
    assert "from 0 to 1" in refusal(capsys, *command, "--strength", 2, TEXT)
    assert "--device cpu" in refusal(capsys, *command, "--device", "cuda:99", TEXT)
    assert "no config.json" in refusal(capsys, *command, "--model", tmp_path, TEXT)
    assert "There is no model" in refusal(capsys, *command, "--model", tmp_path / "x", TEXT)
    assert "--model" in refusal(capsys, "rewrite", "--to", "pirate", TEXT)
    (tmp_path / "config.json").write_text('{"model_type": "bert"}')
    assert "type is bert" in refusal(capsys, *command, "--model", tmp_path, TEXT)
    shutil.copy(deletion_run / "config.json", tmp_path)
    (tmp_path / "model.safetensors").write_text("cut short")
    assert "Couldn't load" in refusal(capsys, *command, "--model", tmp_path, TEXT)


def test_help_imports_no_torch():
    imported = python("-X", "importtime", "-m", "hf_style", "rewrite", "--help")
    assert "--strength" in imported.stdout and "torch" not in imported.stderr
