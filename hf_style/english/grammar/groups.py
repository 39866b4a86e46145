"""Find the finite verb groups of a parse: what carries tense, and what goes with it."""

from hf_style.english.grammar.agreement import Person, person_of
from hf_style.english.grammar.auxiliaries import AUXILIARIES, MODALS, is_auxiliary, read_auxiliary
from hf_style.english.grammar.finiteness import (
    completes_verb,
    is_finite,
    is_finite_conjunct,
    shares_auxiliary,
)
from hf_style.english.grammar.subjects import find_subject, notional_subject
from hf_style.english.grammar.verb_group import VerbGroup
from hf_style.english.tokens import Word
from hf_style.text.spelling import word_set

# Each is one verb's past and another's present.
_USUALLY_PAST = word_set("found saw fell wound ground bore smelt rose felt dove")
_JOINED = ("conj", "dep", "advcl", "ccomp", "parataxis")


def find_groups(words: list[Word]) -> list[VerbGroup]:
    """In the order of their finite verbs. A command has none."""
    groups: list[VerbGroup] = []
    used: set[Word] = set()
    for word in words:
        if word in used or word.token.locked:
            continue
        if is_auxiliary(word):
            group = _auxiliary_group(word)
        elif word.lower in ("need", "dare") and word.neighbour(1).lower in ("n't", "not"):
            used.add(word.head)  # a modal with no other tense
            continue
        elif word.is_verb and not word.lower.startswith("'"):
            forms = word.forms
            lemma = forms.third or forms.plain or forms.past or word.lower
            tense = "past" if forms.past and not forms.plain else "present"
            group = VerbGroup([word], lemma, tense, find_subject(word, word))
        else:
            continue
        if group and _attach(group, groups):
            groups.append(group)
            used.update(group.words)
    for group in groups:
        _choose_tense(group, groups)
    return groups


def _auxiliary_group(word: Word) -> VerbGroup | None:
    main, chain = word, []
    while main.dep in ("aux", "auxpass") and main.head.index > main.index:
        main = main.head
        chain += [c for c in main.children_with("aux", "auxpass") if c.index < main.index]
    chain = chain or [c for c in word.children_with("aux") if c.index < word.index]
    if word.lower in ("have", "do", "'ve") and (
        any(other.index < word.index for other in chain)
        or word.neighbour(-1).tag in ("TO", "MD")
        or (word.tag == "VB" and completes_verb(main))
    ):
        return None
    later = sorted({w for w in (*chain, main) if w.index > word.index}, key=lambda w: w.index)
    later = [other for other in later if other.tag != "TO" or word.lower == "ought"]
    following = next((other for other in later if other.tag != "TO"), None)
    lemma, tense, doubt = read_auxiliary(word, following, main)
    if following and not _can_follow(lemma, following):
        later, doubt = [], max(doubt, 0.3)
    return VerbGroup([word, *later], lemma, tense, find_subject(word, main), doubt=doubt)


def _can_follow(lemma: str, verb: Word) -> bool:
    if lemma == "have":
        return bool(verb.forms.participle) or verb.tag == "VBN"
    return lemma == "be" or bool(verb.forms.base) or verb.lower == "'ve"


def _attach(group: VerbGroup, groups: list[VerbGroup]) -> bool:
    """Link a verb to the one whose subject it shares. False if it carries no tense of its own."""
    word = group.finite
    if word.neighbour(-1).lower == "please" and word.forms.base and not group.inverted:
        return False
    is_lexical = word.lower not in AUXILIARIES or (
        word.lower in ("do", "have", "had") and not group.is_operator
    )
    joined = group.subject is None and group.main.dep in _JOINED
    partner, direct = _partner(group.main, groups) if joined else (None, False)
    if partner and not is_lexical and partner.finite.lower != word.lower:
        # In "They were told that he had come, but had left", "had" goes with the other "had".
        alike = groups[-1].finite.lower == word.lower and group.following and groups[-1].following
        role, after_comma = groups[-1].main.dep, word.neighbour(-2).lower == ","
        is_nearer = role == "ccomp" or (role == "relcl" and not after_comma)
        partner = groups[-1] if alike and is_nearer else partner
    if partner:
        may_share = is_lexical or word.lower in ("do", "have")
        if may_share and direct and word.dep == "conj" and shares_auxiliary(word, partner):
            partner.sharers.append(word)
            return False
        if is_lexical and not is_finite_conjunct(word, partner, direct):
            return False
        group.first = partner.first or partner
        group.subject, group.person = partner.subject, partner.person
    elif is_lexical and not is_finite(word, group.subject):
        return False
    elif not group.subject and groups and word.neighbour(-1).tag in (",", "CC"):
        group.person = groups[-1].person
    elif group.subject:
        group.person = person_of(notional_subject(group.subject, word), group.main)
    return group.subject is not None or group.lemma in MODALS or word.lower not in ("do", "have")


def _partner(verb: Word, groups: list[VerbGroup]) -> tuple[VerbGroup | None, bool]:
    """The nearest group above a conjunct, and whether only "and" links lie between them."""
    direct = True
    for above in verb.ancestors():
        # In "waited until it left and then slept", "then" takes up the main clause again.
        resumes = verb.neighbour(-1).lower == "then" and above.dep == "advcl"
        if resumes and above.head.index < above.index:
            continue
        for group in groups:
            if above in group.words:
                return group, direct
        direct = direct and above.dep in ("conj", "dep") and not above.child("aux")
    return (groups[-1] if groups and verb.tag in ("VBD", "VBZ") else None), False


def _choose_tense(group: VerbGroup, groups: list[VerbGroup]) -> None:
    """Tell "they put" from "he put", and let the verb's own form overrule its subject's number."""
    word, forms = group.finite, group.finite.forms
    if word.lower not in AUXILIARIES and forms.past:
        is_past = not forms.plain or _reads_as_past(group, groups)
        group.lemma, group.tense = (forms.past, "past") if is_past else (group.lemma, "present")
    if shown := group.person_shown:
        group.person = shown
        if group.first and not group.first.person_shown:
            group.first.person = shown
    elif group.first:
        group.person = group.first.person


def _reads_as_past(group: VerbGroup, groups: list[VerbGroup]) -> bool:
    word = group.finite
    if group.person is Person.THIRD and not group.first:
        return True
    if word.lower == "lay":
        return group.inverted or not word.child("dobj")
    if word.lower in _USUALLY_PAST:
        return not (word.child("dobj") and _only_among_presents(group, groups))
    if group.first:
        group.tense_is_guessed = group.first.tense_is_guessed
        return group.first.tense == "past"
    if clear := [g.finite.forms for g in groups if _shows_tense(g.finite)]:
        return any(forms.past for forms in clear)
    group.tense_is_guessed = True
    return word.odds.past + word.odds.participle > word.odds.present + word.odds.base


def _shows_tense(word: Word) -> bool:
    return bool(word.forms.past) != bool(word.forms.plain or word.forms.third)


def _only_among_presents(group: VerbGroup, groups: list[VerbGroup]) -> bool:
    """As "saw" is in "We saw the plank and sand it", but not in "I saw him and I know it"."""
    word = group.finite
    others = [g for g in groups if g is not group and _shows_tense(g.finite)]
    if word.lower in ("felt", "smelt") or any(g.finite.forms.past for g in others):
        return False
    if word.lower in ("bore", "wound"):
        is_person = any(child.tag == "PRP" for child in word.children_with("dobj"))
        return bool(others) and is_person and not word.child("prt")
    return any(g.first is group or g is group.first for g in others if not g.following)
