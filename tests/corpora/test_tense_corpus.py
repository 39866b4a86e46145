import bz2
import gzip
import hashlib
import itertools
import re
import threading
import zipfile
from collections import Counter
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import datasets
import pytest

from hf_style.core.errors import UserError
from hf_style.corpora.parallel import conversion as tense_conversion
from hf_style.corpora.parallel import sources as tense_sources
from hf_style.corpora.parallel import tense
from hf_style.corpora.parallel.builder import build_corpus
from hf_style.corpora.parallel.card import record_review
from hf_style.corpora.parallel.cleaning import gather_sentences
from hf_style.corpora.parallel.sources import download_sources, find_sources

BOOK = """The Project Gutenberg eBook of Tides\r
This eBook is for the use of anyone.\r
*** START OF THE PROJECT GUTENBERG EBOOK TIDES ***\r
\r
CHAPTER I\r
\r
The keeper climbed the _narrow_ stairs of the\r
lighthouse. “The lamp is cold. I need oil,” he said.\r
\r
*** END OF THE PROJECT GUTENBERG EBOOK TIDES ***\r
The licence covers every copy.\r
"""
LINES = [
    f"{subject} {verb} the {noun}."
    for subject, verb, noun in itertools.product(
        ["She", "My uncle", "The pilot", "Our teacher"],
        ["owns", "owned", "will own", "sells", "opened"],
        ["shop", "boat", "farm", "hotel", "garage", "bakery"],
    )
]


