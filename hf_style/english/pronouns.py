"""The forms of the personal pronouns, and writing one in place of another."""

from typing import NamedTuple

from hf_style.english.grammar.agreement import Person
from hf_style.english.grammar.conjugation import finite_form
from hf_style.english.grammar.verb_group import VerbGroup
from hf_style.english.grammar.word_edits import WordEdits
from hf_style.english.grammar.writing import set_operator
from hf_style.english.tokens import Word
from hf_style.text.spelling import word_set


class Forms(NamedTuple):
    subject: str
    object: str
    determiner: str
    possessive: str
    reflexive: str

    @property
    def person(self) -> Person:
        if self.subject == "I":
            return Person.FIRST
        return Person.THIRD if self.subject in ("he", "she", "it") else Person.PLURAL


FORMS = {
    "i": Forms("I", "me", "my", "mine", "myself"),
    "we": Forms("we", "us", "our", "ours", "ourselves"),
    "you": Forms("you", "you", "your", "yours", "yourself"),
    "he": Forms("he", "him", "his", "his", "himself"),
    "she": Forms("she", "her", "her", "hers", "herself"),
    "it": Forms("it", "it", "its", "its", "itself"),
    "they": Forms("they", "them", "their", "theirs", "themselves"),
}
_KEYS = {form.lower(): key for key, forms in FORMS.items() for form in forms}
_KEYS |= {"yourselves": "you", "themself": "they", "hisself": "he"}
# No noun phrase goes on with these after "his" or "her".
_ENDS_PHRASE = word_set(
    "a an the this that these those my your his her its our their some any no to of for from with "
    "at by as if because when what who how why where whether but so too again is was are were "
    "i you he she it we they me him us them about into than anything something everything nothing"
)
_LABELS = word_set(
    "war part chapter book act scene volume vol. section phase stage type class grade group table "
    "figure appendix article title schedule level tier division category annex series complex"
)
_REGNAL_NAMES = word_set(
    "elizabeth charles james henry edward richard william george mary napoleon louis francis peter "
    "alexander nicholas frederick philip constantine darius justinian leopold otto paul catherine"
)
_GIVING = word_set("give owe wish offer lend hand send pay")
_RELATIONS = word_set("mother father son daughter brother sister husband wife parent child friend")
_ESCORTING = word_set("drive walk take bring send carry follow escort welcome get fly accompany")
_OUTCOMES = word_set(
    "laugh smile cry blush sleep talk wait jump scream rest go president chair chairman captain "
    "mayor leader queen"
)
_JUDGING = word_set("find make keep take leave think consider call show get drive")
_MEETING = word_set("see meet catch call text visit")
_DAYS = word_set("monday tuesday wednesday thursday friday saturday sunday")
_OWNED = word_set("back best worst last first")
_RULERS = word_set("king queen pope emperor empress tsar czar sultan prince")
OVERRULED = 0.7  # the confidence where a rule and the analyser disagree


def pronoun_of(word: Word) -> str | None:
    """Its key in `FORMS`: "she" for "hers". None for "a coal mine", "the US" and "Henry I"."""
    key = _KEYS.get(word.lower)
    if key is None or word.token.locked:
        return None
    if word.lower == "i":
        return None if _is_numeral(word) else key
    if word.lower == "mine":
        is_noun = word.child("det", "poss", "compound", "amod", "dobj") or word.dep == "compound"
        before = word.neighbour(-1).tag
        return None if is_noun or before in ("PRP$", "MD") or word.tag in ("VB", "VBP") else key
    if word.text == "US" and not word.neighbour(-1).text.isupper():
        return None
    return key


