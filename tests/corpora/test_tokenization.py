import pytest
from hypothesis import given
from hypothesis import strategies as st
from sacremoses import MosesTokenizer
from transformers import AutoTokenizer

from hf_style.corpora.tokenization import train_tokenizer
from hf_style.text.words import split_words, word_strings

CORPUS = ["the soup was n't hot .", "we paid $ _num_ for the soup !"] * 5


@pytest.fixture(scope="module")
def bpe(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bpe")
    train_tokenizer(CORPUS, "bpe", 300).save_pretrained(folder)
    return AutoTokenizer.from_pretrained(folder)


@given(st.lists(st.text() | st.sampled_from([" ", "</s>", "<del>", "soup", " ."])).map("".join))
def test_bpe_is_lossless(bpe, text):
    assert bpe.decode(bpe(text).input_ids, skip_special_tokens=True) == text


@pytest.mark.parametrize(
    "text",
    [
        "I don't think it's Jo's (or Al's) fault!",
        'She paid $1,200.50, or 12% more, for a "well-made" sofa...',
        "Wait: is it 3/4 of the café's price?",
    ],
)
def test_whole_words_split_as_moses_does(text):
    splitter = train_tokenizer(CORPUS, "words", 50).backend_tokenizer.pre_tokenizer
    found = [word for word, _ in splitter.pre_tokenize_str(text)]
    assert found == MosesTokenizer("en").tokenize(text, escape=False)


def test_whole_words_keep_a_tokenised_corpus_as_it_is():
    tokenizer = train_tokenizer(CORPUS, "words", 50)
    assert tokenizer.tokenize("was n't _num_ zebra") == ["was", "n't", "_num_", "<unk>"]


def test_typed_text_splits_like_the_training_text():
    text = "I can’t go, it's $4.50... O'Neil's re-run: https://example.com/a?b=1."
    assert word_strings(text) == [
        *("I", "ca", "n’t", "go", ",", "it", "'s", "$", "4.50", "...", "O'Neil", "'s"),
        *("re-run", ":", "https://example.com/a?b=1", "."),
    ]


@given(st.text(" \n'’.-nts1é😀"))
def test_the_quick_split_agrees_and_loses_nothing(text):
    assert word_strings(text) == [word.text for word in split_words(text)]
    assert "".join(word_strings(text)) == "".join(text.split())
