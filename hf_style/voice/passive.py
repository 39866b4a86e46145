"""To the passive: each main clause with an object turns."""

from dataclasses import dataclass
from itertools import pairwise

from hf_style.english.grammar.agreement import Person
from hf_style.english.grammar.clauses import Kind
from hf_style.english.noun_phrases import OBJECT_FORMS, person_as_subject, pronoun_for
from hf_style.english.tokens import Word
from hf_style.text.spelling import word_set
from hf_style.voice.layout import COMMA, TANGLED, Declined, Piece, Turn, between, joined, new, typed
from hf_style.voice.objects import Object, find_object
from hf_style.voice.obstacles import NO_PRONOUN, check_clause, check_scope, refers_back
from hf_style.voice.phrases import comma_closes_aside, moved, new_subject, old_subject
from hf_style.voice.plan import Plan
from hf_style.voice.predicates import Chain, Predicate, whole_phrase
from hf_style.voice.verb_words import Subject, passive_verbs, with_own_subject
from hf_style.voice.verbs import NAMING, NEED_A_PHRASE

_SHORT = 7  # words that may stand between the verb and its by-phrase
_PART_OF_THE_VERB = word_set(
    "home away back aside apart close together forward there here open inside outside upstairs "
    "downstairs abroad ashore seriously lightly badly well hard"
)
_GOALS = word_set("to into onto as on under")
_OF_TIME = word_set("after before during since until")
_ADJUNCTS = word_set("prep dative advmod npadvmod")
_THIRD_PERSON = word_set("he him his she her it its they them their")


@dataclass
class _Clause:
    chain: Chain
    predicate: Predicate
    object: Object
    by_phrase: list[Piece]  # empty if the doer is left out, or named by a later verb
    same_object: bool = False  # "peeled the eggs and boiled them" needs no second subject

    @property
    def is_first(self) -> bool:
        return self.predicate is self.chain.predicates[0]


def turn_to_passive(chain: Chain, agent: str, plan: Plan) -> None:
    if not _is_main(chain):
        return
    objects = {p: found for p in chain.predicates if (found := find_object(chain, p))}
    if not objects:
        return
    words, _ = chain.subject_parts()
    unsaid = "".join(word.lower for word in words) == agent.lower().replace(" ", "")
    _check_subject(chain.subject, unsaid)
    plan.rely_on_chain(chain)
    by_phrase = [] if unsaid else new("by") + old_subject(chain)[0]
    for predicate in objects:
        check_clause(chain, predicate, supplied=unsaid)
    clauses = [_Clause(chain, predicate, found, []) for predicate, found in objects.items()]
    for before, clause in pairwise(clauses):
        clause.same_object = _repeats_object(before, clause)
    one_object = all(clause.same_object for clause in clauses[1:])
    all_turn = len(objects) == len(chain.predicates)
    if all_turn and (unsaid or one_object or _share_by_phrase(chain, objects)):
        clauses[-1].by_phrase = by_phrase
        plan.turns.append(joined([_turn(clause, plan) for clause in clauses]))
    else:
        _turn_apart(chain, objects, by_phrase, plan)


def _turn_apart(
    chain: Chain, objects: dict[Predicate, Object], by_phrase: list[Piece], plan: Plan
) -> None:
    """The subject is named with its first verb, and a pronoun repeats it for the others."""
    rivals: set[str | None] = set()

    def pronoun() -> str:
        found = pronoun_for(chain.subject, chain.clause.group.person, plan.sentence)
        if found is None or (found in rivals and found not in ("I", "we", "you")):
            raise Declined(NO_PRONOUN)
        return found

    previous = None
    for predicate in chain.predicates:
        if found := objects.get(predicate):
            if previous and by_phrase:
                by_phrase = new("by", OBJECT_FORMS.get(pronoun().lower(), pronoun()))
            plan.turns.append(_turn(_Clause(chain, predicate, found, by_phrase), plan))
            rivals.add(pronoun_for(found.head, person_as_subject(found.head), plan.sentence))
        elif previous in objects:
            plan.turns.append(with_own_subject(predicate, pronoun()))
        previous = predicate


