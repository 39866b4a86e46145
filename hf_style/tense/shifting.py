"""The form that each clause takes when its sentence goes to the past, present or future."""

from dataclasses import replace
from functools import cache

from hf_style.english.grammar.agreement import Person
from hf_style.english.grammar.clauses import Clause, Kind, introducer
from hf_style.english.grammar.conjugation import PAST_MODALS, VerbForm
from hf_style.english.grammar.verb_group import VerbGroup
from hf_style.english.grammar.word_order import is_negated
from hf_style.tense.common_verbs import REFUSALS, STATES
from hf_style.tense.earlier_events import (
    dates_its_governor,
    has_own_time,
    is_since_clause,
    stays_past,
)
from hf_style.tense.main_tense import Context

_SELECTING = ("any", "all", "every", "each", "only", "those", "anyone", "everyone", "whoever")
_SCREENING = ("exclude", "include", "discard", "remove", "drop", "omit", "reject", "retain")


class Shift:
    """For the clauses of one sentence. `form(clause)` is its old form if it stays."""

    def __init__(self, clauses: list[Clause], to: str, context: Context) -> None:
        self.clauses, self.to, self.context = clauses, to, context
        self.main_tense = context.main_tense
        self.is_earlier = cache(self._is_earlier)
        self._main_tenses = {c.group.tense for c in clauses if c.kind is Kind.MAIN and not c.fixed}

    def form(self, clause: Clause) -> VerbForm:
        group, form = clause.group, clause.group.form
        if clause.fixed or (self.to == "past" and self.is_standing_fact(clause)):
            return form
        if group.is_modal:
            return self._modal(clause, form)
        if self.to == "past":
            looks_back = group.tense == "past" and self._takes_past_perfect(clause)
            return replace(form, tense="past", perfect=form.perfect or looks_back)
        if group.tense == "past" and self.is_earlier(clause):
            return replace(form, perfect=form.perfect and not self._loses_perfect(clause))
        if self.to == "future" and self._takes_no_will(clause):
            return replace(form, tense="present")
        return replace(form, tense=self.to)

    def is_standing_fact(self, clause: Clause) -> bool:
        """A present clause that a proposal keeps when it becomes a report."""
        group, governor = clause.group, clause.governor
        if governor and governor.group.tense == "present" and self.is_standing_fact(governor):
            return True
        if group.tense != "present":
            return False
        if self.main_tense != "future":
            defines = group.subject and group.subject.lower == "which" and group.lemma == "be"
            defines = defines and clause.kind is Kind.OTHER and group.main.child("attr")
            return bool(defines and not self.main_tense and self._main_tenses == {"future"})
        if governor is None or governor.group.tense == "past":
            return group.main.lower != "going"
        return not (clause.within(Kind.TIME, Kind.CONDITION) or _selects(clause))

    def _modal(self, clause: Clause, form: VerbForm) -> VerbForm:
        group, to = clause.group, self.to
        if group.lemma == "must":
            return self._must(clause, form)
        if group.tense == "none" or (group.tense == "past" and to == "past"):
            return form
        if group.tense == "past" and (form.perfect or self.is_earlier(clause)):
            return form
        if group.lemma in ("will", "shall"):
            if to == "future" or group.tense == "past":
                return replace(form, tense="future", modal=group.lemma)
            if self._looks_ahead(clause):
                return replace(form, tense="past", modal="would") if to == "past" else form
            return replace(form, tense=to, modal=None)
        if to == "past":
            return replace(form, tense="past", modal=PAST_MODALS[group.lemma])
        if to == "future" and not self._takes_no_will(clause):
            if group.lemma == "can" and _means_ability(group):
                return replace(form, tense="future", modal=None, semi_modal="be able to")
            if group.lemma == "may":
                return form
        return replace(form, tense="present", modal=group.lemma)

    def _must(self, clause: Clause, form: VerbForm) -> VerbForm:
        group = clause.group
        supposes = form.perfect or form.continuous or group.verb in STATES or not group.following
        if supposes or is_negated(group) or group.verb in ("say", "admit", "confess", "think"):
            return form
        told_in = {self.main_tense} if self.main_tense else self._main_tenses
        if self.to == "present" or told_in & {self.to, "future"}:
            return form
        if self.to == "future" and self._takes_no_will(clause):
            return form
        return replace(form, tense=self.to, modal=None, semi_modal="have to")

    def _looks_ahead(self, clause: Clause) -> bool:
        """Whether "will" is the future as seen from another verb, so only swaps with "would"."""
        group, governor = clause.group, clause.governor
        if clause.within(Kind.REPORTED):
            return True
        if self.main_tense == "future":
            return self.to == "present" and clause.conditional
        if self.main_tense or clause.conditional or _refuses(group, self.to):
            return True
        if governor:
            return governor.group.tense != "future" or self._looks_ahead(governor)
        earlier = self.clauses[: self.clauses.index(clause)]
        return any(c.kind is Kind.MAIN and c.group.tense == "present" for c in earlier)

    def _takes_no_will(self, clause: Clause) -> bool:
        if clause.within(Kind.TIME, Kind.CONDITION, Kind.DEFINING):
            return True
        opener = introducer(clause.top)
        if opener and opener.lower in ("if", "though") and opener.neighbour(-1).lower == "as":
            return True
        governor = clause.governor
        if clause.group.tense != "present" or governor is None:
            return False
        return governor.group.tense == "future" or (
            governor.group.tense == "present" and self._takes_no_will(governor)
        )

    def _takes_past_perfect(self, clause: Clause) -> bool:
        """For a past clause, when the present around it becomes the past."""
        group, governor = clause.group, clause.governor
        opener = introducer(clause.top)
        if (
            group.tense_is_guessed
            or is_since_clause(clause)
            or self.main_tense in ("past", "future")
        ):
            return False
        if clause.kind is Kind.CONDITION or (opener and opener.lower in ("if", "though")):
            return False
        if governor is None:
            return clause.kind is Kind.MAIN and self.main_tense == "present" and not _reports(group)
        return governor.group.tense == "present" and clause.kind is not Kind.TIME

    def _is_earlier(self, clause: Clause) -> bool:
        """Whether a past clause stays behind when the rest leaves the past."""
        group, governor = clause.group, clause.governor
        if group.tense_is_guessed:
            return False
        if self.main_tense in ("present", "future") or self._loses_perfect(clause):
            return True
        if governor and governor.group.tense in ("present", "future"):
            is_aside = governor.kind is not Kind.MAIN and "past" in self._main_tenses
            return not (governor.group.tense_is_guessed or is_aside)
        if governor and governor.group.tense == "past" and self.is_earlier(governor):
            return True
        if group.form.perfect:
            return False
        moves_its_time = self.to == "future" and clause.kind is Kind.MAIN
        moves_its_time = moves_its_time and group.main.lower != "born"
        if not moves_its_time and stays_past(clause, self.context.in_story):
            return True
        first = next((c for c in self.clauses if c.group is group.first), None)
        return first is not None and self.is_earlier(first)

    def _loses_perfect(self, clause: Clause) -> bool:
        group, governor = clause.group, clause.governor
        if self.to != "present" or self.main_tense in ("present", "future"):
            return False
        if not group.form.perfect or group.is_modal or group.tense != "past":
            return False
        if has_own_time(clause, self.clauses):
            return True
        if governor and dates_its_governor(clause):
            return self._loses_perfect(governor)
        joined = (c for c in self.clauses if c.group is group.first or c.group.main is clause.top)
        first = next((c for c in joined if c.group.finite.index < group.finite.index), None)
        is_recent = any(word.lower in ("never", "since", "ever") for word in group.main.children)
        return first is not None and not is_recent and self._loses_perfect(first)


