import pytest
from support import Scripted

from hf_style import Rewriter, UserError


def rewritten(text, rewrite, confidence=1.0, **options):
    return Rewriter(Scripted({text: rewrite}, confidence)).rewrite(text, to="new", **options)


def test_a_protected_span_may_move():
    result = rewritten("@ann praised @bob.", "@bob was praised by @ann.")
    assert result.text == "@bob was praised by @ann." and not result.notes


@pytest.mark.parametrize(
    "rewrite", ["@bob was praised by @bob.", "@bob was praised.", "@bobby was praised by @ann."]
)
def test_a_draft_that_loses_or_doubles_one_is_declined_whole(rewrite):
    result = rewritten("@ann praised @bob.", rewrite, min_confidence=0)
    assert (result.text, result.changed, result.confidence) == ("@ann praised @bob.", False, 0)
    assert [note.kind for note in result.doubts] == ["declined"] and "@" in result.warnings[0]


def test_a_kept_phrase_may_lose_its_capital_by_moving():
    assert rewritten("The dog bit Sam.", "Sam was bitten by the dog.", keep=["the dog"]).changed
    assert not rewritten("The dog bit Sam.", "The cat bit Sam.", keep=["the dog"]).changed


def test_an_unsure_draft_is_declined_and_only_its_sentence():
    engine = Scripted({"It is bad.": "It is good."}, 0.4)
    engine.min_confidence = 0.5
    result = Rewriter(engine).rewrite("Hello. It is bad.", to="new")
    (note,) = result.notes
    assert not result.changed and result.confidence == 0.4
    assert (note.kind, note.start, note.rewrite) == ("declined", 7, "It is good.")
    answered = Rewriter(engine).rewrite("It is bad.", to="new", min_confidence=0)
    assert answered.text == "It is good." and answered.doubts[0].kind == "doubtful"


def test_a_sentence_sees_its_neighbours():
    engine = Scripted({})
    Rewriter(engine).rewrite("One. Second one.\n\nThe third one.", to="new")
    middle = engine.seen[1]
    assert (middle.neighbour(-1).text, middle.neighbour(1).passage) == ("One.", 1)
    assert middle.neighbour(-2) is None


@pytest.mark.parametrize(
    "options",
    [{"min_confidence": 2}, {"strength": "high"}, {"alternatives": 1.5}, {"keep": [1]}, {"x": 1}],
)
def test_a_bad_option_is_named(options):
    with pytest.raises(UserError, match=next(iter(options))):
        rewritten("a", "b", **options)


def test_phrases_to_keep_may_come_from_a_generator():
    assert not rewritten("We walk.", "We walked.", keep=iter(["walk"]), num_proc=None).changed


def test_nothing_changes_if_the_text_has_the_style_already():
    assert not rewritten("We walk.", "We walked.", source="NEW").changed
