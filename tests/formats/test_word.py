import io
import re

import docx
import pytest
from document_samples import parts_of, replacing, rewritten, run, word
from support import Scripted

PAST = replacing(r"\bis\b", "was")
ANN = 'w:author="Ann" w:date="2024-01-01T00:00:00Z"'


def paragraph(content, style=""):
    style = f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>' if style else ""
    return f"<w:p>{style}{content if content.startswith('<') else run(content)}</w:p>"


def field(instruction):
    begin, separate = (
        f'<w:r><w:fldChar w:fldCharType="{k}"/></w:r>' for k in ("begin", "separate")
    )
    return f"{begin}<w:r><w:instrText>{instruction}</w:instrText></w:r>{separate}"


def control(settings, content):
    return f"<w:sdt><w:sdtPr>{settings}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


def body_of(content):
    return re.sub(
        r' w:date="[^"]*"| xml:space="preserve"|w:', "", parts_of(content)["word/document.xml"]
    )


END = '<w:r><w:fldChar w:fldCharType="end"/></w:r>'
LOCK = '<w:lock w:val="sdtContentLocked"/>'
BOX = "<w:r><w:pict><w:txbxContent>{}</w:txbxContent></w:pict></w:r>"


def test_fields_locked_controls_and_code_stay(tmp_path):
    def document(verb):
        prose = run(f"It {verb} ")
        body = [
            paragraph(prose + field("ADDIN ZOTERO_ITEM") + run("(Sleep is good)") + END + run(".")),
            paragraph(field("ADDIN ZOTERO_BIBL") + run("Sleep is good.")),
            paragraph("Attention is all."),
            paragraph(END + prose),
            paragraph(prose + f'<w:fldSimple w:instr="TITLE">{run("It is")}</w:fldSimple>'),
            paragraph(control(LOCK, run("It is locked.")) + control("", prose)),
            control(LOCK, paragraph("It is locked.")) + control("", paragraph(prose)),
            paragraph("Attention is all.", "Bibliography"),
            paragraph("it is code", "Quellcode") + paragraph("it is code", "SourceCode"),
            paragraph(prose, "DressCode") + paragraph("~~~") + paragraph(prose),
            paragraph(prose + run("it is hidden", "<w:vanish/>") + BOX.format(paragraph(prose))),
            paragraph(f"<w:del {ANN}><w:r><w:delText>it is</w:delText></w:r></w:del>" + prose),
            paragraph('<w:bookmarkStart w:name="_Toc1"/>' + run("It is listed"), "Heading1"),
            paragraph(f'<w:hyperlink w:anchor="_Toc1">{run("It is listed")}</w:hyperlink>', "TOC1"),
        ]
        font = '<w:rPr><w:rFonts w:ascii="Consolas"/></w:rPr>'
        styles = f'<w:style w:styleId="Quellcode"><w:name w:val="Quellcode"/>{font}</w:style>'
        notes = f"<w:footnote>{paragraph(prose)}</w:footnote>"
        return word("".join(body), styles=styles, footnotes=notes, header1=paragraph("It is."))

    output, opened = rewritten(tmp_path / "a.docx", document("is"), Scripted(PAST))
    assert parts_of(output) == parts_of(document("was"))
    assert [skipped.text for skipped in opened.skipped] == ["It is listed"]
    assert opened.place(len(opened.prose) - 4) == "footnotes, paragraph 1"


def test_the_model_sees_headings_bullets_thoughts_and_quotations(tmp_path):
    body = [
        paragraph("Work", "Heading2") + paragraph("Manage a team", "ListBullet"),
        paragraph(run("It is", "<w:i/>") + run(" late, ", "<w:i/>") + run("I think.")),
        paragraph("All are equal.", "Quote"),
    ]
    _, opened = rewritten(tmp_path / "a.docx", word("".join(body)), engine := Scripted(str))
    seen = sorted(engine.seen, key=lambda sentence: sentence.start)
    assert [(s.heading, s.bullet) for s in seen[:2]] == [(True, False), (False, True)]
    speech = [opened.display(s.text[slice(*span)]) for s in seen for span in s.speech]
    assert speech == ["It is late,", "All are equal."]


@pytest.mark.parametrize("hyphen", ["<w:softHyphen/>", "<w:noBreakHyphen/>"])
def test_hyphens_and_superscripts_stay_in_place(tmp_path, hyphen):
    def document(verb):
        mark = run("2", '<w:vertAlign w:val="superscript"/>')
        return word(paragraph(f"{run('She re')}<w:r>{hyphen}</w:r>{run(verb)}{mark}{run(' it.')}"))

    engine = Scripted(replacing(r"enters\b", "entered"))
    output, _ = rewritten(tmp_path / "a.docx", document("enters"), engine)
    assert parts_of(output) == parts_of(document("entered"))


def test_a_space_at_the_end_of_a_run_is_preserved(tmp_path):
    body = paragraph("<w:r><w:t>It is so.</w:t></w:r>")
    output, _ = rewritten(tmp_path / "a.docx", word(body), Scripted(PAST), track_changes=True)
    assert '<w:t xml:space="preserve">It </w:t>' in parts_of(output)["word/document.xml"]


def test_our_revisions_inside_anothers_are_ours(tmp_path):
    body = paragraph(f'<w:ins w:id="1" {ANN}>{run("It is so.")}</w:ins>')
    output, _ = rewritten(tmp_path / "a.docx", word(body), Scripted(PAST), track_changes=True)
    assert (
        '<ins id="1" author="Ann"><r><t>It </t></r>'
        '<del id="2" author="hf-style"><r><delText>is</delText></r></del></ins>'
        '<ins id="3" author="hf-style"><r><t>was</t></r></ins>'
        '<ins id="4" author="Ann"><r><t> so.</t></r></ins>'
    ) in body_of(output)


@pytest.mark.parametrize("has_comments", [False, True])
def test_each_note_and_skipped_sentence_is_a_comment_on_it(tmp_path, has_comments):
    typed = docx.Document()
    first = typed.add_paragraph("Al sat. It is <odd>. Bo sat.")
    if has_comments:
        typed.add_comment(first.runs, "Fine.", author="Ann")
    heading = typed.add_heading("It is linked", 1)._p
    marks = f'<w:p {docx.oxml.ns.nsdecls("w")}><w:bookmarkStart w:id="5" w:name="a"/>'
    heading.extend(docx.oxml.parse_xml(marks + '<w:hyperlink w:anchor="a"/></w:p>'))
    typed.save(content := io.BytesIO())
    engine = Scripted(PAST, confidence=0.5)
    output, _ = rewritten(tmp_path / "a.docx", content.getvalue(), engine, track_changes=True)
    comments = [c for c in docx.Document(io.BytesIO(output)).comments if c.author == "hf-style"]
    assert len(docx.Document(io.BytesIO(output)).comments) == 2 + has_comments
    assert "isn't sure" in comments[0].text
    assert comments[1].text.endswith("this heading.\nDraft: It was linked")
    covered = [
        re.search(
            f'RangeStart id="{c.comment_id}"/>(.*)<commentRangeEnd id="{c.comment_id}"',
            body_of(output),
        )[1]
        for c in comments
    ]
    assert [re.sub("<[^>]*>", "", text) for text in covered] == [
        "It iswas &lt;odd&gt;.",
        "It is linked",
    ]