def _is_numeral(word: Word) -> bool:
    before, after = word.neighbour(-1), word.neighbour(1)
    if after.start == word.end and after.text in (")", "/"):
        return True
    if word.index == 0:
        return after.text == "." or after.supplied and len(word.sentence) == 2
    leads_clause = word.dep in ("nsubj", "nsubjpass") and after.tag != "VBZ"
    if before.lower in _LABELS:
        return not leads_clause or before.text.istitle() and not before.child("det", "poss")
    if before.lower in _REGNAL_NAMES and (before.index == 0 or before.neighbour(-1).text == ","):
        return True  # a name that is called out has a comma after it
    if before.tag != "NNP" or not before.text.istitle() or before.token.locked:
        return False
    if not leads_clause:
        return True
    # In "Tell Henry I left" the name has a place of its own.
    unplaced = before.dep in ("compound", "nsubj", "nsubjpass", "nmod") and before.entity != "DATE"
    return unplaced or before.neighbour(-1).lower in _RULERS and before.dep != "dobj"


def case_of(word: Word, groups: list[VerbGroup]) -> str:
    """The field of `Forms` that a pronoun fills."""
    if word.lower.endswith(("self", "selves")):
        return "reflexive"
    if word.lower in ("her", "his"):
        alone = "object" if word.lower == "her" else "possessive"
        return "determiner" if _determines(word) else alone
    if word.lower in ("you", "it"):
        first = word
        while first.dep == "conj":
            first = first.head
        return "subject" if any(group.subject in (word, first) for group in groups) else "object"
    forms = [form.lower() for form in FORMS[_KEYS[word.lower]]]
    return Forms._fields[forms.index(word.lower)]


def _determines(word: Word) -> bool:
    """Whether "his" or "her" belongs to a noun."""
    before, after = word.neighbour(-1), word.neighbour(1)
    if after.lower in ("and", "or", "/") and after.neighbour(1).lower in ("his", "her"):
        return word.lower == "his" or word.dep == "poss"
    if word.lower == "his" and after.lower in ("or", "alone"):
        return after.lower == "or" and after.neighbour(2).is_nominal
    if after.lower in ("…", "...") and after.start == word.end and word.lower == "his":
        return before.lemma not in ("be", "of")  # cut off before its noun
    if after.lower in _ENDS_PHRASE and not (after.text.istitle() and word.dep == "poss"):
        return False
    if after.lower[0] in ".,;:!?)…—":
        return False
    if word.lower == "his":
        if after.tag == "VBG":
            return True  # "his being late"
        return word.dep == "poss" or word.tag == "PRP$" and not _may_end_phrase(after)
    if after.lower in ("own", "self") or word.index == 0 and after.lower != "and":
        return after.tag[:2] not in ("VB", "IN", "RB") or word.dep == "poss"
    if after.lower in _OWNED and before.lower in ("at", "on", "behind", "in", "is", "was", "be"):
        return after.lower not in ("last", "first") or before.is_verb or word.dep == "poss"
    if word.dep == "poss":
        return not _needs_object(word)
    return word.tag == "PRP$" and word.dep != "dative" and not _may_end_phrase(after)


def _may_end_phrase(after: Word) -> bool:
    """Whether a pronoun that the analyser hangs on no noun can stand before this word."""
    return after.tag[:2] not in ("NN", "JJ", "CD") or after.dep in ("npadvmod", "oprd", "ccomp")


def _needs_object(her: Word) -> bool:
    """Whether a verb would lack its person, if "her" went with the noun: "I owe her money"."""
    verb, noun = her.neighbour(-1), her.head
    if not verb.is_verb or verb.lemma == "be":
        return False
    if her.neighbour(1).lower in _DAYS:
        return verb.lemma in _MEETING
    if noun.tag == "JJ" and noun is her.neighbour(1):
        return verb.lemma in _JUDGING  # "I found her unconvincing"
    if noun.head is not verb:
        return False
    if noun is her.neighbour(1) and noun.lower == "home":
        return verb.lemma in _ESCORTING
    if verb.lemma in ("make", "let", "elect", "appoint", "crown"):
        return noun.lower in _OUTCOMES
    if verb.lemma == "ask":
        return noun.lower == "questions"
    doer = next(filter(None, (w.child("nsubj") for w in (verb, *verb.ancestors()))), None)
    if doer and (doer.lower == "she" or doer.tag in ("NN", "NNP") and verb.lemma != "owe"):
        return False  # she may be giving her own
    later = [word for word in verb.children if word.index > her.index]
    receiver = any(w.lower in ("to", "up", "away", "back") or w.dep == "dative" for w in later)
    return verb.lemma in _GIVING and not receiver and noun.lemma not in _RELATIONS


