import csv
import json

import datasets
import openpyxl
import pytest

from hf_style import UserError
from hf_style.corpora.folders import write_dataset_folder
from hf_style.corpora.sources import DataOptions, load_corpus, load_training_corpus

ROWS = [("Cold, dull soup.", "negative"), ('A "great" café; go!', "positive"), ("NA", "negative")]
CLEAN = 'text,label\n"Cold, dull soup.",negative\n"A ""great"" café; go!",positive\nNA,negative\n'


def load(path, **options):
    return load_corpus(DataOptions(data=str(path), **options))


def rows_of(corpus, split="train"):
    return [(row["text"], corpus.styles[row["label"]]) for row in corpus.splits[split]]


def written(folder, name, content, encoding="utf-8"):
    (folder / name).write_bytes(content.encode(encoding))
    return folder / name


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", CLEAN),
        ("a.CSV", "\ufeff" + CLEAN.replace("\n", "\r\n")),
        ("a.csv", CLEAN.replace("\n", "\r")),
        ("a.csv", "Reviews, spring\n\n" + CLEAN.replace("text,label", " Text ,LABEL") + ",\n\n"),
        ("a.csv", CLEAN.replace("NA,negative", "text,label\nNA, Negative ,")),
        (
            "a.csv",
            'sep=;\ntext;label\nCold, dull soup.;negative\n"A ""great"" café; go!";positive\n'
            "NA;negative",
        ),
        ("a.tsv", "label\ttext\n" + "".join(f"{label}\t{text}\n" for text, label in ROWS)),
        ("a.jsonl", "\n\n".join(json.dumps({"Text": text, "label": own}) for text, own in ROWS)),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, name, content):
    assert rows_of(load(written(tmp_path, name, content))) == ROWS


def test_excel_with_a_title_and_a_sheet_of_notes(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Read me first"])
    sheet = workbook.create_sheet("data")
    for row in [["Reviews"], [], ["Review", "Mood"], *ROWS[:2], [], ROWS[2]]:
        sheet.append(row)
    workbook.save(tmp_path / "a.xlsx")
    assert rows_of(load(tmp_path / "a.xlsx", text_column="review", label_column="mood")) == ROWS


def test_parquet_with_numbered_labels(tmp_path):
    rows = {"text": ["a", "b", "c"], "label": [5.0, 1.0, 3.0]}
    datasets.Dataset.from_dict(rows).to_parquet(tmp_path / "a.parquet")
    corpus = load(tmp_path / "a.parquet", label_names=["low,mid,high"])
    assert rows_of(corpus) == [("a", "high"), ("b", "low"), ("c", "mid")]


@pytest.mark.parametrize("text", ['"Great" they said', '"never closed'])
def test_a_tsv_may_hold_bare_quotation_marks(tmp_path, text):
    path = written(tmp_path, "a.tsv", f'text\tlabel\n{text}\tx\nfine\ty\nit is 5"\tx\n')
    assert [text for text, _ in rows_of(load(path))] == [text, "fine", 'it is 5"']


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "empty"),
        ("a.csv", "text,label\n", "empty"),
        ("a.csv", "body,label\nx,a\n", "no column 'text'; it has 'body', 'label'.*--text_column"),
        ("a.csv", "text,mood\nx,a\n", "no column 'label'.*--label_column"),
        ("a.csv", "text,label\nx,a\ny,A\n", "only one label"),
        ("a.csv", "text,label\nx,a\ncold, dull,b\n", "line 3 has more cells"),
        ("a.csv", 'text,label\n"open,a\ny,b\n', "quotation mark"),
        ("a.csv", "text,Text,label\nx,y,a\n", "two columns named 'text'"),
        ("a.csv", "text,label\n" + "".join(f"x,{n}\n" for n in range(99)), "99 different labels"),
        ("a.jsonl", '{"text": "x", "label": 1}\n{oops\n', "line 2 isn't JSON"),
        ("a.parquet", "not parquet", "isn't a Parquet"),
        ("a.xlsx", "not a workbook", "isn't an Excel"),
        ("a.docx", "x", "a table ends in"),
    ],
)
def test_a_bad_table_names_the_cause(tmp_path, name, content, cause):
    with pytest.raises(UserError, match=cause):
        load(written(tmp_path, name, content))


def test_another_encoding_takes_an_option(tmp_path):
    path = written(tmp_path, "a.csv", CLEAN, "cp1252")
    with pytest.raises(UserError, match="isn't utf-8.*--encoding"):
        load(path)
    assert rows_of(load(path, encoding="cp1252")) == ROWS


def test_incomplete_rows_are_reported(tmp_path, caplog):
    corpus = load(written(tmp_path, "a.csv", CLEAN + "unlabelled,\n,positive\n"))
    assert rows_of(corpus) == ROWS
    assert "Left out 2 rows" in caplog.text


def test_a_folder_of_label_files_with_references(tmp_path):
    files = {
        "x.train.0": "bad\n\nworse\n",
        "x.train.1": "good\r\n",
        "x.dev.1": "fine",
        "x.test.0": "awful\nvile\n",
        "x.test.1": "super\n",
        "reference0.0": "lovely\nsweet",
        "reference0.1": "super\tpoor\n\n",
        "labels.json": '["sad", "glad"]',
    }
    for name, content in files.items():
        written(tmp_path, name, content)
    corpus = load(tmp_path)
    assert rows_of(corpus) == [("bad", "sad"), ("worse", "sad"), ("good", "glad")]
    assert rows_of(corpus, "validation") == [("fine", "glad")]
    assert corpus.file_labels == ["0", "1"]
    assert corpus.splits["test"]["references"] == [["lovely"], ["sweet"], ["poor"]]
    assert load(tmp_path, label_names=["no", "yes"]).styles == ["no", "yes"]
    written(tmp_path, "reference0.0", "lovely")
    with pytest.raises(UserError, match="has 1 lines, but its test file has 2"):
        load(tmp_path)


