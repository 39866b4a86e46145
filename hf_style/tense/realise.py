"""Write an analysed sentence's verb groups in another tense."""

from dataclasses import dataclass

from hf_style.core.edits import Edit
from hf_style.tense.agreement import Person
from hf_style.tense.analysis import Analysis
from hf_style.tense.clauses import Clause, Kind, keeps_will, target_tense
from hf_style.tense.inflection import past_tense, third_person
from hf_style.tense.parsing import Word
from hf_style.tense.verb_group import VerbGroup
from hf_style.tense.word_edits import Draftsman
from hf_style.tense.word_order import (
    asks,
    is_negated,
    last_before_verb,
    negation,
    sharing_will,
    start_of_predicate,
)
from hf_style.text.spelling import word_set

_BE = {
    "present": {Person.FIRST: "am", Person.THIRD: "is", Person.PLURAL: "are"},
    "past": {Person.FIRST: "was", Person.THIRD: "was", Person.PLURAL: "were"},
}
_PAST_MODALS = {"will": "would", "shall": "would", "can": "could", "may": "might"}
_CLITICS = {"am": "'m", "is": "'s", "are": "'re", "has": "'s", "have": "'ve"}
_CLITICS |= {"had": "'d", "would": "'d", "will": "'ll"}
_CLITIC_HOSTS = word_set("i you he she it we they")
_NEGATIVES = {"will": "won't", "can": "can't", "shall": "shan't"}
_PLACEMENT_DOUBT = 0.4


@dataclass
class Conversion:
    edits: list[Edit]
    confidence: float
    blocked: list[str]  # verbs left as they were, because a phrase to keep holds them


def convert(analysis: Analysis, to: str, *, contract: bool = True) -> Conversion:
    """Without `contract`, auxiliaries such as 'm and 'll are written out, even in their tense."""
    conversion = Conversion([], analysis.confidence, [])
    reached = 0
    sharing = sharing_will([clause.group for clause in analysis.clauses]) if to == "future" else ()
    for clause in analysis.clauses:
        writer = _GroupWriter(analysis, clause, to, contract, clause.group in sharing)
        edits = writer.write()
        if any(edit.touches(analysis.sentence.protected) for edit in edits):
            conversion.blocked.append(writer.pen.typed(clause.group.finite))
        elif any(_overlap(a, b) for a in edits if a.start <= reached for b in conversion.edits):
            conversion.confidence = 0.0
        elif edits:
            conversion.edits += edits
            reached = max(reached, edits[-1].end)
            conversion.confidence = min(conversion.confidence, 1 - writer.doubt)
    conversion.edits.sort()
    return conversion


def _overlap(a: Edit, b: Edit) -> bool:
    return a.start < b.end and b.start < a.end