def _is_main(chain: Chain) -> bool:
    openers = chain.clause.group.main.children_with("mark")
    is_subordinate = any(word.lower not in ("so", "for") for word in openers)
    return chain.clause.kind is Kind.MAIN and not is_subordinate and chain.subject.dep != "expl"


def _share_by_phrase(chain: Chain, objects: dict[Predicate, Object]) -> bool:
    """As in "The lid was lifted and the box was emptied by Ann"."""
    *earlier, _ = chain.predicates
    starts = [predicate.first for predicate in chain.predicates[1:]]
    if any(word.neighbour(-1).lower not in ("and", ",") or word.lower == "also" for word in starts):
        return False
    later = (word for p in earlier for word in p.dependents() if word is not objects[p].head)
    return all(word.dep in ("prt", "cc", "conj", "punct") for word in later)


def _repeats_object(before: _Clause, clause: _Clause) -> bool:
    pronoun = "them" if person_as_subject(before.object.head) is Person.PLURAL else "it"
    is_bare = clause.predicate.shared or not (
        clause.predicate.auxiliaries or before.predicate.auxiliaries
    )
    return is_bare and clause.object.head.lower == pronoun and not clause.object.head.children


def _check_subject(subject: Word, unsaid: bool) -> None:
    if subject.is_verb and (subject.tag != "VBG" or subject.child("nsubj")):
        raise Declined('The subject is a clause, which can\'t follow "by".')
    if subject.lower == "one" and not subject.children and not unsaid:
        raise Declined('"One" means anyone here, so it can\'t follow "by". Name it as the agent.')


def _turn(clause: _Clause, plan: Plan) -> Turn:
    chain, predicate, head = clause.chain, clause.predicate, clause.object.head
    old, _ = chain.subject_parts()
    is_asked = head.index < predicate.verb.index  # "What did she write?"
    promoted = whole_phrase(head) if is_asked else new_subject(head, predicate)
    check_scope(old, promoted, predicate)
    _weigh(clause, promoted, plan)

    middle = old_subject(chain)[1] if clause.is_first else []
    adjunct = middle if middle and middle[0].lower != "," else []  # "on Monday passed"
    if adjunct and (adjunct[0].tag != "IN" and not adjunct[-1].entity or _has_verb(adjunct)):
        raise Declined(TANGLED)
    front = moved(head, promoted, subject=True) + typed(middle[len(adjunct) :])
    asks_who = clause.is_first and chain.is_question and not chain.inverted and old[0].tag[0] == "W"
    person = Person.THIRD if head.tag == "WP" else person_as_subject(head)
    front = [] if clause.same_object else front
    subject = Subject(front, person, follows=asks_who or (chain.inverted and not is_asked))
    pieces = passive_verbs(predicate, [w for w in predicate.words if w not in old], subject, plan)

    after, last = _after_verb(clause, promoted)
    by = clause.by_phrase + typed(adjunct) + new("to") * clause.object.needs_to
    if asks_who and chain.subject.lower == "who":
        pieces = by + pieces + after
    elif asks_who:
        pieces = by[1:] + pieces + after + by[:1]
    else:
        pieces += after + by
    first = old[0] if clause.is_first and not chain.inverted else predicate.first
    if is_asked and promoted[-1].neighbour(1) is not first:
        raise Declined(TANGLED)
    if last is promoted[-1] and comma_closes_aside(promoted):
        last = last.neighbour(1)
    return Turn(promoted[0] if is_asked else first, last, pieces)


def _weigh(clause: _Clause, promoted: list[Word], plan: Plan) -> None:
    chain = clause.chain
    head = clause.object.head
    # Of two objects, the first leads whichever the analyser calls indirect.
    has_two = len(clause.predicate.dependents("dobj", "dative")) > 1
    (plan.rely_on_head if has_two else plan.rely_on)(head)
    plan.rely_on_end(promoted)
    if clause.is_first and (word := refers_back(chain, promoted)):
        # A reader takes an opening "his" for someone named earlier, and "its" less readily.
        earlier = plan.sentence.neighbour(-1)
        is_known = earlier is not None and chain.subject.text in earlier.text
        is_clear = (is_known or word.lower in ("its", "their")) and word.neighbour(1).lower != "own"
        reason = f'"{word.text}" would come before the one that it refers to.'
        plan.doubt(0.7 if is_clear else 0.4, reason)


