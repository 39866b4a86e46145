"""Find the finite verb groups of a parse: what carries tense, and what goes with it."""

from dataclasses import dataclass, field

from hf_style.models.processing_spelling import word_set
from hf_style.tense.agreement import Person, has_fixed_number, person_of
from hf_style.tense.auxiliaries import AUXILIARIES, MODALS, is_auxiliary, read_auxiliary
from hf_style.tense.inflection import word_classes
from hf_style.tense.parsing import Word

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass")
NOUN_ROLES = word_set("pobj dobj compound amod nsubj nsubjpass attr poss nmod npadvmod acomp oprd")
ADDRESSEES = word_set("somebody someone everybody everyone nobody")  # "Nobody move!"
_SUBJECT_PRONOUNS = word_set("i he she we they")
_PRONOUNS = _SUBJECT_PRONOUNS | {"you", "it", "there"}
_TAKE_BARE_INFINITIVE = word_set("make let help see hear watch feel have notice bid")
_AFTER_THERE = word_set("attr nsubj dobj npadvmod")
_USUALLY_PAST = word_set("found saw fell wound ground bore bound smelt rose felt dove")


@dataclass(eq=False)
class VerbGroup:
    """In "hasn't been told", `finite` is "has", `following` is "been" and `main` is "told"."""

    finite: Word
    main: Word
    following: Word | None
    lemma: str  # of `finite`; a modal's is its present form
    tense: str
    subject: Word | None
    person: Person = Person.THIRD
    first: "VerbGroup | None" = None  # the earlier verb whose subject it shares
    sharers: list[Word] = field(default_factory=list)  # bare verbs under the same auxiliary
    doubt: float = 0.0

    @property
    def is_modal(self) -> bool:
        return self.lemma in MODALS and self.finite.lower in AUXILIARIES

    @property
    def inverted(self) -> bool:
        """Whether the subject comes after the finite verb."""
        return not self.first and bool(self.subject and self.subject.index > self.finite.index)

    @property
    def is_operator(self) -> bool:
        """Whether it takes "not" and leads a question itself, without "do"."""
        if self.lemma == "be" or self.is_modal or self.following:
            return True
        if self.lemma not in ("do", "have"):
            return False
        negated = self.finite.neighbour(1).lower in ("n't", "not")
        elliptical = not self.main.child("dobj", "xcomp", "ccomp", "prep", "advmod", "prt", "acomp")
        return negated or self.inverted or (elliptical and self.main.dep != "relcl")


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
    governs = word.dep in ("aux", "auxpass") and word.head.index > word.index
    main = word.head if governs else word
    chain = [c for c in main.children if c.dep in ("aux", "auxpass") and c.index < main.index]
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
    subject = _subject(word, word.head if governs else word) or _subject(word, main)
    return VerbGroup(word, main, following, lemma, tense, subject, doubt=doubt)


def _is_bare(word: Word, main: Word) -> bool:
    """Whether "have" or "do" is an infinitive, as in "to have" or "makes us do"."""
    before = word.neighbour(-1)
    return before.tag in ("TO", "MD") or _completes_verb(main) and word.tag == "VB"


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
        if other.tag != "RB" and other.lower not in _PRONOUNS:
            is_verb = other.forms.base and "VERB" in word_classes(other.lower)
            return other if is_verb and other.tag[:2] in ("VB", "NN", "JJ") else None
    return None


def _can_follow(lemma: str, verb: Word) -> bool:
    if lemma == "have":
        return bool(verb.forms.participle) or verb.tag == "VBN"
    return lemma == "be" or bool(verb.forms.base) or verb.lower == "'ve"


def _subject(finite: Word, verb: Word) -> Word | None:
    if there := verb.child("expl"):
        return there
    subjects = [child for child in verb.children if child.dep in SUBJECTS]
    after = finite.neighbour(2 if finite.neighbour(1).lower == "n't" else 1)
    if after.lower in _SUBJECT_PRONOUNS and after.head in (verb, finite):
        return after
    if (
        after.lower in _PRONOUNS
        and finite.neighbour(-1).lower == ","
        and after.neighbour(1).lower == "?"
    ):
        return after
    complement = verb.child("attr")
    if (
        subjects
        and complement
        and subjects[0].edge(0).tag[0] == "W"
        and finite.sentence[-1].lower == "?"
    ):
        if complement.tag in ("PRP", "DT") or subjects[0].edge(0).lower == "whose":
            return complement
    if len(subjects) > 1 and finite is not verb and subjects[-1].index > finite.index:
        return subjects[-1]
    before = [subject for subject in subjects if subject.index < finite.index]
    if before or subjects:
        return before[-1] if before else subjects[0]
    previous = finite.neighbour(-1)
    if previous.lower in _SUBJECT_PRONOUNS or previous.lower in ("who", "which"):
        return previous
    return None if verb.dep == "conj" else _delayed_subject(finite, verb)


