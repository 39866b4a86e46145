"""The bundled generator where its base can't be downloaded."""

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
