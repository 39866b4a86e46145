import random
import shlex
from pathlib import Path

import pytest

from hf_style import Rewriter
from hf_style.core.errors import UserError
from hf_style.core.options import RewriteOptions
from hf_style.core.sentence import Sentence
from hf_style.person.attributes import PERSON, PRONOUNS
from hf_style.person.narrator import PersonEngine

LINES = (Path(__file__).parents[1] / "data" / "person_cases.txt").read_text("utf-8").splitlines()
CASES = [line.split(" | ") for line in LINES if not line.startswith("#")]
JIM = {"to": "third-person", "name": "Jim", "pronouns": "he"}


@pytest.fixture(scope="module")
def rewriter():
    return Rewriter()


@pytest.mark.parametrize("asked", sorted({case[0] for case in CASES}))
def test_listed_cases(rewriter, asked):
    to, *flags = shlex.split(asked)
    options = {flag[2:]: value for flag, value in zip(flags[::2], flags[1::2], strict=True)}
    cases = [(text, accept or [text]) for request, text, *accept in CASES if request == asked]
    results = rewriter.rewrite_many([text for text, _ in cases], to=to, **options)
    wrong = [r.text for r, (_, accept) in zip(results, cases, strict=True) if r.text not in accept]
    assert wrong == []


def test_the_name_starts_each_paragraph_however_sentences_are_batched():
    engine = PersonEngine()
    engine.batch_size = 1
    text = "I woke late that day. I ran.\n\nMy bus had gone. I walked."
    expected = "Jim woke late that day. He ran.\n\nJim's bus had gone. He walked."
    assert Rewriter(engine).rewrite(text, **JIM).text == expected


def test_the_name_is_required(rewriter):
    with pytest.raises(UserError, match="--name"):
        rewriter.rewrite("I ran.", to="third-person")


def test_a_guessed_pronoun_is_a_doubt(rewriter):
    result = rewriter.rewrite("I ran. I fell.", to="third-person", name="Maria")
    assert result.text == "Maria ran. She fell."
    assert [(note.text, "guess" in note.reason) for note in result.doubts] == [("I fell.", True)]


def test_lets_is_declined(rewriter):
    result = rewriter.rewrite("Let's say that I was wrong.", **JIM)
    assert not result.changed
    assert "Let's" in result.warnings[0]


def test_a_kept_phrase_keeps_its_pronoun(rewriter):
    result = rewriter.rewrite("She likes his dog.", to="they", keep=["his dog"])
    assert result.text == "They like his dog."


def test_he_and_she_swap_back(rewriter):
    rng = random.Random(0)
    verbs = ["thanks", "has called", "is watching", "doesn't trust"]
    objects = ["him", "himself", "his sister", "a friend of his"]
    texts = [f"He {rng.choice(verbs)} {rng.choice(objects)}." for _ in range(20)]
    assert [result.text for result in rewriter.rewrite_many(texts, to=["she", "he"])] == texts


def test_the_checks_find_a_lost_or_doubled_word():
    options = RewriteOptions(to="third-person", extra={"name": "Jim Lee"})
    assert PERSON.check(Sentence("I try hard."), "Jim Lee tries hard.", options) is None
    assert "hard" in PERSON.check(Sentence("I try hard."), "Jim Lee tries.", options)
    assert "not" in PRONOUNS.check(Sentence("He is in."), "They aren't in.", options)


def test_detect():
    text = 'I left. "I am staying," she said. It rained.'
    assert Rewriter.from_pretrained("person").detect(text) == ["first-person", "third-person", None]
    text = "He left. I saw her. They stayed. It rained."
    assert Rewriter.from_pretrained("pronouns").detect(text) == ["he", "she", "they", None]
