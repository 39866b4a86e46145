"""The bundled generator, and what stands in where its base can't be downloaded."""

import pytest

from hf_style import Rewriter, UserError
from hf_style.core.attribute import Runtime
from hf_style.models.generator.errors import BaseUnavailable
from hf_style.tone import loading


@pytest.fixture
def offline(monkeypatch):
    def fail(*unused):
        raise BaseUnavailable("Couldn't get the base model.")

    monkeypatch.setattr(loading, "load_generator", fail)
    return Rewriter(loading.load_tone(Runtime()))


def test_the_editor_stands_in_and_says_so_once(offline, caplog):
    editor = Rewriter.from_pretrained("sentiment")
    for text in ("The food was terrible.", "The staff were rude."):
        assert offline.rewrite(text, to="positive").text == editor.rewrite(text, to="positive").text
    assert caplog.text.count("Using the smaller `sentiment` editor") == 1


def test_other_styles_are_refused_with_the_reason(offline):
    with pytest.raises(UserError, match="Couldn't get the base model. The style formal needs it"):
        offline.rewrite("thx", to="formal")


@pytest.mark.downloads
def test_the_bundled_model_turns_opinions_and_leaves_facts():
    try:
        tone = Rewriter(loading.load_generator(loading.PRETRAINED / "tone"))
    except BaseUnavailable as error:
        pytest.skip(str(error))
    facts = ["Do not take more than two tablets.", "It contains no gluten.", "N/A"]
    for to in ("positive", "negative", "civil"):
        assert [r.text for r in tone.rewrite_many(facts, to=to, min_confidence=0)] == facts
    review = tone.rewrite("The Tavrin X2 sounds awful, see https://example.org/a.", to="positive")
    assert "awful" not in review.text
    assert review.text.startswith("The Tavrin X2 sounds ")
    assert review.text.endswith(" https://example.org/a.")
    civil = tone.rewrite("Who the fuck moved my chair?", to="civil")
    assert civil.text == "Who moved my chair?"
