"""Make verbs agree with a subject that has changed its person or number."""

from collections.abc import Iterator

from hf_style.english.grammar.agreement import Person
from hf_style.english.grammar.conjugation import finite_form
from hf_style.english.grammar.verb_group import VerbGroup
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
    for group in governed:
        edits.agree(group, person, contract)
        if group.finite.lower == "'s":
            doubts.append((1 - group.doubt, 'It isn\'t clear whether \'s is "is" or "has".'))
        for word, lemma in _joined_verbs(group, taken):
            edits.replace(word, finite_form(lemma, "present", person))
            doubts.append((JOINED_VERB, f'It isn\'t clear that "{word.text}" is a verb.'))
    return min(doubts)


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
