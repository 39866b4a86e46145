"""To the active: each passive clause with a doer turns."""

from typing import NamedTuple

from hf_style.core.sentence import Sentence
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
from hf_style.voice import verbs as lexicon
from hf_style.voice.doers import find_doer
from hf_style.voice.layout import TANGLED, Declined, Piece, Turn, new, typed
from hf_style.voice.obstacles import check_clause, check_later_phrases, check_scope
from hf_style.voice.phrases import Plan, moved, moved_subject, new_subject
from hf_style.voice.predicates import Chain, Predicate, whole_phrase
from hf_style.voice.verb_words import Subject, active_verbs, repeated_auxiliaries

NO_PRONOUN = "The subject has another verb, and no pronoun would clearly stand for it there."
_DEMONSTRATIVES = word_set("this that these those")


class Agent(NamedTuple):
    """The doer that goes without saying."""

    text: str
    person: Person


class _Doer(NamedTuple):
    pieces: list[Piece]
    person: Person
    by: Word | None = None  # None if it is supplied
    words: tuple[Word, ...] = ()


def turn_to_active(chain: Chain, sentence: Sentence, agent: Agent | None, plan: Plan) -> None:
    doers = {p: doer for p in chain.predicates if (doer := _doer(chain, p, agent, plan))}
    if not doers:
        return
    if chain.subject.dep == "expl" or chain.subject.is_verb and chain.subject.tag != "VBG":
        raise Declined("The subject isn't a noun phrase, so it can't become the object.")
    plan.rely_on(chain.subject)
    previous: Predicate | None = None
    for predicate in chain.predicates:
        doer = doers.get(predicate)
        if doer:
            check_clause(chain, predicate, supplied=doer.by is None)
            check_later_phrases(predicate, supplied=doer.by is None)
        if previous is None:
            if doer:
                _turn_first(chain, predicate, doer, sentence, plan)
        elif doer or previous in doers:
            _turn_later(chain, predicate, doer, doers.get(previous), sentence, plan)
        previous = predicate


def _doer(chain: Chain, predicate: Predicate, agent: Agent | None, plan: Plan) -> _Doer | None:
    if not predicate.passive:
        return None
    if asked := _asked_doer(chain, predicate):
        return asked
    if found := find_doer(predicate):
        by, certainty = found
        head = by.children_with("pobj")[0]
        if by.child("conj") or len(by.children_with("pobj")) > 1 or by.edge(0) is not by:
            raise Declined("There is more to the by-phrase than one doer.")
        words = new_subject(head)
        plan.doubt(certainty, f'"by {head.text}" may not name the doer.')
        plan.doubt(by.head_probability, "It isn't certain what the by-phrase belongs to.")
        plan.rely_on(head)
        plan.rely_on_end(words)
        return _Doer(moved(head, words, subject=True), person_as_subject(head), by, tuple(words))
    is_same = agent and agent.text.lower() == " ".join(w.lower for w in phrase_words(chain.subject))
    # "We were told" has some other doer than "we".
    if agent and not is_same and predicate.is_action_passive:
        return _Doer(new(agent.text), agent.person)
    return None


def _asked_doer(chain: Chain, predicate: Predicate) -> _Doer | None:
    """As in "By whom was it sent?" and "Who was it sent by?"."""
    finite = predicate.group.finite
    by = next((word for word in predicate.verb.children if word.lower == "by"), None)
    if not (by and chain.inverted and predicate is chain.predicates[0]):
        return None
    words = [word for word in finite.sentence[: finite.index] if word is not by]
    if (
        not words
        or words[0].tag not in ("WP", "WDT", "WP$")
        or any(w.lemma in ("time", "date") for w in words)
    ):
        return None
    if by.index > finite.index and any(word.index > by.index for word in by.children):
        return None
    head = words[-1]
    person = Person.PLURAL if head.tag == "NNS" else Person.THIRD
    return _Doer(typed(words, in_case(head, subject=True)), person, by, tuple(words))


def _turn_first(
    chain: Chain, predicate: Predicate, doer: _Doer, sentence: Sentence, plan: Plan
) -> None:
    old, middle = chain.subject_parts()
    subject = chain.subject
    check_scope(old, list(doer.words), predicate)
    is_asked = bool(doer.words) and doer.words[0].index < subject.index
    leads = _is_wh_phrase(subject, old)  # "that", "which book": it stays in front, as the object
    inverted = (chain.inverted and not is_asked) or (leads and chain.is_question)
    thing, middle = moved_subject(subject, old, middle)
    if middle and middle[0].lower != ",":
        raise Declined(TANGLED)
    is_pronoun = (
        len(doer.pieces) == 1
        and (doer.pieces[0].text or doer.words[0].lower).lower() in PERSONAL_PRONOUNS
    )
    words = [word for word in predicate.words if word not in old]
    verbs = active_verbs(
        predicate, words, Subject(doer.person, is_pronoun and not middle, inverted), sentence
    )
    front = doer.pieces + typed(middle)
    pieces = verbs.operator + front + verbs.rest if inverted else front + verbs.pieces
    if leads:
        pieces = (typed(old) if chain.is_question else thing) + pieces
    if leads or _is_dummy(subject, predicate):
        thing = []
    if doer.by and doer.by.index < subject.index or is_asked:
        first = subject.sentence[0]
    else:
        first = predicate.first if chain.inverted else old[0]
    light = len(old) == 1 and subject.lower in PERSONAL_PRONOUNS | _DEMONSTRATIVES
    after, last = _after_verb(chain, predicate, doer, thing, light)
    plan.turns.append(Turn(first, last, pieces + after))


