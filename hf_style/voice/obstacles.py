"""What would change a sentence's meaning, or break its grammar, if a clause changed voice."""

from hf_style.english.grammar.agreement import Person
from hf_style.english.grammar.auxiliaries import AUXILIARIES
from hf_style.english.grammar.subjects import SUBJECTS
from hf_style.english.noun_phrases import is_organisation, is_person
from hf_style.english.tokens import Word
from hf_style.text.spelling import word_set
from hf_style.voice.layout import TANGLED, Declined
from hf_style.voice.predicates import Chain, Predicate

NO_PRONOUN = "The subject has another verb, and no pronoun would clearly stand for it there."
_MISATTACHED = 'The phrase that begins "{}" describes the subject, and would describe the new one.'

_NEGATIVE = word_set("no nobody nothing none neither few no-one")
_NEARLY_NEGATIVE = word_set("hardly scarcely seldom rarely barely")
_NEEDS_NEGATIVE = word_set("any anyone anybody anything anywhere ever either yet")
_QUANTIFIERS = word_set("all every everyone everybody everything both many much each")
_BINDING = _NEGATIVE | word_set("every everyone everybody each")
_POSSESSIVES = word_set("his her its their")
_BOUND_TO_BY = word_set(
    "not only mainly mostly largely primarily either both first and but or also"
)
# These have become prepositions, and describe no subject.
_UNATTACHED = word_set(
    "according following using based given compared considering regarding including assuming "
    "depending owing beginning starting judging taken speaking"
)
_AFTER_AS = word_set("result consequence part rule such example control step precaution whole")
_CONDITIONS = word_set("as if when where unless to")  # "if needed", "as shown"
_SAME_SUBJECT = word_set("while whilst after before when despite having")
_COMPLEMENTS = word_set("dobj attr acomp prep xcomp ccomp advmod prt advcl")


def check_clause(chain: Chain, predicate: Predicate, *, supplied: bool) -> None:
    """`supplied` means that the doer isn't in the sentence, so a phrase may well be about it."""
    verbs = {*predicate.verbs, predicate.group.main}
    if chain.inverted and not chain.is_question:
        raise Declined("The verb stands before its subject, and the other voice can't keep that.")
    if len(chain.predicates) > 1 and (chain.inverted or _shares_negation(chain)):
        raise Declined("Several verbs share one question or negation, which would come apart.")
    for child in sorted((c for verb in verbs for c in verb.children), key=lambda c: c.index):
        floats = child.dep == "preconj" or child.lower in ("all", "both", "each")
        if floats and chain.subject.index < child.index < predicate.verb.index:
            raise Declined(f'"{child.text}" would be parted from the words that it goes with.')
        if child.dep == "conj" and child not in verbs and _lacks_a_verb(child):
            raise Declined("A later clause leaves out words that it shares with this one.")
        if child.index < chain.subject.index and _describes_subject(child, supplied):
            raise Declined(_MISATTACHED.format(child.edge(0).text))
    for word in predicate.verb.sentence[predicate.first.index :]:
        if word.lower == "respectively":
            raise Declined('"respectively" depends on the order of the words.')
        if word.index > predicate.verb.index and _is_elliptical(word):
            raise Declined(f'A later "{word.text}" stands for this clause\'s verb.')
        is_reflexive = word.tag == "PRP" and word.lower.endswith(("self", "selves"))
        if is_reflexive and next((w for w in word.ancestors() if w.is_verb), None) in verbs:
            raise Declined(f'"{word.text}" refers to the subject, and would lose it.')
    if any(map(_is_repeated, predicate.dependents("prep", "dative", "agent"))):
        raise Declined(TANGLED)


def check_scope(old: list[Word], new: list[Word], predicate: Predicate) -> None:
    """`old` and `new` are the subjects. "Not", "any" and "each" depend on which comes first."""
    before, after = _determiner(old), _determiner(new)
    adverbs = {word.lower for word in predicate.words}
    later = {word.lower for word in predicate.verb.sentence[predicate.first.index :]}
    is_negative = predicate.negated or before in _NEGATIVE or adverbs & _NEARLY_NEGATIVE
    clashes = (
        is_negative and after in _NEEDS_NEGATIVE and "?" not in later,
        predicate.negated and {before, after} & (_QUANTIFIERS | _NEGATIVE),
        before in _NEGATIVE and (later & _NEEDS_NEGATIVE or after in _QUANTIFIERS),
        before in _BINDING and any(word.lower in _POSSESSIVES for word in new),
    )
    if any(clashes):
        raise Declined('With a word such as "not" or "any", the new order changes the meaning.')


def check_later_phrases(predicate: Predicate, *, supplied: bool) -> None:
    """To the active: in "was stopped while driving", the driver is the old subject."""
    for child in predicate.dependents("advcl", "prep"):
        verb, opening = child.child("pcomp") or child, child.edge(0)
        if verb.tag not in ("VBG", "VBN") or verb.child(*SUBJECTS) or verb.lower in _UNATTACHED:
            continue
        is_passive = verb.child("auxpass") and opening.lower not in _CONDITIONS
        if is_passive or (opening.lower in _SAME_SUBJECT and not supplied):
            raise Declined(_MISATTACHED.format(opening.text))


