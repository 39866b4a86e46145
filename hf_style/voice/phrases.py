"""The noun phrases that change places: where each ends, and its case and commas."""

from hf_style.english.noun_phrases import ends_in_aside, in_case, is_organisation, is_person
from hf_style.english.tokens import Word
from hf_style.text.spelling import word_set
from hf_style.voice.doers import TIMES
from hf_style.voice.layout import COMMA, TANGLED, Declined, Piece, between, typed
from hf_style.voice.predicates import Chain, Predicate, whole_phrase
from hf_style.voice.verbs import (
    DONE_FOR,
    DONE_IN_PLACE,
    GOVERNED,
    NAMING,
    NOUN_PREPOSITIONS,
    PLACING,
    REPORTING,
    TWO_OBJECTS,
)

MAX_SUBJECT_WORDS = 32
_OF_TIME = word_set("in on at during after before since until within by")
_OF_PLACE = word_set("in on at around near behind beside under along outside inside above below")
_RESULTS = word_set("dead short open free clear aside")
_CLOSERS = (",", ".", ":", "''", "-RRB-")
_DASHES = ("—", "–", "--", "-")


def new_subject(head: Word, predicate: Predicate) -> list[Word]:
    """The words of an object or a doer, less what is better left after the verb."""
    words = whole_phrase(head)
    if (
        words[0].tag == "JJ"
        and words[0].neighbour(1).tag in ("CD", "PRP$")
        and not predicate.passive
        and words[0].lower in _RESULTS
    ):
        words.pop(0)  # "shot dead five men"
    if ends_in_aside(words) and words[-1].neighbour(1).tag not in (*_CLOSERS, "CC"):
        raise Declined(TANGLED)  # an aside that no comma closes runs on further than it parses
    if _describes_noun(following := words[-1].neighbour(1), head, predicate):
        words += whole_phrase(following)
    for word in words[words.index(head) + 1 :]:
        is_break = word.lower in (":", ";", *_DASHES) and word.neighbour(-1).tag != "CD"
        if is_break or _tells_when(word, words) or _completes_verb(word, head, predicate):
            if (
                sum(other.lower in _DASHES for other in word.sentence[word.index :]) > 1
                and is_break
            ):
                raise Declined("The phrase that would move has an aside between dashes.")
            words = words[: words.index(word.edge(0))]
            break
    while words[-1].lower == ",":
        words.pop()
    if (words[-1].dep == "prep" and words[-1].children) or _is_cut_short(words, predicate):
        raise Declined(TANGLED)
    if len(words) > MAX_SUBJECT_WORDS:
        raise Declined(f"The new subject would be {len(words)} words long.")
    clauses = sum(
        word.is_verb and word.dep not in ("amod", "aux", "auxpass", "prep") for word in words
    )
    if clauses and len(words) > 24 and sum(word.lower == "," for word in words) > 1:
        raise Declined("The new subject would have too many parts to read well.")
    reports = predicate.lemma(predicate.verb) in REPORTING and not predicate.passive
    finite = sum(word.tag in ("VBD", "VBZ", "VBP", "MD") for word in words)
    has_clause = any(w.is_verb and w.dep not in ("amod", "pcomp") for w in words) or any(
        w.token.locked for w in words
    )
    is_said = (
        predicate.lemma(predicate.verb) in ("say", "confirm", "think", "believe") and has_clause
    )
    if reports and (
        is_said or finite > 1 or words[-1].neighbour(1).tag in ("VBD", "VBZ", "VBP", "MD", "VBN")
    ):
        raise Declined(TANGLED)  # a whole reported clause, read as a noun phrase
    compares = any(word.lower == "than" and word.neighbour(1).tag != "CD" for word in words[2:])
    if compares or words[-1].neighbour(1).lower == "than" != words[-1].lower:
        raise Declined('What follows "than" would be compared with something else.')
    return words


def _is_cut_short(words: list[Word], predicate: Predicate) -> bool:
    """Whether a bare noun follows, as "swell" does if "a huge water" is read as the phrase."""
    after = words[-1].neighbour(1)
    if after.tag[:2] != "NN" or after.entity in ("DATE", "TIME") or after.lemma in TIMES:
        return False
    takes_two = predicate.lemma(predicate.verb) in TWO_OBJECTS | NAMING | DONE_FOR
    is_complement = (
        after.lower == "home" or takes_two or bool({after.dep, after.head.dep} & {"oprd", "ccomp"})
    )
    return words[-1].tag != "PRP" and (predicate.passive or not is_complement)


