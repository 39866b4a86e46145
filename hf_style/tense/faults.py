"""Score how far a parse is from being a grammatical sentence. Zero means no fault was found."""

from hf_style.models.processing_spelling import word_set
from hf_style.tense.auxiliaries import AUXILIARIES
from hf_style.tense.clauses import Clause, Kind, is_command
from hf_style.tense.common_verbs import is_mostly_verb, takes_clause
from hf_style.tense.finiteness import NOUN_ROLES
from hf_style.tense.inflection import word_classes
from hf_style.tense.parsing import Word
from hf_style.tense.subjects import SUBJECT_PRONOUNS, SUBJECTS
from hf_style.tense.verb_group import VerbGroup

NO_MAIN_VERB = 4.0
SERIOUS = 3.5
SUSPECT = 2.5
SLIGHT = 1.5
_OBJECT_OPENERS = word_set("the a an my your his her its our their me him us them it")
_NOUN_OPENERS = word_set("the a an my your its our their every")
_NEVER_BEFORE_VERB = _NOUN_OPENERS | word_set("of to for with at from – - / ( &")
_SUBORDINATORS = word_set("if unless because although whereas when whenever while who")
_SELDOM_VERBS = word_set(
    "up down over out off near round well still people thanks please even further"
)
_PLURAL_MODIFIERS = word_set("sports arms accounts records services parts benefits claims")
_NEVER_AFTER_OWNER = word_set("not been got ever never always already")
_JOINERS = word_set("and but or nor then ,")


def fault_cost(words: list[Word], clauses: list[Clause]) -> float:
    groups = [clause.group for clause in clauses]
    grouped = {word for g in groups for word in (g.finite, g.main, g.following, *g.sharers)}
    cost = sum(_group_cost(clause.group) for clause in clauses if not clause.fixed)
    for word in words:
        if word not in grouped and not word.token.locked:
            cost += max(_loose_word_cost(word), _conjunct_cost(word, groups))
    cost += SERIOUS * _missing_clauses(words, groups)
    return cost + _main_verb_cost(words, clauses)


def could_be_verb(word: Word) -> bool:
    """Whether its form and the word before it allow a finite verb here."""
    before = word.neighbour(-1)
    if word.token.locked or word.index == 0 or not word.forms.finite:
        return False
    if before.lower in _NEVER_BEFORE_VERB or word.token.shown[0].isupper():
        return False
    if before.tag == "POS" or before.lower == "his":
        return False
    if word.lower in _SELDOM_VERBS:
        return False
    classes = word_classes(word.lower)
    could_be_coined = word.tag[:2] in ("NN", "JJ") and not word.forms.base
    return "VERB" in classes or could_be_coined or word.is_verb


def _main_verb_cost(words: list[Word], clauses: list[Clause]) -> float:
    root = next(word for word in words if word.head is word)
    for clause in clauses:
        heads = root in (clause.group.main, clause.group.finite) or root.tag == "UH"
        if heads and clause.kind in (Kind.MAIN, Kind.TAG):
            return 0.0
    before = root.neighbour(-1)
    opens_clause = root.index == 0 or not before.is_nominal or root.child("aux")
    if is_command(root) and opens_clause and before.tag not in ("DT", "JJ"):
        return 0.0
    # A heading or a label has no final stop, and seldom an article or a pronoun.
    opens_like_sentence = words[0].tag in ("DT", "PRP", "PRP$") or words[0].token.shown[0].islower()
    has_object = any(word.lower in _OBJECT_OPENERS for word in words)
    is_label = words[-1].supplied and not opens_like_sentence and not has_object
    if is_label:
        return SLIGHT
    is_caption = any(child.tag == "VBG" and child.dep == "acl" for child in root.children)
    return SUSPECT if is_caption or root.tag == "VBG" else NO_MAIN_VERB


def _group_cost(group: VerbGroup) -> float:
    word, subject = group.finite, group.subject
    before = word.neighbour(-1)
    cost = SERIOUS * (subject is None) + SERIOUS * group.disagrees
    if subject and not group.first and subject.dep.startswith("nsubj"):
        cost += SLIGHT * (subject.tag in ("JJ", "IN", "RB", "VBN", "VBD", "PRP$"))
        cost += SERIOUS * (subject.lower in _NOUN_OPENERS)
    if subject and not group.first and subject.edge(0).neighbour(-1).lower == "and":
        cost += SERIOUS * (
            subject.edge(0).index > 1 and not any(w.is_verb for w in word.sentence[: subject.index])
        )
    if subject and not group.first and before.lower == "," and group.main.dep == "ROOT":
        between = word.sentence[subject.index : before.index]
        cost += SUSPECT * (
            subject.index < before.index and not any(w.lower == "," for w in between)
        )
    if word.lower in AUXILIARIES:
        return cost + SERIOUS * _lacks_its_verb(group)
    cost += SERIOUS * (before.lower in _NOUN_OPENERS or before.tag == "POS")
    cost += SLIGHT * (group.main.dep in NOUN_ROLES) + SUSPECT * _is_stray_complement(group.main)
    classes = word_classes(word.lower)
    cost += SLIGHT * (bool(classes) and "VERB" not in classes)
    fronted = word.sentence[0].tag in ("IN", "RB", "RP")
    return cost + SERIOUS * (group.inverted and before.is_nominal and not fronted)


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


