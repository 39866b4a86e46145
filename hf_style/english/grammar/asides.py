"""What stands inside a statement but has no tense: "(see Table 1)", "___ (go)", "(a)"."""

import re

from hf_style.english.grammar.clauses import Clause, Kind
from hf_style.english.grammar.subjects import SUBJECTS
from hf_style.english.inflection import is_verb
from hf_style.english.tokens import Parse, Token, Word
from hf_style.text.spelling import word_set

DASHES = word_set("- -- --- – —")
_BREAKS = DASHES | {"(", ";", ":"}
_LEAD_INS = word_set("but so also just please e.g. eg i.e. ie ,")
# Verbs that mostly address the reader when they follow a break.
_DIRECTIVES = word_set(
    "see compare note refer consult check click contact call email ask bring remember use try "
    "visit ignore beware"
)
# These address the reader after a mere comma too.
REQUEST = re.compile(
    r"(?:please|let (?:me|us) know|feel free|note that|do (?:not|n't) (?:hesitate|forget|worry)"
    r"|see (?:also|above|below|attached|table|fig|figure|section|appendix|page|chapter))\b"
)
_GAP = r"(?:_{2,40}|\.{4,40}|…{2,20})"
_CUE = r"\([\w /'’]{1,30}\)"
_CUED_GAP = re.compile(rf"{_GAP} ?{_CUE}|{_CUE} ?{_GAP}")
# Square brackets never reach the parser, so it would take their words for the sentence's.
_MARKER = re.compile(
    r"\((?:\d|[a-h]|i{1,3}|iv|v)\)(?= [a-z])|\[(?:but )?(?:see|compare) [^][]{1,200}\](?!\()"
)


def without_markers(tokens: list[Token], text: str) -> list[Token]:
    """Without a list's "(1)" or a "[see …]", and with the cue for an exercise's gap locked."""
    if "(" not in text and "[" not in text:
        return tokens
    markers = {i for match in _MARKER.finditer(text) for i in range(*match.span())}
    cues = {i for match in _CUED_GAP.finditer(text) for i in range(*match.span())}
    return [
        token._replace(locked=True) if token.start in cues else token
        for token in tokens
        if token.start not in markers
    ]


def fix_commands(words: Parse, clauses: list[Clause]) -> set[Word]:
    """Mark the clauses of each command that follows a break as fixed, and return its words."""
    found: set[Word] = set()
    for opener in words[1:-1]:
        if opener.lower not in _BREAKS and opener.lower != "," or opener in found:
            continue
        aside = _aside(opener)
        if not _is_command(opener, aside, clauses):
            continue
        for clause in clauses:
            if clause.group.finite not in aside:
                continue
            if opener.lower != "(" and _resumes_statement(clause, aside):
                aside = aside[: aside.index(clause.group.finite)]
            else:
                clause.fixed = True
        found.update(aside)
    return found


def _resumes_statement(clause: Clause, aside: list[Word]) -> bool:
    """As "we send" does in "It leaks – call us and we send a van"."""
    group, is_main = clause.group, clause.kind is Kind.MAIN
    if group.subject and group.subject in aside:
        return is_main or group.subject.edge(0).neighbour(-1).tag == "CC"
    return is_main and not group.finite.forms.base


def _aside(opener: Word) -> list[Word]:
    """The words after it, up to the mark that closes it."""
    closers = {")", ";"} | (DASHES if opener.lower in DASHES else set())
    closers |= {","} if opener.lower == "," else set()
    words, depth = [], 0
    for word in opener.sentence[opener.index + 1 :]:
        if word.lower in closers and not depth:
            break
        depth += (word.lower == "(") - (word.lower == ")")
        words.append(word)
    return words


def _is_command(opener: Word, aside: list[Word], clauses: list[Clause]) -> bool:
    verb = next((word for word in aside if word.lower not in _LEAD_INS), None)
    if verb is None or verb.token.locked or not verb.forms.base or not is_verb(verb.lower):
        return False
    starts = (verb.index - 1, verb.index)
    if any(REQUEST.match(" ".join(w.lower for w in verb.sentence[i : i + 4])) for i in starts):
        return True
    if opener.lower == "," or not verb.is_verb or verb.tag in ("VBD", "VBN", "MD"):
        return False
    earlier = [clause.group for clause in clauses if clause.group.finite.index < opener.index]
    group = next((clause.group for clause in clauses if clause.group.finite is verb), None)
    if group and group.inverted or any(c in aside for c in verb.children_with(*SUBJECTS)):
        return False  # "(do you?)"
    if opener.lower == "(":
        is_only_verb = verb.dep == "ROOT" and group is not None
        return not is_only_verb and (verb is aside[0] or verb.lower in _DIRECTIVES)
    if not earlier or verb.sentence[0].supplied or _closes_insertion(opener):
        return False
    # Where the verb could share the statement's subject, it takes a sign to make it a command.
    could_share = any(g.tense == "present" and not g.finite.forms.third for g in earlier)
    addresses = verb.lower in _DIRECTIVES or any(w.lower in ("you", "your") for w in aside)
    is_joined = verb.neighbour(-1).tag == "CC"
    return not could_share or (addresses and not is_joined)


def _closes_insertion(mark: Word) -> bool:
    """As the second dash does in "The twins – who are six – use the top bunk"."""
    earlier = sum(word.lower in DASHES for word in mark.sentence[: mark.index])
    return mark.lower in DASHES and earlier % 2 == 1
