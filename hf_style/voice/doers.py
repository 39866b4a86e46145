"""Whether a by-phrase names the doer, or a time, a place, an amount or a means."""

import re
from collections.abc import Iterator

from hf_style.english.noun_phrases import is_organisation, is_person
from hf_style.english.tokens import Word
from hf_style.text.spelling import word_set
from hf_style.voice.predicates import Predicate
from hf_style.voice.verbs import CHANGING, DONE_BY_THINGS, METHODS, PLACING, SCALING, SORTING

TIMES = word_set(
    "noon midday midnight morning afternoon evening night dawn dusk daybreak nightfall sunrise "
    "sunset lunchtime bedtime today tomorrow tonight yesterday then now time second minute hour "
    "day week weekend fortnight month year decade century spring summer autumn winter monday "
    "tuesday wednesday thursday friday saturday sunday january february march april may june july "
    "august september october november december christmas easter pm am p.m. a.m. o'clock"
)
_DEADLINES = word_set("end start beginning middle close deadline date age stage point")
AMOUNTS = word_set(
    "% percent cent point degree mile kilometre kilometer km metre meter foot feet inch yard cm mm "
    "pound dollar euro kilo kilogram kg gram ton tonne litre liter lap length acre"
)
_MARGINS = word_set("half third quarter factor margin amount vote goal magnitude majority order")
_MEANS = word_set(
    "hand post mail email e-mail phone telephone fax text letter courier air sea land road rail "
    "train bus car boat ship plane ferry taxi truck lorry helicopter ambulance bike bicycle foot "
    "mistake accident chance design default force surprise name sight heart nature "
    "birth blood marriage far means way virtue reason cheque check card cash transfer ballot lot "
    "invitation appointment request choice necessity definition contrast comparison candlelight "
    "torchlight moonlight machine type size category turn degree order decree consensus "
    "acclamation injection mouth"
)
_ALWAYS_MEANS = word_set("means way name verdict vote")
_HELD_BY = word_set("arm hand wrist collar throat neck hair ankle shoulder tail scruff handle")
_PLACES = word_set(
    "river lake sea stream pond pool canal shore coast beach bank waterfall fountain road roadside "
    "wayside path track bridge gate door doorway entrance exit window wall fence hedge fire "
    "fireplace fireside stove bed bedside side table desk counter sink stair tree bench bin shed "
    "barn church station harbour harbor pier dock quay kerb curb corner edge lift park riverside"
)
_TECHNIQUES = re.compile(
    r"(?:.*-)?(?:q?pcr|elisa|hplc|nmr|mri|anova|page|facs|ms|sem|tem|xrd|ftir|eeg|ct|blot|assay|test"
    r"|analysis|method|regression|procedure|\w+(?:metry|scopy|graphy|phoresis))"
)
_SURE, _LIKELY = 1.0, 0.7


def find_doer(predicate: Predicate) -> tuple[Word, Word, float] | None:
    """The "by" before the doer, the doer's noun, and how sure that reading is."""
    lemma = predicate.lemma(predicate.verb)
    for by in _by_phrases(predicate):
        noun = by.child("pobj")
        may_act = noun and (
            by.dep == "agent" or is_person(noun) or is_organisation(noun) or noun.lemma in TIMES
        )
        if noun and may_act and (certainty := _as_doer(noun, lemma)):
            return by, noun, certainty
    return None


def _by_phrases(predicate: Predicate) -> Iterator[Word]:
    """The verb's own, and then any that hang on its complement: "was called a hero by them"."""
    yield from (word for word in predicate.dependents("agent", "prep") if word.lower == "by")
    for complement in predicate.dependents("oprd", "acomp", "xcomp", "prep"):
        if complement.dep != "prep" or not complement.child("pobj", "pcomp"):
            takes_own = complement.tag in ("VBN", "VBD")
            yield from (w for w in complement.children if w.lower == "by" and not takes_own)


def _as_doer(noun: Word, verb: str) -> float:
    word, of = noun.lemma, noun.child("prep")
    whole = of.child("pobj") if of and of.lower == "of" else None
    if noun.lower.endswith(("self", "selves")):
        return 0.0
    if word in _ALWAYS_MEANS:
        return 0.0
    is_amount = word in AMOUNTS or noun.entity in ("PERCENT", "MONEY", "QUANTITY")
    if is_amount or (word in _MARGINS and verb in CHANGING):
        is_share = whole and (is_person(whole) or is_organisation(whole) or verb not in CHANGING)
        return _SURE if is_share else 0.0
    if verb in METHODS and _TECHNIQUES.fullmatch(word) and verb not in ("confirm", "verify"):
        return 0.0
    if noun.entity == "PERSON" or noun.token.locked:
        return _SURE
    if word in TIMES or word in _DEADLINES or noun.entity in ("DATE", "TIME"):
        # "weakened by years of neglect"
        lasts = whole and word not in _DEADLINES and not whole.entity and not noun.child("det")
        return _SURE if lasts or whole and noun.edge(0).lower == "a" else 0.0
    if noun.tag == "CD":
        return _SURE if whole else 0.0
    if is_person(noun) or is_organisation(noun) and word not in _PLACES:
        return _SURE
    bare = noun.tag == "NN" and not noun.child("det", "poss", "nummod")
    if word in _MEANS and bare:
        return 0.0
    if word in _HELD_BY and noun.edge(0).lower in ("the", "his", "her", "its") and not whole:
        return 0.0
    is_name = noun.tag[:3] == "NNP"
    if verb in PLACING and not is_name:
        return 0.0
    if word in _PLACES or noun.entity in ("LOC", "FAC"):
        return _SURE if verb in DONE_BY_THINGS else _LIKELY * (word in ("bank", "church"))
    if (verb in SORTING and (bare or noun.child("poss"))) or (verb in SCALING and not is_name):
        return 0.0
    return 0.0 if verb in METHODS and bare else _SURE
