"""What kind of clause a verb group heads, and which clause it depends on."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from hf_style.english.grammar.agreement import Person, person_of
from hf_style.english.grammar.finiteness import ADDRESSEES
from hf_style.english.grammar.subjects import SUBJECTS
from hf_style.english.grammar.verb_group import VerbGroup
from hf_style.english.tokens import Word
from hf_style.text.spelling import word_set


class Kind(Enum):
    MAIN = auto()
    TAG = auto()  # "…, isn't it?"
    TIME = auto()
    CONDITION = auto()
    DEFINING = auto()  # says which person or thing is meant
    REPORTED = auto()
    OTHER = auto()  # a reason, a result, a comparison, an aside


_TIME_WORDS = word_set("when whenever until till til before after while whilst once as")
_CONDITION_WORDS = word_set("if unless provided providing whether")
_FREE_CHOICE = word_set("whoever whatever wherever whichever however")
_TIME_NOUNS = word_set("time moment minute instant second day")
_ASKING = word_set("ask wonder know see check decide explain tell remember forget doubt say learn")
_DEMANDING = word_set(
    "insist demand recommend request require propose urge ask order suggest advise move prefer "
    "essential important vital necessary crucial imperative requirement recommendation"
)
_DEITY = "god|heaven|heavens|lord|goodness|christ"
# Phrases that have no other tense. For each verb, patterns for the words before and after it.
_FORMULAS = {
    **dict.fromkeys(("bless", "forbid", "help", "save", "damn", "grant", "rest"), [(_DEITY, "")]),
    **dict.fromkeys(("know", "see"), [("(?:^|[,—] )you", "[,.—]")]),
    "knows": [(_DEITY, "")],
    "mean": [("(?:^|[,—] )i", ",")],
    "follows": [("as", "[,:.—]")],
    "live": [("long", "")],
    "may": [("come what|be that as it|as the case", "")],
    "were": [("as it", "[,.;—]")],
    "is": [("[,(—] that", ","), ("that", "to say")],
}
_IF_ONLY = ("if", "only")


@dataclass(eq=False)
class Clause:
    group: VerbGroup
    kind: Kind
    top: Word  # its main verb, or that of the first clause which it is joined to
    governor: "Clause | None" = None
    fixed: bool = False  # a subjunctive, a set phrase, or part of a command
    conditional: bool = False  # the consequence of a condition

    def within(self, *kinds: Kind) -> bool:
        clause: Clause | None = self
        while clause and clause.kind not in kinds:
            clause = clause.governor
        return clause is not None


def find_clauses(groups: list[VerbGroup]) -> list[Clause]:
    clauses = {g.main: Clause(g, Kind.MAIN, _first_conjunct(g.main, g)) for g in groups}
    for verb, clause in clauses.items():
        top = clause.top
        clause.kind = Kind.TAG if _is_tag(clause.group) and len(groups) > 1 else _kind(top)
        if _is_inverted_condition(clause.group):
            clause.kind = Kind.CONDITION
        if clause.kind is Kind.TAG:
            earlier = [c for c in clauses.values() if c.group.finite.index < verb.index]
            mains = [c for c in earlier if c.kind is Kind.MAIN] or earlier
            _govern(clause, mains[-1] if mains else None)
        elif clause.kind is not Kind.MAIN:
            above = (clauses[word] for word in top.ancestors() if word in clauses)
            _govern(clause, next((c for c in above if not _is_tag(c.group)), None))
        in_command = clause.kind is not Kind.MAIN and not clause.governor and _in_command(top)
        clause.fixed = in_command or _is_subjunctive(clause, top) or _is_set_phrase(clause.group)
    _link_conditions(list(clauses.values()))
    for clause in clauses.values():
        governor = clause.governor
        while governor and not clause.fixed:
            clause.fixed = governor.fixed and not _is_set_phrase(governor.group)
            governor = governor.governor
    return list(clauses.values())


def _govern(clause: Clause, governor: Clause | None) -> None:
    """A wrong parse can put two clauses each above the other; the second link is left out."""
    above = governor
    while above and above is not clause:
        above = above.governor
    clause.governor = None if above else governor


def _first_conjunct(verb: Word, group: VerbGroup) -> Word:
    if group.first:
        verb = group.first.main
    while verb.dep == "conj" and verb.head.is_verb and not introducer(verb):
        # ", and she left" starts afresh, even where the parser hangs it on a lower clause.
        joiner = verb.edge(0).neighbour(-1)
        after_comma = joiner.tag == "CC" and joiner.neighbour(-1).lower == ","
        if after_comma and verb.child(*SUBJECTS) and verb.head.head.index < verb.head.index:
            break
        verb = verb.head
    return verb


def introducer(verb: Word) -> Word | None:
    """The word that opens its clause: "if", "that", "when"."""
    for child in verb.children:
        if child.index < verb.index and (child.dep == "mark" or child.tag == "WRB"):
            after = child.neighbour(1)
            return after if child.lower == "as" and after.lower in ("if", "though") else child
    first = verb.edge(0)
    return first if first.lower == "once" and verb.dep != "ROOT" else None


def _kind(verb: Word) -> Kind:
    opener = introducer(verb)
    opening = opener.lower if opener else ""
    first = verb.edge(0)
    before = (opener or first).neighbour(-1)
    is_top = verb.dep == "ROOT" or (verb.head.tag == "UH" and not opening)
    if is_top and opening not in ("if", "unless", "until"):
        return Kind.MAIN
    is_question = verb.dep in ("ccomp", "pcomp", "csubj") and verb.index > verb.head.index
    is_question = is_question and (
        opening == "whether" or not _ASKING.isdisjoint(verb.head.forms) or not verb.head.is_verb
    )
    if opening in _CONDITION_WORDS and not is_question:
        return Kind.OTHER if before.lower == "as" else Kind.CONDITION
    if before.lower in ("provided", "providing") or (before.lower, before.neighbour(-1).lower) == (
        "case",
        "in",
    ):
        return Kind.CONDITION
    if opening == "as" and before.lower in ("long", "soon"):
        return Kind.CONDITION if before.lower == "long" else Kind.TIME
    if opening == "as" and (verb.head.tag[:2] in ("JJ", "RB") or verb.forms.third == "be"):
        return Kind.OTHER
    if opening in _TIME_WORDS and not is_question or first.lower in _FREE_CHOICE:
        return Kind.TIME
    if before.lower in _TIME_NOUNS and verb.dep != "ROOT" and opening in ("", "that"):
        return Kind.TIME
    if verb.dep == "relcl":
        return Kind.OTHER if {before.lower, first.lower} & {",", "(", "—", "–"} else Kind.DEFINING
    if verb.dep == "csubj" and first.lower == "what":
        return Kind.DEFINING
    if verb.dep in ("ccomp", "acl", "pcomp") and verb.index > verb.head.index:
        is_result = opening == "that" and any(
            w.lower in ("so", "such") for w in verb.sentence[: first.index]
        )
        return Kind.OTHER if is_result else Kind.REPORTED
    if verb.dep in ("conj", "ccomp", "parataxis", "dep") and not opener or opening == "so":
        return Kind.MAIN
    return Kind.OTHER


def _is_tag(group: VerbGroup) -> bool:
    word = group.finite
    if word.neighbour(-1).lower != "," or group.following:
        return False
    rest = [
        other
        for other in word.sentence[word.index + 1 : word.index + 5]
        if other.lower not in ("n't", "not")
    ]
    return (
        len(rest) > 1
        and rest[0].tag in ("PRP", "EX", "RB")
        and rest[1].lower in ("?", ",", ".", "!")
        and group.is_operator
    )


def _is_inverted_condition(group: VerbGroup) -> bool:
    """As in "Had I known, …"."""
    finite = group.finite
    leads = finite.lower in ("had", "were", "should") and group.main.edge(0) is finite
    return leads and group.inverted and group.main.dep in ("advcl", "ccomp")


def is_command(verb: Word) -> bool:
    if not verb.is_verb or not verb.forms.base or verb.tag == "VBD":
        return False
    auxiliaries = [child.lower for child in verb.children if child.dep in ("aux", "auxpass")]
    subject = verb.child(*SUBJECTS, "expl")
    return (not subject or subject.lower in ADDRESSEES) and auxiliaries in ([], ["do"])


def _in_command(verb: Word) -> bool:
    return any(above.dep == "ROOT" and is_command(above) for above in verb.ancestors())


def _is_subjunctive(clause: Clause, top: Word) -> bool:
    group, subject = clause.group, clause.group.subject
    opener, before = introducer(top), top.edge(0).neighbour(-1)
    if group.tense == "past" and opener and (opener.lower, opener.neighbour(1).lower) == _IF_ONLY:
        return True
    if clause.kind is Kind.MAIN or subject is None:
        return False
    if group.tense == "past" and before.lower == "time" and _is_high_time(before):
        return True
    as_if = opener and opener.lower in ("if", "though") and opener.neighbour(-1).lower == "as"
    if as_if and group.finite.lower == "were" and subject.lower == "you":
        return True
    singular = person_of(subject, group.main) is not Person.PLURAL
    supposes = group.inverted or (opener and opener.lower in ("if", "though", "unless"))
    if group.finite.lower == "were" and singular and supposes:
        return True
    if clause.kind is not Kind.REPORTED:
        return False
    governors = {
        top.head.lower,
        *top.head.forms,
        *(c.lower for c in top.head.children if c.dep == "acomp"),
    }
    if "wish" in governors or top.edge(0).neighbour(-1).lower == "rather":
        return group.tense == "past"
    if governors.isdisjoint(_DEMANDING) or not group.finite.forms.base or group.is_modal:
        return False
    if top.edge(0).tag.startswith("W") or top.edge(0).lower in ("if", "whether"):
        return False
    only_hints = "suggest" in governors and subject.tag != "PRP" and not singular
    return not only_hints or group.finite.tag == "VB"


def _is_high_time(time: Word) -> bool:
    """As in "It is time we left"."""
    before = time.neighbour(-1)
    return before.lower in ("high", "about") or (before.is_verb and before.lemma == "be")


def _is_set_phrase(group: VerbGroup) -> bool:
    word = group.finite
    rest = [w.lower for w in word.sentence[word.index + 1 : word.index + 4] if w.tag != "PRP"]
    for before, after in _FORMULAS.get(word.lower, ()):
        around = " ".join(w.lower for w in word.sentence[max(word.index - 4, 0) : word.index])
        following = " ".join(w.lower for w in word.sentence[word.index + 1 : word.index + 4])
        if re.search(rf"(?:^| )(?:{before})$", around) and re.match(after, following):
            return True
    if group.tense == "past" and group.lemma == "have":
        return rest[:1] == ["better"] and (word.lower == "'d" or word.neighbour(2).tag[:2] != "NN")
    if group.tense == "past" and group.is_modal and _has_perfect(group):
        return True
    if group.tense == "past" and group.lemma == "will":
        return "rather" in rest[:2] or group.main.lower in ("like", "mind")
    if group.lemma == "shall" or word.lower == "may" and word.sentence[-1].lower != "?":
        return group.inverted
    return word.lower == "used" and rest[:1] == ["to"]


def _has_perfect(group: VerbGroup) -> bool:
    following = group.following
    return bool(following and following is not group.main and following.lower in ("have", "'ve"))


def _link_conditions(clauses: list[Clause]) -> None:
    never_was = any(
        c.group.is_modal and c.group.tense != "future" and _has_perfect(c.group) for c in clauses
    )
    for condition in clauses:
        if never_was and condition.kind is Kind.CONDITION and condition.group.finite.norm == "had":
            condition.fixed = True
        if condition.kind is not Kind.CONDITION or condition.governor is None:
            continue
        governor = condition.governor.top
        for clause in clauses:
            if clause.top is not governor:
                continue
            clause.conditional = True
            group = clause.group
            if group.is_modal and group.tense == "past":
                # What never happened has no other tense: "If I were you", "If he had known".
                unreal = condition.fixed or (
                    _has_perfect(group) and condition.group.tense == "past"
                )
                clause.fixed = condition.fixed = clause.fixed or unreal
