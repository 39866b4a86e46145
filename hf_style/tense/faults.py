"""Score how far a parse is from being a grammatical sentence. Zero means no fault was found."""

from hf_style.english.grammar.auxiliaries import AUXILIARIES
from hf_style.english.grammar.clauses import Clause, Kind, is_command
from hf_style.english.grammar.verb_group import VerbGroup
from hf_style.english.inflection import word_classes
from hf_style.english.tokens import Word
from hf_style.tense.common_verbs import takes_clause
from hf_style.tense.missed_verbs import (
    NOUN_OPENERS,
    OBJECT_OPENERS,
    SELDOM_VERBS,
    SERIOUS,
    SLIGHT,
    SUSPECT,
    missed_verb_cost,
)
from hf_style.text.spelling import word_set

NO_MAIN_VERB = 4.0
NOUN_ROLES = word_set("pobj dobj compound amod nsubj nsubjpass attr poss nmod npadvmod acomp oprd")
_SUBORDINATORS = word_set("if unless because although whereas when whenever while who")


def fault_cost(words: list[Word], clauses: list[Clause]) -> float:
    groups = [clause.group for clause in clauses]
    grouped = {word for g in groups for word in (g.finite, g.main, g.following, *g.sharers)}
    cost = sum(_group_cost(clause.group) for clause in clauses if not clause.fixed)
    for word in words:
        if word not in grouped and not word.token.locked:
            cost += missed_verb_cost(word, groups)
    cost += SERIOUS * _missing_clauses(words, groups)
    return cost + _main_verb_cost(words, clauses)


def _main_verb_cost(words: list[Word], clauses: list[Clause]) -> float:
    root = next(word for word in words if word.head is word)
    for clause in clauses:
        heads = root in (clause.group.main, clause.group.finite) or root.tag == "UH"
        if heads and clause.kind in (Kind.MAIN, Kind.TAG):
            return SERIOUS * _is_subordinate(root)
    before = root.neighbour(-1)
    opens_clause = root.index == 0 or not before.is_nominal or root.child("aux")
    if is_command(root) and opens_clause and before.tag not in ("DT", "JJ"):
        return 0.0
    # A heading or a label has no final stop, and seldom an article or a pronoun.
    opens_like_sentence = words[0].tag in ("DT", "PRP", "PRP$") or words[0].token.shown[0].islower()
    has_object = any(word.lower in OBJECT_OPENERS for word in words)
    is_label = words[-1].supplied and not opens_like_sentence and not has_object
    if is_label:
        return SLIGHT
    is_caption = any(child.tag == "VBG" and child.dep == "acl" for child in root.children)
    return SUSPECT if is_caption or root.tag == "VBG" else NO_MAIN_VERB


def _is_subordinate(root: Word) -> bool:
    """As in "Ida mutters as it boils" with "boils" for the root: the main verb is before "as"."""
    mark = root.child("mark")
    return mark is not None and mark.index > 0 and mark.neighbour(-1).is_nominal


def _group_cost(group: VerbGroup) -> float:
    word, before = group.finite, group.finite.neighbour(-1)
    cost = _subject_cost(group)
    if word.lower in AUXILIARIES:
        return cost + SERIOUS * _lacks_its_verb(group)
    classes = word_classes(word.lower)
    fronted = word.sentence[0].tag in ("IN", "RB", "RP")
    return (
        cost
        + SERIOUS * (before.lower in NOUN_OPENERS or before.tag == "POS")
        + SERIOUS * (group.inverted and before.is_nominal and not fronted)
        + SUSPECT * _is_stray_complement(group.main)
        + SUSPECT * (word.lower in SELDOM_VERBS)
        + SLIGHT * (group.main.dep in NOUN_ROLES)
        + SLIGHT * (bool(classes) and "VERB" not in classes)
    )


def _subject_cost(group: VerbGroup) -> float:
    subject, finite = group.subject, group.finite
    if subject is None or group.first:
        return SERIOUS * (subject is None or group.disagrees)
    is_typed_quickly = finite.sentence[-1].supplied and finite.sentence[0].text.islower()
    cost = SERIOUS * (group.disagrees and not is_typed_quickly)  # "mum cook dinner"
    if subject.dep.startswith("nsubj"):
        cost += SLIGHT * (subject.tag in ("JJ", "IN", "RB", "VBN", "VBD", "PRP$"))
        cost += SERIOUS * (subject.lower in NOUN_OPENERS)
    start = subject.edge(0)
    if start.index > 1 and start.neighbour(-1).lower == "and":  # joined to a clause with no verb
        cost += SERIOUS * (not any(word.is_verb for word in finite.sentence[: subject.index]))
    commas = [word for word in finite.sentence[subject.index : finite.index] if word.lower == ","]
    cut_off = commas == [finite.neighbour(-1)] and group.main.dep == "ROOT"
    return cost + SUSPECT * cut_off


def _is_stray_complement(verb: Word) -> bool:
    """As in "feeds the stray cats", read like "thinks the stray purrs"."""
    first = verb.edge(0)
    if verb.dep != "ccomp" or first.neighbour(-1) is not verb.head or not verb.head.forms.finite:
        return False
    return first.tag[0] != "W" and not verb.child("mark") and not takes_clause(verb.head.lower)


def _lacks_its_verb(group: VerbGroup) -> bool:
    """As in "Does the dog bark?" with "bark" for a noun."""
    if group.following or not (group.is_modal or group.lemma == "do"):
        return False
    if group.inverted and group.subject:
        return (
            group.subject.tag not in ("PRP", "EX", "RB") and group.finite.sentence[-1].lower == "?"
        )
    after = group.finite.neighbour(1)
    return group.finite.index == 0 or (group.is_modal and (after.is_nominal or after.tag == "VBZ"))


def _missing_clauses(words: list[Word], groups: list[VerbGroup]) -> int:
    """How many words like "if" and "who" are followed by a subject but by no verb of their own."""
    verbs = {word for group in groups for word in (group.main, group.finite)}
    missing = 0
    for word in words:
        after = word.neighbour(1)
        if word.lower not in _SUBORDINATORS or word.token.locked or after.tag == ".":
            continue
        if word.index == 0 and words[-1].lower == "?":
            continue
        if word.lower == "who" or after.is_nominal or after.tag in ("DT", "PRP$"):
            missing += word.head not in verbs or word.head.dep == "ROOT"
    return missing
