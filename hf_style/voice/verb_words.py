"""Write a predicate's verbs in the other voice, with its tense, negation and adverbs."""

from typing import NamedTuple

from hf_style.english.grammar.agreement import Person
from hf_style.english.grammar.conjugation import Slot, contracted_negative, finite_form
from hf_style.english.grammar.senses import form_for_sense
from hf_style.english.inflection import past_participle, past_tense
from hf_style.english.noun_phrases import PERSONAL_PRONOUNS
from hf_style.english.tokens import Word
from hf_style.text.spelling import word_set
from hf_style.voice.layout import Declined, Piece, Turn, new, typed
from hf_style.voice.plan import Plan
from hf_style.voice.predicates import Predicate

# These follow the first auxiliary. Other adverbs in -ly tell how, and stay next to the verb.
_SENTENCE_ADVERBS = word_set(
    "probably certainly definitely surely possibly usually generally normally typically really "
    "recently previously currently finally eventually actually apparently reportedly allegedly "
    "occasionally frequently rarely hardly scarcely only simply merely originally initially lately "
    "subsequently consequently obviously evidently undoubtedly supposedly presumably likely "
    "ultimately historically traditionally nearly hopefully"
)
_CLITICS = {"am": "'m", "is": "'s", "are": "'re", "has": "'s", "have": "'ve", "had": "'d"}
_CLITICS |= {"will": "'ll", "would": "'d"}
_NOT_BEFORE_ACTIVE = word_set("well best better little much")


class Subject(NamedTuple):
    """The new subject. It has no pieces if the verb goes on sharing the one before."""

    pieces: list[Piece]
    person: Person
    follows: bool = False  # it stands after the first verb, as in a question

    @property
    def is_pronoun(self) -> bool:
        texts = [text or (word.text if word else "") for text, word in self.pieces]
        return len(texts) == 1 and texts[0].lower() in PERSONAL_PRONOUNS


def passive_verbs(
    predicate: Predicate, words: list[Word], subject: Subject, plan: Plan
) -> list[Piece]:
    """The subject with its verbs. `words` are the predicate's, without a question's subject."""
    auxiliaries, tag = predicate.auxiliaries, predicate.verbs[0].tag
    perfect = bool(auxiliaries) and auxiliaries[-1].norm in ("have", "has", "had")
    if tag == "VBG" and auxiliaries and auxiliaries[-1].lower in ("be", "been"):
        raise Declined(f'The passive would need "{auxiliaries[-1].lower} being", which is clumsy.')
    participles = {
        verb: _written(predicate, verb, "VBN", subject.person, plan)
        for verb in predicate.verbs
        if not (perfect and verb.forms.participle)  # "learnt" stays "learnt"
    }
    if not subject.pieces:
        return typed(words, participles)
    pieces = _shared(predicate) + typed(words, participles)
    if not auxiliaries or (len(auxiliaries) == 1 and predicate.group.lemma == "do"):
        be = finite_form("be", predicate.group.tense, subject.person)
        if auxiliaries:
            return _with_operator(predicate, pieces, be, subject, plan)
        return (
            new(be) + subject.pieces + pieces
            if subject.follows
            else subject.pieces + new(be) + pieces
        )
    place = next(i for i, piece in enumerate(pieces) if piece.word is predicate.verbs[0])
    while _tells_how(pieces[place - 1].word, pieces[place].word):
        place -= 1
    pieces.insert(place, Piece("being" if tag == "VBG" else "been" if perfect else "be"))
    return _with_operator(predicate, pieces, _agreeing(predicate, subject), subject, plan)


