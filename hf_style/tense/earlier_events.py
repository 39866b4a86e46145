"""The signs that a clause tells of a time before that of its story."""

import re

from hf_style.english.grammar.clauses import Clause, Kind, introducer
from hf_style.english.tokens import Word
from hf_style.tense.common_verbs import STATES
from hf_style.text.spelling import word_set

_UNIT = r"(?:minute|moment|second|hour|day|night|morning|evening|week|month|year|summer|winter)s?"
_DAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_MONTH = "january|february|march|april|may|june|july|august|september|october|november|december"
_YOUTH = r"child|children|boys?|girls?|kids?|bab(?:y|ies)|teenagers?|students?|toddler|lad|youth"
# Earlier than the story, whatever the verb's form.
_LOOKING_BACK = re.compile(
    rf"\bago\b|\b(?:{_UNIT}|long|ages) (?:earlier|before|previously)$|^in the old days"
)
_BEFORE_TODAY = re.compile(
    rf"(?:on |late |early |only )?(?:yesterday|last (?:{_UNIT}|{_DAY}|{_MONTH}|spring|autumn))"
)
_DATE = re.compile(
    rf"""^(?:back\ )?(?:in|on|at|during)\ .*\b(?:1\d\d\d|20\d\d|{_DAY}|{_MONTH}|noon|midnight|dawn
        |o'clock|christmas|easter|childhood|youth|the\ (?:war|time|age))s?\b
    | ^(?:(?:on|earlier|early|late|only)\ )?(?:that|this|the\ previous|one)\ (?:very\ )?
        (?:morning|afternoon|evening|night|spring|autumn|summer|winter|{_DAY})\b
    | ^(?:on\ |in\ )?the\ previous\  | ^earlier\b | ^as\ an?\ (?:\w+\ )?(?:{_YOUTH})$
    | ^at\ (?:the\ age\ of\ )?(?:\d+|\w+teen|two|three|four|five|six|seven|eight|nine|ten|eleven)$
    | ^(?:back\ then|at\ first|originally)$""",
    re.VERBOSE,
)
_YOUNG = re.compile(rf"little|small|young|younger|alive|born|{_YOUTH}")
_SPAN_OF_TIME = re.compile(rf"first|long|ages|while|time|{_UNIT}")
_STILL_RECENT = word_set("already just barely hardly scarcely nearly almost only yet never ever")
_DATING = ("when", "before", "after", "while")
_PROGRESS = word_set("reach go get finish count walk leave arrive start begin end stop turn")
_ADJUNCTS = ("advmod", "npadvmod", "prep")


def stays_past(clause: Clause, in_story: bool) -> bool:
    """For a clause in the simple past, when its sentence leaves the past."""
    group, is_main = clause.group, clause.kind is Kind.MAIN
    if is_since_clause(clause) or _says_how_young(clause):
        return True
    if group.main.lower == "born":
        return in_story or not is_main
    if clause.kind is not Kind.MAIN and _is_memory(clause):
        return True
    for phrase in _time_phrases(clause):
        if _LOOKING_BACK.search(phrase) or (in_story and _BEFORE_TODAY.match(phrase)):
            return True
        if phrase in ("once", "formerly") and clause.kind in (Kind.DEFINING, Kind.OTHER):
            return _is_before_verb(clause, phrase)
    return False


def has_own_time(clause: Clause, clauses: list[Clause]) -> bool:
    """Whether a past perfect names its time, which the present perfect can't."""
    group = clause.group
    if group.main.lower == "born" or is_since_clause(clause):
        return True
    recent = any(child.lower in _STILL_RECENT for child in group.main.children)
    for phrase in _time_phrases(clause):
        if _LOOKING_BACK.search(phrase) or _BEFORE_TODAY.match(phrase):
            return True
        if _DATE.search(phrase) and not recent:
            return True
    for other in clauses:
        if other.governor is clause and dates_its_governor(other):
            # Not so in "She had just left when he came", or "had left before he could speak".
            interrupts = recent or group.form.continuous or bool(group.main.child("neg"))
            start, doer = other.group.main.edge(0), other.group.subject
            if start.lower == "when" and other.group.lemma != "be" and group.verb != "be":
                # "He had taken ten steps when a voice spoke" brings in something new.
                interrupts = interrupts or group.verb in _PROGRESS or not doer or doer.tag != "PRP"
            follows = start.index > group.main.index and start.neighbour(-1).lower != ","
            inside = group.subject and group.subject.index < start.index < group.finite.index
            dates = (follows or inside) and not (interrupts or other.group.is_modal)
            if dates or _says_how_young(other):
                return True
    return False


def dates_its_governor(clause: Clause) -> bool:
    opener = introducer(clause.top)
    return clause.kind is Kind.TIME and opener is not None and opener.lower in _DATING


def is_since_clause(clause: Clause) -> bool:
    """With the "since" of time, and not the one that means "because"."""
    opener = introducer(clause.top)
    if opener is None or opener.lower != "since":
        return False
    if opener.neighbour(-1).lower == "ever" or clause.governor is None:
        return True
    above = clause.governor.group
    if above.form.perfect:
        return True
    if opener.index == 0 or opener.neighbour(-1).lower == ",":
        return False
    signs = (
        word.tag in ("JJS", "RBS") or _SPAN_OF_TIME.fullmatch(word.lower)
        for word in opener.sentence[above.finite.index : opener.index]
    )
    return any(signs)


def _is_memory(clause: Clause) -> bool:
    """As in "the town where she grew up" and "I remembered how he laughed"."""
    group, governor = clause.group, clause.governor
    if clause.top.dep == "relcl":
        if clause.top.head.lower in ("day", "night", "year", "morning"):
            return group.verb in ("die", "kill", "murder", "marry")
        grew_up = group.verb == "grow" and group.main.neighbour(1).lower == "up"
        died = group.verb == "die" and clause.top.edge(0).lower == "where"
        return (grew_up or died) and clause.kind is Kind.DEFINING
    if clause.kind is Kind.REPORTED and group.verb == "die" and not group.following:
        return True
    remembers = governor is not None and governor.group.verb in ("remember", "recall")
    return remembers and clause.kind is Kind.REPORTED and group.lemma not in STATES | {"have"}


def _says_how_young(clause: Clause) -> bool:
    """As "when she was six" does, under a clause in the past perfect or about a memory."""
    group = clause.group
    if not dates_its_governor(clause) or group.lemma != "be" or clause.governor is None:
        return False
    state = group.main.child("attr", "acomp") or group.main
    above = clause.governor.group
    is_young = state.tag == "CD" or state.lower == "old" or _YOUNG.fullmatch(state.lower)
    return bool(is_young) and (above.form.perfect or above.verb in ("remember", "recall"))


def _time_phrases(clause: Clause) -> list[str]:
    verbs = [clause.group.main, *clause.group.sharers]
    return [_phrase(child) for verb in verbs for child in verb.children_with(*_ADJUNCTS)]


def _phrase(head: Word) -> str:
    """Its words, without any clause inside it."""
    words = [head]
    for word in words:
        words += (
            child
            for child in word.children
            if child.dep == "pcomp" or not child.is_verb and child.tag != ","
        )
    return " ".join(word.lower for word in sorted(words, key=lambda word: word.index))


def _is_before_verb(clause: Clause, adverb: str) -> bool:
    main = clause.group.main
    after_be = main.lemma == "be" and main.neighbour(1).lower == adverb
    return (main.neighbour(-1).lower == adverb or after_be) and main.neighbour(2).lower != "more"