def write_zip(path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("_about.txt", "This file is about the data.")
        archive.writestr("fra.txt", "I'm thirsty.\tJ'ai soif.\tCC-BY\nI'm thirsty.\tSoif.\tCC-BY\n")


def write_lines(path, lines):
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def rows(folder, config=None):
    splits = datasets.load_dataset(str(folder), config)
    return [{**row, "split": split} for split in splits for row in splits[split]]


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    write_zip(folder / "fra-eng.zip")
    (folder / "books").mkdir()
    (folder / "books/pg1.txt").write_bytes(BOOK.encode("utf-8-sig"))
    extra = ["Shut the window.", "A very old map.", "I would buy it.", "I know that he left."]
    (folder / "notes.txt.gz").write_bytes(gzip.compress("\r\n".join(LINES + extra).encode()))
    return folder


@pytest.fixture(scope="module")
def corpus(sources, tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    build_corpus("tense", folder, [sources], num_proc=1)
    return folder


def test_books_lose_their_licence_and_their_wrapping(sources):
    found = gather_sentences(find_sources([sources / "books"]), "utf-8", Counter())
    assert sorted(found) == [
        ("The keeper climbed the narrow stairs of the lighthouse.", "gutenberg/pg1"),
        ("The lamp is cold.", "gutenberg/pg1"),
    ]


def test_the_default_config_has_a_row_for_each_direction(corpus):
    found = {tuple(row.values())[:5] for row in rows(corpus) if row["origin"] == "tatoeba"}
    assert found == {
        ("I'm thirsty.", "I was thirsty.", "present", "past", "tatoeba"),
        ("I was thirsty.", "I am thirsty.", "past", "present", "tatoeba"),
    }


def test_all_adds_the_future_and_repeats_no_row(corpus):
    pairs = Counter((row["source"], row["target"]) for row in rows(corpus, "all"))
    assert ("She sells the boat.", "She will sell the boat.") in pairs
    assert set(pairs.values()) == {1}


def test_labelled_holds_the_sentences_as_written(corpus):
    labels = {
        row["text"]: row["label"] for row in rows(corpus, "labelled") if row["origin"] == "notes"
    }
    assert set(labels) == set(LINES)
    assert [labels[f"She {verb} the farm."] for verb in ("owned", "owns", "will own")] == [
        *("past", "present", "future")
    ]


def test_no_sentence_is_in_two_splits(corpus):
    places = {
        (row[column], row["split"])
        for config, columns in (("all", ("source", "target")), ("labelled", ("text",)))
        for row in rows(corpus, config)
        for column in columns
    }
    assert len({text for text, _ in places}) == len(places)
    assert {split for _, split in places} == {"train", "validation", "test"}


def test_the_card_counts_what_was_dropped(corpus):
    card = (corpus / "README.md").read_text(encoding="utf-8")
    for line in (
        "no main verb with a tense | 2",
        "mixed tenses | 1",
        "repeated | 1",
        "CC BY 2.0 FR",
    ):
        assert line in card
    assert "rule-generated" in card and "Review: none" in card
    assert not list(corpus.glob(".*"))


def test_streaming(corpus):
    streamed = datasets.load_dataset(str(corpus), streaming=True, split="test")
    assert list(streamed) == list(datasets.load_dataset(str(corpus), split="test"))


def test_a_rebuild_gives_new_rows_and_clears_the_review(tmp_path):
    folder = tmp_path / "corpus"
    build_corpus("tense", folder, [write_lines(tmp_path / "a.txt", ["We swim here."])])
    record_review(folder, 3, 4)
    assert "3 (75.0%)" in (folder / "README.md").read_text(encoding="utf-8")
    assert {row["target"] for row in rows(folder)} == {"We swim here.", "We swam here."}
    build_corpus("tense", folder, [write_lines(tmp_path / "a.txt", ["We sing here."])])
    assert {row["target"] for row in rows(folder)} == {"We sing here.", "We sang here."}
    assert "75.0%" not in (folder / "README.md").read_text(encoding="utf-8")


def test_max_sentences_counts_those_kept(sources, tmp_path):
    build_corpus("tense", tmp_path / "corpus", [sources], max_sentences=100, num_proc=1)
    assert len(rows(tmp_path / "corpus", "labelled")) == 100


def test_an_interrupted_build_resumes_with_the_same_rows(sources, corpus, tmp_path, monkeypatch):
    convert, chunks = tense.CORPUS.convert, []

    def interrupted_once(texts):
        chunks.append(texts[0])
        if len(chunks) == 3:
            raise KeyboardInterrupt
        return convert(texts)

    monkeypatch.setattr(tense_conversion, "CHUNK_SIZE", 40)
    monkeypatch.setattr(tense, "CORPUS", replace(tense.CORPUS, convert=interrupted_once))
    with pytest.raises(KeyboardInterrupt):
        build_corpus("tense", tmp_path / "corpus", [sources], num_proc=1)
    build_corpus("tense", tmp_path / "corpus", [sources], num_proc=1)
    assert list(Counter(chunks).values()) == [1, 1, 2, 1]
    assert rows(tmp_path / "corpus", "all") == rows(corpus, "all")


def test_two_processes_give_the_same_rows(sources, corpus, tmp_path, monkeypatch):
    monkeypatch.setattr(tense_conversion, "CHUNK_SIZE", 20)
    build_corpus("tense", tmp_path / "corpus", [sources], num_proc=2)
    assert rows(tmp_path / "corpus", "all") == rows(corpus, "all")


def test_downloads(tmp_path, monkeypatch):
    site = tmp_path / "site"
    (site / "1").mkdir(parents=True)
    (site / "eng").mkdir()
    export = bz2.compress("1\teng\tI'm thirsty.\n2\tfra\tJ'ai très soif.\n".encode())
    (site / "eng/eng_sentences.tsv.bz2").write_bytes(export)
    (site / "1/pg1.txt").write_bytes(BOOK.encode())
    monkeypatch.setattr(tense_sources, "BOOKS", (1,))
    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", False)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    handler = partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        try:
            files = download_sources(url, url)
            with pytest.raises(UserError, match="--sources"):
                download_sources(f"{url}/missing", url)
        finally:
            server.shutdown()
    monkeypatch.setattr("hf_style.corpora.parallel.builder.download_sources", lambda: files)
    build_corpus("tense", tmp_path / "corpus")
    found = {row["text"]: row["origin"] for row in rows(tmp_path / "corpus", "labelled")}
    assert set(found.values()) == {"tatoeba", "gutenberg/pg1"}
    assert [text for text in found if found[text] == "tatoeba"] == ["I'm thirsty."]
    card = (tmp_path / "corpus/README.md").read_text(encoding="utf-8")
    assert hashlib.sha256(export).hexdigest() in card


def test_time_words_move_and_their_rows_run_one_way(tmp_path):
    lines = ["It rained yesterday afternoon.", "We met two years ago."]
    build_corpus("tense", tmp_path / "corpus", [write_lines(tmp_path / "a.txt", lines)])
    assert {(row["source"], row["target"]) for row in rows(tmp_path / "corpus", "all")} == {
        (lines[0], "It rains this afternoon."),
        (lines[0], "It will rain tomorrow afternoon."),
        (lines[1], "We will meet in two years."),
    }


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "The café is shut.".encode("cp1252"), "--encoding"),
        ("a.txt", "The shop is shut.".encode("utf-16-le"), "--encoding"),
        ("a.txt.gz", gzip.compress(b"It is late.")[:-6], "damaged"),
        ("a.tsv.bz2", b"It is late.", "damaged"),
        ("a.zip", b"It is late.", "damaged"),
        ("a.txt", b"", "no sentence"),
        ("a.txt", b"Shut the door.", "no sentence"),
    ],
)
def test_bad_sources_name_the_cause(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(UserError, match=message):
        build_corpus("tense", tmp_path / "corpus", [tmp_path / name])


def test_a_file_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(tense_sources, "MAX_FILE_BYTES", 50)
    with pytest.raises(UserError, match="limit"):
        build_corpus("tense", tmp_path / "corpus", [write_lines(tmp_path / "a.txt", LINES)])


def test_a_file_name_stays_text_in_the_card(tmp_path):
    build_corpus(
        "tense", tmp_path / "out", [write_lines(tmp_path / "<b>|x.txt", ["We swim here."])]
    )
    card = (tmp_path / "out/README.md").read_text(encoding="utf-8")
    assert re.search(r"\| &#60;b&#62;&#124;x \| 1 \|", card)
