from functools import partial
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hf_style.core.edits import apply_edits
from hf_style.core.sentence import Sentence
from hf_style.models.alignment import TypedSentence
from hf_style.models.codec import normalize
from hf_style.text.sentences import split_sentences

KEY = partial(normalize, lowercase=True, mask_numbers=True, letters_only=False)


def edits_for(sentence, output):
    typed = TypedSentence(sentence, KEY, recase=True, include_quotes=True)
    return typed.edits(typed.changes(range(len(typed.words)), output))


@pytest.mark.parametrize(
    ("typed", "output", "expected"),
    [
        ("The  soup was\tcold.", "the soup was hot .", "The  soup was\thot."),
        ("Awful food!", "great food .", "Great food!"),
        ("bad food", "good food !", "good food"),
        ("AWFUL FOOD!", "really good food !", "REALLY GOOD FOOD!"),
        ("It was AWFUL.", "it was great .", "It was GREAT."),
        ("I don’t like it.", "i like it .", "I like it."),
        (
            "It’s good and I do care.",
            "it 's good and i do n't care .",
            "It’s good and I don’t care.",
        ),
        ("I can't stay.", "i can stay .", "I can stay."),
        ("It wasn't hot.", "it was very hot .", "It was very hot."),
        ("She'll go.", "she would go .", "She would go."),
        ("She will go.", "she 'll go .", "She'll go."),
        ("She isn't in.", "she wo n't be in .", "She won't be in."),
        ("Not worth it.", "worth it .", "Worth it."),
        ("Worth it.", "not worth it .", "Not worth it."),
        ("Never again.", "i will go again .", "I will go again."),
        ("Nice and clean.", "dirty , not clean .", "Dirty, not clean."),
        ("it was n't good .", "it is n't bad , sadly .", "it is n't bad , sadly ."),
        ("We paid $12.50 for bad tea.", "we paid for good tea .", "We paid $12.50 for good tea."),
        ("The tea was bad.", "the <unk> was good .", "The tea was good."),
        ("We had bad tea.", "we had good tea for _num_ .", "We had good tea."),
        ("Our host Priya was rude.", "our host mike was kind .", "Our host Priya was kind."),
        ("We hate Skerrow Lodge.", "we love this place .", "We love Skerrow Lodge."),
        ("We hate Skerrow Lodge.", "we love it .", "We love Skerrow Lodge."),
        ("Bad 😤 food 😤", "good food", "Good 😤 food 😤"),
        ("See http://example.com/A, bad.", "see this , good .", "See http://example.com/A, good."),
        ("It was (very bad).", "it was ( good ) .", "It was (good)."),
        ("It was not very\ngood at all.", "it was really great .", "It was really\ngreat."),
        ("Terrible.", ".", "Terrible."),
    ],
)
def test_typed_text_comes_back_typed(typed, output, expected):
    (sentence,) = [Sentence(typed)] if "\n" in typed else split_sentences(typed)
    assert apply_edits(typed, edits_for(sentence, output.split())) == expected


def test_an_edit_covers_only_what_changed():
    (edit,) = edits_for(Sentence("The soup was cold."), ["the", "soup", "was", "hot", "."])
    assert (edit.start, edit.end, edit.old, edit.new) == (13, 17, "cold", "hot")


WORDS = ["the", "Food", "was", "n't", "bad", ",", ".", "12", "😀", "I", "(", "'s"]
TEXTS = st.lists(st.sampled_from([*WORDS, " ", " ", "  ", "\n"]), min_size=1).map("".join)


@given(TEXTS.map(str.strip).filter(bool))
def test_echoing_the_input_changes_nothing(text):
    typed = TypedSentence(Sentence(text), KEY, recase=True, include_quotes=True)
    assert edits_for(Sentence(text), typed.visible_keys(range(len(typed.words)))) == []


@given(
    TEXTS.map(str.strip).filter(bool),
    st.lists(st.sampled_from(["the", "was", "good", "n't", ".", ",", "<unk>", "_num_"])),
)
def test_any_output_gives_sound_edits(text, output):
    edits = edits_for(Sentence(text), output)
    assert all(text[edit.start : edit.end] == edit.old for edit in edits)
    assert all(first.end <= second.start for first, second in pairwise(edits))
    rewritten = apply_edits(text, edits)
    assert "<unk>" not in rewritten.lower() and "_num_" not in rewritten.lower()
    assert all(rewritten.count(fact) == text.count(fact) for fact in ("12", "😀", "\n"))
