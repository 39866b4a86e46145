import pytest
from hypothesis import given
from hypothesis import strategies as st

from hf_style import UserError
from hf_style.core.edits import apply_edits
from hf_style.core.engine import Draft
from hf_style.rewriting.rewriter import Rewriter
from hf_style.text.diff import edits_between
from hf_style.web.retyping import retyped
from hf_style.web.review import Review
from hf_style.web.wording import without_flags

CODE, NOTE, COMMENT = "\U000f0000", "\U00100000", "\U00100001"


def display(text):
    return text.translate({ord(CODE): "f(x)", ord(NOTE): "1", ord(COMMENT): ""})


@pytest.mark.parametrize(
    ("prose", "typed", "expected"),
    [
        (f"Al runs {CODE}.", "Al ran f(x) twice.", f"Al ran {CODE} twice."),
        (f"Al runs{NOTE} home.", "Al ran1 home.", f"Al ran{NOTE} home."),
        (f"Al runs {CODE}.", "f(x) is run by Al.", f"{CODE} is run by Al."),
        (f"Al runs{COMMENT} far now.", "Al sat.", f"Al sat{COMMENT}."),
        ("Al runs\r\nhome.", "Al ran\nhome\nalone.", "Al ran\r\nhome alone."),
    ],
)
def test_a_retyped_sentence_keeps_what_is_not_prose(prose, typed, expected):
    assert retyped(prose, typed, display) == expected


def test_code_cannot_be_retyped():
    with pytest.raises(UserError, match=r"Keep “f\(x\)”"):
        retyped(f"Al runs {CODE}.", "Al runs g(x).", display)


class Reverser:
    styles = ("reversed",)

    def rewrite_sentences(self, sentences, options):
        turned = (" ".join(reversed(s.text[:-1].split())) + "." for s in sentences)
        return [Draft(edits_between(s.text, t)) for s, t in zip(sentences, turned, strict=True)]


@given(st.lists(st.sampled_from([None, "Al Met Bo.", "Bo Met Al.", "Then Al Left."]), max_size=5))
def test_edits_follow_any_choices(choices):
    text = " ".join(["Al Met Bo."] * len(choices))
    review = Review(Reverser(), [text], [Rewriter(Reverser()).rewrite(text, to="reversed")])
    for change, choice in zip(review.changes, choices, strict=True):
        if choice:
            change.chosen = review.edits_to(change, choice)
    (result,) = review.results()
    assert result.text == " ".join(choice or "Bo Met Al." for choice in choices)
    assert result.text == apply_edits(text, result.edits)


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        (
            "It has 'a'. Name the right one with --column.",
            "It has 'a'. Choose the column to rewrite.",
        ),
        ("It is unsure. Lower --min-confidence.", "It is unsure. Lower “Least confidence”."),
        ("Give --strength, or strength=.", "Give “Strength”."),
        ("It is code. Read it with --format text.", "It is code."),
        ("It would change '--force'.", "It would change '--force'."),
    ],
)
def test_no_message_names_a_flag(message, shown):
    assert without_flags(message) == shown
