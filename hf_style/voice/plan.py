"""The turns of one sentence, and the least certain thing that they rest on."""

from dataclasses import dataclass, field

from hf_style.core.sentence import Sentence
from hf_style.english.grammar.subjects import SUBJECTS
from hf_style.english.tokens import Word
from hf_style.voice.layout import TANGLED, Declined, Turn, between
from hf_style.voice.predicates import Chain


@dataclass
class Plan:
    sentence: Sentence
    turns: list[Turn] = field(default_factory=list)
    confidence: float = 1.0
    reason: str = ""

    def doubt(self, confidence: float, reason: str) -> None:
        if confidence < self.confidence:
            self.confidence, self.reason = confidence, reason

    def rely_on(self, word: Word) -> None:
        """The rewrite is right only if the word has the role that the analyser gave it."""
        certainty = min(word.head_probability, word.dep_probability)
        self.doubt(certainty, f'The role of "{word.text}" in the sentence isn\'t certain.')

    def rely_on_head(self, word: Word, weight: float = 1.0) -> None:
        """`weight` scales the analyser's doubt by the harm that another attachment would do."""
        certainty = max(1 - weight * (1 - word.head_probability), 0.0)
        self.doubt(certainty, f'It isn\'t certain what "{word.edge(0).text}" belongs to.')

    def rely_on_chain(self, chain: Chain) -> None:
        group = chain.clause.group
        subjects = [word for word in group.main.children_with(*SUBJECTS) if not word.token.locked]
        # "Ann Lee, the mayor, spoke" may parse with the name left out of the subject.
        earlier = (word for word in group.main.children if word.index < chain.subject.index)
        subjects += (
            w for w in earlier if w.tag == "NNP" and w.entity != "DATE" and w not in subjects
        )
        if group.disagrees or len(subjects) > 1:
            self.doubt(0.3, f'It isn\'t clear what the subject of "{group.main.text}" is.')
        self.rely_on(chain.subject)
        verbs = [verb for predicate in chain.predicates for verb in predicate.verbs]
        auxiliaries = [word for predicate in chain.predicates for word in predicate.auxiliaries]
        for verb in verbs:
            is_verb = verb.tag_probability if verb.tag == "VBG" else sum(verb.odds)
            self.doubt(is_verb, f'"{verb.text}" may not be a verb.')
        for verb in verbs[1:]:
            if verb.head not in verbs + auxiliaries:
                raise Declined(TANGLED)
            # It may be joined to a verb in between instead: "came to cut and stack the wood".
            has_rival = any(
                word.is_verb and word not in auxiliaries for word in between(verb.head, verb)
            )
            self.rely_on_head(verb, 2.0 if has_rival else 0.5)
        for later in chain.predicates[1:]:
            joiner = later.first.neighbour(-1)
            if joiner.tag not in ("CC", ",") or joiner.neighbour(-1).tag in ("IN", "TO"):
                raise Declined(TANGLED)

    def rely_on_end(self, words: list[Word]) -> None:
        """What hangs on a phrase's right edge, or just past it, may belong on the other side."""
        after = words[-1].neighbour(1)
        after = after.neighbour(1) if after.lower == "," else after
        outside = [word for word in (after, *after.ancestors()) if word.edge(0) is after][-1:]
        inside = [word for word in (words[-1], *words[-1].ancestors()) if word.head in words]
        for word in (*inside, *outside):
            if word.pos == "PUNCT" or word.dep in ("pobj", "ROOT"):
                continue
            # Read either way, an adjunct mostly gives a good sentence. A joined verb
            # inside the phrase is the main clause's more often than the analyser thinks.
            is_joined_verb = word.dep == "conj" and word.is_verb and word in words
            is_adjunct = word.dep in ("prep", "advmod", "npadvmod")
            self.rely_on_head(word, 0.5 if is_adjunct else 3.0 if is_joined_verb else 1.0)
