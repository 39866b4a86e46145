"""A finite verb with the auxiliaries and the subject that go with it."""

from dataclasses import dataclass, field

from hf_style.english.grammar.agreement import Person, has_fixed_number, person_of
from hf_style.english.grammar.auxiliaries import AUXILIARIES, MODALS
from hf_style.english.grammar.conjugation import PAST_MODALS, VerbForm
from hf_style.english.inflection import lemma
from hf_style.english.tokens import Word


@dataclass(eq=False)
class VerbGroup:
    """In "hasn't been told", `finite` is "has", `following` is "been" and `main` is "told"."""

    words: list[Word]  # the auxiliaries and then the main verb
    lemma: str  # of `finite`; a modal's is its present form
    tense: str  # "would" is past; must, should and ought have "none"
    subject: Word | None
    person: Person = Person.THIRD
    first: "VerbGroup | None" = None  # the earlier verb whose subject it shares
    sharers: list[Word] = field(default_factory=list)  # later verbs under the same auxiliary
    doubt: float = 0.0  # that `lemma` is misread
    tense_is_guessed: bool = False  # nothing in the sentence tells "they put" from its past

    @property
    def finite(self) -> Word:
        return self.words[0]

    @property
    def main(self) -> Word:
        return self.words[-1]

    @property
    def following(self) -> Word | None:
        return next((word for word in self.words[1:] if word.tag != "TO"), None)

    @property
    def lemmas(self) -> list[str]:
        """Of each of `words`."""
        found = [self.lemma]
        for word in self.words[1:]:
            tag = "VBN" if found[-1] in ("be", "have") and word.tag != "VBG" else word.tag
            takes_base = found[-1] in MODALS or found[-1] in ("do", "to")
            found.append(word.norm if takes_base else lemma(word.norm, tag))
        return found

    @property
    def verb(self) -> str:
        """The main verb's lemma."""
        return self.lemmas[-1]

    @property
    def form(self) -> VerbForm:
        pairs = list(zip(self.lemmas, self.words[1:], strict=False))
        after_be = [word.tag == "VBG" for verb, word in pairs if verb == "be"]
        modal = None
        if self.is_modal:
            modal = PAST_MODALS[self.lemma] if self.tense == "past" else self.lemma
        return VerbForm(
            self.tense,
            modal,
            perfect=any(verb == "have" for verb, _ in pairs),
            continuous=any(after_be),
            passive=not all(after_be),
        )

    @property
    def is_modal(self) -> bool:
        return self.lemma in MODALS and self.finite.lower in AUXILIARIES

    @property
    def inverted(self) -> bool:
        """Whether the subject comes after the finite verb."""
        return not self.first and bool(self.subject and self.subject.index > self.finite.index)

    @property
    def is_operator(self) -> bool:
        """Whether it takes "not" and leads a question itself, without "do"."""
        if self.lemma == "be" or self.is_modal or self.following:
            return True
        if self.lemma not in ("do", "have"):
            return False
        negated = self.finite.neighbour(1).lower in ("n't", "not")
        elliptical = not self.main.child("dobj", "xcomp", "ccomp", "prep", "advmod", "prt", "acomp")
        return negated or self.inverted or (elliptical and self.main.dep != "relcl")

    @property
    def person_shown(self) -> Person | None:
        """What the verb's own form says about its subject."""
        word = self.finite.lower
        is_i = self.subject and self.subject.lower == "i" and self.person is Person.FIRST
        if (is_i and not (word == "were" and self.first)) or word in ("am", "'m"):
            return Person.FIRST
        if word in ("was", "'s"):
            return Person.THIRD
        if word in ("were", "are", "'re"):
            return Person.PLURAL
        if self.tense != "present" or self.is_modal or word == "ai":
            return None
        return Person.THIRD if self.finite.forms.third else Person.PLURAL

    @property
    def disagrees(self) -> bool:
        """Whether the verb's form contradicts the subject that the parser gave it."""
        if self.subject is None or self.person_shown is None or not has_fixed_number(self.subject):
            return False
        expected = person_of(self.subject, (self.first or self).main)
        return (expected is Person.THIRD) != (self.person_shown is Person.THIRD)
