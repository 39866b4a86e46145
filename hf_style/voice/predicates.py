"""A subject with the verbs that share it: the unit that changes voice."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from hf_style.english.grammar.clauses import Clause, find_clauses
from hf_style.english.grammar.groups import find_groups
from hf_style.english.grammar.verb_group import VerbGroup
from hf_style.english.noun_phrases import is_person, phrase_words
from hf_style.english.tokens import Parse, Word
from hf_style.text.spelling import word_set
from hf_style.voice.layout import TANGLED, Declined, between
from hf_style.voice.verbs import (
    ADJECTIVES,
    ADJECTIVES_BEFORE,
    OFTEN_INTRANSITIVE,
    RAISING,
    SEMI_MODALS,
)

_FOCUS = word_set("only even just not almost nearly about around approximately roughly")
_DEGREES = word_set("very too so quite well more most highly")
_CONNECTIVES = word_set(
    "however though therefore meanwhile nevertheless nonetheless moreover then thus also "
    "course turn fact contrast addition unfortunately fortunately apparently"
)


@dataclass(eq=False)
class Predicate:
    """In "has been quickly cut and dried", `auxiliaries` are "has been" and `verbs` the rest."""

    group: VerbGroup
    auxiliaries: list[Word]  # with any "going to" or "is thought to"
    verbs: list[Word]
    first: Word  # of its own words, which may be an adverb
    shared: bool = False  # the auxiliaries are an earlier verb's, and aren't typed again

    @property
    def verb(self) -> Word:
        """The last verb, which the object or the by-phrase follows."""
        return self.verbs[-1]

    @property
    def words(self) -> list[Word]:
        return self.first.sentence[self.first.index : self.verb.index + 1]

    @property
    def passive(self) -> bool:
        last = self.auxiliaries[-1] if self.auxiliaries else None
        if last is None or self.verbs[0].tag not in ("VBN", "VBD"):
            return False
        return last.dep == "auxpass" or (last.lemma == "be" and self.group.form.passive)

    @property
    def is_action_passive(self) -> bool:
        """Passive, and not an adjective in effect, as "is tired" and "is made of oak" are."""
        verb = self.verb
        if not self.passive or self.dependents("agent"):
            return self.passive
        after = verb.neighbour(1)
        following = "infinitive" if after.dep == "aux" else after.lower
        if verb.lower in ADJECTIVES or (verb.lower, following) in ADJECTIVES_BEFORE:
            return False
        return verb.neighbour(-1).lower not in _DEGREES and bool(verb.forms.participle)

    @property
    def negated(self) -> bool:
        return any(word.lower in ("not", "n't", "never") for word in self.words)

    def lemma(self, verb: Word) -> str:
        if verb is self.group.main:
            return self.group.verb
        return self.passive and verb.forms.participle or verb.lemma

    def dependents(self, *deps: str) -> list[Word]:
        """Those after the last verb, whichever of the verbs the parser hung them on."""
        found = (child for verb in self.verbs for child in verb.children)
        later = (c for c in found if c.index > self.verb.index and (not deps or c.dep in deps))
        return sorted(later, key=lambda word: word.index)


@dataclass(eq=False)
class Chain:
    clause: Clause
    subject: Word
    predicates: list[Predicate] = field(default_factory=list)

    @property
    def inverted(self) -> bool:
        return self.subject.index > self.clause.group.finite.index

    @property
    def is_question(self) -> bool:
        group = self.clause.group
        return group.main.dep in ("ROOT", "conj") and "?" in group.main.sentence[-1].lower

    def subject_parts(self) -> tuple[list[Word], list[Word]]:
        """The subject's words, and those before the verb that aren't part of it: ", however,"."""
        predicate, words = self.predicates[0], whole_phrase(self.subject)
        if self.inverted:
            return words, []
        before = words[0].neighbour(-1)
        if self.subject.token.locked and before.dep == self.subject.dep:  # "The script `a.py`"
            words = whole_phrase(before) + words
            before = words[0].neighbour(-1)
        while words[0].index and before.lower in _FOCUS and before.head in predicate.verbs:
            words.insert(0, before)
            before = before.neighbour(-1)
        if words[-1].index >= predicate.first.index:
            raise Declined(TANGLED)
        middle = between(words[-1], predicate.first)
        if len(middle) < 3 or middle[-1].tag not in (",", ":") or middle[0].tag not in (",", ":"):
            return words, middle
        if len(middle) <= 4 and middle[-2].lower in _CONNECTIVES:
            return words, middle
        if any(
            word.lemma in ("say", "think", "seem") and word.head in predicate.verbs
            for word in middle
        ):
            return words, middle
        return words + middle[:-1], middle[-1:]


def find_chains(parse: Parse) -> Iterator[Chain]:
    groups = find_groups(parse)
    for clause in find_clauses(groups):
        head = clause.group
        if head.first or head.subject is None or head.subject.supplied:
            continue
        chain = Chain(clause, head.subject)
        for group in (head, *(other for other in groups if other.first is head)):
            for predicate in _predicates(group):
                _add(chain, predicate)
        yield chain


def whole_phrase(head: Word) -> list[Word]:
    """The words of a noun phrase, as one stretch that can move."""
    words, inside = phrase_words(head), set(head.subtree())
    if strays := [word for word in words if word not in inside and word.pos != "PUNCT"]:
        if strays[0].index < head.index or strays[0].dep != "prep":
            raise Declined(TANGLED)
        words = words[: words.index(strays[0])]  # what hangs on it beyond that stays behind
    if words[-1].tag in ("CC", "PRP$") and len(words) > 1 or any(map(_is_stray_verb, words)):
        raise Declined(TANGLED)
    # A closing quote or bracket is part of the phrase, wherever the parser hangs it.
    for opening, closing in (("``", "''"), ("-LRB-", "-RRB-")):
        excess = sum((word.tag == opening) - (word.tag == closing) for word in words)
        before, after = words[0].neighbour(-1), words[-1].neighbour(1)
        around = not excess and before.tag == opening and words[0].index > 0
        if after.tag == closing and (excess > 0 or around):
            words.append(after)
            excess -= 1
        if before.tag == opening and excess < 0:
            words.insert(0, before)
    return words


def _is_stray_verb(word: Word) -> bool:
    """A verb with a tense that is joined straight to a noun shows a wrong parse."""
    is_finite = word.tag in ("VBD", "VBZ", "VBP") and word.dep in ("conj", "appos", "dep")
    return is_finite and not word.head.is_verb and not word.token.locked


def _predicates(group: VerbGroup) -> Iterator[Predicate]:
    *auxiliaries, verb = group.words
    sharers = list(group.sharers)
    while infinitive := _raised(verb):
        auxiliaries += [verb, *infinitive.children_with("aux", "auxpass")]
        verb = infinitive
        sharers += (word for word in verb.children_with("conj") if not word.child("aux", "nsubj"))
    yield Predicate(group, auxiliaries, [verb], _first_word(group.finite, group))
    for sharer in sorted(sharers, key=lambda word: word.index):
        yield Predicate(group, auxiliaries, [sharer], _first_word(sharer, group), shared=True)


def _raised(verb: Word) -> Word | None:
    """The infinitive whose subject is really this verb's: "sign" in "has to sign"."""
    infinitive = verb.child("xcomp")
    if not infinitive or verb.neighbour(1).tag != "TO" or verb.neighbour(1).head is not infinitive:
        return None
    if verb.child("auxpass") and verb.lemma == "use":
        return None
    if verb.lower in SEMI_MODALS or (verb.lemma in RAISING and infinitive.child("auxpass")):
        return infinitive
    return None


