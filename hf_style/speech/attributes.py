"""The speech attribute."""

import re

from hf_style.core.attribute import Attribute, Model
from hf_style.core.options import RewriteOptions
from hf_style.core.sentence import Sentence
from hf_style.person.attributes import PRONOUNS_OPTION
from hf_style.speech.vocabulary import CONVENTIONAL_WORDS

STYLES = ("reported", "direct")
_QUESTION_TAG = re.compile(r", \w+n['’]t (?:I|you|s?he|it|we|they|there)(?=[,?])")


def _check(sentence: Sentence, rewrite: str, options: RewriteOptions) -> str | None:
    from hf_style.english.content_words import changed_word

    return changed_word(_QUESTION_TAG.sub("", sentence.text), rewrite, CONVENTIONAL_WORDS)


SPEECH = Attribute(
    name="speech",
    models={"speech": Model(STYLES, "hf_style.speech.engine:SpeechEngine")},
    options=(PRONOUNS_OPTION,),
    check=_check,
    rewrites_speech=True,
    example='"Where do you live?" she asked him.',
)
ATTRIBUTES = (SPEECH,)
