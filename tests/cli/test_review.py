import csv
import io
import json
import subprocess
import sys

import openpyxl
import pytest
from support import Scripted, cli, python, refusal

REWRITE = ["rewrite", "--model", "scripted", "--to", "new"]


@pytest.fixture(autouse=True)
def unsure_model(monkeypatch):
    engine = Scripted(lambda text: text.replace("bad", "good"), 0.3)
    engine.min_confidence = 0.5
    monkeypatch.setattr("hf_style.rewriting.rewriter.load_engine", lambda *arguments: engine)


def feed(monkeypatch, text):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))


def test_a_declined_sentence_is_reported_by_every_route(capsys, monkeypatch, tmp_path):
    (tmp_path / "a.txt").write_text("Hello.\nIt is bad.\n")
    (tmp_path / "a.csv").write_text("text\nIt is bad.\n")
    feed(monkeypatch, "It is bad.")
    routes = {
        "text 2": ["Hello.", "It is bad."],
        "line 1": [],
        "line 2": ["--input", tmp_path / "a.txt"],
        "row 2": ["--input", tmp_path / "a.csv"],
    }
    for place, arguments in routes.items():
        cli(*REWRITE, *arguments)
        output = capsys.readouterr()
        assert "good" not in output.out and f"{place} (0.30): It is bad." in output.err


def test_repeats_are_summed_up_and_the_table_has_them_all(capsys, monkeypatch, tmp_path):
    feed(monkeypatch, "It is bad.\n" * 300 + "".join(f"Room {n} is bad.\n" for n in range(300)))
    cli(*REWRITE, "--doubts", tmp_path / "doubts.jsonl")
    summary = capsys.readouterr().err
    assert len(summary.splitlines()) < 12
    assert "Left 600 sentences" in summary and "line 1 and 299 more" in summary
    rows = list(map(json.loads, (tmp_path / "doubts.jsonl").read_text().splitlines()))
    assert [row["place"] for row in rows] == [f"line {n}" for n in range(1, 601)]
    assert (rows[-1]["sentence"], rows[-1]["rewrite"]) == ("Room 299 is bad.", "Room 299 is good.")


def test_the_table_of_doubts_holds_no_formula(tmp_path):
    for name in ("doubts.csv", "doubts.xlsx"):
        cli(*REWRITE, "--doubts", tmp_path / name, "=1+1 is bad")
    with (tmp_path / "doubts.csv").open() as file:
        assert next(csv.DictReader(file))["sentence"] == "'=1+1 is bad"
    cell = openpyxl.load_workbook(tmp_path / "doubts.xlsx").active["B2"]
    assert (cell.value, cell.data_type) == ("=1+1 is bad", "s")


def test_no_file_is_overwritten_by_mistake(capsys, monkeypatch, tmp_path):
    (path := tmp_path / "a.csv").write_text("text\nIt is bad.\n")
    with path.open() as file:
        monkeypatch.setattr(sys, "stdin", file)
        assert "overwrite the input" in refusal(capsys, *REWRITE, "--output", path)
    assert "overwrite the input" in refusal(capsys, *REWRITE, "--input", path, "--doubts", path)
    assert ".csv" in refusal(capsys, *REWRITE, "--doubts", tmp_path / "doubts.pdf", "Hello.")
    feed(monkeypatch, "\n")
    assert "empty" in refusal(capsys, *REWRITE, "--output", path)
    assert path.read_text() == "text\nIt is bad.\n"


def test_a_pipe_gets_utf8_whatever_the_code_page():
    command = ["-m", "hf_style", "rewrite", "--to", "past", "--diff", "Łucja sings."]
    settings = {"env": {"PYTHONIOENCODING": "cp1252"}, "stdin": subprocess.DEVNULL}
    assert python(*command, encoding="utf-8", **settings).stdout == "Łucja [-sings-]{+sang+}.\n"