def _describes_noun(word: Word, head: Word, predicate: Predicate) -> bool:
    """Whether a phrase that the analyser gave to the verb is better read with the noun before it.

    The analyser leans to the verb, and is often sure where either reading would do.
    """
    noun, lemma = word.child("pobj"), predicate.lemma(predicate.verb)
    if not noun or word.head not in predicate.verbs or word.edge(0) is not word:
        return False
    if noun.entity in ("DATE", "TIME") and word.lower != "for" or noun.lemma in TIMES:
        return False
    if head.tag[:2] != "NN" or head.entity == "PERSON" or (lemma, word.lower) in GOVERNED:
        return False
    if word.lower == "by":  # "a symphony by a Finn"
        return not predicate.passive and is_person(noun)
    if {(w.lemma, word.lower) for w in (head, word.neighbour(-1))} & NOUN_PREPOSITIONS:
        return word.lower != "in" or not noun.entity
    if word.lower not in _OF_PLACE or lemma in PLACING:
        return False
    if head.head.lower == "by":
        return word.head_probability < 0.6
    is_definite = "the" in (head.edge(0).lower, word.neighbour(-2).lower)
    is_place = noun.edge(0).lower == "the" and not noun.child("prep")
    is_done_there = lemma in DONE_IN_PLACE or (lemma, predicate.verb.neighbour(1).lower) == (
        "put",
        "out",
    )
    is_link = noun.token.locked and lemma not in ("post", "publish", "find", "see", "read", "get")
    return is_definite and (is_link or (is_place and is_done_there))


def _tells_when(word: Word, words: list[Word]) -> bool:
    """A date at the end of a phrase is the clause's, though it may parse as the noun's."""
    noun = word.child("pobj") if word.dep == "prep" and word.lower in _OF_TIME else None
    noun = word if word.dep == "npadvmod" else noun
    is_time = noun and (noun.entity in ("DATE", "TIME") or noun.lemma in TIMES)
    if noun is None or not (is_time or word.lower in ("during", "until", "after", "before")):
        return False
    above = [other for other in word.ancestors() if other in words]
    if any(other.is_verb or other.dep in ("conj", "appos") for other in above):
        return False
    ranked = any(other.tag == "JJS" or other.entity == "ORDINAL" for other in words)
    is_last = word.edge(-1).index >= words[-1].index and word.edge(0).index > word.head.index
    return is_last and not (ranked and noun.tag == "NNS")


def _completes_verb(word: Word, head: Word, predicate: Predicate) -> bool:
    """As "of" does in "accused the clerk of theft", though it may parse as the noun's."""
    if word.lower in ("toward", "towards") and word.head is not head:
        return word.dep == "prep" and not any(other.is_verb for other in between(head, word))
    is_direction = word.lower in ("into", "onto") and word.head is head
    if is_direction and (head.lemma, word.lower) not in NOUN_PREPOSITIONS:
        return word.dep == "prep" and word.head_probability < 0.95
    if word.dep != "prep" or (predicate.lemma(predicate.verb), word.lower) not in GOVERNED:
        return False
    if any(other.lower == word.lower for other in predicate.dependents()):
        return False
    if any(other.dep in ("relcl", "acl") for other in head.sentence[head.index : word.index]):
        return False
    later = [other for other in word.subtree() if other.lower == word.lower and other is not word]
    if word.lower in ("of", "from"):
        is_someone = is_person(word.head) or is_organisation(word.head)
        return bool(word.child("pcomp")) or (not later and (is_someone or word.lower == "from"))
    return not later


def moved(head: Word, words: list[Word], *, subject: bool) -> list[Piece]:
    """The phrase as a subject or else an object, closed by a comma if it ends in an aside."""
    if len(words) > 1 and words[-1].tag == "''" and words[-2].lower in (",", "."):
        raise Declined("A quotation that would move holds the sentence's own punctuation.")
    return typed(words, in_case(head, subject=subject)) + [COMMA] * ends_in_aside(words)


def old_subject(chain: Chain) -> tuple[list[Piece], list[Word]]:
    """The subject as an object, and the words that stay between a subject and its verb."""
    words, middle = chain.subject_parts()
    pieces = moved(chain.subject, words, subject=False)
    if words[-1].lower == "each" and len(words) > 1:
        raise Declined('"each" would be parted from the words that it goes with.')
    if len(middle) > 1 and middle[0].pos == "PUNCT" != middle[-1].pos:
        raise Declined(TANGLED)
    if len(middle) != 1 or middle[0].pos != "PUNCT":
        return pieces, middle
    if middle[0].lower != ",":
        raise Declined("The subject ends in an aside between dashes, which can't move with it.")
    is_closed = pieces[-1] == COMMA or all(word.lower != "," for word in words)
    return pieces + [COMMA] * (not is_closed), []


def comma_closes_aside(words: list[Word]) -> bool:
    """Whether a comma follows the phrase only to close its aside, and so leaves with it."""
    comma, following = words[-1].neighbour(1), words[-1].neighbour(2)
    goes_on = following.tag in ("IN", "TO") and following.dep != "mark"
    goes_on = goes_on and following.lower not in ("despite", "with", "although", "including")
    return comma.lower == "," and goes_on and ends_in_aside(words)
