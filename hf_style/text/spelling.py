"""Follow the writer's habits: capitals, apostrophes and British spelling."""

import re

_BRITISH = re.compile(
    r"""\b(?:
      (?:col|fav|neighb|hon|lab|harb|hum|flav|behavi|rum|arm|parl|od|vap|sav|endeav|splend|vig)our\w*
    | (?:cent|theat|met|lit|fib|kilomet|centimet|millimet)res?
    | (?:organ|real|recogn|apolog|critic|special|summar|priorit|emphas|memor|minim|maxim|optim
        |final|custom|author|modern|standard|util|visual|categor|sympath|social)
        is(?:e[ds]?|ing|ations?)
    | (?:anal|paral)ys(?:ed?|ing)
    | (?:travel|cancel|label|model|signal|fuel|level|marvel|quarrel|counsel|jewel)
        l(?:ed|ing|ers?|ery|ors?)
    | grey | programmes? | lorry | lorries | tyres? | cheques? | pyjamas | kerbs? | ploughs?
    | (?:defen|offen|licen)ces? | practis(?:e[ds]?|ing) | aluminium | aeroplanes? | catalogues?
    | whilst | mum | maths | petrol | motorways? | learnt | spelt | cosy | moustaches? | storeys?
    )\b|£""",
    re.VERBOSE,
)


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def is_british(text: str) -> bool:
    return bool(_BRITISH.search(text.lower()))


def apostrophe_of(text: str) -> str:
    """The apostrophe that the text mostly uses; straight if it has none."""
    curly, straight = (len(re.findall(rf"\w{mark}\w|s{mark}\s", text)) for mark in "’'")
    return "’" if curly > straight else "'"


def match_case(new: str, old: str) -> str:
    """`new`, given in lower case, with the capitals of the word that it replaces."""
    if old.isupper() and len(old) > 1:
        return new.upper()
    return new[:1].upper() + new[1:] if old[:1].isupper() else new
