"""What would change a sentence's meaning, or break its grammar, if a clause changed voice."""

from hf_style.english.grammar.agreement import Person
from hf_style.english.grammar.auxiliaries import AUXILIARIES
from hf_style.english.grammar.subjects import SUBJECTS
from hf_style.english.tokens import Word
from hf_style.text.spelling import word_set
from hf_style.voice.layout import TANGLED, Declined
from hf_style.voice.predicates import Chain, Predicate

_NEGATIVE = word_set("no nobody nothing none neither few no-one")
_NEEDS_NEGATIVE = word_set("any anyone anybody anything anywhere ever either yet")
_QUANTIFIERS = word_set("all every everyone everybody everything both many much each")
_BINDING = _NEGATIVE | word_set("every everyone everybody each")
_POSSESSIVES = {"his": Person.THIRD, "her": Person.THIRD, "its": Person.THIRD}
_POSSESSIVES |= {"their": Person.PLURAL}
# These have become prepositions, and describe no subject.
_UNATTACHED = word_set(
    "according following using based given compared considering regarding including assuming "
    "depending owing beginning starting judging taken speaking"
)
NO_PRONOUN = "The subject has another verb, and no pronoun would clearly stand for it there."
_BOUND_TO_BY = word_set(
    "not only mainly mostly largely primarily either both first and but or also"
)
_MISATTACHED = (
    "The phrase that begins {!r} describes the subject, and would describe the wrong one."
)


def check_clause(chain: Chain, predicate: Predicate, *, supplied: bool = False) -> None:
    """`supplied` means that the doer isn't in the sentence, so a phrase may well be about it."""
    group, verbs = chain.clause.group, {*predicate.verbs, predicate.group.main}
    if chain.inverted and not chain.is_question:
        raise Declined("The verb stands before its subject, and the other voice can't keep that.")
    if len(chain.predicates) > 1 and (chain.inverted or _shares_negation(chain)):
        raise Declined("Several verbs share one question or negation, which would come apart.")
    for child in (child for verb in verbs for child in verb.children):
        floats = child.dep == "preconj" or child.lower in ("all", "both", "each")
        if floats and chain.subject.index < child.index < predicate.verb.index:
            raise Declined(f'"{child.text}" would be parted from the words that it goes with.')
        if child.dep == "conj" and child not in verbs and _lacks_a_verb(child):
            raise Declined("A later clause leaves out words that it shares with this one.")
        if child.index < chain.subject.index and _describes_subject(child, supplied):
            raise Declined(_MISATTACHED.format(child.edge(0).text))
    for word in group.main.sentence[predicate.verb.index + 1 :]:
        if _is_elliptical(word):
            raise Declined(f"A later {word.text!r} stands for this clause's verb.")
        if (
            word.lower.endswith(("self", "selves"))
            and word.tag == "PRP"
            and _clause_of(word) in verbs
        ):
            raise Declined(f"{word.text!r} refers to the subject, and would lose it.")
    _check_parallel_phrases(predicate)


def check_scope(old: list[Word], new: list[Word], predicate: Predicate) -> None:
    """`old` and `new` are the subjects. "Not", "any" and "each" depend on which comes first."""
    before, after = _determiners(old), _determiners(new)
    later = {w.lower for w in predicate.verb.sentence[predicate.first.index :]}
    asks = "?" in later or "if" in {w.lower for w in predicate.verbs[0].children}
    negative = (
        predicate.negated
        or before & _NEGATIVE
        or later & {"hardly", "scarcely", "seldom", "rarely"}
    )
    if (
        (after & _NEEDS_NEGATIVE and negative and not asks)
        or (predicate.negated and (after | before) & _QUANTIFIERS)
        or (predicate.negated and (after | before) & _NEGATIVE)
        or (
            before & _NEGATIVE and (later & _NEEDS_NEGATIVE or after & (_QUANTIFIERS | {"a", "an"}))
        )
        or (before & _BINDING and {word.lower for word in new} & {*_POSSESSIVES})
        or (before & {"each", "every", "everyone", "everybody"} and after & {"a", "an", "one"})
    ):
        raise Declined(
            'With a word such as "not", "any" or "each", the new order changes the meaning.'
        )


def check_later_phrases(predicate: Predicate, *, supplied: bool) -> None:
    """To the active: in "was stopped while driving", the driver is the old subject."""
    for child in predicate.dependents("advcl", "prep"):
        verb = child.child("pcomp") or child
        if verb.tag not in ("VBG", "VBN") or verb.child(*SUBJECTS) or verb.lower in _UNATTACHED:
            continue
        opening = child.edge(0).lower
        is_passive = verb.tag == "VBN" and opening not in ("as", "if", "when", "unless", "where")
        follows_subject = opening in (
            "while",
            "whilst",
            "after",
            "before",
            "when",
            "despite",
            "having",
        )
        if is_passive and verb.child("auxpass") or follows_subject and not supplied:
            raise Declined(_MISATTACHED.format(child.edge(0).text))


