import pytest

from hf_style import Rewriter
from hf_style.core.engine import Draft
from hf_style.core.options import RewriteOptions
from hf_style.core.sentence import Sentence
from hf_style.tense.check import check_rewrite
from hf_style.tense.checkpoints import TrainedTense
from hf_style.tense.styles import TENSES
from hf_style.text.diff import edits_between


@pytest.mark.parametrize(
    ("text", "rewrite", "cause"),
    [
        ("What he wants is tea.", "What he was tea.", "lose the word 'wants'"),
        ("She buys a hat.", "She sold a hat.", "lose the word 'buys'"),
        ("She shampooed it.", "She shampos it.", "lose the word 'shampooed'"),
        ("Actively seek leads", "Activelied seek leads", "lose the word 'actively'"),
        ("He runs.", "He ran home.", "bring in the word 'home'"),
        ("It loads .ini files.", "It loaded.ini files.", "spacing"),
        ("She sings well.", "She sangwell.", "lose"),
        ("He doesn't care.", "He cared.", "'not'"),
        ("It is the last day.", "It was the next day.", "lose the word 'last'"),
    ],
)
def test_damage_is_named(text, rewrite, cause):
    assert cause in check_rewrite(Sentence(text), rewrite, RewriteOptions(to="past"))


@pytest.mark.parametrize(
    ("text", "rewrite"),
    [
        ("I won't overtake, and he's dying.", "I didn't overtake, and he died."),
        ("They rely on it and panic.", "They relied on it and panicked."),
        ("She cannot swim.", "She will not be able to swim."),
        ("its late and i dunno", "it was late and i didnt know"),
        ("We met two days ago.", "We are going to meet in two days."),
        ("He has got a cold.", "He will have a cold."),
    ],
)
def test_a_change_of_tense_passes(text, rewrite):
    assert check_rewrite(Sentence(text), rewrite, RewriteOptions(to="past")) is None


class Replacer:
    styles = TENSES

    def __init__(self, old, new):
        self.old, self.new = old, new

    def rewrite_sentences(self, sentences, options):
        return [Draft(edits_between(s.text, s.text.replace(self.old, self.new))) for s in sentences]


def rewritten(text, old, new, **options):
    return Rewriter(TrainedTense(Replacer(old, new))).rewrite(text, **options)


def test_any_models_damage_is_declined():
    result = rewritten("What he needs is a rest.", "needs is", "was", to="past")
    assert not result.changed and result.notes[0].kind == "declined"


def test_a_trained_model_gets_its_time_words_moved():
    assert (
        rewritten("I will go tomorrow.", "will go", "went", to="past").text == "I went yesterday."
    )
    kept = rewritten("I will go tomorrow.", "will go", "went", to="past", time_words="keep")
    assert kept.text == "I went tomorrow." and kept.warnings
    assert not rewritten("I left a week ago.", "left", "leave", to="present").changed


def test_a_verb_that_a_trained_model_leaves_behind_is_reported():
    result = rewritten("She knows that it is late.", "knows", "knew", to="past")
    assert result.doubts[0].reason == "'is' kept its tense."
    assert not rewritten('She says, "It is late."', "says", "said", to="past").doubts
