import itertools
import re
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tense_cases import CASES, options_of

from hf_style import Rewriter
from hf_style.core.edits import apply_edits
from hf_style.core.errors import UserError
from hf_style.tense.engine import TenseRules
from hf_style.tense.styles import FORMS, STYLES, TENSES

SOUND = [(text, to) for text, to, _, known_fault in CASES if not known_fault and to in TENSES]


@pytest.fixture(scope="module")
def rewriter():
    return Rewriter.from_pretrained("tense")


def rewrite_all(rewriter, requests):
    results = {}
    for request in {to for _, to in requests}:
        texts = [text for text, to in requests if to == request]
        answers = rewriter.rewrite_many(texts, **options_of(request))
        results.update(zip(((text, request) for text in texts), answers, strict=True))
    return results


@pytest.fixture(scope="module")
def results(rewriter):
    return rewrite_all(rewriter, [case[:2] for case in CASES])


def test_cases(results):
    """A floor, since int8 arithmetic differs a little between processors."""
    wrong = {
        text: results[text, to].text
        for text, to, accept, known_fault in CASES
        if not known_fault and results[text, to].text not in accept
    }
    assert len(wrong) <= 0.005 * len(CASES), wrong


def test_most_errors_and_few_right_answers_are_doubted(results):
    doubted = {True: [], False: []}
    for text, to, accept, _ in CASES:
        doubted[results[text, to].text in accept].append(bool(results[text, to].doubts))
    assert sum(doubted[True]) < 0.08 * len(doubted[True])
    assert sum(doubted[False]) >= 0.4 * len(doubted[False])


def test_converting_twice_equals_converting_once(rewriter, results):
    # By convention "would go" becomes "will go", and that "goes". The other words are one tense of
    # one verb and another of another, so a converted text may read either way.
    unstable = re.compile(r"\b(?:will|wo(?=n't)|fell|found|lay|saw|wound|bound)\b|'ll|’ll", re.I)
    once = [
        (results[text, to].text, to)
        for text, to in SOUND[::3]
        if to != "present" or not unstable.search(results[text, to].text)
    ]
    changed = [text for (text, _), result in rewrite_all(rewriter, once).items() if result.changed]
    assert len(changed) <= 0.01 * len(once), changed


SUBJECTS = ["I", "She", "They", "The pilot", "Our  neighbours", "Zoë"]
PREDICATES = [
    ("walked", "to the quay (2.5 km)"),
    ("took", "the *blue* van"),
    ("wrote", "to jo@example.org"),
    ("bought", "`is_ready` for €5"),
]


@settings(max_examples=60)
@given(
    st.sampled_from(SUBJECTS),
    st.sampled_from(PREDICATES),
    st.sampled_from(["", "- ", "> ", "\t", "At noon, "]),
    st.sampled_from([".", "!", "…", ".\r\n", " 🎉", " :)"]),
    st.sampled_from(STYLES),
)
def test_nothing_outside_the_verb_group_changes(rewriter, subject, predicate, opening, end, to):
    verb, rest = predicate
    before, after = f"{opening}{subject} ", f" {rest}{end}"
    result = rewriter.rewrite(before + verb + after, to=to)
    assert result.text.startswith(before) and result.text.endswith(after)
    assert result.changed == (to not in ("past", "past-simple"))


SCRAPS = "I he it there 's 'll 'd n't not will can't is were do had been be to and , ? . \" ; if"
SCRAPS += " who the dog dogs runs ran put always Will * - ( cannot What said \n ` must going"
SCRAPS += " yesterday tomorrow since when so dunno"


@settings(max_examples=120)
@given(st.lists(st.sampled_from(SCRAPS.split(" ")), max_size=10), st.sampled_from(STYLES))
def test_any_text_gives_valid_edits(rewriter, scraps, to):
    text = " ".join(scraps).replace(" '", "'").replace(" n't", "n't")
    result = rewriter.rewrite(text, to=to, include_quotes=True, min_confidence=0)
    assert all(text[edit.start : edit.end] == edit.old for edit in result.edits)
    assert all(a.end <= b.start for a, b in itertools.pairwise(result.edits))
    assert apply_edits(text, result.edits) == result.text
    assert 0 <= result.confidence <= 1


