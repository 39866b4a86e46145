"""The bundled editors, on sentences that are model-written and model-labelled."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import python

from hf_style import Rewriter
from hf_style.core.edits import apply_edits

REVIEW = "Our room at Skerrow Lodge was filthy, and Priya ignored us."
OPINION_FREE = [
    *("Do not swallow the capsule whole.", "It contains no lactose.", "n/a", "Hi, how is Gran?"),
    *("The ferry doesn't run in January.", "budget_v3.xlsx", "Il treno parte alle nove."),
    *("My aunt died in the spring.", "Opening hours", "Which floor is the library on?"),
]
COMPLAINTS = [
    *("The waiter was rude.", "Our room was filthy.", "The pizza was cold and bland."),
    *("I will never come back.", "Terrible service!", "The staff were slow and unhelpful."),
    *("This is the worst hotel in town.", "I hate this phone.", "The film was boring."),
    "I would not recommend this garage.",
]
PIECES = ["She walks", "it was awful", " ", "\n", "“", "”", "`is`", "Ünal", "😀", "n't", ".", "5"]


@pytest.fixture(scope="module")
def tense():
    return Rewriter.from_pretrained("tense")


@pytest.fixture(scope="module")
def sentiment():
    return Rewriter.from_pretrained("sentiment")


@pytest.mark.parametrize("to", ["positive", "negative"])
def test_text_without_an_opinion_stays(sentiment, to):
    assert [r.text for r in sentiment.rewrite_many(OPINION_FREE, to=to)] == OPINION_FREE


def test_plain_complaints_turn_and_turn_back(sentiment):
    praise = [result.text for result in sentiment.rewrite_many(COMPLAINTS, to="positive")]
    assert sum(sentiment.detect(text) == ["positive"] for text in praise) >= 9
    assert sum(result.changed for result in sentiment.rewrite_many(praise, to="negative")) >= 9
    assert sentiment.detect("The soup was awful. It is Tuesday.") == ["negative", None]


def test_sentiment_turns_every_clause_and_keeps_the_facts(sentiment):
    result = sentiment.rewrite(REVIEW, to="positive", alternatives=3)
    assert [edit.old for edit in result.edits] == ["filthy", "ignored"]
    assert len(result.alternatives) == 3 and all("Priya" in own for own in result.alternatives)
    assert sentiment.rewrite(REVIEW, to="negative").edits == []
    assert "filthy" in sentiment.rewrite(REVIEW, to="positive", keep=["filthy"]).text


def test_a_neutral_sentence_of_a_review_stays(sentiment):
    opening = "We came on 4 May with my uncle. "
    result = sentiment.rewrite(f"{opening}The pie was delicious 👍", to="negative")
    assert result.text.startswith(opening) and "delicious" not in result.text
    assert result.text.endswith("👎")


def test_a_sentence_that_cannot_be_turned_stays_with_a_warning(sentiment):
    result = sentiment.rewrite(
        "The soup was awful and cold.", to="positive", keep=["awful and cold"]
    )
    assert result.edits == [] and "no way" in result.warnings[0] and result.confidence < 0.5


def test_a_kept_complaint_lowers_the_confidence(sentiment):
    text = "They charged my card twice and refused a refund."
    kept = sentiment.rewrite(text, to="positive", keep=["refused a refund"])
    assert "refused a refund" in kept.text
    assert kept.confidence < 0.8


def test_an_implied_complaint_is_turned(sentiment):
    result = sentiment.rewrite("We waited an hour for our food.", to="positive")
    assert result.text.startswith("We ") and "hour" not in result.text


def test_at_all_leaves_with_its_negation(sentiment):
    assert "at all" not in sentiment.rewrite("The fish was not fresh at all.", to="positive").text


def test_links_addresses_and_code_are_never_edited(tense, sentiment):
    facts = ["https://example.com/is-bad", "`it is bad`", "bad@example.com"]
    text = "It is bad, and {} is worse than {} or {}.".format(*facts)
    for result in (
        tense.rewrite(text, to="past"),
        sentiment.rewrite(text, to="positive", min_confidence=0),
    ):
        assert result.edits and all(fact in result.text for fact in facts)


def test_an_overlong_sentence_is_rewritten_to_its_end(tense):
    text = ", ".join(f"she opens box {number}" for number in range(300)) + "."
    assert tense.rewrite(text, to="past").text == text.replace("opens", "opened")


@settings(max_examples=60)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_edits_explain_the_result_whatever_the_batch(tense, sentiment, text):
    for rewriter, to in ((tense, "future"), (sentiment, "positive")):
        result = rewriter.rewrite(text, to=to)
        assert apply_edits(text, result.edits) == result.text and 0 <= result.confidence <= 1
        assert all(text[edit.start : edit.end] == edit.old for edit in result.edits)
        assert next(rewriter.rewrite_many([text, REVIEW], to=to)).text == result.text


def test_onnx_runtime_agrees_with_torch(sentiment):
    by_torch = Rewriter.from_pretrained("sentiment", backend="torch")
    for text in [*COMPLAINTS[:6], *OPINION_FREE[:6]]:
        first, second = (model.rewrite(text, to="positive") for model in (sentiment, by_torch))
        assert first.text == second.text
        assert first.confidence == pytest.approx(second.confidence, abs=0.05)


def test_the_command_needs_no_torch_spacy_or_network():
    argv = ["-X", "importtime", "-m", "hf_style", "rewrite", "--to", "past", "She doesn't know."]
    done = python(*argv, env={"HF_HUB_OFFLINE": "1"})
    assert done.stdout == "She didn't know.\n"
    assert not re.search(r"\| +(torch|transformers|spacy|huggingface_hub)$", done.stderr, re.M)


def test_a_bundled_folder_loads_by_auto_model(tmp_path):
    program = """
import hf_style, transformers as hf
folder = hf_style.pretrained_path("sentiment")
print(hf.AutoModel.from_pretrained(folder, trust_remote_code=True).config.styles)
import hf_style.auto
print(hf.pipeline("style-transfer", model=folder)("The waiter was rude.", to="positive")["text"])
"""
    done = python("-c", program, env={"HF_MODULES_CACHE": str(tmp_path)})
    assert done.stdout == "['negative', 'positive']\nThe waiter was friendly.\n"
