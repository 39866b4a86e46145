"""What could be wrong with a conversion, and how likely that is."""

from collections.abc import Iterator
from typing import NamedTuple

from hf_style.english.grammar.agreement import Person, has_fixed_number
from hf_style.english.grammar.asides import DASHES
from hf_style.english.grammar.auxiliaries import AUXILIARIES
from hf_style.english.grammar.clauses import Clause, Kind
from hf_style.english.grammar.conjugation import VerbForm
from hf_style.english.inflection import word_classes
from hf_style.english.tokens import Word
from hf_style.tense.missed_verbs import could_be_verb
from hf_style.tense.repair import Stretch

AMBIGUOUS = 0.3  # a choice that the grammar makes on weak evidence
_TRUST_PER_FAULT = 0.92
_TRUST_PER_PERSUASION = 0.9
_TAKE_PLURAL = ("i", "you", "we", "they")


class Doubt(NamedTuple):
    probability: float
    reason: str


def about_change(clause: Clause, form: VerbForm) -> Iterator[Doubt]:
    """For a clause that is being rewritten in `form`."""
    group, word = clause.group, clause.group.finite
    if group.doubt and not group.tense_is_guessed:
        yield Doubt(group.doubt, f"{word.text!r} can be read in two ways here.")
    if word.lower not in AUXILIARIES or word.lower in ("'s", "will", "may", "can", "had"):
        finite = word.odds.present + word.odds.past + word.odds.base * bool(group.subject)
        if word.token.shown.lower() == word.lower:
            yield Doubt(_scaled(1 - finite), f"{word.text!r} may not be a verb with a tense.")
    before = word.neighbour(-1)
    if word.lower == "'d" and not group.following and before.tag[:2] in ("NN", "VB"):
        yield Doubt(0.6, f"{before.text + word.text!r} isn't known as a verb.")  # "cc'd"
    after_break = before.lower in DASHES | {";", ":"} and not word.sentence[0].supplied
    if after_break and group.first and word.forms.plain:
        yield Doubt(AMBIGUOUS, f"{word.text!r} may be a command.")
    above = clause.governor.group if clause.governor else None
    if above and clause.kind is Kind.TIME and above.form.perfect and above.tense == "past":
        is_simple_past = group.tense == "past" and not (group.form.perfect or group.is_modal)
        if is_simple_past and word.index > above.finite.index and above.main.child("neg"):
            yield Doubt(AMBIGUOUS, f"{word.text!r} may tell of an earlier event.")
    classes = word_classes(word.lower)
    if classes and "VERB" not in classes and word.lower not in AUXILIARIES:
        is_sure = "NOUN" in classes and word.tag_probability > 0.9 and not group.disagrees
        yield Doubt(0.15 if is_sure else 0.6, f"{word.text!r} isn't known as a verb.")
    needs_number = form.tense == "present" or (form.tense == "past" and group.verb == "be")
    if needs_number and not form.modal and group.person_shown is None:
        yield from _about_subject(clause)


def about_other_words(stretch: Stretch, to: str) -> Iterator[Doubt]:
    """That a word which wasn't read as a finite verb is one, and should have turned."""
    if stretch.persuasion:
        odds = min(1 - _TRUST_PER_PERSUASION**stretch.persuasion, 0.45)
        yield Doubt(odds, "A word in it could be a noun or a verb.")
    if stretch.faults and (stretch.clauses or any(map(could_be_verb, stretch.words))):
        reason = "Its grammar is hard to follow." if stretch.clauses else "No verb was found in it."
        # Most faults come of a present verb that reads as a noun, which needs no change.
        faults = stretch.faults * (0.5 if to == "present" else 1)
        yield Doubt(min(1 - _TRUST_PER_FAULT**faults, 0.45), reason)
    finite = {word for clause in stretch.clauses for word in clause.group.words}
    for word in stretch.words:
        odds = word.odds.present * (to != "present") + word.odds.past * (to != "past")
        if odds < 0.02 or word in finite or word.token.locked or word in stretch.commands:
            continue
        if (word.lower, word.neighbour(1).lower) == ("thank", "you"):
            continue
        forms = word.forms
        would_change = forms.third or forms.plain != forms.past or word.lower == "'s"
        if would_change and (forms.finite or word.lower == "'s"):
            yield Doubt(_scaled(odds), f"{word.text!r} may be a verb that should have changed.")


def _about_subject(clause: Clause) -> Iterator[Doubt]:
    group = clause.group
    subject, verb = group.subject, group.finite.text
    if subject is None:
        if clause.kind is not Kind.TAG:
            yield Doubt(AMBIGUOUS, f"{verb!r} has no subject to agree with.")
        return
    links = [subject, *subject.children_with("conj")]
    if subject.tag in ("WDT", "WP") and subject.lower != "what":
        links.append(clause.top)
    if group.first:
        links.append(group.main)
    sure = min(map(_certainty, links))
    if not subject.supplied and _has_rival(clause):
        yield Doubt(0.27 * (1 - sure) ** 0.5, f"{verb!r} may agree with the wrong word.")
    is_unknown = subject.tag.startswith("NNP") and subject.lower.endswith("s")
    if is_unknown and not word_classes(subject.lower) and group.person is Person.PLURAL:
        yield Doubt(0.15, f"{subject.text!r} may be singular or plural.")
    elif subject.tag[:2] == "NN" and not has_fixed_number(subject):
        yield Doubt(0.1, f"{subject.text!r} may be singular or plural.")


def _has_rival(clause: Clause) -> bool:
    """Whether the sentence has a noun of the other number."""
    words = clause.group.finite.sentence
    plural = {w.tag[-1] == "S" or w.lower in _TAKE_PLURAL for w in words if w.is_nominal}
    return len(plural) > 1 or any(word.tag == "CC" for word in words)


def _certainty(word: Word) -> float:
    return min(word.head_probability, word.dep_probability)


def _scaled(probability: float) -> float:
    """The analyser is surer than it should be of what is unlikely."""
    return min(0.7 * max(probability, 0.0) ** 0.5, 0.45)