class _GroupWriter:
    def __init__(
        self, analysis: Analysis, clause: Clause, to: str, contract: bool, shares_will: bool
    ) -> None:
        self.analysis, self.clause, self.group = analysis, clause, clause.group
        self.tense = target_tense(clause, to)
        self.contract, self.shares_will = contract, shares_will
        self.pen = Draftsman(analysis.sentence)
        self.doubt = 0.0
        self.capitalise = False

    def write(self) -> list[Edit]:
        group = self.group
        if self.tense == group.tense:
            if not self.contract and group.finite.lower.startswith("'"):
                self._set_operator(self._inflect(group.lemma, group.finite))
        elif group.is_modal:
            self._write_modal()
        elif self.tense == "future":
            self._add_will()
        elif group.is_operator:
            self._set_operator(self._inflect(group.lemma, group.finite))
        else:
            self.pen.replace(group.finite, self._inflect(group.lemma, group.finite))
        return self.pen.edits(self.capitalise)

    def _inflect(self, lemma: str, word: Word) -> str:
        group = self.group
        if word is group.finite and group.is_modal:
            return _PAST_MODALS.get(lemma, lemma) if self.tense == "past" else lemma
        if lemma == "be":
            return _BE[self.tense][self._person()]
        if self.tense == "past":
            return (
                "lied"
                if lemma == "lie" and _tells_lies(word)
                else past_tense(lemma, self.analysis.sentence.british)
            )
        return third_person(lemma) if self._person() is Person.THIRD else lemma

    def _person(self) -> Person:
        governor, subject = self.clause.governor, self.group.subject
        if self.clause.kind is Kind.TAG and governor and subject and subject.lower == "there":
            return governor.group.person
        return self.group.person

    def _set_operator(self, new: str, tail: str = "") -> None:
        """Replace the finite auxiliary, contracted as it was where English allows that."""
        group, finite = self.group, self.group.finite
        not_ = negation(group)
        if not_ and not_.lower == "n't":
            if new == "am":
                leans = finite.neighbour(-1).lower == "i"
                new = "aren't" if group.inverted else "'m not" if leans else "am not"
            else:
                new = "may not" if new == "may" else _NEGATIVES.get(new, new + "n't")
            self.pen.replace(finite, new + tail, not_)
        elif not_ and (new == "can" and not group.inverted or finite.token.end == not_.token.start):
            self.pen.replace(finite, new + ("not" if new == "can" else " not") + tail, not_)
        else:
            self.pen.replace(finite, (_CLITICS[new] if self._leans(new) else new) + tail)

    def _leans(self, new: str) -> bool:
        finite = self.group.finite
        if not self.contract or new not in _CLITICS or not finite.lower.startswith("'"):
            return False
        if negation(self.group) and new in ("will", "had", "would"):
            return False
        if new in ("has", "had") and not self.group.following:
            return False
        has_apostrophe = not self.pen.typed(finite).isalpha()
        return has_apostrophe and finite.neighbour(-1).lower in _CLITIC_HOSTS

    def _write_modal(self) -> None:
        group = self.group
        if group.lemma in ("will", "shall") and group.tense == "future":
            seen_from_past = keeps_will(self.clause) or self._beside_present()
            if self.tense == "past" and seen_from_past:
                self._set_operator("would")
            else:
                self._drop_will()
        elif self.tense != "future" or group.lemma == "will":
            self._set_operator(self._inflect(group.lemma, group.finite))
        elif group.lemma == "can" and _means_ability(group):
            self._will_with("be able to")
        elif group.lemma == "can":
            self.doubt = _PLACEMENT_DOUBT
            self._set_operator("can")

    def _beside_present(self) -> bool:
        governor = self.clause.governor
        return bool(governor and governor.group.tense == "present")

    def _add_will(self) -> None:
        group, finite = self.group, self.group.finite
        if self.shares_will:
            self.pen.replace(finite, group.lemma)
        elif group.is_operator and (group.lemma == "do" or self._is_echo()):
            self._set_operator("will")
        elif group.lemma == "have" and group.main.lower == "got" and group.following:
            self._set_operator("will")
            self.pen.replace(group.main, "have")
        elif group.is_operator and (start_of_predicate(group) is finite or negation(group)):
            self._will_with(group.lemma)
        elif group.inverted and group.subject and finite.neighbour(-1).token.locked:
            # '"No," says Ann' loses its inversion.
            self.pen.delete(finite)
            self.pen.insert_after(_end_of_speaker(group.subject), "will " + group.lemma)
        else:
            start = start_of_predicate(group)
            if start is finite:
                self.pen.replace(finite, "will " + group.lemma)
            else:
                self.pen.insert_before(start, "will")
                self.pen.replace(finite, group.lemma)

    def _is_echo(self) -> bool:
        opener = self.group.finite.neighbour(-1).lower
        echoes = opener in ("so", "neither", "nor") and self.group.inverted
        return self.clause.kind is Kind.TAG or (echoes and not self.group.following)

    def _will_with(self, verb: str) -> None:
        group = self.group
        if self._is_echo() or (group.is_modal and not group.following):
            self._set_operator("will")
            if not self._is_echo():
                self.pen.insert_after(last_before_verb(group)[0], verb)
            return
        last, certain = last_before_verb(group)
        self.doubt = 0.0 if certain else _PLACEMENT_DOUBT
        self._set_operator("will")
        self.pen.insert_after(last, verb)

    def _drop_will(self) -> None:
        group, finite = self.group, self.group.finite
        verb = group.following
        if verb is None:
            self._set_operator(self._inflect(self._elided_verb(), finite.neighbour(1)))
            return
        if carrier := _auxiliary_after_will(group):
            self._set_operator(self._inflect(carrier, verb))
            self.pen.delete(verb)
        elif asks(group) or negation(group):
            self._set_operator(self._inflect("do", verb))
            return
        elif is_negated(group):  # "will probably not go"
            not_ = next(w for w in finite.sentence[finite.index :] if w.lower in ("not", "n't"))
            self.pen.delete(finite)
            self.pen.insert_before(not_, self._inflect("do", verb))
            return
        else:
            self.pen.delete(finite)
            self.pen.replace(verb, self._inflect(verb.lower, verb))
            self.capitalise = self.pen.typed(finite)[0].isupper()
        for sharer in group.sharers:
            self.pen.replace(sharer, self._inflect(sharer.lower, sharer))

    def _elided_verb(self) -> str:
        """The auxiliary that stands in for an earlier verb: "She'll be there, and so will I"."""
        earlier = self.analysis.clauses[: self.analysis.clauses.index(self.clause)]
        model = (
            self.clause.governor if self.clause.kind is Kind.TAG else next(reversed(earlier), None)
        )
        if model is None:
            self.doubt = _PLACEMENT_DOUBT
        return (model and _auxiliary_after_will(model.group)) or "do"


def _auxiliary_after_will(group: VerbGroup) -> str | None:
    verb = group.following
    if verb and verb.lower == "be":
        return "be"
    return "have" if verb and verb.lower in ("have", "'ve") and verb is not group.main else None


def _means_ability(group: VerbGroup) -> bool:
    """Not so in "It can be cold" or "It can be seen", where it means that a thing is possible."""
    return not (group.following and group.following.lower == "be" and group.person is Person.THIRD)


def _tells_lies(verb: Word) -> bool:
    after = verb.neighbour(1)
    if after.lower == "to":
        return not {verb.neighbour(3).lower} & {"north", "south", "east", "west", "left", "right"}
    if (
        after.lower in ("about", "again", "when", "because", "and", "if", "all", "constantly")
        or after.lower in ",.!?"
    ):
        return verb.edge(0).lower != "where"
    return after.lower == "under" and verb.neighbour(2).lower == "oath"


def _end_of_speaker(subject: Word) -> Word:
    last = subject
    for word in subject.sentence[subject.index : subject.edge(-1).index + 1]:
        if not word.lower[-1].isalnum():
            break
        last = word
    return last
