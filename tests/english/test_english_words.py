import pytest
from hypothesis import given
from hypothesis import strategies as st

from hf_style.english.inflection import inflect, lemma
from hf_style.english.tokenizer import tokenize


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("“I can’t,” she said—we'd've gone.", "\" i ca n't , \" she said — we 'd 've gone ."),
        ("hes sad and i dont know", "he 's sad and i do n't know"),
        ("its cold", "it 's cold"),
        ("Its cold nose was wet", "its cold nose was wet"),
        ("He was wont to sing, but wont now", "he was wont to sing , but wo n't now"),
        ("Dr. Lee double-checks 3.5% at 9:30 a.m.", "dr. lee double-checks 3.5 % at 9:30 a.m."),
        ("So do I. See www.a.org/b.", "so do i . see www.a.org/b ."),
        ("The boys' dog cannot 'sit'", "the boys ' dog can not ' sit '"),
    ],
)
def test_words_are_split_as_in_the_treebank(text, words):
    assert [token.lower for token in tokenize(text)] == words.split()


@given(st.text() | st.lists(st.sampled_from([*"’'.- İ", "n't", "dont", "its a", "s"])).map("".join))
def test_tokens_cover_everything_but_space(text):
    tokens = tokenize(text, offset=5)
    assert all(
        token.shown and token.text == text[token.start - 5 : token.end - 5] for token in tokens
    )
    assert "".join(token.text for token in tokens) == "".join(text.split())


@pytest.mark.parametrize(
    "forms",
    [
        "go goes went gone going",
        "die dies died died dying",
        "overtake overtakes overtook overtaken overtaking",
        "forget forgets forgot forgotten forgetting",
        "panic panics panicked panicked panicking",
        "tattoo tattoos tattooed tattooed tattooing",
        "vlog vlogs vlogged vlogged vlogging",
        "upvote upvotes upvoted upvoted upvoting",
        "dry-clean dry-cleans dry-cleaned dry-cleaned dry-cleaning",
    ],
)
def test_verbs_inflect_and_come_back(forms):
    verb = forms.split()[0]
    for tag, form in zip(("VB", "VBZ", "VBD", "VBN", "VBG"), forms.split(), strict=True):
        assert inflect(verb, tag) == form
        assert lemma(form, tag) == verb


def test_spelling_follows_the_text():
    assert inflect("travel", "VBG") == "traveling"
    assert inflect("travel", "VBG", british=True) == "travelling"


def test_the_tag_decides_the_lemma():
    assert [lemma("saw", tag) for tag in ("VBD", "VB")] == ["see", "saw"]
    assert [lemma("leaves", tag) for tag in ("VBZ", "NNS")] == ["leave", "leaf"]
