"""One spelling for a sentence, however it was cased and tokenised."""

import html
import re
import unicodedata

_CLITIC = r"(?:s|m|re|ve|ll|d)\b"
STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")
_RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r'"([^"]*)"', r"``\1''"),  # double quotes take the Treebank's form, as in Yelp
        ('"', "``"),
        (r"``|''", r" \g<0> "),
        (r"\s+", " "),
        (rf"(?<=\w) ' (?=t\b|{_CLITIC})", "'"),  # it ' s
        (rf" (?=n't\b|'{_CLITIC})|(?<=\wn) (?='t\b)", ""),  # do n't, it 's, don 't
        (r" (?=[.,!?;:%)\]])|(?<=[($\[]) ", ""),
    ]
]
_MOSES_ESCAPE = re.compile(r"&(?:apos|quot|amp|lt|gt|#91|#93|#124);")

# Words as the Penn Treebank and GloVe have them: "do n't", "it 's", "well-done", "4.50".
WORD_PATTERN = rf"\w+(?=n't\b)|n't\b|'{_CLITIC}|\d+(?:[.,:]\d+)+|\w+(?:[-/&]\w+)*|\.\.\.|``|''|\S"


def normalize(text: str) -> str:
    """Lower-case, and undo Treebank, Moses and WordPiece spacing around punctuation."""
    text = _MOSES_ESCAPE.sub(lambda escape: html.unescape(escape[0]), text.lower())
    text = unicodedata.normalize("NFC", text).translate(STRAIGHT_QUOTES)
    for pattern, replacement in _RULES:
        text = pattern.sub(replacement, text)
    return text.strip()


def split_words(text: str) -> list[str]:
    return re.findall(WORD_PATTERN, text)
