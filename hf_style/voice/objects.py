"""Find what would become the subject of the passive."""

from typing import NamedTuple

from hf_style.english.grammar.subjects import SUBJECT_PRONOUNS
from hf_style.english.noun_phrases import is_organisation, is_person
from hf_style.english.tokens import Word
from hf_style.text.spelling import word_set
from hf_style.voice import verbs
from hf_style.voice.doers import AMOUNTS, TIMES
from hf_style.voice.layout import TANGLED, Declined
from hf_style.voice.predicates import Chain, Predicate

_DEGREES = word_set("lot bit little much more less enough plenty so such")
_WITH_PREPOSITION = verbs.PREPOSITIONAL | verbs.PARTICLES
_EVENT_ENDINGS = ("tion", "sion", "ure", "ment", "growth", "rise", "crease", "decline")
_PREDICATED = word_set(
    "difficulty problem aim idea goal key trick job task challenge part step thing hobby"
)
_OWNERS = {"my": "i", "our": "we", "your": "you", "his": "he", "her": "she", "their": "they"}


class Object(NamedTuple):
    head: Word
    complement: Word | None = None  # what is said of it: "easy" in "made it easy"
    needs_to: bool = False  # "made her wait" becomes "was made to wait"
    recipient: Word | None = None  # an indirect object that stays behind, after `preposition`
    preposition: str = ""


def find_object(chain: Chain, predicate: Predicate) -> Object | None:
    """None for a verb that has no passive here: a state, a reflexive, a measure, an idiom."""
    if predicate.passive:
        return None
    lemma = predicate.lemma(predicate.verb)
    found = _after_preposition(predicate.verb, lemma)
    if lemma == "refer" and not is_person(chain.subject):
        return None  # "The term refers to"
    if not found and not _is_state(chain.subject, predicate, lemma):
        found = _own_object(chain, predicate, lemma)
        if not found and not predicate.dependents("dobj"):
            found = _of_small_clause(predicate, lemma)
    return None if found is None or _is_reflexive(found.head) else found


def _own_object(chain: Chain, predicate: Predicate, lemma: str) -> Object | None:
    direct = next((word for word in predicate.dependents("dobj") if not word.is_verb), None)
    indirect = next((w for w in predicate.dependents("dative") if w.tag not in ("IN", "TO")), None)
    if direct is None:
        asked = predicate.verb.child("dobj")
        if asked and chain.inverted and asked.edge(0).tag[0] == "W":
            return None if indirect else Object(asked)
        return Object(indirect) if indirect else None
    if _has_no_passive(chain.subject, lemma, direct):
        return None
    named = direct.neighbour(-1)
    if (
        lemma in verbs.NAMING
        and named.entity == "PERSON"
        and named.head is direct
        and direct.tag == "NN"
    ):
        raise Declined(TANGLED)  # "elected Ruth treasurer", read as one name
    others = predicate.dependents("dobj")[1:]
    if (
        others
        and others[0].edge(0) is direct.edge(-1).neighbour(1)
        and lemma not in verbs.TWO_OBJECTS
    ):
        raise Declined(TANGLED)
    following = direct.edge(-1).neighbour(1)
    if lemma in ("make", "help") and following.tag == "VB":
        return Object(direct, following, needs_to=True)
    if lemma in ("want", "like", "need") and direct.neighbour(1).tag == "TO":
        return None  # "wants a report to be written"
    if indirect is None:
        return Object(direct)
    if lemma in verbs.NO_PASSIVE_OF_TWO_OBJECTS or _is_reflexive(indirect):
        return None
    if lemma in verbs.DONE_FOR:
        return Object(direct, recipient=indirect, preposition="for")
    is_heavy = any(word.is_verb or word.lower == "," for word in direct.subtree())
    if (is_heavy or indirect.lower == "it") and (lemma, "to") in verbs.GOVERNED:
        return Object(direct, recipient=indirect, preposition="to")
    return Object(indirect)