def check_by_phrase(by: Word, doer: list[Word]) -> None:
    before = by.neighbour(-1)
    is_qualified = before.tag == "RB" and "," in (by.neighbour(-2).lower, by.neighbour(-3).lower)
    if before.lower in _BOUND_TO_BY or is_qualified or doer[0] is not by.neighbour(1):
        raise Declined("There is more to the by-phrase than the doer.")
    after = [doer[-1].neighbour(step) for step in (1, 2, 3)]
    repeats = after[0].tag in (",", "CC") and any(word.lower == "by" for word in after)
    repeats = repeats or [word.lower for word in after] == [",", "as", "well"]
    if repeats or by.child("conj") or by.dep == "conj":
        raise Declined("The clause has more than one by-phrase.")


def refers_back(chain: Chain, phrase: list[Word]) -> Word | None:
    """A possessive that may mean the subject, and would come before it: "Tom lost his keys"."""
    subject, candidates = chain.subject, {"their"}
    if chain.clause.group.person is Person.THIRD:
        is_someone = is_person(subject) or (subject.tag == "NNP" and not is_organisation(subject))
        candidates = {"his", "her"} if is_someone else {"its"}
        candidates |= (
            {"their", "its"} if is_organisation(subject) or subject.tag == "NNP" else set()
        )
    for word in () if chain.subject.tag == "PRP" else phrase:
        if word.dep == "poss" and word.lower in candidates:
            return word
        if word.tag.startswith("NN") and word.dep != "compound" and word.neighbour(1).lower != "of":
            break
    return None


def _determiner(phrase: list[Word]) -> str:
    words = (word.lower for word in phrase if word.lower not in ("very", "almost", "nearly"))
    return next(words, "")


def _shares_negation(chain: Chain) -> bool:
    if chain.subject.edge(0).lower in _NEGATIVE:
        return True
    return chain.predicates[0].negated and any(other.shared for other in chain.predicates)


def _lacks_a_verb(conjunct: Word) -> bool:
    """As in "and the rest thrown away", or "and Ann the music"."""
    if not conjunct.is_verb:
        return conjunct.index > conjunct.head.index
    if not conjunct.child(*SUBJECTS) or conjunct.child("aux", "auxpass"):
        return False
    if conjunct.tag == "VBD" and conjunct.head.child("auxpass"):
        return conjunct.odds.participle > 0.05 and not conjunct.child("dobj", "ccomp", "xcomp")
    return conjunct.tag in ("VBN", "VBG")


def _describes_subject(word: Word, supplied: bool) -> bool:
    """As "Walking home" and "As a child" do before a clause."""
    opening, verb = word.edge(0).lower, word.child("pcomp") or word
    if word.dep == "prep" and opening in ("as", "like", "unlike"):
        noun = word.child("pobj")
        return noun is not None and noun.lower not in _AFTER_AS
    is_adjunct = word.dep in ("advcl", "prep", "dep", "npadvmod", "appos")
    if not is_adjunct or verb.child(*SUBJECTS, "expl") or word.lower in _UNATTACHED:
        return False
    if verb.tag == "VBG" or verb.edge(0).lower == "having":
        return not supplied or bool(verb.child("auxpass"))
    if verb.tag in ("VBN", "JJ"):
        return opening not in _CONDITIONS
    return verb.tag == "NN" and opening in ("a", "an") and not verb.entity


def _is_elliptical(word: Word) -> bool:
    """As "did" is in "and so did Ann" or "didn't she?"."""
    if word.lower not in AUXILIARIES or not word.is_verb:
        return False
    rest = [other.tag for other in word.sentence[word.index + 1 :] if other.norm != "not"]
    if word.neighbour(-1).lower == "," and rest == ["PRP", "."]:
        return True
    if word.dep in ("aux", "auxpass", "relcl", "xcomp") or word.edge(0).tag.startswith("W"):
        return False
    if word.neighbour(1).tag in ("VBN", "VBG", "VB", "JJ") or word.neighbour(1).lower.endswith(
        "ly"
    ):
        return False
    complements = word.children_with(*_COMPLEMENTS)
    return all(other.lower in ("so", "too", "either", "neither") for other in complements)


def _is_repeated(preposition: Word) -> bool:
    """As "to" is in "gave a pen to Ann and a book to Tom", which has a second object."""
    joined = 0  # words since "and"
    for word in preposition.sentence[preposition.index + 1 :]:
        if word.is_verb or word.tag in (".", ":") or joined > 6:
            break
        if word.lower == preposition.lower != "of" and joined > 1:
            return True
        joined = 1 if word.tag == "CC" else joined + bool(joined)
    return False