def _delayed_subject(finite: Word, verb: Word) -> Word | None:
    """The subject in "Here comes the bus" or '"No," says Ann', which parses as an object."""
    before = finite.neighbour(-1)
    fronted = finite.sentence[0].tag in ("IN", "RB", "RP", "WRB", "WP") and verb.dep == "ROOT"
    if finite.lower in ("do", "have") and finite.sentence[-1].lower != "?":
        return None
    if before.lower == '"' or finite.lower in AUXILIARIES or (fronted and not finite.forms.base):
        roles = ("attr", "dobj", "npadvmod")
        return next((c for c in verb.children if c.dep in roles and c.index > finite.index), None)
    return None


def _simple_group(word: Word, groups: list[VerbGroup]) -> VerbGroup | None:
    forms = word.forms
    if not word.is_verb or word.tag == "VBG" or word.lower.startswith("'"):
        return None
    if not forms.finite and word.lower != "be":
        return None
    if word.neighbour(-1).tag == "TO" and forms.base:
        return None
    auxiliaries = [c for c in word.children if c.dep in ("aux", "auxpass") and c.index < word.index]
    if auxiliaries and not (forms.third or forms.past and not forms.participle and not forms.base):
        return None
    subject = _subject(word, word)
    if word.dep in NOUN_ROLES or word.dep in ("acl", "xcomp", "pcomp", "prep"):
        is_clause = subject and word.tag in ("VBZ", "VBP", "VBD")
        only_finite = (
            not forms.base and not forms.participle and word_classes(word.lower) == {"VERB"}
        )
        if not is_clause and not only_finite:
            return None
    if word.dep != "conj" or subject:
        if word.tag == "VBN" and not (
            _can_be_clause(word) if subject else groups and _continues_list(word)
        ):
            return None
        if forms.base and word.tag != "VBD" and not subject:
            return None
        if subject and subject.lower in ADDRESSEES and forms.base and not forms.past:
            return None
        if not forms.third and _completes_verb(word):
            return None
        if forms.participle and not subject and word.dep in ("advcl", "relcl", "ccomp", "dep"):
            if not groups or not _continues_list(word):
                return None
    lemma = forms.third or forms.plain or forms.past or "be"
    return VerbGroup(word, word, None, lemma, "present", subject)


def _continues_list(verb: Word) -> bool:
    """ "Dialled" in "picked it up, dialled and waited", which may parse as a participle."""
    if verb.tag == "VBD" and verb.child("dobj", "prt", "conj"):
        return True
    conjunct = verb.child("conj")
    return bool(conjunct and conjunct.tag == "VBD" and verb.forms.past and verb.head.tag == "VBD")


def _can_be_clause(participle: Word) -> bool:
    """Whether a word tagged as a participle, with a subject, is rather a simple past."""
    if not participle.forms.past and not participle.forms.plain:
        return False
    subject = participle.child(*SUBJECTS)
    if subject and subject.lower in _SUBJECT_PRONOUNS:
        return True
    if participle.child("agent") or _completes_verb(participle):
        return False
    marker = participle.child("mark")
    if marker:
        return marker.lower != "with"
    return participle.dep in ("ROOT", "conj", "relcl") or bool(participle.child("dobj"))


def _completes_verb(verb: Word) -> bool:
    """ "Go" in "let him go", or "fixed" in "had it fixed"."""
    forms = verb.head.forms
    if verb.dep != "ccomp" or verb.index < verb.head.index or verb.child("mark"):
        return False
    subject = verb.child(*SUBJECTS)
    if subject and (subject.lower in _SUBJECT_PRONOUNS or verb.edge(0).tag.startswith("W")):
        return False
    governors = {*forms, verb.head.lower.removesuffix("ing"), verb.head.lower[:-3] + "e"}
    if verb.head.neighbour(1).lower == "sure":
        return False
    if verb.tag == "VBD":
        return bool(
            verb.forms.participle and governors & {"get", "have"} and not verb.child("dobj")
        )
    if verb.tag == "VBN":
        return bool(governors & (_TAKE_BARE_INFINITIVE | {"get", "want", "keep", "find", "leave"}))
    return bool(governors & _TAKE_BARE_INFINITIVE) or verb.head.lower == "letting"