def _reports(group: VerbGroup) -> bool:
    """As in '"No," said Ann', where the past can only be a slip or an older narration."""
    return group.inverted and group.finite.neighbour(-1).token.locked


def _refuses(group: VerbGroup, to: str) -> bool:
    """ "Wouldn't" is safe where "won't" was the future after all, but leaving "won't" is not."""
    if group.finite.lower != "wo" or group.verb not in REFUSALS or len(group.words) > 2:
        return False
    return to == "past" or not group.main.child("prep", "npadvmod", "dobj", "conj")


def _means_ability(group: VerbGroup) -> bool:
    """Not so in "It can be cold" or "It can be seen", where it means that a thing is possible."""
    return not (group.following and group.following.lower == "be" and group.person is Person.THIRD)


def _selects(clause: Clause) -> bool:
    """Whether a relative clause is a condition, as in "Those who respond will be paid"."""
    if clause.kind is not Kind.DEFINING:
        return False
    noun = clause.top.head
    determiners = {
        noun.lower,
        *(c.lower for c in noun.children if c.index < noun.index),
    }
    if not determiners.isdisjoint(_SELECTING):
        return True
    if noun.head.lemma in _SCREENING and noun.tag == "NNS" and not noun.child("det", "nummod"):
        return True  # "We will exclude trials that time out"
    is_person = clause.top.edge(0).lower in ("who", "whom", "whose")
    is_subject = noun.dep.startswith("nsubj")
    return (is_person or is_subject) and determiners.isdisjoint(("the", "this", "these", "a", "an"))
