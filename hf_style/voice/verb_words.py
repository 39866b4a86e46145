"""Write a predicate's verbs in the other voice, with its tense, negation and adverbs."""

from typing import NamedTuple

from hf_style.core.sentence import Sentence
from hf_style.english.grammar.agreement import Person
from hf_style.english.grammar.conjugation import Slot, contracted_negative, finite_form
from hf_style.english.grammar.senses import form_for_sense
from hf_style.english.tokens import Word
from hf_style.text.spelling import word_set
from hf_style.voice.layout import Declined, Piece, new, typed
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


class Verbs(NamedTuple):
    """A question's subject goes between the two parts."""

    operator: list[Piece]
    rest: list[Piece]

    @property
    def pieces(self) -> list[Piece]:
        return self.operator + self.rest


class Subject(NamedTuple):
    """What the verbs need to know about their new subject."""

    person: Person
    is_pronoun: bool = False
    follows: bool = False  # it stands after the first verb, as in a question


def passive_verbs(
    predicate: Predicate, words: list[Word], subject: Subject, sentence: Sentence
) -> Verbs:
    """`words` are the predicate's, without a question's subject."""
    auxiliaries, tag = predicate.auxiliaries, predicate.verbs[0].tag
    perfect = bool(auxiliaries) and auxiliaries[-1].norm in ("have", "has", "had")
    if tag == "VBG" and auxiliaries and auxiliaries[-1].lower in ("be", "been"):
        raise Declined(f'The passive would need "{auxiliaries[-1].lower} being", which is clumsy.')
    participles = {
        verb: _written(predicate, verb, "VBN", subject.person, sentence)
        for verb in predicate.verbs
        if not (perfect and verb.forms.participle)  # "learnt" stays "learnt"
    }
    pieces = _shared(predicate) + typed(words, participles)
    if not auxiliaries or (len(auxiliaries) == 1 and predicate.group.lemma == "do"):
        be = finite_form("be", predicate.group.tense, subject.person)
        if not auxiliaries:
            return Verbs(new(be), pieces)
        return _with_operator(predicate, pieces, be, subject, sentence)
    place = next(i for i, piece in enumerate(pieces) if piece.word is predicate.verbs[0])
    while _tells_how(pieces[place - 1].word, pieces[place].word):
        place -= 1
    pieces.insert(place, Piece("being" if tag == "VBG" else "been" if perfect else "be"))
    return _with_operator(predicate, pieces, _agreeing(predicate, subject), subject, sentence)


def active_verbs(
    predicate: Predicate,
    words: list[Word],
    subject: Subject,
    sentence: Sentence,
    *,
    bare: bool = False,
) -> Verbs:
    """With `bare`, the predicate goes on sharing the auxiliaries of the one before."""
    be, group = predicate.auxiliaries[-1], predicate.group
    if predicate.verbs[0].neighbour(-1).lower in _NOT_BEFORE_ACTIVE:
        adverb = predicate.verbs[0].neighbour(-1).lower
        raise Declined(f'"{adverb}" can\'t stand before an active verb.')
    negative = next((word for word in words if word.lower in ("not", "n't")), None)
    if negative and negative.neighbour(1).lower == "only":
        negative = None
    needs_do = be is group.finite and bool(negative or subject.follows)
    if be is group.finite:
        tag = "VB" if needs_do else group.tense
    else:
        tag = "VBG" if be.tag == "VBG" else "VBN" if be.tag in ("VBN", "VBD") else "VB"
    forms = {
        verb: _written(predicate, verb, tag, subject.person, sentence)
        for verb in predicate.verbs
        if tag != "VBN"
    }
    pieces = ([] if bare else _shared(predicate)) + typed(words, forms)
    if bare:
        return Verbs([], pieces)
    if needs_do:
        do = finite_form("do", group.tense, subject.person)
        if negative and negative is not be.neighbour(1) and not subject.follows:
            pieces = [piece for piece in pieces if piece.word is not be]  # "also did not see"
            pieces.insert(pieces.index(Piece(None, negative)), Piece(do, be))
            return Verbs([], pieces)
        return _with_operator(predicate, pieces, do, subject, sentence)
    pieces = [piece for piece in pieces if piece.word is not be]
    if be is group.finite:
        return Verbs([], pieces)
    return _with_operator(predicate, pieces, _agreeing(predicate, subject), subject, sentence)


def repeated_auxiliaries(predicate: Predicate) -> list[Piece]:
    """Those that a verb shared, for when it gets a subject of its own."""
    return [Piece(piece.text) for piece in _shared(predicate)]


def _shared(predicate: Predicate) -> list[Piece]:
    if not predicate.shared:
        return []
    return [Piece(word.norm, word) for word in predicate.auxiliaries]


def _written(predicate: Predicate, verb: Word, tag: str, person: Person, sentence: Sentence) -> str:
    slot = Slot(predicate.lemma(verb), tag)
    if {tag, verb.tag} <= {"past", "VBD", "VBN"} and verb.forms.past == verb.forms.participle:
        regular = slot.written(person, sentence.british)
        if verb.forms.past and regular == Slot(
            slot.lemma, "past" if tag == "VBN" else "VBN"
        ).written(person, sentence.british):
            return verb.text  # the writer's "spelt" or "labelled"
    return form_for_sense(verb, slot, slot.written(person, sentence.british))


def _tells_how(word: Word | None, following: Word | None) -> bool:
    if word is None or not word.tag.startswith("RB"):
        return False
    if following and word.head is following and following.tag == "RB":
        return True  # "very carefully"
    return (
        word.lower.endswith("ly") and word.lower not in _SENTENCE_ADVERBS or word.lower == "further"
    )


def _agreeing(predicate: Predicate, subject: Subject) -> str:
    """The first auxiliary, for the new subject."""
    group = predicate.group
    if group.is_modal:
        return group.form.modal or group.lemma
    return finite_form(group.lemma, group.tense, subject.person)


def _with_operator(
    predicate: Predicate, pieces: list[Piece], operator: str, subject: Subject, sentence: Sentence
) -> Verbs:
    """Write `operator` in place of the finite verb, contracted as that was where English allows."""
    finite = predicate.group.finite
    place = next(index for index, piece in enumerate(pieces) if piece.word is finite)
    end, following = place + 1, pieces[place + 1].word
    text, mark = operator, sentence.apostrophe
    if following and following.lower == "n't":
        end, mark = end + 1, following.text[1:-1].strip()
        text = contracted_negative(operator, subject.follows)
        if operator == "am" and not subject.follows and not place:
            text = "'m not"
    elif following and following.start == finite.end and following.lower == "not":
        end, text = end + 1, "cannot"
    elif (
        finite.text[0] in "'’" and subject.is_pronoun and not (subject.follows or predicate.shared)
    ):
        is_same_verb = predicate.group.lemma != "be" or operator in ("am", "is", "are")
        if operator in _CLITICS and is_same_verb:
            text, mark = _CLITICS[operator], finite.text[0]
    source = None if predicate.shared else finite
    rest = [
        Piece(p.text) if p.word in predicate.auxiliaries and predicate.shared else p
        for p in pieces[end:]
    ]
    return Verbs([*pieces[:place], Piece(text.replace("'", mark), source)], rest)
