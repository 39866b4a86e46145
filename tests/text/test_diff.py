import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import Scripted

from hf_style import Edit, RewriteOptions, Rewriter, edits_between
from hf_style.core.edits import apply_edits, compose
from hf_style.text.chain import rewrite_in_steps
from hf_style.text.diff import whole_words

TEXTS = st.lists(st.sampled_from(["the ", "dog", "isn't", " ", "\n", ", ", "Sam ", "s"])).map(
    "".join
)


def test_a_passive_is_a_few_small_edits():
    edits = edits_between("The board thanked Priya.", "Priya was thanked by the board.")
    assert apply_edits("The board thanked Priya.", edits) == "Priya was thanked by the board."
    assert len(edits) == 2


def test_an_edit_never_splits_a_word():
    assert whole_words("He doesn't go", [Edit(3, 7, "does", "did")]) == [
        Edit(3, 10, "doesn't", "didn't")
    ]
    assert whole_words("We walk", [Edit(7, 7, "", "ed")]) == [Edit(3, 7, "walk", "walked")]


@given(TEXTS, TEXTS, TEXTS)
def test_edits_and_their_composition_give_the_rewrite(first, second, third):
    one, two = edits_between(first, second), edits_between(second, third)
    assert apply_edits(first, one) == second
    assert not any(re.fullmatch(r"\w\w", first[max(e.start - 1, 0) : e.start + 1]) for e in one)
    both = compose(first, one, two)
    assert apply_edits(first, both) == third
    assert all(first[edit.start : edit.end] == edit.old for edit in both)
    assert all(a.end <= b.start for a, b in zip(both, both[1:], strict=False))


def test_edits_and_notes_point_into_the_original_after_two_steps():
    text = "It rains. The old dog bites Sam."
    passive = Scripted({"The old dog bites Sam.": "Sam is bitten by the old dog."})
    past = Scripted(lambda s: s.replace("is bitten", "was bitten").replace("rains", "rained"), 0.7)
    steps = [(engine, RewriteOptions(to="new")) for engine in (passive, past)]
    (result,) = rewrite_in_steps(steps, [text])
    assert (
        result.text
        == apply_edits(text, result.edits)
        == "It rained. Sam was bitten by the old dog."
    )
    assert [note.text for note in result.notes] == ["It rains.", "The old dog bites Sam."]


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        ("It isn&apos;t far.", "It wasn&apos;t far."),
        ("It isn´t far.", "It wasn´t far."),
        ("It isnʼt &quot;far&quot;.", "It wasnʼt &quot;far&quot;."),
        ("She ﬁnds a ﬂag.", "She found a ﬂag."),
        ("She fi\u00adnds a tea\u00adpot.", "She found a tea\u00adpot."),
        ("She re\u00adplies.", "She re\u00adplied."),
        ("She re\u2011reads it.", "She re\u2011read it."),
    ],
)
def test_a_model_sees_plain_characters_and_the_typed_ones_come_back(typed, wanted):
    changes = {"isn't": "wasn't", "finds": "found", "replies.": "replied.", "re-reads": "re-read"}
    engine = Scripted(lambda text: " ".join(changes.get(word, word) for word in text.split()))
    result = Rewriter(engine).rewrite(typed, to="new")
    assert result.text == apply_edits(typed, result.edits) == wanted
    assert engine.seen[0].text.isascii()


def test_a_sentence_of_thousands_of_words_still_gets_small_edits():
    text = " ".join(f"then she walks to gate {n} and it is shut" for n in range(500))
    rewrite = text.replace("walks", "will walk").replace(" is ", " will be ")
    edits = edits_between(text, rewrite)
    assert apply_edits(text, edits) == rewrite
    assert {(e.old, e.new) for e in edits} == {("walks", "will walk"), ("is", "will be")}
    for other in (text.upper(), text[:100], text[-100:], text[4000:] + text[:4000]):
        assert apply_edits(text, edits_between(text, other)) == other