def _loose_word_cost(word: Word) -> float:
    """The signs that a word outside every verb group is a finite verb after all."""
    before, after = word.neighbour(-1), word.neighbour(1)
    if word.lower == "'s":
        owned = word.head.head if word.head.dep == "poss" else word
        opens_predicate = after.tag in ("DT", "PRP$") or after.lower in _NEVER_AFTER_OWNER
        opens_predicate |= after.tag in ("VBG", "VBN") and word.head.head is after
        return SERIOUS * (word.tag == "POS" and (opens_predicate or owned.is_verb))
    if not word.forms.finite:
        return 0.0
    if word.is_verb:
        if word.tag == "VBP" and word.dep == "compound":
            return SUSPECT
        return SLIGHT * (word.tag in ("VBZ", "VBD") and not word.forms.participle)
    if word.tag[:2] not in ("NN", "JJ") and word.lower != "like":
        return 0.0
    if before.lower in SUBJECT_PRONOUNS and word.index:
        return SERIOUS * (before.neighbour(-1).tag[:2] not in ("VB", "MD", "RB"))
    if not could_be_verb(word) or word.lower == "like":
        return 0.0
    if word.forms.third and word.tag == "NNS" and _has_singular_article(word):
        return SERIOUS
    only_verb = word_classes(word.lower) == {"VERB"} and not word.forms.base
    only_verb = only_verb and word.dep not in ("amod", "dobj", "pobj")
    if word.tag != "JJ" and (only_verb or word.child(*SUBJECTS, "dobj", "prt")):
        return SERIOUS
    if after.lower in _OBJECT_OPENERS:
        phrase = after if after.tag == "PRP" else after.head
        return (
            0.0
            if phrase.dep in (*SUBJECTS, "npadvmod", "dobj") and word.head is not phrase
            else SERIOUS
        )
    return 0.0


def _has_singular_article(noun: Word) -> bool:
    """As in "a path forks", but not "a few forks" or "a dozen forks"."""
    modifiers = [child for child in noun.children if child.index < noun.index]
    counted = any(w.dep == "nummod" or w.lower in ("few", "many", "couple") for w in modifiers)
    return not counted and any(w.lower in ("a", "an", "each", "every", "this") for w in modifiers)


def _conjunct_cost(word: Word, groups: list[VerbGroup]) -> float:
    """The signs that what follows "and" is one more verb or clause, though parsed as a noun."""
    earlier = [group for group in groups if group.finite.index < word.index]
    if not earlier:
        return 0.0
    is_noun_conjunct = word.dep == "conj" and (
        word.tag[:2] == "NN" or word.tag == "JJ" and word.child("det", "compound")
    )
    if is_noun_conjunct and any(word.head is group.main for group in earlier):
        return SERIOUS if word.head.forms.base != "be" else SUSPECT
    joiner, after = word.neighbour(-1), word.neighbour(1)
    if (
        joiner.lower not in _JOINERS
        or not could_be_verb(word)
        or "VERB" not in word_classes(word.lower)
    ):
        return 0.0
    model = next((group for group in reversed(earlier) if _has_same_form(word, group)), None)
    if model is None or (word.is_verb and word.dep != "amod"):
        return 0.0
    if joiner.lower != "," and model.first and model.finite.neighbour(-1).lower == ",":
        return SERIOUS  # a list of verbs that never reaches its "and"
    if joiner.neighbour(-1) is model.main:
        return SERIOUS if model.main.forms.base != "be" else 0.0
    in_bullet = bool(model.subject and model.subject.supplied)
    if word.forms.third and word.dep == "compound" and word.lower not in _PLURAL_MODIFIERS:
        return SERIOUS  # a noun before a noun is seldom plural
    if word.dep in ("amod", "compound") or after.tag.startswith("NN"):
        likely = (
            in_bullet or bool(word.forms.third) or is_mostly_verb(word.lower) and word.dep == "conj"
        )
        return SUSPECT * (
            likely
            and joiner.lower != ","
            and (not word.forms.plain or in_bullet and is_mostly_verb(word.lower))
        )
    if word.dep != "conj":
        return 0.0
    unlike = (
        word.head.tag != word.tag
        or is_mostly_verb(word.lower)
        and not is_mostly_verb(word.head.lower)
    )
    in_verb_list = joiner.lower == "," and any(
        g.first is model and g.finite.index > word.index for g in groups
    )
    if in_verb_list and after.lower in _JOINERS:
        return SERIOUS
    likely = bool(word.forms.third) or word.tag != "JJ" and is_mostly_verb(word.lower)
    return SUSPECT * (unlike and likely and after.lower != "of")


def _has_same_form(word: Word, group: VerbGroup) -> bool:
    if group.following:
        return bool(word.forms.base and group.following.forms.base)
    if group.tense == "past":
        return bool(word.forms.past)
    return bool(word.forms.third if group.finite.forms.third else word.forms.plain)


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