def active_verbs(
    predicate: Predicate, words: list[Word], subject: Subject, plan: Plan
) -> list[Piece]:
    """The subject with its verbs. `words` are the predicate's, without a question's subject."""
    be, group = predicate.auxiliaries[-1], predicate.group
    if (adverb := predicate.verbs[0].neighbour(-1).lower) in _NOT_BEFORE_ACTIVE:
        raise Declined(f'"{adverb}" can\'t stand before an active verb.')
    negatives = (w for w in words if w.lower in ("not", "n't") and w.neighbour(1).lower != "only")
    negative = next(negatives, None)
    needs_do = be is group.finite and bool(negative or subject.follows)
    if be is group.finite:
        tag = "VB" if needs_do else group.tense
    else:
        tag = "VBG" if be.tag == "VBG" else "VBN" if be.tag in ("VBN", "VBD") else "VB"
    verbs = [] if tag == "VBN" else predicate.verbs
    pieces = typed(words, {v: _written(predicate, v, tag, subject.person, plan) for v in verbs})
    if predicate.shared and not subject.pieces:
        return pieces
    pieces = _shared(predicate) + pieces
    without_be = [piece for piece in pieces if piece.word is not be]
    if be is not group.finite:
        return _with_operator(predicate, without_be, _agreeing(predicate, subject), subject, plan)
    if needs_do:
        do = finite_form("do", group.tense, subject.person)
        if subject.follows or negative is be.neighbour(1):
            return _with_operator(predicate, pieces, do, subject, plan)
        without_be.insert(without_be.index(Piece(None, negative)), Piece(do, be))  # "also did not"
    return subject.pieces + without_be


def with_own_subject(predicate: Predicate, pronoun: str) -> Turn:
    """For a verb that keeps its voice, after the one whose subject it shared has lost that."""
    auxiliaries = [Piece(piece.text) for piece in _shared(predicate)]
    first = predicate.first
    return Turn(first, first, new(pronoun) + auxiliaries + typed([first]))


def _shared(predicate: Predicate) -> list[Piece]:
    return [Piece(word.norm, word) for word in predicate.auxiliaries if predicate.shared]


def _written(predicate: Predicate, verb: Word, tag: str, person: Person, plan: Plan) -> str:
    lemma, british = predicate.lemma(verb), plan.sentence.british
    is_regular = past_tense(lemma, british) == past_participle(lemma, british)
    if is_regular and tag in ("past", "VBN") and verb.forms.past == verb.forms.participle == lemma:
        return verb.text  # the writer's "spelt" or "labelled"
    slot = Slot(lemma, tag)
    return form_for_sense(verb, slot, slot.written(person, british))


def _tells_how(word: Word | None, following: Word | None) -> bool:
    if word is None or not word.tag.startswith("RB"):
        return False
    if following and word.head is following and following.tag == "RB":
        return True  # "very carefully"
    return word.lower.endswith(("ly", "further")) and word.lower not in _SENTENCE_ADVERBS


def _agreeing(predicate: Predicate, subject: Subject) -> str:
    """The first auxiliary, for the new subject."""
    group = predicate.group
    if group.is_modal:
        return group.form.modal or group.lemma
    return finite_form(group.lemma, group.tense, subject.person)


def _with_operator(
    predicate: Predicate, pieces: list[Piece], operator: str, subject: Subject, plan: Plan
) -> list[Piece]:
    """Write `operator` in place of the finite verb, contracted as that was where English allows."""
    finite = predicate.group.finite
    place = next(index for index, piece in enumerate(pieces) if piece.word is finite)
    end, following = place + 1, pieces[place + 1].word
    text, mark = operator, plan.sentence.apostrophe
    may_lean = subject.is_pronoun and not (subject.follows or place or predicate.shared)
    if following and following.lower == "n't":
        end, mark = end + 1, following.text[1:-1].strip()
        leans = operator == "am" and may_lean
        text = "'m not" if leans else contracted_negative(operator, subject.follows)
    elif following and following.start == finite.end and following.lower == "not":
        end, text = end + 1, "cannot"
    elif finite.text[0] in "'’" and may_lean and operator in _CLITICS:
        text, mark = _CLITICS[operator], finite.text[0]
    first = [*pieces[:place], Piece(text.replace("'", mark), None if predicate.shared else finite)]
    repeated = predicate.auxiliaries if predicate.shared else []
    rest = [Piece(piece.text) if piece.word in repeated else piece for piece in pieces[end:]]
    return first + subject.pieces + rest if subject.follows else subject.pieces + first + rest
