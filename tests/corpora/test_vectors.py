import bz2
import gzip
import lzma
import zipfile

import numpy as np
import pytest

from hf_style import UserError
from hf_style.corpora.vectors import load_vectors

GLOVE = "the 0.5 -1\ncafé 2 3e-1\n"


def assert_is_the_sample(vectors):
    assert vectors.width == 2
    assert vectors.get("the").tolist() == [0.5, -1]
    assert vectors.get("Café").tolist() == pytest.approx([2, 0.3])
    assert vectors.get("unheard") is None


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("glove.txt", GLOVE.encode()),
        ("word2vec.vec", "2 2\nthe 0.5 -1 \ncafé 2 3e-1 \n".encode()),
        ("windows.txt", (GLOVE + "\n").replace("\n", "\r\n").encode("utf-8-sig")),
        ("tabs.tsv", GLOVE.replace(" ", "\t").encode()),
        ("glove[1].txt.gz", gzip.compress(GLOVE.encode())),
        ("glove.txt.bz2", bz2.compress(GLOVE.encode())),
        ("glove.txt.xz", lzma.compress(GLOVE.encode())),
    ],
)
def test_every_form_gives_the_same_vectors(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert_is_the_sample(load_vectors(tmp_path / name))


def test_a_zip_must_hold_one_file(tmp_path):
    path = tmp_path / "glove.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("a.txt", GLOVE)
    assert_is_the_sample(load_vectors(path))
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("b.txt", GLOVE)
    with pytest.raises(UserError, match="holds 2 files"):
        load_vectors(path)


def test_words_may_hold_white_space(tmp_path):
    (tmp_path / "v.txt").write_text(GLOVE + ". . . 1 2\n\x85 3 4\n", encoding="utf-8")
    vectors = load_vectors(tmp_path / "v.txt")
    assert vectors.get(". . .").tolist() == [1, 2]
    assert vectors.get("\x85").tolist() == [3, 4]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("cut.txt", b"the 1 2\nof 1\n", "Line 2 .* 2 numbers"),
        ("nan.txt", b"the 1 nan\n", "Line 1"),
        ("prose.txt", b"not vectors at all\n", "Line 1"),
        ("empty.txt", b"", "no word vectors"),
        ("word2vec.bin", b"1 2\nthe \xff\xfe\x80\x3f\x00\x00\x80\x3f", "binary"),
        ("cut.gz", gzip.compress(GLOVE.encode())[:-12], "Can't read"),
    ],
)
def test_a_bad_file_is_named(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(UserError, match=message):
        load_vectors(tmp_path / name)


def test_a_missing_source_names_the_remedy():
    with pytest.raises(UserError, match="spacy download"):
        load_vectors("no_such_vectors")


def test_a_spacy_model(tmp_path):
    model = pytest.importorskip("spacy").blank("xx")
    model.to_disk(tmp_path / "bare")
    model.vocab.set_vector("the", np.array([0.5, -1], dtype="f"))
    model.vocab.set_vector("café", np.array([2, 0.3], dtype="f"))
    model.to_disk(tmp_path / "full")
    assert_is_the_sample(load_vectors(tmp_path / "full"))
    with pytest.raises(UserError, match="has no word vectors"):
        load_vectors(tmp_path / "bare")
