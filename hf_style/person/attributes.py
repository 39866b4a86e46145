"""The person and pronouns attributes."""

from hf_style.core.attribute import Attribute, Model
from hf_style.core.options import Option, RewriteOptions
from hf_style.core.sentence import Sentence

PRONOUN_STYLES = ("they", "she", "he")
PERSON_STYLES = ("third-person",)
PRONOUNS_OPTION = Option(
    "pronouns",
    "the pronouns of the narrator, or of a speaker whose own the text doesn't show",
    choices=("she", "he", "they"),
)


def _check_person(sentence: Sentence, rewrite: str, options: RewriteOptions) -> str | None:
    from hf_style.english.content_words import changed_word, lower_words

    name = lower_words(options.extra.get("name") or "")
    return changed_word(sentence.text, rewrite, {"will", "would", "'ll", *name})


def _check_pronouns(sentence: Sentence, rewrite: str, options: RewriteOptions) -> str | None:
    from hf_style.english.content_words import changed_word

    return changed_word(sentence.text, rewrite, ("or", "s"))  # of "he or she" and "s/he"


PERSON = Attribute(
    name="person",
    models={"person": Model(PERSON_STYLES, "hf_style.person.narrator:PersonEngine")},
    options=(Option("name", "the narrator's name, for the third person"), PRONOUNS_OPTION),
    check=_check_person,
    example="I missed the last bus, so I'm walking home with my sister.",
)
PRONOUNS = Attribute(
    name="pronouns",
    models={"pronouns": Model(PRONOUN_STYLES, "hf_style.person.swap:PronounEngine")},
    check=_check_pronouns,
    example="She's lost her keys and blames herself.",
)
ATTRIBUTES = (PERSON, PRONOUNS)
