"""Whether a verb without an auxiliary carries tense, where its tag and its place disagree."""

from hf_style.english.grammar.agreement import Person
from hf_style.english.grammar.subjects import SUBJECT_PRONOUNS, SUBJECTS
from hf_style.english.grammar.verb_group import VerbGroup
from hf_style.english.inflection import is_verb
from hf_style.english.tokens import Word
from hf_style.text.spelling import word_set

ADDRESSEES = word_set("somebody someone everybody everyone nobody")  # "Nobody move!"
_DESCRIBING = ("amod", "acl", "acomp", "oprd", "xcomp")
_COOKED = word_set(
    "buttered scrambled smoked fried boiled baked mashed grilled roasted toasted poached steamed "
    "iced tinned canned dried pickled salted stewed whipped"
)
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
    if _follows_auxiliary(word):
        return False
    if word.tag == "VBD":
        if _is_graded(word) or (subject and _describes_object(word)):
            return False
        if subject and subject.lower == "whose":
            return False  # "whose parted hair"
        is_absolute = subject and subject.child("poss") and not word.child("dobj")
        is_spliced = word.edge(0).neighbour(-1).lower == "," and not word.child("cc")
        least = 0.08 if is_spliced else 0.3
        if is_absolute and word.dep != "ROOT" and word.odds.participle > least:
            return False  # "…, his eyes closed"
        return bool(subject) or word.dep not in _DESCRIBING or word.odds.past > 0.97
    if subject is None:
        return word.tag == "VBP" and word.dep in ("relcl", "advcl")
    if word.tag == "VBN":
        return bool(forms.past) and _heads_clause(word, subject)
    if subject.lower in ADDRESSEES and not forms.past and word.dep == "ROOT":
        return word.sentence[-1].supplied
    return not completes_verb(word)


def _heads_clause(word: Word, subject: Word) -> bool:
    """Whether a word that is tagged as a participle is the past, as in "until it all dried"."""
    if subject.lower in SUBJECT_PRONOUNS:
        return True
    if word.child("agent") or subject.dep != "nsubj":
        return False
    if mark := word.child("mark"):
        return mark.lower not in ("with", "without", "for") and word.odds.past > 0.005
    if word.dep == "relcl" or subject.tag in ("WDT", "WP"):
        return word.odds.past > 0.005
    if word.dep == "ROOT":
        return bool(word.child("dobj", "ccomp")) or word.odds.past > 0.15
    joiner = subject.edge(0).neighbour(-1)
    is_joined = word.dep == "conj" and joiner.tag == "CC" and joiner.neighbour(-1).lower == ","
    return is_joined and word.odds.past > 0.03 and not subject.child("poss")


def _describes_object(word: Word) -> bool:
    """As "closed" does in "found the door locked and the shutters closed"."""
    joiner = word.edge(0).neighbour(-1)
    model = joiner.neighbour(-1)
    if joiner.lower != "and" or model.tag != "VBN" or word.child("dobj"):
        return False
    is_pronoun = word.edge(0).tag == "PRP"
    return model.dep == "ccomp" and not (is_pronoun or model.child("aux", "auxpass"))


def _follows_auxiliary(word: Word) -> bool:
    """As in "got yelled at" and "had got them", but not "the money I had vanished"."""
    before = word.neighbour(-1)
    if not word.forms.participle or not before.is_verb or before.lemma not in ("get", "have"):
        return False
    return before.dep not in ("relcl", "csubj", "advcl") or not word.child(*SUBJECTS)


def _starts_afresh(word: Word) -> bool:
    """As "declined" does in "was asked to join, but declined"."""
    after_comma = word.neighbour(-1).tag == "CC" and word.neighbour(-2).lower == ","
    return after_comma and word.odds.past > 0.2 and not word.child("agent")


def _is_joined(word: Word) -> bool:
    return any(w.tag in ("CC", ",", ":") for w in word.sentence[word.head.index : word.index])


def _names_a_dish(word: Word) -> bool:
    """As in "ordered tea and buttered toast"."""
    food, other = word.neighbour(1), word.neighbour(-2)
    return word.lower in _COOKED and food.tag in ("NN", "NNS") and other.tag in ("NN", "NNS")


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
    if head.neighbour(1).lower in ("sure", "certain"):
        return False
    if verb.odds.present > 0.9 and head.lemma not in ("make", "let", "watch", "help"):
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
    if _starts_afresh(word) and partner.tense == "past" and form.passive:
        return False
    if word.tag == "VBN" or partner.tense != "past":
        return word.tag == "VBN" or not forms.plain
    if form.passive:
        least = 0.15 if word.child("prt") else 0.01
        return not word.child("dobj", "ccomp", "xcomp") and word.odds.participle > least
    # "When she had cleared the table and left, …" but not "She had finished, and left".
    after_comma = word.edge(0).neighbour(-2).lower == ","
    return partner.main.dep in ("advcl", "relcl") and word.head is partner.main and not after_comma


def is_finite_conjunct(word: Word, partner: VerbGroup, direct: bool) -> bool:
    """`direct` means that the verb is joined to `partner` itself, and not to a verb below it."""
    forms = word.forms
    if not forms.finite or word.child("aux", "auxpass") or _follows_auxiliary(word):
        return False
    if not forms.base and not forms.participle:
        return True
    if _names_a_dish(word) or (forms.plain and completes_verb(word) and word.dep == "ccomp"):
        return False
    if (word.tag == "VBD" and word.dep == "parataxis") or (direct and _starts_afresh(word)):
        return True
    if forms.participle and partner.verb in ("seem", "appear") and not _is_joined(word):
        return False  # "It seemed to me made of glass"
    if forms.participle and word.dep != "conj" and not forms.base:
        return _continues_list(word) and partner.tense == "past" and not _is_graded(word)
    if word.tag == "VBD":
        if word.head.tag == "VBN" and not direct:
            return False
        return direct or not forms.base or word.head.tag != "VB"
    in_list = word.dep == "conj" or (forms.plain == forms.past and word.neighbour(-1).lower == ",")
    if forms.past and partner.finite.forms.past and direct and in_list:
        if word.neighbour(-2).tag in ("JJ", "VBN") or word.neighbour(-1).lemma == "be":
            return bool(word.child("dobj"))  # "became cool and collected"
        return bool(word.child("dobj")) or (partner.lemma != "be" and not word.child("agent"))
    if not forms.plain or word.tag == "VBN" or partner.person is Person.THIRD:
        return False
    if partner.tense == "past" and not partner.finite.forms.plain:
        return word.tag == "VBP" and direct
    if direct and _pairs_with_infinitive(word, partner):
        return False
    if direct:
        in_bullet = word.sentence[0].supplied and word.neighbour(-1).lower == ";"
        return word.dep == "conj" or word.tag == "VBP" or in_bullet
    if completes_verb(word.head):
        return word.odds.present > 0.9 and bool(word.child("dobj", "prep", "ccomp", "advmod"))
    return word.tag == "VBP"
