"""To the active: each passive clause with a doer turns."""

from typing import NamedTuple

from hf_style.english.grammar.agreement import Person
from hf_style.english.noun_phrases import (
    OBJECT_FORMS,
    PERSONAL_PRONOUNS,
    in_case,
    is_person,
    person_as_subject,
    phrase_words,
    pronoun_for,
)
from hf_style.english.tokens import Word
from hf_style.text.spelling import word_set
from hf_style.voice.doers import find_doer
from hf_style.voice.layout import COMMA, TANGLED, Declined, Piece, Turn, new, typed
from hf_style.voice.obstacles import (
    NO_PRONOUN,
    check_by_phrase,
    check_clause,
    check_later_phrases,
    check_scope,
)
from hf_style.voice.phrases import comma_closes_aside, moved, new_subject, old_subject
from hf_style.voice.plan import Plan
from hf_style.voice.predicates import Chain, Predicate, whole_phrase
from hf_style.voice.verb_words import Subject, active_verbs, with_own_subject
from hf_style.voice.verbs import DECIDING, PARTICLES, PREPOSITIONAL

_BEFORE_PARTICLE = PERSONAL_PRONOUNS | word_set("this that these those")


class Agent(NamedTuple):
    """The doer that goes without saying."""

    text: str
    person: Person


class _Doer(NamedTuple):
    pieces: list[Piece]
    person: Person
    words: list[Word]  # empty if it is supplied
    by: Word | None = None


def turn_to_active(chain: Chain, agent: Agent | None, plan: Plan) -> None:
    doers = {p: doer for p in chain.predicates if (doer := _doer(chain, p, agent, plan))}
    if not doers:
        return
    if chain.subject.dep == "expl" or (chain.subject.is_verb and chain.subject.tag != "VBG"):
        raise Declined("The subject isn't a noun phrase, so it can't become the object.")
    plan.rely_on_chain(chain)
    before = None
    for predicate in chain.predicates:
        if doer := doers.get(predicate):
            check_clause(chain, predicate, supplied=not doer.by)
            check_later_phrases(predicate, supplied=not doer.by)
            if predicate is chain.predicates[0]:
                plan.turns.append(_turn_first(chain, predicate, doer, plan))
            else:
                plan.turns.append(_turn_later(chain, predicate, doer, before, plan))
        elif before:
            plan.turns.append(with_own_subject(predicate, _pronoun(chain, before, plan)))
        before = doer


def _doer(chain: Chain, predicate: Predicate, agent: Agent | None, plan: Plan) -> _Doer | None:
    if not predicate.passive:
        return None
    if asked := _asked_doer(chain, predicate):
        return asked
    if found := find_doer(predicate):
        by, head, certainty = found
        words = new_subject(head, predicate)
        check_by_phrase(by, words)
        plan.doubt(certainty, f'"{head.text}" may not be the doer.')
        plan.rely_on_head(by)
        plan.rely_on_end(words)
        return _Doer(moved(head, words, subject=True), person_as_subject(head), words, by)
    if agent is None or not predicate.is_action_passive:
        return None
    # "We were told" has some other doer than "we".
    if agent.text.lower() == " ".join(word.lower for word in phrase_words(chain.subject)):
        return None
    return _Doer(new(agent.text), agent.person, [])


def _asked_doer(chain: Chain, predicate: Predicate) -> _Doer | None:
    """As in "By whom was it sent?" and "Who was it sent by?"."""
    finite = predicate.group.finite
    by = next((word for word in predicate.verb.children if word.lower == "by"), None)
    if not (by and chain.inverted and predicate is chain.predicates[0]):
        return None
    words = [word for word in finite.sentence[: finite.index] if word is not by]
    if not words or words[0].tag not in ("WP", "WDT", "WP$") or words[-1].lemma in ("time", "date"):
        return None
    if by.index > finite.index and any(word.index > by.index for word in by.children):
        return None
    person = Person.PLURAL if words[-1].tag == "NNS" else Person.THIRD
    return _Doer(typed(words, in_case(words[-1], subject=True)), person, words, by)


def _turn_first(chain: Chain, predicate: Predicate, doer: _Doer, plan: Plan) -> Turn:
    old, _ = chain.subject_parts()
    thing, middle = old_subject(chain)
    check_scope(old, doer.words, predicate)
    is_asked = bool(doer.words) and doer.words[0].index < old[0].index
    leads = _is_wh_phrase(chain.subject, old)  # "that", "which book": it stays in front
    if middle and middle[0].lower != ",":
        raise Declined(TANGLED)
    if leads and any(word.dep == "relcl" for word in doer.words):
        raise Declined("One relative clause would end up inside another.")
    follows = (chain.inverted and not is_asked) or (leads and chain.is_question)
    subject = Subject(doer.pieces + typed(middle), doer.person, follows)
    pieces = active_verbs(predicate, [w for w in predicate.words if w not in old], subject, plan)
    if leads:
        pieces = (typed(old) if chain.is_question else thing) + pieces
    if leads or _is_dummy(chain.subject, predicate):
        thing = []
    is_light = len(old) == 1 and chain.subject.lower in _BEFORE_PARTICLE
    after, last = _after_verb(chain, predicate, doer, thing, is_light=is_light)
    first = old[0].sentence[0] if is_asked else predicate.first if chain.inverted else old[0]
    return Turn(first, last, pieces + after)


