import pytest

from hf_style.core.edits import apply_edits
from hf_style.english.analyser import load_analyser
from hf_style.english.grammar import parsing
from hf_style.english.grammar.agreement import Person
from hf_style.english.grammar.clauses import find_clauses
from hf_style.english.grammar.conjugation import VerbForm, conjugate
from hf_style.english.grammar.groups import find_groups
from hf_style.english.grammar.parsing import parse_sentences, sentence_tokens
from hf_style.english.grammar.word_edits import WordEdits
from hf_style.english.grammar.writing import rewrite_group
from hf_style.english.inflection import past_tense, readings, third_person
from hf_style.text.sentences import split_sentences


def groups_of(text):
    return find_groups(parse_sentences(split_sentences(text))[0])


@pytest.mark.parametrize(
    ("form", "operator", "words"),
    [
        (VerbForm("present"), False, "tells"),
        (VerbForm("past"), True, "did tell"),
        (VerbForm("future", perfect=True, continuous=True), True, "will have been telling"),
        (VerbForm("past", continuous=True, passive=True), False, "was being told"),
        (VerbForm("none", "ought", passive=True), False, "ought to be told"),
        (VerbForm("past", semi_modal="have to"), True, "did have to tell"),
    ],
)
def test_conjugate(form, operator, words):
    assert conjugate("tell", form, Person.THIRD, operator=operator) == words.split()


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
        ("tattoo", "tattoos", "tattooed"),
        ("unzip", "unzips", "unzipped"),
        ("spoon-feed", "spoon-feeds", "spoon-fed"),
        ("upvote", "upvotes", "upvoted"),
    ],
)
def test_inflection_both_ways(base, third, past):
    assert (third_person(base), past_tense(base)) == (third, past)
    assert (readings(third).third, readings(past).past) == (base, base)


def test_a_group_knows_its_form_and_subject():
    [group] = groups_of("Haven't the keys to the shed been found?")
    assert (group.verb, group.subject.text, group.person) == ("find", "keys", Person.PLURAL)
    assert group.form == VerbForm("present", perfect=True, passive=True)
    assert group.inverted


def test_kinds_of_clause():
    text = "If it rains, the man who owns it says that we stay until it stops, doesn't he?"
    kinds = [clause.kind.name for clause in find_clauses(groups_of(text))]
    assert kinds == ["CONDITION", "DEFINING", "MAIN", "REPORTED", "TIME", "TAG"]


def test_a_group_is_rewritten_for_another_person_and_verb():
    text = "The crew hasn’t said so."
    [group], edits = groups_of(text), WordEdits(split_sentences(text)[0])
    rewrite_group(group, group.form, edits, person=Person.PLURAL, verb="think")
    assert apply_edits(text, edits.edits()) == "The crew haven’t thought so."


def test_speech_code_and_notes_are_hidden_from_the_parser():
    text = '"It is far too late," says `is_ready`\U00100000 🎉'
    [sentence] = split_sentences(text)
    tokens = sentence_tokens(sentence)
    assert [token.text for token in tokens if not token.locked] == ["says"]
    assert [token.shown for token in tokens] == ['"', "Yes", ",", '"', "says", "Google", "."]


def test_a_repeat_is_parsed_once_and_the_cache_is_bounded(monkeypatch):
    analyser, parsed = load_analyser(), []

    class Counting:
        def parse_tokens(self, runs):
            parsed.extend(runs)
            return analyser.parse_tokens(runs)

    parser = Counting()
    monkeypatch.setattr(parsing, "CACHED_WORDS", 12)
    first = split_sentences("We swim. We swim.")
    parse_sentences(first, parser)
    parse_sentences(first, parser)
    assert len(parsed) == 1
    parse_sentences(split_sentences("They ran. She sat. He fell. It broke."), parser)
    parsed.clear()
    parse_sentences(first, parser)
    assert len(parsed) == 1
