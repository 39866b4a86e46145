"""Where a phrase after the verb ends, and how sure the analyser is of that."""

from dataclasses import dataclass, field

from hf_style.english.noun_phrases import ends_in_aside, in_case
from hf_style.english.tokens import Word
from hf_style.text.spelling import word_set
from hf_style.voice.doers import TIMES
from hf_style.voice.layout import COMMA, Declined, Piece, Turn, typed
from hf_style.voice.predicates import whole_phrase

MAX_SUBJECT_WORDS = 32
_OF_TIME = word_set("in on at during after before since until within by")
_DASHES = ("—", "–", "--", "-")


@dataclass
class Plan:
    """The turns of one sentence, and the least certain thing that they rest on."""

    turns: list[Turn] = field(default_factory=list)
    confidence: float = 1.0
    reason: str = ""

    def doubt(self, confidence: float, reason: str) -> None:
        if confidence < self.confidence:
            self.confidence, self.reason = confidence, reason

    def rely_on(self, *words: Word) -> None:
        """The rewrite is right only if these words have the roles that the analyser gave them."""
        for word in words:
            reason = f"The role of {word.text!r} in the sentence isn't certain."
            self.doubt(min(word.head_probability, word.dep_probability), reason)

    def rely_on_end(self, words: list[Word]) -> None:
        """What hangs on a phrase's right edge, or just past it, may belong on the other side."""
        after = words[-1].neighbour(1)
        after = after.neighbour(1) if after.lower == "," else after
        outside = [word for word in (after, *after.ancestors()) if word.edge(0) is after][-1:]
        inside = [word for word in (words[-1], *words[-1].ancestors()) if word.head in words]
        for word in (*inside, *outside):
            if word.pos == "PUNCT" or word.dep in ("pobj", "ROOT"):
                continue
            # Read either way, a prepositional phrase mostly gives a good sentence.
            weight = 0.5 if word.dep == "prep" else 1.0
            reason = f"It isn't certain what {word.edge(0).text!r} belongs to."
            self.doubt(1 - weight * (1 - word.head_probability), reason)


def new_subject(head: Word) -> list[Word]:
    """The words of an object or a doer, less what is better left after the verb."""
    words = whole_phrase(head)
    for word in words[words.index(head) + 1 :]:
        is_break = word.lower in (":", ";", *_DASHES) and word.neighbour(-1).tag != "CD"
        if is_break or _tells_when(word, head, words):
            words = words[: words.index(word)]
            break
    while words[-1].lower == ",":
        words.pop()
    if len(words) > MAX_SUBJECT_WORDS:
        raise Declined(f"The new subject would be {len(words)} words long.")
    return words


def _tells_when(word: Word, head: Word, words: list[Word]) -> bool:
    """A date at the end of a phrase is the clause's, though it may parse as the noun's."""
    noun = word.child("pobj") if word.dep == "prep" and word.lower in _OF_TIME else None
    noun = word if word.dep == "npadvmod" and not word.children else noun
    if noun is None or noun.entity not in ("DATE", "TIME") and noun.lemma not in TIMES:
        return False
    above = [other for other in word.ancestors() if other in words]
    if any(other.is_verb or other.dep in ("conj", "appos") for other in above):
        return False
    ranked = any(other.tag == "JJS" or other.entity == "ORDINAL" for other in words)
    return word.edge(-1).index >= words[-1].index and not (ranked and noun.tag == "NNS")


def moved(head: Word, words: list[Word], *, subject: bool) -> list[Piece]:
    """The phrase as a subject or else an object, closed by a comma if it ends in an aside."""
    if len(words) > 1 and words[-1].tag == "''" and words[-2].lower in (",", ".", "!", "?"):
        if words[-2].lower in (",", "."):
            raise Declined("A quotation that would move holds the sentence's own punctuation.")
    return typed(words, in_case(head, subject=subject)) + [COMMA] * ends_in_aside(words)


def moved_subject(
    head: Word, words: list[Word], middle: list[Word]
) -> tuple[list[Piece], list[Word]]:
    """The old subject as an object, and what is left of the words between it and its verb."""
    pieces = moved(head, words, subject=False)
    if middle and middle[0].lower == "," and len(middle) == 1:
        return (
            pieces
            if pieces[-1] == COMMA or not any(w.lower == "," for w in words)
            else [*pieces, COMMA]
        ), []
    if len(middle) == 1 and middle[0].lower in _DASHES:
        raise Declined("The subject ends in an aside between dashes, which can't move with it.")
    return pieces, middle