def _is_state(subject: Word, predicate: Predicate, lemma: str) -> bool:
    acts = is_person(subject) or is_organisation(subject)
    if lemma == "weigh":
        return not acts or any(map(_is_amount, predicate.dependents("dobj")))
    if lemma in ("include", "fit") and subject.lower in ("we", "i"):
        return False
    if any(predicate.lemma(verb) in verbs.STATES for verb in predicate.verbs):
        return not (lemma in ("bear", "let") and predicate.dependents("prt"))
    if lemma in ("hold", "follow", "ring") and not (acts or subject.tag[:3] in ("NNP", "PRP")):
        # "holds significance", "follows a ruling", "fires ring the town"
        return not predicate.dependents("prt") and not any(
            map(is_person, predicate.dependents("dobj"))
        )
    if predicate.verb.tag == "VBG" and subject.lemma in _PREDICATED:
        return True  # "The difficulty is moving the oil"
    if lemma == "make" and predicate.verb.neighbour(1).lower == "up":
        return subject.tag != "PRP" and subject.entity != "PERSON"
    if lemma in verbs.INTRANSITIVE:
        return not predicate.dependents("prt")
    # The subject does nothing in "It surprised me that he came" or "1990 saw a change".
    if subject.lower == "it" and lemma not in verbs.TELLING and _has_own_clause(predicate):
        return True
    if lemma == "take" and any(w.lemma in TIMES for w in predicate.dependents("dobj", "npadvmod")):
        return not acts
    is_setting = subject.entity in ("DATE", "GPE", "LOC", "EVENT") or subject.lemma in TIMES
    is_event = any(word.lemma.endswith(_EVENT_ENDINGS) for word in predicate.dependents("dobj"))
    return lemma in ("see", "witness") and (is_setting or (is_event and not acts))


def _has_own_clause(predicate: Predicate) -> bool:
    has_object = predicate.dependents("dobj", "dative")
    return bool(has_object and predicate.dependents("ccomp", "xcomp", "csubj"))


def _has_no_passive(subject: Word, lemma: str, thing: Word) -> bool:
    opening = thing.edge(0)
    if (lemma, thing.lower) == ("make", "it") and thing.neighbour(1).lower in (
        "to",
        "home",
        "through",
    ):
        return True
    if lemma == "prove" and opening.lower in ("a", "an"):
        return True  # "proved a menace"
    if (lemma, thing.lemma) in verbs.IDIOMS and opening.lower not in ("the", "this", "that"):
        return not thing.head.child("prt")
    if opening.tag == "PRP$" and (thing.lemma in verbs.BODY or thing.lower == "way"):
        owner = _OWNERS.get(opening.lower)
        return owner == subject.lower if subject.tag == "PRP" else _may_own(subject, owner)
    if thing.lower in _DEGREES and not thing.child("prep"):
        return lemma not in ("do", "learn", "say")
    if thing.lemma in TIMES and thing.entity != "PERSON" and not thing.child("compound", "prep"):
        return lemma not in verbs.TAKES_A_TIME
    is_noun = thing.is_nominal or thing.pos in ("PRON", "DET", "ADJ") or thing.token.locked
    return not is_noun or (lemma in verbs.MEASURING and _is_amount(thing))


def _may_own(subject: Word, owner: str | None) -> bool:
    return owner in ("he", "she", "they") and (is_person(subject) or subject.tag == "NNP")


def _is_amount(thing: Word) -> bool:
    if thing.entity in ("PERCENT", "MONEY", "QUANTITY", "ORDINAL") or thing.lemma in AMOUNTS:
        return True
    if thing.tag == "CD":
        return not thing.child("prep")
    is_capacity = thing.head.lemma in ("hold", "seat") and is_person(thing)
    return is_capacity and bool(thing.child("nummod"))


def _is_reflexive(word: Word) -> bool:
    pair = f"{word.neighbour(-1).lower} {word.lower}"
    return word.lower.endswith(("self", "selves")) or pair in ("each other", "one another")


def _after_preposition(verb: Word, lemma: str) -> Object | None:
    """As in "looked after the boy" and "took care of the boy"."""
    first, second = verb.neighbour(1), verb.neighbour(2)
    if (lemma, first.lower, second.lower) in verbs.NOUN_AND_PREPOSITION:
        noun = second.child("pobj")
        return Object(noun) if noun else None
    noun = first.child("pobj")
    if not noun or (lemma, first.lower) not in _WITH_PREPOSITION or noun.lemma in TIMES:
        return None
    peers = lemma == "look" and first.lower == "into" and noun.lemma not in verbs.INVESTIGATED
    return None if peers else Object(noun)


def _of_small_clause(predicate: Predicate, lemma: str) -> Object | None:
    """The analyser makes "her" the subject of "go" in "allowed her to go"."""
    for complement in predicate.dependents("ccomp"):
        subject = complement.child("nsubj", "nsubjpass")
        if not subject or subject.edge(0) is not predicate.verb.neighbour(1):
            continue
        if subject.lower in SUBJECT_PRONOUNS or subject.edge(0).tag[0] == "W":
            continue
        if subject.lower == "it" and complement.child("advcl", "xcomp", "ccomp"):
            continue  # "made it easy to leave"
        first = complement.child("aux", "auxpass") or complement
        if first.tag == "TO" and lemma in verbs.BEFORE_INFINITIVE:
            return Object(subject, complement)
        if first.tag == "VB" and lemma in ("make", "help"):
            return Object(subject, complement, needs_to=True)
        if (not first.is_verb or first.tag == "VBG") and lemma in verbs.BEFORE_DESCRIPTION:
            return Object(subject, complement)
    return None