def case_certainty(word: Word) -> float:
    """How sure the choice is between "him" and "his" for "her", or "her" and "hers" for "his"."""
    after = word.neighbour(1)
    if word.lower not in ("her", "his") or after.lower in _ENDS_PHRASE or after.pos == "PUNCT":
        return 1.0
    determines = _determines(word)
    if (
        determines != (word.dep == "poss")
        or word.lower == "her"
        and determines != (word.tag == "PRP$")
    ):
        return OVERRULED
    after_giving = (
        word.lower == "her" and determines and word.neighbour(-1).lemma in _GIVING | {"buy", "get"}
    )
    return min(word.dep_probability, OVERRULED if after_giving else 1.0)


class PronounEdits(WordEdits):
    """Adds words that keep their own capitals, such as "I" and names."""

    def write(self, first: Word, new: str, last: Word | None = None) -> None:
        self._changes.append((first.start, (last or first).end, new))

    def delete_between(self, kept: Word, last: Word) -> None:
        """Remove what follows `kept`, up to the end of `last`."""
        self._changes.append((kept.end, last.end, ""))

    def agree(self, group: VerbGroup, person: Person, contract: bool = True) -> None:
        """Give the finite verb the form that a new subject takes."""
        finite = group.finite
        if group.is_modal or finite.lower == "ai" or group.tense == "past" and group.lemma != "be":
            return
        if is_marginal_modal(group):
            return
        if (
            finite.lower == "were"
            and group.subject
            and group.subject.lower not in ("we", "you", "they")
        ):
            return  # "if I were"
        new = finite_form(group.lemma, group.tense, person)
        if not group.is_operator and not finite.lower.startswith("'"):
            self.replace(finite, new)
        elif finite.lower.startswith("'") and finite.text.isalpha() and contract:  # "hes", "im"
            self.write(finite, {"are": "re", "have": "ve", "am": "m"}.get(new, "s"))
        else:
            # "She's a car" wouldn't read as "has".
            set_operator(group, new, self, contract and (new != "has" or bool(group.following)))


def is_marginal_modal(group: VerbGroup) -> bool:
    """ "Need" and "dare" take no ending in "needn't" and "dare not"."""
    return group.finite.lower in ("need", "dare") and group.finite.neighbour(1).norm == "not"


def governed_by(pronoun: Word, groups: list[VerbGroup]) -> list[VerbGroup]:
    """The verbs that agree with this pronoun: none for "Tom and I", but some for "Tom or I"."""
    if any(other.tag[:2] in ("NN", "PR") for other in pronoun.children_with("conj")):
        return []
    if pronoun.dep == "conj" and pronoun.head.is_nominal and pronoun.head.dep.startswith("nsubj"):
        nearest = pronoun.neighbour(-1).lower in ("or", "nor")
        return [g for g in groups if nearest and g.subject is pronoun.head and not g.inverted]
    governed = [
        group
        for group in groups
        if group.subject is pronoun
        or (group.main.dep == "relcl" and group.main.head is pronoun and _is_who(group.subject))
    ]
    if governed or pronoun.lower not in ("he", "she", "i") or pronoun.dep in ("conj", "attr"):
        return governed
    # A subject pronoun has a verb, so where the parse gives it none, it is the one beside it.
    after, before = pronoun.neighbour(1), pronoun.neighbour(-1)
    beside = [g for g in groups if g.finite is after]
    return beside or [
        g
        for g in groups
        if g.finite is before
        and g.is_operator
        and (g.inverted or not g.subject or g.subject.tag[0] == "W")
    ]


def _is_who(subject: Word | None) -> bool:
    return subject is not None and subject.lower in ("who", "that")
