"""The words of a verb group in any tense, aspect and voice."""

from dataclasses import dataclass
from typing import NamedTuple

from hf_style.english.grammar.agreement import Person
from hf_style.english.inflection import inflect

PAST_MODALS = {"will": "would", "shall": "would", "can": "could", "may": "might"}
_BE = {
    "present": {Person.FIRST: "am", Person.THIRD: "is", Person.PLURAL: "are"},
    "past": {Person.FIRST: "was", Person.THIRD: "was", Person.PLURAL: "were"},
}
_NEGATIVES = {"will": "won't", "can": "can't", "shall": "shan't", "may": "may not", "am": "am not"}


@dataclass(frozen=True)
class VerbForm:
    """`modal` is as written ("would"), and overrides `tense`. The future's is "will" by default."""

    tense: str  # past, present or future; "none" for must, should and ought
    modal: str | None = None
    perfect: bool = False
    continuous: bool = False
    passive: bool = False
    semi_modal: str | None = None  # "be going to", "be able to" or "have to"


class Slot(NamedTuple):
    """One word of a group. `tag` is VB, VBN, VBG, a tense, or empty for a word that is fixed."""

    lemma: str
    tag: str

    def written(self, person: Person, british: bool = False) -> str:
        if self.tag in _BE:
            return finite_form(self.lemma, self.tag, person, british)
        return inflect(self.lemma, self.tag, british) if self.tag else self.lemma


def finite_form(lemma: str, tense: str, person: Person, british: bool = False) -> str:
    """`tense` is past or present."""
    if lemma == "be":
        return _BE[tense][person]
    tag = "VBD" if tense == "past" else "VBZ" if person is Person.THIRD else "VB"
    return inflect(lemma, tag, british)


def slots(lemma: str, form: VerbForm, operator: bool = False) -> list[Slot]:
    """With `operator`, the first word can take "not" or lead a question: "do", if need be."""
    modal = form.modal or ("will" if form.tense == "future" else None)
    chain, tag = ([Slot(modal, "")], "VB") if modal else ([], form.tense)
    if modal == "ought":
        chain.append(Slot("to", ""))
    if form.semi_modal:
        verb, *rest = form.semi_modal.split()
        chain, tag = [*slots(verb, VerbForm(form.tense, modal), operator)], "VB"
        chain += (Slot(word, "") for word in rest)
    steps = ((form.perfect, "have", "VBN"), (form.continuous, "be", "VBG"))
    for wanted, auxiliary, next_tag in (*steps, (form.passive, "be", "VBN")):
        if wanted:
            chain.append(Slot(auxiliary, tag))
            tag = next_tag
    if operator and not chain and lemma != "be":
        chain, tag = [Slot("do", tag)], "VB"
    return [*chain, Slot(lemma, tag)]


def conjugate(
    lemma: str, form: VerbForm, person: Person, *, operator: bool = False, british: bool = False
) -> list[str]:
    """["has", "been", "told"]. "not", and a question's subject, go after the first word."""
    return [slot.written(person, british) for slot in slots(lemma, form, operator)]


def contracted_negative(operator: str, inverted: bool = False) -> str:
    """ "isn't", "won't". A word with no such form is followed by "not"."""
    return "aren't" if operator == "am" and inverted else _NEGATIVES.get(operator, operator + "n't")
