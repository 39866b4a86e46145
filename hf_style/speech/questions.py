"""Put a question's verb after its subject for a report, or before it for a quotation."""

from dataclasses import replace

from hf_style.english.grammar.agreement import Person
from hf_style.english.grammar.conjugation import (
    VerbForm,
    conjugate,
    contracted_negative,
    finite_form,
)
from hf_style.english.grammar.verb_group import VerbGroup
from hf_style.english.grammar.word_order import is_negated, negation
from hf_style.english.inflection import word_classes
from hf_style.english.pronouns import PronounEdits
from hf_style.english.tokens import Word
from hf_style.speech.doubts import CannotTurn
from hf_style.speech.tenses import is_elliptical
from hf_style.text.spelling import word_set

_MID_ADVERBS = word_set("not ever never always often still really also already usually all both")
_NOUN_STARTS = ("DT", "PR", "NN", "EX", "CD", "PD")


def inverted_subject(group: VerbGroup) -> list[Word]:
    """The words of a subject that follows its operator. Empty for "Who came?"."""
    if group.first or not group.is_operator:
        return []
    words = group.finite.sentence
    first = (negation(group) or group.finite).neighbour(1)
    if group.following:
        between = words[first.index : group.following.index]
        while between and (
            between[-1].lower in _MID_ADVERBS
            or between[-1].lower.endswith("ly")
            and between[-1].tag == "RB"
            or between[-1].lower == "just"
        ):
            between.pop()
        return between if any(w.tag[:2] != "RB" or w.lower == "there" for w in between) else []
    opener = group.finite.neighbour(-1)
    if first.lower == "there":
        return [] if opener.lower == "who" else [first]
    if first.tag == "PRP" and not first.child("conj"):
        return [first]
    head = next((w for w in (first, *first.ancestors()) if w.head is group.main), first)
    if group.subject in (first, *first.ancestors()) and group.inverted and group.subject:
        head = group.subject
    is_noun = head.tag[:2] in _NOUN_STARTS or head.dep.startswith(("nsubj", "csubj"))
    if head.index < first.index or head is group.main or not is_noun:
        return []
    describes = group.lemma != "be" or first.lower in ("a", "an") and opener.lower != "what"
    if group.subject and not group.inverted and describes:
        return []  # "Who has the key?", "Who is a doctor?"
    last = head.edge(-1)
    while last.index > head.index and not last.text[-1].isalnum():
        last = last.neighbour(-1)
    if last.lower == "like" or last.tag == "IN" and last.index > head.index:
        last = last.neighbour(-1)  # "What is the weather like?"
    ends = not last.neighbour(1).text[0].isalnum() and group.finite.index == 0
    if (
        ends
        and last.index > first.index
        and last.neighbour(-1).is_nominal
        and "ADJ" in word_classes(last.lower)
    ):
        last = last.neighbour(-1)  # "Is the soup hot?"
    return words[first.index : last.index + 1]


def write_as_statement(
    group: VerbGroup, subject: list[Word], form: VerbForm, person: Person, edits: PronounEdits
) -> None:
    """ "did you go" becomes "you had gone"."""
    finite, not_ = group.finite, negation(group)
    negated = is_negated(group) or subject[-1].neighbour(1).lower == "not"
    rest = [word for word in group.words[1:] if word.tag != "TO"]
    if form.modal:
        new = [form.modal, *(word.lower for word in rest)]
    elif is_elliptical(group):
        new = [finite_form("have" if form.perfect else group.lemma, form.tense, person)]
    else:
        british = edits.sentence.british
        new = conjugate(group.verb, form, person, operator=negated and bool(rest), british=british)
    if group.lemma == "do" and rest:
        edits.replace(group.main, new[-1])
        for verb in group.sharers:
            edits.replace(verb, conjugate(verb.lower, form, person, operator=negated)[-1])
    operators = new[: len(new) - len(rest)]
    if not_ and operators:
        contracted = contracted_negative(operators[0]).replace("'", edits.sentence.apostrophe)
        operators[0] = contracted if not_.lower == "n't" else f"{operators[0]} not"
    edits.write(finite, "", not_)
    last = subject[-1]
    if len(operators) > 1 and last.neighbour(1).lower in _MID_ADVERBS:
        edits.insert_after(last.neighbour(1), operators.pop())
    if operators:
        edits.insert_after(last, " ".join(operators))


def write_as_question(
    group: VerbGroup, form: VerbForm, person: Person, edits: PronounEdits
) -> list[str]:
    """Take out the operator and give the words that must go before the subject in its place."""
    finite, not_ = group.finite, negation(group)
    if form.modal == "must" and not group.is_modal:
        form = replace(form, modal=None)  # "Do I have to…?"
    if form.modal:
        new = [form.modal, *(word.lower for word in group.words[1:])]
    else:
        new = conjugate(group.verb, form, person, operator=True, british=edits.sentence.british)
    old = group.words
    if len(new) == len(old) + 1:
        edits.replace(finite, new[1])
    elif len(new) == len(old):
        edits.write(finite, "", not_ if not_ and not_.lower == "n't" else None)
        if len(new) > 1 and new[0] in ("do", "does", "did") and group.lemma != "do":
            edits.replace(group.main, new[-1])
            for verb in group.sharers:
                edits.replace(verb, verb.lemma)
    elif len(new) == len(old) - 1:  # "had been" becomes "was"
        edits.write(finite, "", not_ if not_ and not_.lower == "n't" else None)
        edits.write(old[1], "")
    else:
        raise CannotTurn("Its verb can't be put in the order of a question.")
    if not_ and not_.lower == "n't":
        return [contracted_negative(new[0], inverted=True).replace("'", edits.sentence.apostrophe)]
    return new[:1]
