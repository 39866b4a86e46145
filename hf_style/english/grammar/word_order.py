"""Where "will", "be" and "have" go among the subject, "not" and the adverbs."""

from hf_style.english.grammar.agreement import Person
from hf_style.english.grammar.verb_group import VerbGroup
from hf_style.english.inflection import word_classes
from hf_style.english.tokens import Word
from hf_style.text.spelling import word_set

# These stand right after the first auxiliary: "will never be late", but "will be very late".
_MID_ADVERBS = word_set(
    "not n't always never ever often usually sometimes rarely seldom still also already probably "
    "certainly definitely surely soon generally normally yet therefore no longer occasionally "
    "frequently finally"
)
_FLOATING = word_set("all both each")
_AFTER_NOUNS = word_set("here there alone else ago away back home outside upstairs")
_OWNED = word_set("mine yours hers ours theirs")
_TIMES = word_set("now then yet again still anymore already too soon")
_NOT_BEFORE_VERB = _AFTER_NOUNS | {"too", "so", "afterward", "afterwards"}


def negation(group: VerbGroup) -> Word | None:
    """The "not" that directly follows the finite verb."""
    after = group.finite.neighbour(1)
    return after if after.lower in ("not", "n't") else None


def is_negated(group: VerbGroup) -> bool:
    last = group.following.index if group.following else group.finite.index + 2
    if group.inverted and not group.following:
        last += 1
    return any(w.lower in ("not", "n't") for w in group.finite.sentence[group.finite.index : last])


def asks(group: VerbGroup) -> bool:
    """Whether the subject stands inside the group, as in "Is it raining?" or "So am I"."""
    subject, finite = group.subject, group.finite
    if not group.is_operator or group.first:
        return False
    if group.following:
        between = finite.sentence[finite.index + 1 : group.following.index]
        return any(
            w.tag[:2] not in ("RB", ",") and w.lower not in _FLOATING or w.lower == "there"
            for w in between
        ) and (
            subject is None
            or group.inverted
            or subject.tag[0] == "W"
            or subject.edge(0).tag[0] == "W"
        )
    opener = finite.neighbour(-1)
    question = finite.sentence[-1].lower == "?" or finite.index == 0
    if not group.inverted:
        return question and subject is None and group.main.dep == "ROOT"
    if opener.lower in ("here", "there") and not question:
        return False
    assert subject
    return (
        question
        or subject.tag in ("PRP", "EX")
        or opener.lower in ("so", "neither", "nor")
        or finite.sentence[0].tag[0] == "W"
    )


def start_of_predicate(group: VerbGroup) -> Word:
    """The first of the adverbs before a verb, or the verb: "will" goes in front of it."""
    word = group.finite
    while word.index:
        before = word.neighbour(-1)
        subject = group.subject
        floats = (
            before.lower in _FLOATING
            and before is not subject
            and before.neighbour(-1).is_nominal
            and before.index > 0
        )
        modifies = before.head in (group.main, group.finite, word) or before.lower in _MID_ADVERBS
        adverb = before.tag in ("RB", "RBR") and modifies and before.lower not in _NOT_BEFORE_VERB
        pair = before.lower in ("neither", "either") and before is not subject
        if before is subject or group.first and before.lower in ("then", "yet", "later"):
            break
        if not (floats or adverb or pair or (before.lower, word.lower) == ("no", "longer")):
            break
        word = before
    return group.finite if group.inverted else word


def last_before_verb(group: VerbGroup) -> tuple[Word, bool]:
    """The word after which a displaced "be" or "have" goes, and whether that is certain."""
    word, certain = negation(group) or group.finite, True
    if group.finite.index == 0 and not asks(group):
        certain = False
    elif asks(group):
        word, certain = _end_of_subject(group, word.neighbour(1))
    while True:
        after = word.neighbour(1)
        if after.lower == "no" and after.neighbour(1).lower != "longer":
            break
        if after.lower == "only" and word.lower == "not":
            word = after
            continue
        if after.lower == "longer" and word.lower != "no":
            break
        floats = (
            after.lower in _FLOATING
            and group.person is Person.PLURAL
            and after.neighbour(1).tag not in ("DT", "IN", "PRP$", "NNS")
        )
        degree = after.lower in ("almost", "hardly", "nearly") and after.neighbour(1).lower in (
            "always",
            "ever",
            "never",
        )
        if after.index <= word.index or not (after.lower in _MID_ADVERBS or floats or degree):
            break
        word = after
    return word, certain


def _end_of_subject(group: VerbGroup, first: Word) -> tuple[Word, bool]:
    words = first.sentence
    if _is_whole_subject(first):
        return first, True
    if group.following:
        last = group.following.neighbour(-1)
        while last.index > first.index and last.tag == "RB" and last.lower not in _AFTER_NOUNS:
            last = last.neighbour(-1)
        return last, True
    needs_predicate = group.finite.index == 0 or group.finite.neighbour(-1).lower in (
        "why",
        ",",
        "but",
        "and",
        "or",
    )
    subject = group.subject
    last = subject.edge(-1) if subject and subject.index >= first.index else words[-2]
    while last.index > first.index and not last.lower[-1].isalnum():
        last = last.neighbour(-1)
    if not needs_predicate:
        return last, subject is not None and not subject.child("relcl", "acl")
    if start := _start_of_complement(first):
        return start.neighbour(-1), True
    phrases = [w for w in words[first.index + 1 :] if w.tag == "IN" and w.lower != "of"]
    if last.neighbour(1).lower[0].isalnum():
        return last, subject is not None and (last.neighbour(1) not in phrases[:-1])
    # The parser has taken the complement into the subject: "Is the cat in the garden?"
    if phrases:
        return phrases[-1].neighbour(-1), len(phrases) == 1
    return last.neighbour(-1) if last is not first else last, False


def _start_of_complement(first: Word) -> Word | None:
    """The word after a noun that can't go on with its phrase: "Is the door to the yard | open?"."""
    for word in first.sentence[first.index + 1 : -1]:
        before, after = word.neighbour(-1), word.neighbour(1)
        if word.dep in ("mark", "nsubj") and word.head.dep != "ROOT" or word.tag[0] in "W,":
            return None  # another clause
        if not before.is_nominal or before.tag == "CD":
            continue
        ends = after.tag in (".", "IN", "RB", "TO", "CC", ",") or after.entity in ("DATE", "TIME")
        describes = word.tag in ("JJ", "JJR", "VBN", "VBG", "RB") and word.dep != "acl"
        describes = describes or ("ADJ" in word_classes(word.lower) and before.tag == "NNS")
        if word.lower in _OWNED or (word.tag in ("DT", "PRP$") and word.head.dep != "npadvmod"):
            return word
        if describes and (ends or (word.tag == "RB" and after.tag in ("JJ", "VBN"))):
            return None if word.lower in _TIMES or word.lower in _AFTER_NOUNS else word
        if word.tag in ("IN", "RP", "VBN") and after.tag == ".":
            return word
    return None


def _is_whole_subject(word: Word) -> bool:
    after = word.neighbour(1)
    if word.lower in ("this", "that", "these", "those"):
        noun = word.neighbour(2) if after.tag == "JJ" else after
        return not noun.is_nominal
    return (word.tag in ("PRP", "EX") or word.lower == "there") and after.lower != "and"
