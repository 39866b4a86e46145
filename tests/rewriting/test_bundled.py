"""The bundled editors, on sentences that are model-written and model-labelled."""

import json
import re
import shlex

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT, cli, python
from tense_cases import CASES

from hf_style import Rewriter
from hf_style.core.edits import apply_edits
from hf_style.rewriting.engines import PRETRAINED

REVIEW = "Our room at Skerrow Lodge was filthy, and Priya ignored us."
PIECES = ["She walks", "it was awful", " ", "\n", "“", "”", "`is`", "Ünal", "😀", "n't", ".", "5"]


@pytest.fixture(scope="module")
def tense():
    return Rewriter.from_pretrained("tense")


@pytest.fixture(scope="module")
def sentiment():
    return Rewriter.from_pretrained("sentiment")


def test_tense_gets_most_cases_right_and_knows_when_it_may_not(tense):
    results = [(tense.rewrite(text, to=to), right) for text, to, right, _ in CASES]
    sure = [own.text in right for own, right in results if own.confidence >= 0.8]
    unsure = [own.text in right for own, right in results if own.confidence < 0.8]
    assert sum(sure + unsure) / len(results) > 0.85
    assert sum(sure) / len(sure) > sum(unsure) / len(unsure) + 0.2


def test_tense_options_and_warnings(tense):
    def past(text, **options):
        return tense.rewrite(text, to="past", **options)

    assert past("Add a test for the parser").edits == []
    assert past("Add a test for the parser", bullets=True).text == "Added a test for the parser"
    assert past('She says, "I am cold."').text == 'She said, "I am cold."'
    assert past('She says, "I am cold."', include_quotes=True).text == 'She said, "I was cold."'
    assert "tomorrow" in past("She walks home tomorrow.").warnings[0]
    kept = past("He thinks that life is short.", keep=["life is short"])
    assert kept.text == "He thought that life is short." and "'is'" in kept.warnings[0]
    assert past("She walks home.", strength=0).edits == []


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
    assert kept.confidence < min(0.8, sentiment.rewrite(text, to="positive").confidence)


def test_an_implied_complaint_is_turned(sentiment):
    result = sentiment.rewrite("We waited an hour.", to="positive")
    assert result.text.startswith("We ") and "hour" not in result.text


def test_at_all_leaves_with_its_negation(sentiment):
    assert "at all" not in sentiment.rewrite("The fish was not fresh at all.", to="positive").text


def test_links_addresses_and_code_are_never_edited(tense, sentiment):
    facts = ["https://example.com/is-bad", "`it is bad`", "bad@example.com"]
    text = "It is bad, and {} is worse than {} or {}.".format(*facts)
    for result in (tense.rewrite(text, to="past"), sentiment.rewrite(text, to="positive")):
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


def test_onnx_runtime_agrees_with_torch(tense):
    by_torch = Rewriter.from_pretrained("tense", backend="torch")
    pairs = [
        (tense.rewrite(own[0], to=own[1]), by_torch.rewrite(own[0], to=own[1])) for own in CASES
    ]
    # The two round int8 differently, which may tip a choice that is near even, and no other.
    differing = [pair for pair in pairs if pair[0].text != pair[1].text]
    assert all(own.confidence < 0.7 for pair in differing for own in pair)
    assert len(differing) < len(pairs) / 50
    assert sum(abs(a.confidence - b.confidence) for a, b in pairs) / len(pairs) < 0.01


def test_the_command_needs_no_torch_spacy_or_network():
    argv = ["-X", "importtime", "-m", "hf_style", "rewrite", "--to", "past", "She doesn't know."]
    done = python(*argv, env={"HF_HUB_OFFLINE": "1"})
    assert done.stdout == "She didn't know.\n"
    assert not re.search(r"\| +(torch|transformers|spacy|huggingface_hub)$", done.stderr, re.M)


def test_the_folders_are_small_and_load_by_auto_model(tmp_path):
    folders = [str(PRETRAINED / name) for name in ("tense", "sentiment")]
    program = f"""
import json, transformers as hf
models = [hf.AutoModel.from_pretrained(own, trust_remote_code=True) for own in {folders}]
print(json.dumps([sorted(model.config.styles) for model in models]))
"""
    done = python("-c", program, env={"HF_MODULES_CACHE": str(tmp_path)})
    assert json.loads(done.stdout) == [sorted(styles) for styles in ("tense", "sentiment").values()]
    for name in ("tense", "sentiment"):
        assert sum(path.stat().st_size for path in (PRETRAINED / name).glob("*.*")) < 25e6


def test_the_readme_shows_real_output(capsys):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    examples = re.findall(r"^\$ hf-style (rewrite .*)\n((?:[^$`].*\n)+)", readme, re.MULTILINE)
    assert len(examples) >= 2
    for command, shown in examples:
        cli(*shlex.split(command))
        assert capsys.readouterr().out == shown
    program = re.search(r"```python\n(.*?)```", readme, re.DOTALL)[1]
    exec(program)
    assert capsys.readouterr().out.splitlines() == re.findall(r"^# (.*)", program, re.MULTILINE)
