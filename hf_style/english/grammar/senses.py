"""Verbs whose past depends on what they mean: lay or lied, shone or shined, hung or hanged."""

from hf_style.english.grammar.conjugation import Slot
from hf_style.english.tokens import Word
from hf_style.text.spelling import word_set

_DIRECTIONS = word_set("north south east west left right side rear")
_POSTURES = word_set(
    "down back still awake flat low there here ahead open dead asleep motionless quiet quietly "
    "close together alone somewhere nearby outside inside beyond below beneath elsewhere around "
    "heavy heavily deep face"
)
_PLACES = word_set(
    "in on at by under beside across against along among amongst behind between beneath below "
    "beyond near next upon over within before with like underneath atop inside outside amid off"
)
_OCCASIONS = word_set(
    "oath court interview application form cv résumé resume statement testimony report purpose "
    "stand ease teeth letter"
)
_POLISHED = word_set("shoe boot silver brass button apple medal badge buckle floor cutlery")
_EXECUTED = word_set(
    "himself herself themselves myself man prisoner traitor murderer thief rebel pirate witch "
    "criminal spy deserter killer convict"
)
_ENCIRCLED = word_set("city town field lake square building camp island valley clearing")


def form_for_sense(verb: Word, slot: Slot, usual: str) -> str:
    if slot.tag not in ("past", "VBN"):
        return usual
    thing = verb.child("dobj")
    noun = thing.lemma if thing else ""
    if slot.lemma == "lie" and (verb.lower == "lied" or tells_lies(verb)):
        return "lied"
    if slot.lemma == "shine" and noun in _POLISHED:
        return "shined"
    if slot.lemma == "hang" and (noun in _EXECUTED or verb.lower == "hanged"):
        return "hanged"
    return "ringed" if slot.lemma == "ring" and noun in _ENCIRCLED else usual


def tells_lies(verb: Word) -> bool:
    """One lies down somewhere, or in some state. With neither, one tells lies."""
    if verb.lower in ("lay", "lain") or verb.child("expl"):
        return False
    subject = verb.child("nsubj")
    if subject and subject.index > verb.index:
        return verb.neighbour(-1).token.locked
    for child in verb.children:
        thing = child.child("pobj")
        noun = thing.lower if thing else ""
        if child.lower in ("to", "about") and thing:
            return noun not in _DIRECTIONS
        if child.dep == "prep" and child.lower in _PLACES and child.index > verb.index:
            return noun in _OCCASIONS
        if child.lower in _POSTURES | _DIRECTIONS | {"where"} or child.dep in ("acomp", "prt"):
            return False
        if child is verb.neighbour(1) and child.tag in ("JJ", "VBN", "VBG"):
            return False
        if child.dep == "advcl" and child.edge(0).lower == "where":
            return False
    return subject is None or subject.tag != "NN" or bool(subject.entity) or not _is_thing(verb)


def _is_thing(verb: Word) -> bool:
    """As in "the bed on which the cat lies"."""
    return verb.dep in ("relcl", "pcomp") or any(c.dep == "prep" for c in verb.children)