def _attach(group: VerbGroup, groups: list[VerbGroup]) -> bool:
    """Link a verb to the one whose subject it shares. False if it carries no tense of its own."""
    word = group.finite
    if group.subject is None and group.main.dep in ("conj", "dep", "advcl", "ccomp"):
        partner, direct = _partner(group.main, groups)
        if word.lower not in AUXILIARIES or (word.lower in ("have", "do") and not group.following):
            if not _is_finite_conjunct(word, partner, direct):
                return False
        if partner:
            group.first = partner.first or partner
            group.subject, group.person = partner.subject, partner.person
    if word.lower == "be" or (group.subject is None and word.lower in ("do", "have")):
        return False
    if not group.first and group.subject:
        group.person = person_of(_notional_subject(group), group.main)
    return True


def _notional_subject(group: VerbGroup) -> Word:
    assert group.subject
    if group.subject.dep != "expl":
        return group.subject
    later = group.main.sentence[group.finite.index + 1 :]
    nouns = (w for w in later if w.dep in _AFTER_THERE or w.dep == "nmod" and w.child("cc"))
    return next(nouns, group.subject)


def _partner(verb: Word, groups: list[VerbGroup]) -> tuple[VerbGroup | None, bool]:
    """The nearest group above a conjunct, and whether only "and" links lie between them."""
    direct = True
    for above in verb.ancestors():
        for group in groups:
            if above in (group.main, group.finite):
                return group, direct
        direct = direct and above.dep in ("conj", "dep") and not above.child("aux")
    return (groups[-1] if groups and not verb.forms.base else None), False


def _is_finite_conjunct(word: Word, partner: VerbGroup | None, direct: bool) -> bool:
    forms = word.forms
    if forms.third or (forms.past and not forms.participle and not forms.base):
        return True
    if partner and word.neighbour(-1) is partner.main:
        return False
    if partner is None:
        return word.tag == "VBD" and not forms.base
    takes_base = partner.following is not None and (partner.is_modal or partner.lemma == "do")
    if direct and takes_base and forms.base and partner.following is partner.main:
        partner.sharers.append(word)
        return False
    partner_is_past = partner.tense == "past" or bool(partner.finite.forms.past)
    if forms.participle and direct and partner.following and partner.main.forms.participle:
        # "was caught and fined" shares its auxiliary; "was caught and paid a fine" doesn't.
        active = partner.lemma == "be" and word.child("dobj") and word.tag == "VBD"
        if (
            not takes_base
            and not (partner_is_past and active)
            and (partner_is_past or not forms.plain or word.tag == "VBN")
        ):
            return False
        if takes_base and not forms.base:
            return False
    if direct and takes_base and forms.base:
        partner.sharers.append(word)
        return False
    if forms.past and partner_is_past:
        if partner.lemma == "be" and not partner.following and word.tag == "VBN":
            return bool(word.child("dobj"))
        if not direct and word.head.tag == "VBN" and word.tag == "VBN":
            return False
        return direct or word.tag == "VBD" or (not forms.base and bool(word.child("dobj")))
    if forms.plain and (partner.tense != "past" or partner.finite.forms.plain):
        agrees = partner.person is not Person.THIRD and bool(partner.subject)
        return agrees and (direct or word.tag == "VBP" and not word.head.child("aux"))
    return word.tag == "VBD" and not forms.base


def _settle_tense(group: VerbGroup, groups: list[VerbGroup]) -> None:
    """Tell "they put" from "he put", and let the verb's own form overrule its subject's number."""
    word, forms = group.finite, group.finite.forms
    if word.lower not in AUXILIARIES and forms.past:
        if not forms.plain or _reads_as_past(group, groups):
            group.lemma, group.tense = forms.past, "past"
    shown = _person_shown(group)
    if shown is None and group.first:
        group.person = group.first.person
    elif shown is not None:
        group.person = shown
        if group.first and _person_shown(group.first) is None:
            group.first.person = shown


def _reads_as_past(group: VerbGroup, groups: list[VerbGroup]) -> bool:
    word = group.finite
    if word.lower == "lay":
        return not word.child("dobj") or group.person is Person.THIRD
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


def _person_shown(group: VerbGroup) -> Person | None:
    word = group.finite.lower
    is_i = group.subject is not None and group.subject.lower == "i" and group.person is Person.FIRST
    if is_i or word in ("am", "'m"):
        return Person.FIRST
    if word in ("was", "'s"):
        return Person.THIRD
    if word in ("were", "are", "'re"):
        return Person.PLURAL
    if group.tense != "present" or group.is_modal or word == "ai":
        return None
    return Person.THIRD if group.finite.forms.third else Person.PLURAL


def disagrees(group: VerbGroup) -> bool:
    """Whether the verb's form contradicts the subject that the parser gave it."""
    subject = group.subject
    if subject is None or not has_fixed_number(subject) or _person_shown(group) is None:
        return False
    main = (group.first or group).main
    return (person_of(subject, main) is Person.THIRD) != (_person_shown(group) is Person.THIRD)
