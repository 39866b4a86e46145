"""Find what would become the subject of the passive."""

from typing import NamedTuple

from hf_style.english.noun_phrases import is_organisation, is_person
from hf_style.english.tokens import Word
from hf_style.text.spelling import word_set
from hf_style.voice import verbs
from hf_style.voice.doers import AMOUNTS, TIMES
from hf_style.voice.predicates import Chain, Predicate

_NOT_THINGS = word_set("lot bit little much more less enough plenty so such other another")


class Object(NamedTuple):
    head: Word
    complement: Word | None = None  # what is said of it: "easy" in "made it easy"
    needs_to: bool = False  # "made her wait" becomes "was made to wait"
    recipient: Word | None = None  # an indirect object that stays behind, with "for"


def find_object(chain: Chain, predicate: Predicate) -> Object | None:
    """None for a verb that has no passive here: a state, a reflexive, a measure, an idiom."""
    verb = predicate.verb
    lemma = predicate.lemma(verb)
    if predicate.passive:
        return None
    if _is_state(chain, predicate, lemma):
        return _checked(_after_preposition(verb, lemma))
    direct = next((word for word in predicate.dependents("dobj") if not word.is_verb), None)
    direct = direct or _questioned(chain, verb)
    indirect = next((w for w in predicate.dependents("dative") if w.tag not in ("IN", "TO")), None)
    if (
        direct
        and (preposition := direct.neighbour(1)).child("pobj")
        and direct is verb.neighbour(1)
    ) and (lemma, direct.lower, preposition.lower) in verbs.NOUN_AND_PREPOSITION:
        return _checked(Object(preposition.children_with("pobj")[0]))
    if direct and _has_no_passive(lemma, direct):
        return None
    if direct and indirect:
        if lemma in verbs.NO_PASSIVE_OF_TWO_OBJECTS or _is_reflexive(indirect):
            return None
        if lemma in verbs.DONE_FOR or direct.index < verb.index:
            return Object(direct, recipient=indirect) if lemma in verbs.DONE_FOR else None
        return Object(indirect)
    if head := direct or indirect:
        return _checked(Object(head))
    return _checked(_after_preposition(verb, lemma) or _of_small_clause(predicate, lemma))


def _checked(found: Object | None) -> Object | None:
    return None if found is None or _is_reflexive(found.head) else found


def _is_state(chain: Chain, predicate: Predicate, lemma: str) -> bool:
    subject, verb = chain.subject, predicate.verb
    if any(predicate.lemma(word) in verbs.STATES for word in predicate.verbs):
        acts = is_person(subject) or is_organisation(subject)
        is_action = (
            lemma == "weigh"
            and _weighs_something(verb)
            or lemma in ("include", "fit")
            and subject.lower in ("we", "i")
        )
        return not (acts and is_action)
    if lemma in verbs.INTRANSITIVE and not verb.child("prt"):
        return True
    # In "It surprised me that he came" and "1990 saw a change", the subject does nothing.
    has_clause = any(w.dep in ("ccomp", "xcomp", "csubj") for w in predicate.dependents())
    if subject.lower == "it" and has_clause and lemma in verbs.FEELINGS:
        return True
    if lemma == "take" and any(w.lemma in TIMES for w in predicate.dependents("dobj", "npadvmod")):
        return not (is_person(subject) or is_organisation(subject))
    return lemma in ("see", "find", "witness") and (
        subject.entity == "DATE" or subject.lemma in TIMES
    )


def _weighs_something(verb: Word) -> bool:
    thing = verb.child("dobj")
    return thing is not None and not _is_amount(thing) and thing.lower not in _NOT_THINGS


def _has_no_passive(lemma: str, thing: Word) -> bool:
    if (lemma, thing.lemma) in verbs.IDIOMS and not thing.head.child("prt"):
        return True
    if thing.lemma in verbs.BODY and thing.edge(0).tag == "PRP$" and _is_own(thing):
        return True
    if (
        thing.lower in _NOT_THINGS
        and not thing.child("prep")
        and lemma not in ("do", "learn", "say")
    ):
        return True
    if thing.lower == "way" and thing.edge(0).tag == "PRP$":
        return True
    if thing.lemma in TIMES and thing.entity != "PERSON" and lemma not in verbs.TAKES_A_TIME:
        return True
    return (
        lemma in verbs.MEASURING
        and _is_amount(thing)
        or not (thing.is_nominal or thing.pos in ("PRON", "DET", "ADJ") or thing.token.locked)
    )


def _is_own(part: Word) -> bool:
    subject = next((s for verb in part.ancestors() if (s := verb.child("nsubj"))), None)
    owners = {"my": "i", "our": "we", "your": "you", "his": "he", "her": "she", "their": "they"}
    owner = owners.get(part.edge(0).lower)
    if subject is None or subject.tag == "PRP":
        return subject is None or owner == subject.lower
    return owner in ("he", "she", "they") and (is_person(subject) or subject.tag == "NNP")


def _is_amount(thing: Word) -> bool:
    named = thing.entity in ("PERCENT", "MONEY", "QUANTITY", "ORDINAL")
    return (
        named
        or thing.tag == "CD"
        and not thing.child("prep")
        or thing.lemma in AMOUNTS
        and bool(thing.child("nummod"))
        or thing.head.lemma in ("hold", "seat")
        and bool(thing.child("nummod"))
        and is_person(thing)
    )


def _is_reflexive(word: Word) -> bool:
    pair = (word.neighbour(-1).lower, word.lower)
    return word.lower.endswith(("self", "selves")) or pair in (
        ("each", "other"),
        ("one", "another"),
    )


def _questioned(chain: Chain, verb: Word) -> Word | None:
    thing = verb.child("dobj")
    asks = thing and chain.inverted and thing.edge(0).tag[0] == "W" and thing.index < verb.index
    return thing if asks else None


def _after_preposition(verb: Word, lemma: str) -> Object | None:
    preposition = verb.neighbour(1)
    noun = preposition.child("pobj")
    if noun and (lemma, preposition.lower) in verbs.PREPOSITIONAL and noun.lemma not in TIMES:
        peers = lemma == "look" and preposition.lower == "into"  # "looked into the box"
        return None if peers and noun.lemma not in verbs.INVESTIGATED else Object(noun)
    return None


def _of_small_clause(predicate: Predicate, lemma: str) -> Object | None:
    """The parser makes "her" the subject of "go" in "allowed her to go"."""
    for complement in predicate.dependents("ccomp"):
        subject = complement.child("nsubj", "nsubjpass")
        if not subject or subject.edge(0) is not predicate.verb.neighbour(1):
            continue
        first = min(
            [complement, *complement.children_with("aux", "auxpass")], key=lambda w: w.index
        )
        if subject.lower in ("i", "he", "she", "we", "they") or subject.edge(0).tag[0] == "W":
            continue
        if subject.lower == "it" and complement.child("advcl", "xcomp", "ccomp"):
            continue  # "made it easy to leave"
        if first.tag == "TO" and lemma in verbs.BEFORE_INFINITIVE:
            return Object(subject, complement)
        if first.tag == "VB" and lemma in ("make", "help"):
            return Object(subject, complement, needs_to=True)
        if (
            not first.is_verb or first.tag == "VBG" and first is complement
        ) and lemma in verbs.BEFORE_DESCRIPTION:
            return Object(subject, complement)
    return None
