import csv
import datetime
import io
import json
import socket
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import cli, python, refusal

from hf_style.formats.tables.columns import Columns
from hf_style.formats.tables.text_tables import DelimitedTable

OLD, NEW = "She walks home.", "She walked home."


def rewrite(source, *flags):
    target = source.with_stem("out")
    cli("rewrite", "--to", "past", "--input", source, "--output", target, *flags)
    return target


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.csv", f'id,text\n007,"{OLD}"', f'id,text,rewrite\n007,"{OLD}",{NEW}'),
        (
            "a.csv",
            f"\ufeffMy list\r\n\r\n TEXT ;n\r\n{OLD};1,5\r\n;\r\n\r\n;2\r\n{OLD}\r\n",
            f"\ufeffMy list\r\n\r\n TEXT ;n;rewrite\r\n{OLD};1,5;{NEW}\r\n;;\r\n\r\n;2;\r\n"
            f"{OLD};;{NEW}\r\n",
        ),
        ("a.CSV", f"text\nYes, {OLD}\n", f'text,rewrite\n"Yes, {OLD}","Yes, {NEW}"\n'),
        ("a.tsv", 'text\n"Hi," he says.\n', 'text\trewrite\n"Hi," he says.\t"Hi," he said.\n'),
        ("a.jsonl", '{}\n{"text": 5}\n', '{"rewrite": null}\n{"text": 5, "rewrite": 5}\n'),
    ],
)
def test_a_row_gains_a_cell_and_keeps_its_bytes(tmp_path, name, content, expected):
    (tmp_path / name).write_bytes(content.encode())
    assert rewrite(tmp_path / name).read_bytes().decode() == expected


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_must_be_named(tmp_path, capsys, encoding):
    path = tmp_path / "a.csv"
    path.write_bytes("text\nZoë sings.\n".encode(encoding))
    assert "--encoding" in refusal(capsys, "rewrite", "--to", "past", "--input", path)
    assert rewrite(path, "--encoding", encoding).read_text(encoding).endswith(",Zoë sang.\n")


@given(
    st.lists(st.tuples(*[st.text('ab,;"\n\r\t|', max_size=5)] * 2), max_size=5),
    st.sampled_from(",;"),
)
def test_any_cells_survive(tmp_path_factory, rows, separator):
    path, output = tmp_path_factory.getbasetemp() / "cells.csv", io.BytesIO()
    with path.open("w", newline="") as file:
        csv.writer(file, delimiter=separator).writerows([("n", "text"), *rows])
    table = DelimitedTable(path, Columns(), "utf-8")
    table.write(([text] for _, text in table.texts()), output)
    written = csv.reader(io.StringIO(output.getvalue().decode(), newline=""), delimiter=separator)
    assert list(written)[1:] == [[first, text, text] for first, text in rows]


def test_parquet_keeps_its_types_and_takes_details(tmp_path):
    day = datetime.date(2020, 1, 2)
    columns = {"n": pa.array([1, None], pa.int8()), "Text": [OLD, None], "day": [day, day]}
    pq.write_table(pa.table(columns), tmp_path / "a.parquet")
    table = pq.read_table(rewrite(tmp_path / "a.parquet", "--details"))
    assert table.select(list(columns)).equals(pa.table(columns))
    first, second = table.to_pylist()
    assert first["edits"] == [{"start": 4, "end": 9, "old": "walks", "new": "walked"}]
    assert (first["rewrite"], second["rewrite"]) == (NEW, None) and first["confidence"] > 0.8
    assert first["changed"] is True


def test_a_workbook_keeps_all_else_and_text_stays_text(tmp_path):
    workbook = openpyxl.Workbook()
    rows = [["Title"], [], ["n", "Text", "sum"], [1.5, OLD, "=A4*2"], [2], [3, "x"], [4, 12]]
    for row in rows:
        workbook.active.append(row)
    workbook.active["B6"] = "=HYPERLINK(1) <&>"
    workbook.active["B6"].data_type = "s"
    workbook.active["B4"].font = workbook.active["D4"].font = openpyxl.styles.Font(bold=True)
    workbook.create_sheet("Other").append(["kept"])
    workbook.save(tmp_path / "a.xlsx")
    target = rewrite(tmp_path / "a.xlsx", "--details")
    sheet = openpyxl.load_workbook(target).active
    assert [cell.value for cell in sheet[3]][3:] == ["rewrite", "edits", "confidence", "changed"]
    assert [cell.value for cell in sheet[4]][:4] == [1.5, OLD, "=A4*2", NEW]
    assert sheet["D4"].font.bold and json.loads(sheet["E4"].value)[0]["new"] == "walked"
    assert (sheet["D6"].value, sheet["D6"].data_type) == ("=HYPERLINK(1) <&>", "s")
    assert (sheet["D5"].value, sheet["D7"].value) == (None, 12)
    with zipfile.ZipFile(tmp_path / "a.xlsx") as old, zipfile.ZipFile(target) as new:
        changed = [name for name in old.namelist() if old.read(name) != new.read(name)]
    assert changed == ["xl/worksheets/sheet1.xml"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "body,n\nx,1\n", "no column 'text'; it has 'body', 'n'"),
        ("a.csv", "text,Rewrite\nx,1\n", "--output-column"),
        ("a.csv", "text,n\nx,1\nx,y,z\n", "line 3 has more cells"),
        ("a.csv", 'text,n\nx,1\n"x,2\nx,3\n', "stray quotation mark at or after line 3"),
        ("a.parquet", "text", "isn't a Parquet file"),
        ("a.xlsx", "text", "isn't an Excel workbook"),
    ],
)
def test_a_bad_table_leaves_the_output_alone(tmp_path, capsys, name, content, cause):
    source, target = tmp_path / name, (tmp_path / name).with_stem("out")
    source.write_text(content)
    target.write_text("earlier")
    argv = ["rewrite", "--to", "past", "--input", source, "--output", target]
    assert cause in refusal(capsys, *argv)
    assert target.read_text() == "earlier" and len(list(tmp_path.iterdir())) == 2


def test_a_stop_halfway_leaves_no_output(tmp_path, monkeypatch):
    def stopping(self, result):
        raise KeyboardInterrupt

    (tmp_path / "a.csv").write_text(f"text\n{OLD}\n")
    monkeypatch.setattr(Columns, "cells", stopping)
    with pytest.raises(SystemExit):
        rewrite(tmp_path / "a.csv")
    assert [path.name for path in tmp_path.iterdir()] == ["a.csv"]


def test_two_processes_write_what_one_does(tmp_path):
    source = tmp_path / "a.csv"
    source.write_text("text\n" + "".join(f"She opens box {n}.\n" for n in range(101)))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    python(
        *("-m", "accelerate.commands.launch", "--multi_gpu", "--num_processes", 2),
        *("--main_process_ip", "127.0.0.1", "--main_process_port", port, "-m", "hf_style"),
        *("rewrite", "--to", "past", "--details", "--input", source, "--output", "two.csv"),
        env={"GLOO_SOCKET_IFNAME": "lo", "ACCELERATE_USE_CPU": "true"},
        cwd=tmp_path,
    )
    assert (tmp_path / "two.csv").read_text() == rewrite(source, "--details").read_text()
    assert len(list(tmp_path.iterdir())) == 3


def test_half_of_an_emoji_in_json_is_kept(tmp_path):
    (source := tmp_path / "a.jsonl").write_bytes('{"text": "Zoë walks home \\ud83d"}\n'.encode())
    assert json.loads(rewrite(source).read_bytes())["rewrite"] == "Zoë walked home \ud83d"
