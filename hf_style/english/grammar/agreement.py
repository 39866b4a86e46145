"""The person and number of a subject."""

from enum import Enum

from hf_style.english.inflection import is_plural_noun, word_classes
from hf_style.english.tokens import Word
from hf_style.text.spelling import word_set


class Person(Enum):
    FIRST = "I"
    THIRD = "it"
    PLURAL = "they"  # and "you"


_PLURAL = word_set(
    "you u ya we they these those both many several few others people police cattle clergy "
    "children men women folk poultry vermin livestock personnel teeth feet mice geese"
)
_SINGULAR = word_set(
    "he she it this that one each either neither everyone everybody everything someone somebody "
    "something anyone anybody anything nobody nothing another much news mathematics maths physics "
    "economics politics athletics gymnastics linguistics genetics measles mumps diabetes rabies "
    "billiards darts chess lens"
)
_PARTITIVES = word_set(
    "all some most none any half lot lots plenty rest majority minority percent cent % third "
    "thirds quarter quarters remainder more loads tons"
)
_PLURAL_WITH_A = word_set("number couple handful dozen total")
_UNCHANGING = word_set(
    "sheep deer fish aircraft spacecraft salmon trout moose bison series species offspring means "
    "crossroads headquarters"
)
GROUP_NOUNS = word_set(
    "family team staff crew committee government council band audience class crowd jury couple "
    "choir public group orchestra club board army cast gang pair data majority bunch kind sort"
    " variety range"
)
_CLASSES_OF_PEOPLE = word_set("rich poor young old elderly sick homeless unemployed wounded dead")
_MEASURES = word_set(
    "dollars pounds euros miles kilometres kilometers minutes hours days weeks years"
)
RELATIVE_PRONOUNS = word_set("who which that")


def person_of(subject: Word, verb: Word) -> Person:
    if subject.lower in RELATIVE_PRONOUNS and (antecedent := _antecedent(subject, verb)):
        return (
            Person.PLURAL if _ends_list_of_names(antecedent) else _person_of_head(antecedent, verb)
        )
    if subject.lower in ("al", "al.") and subject.neighbour(-1).lower == "et":
        return Person.PLURAL
    if subject.neighbour(1).lower == "et" and subject.neighbour(2).lower in ("al", "al."):
        return Person.PLURAL
    others = _conjuncts(subject)
    listed = [w for w in subject.subtree() if w.dep in ("appos", "conj") and w.child("poss")]
    if len(listed) > 1 and all(w.neighbour(1).lower == "," for w in (subject, *listed)):
        return _person_of_head(listed[-1], verb)  # "Her hat, her coat, her very shoes, were wet"
    first = subject.edge(0)
    # "Climbing steep hills" is one activity, though it may parse like "running shoes".
    activity = first.tag == "VBG" and first.neighbour(1).tag in ("JJ", "DT", "PRP$", "CD")
    if subject.dep.startswith("csubj") or subject.tag == "VBG" or activity:
        both = subject.tag == "VBG" and any(other.tag == "VBG" for other in others)
        return Person.PLURAL if both else Person.THIRD
    if others and not _belongs_to_modifier(others[0], subject):
        joiners = {c.lower for word in (subject, *others) for c in word.children if c.dep == "cc"}
        if joiners & {"or", "nor", "but"}:
            return _person_of_head(others[-1] if subject.index < verb.index else subject, verb)
        each = any(child.lower in ("each", "every") for child in subject.children)
        existential = subject.index > verb.index and verb.child("expl")
        if joiners & {"and", "&"} and not each and not existential:
            return Person.PLURAL
    return _person_of_head(subject, verb)


def _belongs_to_modifier(conjunct: Word, subject: Word) -> bool:
    """As "boots" does in "a girl in a hat and boots", wherever the parser has hung it."""
    modifier = subject.child("prep", "acl")
    if modifier is None or modifier.index > conjunct.index:
        return False
    inner = modifier.child("pobj", "dobj")
    own, outer = _determiner(conjunct), _determiner(subject)
    if own:
        return own != outer and inner is not None and own == _determiner(inner) and own != "the"
    return bool(outer) and conjunct.tag[:3] not in ("NNP", "PRP")


def _determiner(noun: Word) -> str:
    word = noun.child("det", "poss", "nummod")
    return "" if word is None else "a" if word.lower == "an" else word.lower


