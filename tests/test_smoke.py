"""One pass over each library that we depend on. `make lowest` runs it on their oldest versions."""

import docx
import openpyxl
import pytest
from support import TINY, cli, train

from hf_style import Rewriter


@pytest.mark.parametrize(
    ("model", "to", "text", "wanted"),
    [
        ("tense", "past", "She walks home.", "She walked home."),
        ("sentiment", "positive", "The waiter was rude.", "The waiter was friendly."),
    ],
)
def test_a_bundled_model_and_its_export_rewrite(tmp_path, model, to, text, wanted):
    cli("export", model, tmp_path / "export")
    for name in (model, tmp_path / "export"):
        assert Rewriter.from_pretrained(name).rewrite(text, to=to).text == wanted


def test_files_are_rewritten(tmp_path):
    (tmp_path / "a.md").write_text("She *walks* to `is_home`.\n")
    document, book = docx.Document(), openpyxl.Workbook()
    document.add_paragraph("She walks.")
    document.save(tmp_path / "a.docx")
    book.active.append(["text"])
    book.active.append(["She walks."])
    book.save(tmp_path / "a.xlsx")
    for suffix in ("md", "docx", "xlsx"):
        files = ["--input", tmp_path / f"a.{suffix}", "--output", tmp_path / f"b.{suffix}"]
        cli("rewrite", "--to", "past", *files, "--doubts", tmp_path / "doubts.parquet")
    assert (tmp_path / "b.md").read_text() == "She *walked* to `is_home`.\n"
    assert docx.Document(tmp_path / "b.docx").paragraphs[0].text == "She walked."
    assert openpyxl.load_workbook(tmp_path / "b.xlsx").active["B2"].value == "She walked."


def test_a_model_trains_and_loads(tmp_path):
    folder = train("adv-ae", tmp_path, *TINY, "--report_to", "tensorboard")
    assert Rewriter.from_pretrained(folder).styles == ["negative", "positive"]
    assert any(folder.rglob("events.out.tfevents.*"))
