import zipfile

import docx
import pytest
from lxml import etree
from support import cli, refusal

from hf_style.formats.documents.word import W

MARKDOWN = """---
title: She walks
---
# Notes

She {walks} to the [old mill](https://example.com/it-is "It is old") and
{waits} there, and `it is` late.

    it is code

```sh
echo it is
```

| who | what |
|---|---|
| Ann | she {sings} |

<!-- it is hidden -->
- He **{likes}** <code>it is</code>.

[mill]: https://example.com "It is old"
"""
STORY = """“I am late,” she {says}. “The bus is slow.\r
\r
“It always is.”\r
\r
  The driver, who {knows} every pothole between here and the old\r
  harbour, {laughs} at her and {shouts}, ‘It’s the weather. It is awful.’\r
"""
VERBS = ["walks", "waits", "sings", "likes", "says", "knows", "laughs", "shouts"]
PASTS = ["walked", "waited", "sang", "liked", "said", "knew", "laughed", "shouted"]


def rewrite(source, *flags):
    target = source.with_stem("out")
    cli("rewrite", "--to", "past", "--input", source, "--output", target, *flags)
    return target


@pytest.mark.parametrize(("name", "template"), [("a.md", MARKDOWN), ("a.txt", STORY)])
def test_only_the_verbs_of_the_prose_change(tmp_path, name, template):
    (tmp_path / name).write_bytes(template.format(**{verb: verb for verb in VERBS}).encode())
    expected = template.format(**dict(zip(VERBS, PASTS, strict=True)))
    assert rewrite(tmp_path / name).read_bytes().decode() == expected


def test_a_diff_is_coloured_on_request_and_never_enters_the_file(tmp_path, capsys, monkeypatch):
    (tmp_path / "a.txt").write_text("She walks home.\n\x1b[2J\n")
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert rewrite(tmp_path / "a.txt", "--diff").read_text() == "She walked home.\n\x1b[2J\n"
    shown = capsys.readouterr()
    assert shown.out == "She \x1b[9;31mwalks\x1b[0m\x1b[1;32mwalked\x1b[0m home.\n\\x1b[2J\n"
    assert "Made 1 edit." in shown.err


def test_the_summary_points_to_the_least_certain_sentence(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("hf_style.text.rewrite.DOUBTFUL", 1.1)
    (tmp_path / "a.txt").write_text("She walks home.\n\nFruit flies time like left saw bit.\n")
    rewrite(tmp_path / "a.txt")
    assert "least certain sentences:\n  line 3 (0." in capsys.readouterr().err


@pytest.fixture
def manuscript(tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph("She ")
    paragraph.add_run("wal").bold = True
    paragraph.add_run("ks").bold = True
    paragraph.add_run(" home\tand sings, and he waits.").italic = True
    document.add_paragraph("“It is late.")
    document.add_paragraph("“It is dark,” he says.")
    document.add_heading("Work experience", 1)
    document.add_paragraph("Manage a team of six", style="List Bullet")
    document.add_table(1, 1).cell(0, 0).text = "They are here."
    document.save(tmp_path / "a.docx")
    return tmp_path / "a.docx"


def text_of(path, without):
    with zipfile.ZipFile(path) as package:
        root = etree.fromstring(package.read("word/document.xml"))
    etree.strip_elements(root, W + without, with_tail=False)
    return ["".join(paragraph.itertext()) for paragraph in root.iter(f"{W}p")]


def test_word_keeps_its_formatting_and_other_parts(manuscript):
    target = rewrite(manuscript)
    runs = [(r.text, r.bold, r.italic) for r in docx.Document(target).paragraphs[0].runs if r.text]
    assert runs[1:] == [("walked", True, None), (" home\tand sang, and he waited.", None, True)]
    assert text_of(target, "del")[1:] == [
        *("“It is late.", "“It is dark,” he said.", "Work experience"),
        *("Managed a team of six", "They were here."),
    ]
    with zipfile.ZipFile(manuscript) as old, zipfile.ZipFile(target) as new:
        changed = [name for name in old.namelist() if old.read(name) != new.read(name)]
    assert changed == ["word/document.xml"]


@pytest.mark.parametrize("to", ["past", "future"])
def test_revisions_can_be_accepted_or_rejected(manuscript, to):
    accepted = text_of(rewrite(manuscript, "--to", to), "del")
    tracked = rewrite(manuscript, "--to", to, "--track-changes")
    assert text_of(tracked, "del") == accepted != text_of(manuscript, "ins")
    assert text_of(tracked, "ins") == text_of(manuscript, "ins")


def test_mistakes(manuscript, tmp_path, capsys, monkeypatch):
    def refused(path, *flags):
        return refusal(capsys, "rewrite", "--to", "past", "--input", path, *flags)

    assert "--output" in refused(manuscript)
    assert "overwrite the input" in refused(manuscript, "--output", manuscript)
    assert "ending in .docx" in refused(manuscript, "--output", tmp_path / "a.pdf")
    for name in ("b.docx", "b.doc", "b.txt"):
        (tmp_path / name).write_text("She walks home.")
    assert "damaged" in refused(tmp_path / "b.docx", "--diff")
    assert "Save it as Word" in refused(tmp_path / "b.doc")
    assert "Word document" in refused(tmp_path / "b.txt", "--track-changes")
    assert "needs a table" in refused(tmp_path / "b.txt", "--details")
    monkeypatch.setattr("hf_style.formats.documents.plain.MAX_BYTES", 5)
    assert "limit" in refused(tmp_path / "b.txt")
