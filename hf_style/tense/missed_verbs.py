"""The signs that a word which was parsed as something else is a finite verb."""

from hf_style.english.grammar.subjects import SUBJECT_PRONOUNS, SUBJECTS
from hf_style.english.grammar.verb_group import VerbGroup
from hf_style.english.inflection import word_classes
from hf_style.english.tokens import Word
from hf_style.tense.common_verbs import is_mostly_verb
from hf_style.text.spelling import word_set

# The costs of faults, on the scale of a probe's cost.
SERIOUS = 3.5
SUSPECT = 2.5
SLIGHT = 1.5

OBJECT_OPENERS = word_set("the a an my your his her its our their me him us them it")
NOUN_OPENERS = word_set("the a an my your its our their every")
_NEVER_BEFORE_VERB = NOUN_OPENERS | word_set("his of to for with at from – - / ( &")
SELDOM_VERBS = word_set(
    "up down over out off near round well still people thanks please even further"
)
_PLURAL_MODIFIERS = word_set("sports arms accounts records services parts benefits claims")
_NEVER_AFTER_OWNER = word_set("not been got ever never always already")
_JOINERS = word_set("and but or nor then ,")


def could_be_verb(word: Word) -> bool:
    """Whether its form and the word before it allow a finite verb here."""
    before = word.neighbour(-1)
    if word.token.locked or word.index == 0 or word.token.shown[0].isupper():
        return False
    if before.lower in _NEVER_BEFORE_VERB or before.tag == "POS":
        return False
    if word.lower in SELDOM_VERBS or not word.forms.finite:
        return False
    if before.lower == "," and word.tag == "NNS" and word.neighbour(1).tag in ("VBN", "VBG"):
        return False  # "He shrugs, hands shoved in his pockets"
    if word.tag in ("JJ", "RB") and before.lower in ("that", "so", "too", "how", "as", "very"):
        return False  # "not that long a flight"
    is_described = before.tag in ("JJ", "JJR", "JJS") and before.tag_probability > 0.9
    if (is_described and word.odds.present + word.odds.past < 0.05) or word.neighbour(
        1
    ).tag == "POS":
        return False  # "Great service"
    if not word_classes(word.lower) and not word.is_verb and word.odds.present < 0.1:
        return False
    could_be_coined = word.tag[:2] in ("NN", "JJ") and not word.forms.base
    return word.is_verb or could_be_coined or "VERB" in word_classes(word.lower)


def missed_verb_cost(word: Word, groups: list[VerbGroup]) -> float:
    """For a word outside every group."""
    if word.lower == "'s":
        return SERIOUS * _owns_nothing(word)
    earlier = [group for group in groups if group.finite.index < word.index]
    return max(_own_cost(word), _phrase_cost(word, earlier), _list_cost(word, earlier, groups))


def _owns_nothing(word: Word) -> bool:
    after, owner = word.neighbour(1), word.head
    opens_predicate = after.tag in ("DT", "PRP$") or after.lower in _NEVER_AFTER_OWNER
    owns_verb = owner.head.is_verb and (owner.dep == "poss" or owner.head is after)
    return word.tag == "POS" and (opens_predicate or owns_verb)


def _own_cost(word: Word) -> float:
    before, after, forms = word.neighbour(-1), word.neighbour(1), word.forms
    if not forms.finite:
        return 0.0
    if word.is_verb:
        if word.tag == "VBP" and word.dep == "compound":
            return SUSPECT
        return SLIGHT * (word.tag in ("VBZ", "VBD") and not forms.participle)
    if word.tag[:2] not in ("NN", "JJ") and word.lower != "like":
        return 0.0
    if before.lower in SUBJECT_PRONOUNS and word.index:
        return SERIOUS * (before.neighbour(-1).tag[:2] not in ("VB", "MD", "RB"))
    if not could_be_verb(word) or word.lower == "like":
        return 0.0
    if forms.third and word.tag == "NNS" and _has_singular_article(word):
        return SERIOUS
    only_verb = word_classes(word.lower) == {"VERB"} and not forms.base
    only_verb = only_verb and word.dep not in ("amod", "dobj", "pobj")
    if word.tag != "JJ" and (only_verb or word.child(*SUBJECTS, "dobj", "prt")):
        return SERIOUS
    # A noun followed by "the" or "him", unless that phrase has a part of its own to play.
    phrase = after if after.tag == "PRP" else after.head
    explained = phrase.dep in (*SUBJECTS, "npadvmod", "dobj") and word.head is not phrase
    return SERIOUS * (after.lower in OBJECT_OPENERS and not explained)