def has_fixed_number(subject: Word) -> bool:
    """Whether a verb that disagrees with it shows a wrong parse, and not just a writer's choice."""
    open_to_choice = (GROUP_NOUNS, _PARTITIVES, _UNCHANGING, _MEASURES, RELATIVE_PRONOUNS)
    phrase = subject.sentence[subject.index : subject.edge(-1).index]
    if subject.child("prep", "acl") and any(word.lower == "and" for word in phrase):
        return False
    return (
        subject.is_nominal
        and subject.tag not in ("CD", "NNPS")
        and subject.lower not in _PLURAL_WITH_A
        and not any(subject.lower in words for words in open_to_choice)
    )


def _ends_list_of_names(noun: Word) -> bool:
    return (
        noun.dep == "conj"
        and noun.tag == noun.head.tag == "NNP"
        and noun.neighbour(-1).lower == "and"
    )


def _conjuncts(word: Word) -> list[Word]:
    found = []
    while following := word.child("conj"):
        found.append(word := following)
    return found


def _antecedent(pronoun: Word, verb: Word) -> Word | None:
    while verb.dep == "conj":
        verb = verb.head
    if verb.dep == "relcl" and pronoun.edge(0) is pronoun:
        noun, outer = verb.head, verb.head.head.head
        is_mass = noun.head.lower == "of" and noun.tag == "NN" and not noun.child("det", "poss")
        return outer if is_mass and outer.tag == "NNS" else noun  # "gusts of wind that blow"
    before = pronoun.neighbour(-2 if pronoun.neighbour(-1).lower == "," else -1)
    is_cleft = before.tag == "PRP" and before.dep == "attr"
    return before if (before.tag.startswith("NN") or is_cleft) and pronoun.tag != "DT" else None


def _person_of_head(noun: Word, verb: Word) -> Person:
    if noun.lower == "i":
        return Person.FIRST
    return Person.PLURAL if _is_plural(noun, verb) else Person.THIRD


def _is_plural(noun: Word, verb: Word) -> bool:
    word = noun.lower
    modifiers = {child.lower for child in noun.children if child.index < noun.index}
    of = next((c for c in noun.children if c.lower == "of"), None)
    whole = of.child("pobj") if of else None
    if word in _PARTITIVES and whole:
        return whole.lower in ("us", "them") or _is_plural(whole, verb)
    if word in _PLURAL_WITH_A and modifiers & {"a", "an"} and (whole or word == "dozen"):
        return True
    if word in _SINGULAR or word in _PLURAL:
        return word in _PLURAL
    if word == "more":
        return bool(noun.child("nummod", "amod")) or verb.lemma in ("come", "follow", "arrive")
    if word in ("some", "most", "all"):
        return not noun.child("relcl")
    if word in ("what", "which", "who"):
        complement = verb.child("attr")
        return complement is not None and complement.tag == "NNS"
    if word in _CLASSES_OF_PEOPLE:
        return "the" in modifiers
    count = noun.child("nummod")
    counted = count is not None and count.index < noun.index and count.lower not in ("one", "1")
    if word in _UNCHANGING or word == "staff":
        if modifiers & {"a", "an", "one", "this", "that", "each", "every"}:
            return False
        return counted or bool(modifiers & (_PLURAL | {"some", "all"})) or word == "staff"
    if word in GROUP_NOUNS:
        later = {other.lower for other in noun.sentence[verb.index : verb.index + 4]}
        return bool(later & {"their", "themselves"})
    if word in _MEASURES and counted and not {"be", "seem"}.isdisjoint(verb.forms):
        return verb.neighbour(1).lower not in ("a", "an", "too", "enough", "plenty")
    return _looks_plural(noun, "the" in modifiers)


def _looks_plural(noun: Word, definite: bool) -> bool:
    word = noun.lower
    if noun.tag == "CD":
        return word != "1" and not (len(word) == 4 and word.isdigit())
    if not is_plural_noun(word):  # the dictionary lists "clothes" as a word of its own
        return noun.tag == "NNS" and word.endswith("s") and noun.tag_probability > 0.95
    if not word.endswith("s"):
        return noun.tag == "NNS" or word.endswith("men")
    listed = "NOUN" in word_classes(word)
    if noun.tag.startswith("NNP") and noun.token.shown[0].isupper():
        if word in ("states", "nations", "netherlands", "philippines", "times"):
            return False
        has_title = noun.tag == "NNP" and noun.child("compound") and not listed
        return (definite and not has_title) or (listed and noun.index == 0)
    return listed or noun.tag == "NNS"
