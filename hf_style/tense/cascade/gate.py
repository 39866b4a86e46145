"""Which sentences the tiny editor may answer."""

import re

from hf_style.core.options import RewriteOptions
from hf_style.core.sentence import Sentence
from hf_style.english.grammar.asides import REQUEST
from hf_style.tense.main_tense import needs_context

# The tiny model is often sure and wrong where the grammar has a rule for a rare case, so it gets
# only short, edited sentences of one clause, whose verbs have one meaning.
_EDITED = re.compile(r"(?=.*[a-z])[A-Z].{,140}[.?!]")
_RARE_CASE = re.compile(
    r"""\b(?:and|or|nor|if|since|though|unless|until|before|after|wish(?:e[sd])?
        | (?:time|that)\ (?:i|we|you|he|she|they|it) | (?<!^)(?:where|when|while|who|which|so\ will)
        | saw|found|bore|wound|fell|ground|lay|lie[sd]?|shines?|hang(?:s|ed)?|born
        | aren't\ i | ^(?:wh\w+|how)'[sd] | (?:my|your|his|her|our|their|the)\ will
        | et\ al | can\ (?:\w+[^su]s|the|our|their)
    )\b|[;:(\[–—_]|\ --?\ """,
    re.VERBOSE,
)
# In the present a verb must agree, so the subject's number has to be plain.
_PLAIN_SUBJECT = re.compile(
    r"(?:I|We|You|He|She|It|They|This|That)\b|(?!There)\w+ (?:was|were|is|are|has|does)\b"
    r"|(?:\w+ )?[\w']+ (?:I|we|you|he|she|it|they)\b.*\?"
)


def is_simple(sentence: Sentence, options: RewriteOptions) -> bool:
    text = sentence.text
    listed = sentence.bullet or sentence.heading or options.extra.get("bullets")
    return not (
        listed
        or sentence.speech
        or sentence.protected
        or not _EDITED.fullmatch(text)
        or ("," in text and REQUEST.search(text.lower()))
        or _RARE_CASE.search(text.lower().replace("’", "'"))
        or (options.to == "present" and not _PLAIN_SUBJECT.match(text))
        or needs_context(sentence, options)
    )
