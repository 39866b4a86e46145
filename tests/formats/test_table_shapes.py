"""Tables as people save them: each is read rightly, or refused by name. No model runs here."""

import csv
import io
import json
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.worksheet.table import Table

from hf_style import UserError
from hf_style.core.edits import Edit
from hf_style.core.results import RewriteResult
from hf_style.formats.files import open_table
from hf_style.formats.tables.columns import Columns
from hf_style.formats.tables.formulas import as_text
from hf_style.formats.tables.reading import read_numbered_table


def shouted(path, **settings):
    """The table, and its bytes with each text in capitals in the new column."""
    columns, output = Columns(**settings), io.BytesIO()
    table = open_table(path, columns, "utf-8")
    texts = [text for _, text in table.texts()]
    results = (RewriteResult(t.upper(), [Edit(0, len(t), t, t.upper())]) for t in texts)
    table.write(map(columns.cells, results), output)
    return table, output.getvalue()


def saved(folder, name, content):
    (folder / name).write_bytes(content.encode())
    return folder / name


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("By,Ann\nid,text\n1,we go.\n", "By,Ann\nid,text,rewrite\n1,we go.,WE GO.\n"),
        ("On,2024-05-01\nid,text\na,go\n", "On,2024-05-01\nid,text,rewrite\na,go,GO\n"),
        ("Sales, 2024\ntext;n\ngo;1\n", "Sales, 2024\ntext;n;rewrite\ngo;1;GO\n"),
        ("text\na, b; c\ntext\n", 'text,rewrite\n"a, b; c","A, B; C"\ntext,TEXT\n'),
        (
            'text\n"a, b"\nsay "c", d\n',
            'text,rewrite\n"a, b","A, B"\n"say ""c"", d","SAY ""C"", D"\n',
        ),
        ("text,n\na,1,\nb,2,\n", "text,n,rewrite\na,1,A\nb,2,B\n"),
        (
            'n,text\n1,"hi sam,\nso, bye"\n',
            'n,text,rewrite\n1,"hi sam,\nso, bye","HI SAM,\nSO, BYE"\n',
        ),
        (
            'n,text\n1,"it is\nby 1,000"\n',
            'n,text,rewrite\n1,"it is\nby 1,000","IT IS\nBY 1,000"\n',
        ),
        ('text,n\n"hi al,\nbye",1\n', 'text,n,rewrite\n"hi al,\nbye",1,"HI AL,\nBYE"\n'),
        ("n,text\n1,a;=b\n", 'n,text,rewrite\n1,a;=b,"A;=B"\n'),
    ],
)
def test_a_csv_keeps_its_header_rows_and_separator(tmp_path, content, expected):
    assert shouted(saved(tmp_path, "a.csv", content))[1].decode() == expected


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (
            "a.csv",
            "n,kind,post\n7,photo,Hi.\n8,TEXT,We go.\n",
            "no column 'text'; it has 'n', 'kind'",
        ),
        ("a.csv", ",kind,post\n0,text,We go.\n", "no column 'text'"),
        ("a.csv", "field;kind\ntext;string\nid;integer\n", "no column 'text'; it has 'field'"),
        ("a.csv", "n,tags\n1,a|text|b\n2,c\n", "no column 'text'; it has 'n', 'tags'"),
        ("a.csv", 'n,text\n1,ok\n2,"So, we go\n3,It is 6"\n', "on line 3, .* up to line 4"),
        ("a.csv", 'text;n\r\n"We go;1\r\nok;2\r\nIt is 6";3\r\n', "on line 2, .* up to line 4"),
        ("a.csv", 'n,text,note\n1,"a\nb",\n2,So, we go,\n', "line 4 has more cells"),
        ("a.csv", "who,text,note\nLee,Ann,we go,\nBo,ok,\nJo,ok,\n", "line 2 has more cells"),
        ("a.json", '[{"text": "a"},\n "b"]', "line 2 isn't a JSON object"),
        ("a.json", '[{"text": "a"},\n\n {"text": }]', "line 3 isn't JSON"),
        ("a.json", '{\n "rows": [{"text": "a"}]\n}', "no column 'text'; it has 'rows'"),
    ],
)
def test_a_malformed_table_is_refused_by_name(tmp_path, name, content, cause):
    with pytest.raises(UserError, match=cause):
        shouted(saved(tmp_path, name, content))


def test_every_row_is_counted_and_one_without_the_column_is_named(tmp_path):
    path = saved(tmp_path, "a.jsonl", '{"TEXT":"a"}\n\n{"body":"b"}\n{"text":null}\n{"text":1}\n')
    cells = [(c.place, c.text, bool(c.problem)) for c in shouted(path)[0].cells()]
    assert cells == [
        ("line 1", "a", False),
        ("line 3", None, True),
        ("line 4", None, False),
        ("line 5", None, True),
    ]
    _, short = shouted(saved(tmp_path, "a.csv", "n,text\n1,a\n2\n"))[0].cells()
    assert short.text is None and "Line 3" in short.problem