def _turn_later(
    chain: Chain,
    predicate: Predicate,
    doer: _Doer | None,
    before: _Doer | None,
    sentence: Sentence,
    plan: Plan,
) -> None:
    """A verb that shared the subject now needs a pronoun for it: "and we dried them"."""
    subject = chain.subject
    if predicate.first.neighbour(-1).tag not in ("CC", ","):
        raise Declined(TANGLED)
    if _is_wh_phrase(subject, whole_phrase(subject)):
        raise Declined("Several verbs share a relative pronoun, which would have two roles.")
    pronoun = pronoun_for(subject, chain.clause.group.person)
    if pronoun is None or _is_dummy(subject, chain.predicates[0]):
        raise Declined(NO_PRONOUN)
    if doer is None:
        assert before
        head = next((word for word in before.words if word.head is before.by), None)
        if head and pronoun == (pronoun_for(head, before.person) or "he") and pronoun != "it":
            raise Declined(NO_PRONOUN)
        pieces = new(pronoun) + repeated_auxiliaries(predicate) + typed([predicate.first])
        plan.turns.append(Turn(predicate.first, predicate.first, pieces))
        return
    same_doer = before is not None and before.by is None and doer.by is None
    verbs = active_verbs(
        predicate,
        predicate.words,
        Subject(doer.person),
        sentence,
        bare=same_doer and predicate.shared,
    )
    thing = new(OBJECT_FORMS.get(pronoun.lower(), pronoun))
    after, last = _after_verb(chain, predicate, doer, thing, light=True)
    plan.turns.append(
        Turn(predicate.first, last, ([] if same_doer else doer.pieces) + verbs.pieces + after)
    )


def _after_verb(
    chain: Chain, predicate: Predicate, doer: _Doer, thing: list[Piece], light: bool
) -> tuple[list[Piece], Word]:
    """What follows the verb, with the object in and the by-phrase out, and the last word used."""
    verb = predicate.verb
    anchor = _object_follows(chain, predicate, light)
    last = anchor
    gone = {doer.by, *doer.words}
    if doer.by and doer.by.index > verb.index:
        last = max(last, doer.by, *doer.words, key=lambda word: word.index)
        following = last.neighbour(1)
        closed_aside = doer.pieces[-1].text == "," and last.neighbour(2).tag in ("IN", "TO")
        if following.lower == "," and (
            doer.by.neighbour(-1).lower == "," or closed_aside and last.neighbour(2).dep != "mark"
        ):
            gone.add(last := following)
        if doer.by.neighbour(-1).lower == ",":
            gone.add(doer.by.neighbour(-1))
        if doer.by.neighbour(-1).lower in (
            "not",
            "only",
            "mainly",
            "mostly",
            "largely",
            "either",
            "both",
            "first",
            "primarily",
            "and",
            "but",
        ):
            raise Declined(
                f"{doer.by.neighbour(-1).text!r} belongs to the by-phrase, and can't move with it."
            )
    if predicate.lemma(verb) in ("make", "see", "hear") and (infinitive := verb.child("xcomp")):
        to = infinitive.edge(0)
        if (
            to.tag == "TO"
            and (verb.lower != "made" or is_person(chain.subject))
            and infinitive.lemma != "be"
        ):
            if to.index > last.index and to is not last.neighbour(1):
                raise Declined(TANGLED)
            gone.add(to)
            last = max(last, to, key=lambda word: word.index)
    words = verb.sentence[verb.index + 1 : last.index + 1]
    before = [word for word in words if word.index <= anchor.index and word not in gone]
    after = [word for word in words if word.index > anchor.index and word not in gone]
    return typed(before) + thing + typed(after), last


def _object_follows(chain: Chain, predicate: Predicate, light: bool) -> Word:
    """The verb, its particle, or a preposition left without an object: "was looked into"."""
    verb = anchor = predicate.verb
    for word in verb.sentence[verb.index + 1 : verb.index + 4]:
        if word.lower == "by" or word.pos in ("PUNCT", "CCONJ") or word.is_verb:
            break
        is_stranded = word.tag in ("IN", "TO", "RP") and word.dep == "prep" and not word.children
        if (
            is_stranded
            or (predicate.lemma(verb), word.lower) in lexicon.PREPOSITIONAL
            and not word.children
        ):
            if chain.clause.group.main.dep == "relcl" and chain.subject.tag[0] != "W":
                raise Declined(TANGLED)
            return word
        if word.dep == "prt" and word is verb.neighbour(1) and not light:
            anchor = word
    if anchor is not verb and any(w.dep in ("dobj", "oprd") for w in predicate.dependents()):
        return verb
    return anchor


def _is_wh_phrase(subject: Word, words: list[Word]) -> bool:
    if subject.is_verb:
        return False
    partitive = len(words) > 2 and words[-2].lower == "of" and words[-1].tag in ("WDT", "WP")
    return (
        words[0].tag[0] == "W"
        or partitive
        or subject.lower == "that"
        and subject.head.dep == "relcl"
    )


def _is_dummy(subject: Word, predicate: Predicate) -> bool:
    """As "it" is in "It was agreed that we would go"."""
    if subject.lower != "it":
        return False
    if predicate.lemma(predicate.verb) in ("decide", "agree", "resolve", "plan", "propose", "hope"):
        return bool(predicate.dependents("ccomp", "xcomp"))
    return bool(predicate.dependents("ccomp")) and predicate.lemma(predicate.verb) != "tell"
