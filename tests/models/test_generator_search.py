"""The search, with a generator and a verifier that answer from tables."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tiny_bases import tiny_tokenizer

from hf_style import Rewriter
from hf_style.core.edits import apply_edits
from hf_style.core.sentence import Sentence
from hf_style.models.generator.calibration import fit_calibration
from hf_style.models.generator.decoding import GeneratorEngine, calibrated, evidence
from hf_style.models.generator.masking import MaskedSentence
from hf_style.models.generator.prompts import Prompts

PROMPTS = Prompts(tiny_tokenizer().backend_tokenizer, is_causal=False, end_id=2)
TRUSTING = {"bias": 0.0, "verifier": 1.0}
SOURCE = "Slow and rude."


def rewriter(candidates, stays=0.0, asked=None, is_suspect=None):
    """`candidates` maps each, likeliest first, to its verdict."""
    verdicts = {"": stays, **candidates}
    asked = [] if asked is None else asked

    def propose(prompts, beams, max_tokens):
        return [[(PROMPTS.answer(text), -1.0) for text in candidates][:beams] for _ in prompts]

    def verify(questions):
        texts = [PROMPTS.text(q.ids[: q.split]) * (q.split < len(q.ids)) for q in questions]
        asked.extend(texts)
        return [verdicts[text] for text in texts]

    settings = {"styles": ["negative", "positive"], "num_beams": 4}
    settings |= {"max_tokens": 64, "min_confidence": 0.5, "leave_threshold": 0.6}
    settings |= {"calibration": TRUSTING, "style_calibrations": {"negative": {"bias": -2.0}}}
    engine = GeneratorEngine(settings, PROMPTS, propose, verify)
    engine.is_suspect = is_suspect
    return Rewriter(engine)


def test_the_verifier_overrules_the_generator():
    result = rewriter({"Fast and rude.": 0.1, "Fast and kind.": 0.85}).rewrite(
        SOURCE, to="positive"
    )
    assert result.text == "Fast and kind."
    assert result.confidence == pytest.approx(0.85)
    assert [(edit.old, edit.new) for edit in result.edits] == [("Slow", "Fast"), ("rude", "kind")]


def test_the_search_ends_at_a_sure_rewrite_and_alternatives_do_not_change_it():
    asked = []
    model = rewriter({"Fast and kind.": 0.97, "Quick and kind.": 0.99}, asked=asked)
    assert model.rewrite(SOURCE, to="positive").text == "Fast and kind."
    assert asked == ["", "Fast and kind."]
    result = model.rewrite(SOURCE, to="positive", alternatives=1)
    assert (result.text, result.alternatives) == ("Fast and kind.", ["Quick and kind."])


def test_a_style_may_have_a_calibration_of_its_own():
    result = rewriter({"Slow and vile.": 0.5}).rewrite(SOURCE, to="negative", min_confidence=0)
    assert result.confidence == pytest.approx(0.119, abs=1e-3)


def test_a_suspect_rewrite_gives_way():
    model = rewriter(
        {"Not fast.": 0.9, "Fast and kind.": 0.6}, is_suspect=lambda *case: "Not" in case[1]
    )
    assert model.rewrite(SOURCE, to="positive").text == "Fast and kind."


def test_a_doubted_rewrite_is_declined_unless_asked_for():
    model = rewriter({"Slow and kind.": 0.2})
    result = model.rewrite(SOURCE, to="positive")
    assert (result.text, [note.kind for note in result.notes]) == (SOURCE, ["declined"])
    assert model.rewrite(SOURCE, to="positive", min_confidence=0).text == "Slow and kind."


def test_text_with_nothing_to_turn_stays_at_any_confidence():
    result = rewriter({"Do take two.": 0.99}, stays=0.95).rewrite(
        "Do not take two.", to="positive", min_confidence=0
    )
    assert (result.text, result.notes) == ("Do not take two.", [])


def test_a_candidate_that_loses_a_kept_phrase_gives_way():
    model = rewriter({"Fast and kind.": 0.99, "Slow, yet kind.": 0.7})
    assert model.rewrite(SOURCE, to="positive", keep=["slow"]).text == "Slow, yet kind."


def test_links_and_line_breaks_come_back_as_typed():
    text = "The page at https://example.org/a?b=1 is\nslow and bad."
    result = rewriter({"The page at QX1 is fast and good.": 0.99}).rewrite(text, to="positive")
    assert result.text == "The page at https://example.org/a?b=1 is\nfast and good."


def test_a_sentence_past_the_limit_is_declined_whole():
    result = rewriter({"Good.": 0.99}).rewrite("It is " + "very " * 80 + "bad.", to="positive")
    assert not result.changed
    assert "limit of 64 tokens" in result.notes[0].reason


@given(st.permutations(["QX1", "rude", "was", "x"]), st.integers(1, 4))
def test_a_footnote_mark_survives_any_rewrite_and_code_follows_its_name(words, length):
    mark, code = "\U00100000", "\U000f0000"
    text = f"so {code} was{mark} very rude"
    masked = MaskedSentence(Sentence(text, verbatim=((3, 4), (8, 9))))
    assert masked.text == "so QX1 was very rude"
    rewrite = " ".join(words[:length])
    typed = apply_edits(text, masked.edits(rewrite))
    assert typed.count(mark) == 1
    assert typed.replace(mark, "") == rewrite.replace("QX1", code)


def test_a_typed_end_token_is_text():
    assert PROMPTS.text(PROMPTS.answer("a </s> b 🎧")) == "a </s> b 🎧"


def test_calibration_follows_many_cases_and_resists_few():
    few = fit_calibration(TRUSTING, [(evidence(verdict=0.9), False)])
    many = fit_calibration(TRUSTING, [(evidence(verdict=0.9), n % 10 < 6) for n in range(500)])
    assert calibrated(few, evidence(verdict=0.9)) > 0.7
    assert calibrated(many, evidence(verdict=0.9)) == pytest.approx(0.6, abs=0.02)
