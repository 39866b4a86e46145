"""Make verbs agree with a subject that has changed its person or number."""

from hf_style.english.grammar.agreement import Person
from hf_style.english.grammar.verb_group import VerbGroup
from hf_style.english.pronouns import PronounEdits, governed_by
from hf_style.english.tokens import Word


def make_verbs_agree(
    subjects: list[Word], groups: list[VerbGroup], person: Person, edits: PronounEdits
) -> float:
    """`subjects` become one pronoun. Gives the doubt about what a contraction stood for."""
    governed = [group for group in groups if group.subject in subjects]
    if len(subjects) == 1:
        governed = governed_by(subjects[0], groups)
    for group in governed:
        if group.finite.lower != "were":
            edits.agree(group, person)
    return max((group.doubt for group in governed if group.finite.lower == "'s"), default=0.0)
