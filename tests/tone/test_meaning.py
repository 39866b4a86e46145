import pytest

from hf_style.tone.meaning import is_suspect


@pytest.mark.parametrize(
    ("source", "rewrite", "style"),
    [
        ("dogs r allowed here", "Dogs are not allowed here.", "formal"),
        ("i cant come", "I can attend.", "formal"),
        ("be there at 10:30", "Please arrive at 10:00.", "formal"),
        ("I spoke with Okafor today.", "talked to Oliver today", "informal"),
        ("u gotta leave", "I must leave.", "formal"),
        ("The train is late.", "the train is late", "informal"),
        ("fix the damn door before the guests all arrive", "fix the door", "civil"),
    ],
)
def test_a_change_of_meaning_is_suspect(source, rewrite, style):
    assert is_suspect(source, rewrite, style)


@pytest.mark.parametrize(
    ("source", "rewrite", "style"),
    [
        ("dunno, cant see u b4 10", "I do not know; I cannot see you before 10.", "formal"),
        ("thx 4 calling rita", "Thank you for calling Rita.", "formal"),
        ("I don't give a damn what Leo says.", "I don't care what Leo says.", "civil"),
        ("It works.", "It doesn't work.", "negative"),
    ],
)
def test_a_faithful_rewrite_is_not(source, rewrite, style):
    assert not is_suspect(source, rewrite, style)