def _has_singular_article(noun: Word) -> bool:
    """As in "a path forks", but not "a few forks" or "a dozen forks"."""
    modifiers = [child for child in noun.children if child.index < noun.index]
    counted = any(w.dep == "nummod" or w.lower in ("few", "many", "couple") for w in modifiers)
    return not counted and any(w.lower in ("a", "an", "each", "every", "this") for w in modifiers)


def _phrase_cost(word: Word, earlier: list[VerbGroup]) -> float:
    """A noun phrase joined to a verb is mostly a clause: "it rains and the dogs bark"."""
    is_noun = word.tag[:2] == "NN" or (word.tag == "JJ" and word.child("det", "compound"))
    if word.dep != "conj" or not is_noun or all(word.head is not group.main for group in earlier):
        return 0.0
    return SUSPECT if word.head.forms.base == "be" else SERIOUS


def _list_cost(word: Word, earlier: list[VerbGroup], groups: list[VerbGroup]) -> float:
    """The signs that what follows "and" or a comma is one more verb like an earlier one."""
    joiner, after = word.neighbour(-1), word.neighbour(1)
    if joiner.lower not in _JOINERS or not could_be_verb(word):
        return 0.0
    model = next((group for group in reversed(earlier) if _has_same_form(word, group)), None)
    if not model or "VERB" not in word_classes(word.lower) or (word.is_verb and word.dep != "amod"):
        return 0.0
    is_last = joiner.lower != ","
    if is_last and model.first and model.finite.neighbour(-1).lower == ",":
        return SERIOUS  # a list of verbs that never reaches its "and"
    if joiner.neighbour(-1) is model.main:
        return SERIOUS * (model.main.forms.base != "be")
    if word.forms.third and word.dep == "compound" and word.lower not in _PLURAL_MODIFIERS:
        return SERIOUS  # a noun before a noun is seldom plural
    if word.dep in ("amod", "compound") or after.tag.startswith("NN"):
        return SUSPECT * (is_last and _could_take_object(word, model))
    if word.dep != "conj":
        return 0.0
    list_goes_on = any(g.first is model and g.finite.index > word.index for g in groups)
    if not is_last and list_goes_on and after.lower in _JOINERS:
        return SERIOUS
    return SUSPECT * (after.lower != "of" and _is_unlike_its_partner(word))


def _could_take_object(word: Word, model: VerbGroup) -> bool:
    """Whether "and trained staff" is likelier a verb with its object than one noun phrase."""
    in_bullet = bool(model.subject and model.subject.supplied)
    if word.forms.plain:
        return in_bullet and is_mostly_verb(word.lower)
    return (
        in_bullet or bool(word.forms.third) or (word.dep == "conj" and is_mostly_verb(word.lower))
    )


def _is_unlike_its_partner(word: Word) -> bool:
    """As in "the letter and cries", but not "apples and pears"."""
    mostly_verb = is_mostly_verb(word.lower)
    unlike = word.head.tag != word.tag or (mostly_verb and not is_mostly_verb(word.head.lower))
    return unlike and (bool(word.forms.third) or (mostly_verb and word.tag != "JJ"))


def _has_same_form(word: Word, group: VerbGroup) -> bool:
    if group.following:
        return bool(word.forms.base and group.following.forms.base)
    if group.tense == "past":
        return bool(word.forms.past)
    return bool(word.forms.third if group.finite.forms.third else word.forms.plain)
