import pytest
from support import Scripted

from hf_style import Rewriter
from hf_style.tone.ratings import WithRatings


@pytest.mark.parametrize(
    ("text", "to", "wanted"),
    [
        ("It is good. 5/5.", "negative", "It is bad. 1/5."),
        ("It is lovely. 5/5.", "negative", "It is lovely. 5/5."),
        ("It is good, 9 out of 10!", "negative", "It is bad, 2 out of 10!"),
        ("It is bad. One star.", "positive", "It is good. Five stars."),
        ("It is bad (0/10).", "positive", "It is good (10/10)."),
        ("It is bad. 5/5.", "positive", "It is good. 5/5."),
        ("It was good on 9/10.", "negative", "It was bad on 9/10."),
        ("It is good for 9 out of 10 calls.", "negative", "It is bad for 9 out of 10 calls."),
        ("A good 5 star hotel.", "negative", "A bad 5 star hotel."),
        ("9/10", "negative", "9/10"),
        ("The flag has five stars.", "negative", "The flag has five stars."),
    ],
)
def test_a_rating_turns_with_its_review_and_other_numbers_stay(text, to, wanted):
    old, new = ("good", "bad") if to == "negative" else ("bad", "good")
    engine = Scripted(lambda sentence: sentence.replace(old, new))
    engine.styles = ("negative", "positive")
    assert Rewriter(WithRatings(engine)).rewrite(text, to=to).text == wanted


def test_a_rating_stays_with_a_review_that_is_declined():
    engine = Scripted({"It is good.": "It is bad."}, confidence=0.4)
    engine.styles, engine.min_confidence = ("negative", "positive"), 0.5
    result = Rewriter(WithRatings(engine)).rewrite("It is good. 5/5.", to="negative")
    assert not result.changed and [note.kind for note in result.notes] == ["declined"] * 2
