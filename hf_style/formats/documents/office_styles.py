"""Tell what a word processor's paragraph or character style is for, by its name."""

import re

_CODE = re.compile(
    r"(?:(?:source|inline|computer|program|html|block)?(?:code|preformatted|listing)"
    r"(?:block|listing|sample|snippet|example|text|inline|line|style)?|macro(?:text)?|sourcetext"
    r"|teletype|userentry|verbatimchar|html(?:keyboard|sample|typewriter|variable)|[a-z]+tok)"
    r"(?:char)?\d*"
)
_MAYBE_CODE = re.compile("code|verbatim|listing|console|terminal|command|mono")
_MONOSPACED = re.compile("courier|consolas|mono|menlo|monaco|console|code", re.IGNORECASE)


def purpose(name: str, font: str = "") -> str:
    """The kind of words that aren't prose, or "quotation", or nothing for plain prose."""
    name = re.sub(r"_20_|[\W_]", "", name.lower())
    if _CODE.fullmatch(name) or (_MAYBE_CODE.search(name) and _MONOSPACED.search(font)):
        return "code"
    if re.fullmatch(
        r"(?:endnote)?bibliography\d*|references?(?:list|entry|item)?|workscited", name
    ):
        return "references"
    if re.fullmatch(r"(?:toc|contents|index)\d|tableoffigures", name):
        return "navigation"
    return "quotation" if re.fullmatch(r"(?:intense|block)?quot(?:e|ations?)", name) else ""
