"""The analyser's training data: a labelled sentence on each line."""

from typing import NamedTuple

TAGS = """
$ '' , -LRB- -RRB- . : ADD AFX CC CD DT EX FW HYPH IN JJ JJR JJS LS MD NFP NN NNP NNPS NNS PDT POS
PRP PRP$ RB RBR RBS RP SYM TO UH VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB XX ``
""".split()  # noqa: SIM905
RELATIONS = """
ROOT acl acomp advcl advmod agent amod appos attr aux auxpass case cc ccomp compound conj csubj
csubjpass dative dep det dobj expl intj mark meta neg nmod npadvmod nsubj nsubjpass nummod oprd
parataxis pcomp pobj poss preconj predet prep prt punct quantmod relcl xcomp
""".split()  # noqa: SIM905
ENTITIES = """
O CARDINAL DATE EVENT FAC GPE LANGUAGE LAW LOC MONEY NORP ORDINAL ORG PERCENT PERSON PRODUCT
QUANTITY TIME WORK_OF_ART
""".split()  # noqa: SIM905


class Tree(NamedTuple):
    """The root is its own head, and "O" is the entity of a word outside any."""

    source: str
    words: list[str]
    tags: list[str]
    heads: list[int]
    deps: list[str]
    entities: list[str]

    @classmethod
    def from_line(cls, line: str) -> "Tree":
        """The fields are separated by tabs, and the values in a field by spaces."""
        source, *columns = line.rstrip("\n").split("\t")
        words, tags, heads, deps, entities = (column.split(" ") for column in columns)
        return cls(source, words, tags, list(map(int, heads)), deps, entities)

    def line(self) -> str:
        columns = (self.words, self.tags, map(str, self.heads), self.deps, self.entities)
        return "\t".join([self.source, *map(" ".join, columns)]) + "\n"
