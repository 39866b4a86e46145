"""The voice attribute."""

from hf_style.core.attribute import Attribute, Model
from hf_style.core.options import Option, RewriteOptions
from hf_style.core.sentence import Sentence

VOICES = ("active", "passive")


def _check(sentence: Sentence, rewrite: str, options: RewriteOptions) -> str | None:
    from hf_style.voice.check import changed_content

    return changed_content(sentence.text, rewrite, options.extra.get("agent") or "")


VOICE = Attribute(
    name="voice",
    models={"voice": Model(VOICES, "hf_style.voice.engine:VoiceGrammar")},
    options=(
        Option(
            "agent",
            'the doer that goes without saying, such as "we": the active supplies it, and the '
            "passive leaves it out",
        ),
    ),
    check=_check,
    example="The board thanked her, and the minutes were signed by the chair.",
)
ATTRIBUTES = (VOICE,)
