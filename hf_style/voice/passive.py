"""To the passive: each main clause with an object turns."""

from typing import NamedTuple

from hf_style.core.sentence import Sentence
from hf_style.english.grammar.agreement import Person
from hf_style.english.grammar.clauses import Kind
from hf_style.english.noun_phrases import (
    OBJECT_FORMS,
    PERSONAL_PRONOUNS,
    is_person,
    person_as_subject,
    pronoun_for,
)
from hf_style.english.tokens import Word
from hf_style.text.spelling import word_set
from hf_style.voice.layout import TANGLED, Declined, Piece, Turn, between, new, typed
from hf_style.voice.objects import Object, find_object
from hf_style.voice.obstacles import check_clause, check_scope, refers_back
from hf_style.voice.phrases import Plan, moved, moved_subject, new_subject
from hf_style.voice.predicates import Chain, Predicate, whole_phrase
from hf_style.voice.verb_words import Subject, passive_verbs, repeated_auxiliaries

NO_PRONOUN = "The subject has another verb, and no pronoun would clearly stand for it there."
_SHORT = 7  # words that can stand between the verb and its by-phrase
_PART_OF_THE_VERB = word_set(
    "home away back aside apart together forward there here open inside outside upstairs downstairs abroad ashore"
)
_GOALS = word_set("to into onto as on under")
_THIRD_PERSON = word_set("he him his she her it its they them their")


class _Doer(NamedTuple):
    pieces: list[Piece]  # with "by"; none if it is left out
    is_heavy: bool = False


def turn_to_passive(chain: Chain, sentence: Sentence, agent: str, plan: Plan) -> None:
    if chain.clause.kind is not Kind.MAIN or chain.subject.dep == "expl":
        return
    objects = {p: found for p in chain.predicates if (found := find_object(chain, p))}
    if not objects:
        return
    words, middle = chain.subject_parts()
    unsaid = bool(agent) and _is_agent(words, agent)
    _check_subject(chain.subject, unsaid)
    plan.rely_on(chain.subject)
    pronoun = pronoun_for(chain.subject, chain.clause.group.person)
    subject, middle = moved_subject(chain.subject, words, middle)
    doer = _Doer(
        [] if unsaid else new("by") + subject, any(w.is_verb or w.lower == "," for w in words)
    )
    # "The lid was lifted and the box emptied by Ann" names her once.
    together = len(objects) == len(chain.predicates) > 1 and all(
        _ends_with_object(predicate, found) for predicate, found in list(objects.items())[:-1]
    )
    together = together and all(
        p.first.neighbour(-1).lower in ("and", ",") for p in chain.predicates[1:]
    )
    rivals: set[str | None] = set()
    for predicate in chain.predicates:
        is_first, found = predicate is chain.predicates[0], objects.get(predicate)
        if not is_first and (found or rivals) and not (found and (together or unsaid)):
            is_clear = pronoun not in rivals or chain.subject.lower in ("i", "we", "you")
            if not pronoun or not is_clear:
                raise Declined(NO_PRONOUN)
        if found is None:
            if not is_first and chain.predicates[chain.predicates.index(predicate) - 1] in objects:
                said = typed([]) + new(agent if unsaid else str(pronoun))
                pieces = said + repeated_auxiliaries(predicate) + typed([predicate.first])
                _check_joined(predicate)
                plan.turns.append(Turn(predicate.first, predicate.first, pieces))
            continue
        check_clause(chain, predicate, supplied=unsaid)
        if together:
            by = doer if predicate is chain.predicates[-1] else _Doer([])
        elif is_first or unsaid:
            by = doer
        else:
            by = _Doer(new("by", OBJECT_FORMS.get(str(pronoun).lower(), str(pronoun))))
        if not is_first:
            _check_joined(predicate)
        _turn(chain, predicate, found, by, (words, middle), sentence, plan)
        rivals.add(
            pronoun_for(found.head, person_as_subject(found.head))
            or ("he" if pronoun == "he" else "she")
        )