def _after_verb(clause: _Clause, promoted: list[Word]) -> tuple[list[Piece], Word]:
    """What stays between the verb and its by-phrase, and the last typed word that the turn uses."""
    verb, found = clause.predicate.verb, clause.object
    last = _end_of_complements(clause, promoted)
    if found.complement and found.complement.index <= promoted[-1].index:
        raise Declined(TANGLED)
    tail = _short_tail(clause.predicate, last)
    is_goal = tail and tail[0].lower in _GOALS and tail[-1].entity not in ("DATE", "TIME")
    doer = [piece.word for piece in clause.by_phrase if piece.word]
    is_heavy = _has_verb(doer) or COMMA in clause.by_phrase
    if tail and (is_heavy or (is_goal and len(tail) <= _SHORT)):
        last = tail[-1]
    needs_more = clause.predicate.lemma(verb) in NEED_A_PHRASE
    if (
        needs_more
        and not clause.predicate.dependents("prt")
        and promoted[-1].neighbour(1).pos == "PUNCT"
    ):
        raise Declined(TANGLED)  # the object has swallowed the "on the shelf" of "put"
    stays = [w for w in verb.sentence[verb.index + 1 : last.index + 1] if w not in promoted]
    pieces = typed(stays)
    if found.recipient:
        pieces.insert(stays.index(found.recipient.edge(0)), Piece(found.preposition))
    is_parted = any(word.tag in (",", "CC") for word in (*between(verb, promoted[0]), *stays[:1]))
    is_named = clause.predicate.lemma(verb) in NAMING and last.neighbour(1).tag in ("DT", "NNP")
    if is_parted or (is_named and not last.neighbour(1).entity):
        raise Declined(TANGLED)
    return pieces, last


def _end_of_complements(clause: _Clause, promoted: list[Word]) -> Word:
    """The verb isn't whole without these: "was given a medal", "was taken home"."""
    last, complement = clause.predicate.verb, clause.object.complement
    last = promoted[-1] if promoted[-1].index > last.index else last
    if complement and not complement.is_verb:
        last = _end(complement)
    for word in clause.predicate.dependents():
        completes = word.dep in ("prt", "oprd", "acomp", "dobj") or word.lower in _PART_OF_THE_VERB
        is_next = word.edge(0) is last.neighbour(1)
        is_later = word.dep in ("oprd", "acomp") and word.index > last.index
        if (is_next or is_later) and completes and not word.is_verb:
            last = _end(word)
    return last


def _short_tail(predicate: Predicate, last: Word) -> list[Word]:
    """The plain phrases from `last` to the end of the clause, which a by-phrase could follow."""
    end = last
    for word in predicate.dependents(*_ADJUNCTS):
        if word.edge(0) is end.neighbour(1):
            end = word.edge(-1)
    tail = end.sentence[last.index + 1 : end.index + 1]
    ends_clause = end.neighbour(1).tag in (".", ",", ":") and end.neighbour(2).tag != "''"
    is_plain = not any(w.is_verb or w.pos == "PUNCT" or w.lower in _THIRD_PERSON for w in tail)
    return tail if ends_clause and is_plain else []


def _end(complement: Word) -> Word:
    """Its last word, short of any aside or time."""
    words = whole_phrase(complement)
    later = between(complement, words[-1])
    if any(word.tag == "CC" for word in later) and not _has_verb(later):
        return words[-1]  # its commas are a list's
    ends = (w for w in later if w.tag in (",", ":") or (w.dep == "prep" and w.lower in _OF_TIME))
    return next((word.neighbour(-1) for word in ends), words[-1])


def _has_verb(words: list[Word]) -> bool:
    return any(word.is_verb and word.dep != "amod" for word in words)
