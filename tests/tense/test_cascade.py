import pytest

from hf_style import Rewriter, pretrained_path
from hf_style.core.registry import options_for
from hf_style.tense.cascade.engine import TenseCascade
from hf_style.text.rewrite import rewrite_texts


def rewritten(engine, text, to):
    return rewrite_texts(engine, [text], options_for(engine, to, {}))[0].text


def test_the_grammar_is_loaded_only_for_what_needs_it():
    engine = TenseCascade()
    assert rewritten(engine, "She is happy.", "past") == "She was happy."
    assert "_grammar" not in vars(engine)
    story = "I wait by the gate. She left at noon. The road is empty."
    assert rewritten(engine, story, "past") == (
        "I waited by the gate. She had left at noon. The road was empty."
    )
    assert rewritten(engine, "She is happy.", "present-perfect") == "She has been happy."


@pytest.mark.parametrize(
    ("text", "to", "expected"),
    [
        ("The baker doesn’t open on Sundays.", "past", "The baker didn’t open on Sundays."),
        ("Did your uncle sell the boat?", "future", "Will your uncle sell the boat?"),
        ("The children will swim in the lake.", "present", "The children swim in the lake."),
        ("He vlogs about `make test`.", "past", "He vlogged about `make test`."),
        ('"It is late," Zoë says.', "past", '"It is late," Zoë said.'),
        ("Shut the gate.", "past", "Shut the gate."),
    ],
)
def test_the_tiny_model_alone(text, to, expected):
    assert Rewriter.from_pretrained("tense-tiny").rewrite(text, to=to).text == expected


def test_the_tiny_model_fits_in_four_megabytes():
    files = [path for path in pretrained_path("tense").iterdir() if path.is_file()]
    assert sum(path.stat().st_size for path in files) < 4e6