def _turn(
    chain: Chain,
    predicate: Predicate,
    found: Object,
    doer: _Doer,
    subject: tuple[list[Word], list[Word]],
    sentence: Sentence,
    plan: Plan,
) -> None:
    is_first, verb = predicate is chain.predicates[0], predicate.verb
    old, middle = subject[0], subject[1] if is_first else []
    fronted = found.head.index < verb.index  # "What did she write?"
    promoted = whole_phrase(found.head) if fronted else new_subject(found.head)
    if found.complement and found.complement.index <= promoted[-1].index:
        raise Declined(TANGLED)
    check_scope(old, promoted, predicate)
    plan.rely_on(found.head, *predicate.verbs[1:])
    plan.rely_on_end(promoted)
    plan.doubt(
        sum(verb.odds) if verb.tag != "VBG" else verb.tag_probability,
        f"{verb.text!r} may not be a verb.",
    )
    if possessive := refers_back(chain.subject, chain.clause.group.person, promoted):
        reason = f"{possessive.text!r} would come before the one that it refers to."
        plan.doubt(
            0.4 if possessive.lower in ("his", "her") and is_person(chain.subject) else 0.7, reason
        )

    asks_who = is_first and chain.is_question and not chain.inverted and old[0].tag[0] == "W"
    inverted = (chain.inverted and not fronted) or asks_who
    is_pronoun = len(promoted) == 1 and found.head.lower in PERSONAL_PRONOUNS
    person = Person.THIRD if found.head.tag == "WP" else person_as_subject(found.head)
    verb_words = [word for word in predicate.words if word not in old]
    verbs = passive_verbs(
        predicate, verb_words, Subject(person, is_pronoun and not middle, inverted), sentence
    )

    last = _last_before_doer(predicate, found, promoted, doer)
    stays = [word for word in between(verb, last.neighbour(1)) if word not in promoted]
    if last.index == len(verb.sentence) - 1:
        raise Declined(TANGLED)
    if stays and promoted[-1].neighbour(1) is stays[0] and stays[0].lower == ",":
        raise Declined(TANGLED)
    after = typed(stays)
    if found.recipient:
        place = next(i for i, piece in enumerate(after) if piece.word is found.recipient.edge(0))
        after.insert(place, Piece("for"))
    if found.needs_to and found.complement:
        doer = doer._replace(pieces=[*doer.pieces, Piece("to")])
    front = moved(found.head, promoted, subject=True)
    adjunct = middle if middle and middle[0].lower != "," else []  # "on Monday passed"
    if (
        any(word.is_verb for word in adjunct)
        or adjunct
        and not (adjunct[0].tag == "IN" or adjunct[-1].entity)
    ):
        raise Declined(TANGLED)
    front += [] if adjunct else typed(middle)
    by = doer.pieces + typed(adjunct)
    pieces = verbs.operator + front + verbs.rest if inverted else front + verbs.pieces
    if asks_who and chain.subject.lower == "who":
        pieces = by + pieces + after
    elif asks_who:
        pieces = by[1:] + pieces + after + by[:1]
    else:
        pieces += after + by
    first = predicate.first if not is_first or chain.inverted else old[0]
    if fronted:
        if promoted[-1].neighbour(1) is not first:
            raise Declined(TANGLED)
        first = promoted[0]
    if last.neighbour(1).lower == "," and front[-1].text == "," and _closes_aside(last, promoted):
        last = last.neighbour(1)
    plan.turns.append(Turn(first, last, pieces))


def _closes_aside(last: Word, promoted: list[Word]) -> bool:
    """Whether the comma after the object was there only to close its aside."""
    following = last.neighbour(2)
    return last is promoted[-1] and following.tag in ("IN", "TO") and following.dep != "mark"


def _last_before_doer(
    predicate: Predicate, found: Object, promoted: list[Word], doer: _Doer
) -> Word:
    """The by-phrase follows the verb and what completes it, or ends a short clause."""
    last = max(predicate.verb, promoted[-1], key=lambda word: word.index)
    if found.complement and not found.complement.is_verb:
        last = max(last, _end(found.complement), key=lambda word: word.index)
    rest = [word for word in predicate.dependents() if word.index > last.index]
    for word in rest[:]:
        completes = word.dep in ("prt", "oprd", "acomp", "dobj") and not word.is_verb
        if word.edge(0) is not last.neighbour(1) or not (
            completes or word.lower in _PART_OF_THE_VERB and not word.children
        ):
            break
        last = _end(rest.pop(0))
    end = last
    for word in rest:
        if word.edge(0) is not end.neighbour(1) or word.dep not in (
            "prep",
            "dative",
            "advmod",
            "npadvmod",
        ):
            break
        end = _end(word)
    tail = between(last, end.neighbour(1))
    ends_clause = (
        end.neighbour(1).lower in (".", "?", "!", ",", ";") and end.neighbour(2).tag != "''"
    )
    if (
        not tail
        or not ends_clause
        or any(w.is_verb or w.pos == "PUNCT" or w.lower in _THIRD_PERSON for w in tail)
    ):
        return last
    is_goal = (
        tail[0].lower in _GOALS and len(tail) <= _SHORT and tail[-1].entity not in ("DATE", "TIME")
    )
    return end if is_goal or doer.is_heavy else last


def _end(word: Word) -> Word:
    """The last word of a complement, short of any aside."""
    words = whole_phrase(word)
    later = words[words.index(word) :]
    cut = next((w for w in later if w.tag in (",", ":") or w.tag in ("WDT", "WP")), None)
    return words[-1] if cut is None or cut.tag not in (",", ":") else cut.neighbour(-1)


def _ends_with_object(predicate: Predicate, found: Object) -> bool:
    later = predicate.dependents()
    return all(word is found.head or word.dep in ("prt", "cc", "conj", "punct") for word in later)


def _is_agent(words: list[Word], agent: str) -> bool:
    return "".join(word.lower for word in words) == "".join(agent.lower().replace("’", "'").split())


def _check_subject(subject: Word, unsaid: bool) -> None:
    if subject.is_verb and subject.tag != "VBG":
        raise Declined('The subject is a clause, which can\'t follow "by".')
    if subject.lower == "one" and not subject.children and not unsaid:
        raise Declined('"One" means anyone here, which can\'t follow "by". Name it as the agent.')


def _check_joined(predicate: Predicate) -> None:
    if predicate.first.neighbour(-1).tag not in ("CC", ","):
        raise Declined(TANGLED)
