"""Whether a verb without an auxiliary carries tense, where its tag and its place disagree."""

from hf_style.english.grammar.agreement import Person
from hf_style.english.grammar.subjects import SUBJECT_PRONOUNS, SUBJECTS
from hf_style.english.grammar.verb_group import VerbGroup
from hf_style.english.inflection import is_verb
from hf_style.english.tokens import Word
from hf_style.text.spelling import word_set

ADDRESSEES = word_set("somebody someone everybody everyone nobody")  # "Nobody move!"
_TAKE_BARE_INFINITIVE = word_set("make let help see hear watch feel have notice bid")


def is_finite(word: Word, subject: Word | None) -> bool:
    """For a verb that has its own subject, or isn't joined to an earlier one."""
    forms = word.forms
    if not forms.finite or (forms.base and word.neighbour(-1).tag == "TO"):
        return False
    if not forms.base and not forms.participle:  # "goes", "went"
        return word.dep not in ("amod", "compound")
    if any(child.index < word.index for child in word.children_with("aux", "auxpass")):
        return False
    if word.tag == "VBD":
        if _is_graded(word):
            return False
        return bool(subject) or word.dep not in ("amod", "acl", "acomp", "oprd", "xcomp")
    if subject is None:
        return word.tag == "VBP" and word.dep in ("relcl", "advcl")
    if word.tag == "VBN":
        is_clause = word.dep == "ROOT" and word.child("dobj", "ccomp") and not word.child("agent")
        return bool(forms.past and (is_clause or subject.lower in SUBJECT_PRONOUNS))
    if subject.lower in ADDRESSEES and not forms.past and word.dep == "ROOT":
        return word.sentence[-1].supplied
    return not completes_verb(word)


def _pairs_with_infinitive(word: Word, partner: VerbGroup) -> bool:
    """As "flow" does in "watch the tide ebb and flow", though parsed as joined to "watch"."""
    other = word.neighbour(-2)
    if partner.verb not in _TAKE_BARE_INFINITIVE or word.neighbour(-1).tag != "CC":
        return False
    follows_noun = other.neighbour(-1).is_nominal and other.index > partner.main.index + 1
    is_bare = bool(other.forms.base) and is_verb(other.lower)
    return follows_noun and is_bare and not word.child("dobj", "prep", "advmod", "prt")


def _is_graded(word: Word) -> bool:
    """As an adjective is: "very tired", "so crowded"."""
    before = word.neighbour(-1)
    is_joined = before.neighbour(-1).tag in ("CC", ",", "PRP")
    return before.lower in ("very", "so", "too") and not (is_joined or word.child("dobj"))


def _continues_list(verb: Word) -> bool:
    """As "dialled" does in "picked it up, dialled and waited", though parsed as a participle."""
    if verb.tag == "VBD" and (verb.child("dobj", "prt", "conj") or verb.odds.past > 0.9):
        return True
    conjunct = verb.child("conj")
    return bool(conjunct and conjunct.tag == "VBD" and verb.forms.past and verb.head.forms.past)


def completes_verb(verb: Word) -> bool:
    """As "go" does in "let him go"."""
    head = verb.head
    if verb.dep == "conj" and head.tag == "VB" and not head.child("aux"):
        subject = verb.child(*SUBJECTS)
        return not (subject and subject.lower in SUBJECT_PRONOUNS) and completes_verb(head)
    if verb.dep != "ccomp" or verb.index < head.index or verb.child("mark"):
        return False
    subject = verb.child(*SUBJECTS)
    if subject and (subject.lower in SUBJECT_PRONOUNS or verb.edge(0).tag.startswith("W")):
        return False
    if verb.tag == "VBP" and (verb.odds.present > 0.9 or head.neighbour(1).lower == "sure"):
        return False
    return head.lemma in _TAKE_BARE_INFINITIVE


def shares_auxiliary(word: Word, partner: VerbGroup) -> bool:
    """As "dance" does in "will sing and dance", and "fined" in "was caught and fined"."""
    if not partner.following:
        return False
    forms, form = word.forms, partner.form
    if word.tag == "VBG":
        return form.continuous
    if forms.base and (partner.is_modal or partner.lemma == "do"):
        return word.tag != "VBD" or not forms.past or partner.tense != "past"
    if not (forms.participle and (form.perfect or form.passive)):
        return False
    if word.tag == "VBN" or partner.tense != "past":
        return word.tag == "VBN" or not forms.plain
    if form.passive:
        return not word.child("dobj", "prt", "ccomp", "xcomp") and word.odds.participle > 0.01
    # "When she had cleared the table and left, …" but not "She had finished, and left".
    after_comma = word.edge(0).neighbour(-2).lower == ","
    return partner.main.dep in ("advcl", "relcl") and word.head is partner.main and not after_comma


def is_finite_conjunct(word: Word, partner: VerbGroup, direct: bool) -> bool:
    """`direct` means that the verb is joined to `partner` itself, and not to a verb below it."""
    forms = word.forms
    if not forms.finite or word.child("aux", "auxpass"):
        return False
    if not forms.base and not forms.participle:
        return True
    if forms.participle and word.dep != "conj" and not forms.base:
        return _continues_list(word) and partner.tense == "past" and not _is_graded(word)
    if word.tag == "VBD":
        if word.head.tag == "VBN" and not direct:
            return False
        return direct or not forms.base or word.head.tag != "VB"
    if forms.past and partner.finite.forms.past and direct and word.dep == "conj":
        return bool(word.child("dobj")) or (partner.lemma != "be" and not word.child("agent"))
    if not forms.plain or word.tag == "VBN" or partner.person is Person.THIRD:
        return False
    if partner.tense == "past" and not partner.finite.forms.plain:
        return word.tag == "VBP" and direct
    if direct and _pairs_with_infinitive(word, partner):
        return False
    if direct:
        return word.dep == "conj" or word.tag == "VBP"
    return word.tag == "VBP" and not (completes_verb(word.head) and word.odds.present < 0.9)
