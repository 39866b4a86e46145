import subprocess
import sys

import pytest

from hf_style.english.analyser import load_analyser
from hf_style.english.parser import MAX_WORDS
from hf_style.english.tokenizer import tokenize


def parse(text):
    return load_analyser().parse([text])[0]


def test_a_passive_with_a_relative_clause():
    found = {
        w.text: w for w in parse("The letter that Anna wrote was opened by the porter on Monday.")
    }
    assert (found["letter"].dep, found["letter"].head.text) == ("nsubjpass", "opened")
    assert (found["wrote"].tag, found["wrote"].dep, found["wrote"].lemma) == (
        "VBD",
        "relcl",
        "write",
    )
    assert (found["by"].dep, found["Anna"].entity, found["Monday"].entity) == (
        "agent",
        "PERSON",
        "DATE",
    )
    assert " ".join(w.text for w in found["letter"].subtree()) == "The letter that Anna wrote"
    assert found["opened"].odds.participle > 0.9 > found["opened"].runner_up_probability


@pytest.mark.parametrize(
    ("text", "root", "tag"),
    [
        ("The porter locks up and pockets the key.", "locks", "VBZ"),
        ("Printer Maintenance", "Maintenance", "NN"),
    ],
)
def test_the_root_of_text_unlike_news(text, root, tag):
    found = parse(text).root
    assert found.text == root
    assert found.tag.startswith(tag)


@pytest.mark.parametrize(
    ("text", "norm"),
    [
        ("She's mislaid her glasses.", "has"),
        ("She's paid by the hour.", "is"),
        ("She'd hidden it.", "had"),
        ("She'd hide it.", "would"),
        ("Let's dance.", "us"),
    ],
)
def test_contractions_are_spelt_out(text, norm):
    assert parse(text)[1].norm == norm


def test_a_tree_does_not_depend_on_its_batch():
    texts = ["Time flies like an arrow.", "", "Fruit flies like a banana.", "Unbelievably, no."] * 2
    together = load_analyser().parse(texts)
    assert [p.table() for p in together] == [parse(text).table() for text in texts]


@pytest.mark.parametrize(
    "text",
    ["the dog barked, and " * MAX_WORDS, "zq9xk7vj3 " * 150, "\u200b 🙂 )", "x" * 5000],
    ids=["long", "many pieces", "symbols", "one word"],
)
def test_any_text_gives_one_tree(text):
    found = parse(text)
    assert [word.token for word in found] == tokenize(text)
    assert found.root.subtree() == found
    assert [word for word in found if word.dep == "ROOT"] == [found.root]


def test_it_runs_without_heavy_libraries():
    code = (
        "import sys; from hf_style.english.analyser import load_analyser\n"
        "assert load_analyser().parse(['Mice ran.'])[0][0].lemma == 'mouse'\n"
        "assert not {'torch', 'spacy', 'transformers', 'lemminflect'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
