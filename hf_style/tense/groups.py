"""Find the finite verb groups of a parse: what carries tense, and what goes with it."""

from hf_style.tense.agreement import Person, person_of
from hf_style.tense.auxiliaries import AUXILIARIES, MODALS, is_auxiliary, read_auxiliary
from hf_style.tense.finiteness import (
    completes_verb,
    is_finite_conjunct,
    may_be_finite,
    shares_base_form,
)
from hf_style.tense.inflection import word_classes
from hf_style.tense.parsing import Word
from hf_style.tense.subjects import PRONOUNS, find_subject, notional_subject
from hf_style.tense.verb_group import VerbGroup
from hf_style.text.spelling import word_set

_USUALLY_PAST = word_set("found saw fell wound ground bore smelt rose felt dove")


def find_groups(words: list[Word]) -> list[VerbGroup]:
    groups: list[VerbGroup] = []
    used: set[Word] = set()
    for word in words:
        if word in used or word.token.locked:
            continue
        group = _auxiliary_group(word) if is_auxiliary(word) else _simple_group(word, groups)
        if group and _attach(group, groups):
            groups.append(group)
            used.update(filter(None, (group.main, group.following)))
    for group in groups:
        _settle_tense(group, groups)
    return groups


def _auxiliary_group(word: Word) -> VerbGroup | None:
    main, chain = word, []
    while main.dep in ("aux", "auxpass") and main.head.index > main.index:
        main = main.head
        chain += [c for c in main.children if c.dep in ("aux", "auxpass") and c.index < main.index]
    chain = chain or [c for c in word.children if c.dep == "aux" and c.index < word.index]
    verb, governs = main, main is not word
    earlier = [other for other in chain if other.index < word.index]
    if word.lower in ("have", "do") and (earlier or _is_bare(word, main)):
        return None
    later = [other for other in chain if other.index > word.index and other.lower != "to"]
    following = next(iter(later), main if governs else None) or _stray_verb(word)
    if following and not governs:
        main = following
    lemma, tense, doubt = read_auxiliary(word, following, main)
    if following and not _can_follow(lemma, following):
        following, main, doubt = None, word, max(doubt, 0.3)
        if governs and lemma in ("do", "have"):
            doubt = 0.5
    subject = find_subject(word, verb) or find_subject(word, main)
    return VerbGroup(word, main, following, lemma, tense, subject, doubt=doubt)


def _is_bare(word: Word, main: Word) -> bool:
    """Whether "have" or "do" is an infinitive, as in "to have" or "makes us do"."""
    before = word.neighbour(-1)
    return before.tag in ("TO", "MD") or completes_verb(main) and word.tag == "VB"


def _stray_verb(word: Word) -> Word | None:
    """The verb after a modal or a questioning "do", where the parser has failed to link them."""
    lemma = AUXILIARIES[word.lower][0]
    if lemma != "do" and lemma not in MODALS:
        return None
    later = word.sentence[word.index + 1 :]
    if word.sentence[-1].lower == "?" and word.dep == "ROOT" and not word.neighbour(-1).is_nominal:
        verbs = (w for w in later if w.is_verb and w.forms.base and w.dep not in ("relcl", "amod"))
        if verb := next((w for w in verbs if w.neighbour(-1).tag != "TO"), None):
            return verb
    for other in later if lemma != "do" else ():
        if other.tag != "RB" and other.lower not in PRONOUNS:
            is_verb = other.forms.base and "VERB" in word_classes(other.lower)
            return other if is_verb and other.tag[:2] in ("VB", "NN", "JJ") else None
    return None


def _can_follow(lemma: str, verb: Word) -> bool:
    if lemma == "have":
        return bool(verb.forms.participle) or verb.tag == "VBN"
    return lemma == "be" or bool(verb.forms.base) or verb.lower == "'ve"


def _simple_group(word: Word, groups: list[VerbGroup]) -> VerbGroup | None:
    if not word.is_verb:
        return None
    subject, forms = find_subject(word, word), word.forms
    if not may_be_finite(word, subject, follows_a_verb=bool(groups)):
        return None
    lemma = forms.third or forms.plain or forms.past or "be"
    return VerbGroup(word, word, None, lemma, "present", subject)


def _attach(group: VerbGroup, groups: list[VerbGroup]) -> bool:
    """Link a verb to the one whose subject it shares. False if it carries no tense of its own."""
    word = group.finite
    if group.subject is None and group.main.dep in ("conj", "dep", "advcl", "ccomp"):
        partner, direct = _partner(group.main, groups)
        is_lexical = word.lower not in AUXILIARIES or (
            word.forms.base and not group.following and not group.is_modal
        )
        if is_lexical and partner and direct and shares_base_form(word, partner):
            partner.sharers.append(word)
            return False
        if is_lexical and not is_finite_conjunct(word, partner, direct):
            return False
        if partner:
            group.first = partner.first or partner
            group.subject, group.person = partner.subject, partner.person
    if word.lower == "be" or (group.subject is None and word.lower in ("do", "have")):
        return False
    if not group.first and group.subject:
        group.person = person_of(notional_subject(group.subject, word), group.main)
    return True


def _partner(verb: Word, groups: list[VerbGroup]) -> tuple[VerbGroup | None, bool]:
    """The nearest group above a conjunct, and whether only "and" links lie between them."""
    direct = True
    for above in verb.ancestors():
        # In "waited until it left and then slept", "then" takes up the main clause again.
        if (
            verb.neighbour(-1).lower == "then"
            and above.dep == "advcl"
            and above.head.index < above.index
        ):
            continue
        for group in groups:
            if above in (group.main, group.finite):
                return group, direct
        direct = direct and above.dep in ("conj", "dep") and not above.child("aux")
    return (groups[-1] if groups and not verb.forms.base else None), False


def _settle_tense(group: VerbGroup, groups: list[VerbGroup]) -> None:
    """Tell "they put" from "he put", and let the verb's own form overrule its subject's number."""
    word, forms = group.finite, group.finite.forms
    if (
        word.lower not in AUXILIARIES
        and forms.past
        and (not forms.plain or _reads_as_past(group, groups))
    ):
        group.lemma, group.tense = forms.past, "past"
    shown = group.person_shown
    if shown:
        group.person = shown
        if group.first and not group.first.person_shown:
            group.first.person = shown
    elif group.first:
        group.person = group.first.person


def _reads_as_past(group: VerbGroup, groups: list[VerbGroup]) -> bool:
    word = group.finite
    if word.lower == "bound":
        return bool(word.child("dobj")) or group.person is Person.THIRD
    if word.lower == "lay":
        return group.inverted or not word.child("dobj") or group.person is Person.THIRD
    if word.lower in _USUALLY_PAST or (group.person is Person.THIRD and not group.first):
        return True
    if group.first:
        return group.first.tense == "past"
    clear = [
        g.finite.forms
        for g in groups
        if bool(g.finite.forms.past) != bool(g.finite.forms.plain or g.finite.forms.third)
    ]
    if clear:
        return any(forms.past for forms in clear)
    group.doubt = max(group.doubt, 0.25)
    return word.odds.past + word.odds.participle > word.odds.present + word.odds.base