@given(
    st.lists(st.text('a"}],\né', max_size=5), min_size=1, max_size=4),
    st.sampled_from([None, 0, 2]),
)
def test_a_json_array_gains_a_key_in_its_own_layout(tmp_path_factory, texts, indent):
    def dump(rows):
        return json.dumps(rows, indent=indent) + "\n"

    rows = [{"more": {"n": [1]}, "text": text} for text in texts]
    written = shouted(saved(tmp_path_factory.getbasetemp(), "a.json", dump(rows)))[1]
    assert written.decode() == dump([{**row, "rewrite": row["text"].upper()} for row in rows])


def test_training_rows_know_their_lines(tmp_path):
    path = saved(tmp_path, "a.csv", 'Title\ntext,label\n"a\nb",x\n\nc,y\n')
    columns, lines = read_numbered_table(path, lambda keys: "text" in keys)
    assert (columns["label"], lines) == (["x", "y"], [3, 6])


@pytest.mark.parametrize(
    "cell",
    ["=1+1", " \t=A1", "＝A1", '"=A1"', "+SUM(1)", "@sum (A1)", "-1+LOG10(2)", "-2+cmd|' /C x'!A0"]
    + ["+cmd|" + " " * 2000 + "x!A0", "+'[b.xlsx]S'!A1", "-A1:INDIRECT (B1)", "+T.DIST.2T(1,2)"],
)
def test_a_formula_is_escaped(cell):
    assert as_text(cell) == f"'{cell}"


@pytest.mark.parametrize(
    "cell",
    ["- Led a team", "@name hello!", "+1 it works", "-3.5", "- Led a team (of five)", "a=f(x)"],
)
def test_prose_is_not_escaped(cell):
    assert as_text(cell) == cell


def test_escaped_cells_are_counted_and_details_end_with_changed(tmp_path):
    path = saved(tmp_path, "a.tsv", "text\n=a1\n- b\n")
    table, written = shouted(path, details=True, alternatives=True)
    header, first, second = csv.reader(written.decode().splitlines(), delimiter="\t")
    assert header == ["text", "rewrite", "edits", "confidence", "alternatives", "changed"]
    assert (first[:2], first[-1], second[1], table.escaped) == (["=a1", "'=A1"], "True", "- B", 1)


def workbook_of(*rows):
    workbook = openpyxl.Workbook()
    for row in rows:
        workbook.active.append(row)
    return workbook, workbook.active


def shouted_workbook(workbook, folder, **settings):
    workbook.save(folder / "a.xlsx")
    table, written = shouted(folder / "a.xlsx", **settings)
    return table, openpyxl.load_workbook(io.BytesIO(written)), zipfile.ZipFile(io.BytesIO(written))


def test_a_new_column_shows_beside_merges_and_inside_the_filter(tmp_path):
    workbook, sheet = workbook_of(["Title"], ["text", "n"], ["a", 1], ["b", 2])
    sheet.merge_cells("A1:H1")
    sheet.merge_cells("B4:C4")
    sheet.column_dimensions.group("C", "XFD", hidden=True)
    sheet.auto_filter.ref = "A2:B4"
    _, written, package = shouted_workbook(workbook, tmp_path)
    sheet = written.active
    assert [cell.value for cell in sheet["D"]] == [None, "rewrite", "A", "B"]
    hidden = [(c.min, c.max) for c in sheet.column_dimensions.values() if c.hidden]
    assert hidden == [(3, 3), (5, 16384)] and sheet.auto_filter.ref == "A2:D4"
    assert b"$A$2:$D$4" in package.read("xl/workbook.xml")


def test_an_excel_table_grows_or_asks_for_room(tmp_path):
    rows = [["n", "text"], [1, "a_x000D_\nb"], [2, "=B2"], [3, "#N/A"], [4], [5, True]]
    workbook, sheet = workbook_of(*rows)
    sheet["E2"] = "a note"
    sheet.add_table(Table(displayName="Posts", ref="A1:B6"))
    table, written, _ = shouted_workbook(workbook, tmp_path)
    grown = written.active.tables["Posts"]
    assert (grown.ref, grown.autoFilter.ref, grown.column_names[2]) == ("A1:C6", "A1:C6", "rewrite")
    assert [cell.value for cell in written.active["C"]][1:] == [
        "A_x000D_\nB",
        None,
        "#N/A",
        None,
        True,
    ]
    cells = list(table.cells())
    assert [cell.text for cell in cells] == ["a\r\nb", None, None, None, None]
    assert [cell.place for cell in cells if "formula" in cell.problem] == ["row 3"]
    with pytest.raises(UserError, match="Insert 4 empty columns after column B"):
        shouted(tmp_path / "a.xlsx", details=True)


def test_a_sheet_that_only_mentions_the_column_is_left_alone(tmp_path):
    workbook, _ = workbook_of(["text"], ["a"])
    key = workbook.create_sheet("Key")
    for row in (["name", "kind"], ["age", "Whole number"], ["reply", "text"], ["day", "Date"]):
        key.append(row)
    table, written, _ = shouted_workbook(workbook, tmp_path)
    assert list(table.texts()) == [("row 2", "a")] and written["Key"].max_column == 2