@pytest.mark.parametrize(
    "text", ["She writes a letter.", "Didn't they paint the shed?", "The car was washed by Tom."]
)
def test_each_form_is_detected_as_itself_and_goes_back(rewriter, text):
    [own_form] = rewriter.detect(text)
    for form in FORMS:
        written = rewriter.rewrite(text, to=form).text
        assert rewriter.detect(written) == [form]
        assert rewriter.rewrite(written, to=own_form).text == text


def test_a_modal_that_has_no_such_form_is_reported(rewriter):
    result = rewriter.rewrite("She can swim.", to="past-perfect")
    assert result.text == "She could swim."
    assert "no past-perfect form" in result.doubts[0].reason


def test_lines_stand_on_their_own_and_prose_does_not(rewriter):
    sentences = ["I wait.", "The hall is cold.", "She left at noon."]
    assert rewriter.rewrite("\n".join(sentences), to="past").text.endswith("She left at noon.")
    assert rewriter.rewrite(" ".join(sentences), to="past").text.endswith("She had left at noon.")


def test_a_chapter_in_another_tense_is_no_flashback(rewriter):
    places = ["hall", "yard", "barn", "lane", "mill", "shop", "inn", "church", "pier", "farm"]
    now = " ".join(f"She walks to the {place}." for place in places)
    then = " ".join(f"I walked to the {place}." for place in places)
    text = "\n\n".join([now, now, now + " He left at noon.", now, now, then, now])
    expected = text.replace("walks", "walked").replace("He left", "He had left")
    assert rewriter.rewrite(text, to="past").text == expected


def test_a_main_verb_that_stays_behind_is_reported(rewriter):
    text = "We will weigh the mice. We will feed them. The scale is new."
    assert [note.text for note in rewriter.rewrite(text, to="past").doubts] == ["The scale is new."]
    assert not rewriter.rewrite(text, to="past", source="future").doubts


def test_include_quotes(rewriter):
    result = rewriter.rewrite('"It is late. Go home," she says.', to="past", include_quotes=True)
    assert result.text == '"It was late. Go home," she said.'


def test_a_kept_phrase_holds_its_whole_verb_group(rewriter):
    result = rewriter.rewrite("She will always sing, and he will hum.", to="past", keep=["sing"])
    assert result.text == "She will always sing, and he hummed."
    assert "keeps its tense" in result.warnings[0]


@pytest.mark.parametrize(
    ("text", "to", "word"),
    [
        ("She walks home tomorrow.", "past", "tomorrow"),
        ("We met last week.", "future", "last week"),
        ("We meet the next week.", "past", None),
        ('She says, "Come tomorrow."', "past", None),
        ("It has rained since yesterday.", "future", None),
    ],
)
def test_time_words_that_are_kept_and_clash_are_named(rewriter, text, to, word):
    expected = [f"{word!r} may clash with the {to} tense."] if word else []
    assert rewriter.rewrite(text, to=to, time_words="keep").warnings == expected


def test_a_very_long_sentence_is_converted_to_its_end(rewriter):
    text = ", and ".join(["the dog runs to the gate"] * 60) + "."
    result = rewriter.rewrite(text, to="past")
    assert result.text.endswith("ran to the gate.") and result.text.count("ran") >= 55
    assert "runs" not in result.text or result.doubts


def test_the_default_needs_no_heavy_library():
    program = (
        "import sys; from hf_style import Rewriter;"
        "print(Rewriter.from_pretrained('tense').rewrite('It rains.', to='past').text,"
        "{'spacy', 'torch', 'lemminflect'} & set(sys.modules))"
    )
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ran.stdout == "It rained. set()\n"


def test_tense_rules_runs_over_spacy():
    engine = TenseRules()
    text = "If it rains, we will stay. She knows that he left. They had gone. Sit down."
    assert engine.detect(text) == ["future", "present", "past", None]
    assert Rewriter(engine).rewrite("Didn't she see it?", to="future").text == "Won't she see it?"


def test_a_missing_spacy_model_names_the_command():
    from hf_style.english.spacy_parser import SpacyParser

    with pytest.raises(UserError, match="python -m spacy download en_absent_model"):
        SpacyParser("en_absent_model")
