"""The closed class of finite auxiliaries, and what their contractions stand for."""

from hf_style.english.tokens import Word
from hf_style.text.spelling import word_set

MODALS = word_set("will shall can may must should ought")
# word: (lemma, tense). A modal with no other form has no tense.
AUXILIARIES = {
    **dict.fromkeys(("am", "is", "are", "'m", "'re", "'s", "ai"), ("be", "present")),
    **dict.fromkeys(("was", "were"), ("be", "past")),
    **dict.fromkeys(("have", "has", "'ve"), ("have", "present")),
    **dict.fromkeys(("do", "does"), ("do", "present")),
    **dict.fromkeys(("will", "wo", "'ll"), ("will", "future")),
    **dict.fromkeys(("shall", "sha"), ("shall", "future")),
    **dict.fromkeys(("can", "ca"), ("can", "present")),
    **dict.fromkeys(("would", "'d"), ("will", "past")),
    **{modal: (modal, "none") for modal in ("must", "should", "ought")},
    "had": ("have", "past"),
    "did": ("do", "past"),
    "could": ("can", "past"),
    "may": ("may", "present"),
    "might": ("may", "past"),
}
_NEVER_POSSESSIVE = word_set("it he she that there here what who where how when why")
# With no object, these participles still follow "has", as they have no common passive.
_INTRANSITIVE = word_set(
    "been got gotten gone come become arrived happened died fallen risen grown left lived slept "
    "stayed waited stopped started begun disappeared vanished escaped returned moved changed "
    "decided agreed forgotten won eaten run flown swum worked rained snowed failed tried had "
    "learned learnt improved spoken recovered apologized apologised travelled traveled turned"
)
_PASSIVE_BEFORE_COMPLEMENT = word_set(
    "called named supposed allowed expected bound known said meant used determined scared "
    "interested pleased surprised worried convinced obliged required forced prepared considered"
)
_GIVES_A_TITLE = word_set("deemed declared elected appointed crowned voted labelled labeled")
# In the active voice these name the thing judged before the verdict: "has deemed it a failure".
_GIVES_A_VERDICT = word_set("deemed judged dubbed termed labelled labeled rated branded")


def is_auxiliary(word: Word) -> bool:
    if word.lower not in AUXILIARIES:
        return False
    if word.lower == "'s":
        host = word.neighbour(-1).lower
        return host != "let" and (word.tag != "POS" or host in _NEVER_POSSESSIVE)
    if word.lower in ("ai", "ca", "wo", "sha"):
        return word.neighbour(1).lower == "n't"
    if word.lower == "had":
        return not word.child("aux") and word.neighbour(-1).lower != "having"
    if word.lower in (*MODALS, "might"):
        return word.tag == "MD" or word.dep == "aux"
    return word.is_verb or word.lower not in ("do", "am")


def read_auxiliary(word: Word, following: Word | None, main: Word) -> tuple[str, str, float]:
    """Its lemma, its tense, and the doubt about them."""
    participle = following is not None and bool(following.forms.participle)
    if word.lower == "'d" and word.neighbour(1).lower == "better":
        return "have", "past", 0.0
    if following and word.lower == "'d" and participle and word.neighbour(1).lower != "'ve":
        if not following.forms.base:
            return "have", "past", 0.0
        odds = following.odds
        is_perfect = odds.participle + odds.past > odds.base + odds.present
        return (
            "have" if is_perfect or following.lower != following.forms.participle else "will",
            "past",
            0.3,
        )
    asks = word.neighbour(-1).tag[0] == "W" and word.neighbour(1) is not following
    if following and word.lower == "'s" and asks and following.tag in ("VB", "VBP"):
        return "do", "present", 0.0  # "What's he want?"
    if following and word.lower in ("'s", "ai") and participle:
        return _is_or_has(word, following, main)
    return *AUXILIARIES[word.lower], 0.0


def _is_or_has(word: Word, participle: Word, main: Word) -> tuple[str, str, float]:
    if participle.lower in ("been", "got", "had"):
        return "have", "present", 0.0
    if (
        participle.lower in _PASSIVE_BEFORE_COMPLEMENT
        and not main.child("dobj")
        or main.child("agent")
    ):
        return "be", "present", 0.1
    if participle.lower in _GIVES_A_VERDICT and participle.neighbour(1).lower in ("a", "an"):
        return "be", "present", 0.3
    if main.child("dobj", "ccomp", "xcomp", "dative") or participle.lower in _INTRANSITIVE:
        return "have", "present", 0.1
    complement = main.child("oprd")
    if complement and complement.child("det") and participle.lower not in _GIVES_A_TITLE:
        return "have", "present", 0.3  # "found a flat" has an object, whatever the parser says
    return "have" if word.dep == "aux" and participle.tag != "JJ" else "be", "present", 0.3