def check_by_phrase(by: Word, doer: list[Word]) -> None:
    before, after = by.neighbour(-1), doer[-1].sentence[doer[-1].index + 1 : doer[-1].index + 4]
    if before.lower in _BOUND_TO_BY or doer[0] is not by.neighbour(1):
        raise Declined("There is more to the by-phrase than one doer.")
    repeats = after[0].tag in (",", "CC") and any(word.lower == "by" for word in after)
    if repeats or by.child("conj") or by.dep == "conj":
        raise Declined("The clause has more than one by-phrase.")


def refers_back(chain: Chain, phrase: list[Word]) -> Word | None:
    """A possessive that may mean the subject, and would come before it: "Tom lost his keys"."""
    person = chain.clause.group.person
    if chain.subject.tag == "PRP":
        return None
    for word in phrase:
        if word.tag == "PRP$" and word.lower in _POSSESSIVES:
            if word.lower == "their" or person is Person.THIRD:
                return word
        if word.tag.startswith("NN") and word.dep != "compound" and word.neighbour(1).lower != "of":
            break
    return None


def _determiners(phrase: list[Word]) -> set[str]:
    words = [word.lower for word in phrase[:2]]
    return (
        set()
        if words == ["a", "few"]
        else set(words[: 2 if words[:1] in (["very"], ["almost"]) else 1])
    )


def _shares_negation(chain: Chain) -> bool:
    negative = chain.subject.edge(0).lower in _NEGATIVE
    first = chain.predicates[0]
    return negative or first.negated and any(other.shared for other in chain.predicates)


def _lacks_a_verb(conjunct: Word) -> bool:
    """As in "and the rest thrown away", or "and Ann the music"."""
    if not conjunct.is_verb:
        return conjunct.index > conjunct.head.index
    has_subject, has_auxiliary = conjunct.child(*SUBJECTS), conjunct.child("aux", "auxpass")
    if has_subject and conjunct.tag == "VBD" and conjunct.head.child("auxpass"):
        return (
            bool(conjunct.forms.participle)
            and not conjunct.child("dobj", "ccomp", "xcomp")
            and conjunct.odds.participle > 0.1
        )
    return bool(has_subject) and not has_auxiliary and conjunct.tag in ("VBN", "VBG")


def _describes_subject(word: Word, supplied: bool) -> bool:
    """As "Walking home" and "As a child" do before a clause."""
    opening = word.edge(0).lower
    if word.dep == "prep" and opening in ("as", "like", "unlike"):
        noun = word.child("pobj")
        return noun is not None and noun.lower not in (
            "result",
            "consequence",
            "part",
            "rule",
            "such",
            "example",
            "control",
            "step",
            "precaution",
            "whole",
        )
    verb = word.child("pcomp") or word
    if word.dep not in ("advcl", "prep", "dep", "npadvmod", "appos") or verb.child(
        *SUBJECTS, "expl"
    ):
        return False
    if verb.lower in _UNATTACHED and verb is word:
        return False
    if verb.tag == "VBG" or verb.child("aux") and verb.edge(0).lower == "having":
        return not supplied or bool(verb.child("auxpass"))
    if verb.tag in ("VBN", "JJ"):
        return opening not in ("as", "if", "when", "where", "to")
    return verb.tag == "NN" and opening in ("a", "an") and not verb.entity


def _is_elliptical(word: Word) -> bool:
    """As "did" is in "and so did Ann" or "didn't she?"."""
    rest = [other for other in word.sentence[word.index + 1 :] if other.dep != "neg"]
    if word.neighbour(-1).lower == "," and [other.tag for other in rest] == ["PRP", "."]:
        return word.lower in AUXILIARIES
    if not word.is_verb or word.dep in ("aux", "auxpass") and word.head.index > word.index:
        return False
    if word.tag != "MD" and word.lemma not in ("do", "have", "be") or word.tag in ("VBG", "VBN"):
        return False
    if word.dep in ("relcl", "xcomp") or word.edge(0).tag.startswith("W"):
        return False
    complements = word.children_with(
        "dobj", "attr", "acomp", "prep", "xcomp", "ccomp", "advmod", "prt", "advcl"
    )
    return all(other.lower in ("so", "too", "either", "neither") for other in complements)


def _clause_of(word: Word) -> Word | None:
    return next((above for above in word.ancestors() if above.is_verb), None)


def _check_parallel_phrases(predicate: Predicate) -> None:
    """ "gave a pen to Ann and a book to Tom" has a second object, whatever the parser says."""
    for preposition in predicate.dependents("prep", "dative", "agent"):
        for word in (
            preposition.subtree() + predicate.verb.sentence[preposition.edge(-1).index + 1 :][:8]
        ):
            if word.tag != "CC" or word.index < preposition.index:
                continue
            for later in word.sentence[word.index + 1 : word.index + 7]:
                if later.is_verb or later.pos == "PUNCT":
                    break
                if later.lower == preposition.lower != "of" and later is not word.neighbour(1):
                    raise Declined(TANGLED)
