"""What the analyser takes (`Token`) and what it gives (`Word`, in a `Parse`)."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from hf_style.english import inflection

ODDS_TAGS = (("VBZ", "VBP", "MD"), ("VBD",), ("VB",), ("VBN",))  # the fields of `Odds`
SPELT_OUT = {
    **{"n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will"},
    **{"ca": "can", "wo": "will", "sha": "shall", "gon": "going", "na": "to", "ta": "to"},
}
_COARSE = {
    tag: pos
    for pos, tags in {
        "VERB": "VB VBD VBG VBN VBP VBZ",
        "AUX": "MD",
        "NOUN": "NN NNS",
        "PROPN": "NNP NNPS",
        "PRON": "PRP PRP$ WP WP$ EX",
        "DET": "DT PDT WDT",
        "ADJ": "JJ JJR JJS AFX",
        "ADV": "RB RBR RBS WRB",
        "ADP": "IN RP",
        "PART": "TO POS",
        "CCONJ": "CC",
        "NUM": "CD",
        "INTJ": "UH",
        "SYM": "$ SYM",
        "PUNCT": ". , : `` '' -LRB- -RRB- HYPH NFP",
    }.items()
    for tag in tags.split()
}


class Token(NamedTuple):
    """A word or punctuation mark, at `start:end` of its text."""

    text: str  # as typed
    start: int
    end: int
    lower: str  # in lower case with straight quotes; the "nt" of "dont" is "n't"
    shown: str  # what the parser sees
    locked: bool = False  # not the writer's running text, so never to be changed

    def showing(self, word: str) -> "Token":
        return self._replace(shown=word)


def stand_in(word: str, start: int, end: int) -> Token:
    """A word that the parser sees in place of `start:end`, which may be empty."""
    return Token(word, start, end, word.lower(), word, locked=True)


class Odds(NamedTuple):
    """The tagger's probability for each kind of verb form. Modals count as present."""

    present: float
    past: float
    base: float
    participle: float


@dataclass(eq=False, slots=True)
class Word:
    """A token in its tree. The root is its own head, and `children` are in the text's order."""

    index: int
    token: Token
    lower: str
    tag: str  # Penn Treebank
    dep: str  # spaCy's English relations: ROOT, nsubj, nsubjpass, dobj, agent, relcl, ...
    entity: str  # OntoNotes: PERSON, ORG, GPE, DATE, TIME, ...; empty outside an entity
    odds: Odds
    tag_probability: float
    runner_up: str  # the second likeliest tag
    runner_up_probability: float
    head_probability: float
    dep_probability: float
    sentence: "Parse" = field(repr=False)
    head: "Word" = field(init=False, repr=False)
    children: list["Word"] = field(default_factory=list, repr=False)

    def __repr__(self) -> str:
        return f"{self.text}/{self.tag}/{self.dep}"

    @property
    def text(self) -> str:
        return self.token.text

    @property
    def start(self) -> int:
        return self.token.start

    @property
    def end(self) -> int:
        return self.token.end

    @property
    def norm(self) -> str:
        """In lower case, with a contraction spelt out: "will" for "wo", "has" or "is" for "'s"."""
        if self.lower == "'s" and self.tag != "POS":
            if self.tag == "PRP":
                return "us"
            return "has" if self._opens_perfect() else "is"
        if self.lower == "'d":
            better = self.neighbour(1).lower == "better"
            return "had" if better or self._opens_perfect() else "would"
        return SPELT_OUT.get(self.lower, self.lower)

    @property
    def lemma(self) -> str:
        """In lower case."""
        return inflection.lemma(self.norm, self.tag)

    @property
    def pos(self) -> str:
        """The coarse part of speech, as Universal Dependencies names them."""
        pos = _COARSE.get(self.tag, "X")
        if pos == "VERB" and (self.dep in ("aux", "auxpass") or self.lemma == "be"):
            return "AUX"
        if pos == "DET" and self.dep not in ("det", "predet"):
            return "PRON"
        return "SCONJ" if self.dep == "mark" else pos

    @property
    def forms(self) -> inflection.Readings:
        """How the word would read if it were a verb, whatever its tag."""
        return inflection.readings(self.lower)

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith(("VB", "MD"))

    @property
    def is_nominal(self) -> bool:
        return self.tag.startswith("NN") or self.tag in ("PRP", "CD")

    @property
    def supplied(self) -> bool:
        """Whether it was added for the parser's sake, and isn't in the text."""
        return self.token.start == self.token.end

    def child(self, *deps: str) -> "Word | None":
        return next((child for child in self.children if child.dep in deps), None)

    def children_with(self, *deps: str) -> list["Word"]:
        return [child for child in self.children if child.dep in deps]

    def neighbour(self, step: int) -> "Word":
        """The word `step` places on; past either end, the sentence's last word."""
        index = self.index + step
        return self.sentence[index if 0 <= index < len(self.sentence) else -1]

    def ancestors(self) -> Iterator["Word"]:
        word = self
        while word.head is not word:
            word = word.head
            yield word

    def subtree(self) -> list["Word"]:
        """The word and all that depends on it, in the text's order. It may have gaps."""
        words = [self]
        for word in words:
            words += word.children
        return sorted(words, key=lambda word: word.index)

    def edge(self, side: int) -> "Word":
        """The first (`side` 0) or last (-1) word of its phrase."""
        word = self
        while word.children and (word.children[side].index > word.index) == bool(side):
            word = word.children[side]
        return word

    def _opens_perfect(self) -> bool:
        if self.dep != "aux":
            return False
        later = [
            word for word in self.head.children_with("aux", "auxpass") if word.index > self.index
        ]
        return (later[0] if later else self.head).tag in ("VBN", "VBD")


class Parse(list[Word]):
    """The words of one sentence, which form one tree. Empty for a text with no words."""

    __slots__ = ()

    @property
    def root(self) -> Word:
        return next(word for word in self if word.head is word)

    def table(self) -> str:
        """A line for each word, to read when a rule misfires."""
        return "\n".join(
            f"{word.index:3} {word.text:16} {word.tag:5} {word.tag_probability:.2f}  "
            f"{word.dep:10} {word.dep_probability:.2f}  "
            f"{word.head.text:16} {word.head_probability:.2f}  {word.entity}".rstrip()
            for word in self
        )
