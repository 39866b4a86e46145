"""The voice attribute."""

from hf_style.core.attribute import Attribute, Model
from hf_style.core.options import Option, RewriteOptions
from hf_style.core.sentence import Sentence
from hf_style.text.spelling import word_set

VOICES = ("active", "passive")
# A verb that gets a subject of its own repeats the modal that it shared.
_COME_AND_GO = word_set(
    "by to for done doing who whom get gets got gotten getting "
    "will would shall should can could may might must"
)


def _check(sentence: Sentence, rewrite: str, options: RewriteOptions) -> str | None:
    from hf_style.english.content_words import changed_word
    from hf_style.english.tokenizer import tokenize

    agent = (token.lower.strip("_'.") for token in tokenize(options.extra.get("agent") or ""))
    return changed_word(sentence.text, rewrite, {*_COME_AND_GO, *agent})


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
