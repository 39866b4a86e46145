"""A finite verb with the auxiliaries and the subject that go with it."""

from dataclasses import dataclass, field

from hf_style.tense.agreement import Person, has_fixed_number, person_of
from hf_style.tense.auxiliaries import AUXILIARIES, MODALS
from hf_style.tense.parsing import Word


@dataclass(eq=False)
class VerbGroup:
    """In "hasn't been told", `finite` is "has", `following` is "been" and `main` is "told"."""

    finite: Word
    main: Word
    following: Word | None
    lemma: str  # of `finite`; a modal's is its present form
    tense: str
    subject: Word | None
    person: Person = Person.THIRD
    first: "VerbGroup | None" = None  # the earlier verb whose subject it shares
    sharers: list[Word] = field(default_factory=list)  # bare verbs under the same auxiliary
    doubt: float = 0.0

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
        if is_i or word in ("am", "'m"):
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
