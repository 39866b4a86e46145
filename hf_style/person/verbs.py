"""Make verbs agree with a subject that has changed its person or number."""

from collections.abc import Iterator
from itertools import pairwise

from hf_style.english.grammar.agreement import Person
from hf_style.english.grammar.conjugation import finite_form
from hf_style.english.grammar.verb_group import VerbGroup
from hf_style.english.grammar.word_order import start_of_predicate
from hf_style.english.inflection import is_verb
from hf_style.english.pronouns import PronounEdits
from hf_style.english.tokens import Word

JOINED_VERB = 0.75  # the confidence in a verb that the analyser took for something else


def make_verbs_agree(
    governed: list[VerbGroup],
    groups: list[VerbGroup],
    person: Person,
    edits: PronounEdits,
    *,
    contract: bool = True,
) -> tuple[float, str]:
    """`governed` are those of the sentence's `groups` that have the subject.

    Gives the lowest confidence, and the reason for it.
    """
    doubts = [(1.0, "")]
    taken = {word for group in groups for word in (*group.words, *group.sharers)}
    for group in governed + _without_subject(governed, groups):
        edits.agree(group, person, contract)
        if group.finite.lower == "'s":
            doubts.append((1 - group.doubt, 'It isn\'t clear whether \'s is "is" or "has".'))
        for word, lemma in _joined_verbs(group, taken):
            edits.replace(word, finite_form(lemma, "present", person))
            doubts.append((JOINED_VERB, f'It isn\'t clear that "{word.text}" is a verb.'))
    return min(doubts)


def _without_subject(governed: list[VerbGroup], groups: list[VerbGroup]) -> list[VerbGroup]:
    """The verbs that carry a subject on with no "and": "He's a fan... loves every song"."""
    found: list[VerbGroup] = []
    for before, group in pairwise(groups):
        carried = group.subject is None and (before in governed or before in found)
        agrees = (
            bool(group.finite.forms.third) == bool(before.finite.forms.third)
            or before.finite.lower == "'s"
        )
        pause = start_of_predicate(group).neighbour(-1).tag in (",", ":", "CC")
        if carried and agrees and pause and group.tense == "present" and group.finite.tag != "VB":
            found.append(group)
    return found


def _joined_verbs(group: VerbGroup, taken: set[Word]) -> Iterator[tuple[Word, str]]:
    """Only a verb can be joined to a verb, as "dances" is in "She sings and dances"."""
    if group.tense != "present" or group.following or group.lemma == "be" or group.is_modal:
        return
    joined = group.main.children_with("conj")
    for word in joined:
        if word in taken or word.child("det", "poss", "amod", "compound", "nsubj", "aux"):
            continue
        lemma = word.forms.third if group.finite.forms.third else word.forms.plain
        if lemma and is_verb(word.lower) and word.neighbour(-1).tag in ("CC", ",", "RB"):
            joined += word.children_with("conj")
            yield word, lemma
