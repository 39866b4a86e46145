"""Whether a verb without an auxiliary carries tense. Its tag alone is too often wrong to say."""

from hf_style.tense.agreement import Person
from hf_style.tense.inflection import word_classes
from hf_style.tense.parsing import Word
from hf_style.tense.subjects import SUBJECT_PRONOUNS, SUBJECTS
from hf_style.tense.verb_group import VerbGroup
from hf_style.text.spelling import word_set

NOUN_ROLES = word_set("pobj dobj compound amod nsubj nsubjpass attr poss nmod npadvmod acomp oprd")
ADDRESSEES = word_set("somebody someone everybody everyone nobody")  # "Nobody move!"
_NONFINITE_ROLES = NOUN_ROLES | {"acl", "xcomp", "pcomp", "prep"}
_TAKE_BARE_INFINITIVE = word_set("make let help see hear watch feel have notice bid")
_TAKE_PARTICIPLE = _TAKE_BARE_INFINITIVE | {"get", "want", "keep", "find", "leave"}


def may_be_finite(word: Word, subject: Word | None, follows_a_verb: bool) -> bool:
    """A conjunct with no subject of its own is left for `is_finite_conjunct` to decide."""
    forms = word.forms
    if not word.is_verb or word.tag == "VBG" or word.lower.startswith("'"):
        return False
    if not (forms.finite or word.lower == "be") or (forms.base and word.neighbour(-1).tag == "TO"):
        return False
    has_auxiliary = any(c.dep in ("aux", "auxpass") and c.index < word.index for c in word.children)
    if has_auxiliary and not _is_only_finite(word):
        return False
    if word.dep in _NONFINITE_ROLES:
        is_clause = subject and word.tag in ("VBZ", "VBP", "VBD")
        if not is_clause and not (_is_only_finite(word) and word_classes(word.lower) == {"VERB"}):
            return False
    if subject:
        return _is_finite_after(subject, word)
    if word.dep == "conj":
        return True
    if forms.base and word.tag != "VBD":
        return False
    if word.tag == "VBN" or (forms.participle and word.dep in ("advcl", "relcl", "ccomp", "dep")):
        return follows_a_verb and _continues_list(word)
    return True


def _is_only_finite(word: Word) -> bool:
    return not word.forms.base and not word.forms.participle


def _is_finite_after(subject: Word, verb: Word) -> bool:
    forms = verb.forms
    if forms.third:
        return True
    if completes_verb(verb) or (subject.lower in ADDRESSEES and not forms.past):
        return False
    if verb.tag != "VBN" or subject.lower in SUBJECT_PRONOUNS:
        return True
    if verb.child("agent"):
        return False
    if marker := verb.child("mark"):
        return marker.lower != "with"
    return verb.dep in ("ROOT", "conj", "relcl") or bool(verb.child("dobj"))


def _continues_list(verb: Word) -> bool:
    """As "dialled" does in "picked it up, dialled and waited", though parsed as a participle."""
    if verb.tag == "VBD" and verb.child("dobj", "prt", "conj"):
        return True
    conjunct = verb.child("conj")
    return bool(conjunct and conjunct.tag == "VBD" and verb.forms.past and verb.head.forms.past)


def completes_verb(verb: Word) -> bool:
    """As "go" does in "let him go", or "fixed" in "had it fixed"."""
    head = verb.head
    if verb.dep != "ccomp" or verb.index < head.index or verb.child("mark"):
        return False
    subject = verb.child(*SUBJECTS)
    if subject and (subject.lower in SUBJECT_PRONOUNS or verb.edge(0).tag.startswith("W")):
        return False
    if head.neighbour(1).lower == "sure":
        return False
    stem = head.lower.removesuffix("ing")
    governors = {*head.forms, stem, stem + "e", stem[:-1]} if head.tag == "VBG" else {*head.forms}
    if verb.tag == "VBD":
        is_causative = not governors.isdisjoint(("get", "have")) and not verb.child("dobj")
        return is_causative and bool(verb.forms.participle)
    return bool(governors & (_TAKE_PARTICIPLE if verb.tag == "VBN" else _TAKE_BARE_INFINITIVE))


def shares_base_form(word: Word, partner: VerbGroup) -> bool:
    """As "dance" does in "will sing and dance"."""
    takes_base = partner.following and (partner.is_modal or partner.lemma == "do")
    if not takes_base or not word.forms.base or word.neighbour(-1) is partner.main:
        return False
    return partner.following is partner.main or not _shares_participle(word, partner)


def _shares_participle(word: Word, partner: VerbGroup) -> bool:
    """So in "was caught and fined", but not in "was caught and paid a fine"."""
    if not (word.forms.participle and partner.following and partner.main.forms.participle):
        return False
    if partner.tense == "past" and partner.lemma == "be":
        return not (word.child("dobj") and word.tag == "VBD")
    return partner.tense == "past" or not word.forms.plain or word.tag == "VBN"


def is_finite_conjunct(word: Word, partner: VerbGroup | None, direct: bool) -> bool:
    """`direct` means that the verb is joined to `partner` itself, and not to a verb below it."""
    forms = word.forms
    if _is_only_finite(word):
        return True
    tagged_past = word.tag == "VBD" and not forms.base
    if partner is None:
        return tagged_past
    parallel = direct or word.head.tag == "VBN"
    if word.neighbour(-1) is partner.main or (parallel and _shares_participle(word, partner)):
        return False
    if (
        word.neighbour(-2).tag == "JJ"
        and forms.participle
        and not word.children
        and not forms.base
        and not partner.finite.forms.past
    ):
        return False  # "comes home tired but pleased"
    if forms.past and (partner.tense == "past" or partner.finite.forms.past):
        has_object = bool(word.child("dobj"))
        if word.tag == "VBN" and partner.lemma == "be" and not partner.following:
            return has_object  # "was cold and frightened"
        if word.tag == "VBN" and word.head.tag == "VBN" and not direct:
            return False
        return direct or word.tag == "VBD" or (has_object and not forms.base)
    if forms.plain and (partner.tense != "past" or partner.finite.forms.plain):
        agrees = partner.person is not Person.THIRD and bool(partner.subject)
        return agrees and (direct or (word.tag == "VBP" and not word.head.child("aux")))
    return tagged_past
