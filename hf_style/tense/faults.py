"""Score how far a parse is from being a grammatical sentence. Zero means no fault was found."""

from hf_style.models.processing_spelling import word_set
from hf_style.tense.auxiliaries import AUXILIARIES
from hf_style.tense.clauses import Clause, Kind, is_command
from hf_style.tense.groups import NOUN_ROLES, SUBJECTS, VerbGroup, disagrees
from hf_style.tense.inflection import word_classes
from hf_style.tense.parsing import Word

NO_MAIN_VERB = 4.0
SERIOUS = 3.5
SLIGHT = 1.5
_OBJECT_OPENERS = word_set("the a an my your his her its our their me him us them it")
_NOUN_OPENERS = word_set("the a an my your its our their every")
_SUBORDINATORS = word_set("if unless because although whereas when whenever while who")


def fault_cost(words: list[Word], clauses: list[Clause]) -> float:
    groups = [clause.group for clause in clauses]
    grouped = {word for g in groups for word in (g.finite, g.main, g.following, *g.sharers)}
    cost = sum(_group_cost(clause.group) for clause in clauses if not clause.fixed)
    cost += sum(_loose_word_cost(word) for word in words if word not in grouped)
    cost += SERIOUS * _missing_clauses(words, groups)
    return cost + (0 if has_main_verb(words, clauses) else NO_MAIN_VERB)


def has_main_verb(words: list[Word], clauses: list[Clause]) -> bool:
    root = next(word for word in words if word.head is word)
    if any(
        root in (c.group.main, c.group.finite) and c.kind in (Kind.MAIN, Kind.TAG) for c in clauses
    ):
        return True
    before = root.neighbour(-1)
    opens_clause = root.index == 0 or not before.is_nominal or root.child("aux")
    return bool(is_command(root) and opens_clause and before.tag not in ("DT", "JJ"))


def _group_cost(group: VerbGroup) -> float:
    word, subject = group.finite, group.subject
    before = word.neighbour(-1)
    cost = SERIOUS * (subject is None) + SERIOUS * disagrees(group)
    if subject and not group.first and subject.tag in ("JJ", "IN", "RB", "VBN", "VBD", "PRP$"):
        cost += SLIGHT * (subject.dep != "expl" and not subject.dep.startswith("csubj"))
    if subject and subject.lower in ("the", "a", "an"):
        cost += SERIOUS
    if word.lower in AUXILIARIES:
        return cost + SERIOUS * (
            group.is_modal
            and not group.following
            and word.neighbour(1).is_nominal
            and not group.inverted
        )
    cost += SERIOUS * (before.lower in _NOUN_OPENERS or before.tag == "POS")
    cost += SLIGHT * (group.main.dep in NOUN_ROLES)
    if "VERB" not in word_classes(word.lower) and word_classes(word.lower):
        cost += SLIGHT
    if group.inverted and before.is_nominal and word.sentence[0].tag not in ("IN", "RB", "RP"):
        cost += SERIOUS
    return cost


def _loose_word_cost(word: Word) -> float:
    """The signs that a word outside every verb group is a finite verb after all."""
    if word.token.locked or not word.forms.finite or not word.lower[0].isalpha():
        return 0.0
    before, after = word.neighbour(-1), word.neighbour(1)
    if word.is_verb:
        return SLIGHT * (word.tag in ("VBZ", "VBD") and not word.forms.participle)
    if word.tag[:2] not in ("NN", "JJ") and word.lower != "like":
        return 0.0
    classes = word_classes(word.lower)
    if (
        before.lower in ("i", "he", "she", "we", "they")
        and before.dep != "conj"
        and before.index != word.index
    ):
        return SERIOUS * (
            before.neighbour(-1).tag[:2] not in ("VB", "MD", "RB") or before.index == 0
        )
    if not could_be_verb(word):
        return 0.0
    if (
        word.child(*SUBJECTS, "dobj")
        and word.tag != "JJ"
        or classes == {"VERB"}
        and word.forms.third
    ):
        return SERIOUS
    if after.lower in _OBJECT_OPENERS and word.lower != "like":
        starts_clause = any(w.dep in SUBJECTS or w.dep == "npadvmod" for w in (after, after.head))
        return SLIGHT if starts_clause else SERIOUS
    joined_to_verb = (
        word.dep == "conj" and word.head.is_verb and word.head.tag not in ("VBG", "VBN")
    )
    return SERIOUS * (joined_to_verb and word.tag != "JJ" and word.edge(0) is word)


def could_be_verb(word: Word) -> bool:
    """Whether its form and the word before it allow a finite verb here."""
    before = word.neighbour(-1)
    if word.token.locked or word.index == 0 or not word.forms.finite:
        return False
    if before.lower in _NOUN_OPENERS or before.lower in ("of", "to", "for", "with", "at", "from"):
        return False
    if before.tag in ("POS", "PRP$") and before.lower != "her" or word.token.shown[0].isupper():
        return False
    classes = word_classes(word.lower)
    return (
        "VERB" in classes
        or word.tag[:2] in ("NN", "JJ")
        and (not classes or word.forms.third is not None)
    )


def _missing_clauses(words: list[Word], groups: list[VerbGroup]) -> int:
    """How many words like "if" and "who" are followed by a subject but by no verb of their own."""
    missing = 0
    for word in words:
        if (
            word.lower not in _SUBORDINATORS
            or word.token.locked
            or word.index == 0
            and words[-1].lower == "?"
        ):
            continue
        after = word.neighbour(1)
        if word.lower != "who" and not (after.is_nominal or after.tag in ("DT", "PRP$")):
            continue
        if after.tag == "." or any(
            word.head in (group.main, group.finite) and word.head.dep != "ROOT" for group in groups
        ):
            continue
        missing += 1
    return missing
