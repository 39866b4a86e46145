"""The tiny editor's tags, each of which rewrites one word.

A tag is `CONDITION>TEMPLATE`:

    *>will {word}       any word
    *>                  any word, deleted
    third>will {base}   a verb in one of `VERB_FORMS`, inflected anew
    'm>{stem} was       a word that ends in this clitic
    =is>was             this word alone
"""

from hf_style.text.spelling import match_case
from hf_style.text.verb_forms import Inflector

KEEP, UNSURE = "keep", "unsure"  # the first two of a model's tags
VERB_FORMS = ("base", "third", "past", "participle")


def apply_tag(tag: str, word: str, inflector: Inflector, british: bool) -> str | None:
    """The word's replacement, or None if the tag doesn't fit the word."""
    condition, _, template = tag.partition(">")
    lower = word.lower().replace("’", "'")
    stem = word[: lower.rfind("'")]
    if condition in VERB_FORMS:
        for form in VERB_FORMS:
            if (slot := f"{{{form}}}") in template:
                if not (verb := inflector.reinflect(lower, condition, form, british)):
                    return None
                template = template.replace(slot, verb)
    elif not (condition in ("*", "=" + lower) or condition[0] == "'" and lower.endswith(condition)):
        return None
    if "{" not in template:
        return match_case(template, word)
    template = template.replace("{word}", "\0").replace("{stem}", "\1")
    if word.isupper() and len(word) > 2 and word[1].isalpha():
        template = template.upper()
    return template.replace("\0", word).replace("\1", stem)