def _turn_later(
    chain: Chain, predicate: Predicate, doer: _Doer, before: _Doer | None, plan: Plan
) -> Turn:
    """A verb that shared the subject takes a pronoun as its object: "and dried them"."""
    same_doer = before is not None and not before.by and not doer.by
    subject = Subject([] if same_doer else doer.pieces, doer.person)
    pronoun = _pronoun(chain, None, plan)
    thing = new(OBJECT_FORMS.get(pronoun.lower(), pronoun))
    after, last = _after_verb(chain, predicate, doer, thing, is_light=True)
    pieces = active_verbs(predicate, predicate.words, subject, plan)
    return Turn(predicate.first, last, pieces + after)


def _pronoun(chain: Chain, rival: _Doer | None, plan: Plan) -> str:
    """For the old subject. It must not be taken for `rival`, the subject of the clause before."""
    subject = chain.subject
    if _is_wh_phrase(subject, whole_phrase(subject)):
        raise Declined("Several verbs share a relative pronoun, which would have two roles.")
    pronoun = pronoun_for(subject, chain.clause.group.person, plan.sentence)
    if pronoun is None or _is_dummy(subject, chain.predicates[0]):
        raise Declined(NO_PRONOUN)
    head = rival and next((word for word in rival.words if word.head is rival.by), None)
    if rival and head and pronoun == pronoun_for(head, rival.person, plan.sentence) != "it":
        raise Declined(NO_PRONOUN)
    return pronoun


def _after_verb(
    chain: Chain, predicate: Predicate, doer: _Doer, thing: list[Piece], *, is_light: bool
) -> tuple[list[Piece], Word]:
    """What follows the verb, with the object in and the by-phrase out, and the last word used."""
    verb, anchor = predicate.verb, _before_object(chain, predicate, is_light)
    gone: list[Word] = []
    if doer.by and doer.by.index > verb.index:
        gone = [doer.by, *(word for word in doer.words if word.index > verb.index)]
        before, after = doer.by.neighbour(-1), gone[-1].neighbour(1)
        if after.lower == "," and comma_closes_aside(doer.words):
            gone.append(after)
        if before.lower == ",":  # it opened the by-phrase, or closed an aside before that
            gone.append(before)
    infinitive = next(iter(predicate.dependents("xcomp", "advcl")), None)
    if infinitive and infinitive.edge(0).tag == "TO" and infinitive.lemma != "be":
        lemma = predicate.lemma(verb)
        if (lemma in ("see", "hear") and infinitive.dep == "xcomp") or (
            lemma == "make" and is_person(chain.subject)
        ):
            gone.append(infinitive.edge(0))  # "was made to wait" becomes "made her wait"
    last = max([anchor, *gone], key=lambda word: word.index)
    kept = [word for word in verb.sentence[verb.index + 1 : last.index + 1] if word not in gone]
    later = typed(word for word in kept if word.index > anchor.index)
    if doer.by and doer.by.neighbour(-1).lower == "," and any(w.lower == "," for w in kept):
        later.append(COMMA)
    return typed(word for word in kept if word.index <= anchor.index) + thing + later, last


def _before_object(chain: Chain, predicate: Predicate, is_light: bool) -> Word:
    """The verb, its particle, or a preposition left without an object: "was looked into"."""
    verb = predicate.verb
    particle = verb.neighbour(1)
    is_particle = (predicate.lemma(verb), particle.lower) in PARTICLES and not particle.child(
        "pobj"
    )
    for word in verb.sentence[verb.index + 1 + is_particle : verb.index + 4]:
        if word.lower == "by" or word.pos in ("PUNCT", "CCONJ") or word.is_verb:
            break
        is_preposition = word.dep == "prep" or (predicate.lemma(verb), word.lower) in PREPOSITIONAL
        if is_preposition and all(child.lower in ("by", "as") for child in word.children):
            if chain.clause.group.main.dep == "relcl" and chain.subject.tag[0] != "W":
                raise Declined(TANGLED)  # its object may be the noun that the clause describes
            if word.neighbour(1).pos in ("ADP", "PUNCT", "CCONJ", "ADV", "SCONJ", "PART"):
                return word
    is_particle = is_particle or particle.dep == "prt"
    has_object = predicate.dependents("dobj", "oprd")
    return particle if is_particle and not (is_light or has_object) else verb


def _is_wh_phrase(subject: Word, words: list[Word]) -> bool:
    partitive = len(words) > 2 and words[-2].lower == "of" and words[-1].tag in ("WDT", "WP")
    opens = words[0].tag[0] == "W" or (words[0].tag == "IN" and words[0].neighbour(1).tag[0] == "W")
    is_relative = subject.lower == "that" and subject.head.dep == "relcl"
    return not subject.is_verb and (opens or partitive or is_relative)


def _is_dummy(subject: Word, predicate: Predicate) -> bool:
    """As "it" is in "It was agreed that we would go"."""
    lemma = predicate.lemma(predicate.verb)
    clauses = ("ccomp", "xcomp") if lemma in DECIDING else ("ccomp",)
    return subject.lower == "it" and lemma != "tell" and bool(predicate.dependents(*clauses))