def test_a_stray_byte_in_a_large_label_file_is_reported_not_fatal(tmp_path, caplog):
    (tmp_path / "x.train.a").write_bytes(b"plain\n" * 2000 + b"odd \xa1 byte\n")
    written(tmp_path, "x.train.b", "other")
    assert len(load(tmp_path).splits["train"]) == 2002
    assert "line 2001" in caplog.text


def test_the_validation_split_has_every_style_and_shares_no_text(tmp_path):
    with (tmp_path / "a.csv").open("w", newline="") as file:
        rows = [(f"text {n % 150}", "abc"[n % 3]) for n in range(300)]
        csv.writer(file).writerows([("text", "label"), *rows])
    splits = load_training_corpus(DataOptions(data=str(tmp_path / "a.csv"))).splits
    assert len(splits["train"]) + len(splits["validation"]) == 300
    assert set(splits["validation"]["label"]) == {0, 1, 2}
    assert not set(splits["train"]["text"]) & set(splits["validation"]["text"])


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("Present,Past\nI go.,I went.\n", {}),
        ("a,b\nI go.,I went.\n", {"text_column": "a", "target_column": "b"}),
        ("source,target\nI go.,I went.\n", {}),
        (
            "source,target,source_tense,target_tense\nI go.,I went.,present,past\n"
            "I went.,I go.,past,present\n",
            {},
        ),
    ],
)
def test_parallel_layouts(tmp_path, content, options):
    corpus = load(written(tmp_path, "a.csv", content), label_names=["present", "past"], **options)
    found = {
        (row["text"], corpus.styles[row["target_label"]], *row["references"])
        for row in corpus.splits["train"]
    }
    assert found == {("I go.", "past", "I went."), ("I went.", "present", "I go.")}


def test_a_rebuilt_dataset_folder_gives_its_new_rows(tmp_path):
    for word in ("old", "new"):
        rows = datasets.Dataset.from_dict({"text": [word, "b"], "label": ["x", "y"]})
        write_dataset_folder(tmp_path / "d", {"c": {"train": rows}}, card_body="", card_data={})
        assert datasets.load_dataset(str(tmp_path / "d"))["train"][0]["text"] == word
        assert rows_of(load(tmp_path / "d"))[0] == (word, "x")


def test_a_dataset_never_overwrites_a_foreign_folder(tmp_path):
    written(tmp_path, "README.md", "mine")
    with pytest.raises(UserError, match="holds other files"):
        write_dataset_folder(tmp_path, {}, card_body="", card_data={})
    assert (tmp_path / "README.md").read_text() == "mine"


def test_the_demo_corpus_shares_no_sentence_between_splits():
    splits = load("demo").splits
    texts = [text for split in splits.values() for text in split["text"]]
    references = [own[0] for own in splits["test"]["references"]]
    assert len(set(texts + references)) == len(texts) + len(references)


@pytest.mark.parametrize("name", ["nowhere", "nowhere/a.csv"])
def test_a_missing_source(name):
    with pytest.raises(UserError, match="no file or folder"):
        load(name)


def for_training(path, **options):
    return load_training_corpus(DataOptions(data=str(path), **options))


@pytest.mark.parametrize("slips", [1, 3])
def test_a_mistyped_label_is_refused_by_name_and_line(tmp_path, slips):
    rows = [f"text {n},{('sad', 'glad')[n % 2]}\n" for n in range(120)]
    rows[6:6] = [f"slip {n},gald\n" for n in range(slips)]
    path = written(tmp_path, "a.csv", 'Moods\ntext,label\n"two\nlines",sad\n\n' + "".join(rows))
    with pytest.raises(UserError, match=rf"'gald' \(.*a.csv, line 12\) has only {slips} text"):
        for_training(path)


def test_the_training_texts_are_never_the_validation_texts(tmp_path):
    with pytest.raises(UserError, match="'positive' .*line 3.* only 1 text:"):
        for_training(written(tmp_path, "a.csv", CLEAN))


PAIRS = "".join(f"{n},hiya number {n},Good day to number {n}.\n" for n in range(20))


@pytest.mark.parametrize(
    ("header", "styles"),
    [
        ("id,informal,formal", ["formal", "informal"]),
        ("Our pairs\n\nNo.,Chatty,Plain English", ["chatty", "plain_english"]),
    ],
)
def test_two_columns_of_sentences_are_two_styles(tmp_path, header, styles):
    corpus = for_training(written(tmp_path, "a.csv", f"{header}\n{PAIRS}"))
    assert corpus.is_parallel and corpus.styles == styles
    assert [len(corpus.splits[name]) for name in ("train", "validation")] == [38, 2]


@pytest.mark.parametrize(
    "content",
    [PAIRS, "review,mood\n" + "".join(f"soup number {n},very {n % 2}\n" for n in range(20))],
)
def test_other_columns_are_not_taken_for_styles(tmp_path, content):
    with pytest.raises(UserError, match="no column 'text'"):
        load(written(tmp_path, "a.csv", content))
