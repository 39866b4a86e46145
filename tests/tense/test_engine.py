import itertools
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tense_cases import CASES

from hf_style import Rewriter
from hf_style.core.edits import apply_edits
from hf_style.core.errors import UserError
from hf_style.english.inflection import past_tense, readings, third_person
from hf_style.tense.engine import TenseRules

TENSES = ("past", "present", "future")


SOUND = [(text, to) for text, to, _, known_fault in CASES if not known_fault]


@pytest.fixture(scope="module")
def engine():
    return TenseRules()


@pytest.fixture(scope="module")
def rewriter(engine):
    return Rewriter(engine)


def rewrite_all(rewriter, requests):
    results = {}
    for to in TENSES:
        texts = [text for text, tense in requests if tense == to]
        answers = rewriter.rewrite_many(texts, to=to)
        results.update(zip(((text, to) for text in texts), answers, strict=True))
    return results


@pytest.fixture(scope="module")
def results(rewriter):
    return rewrite_all(rewriter, [case[:2] for case in CASES])


def test_cases(results):
    wrong = {
        text: results[text, to].text
        for text, to, accept, known_fault in CASES
        if not known_fault and results[text, to].text not in accept
    }
    assert wrong == {}


def test_confidence_is_lower_on_the_known_faults(results):
    def share_doubted(fault):
        marks = [results[case[:2]].confidence < 0.8 for case in CASES if case[3] == fault]
        return sum(marks) / len(marks)

    assert share_doubted(True) > 0.5 > 0.25 > share_doubted(False)


def test_converting_twice_equals_converting_once(rewriter, results):
    # By convention "would go" becomes "will go", and that "goes". The other words are one tense of
    # one verb and another of another, so a converted text may read either way.
    unstable = re.compile(r"\b(?:will|wo(?=n't)|fell|found|lay|saw|wound|bound)\b|'ll|’ll", re.I)
    once = [
        (results[text, to].text, to)
        for text, to in SOUND
        if to != "present" or not unstable.search(results[text, to].text)
    ]
    twice = rewrite_all(rewriter, once)
    assert {text: result.text for (text, _), result in twice.items() if result.edits} == {}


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
    st.sampled_from([".", "!", "…", ".\r\n", " 🎉"]),
    st.sampled_from(TENSES),
)
def test_nothing_outside_the_verb_group_changes(rewriter, subject, predicate, opening, end, to):
    verb, rest = predicate
    before, after = f"{opening}{subject} ", f" {rest}{end}"
    result = rewriter.rewrite(before + verb + after, to=to)
    assert result.text.startswith(before) and result.text.endswith(after)
    assert [edit.old for edit in result.edits] == ([] if to == "past" else [verb])


SCRAPS = "I he it there 's 'll 'd n't not will can't is were do had been be to and , ? . \" ; if"
SCRAPS += " who the dog dogs runs ran put always Will * - ( cannot What said \n `"


@settings(max_examples=80)
@given(st.lists(st.sampled_from(SCRAPS.split(" ")), max_size=10), st.sampled_from(TENSES))
def test_any_text_gives_valid_edits(rewriter, scraps, to):
    text = " ".join(scraps).replace(" '", "'").replace(" n't", "n't")
    result = rewriter.rewrite(text, to=to, include_quotes=True)
    assert all(text[edit.start : edit.end] == edit.old for edit in result.edits)
    assert all(a.end <= b.start for a, b in itertools.pairwise(result.edits))
    assert apply_edits(text, result.edits) == result.text
    assert 0 <= result.confidence <= 1


@pytest.mark.parametrize(
    ("text", "to", "expected"),
    [
        ("", "past", ""),
        ("She *will* go. He will\nsing.", "present", "She goes. He\nsings."),
        ("He will probably not go.", "present", "He probably does not go."),
        ("“No,” said the old man, smiling.", "future", "“No,” the old man will say, smiling."),
        ("- Successfully led the team", "future", "- Will successfully lead the team"),
        ("The man who built it lives here.", "future", "The man who built it will live here."),
        ("He has got a cold. So have I.", "future", "He will have a cold. So will I."),
        ("its a shame", "past", "it was a shame"),
        ("He ain't here.", "past", "He wasn't here."),
        ("It’s a colour. She travels.", "past", "It was a colour. She travelled."),
        ("She travels.", "past", "She traveled."),
    ],
)
def test_forms_and_word_order(rewriter, text, to, expected):
    assert rewriter.rewrite(text, to=to).text == expected


@pytest.mark.parametrize(
    "text",
    [
        "If I were you, I would leave.",
        "If he had known, he would have come.",
        "Had I known, I would have come.",
        "I wish I had a dog.",
        "You'd better hurry.",
        "I used to swim.",
        "Tell me what you saw.",
    ],
)
def test_what_has_no_other_tense_stays(rewriter, text):
    assert rewriter.rewrite(text, to="present").text == text


def test_bullets_reads_bare_verbs_as_statements(rewriter):
    todo, done = (
        "- Add dark mode\n- Fix crash on start",
        "- Added dark mode\n- Fixed crash on start",
    )
    assert rewriter.rewrite(todo, to="past").text == todo
    assert rewriter.rewrite(todo, to="past", bullets=True).text == done
    assert rewriter.rewrite(done, to="present", bullets=True).text == todo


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
def test_clashing_time_words_are_named(rewriter, text, to, word):
    expected = [f"{word!r} may clash with the {to} tense."] if word else []
    assert rewriter.rewrite(text, to=to).warnings == expected


def test_detect(engine):
    text = "If it rains, we will stay. She knows that he left. They had gone. Sit down."
    assert engine.detect(text) == ["future", "present", "past", None]


def test_a_very_long_sentence_is_converted_to_its_end(rewriter):
    text = ", and ".join(["the dog runs to the gate"] * 300) + "."
    assert rewriter.rewrite(text, to="past").text == text.replace("runs", "ran")


@pytest.mark.parametrize(
    ("base", "third", "past"),
    [
        ("rely", "relies", "relied"),
        ("relay", "relays", "relayed"),
        ("prefer", "prefers", "preferred"),
        ("offer", "offers", "offered"),
        ("control", "controls", "controlled"),
        ("traffic", "traffics", "trafficked"),
        ("overtake", "overtakes", "overtook"),
        ("veto", "vetoes", "vetoed"),
        ("unzip", "unzips", "unzipped"),
        ("spoon-feed", "spoon-feeds", "spoon-fed"),
        ("upvote", "upvotes", "upvoted"),
    ],
)
def test_inflection_both_ways(base, third, past):
    assert (third_person(base), past_tense(base)) == (third, past)
    assert (readings(third).third, readings(past).past) == (base, base)


def test_a_missing_spacy_model_names_the_command(monkeypatch):
    monkeypatch.setattr(parsing, "SPACY_MODEL", "en_absent_model")
    with pytest.raises(UserError, match="python -m spacy download en_absent_model"):
        TenseRules()