def _first_word(word: Word, group: VerbGroup) -> Word:
    if word is group.finite and group.inverted:
        return word
    verbs, subject = {word, *group.words, *group.sharers}, group.subject
    while word.index:
        before = word.neighbour(-1)
        if before.tag not in ("RB", "RBR", "RBS") or before is subject or before.lower == "so":
            break
        if not (before.head in verbs or before.head is word):
            break
        word = before
    return word


def _goes_on_passive(chain: Chain, predicate: Predicate) -> bool:
    """ "stirred" is a participle in "was heated and stirred", though it may be tagged as a past."""
    verb = predicate.verb
    if predicate.auxiliaries or not verb.forms.participle or not chain.predicates[-1].passive:
        return False
    if predicate.dependents("agent"):
        return True
    can_act = is_person(chain.subject) or verb.forms.participle in OFTEN_INTRANSITIVE
    return not (can_act or predicate.dependents("dobj", "ccomp"))


def _add(chain: Chain, predicate: Predicate) -> None:
    """Verbs with only "and" between them share what follows: "cleaned and oiled the chain"."""
    if chain.predicates and _goes_on_passive(chain, predicate):
        before = chain.predicates[-1]
        predicate = replace(
            predicate, group=before.group, auxiliaries=before.auxiliaries, shared=True
        )
    if chain.predicates and (predicate.shared or not predicate.auxiliaries):
        last = chain.predicates[-1]
        joiners = between(last.verb, predicate.first)
        alike = predicate.shared or not last.auxiliaries
        stands_alone = not last.passive and last.lemma(last.verb) in OFTEN_INTRANSITIVE
        is_adjacent = joiners and all(word.tag in (",", "CC") for word in joiners)
        if is_adjacent and alike and not stands_alone:
            last.verbs.append(predicate.verb)
            return
    chain.predicates.append(predicate)
