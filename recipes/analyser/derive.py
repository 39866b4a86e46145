"""Correct the teacher's regular slips, and derive the kinds of text on which it is weak.

A derived sentence changes words and tags, and keeps the tree of the sentence that it came from.
"""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from hf_style.english.inflection import inflect, lemma, readings, word_classes
from hf_style.training.trees import Tree

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass")
AUXILIARIES = ("aux", "auxpass")
PLURALS = {"i", "you", "we", "they", "these", "those", "both", "many", "few", "several", "some"}
WORDLIKE_NAMES = """Will May Mark Bill Rose Hope Grace Pat Sue Rob Chase Drew Dawn Jack Faith Hunter
Miles Wade Skip Ash Reed Bob Joy Frank Art Page Banks Rivers Priya Wei Aisha Mateo Kofi Yuki Noor
Liam Maya Kai Omar Ines Jas Mum Dad""".split()  # noqa: SIM905
FAMILY = (
    "mum",
    "dad",
    "mom",
    "baby",
    "dog",
    "teacher",
    "grandma",
    "nan",
    "sister",
    "cat",
    "friend",
)
CONTRACTIONS = {"is": "'s", "has": "'s", "had": "'d", "would": "'d", "have": "'ve", "will": "'ll"}
PUNCTUATION = (".", ",", ":", "``", "''")


@dataclass(eq=False, slots=True)
class Node:
    word: str
    tag: str
    dep: str
    entity: str = "O"
    head: "Node | None" = None

    @property
    def lower(self) -> str:
        return self.word.lower()

    def write(self, word: str, tag: str) -> None:
        self.word, self.tag = word.capitalize() if self.word[0].isupper() else word, tag


class Sentence(list[Node]):
    @classmethod
    def of(cls, tree: Tree) -> "Sentence":
        nodes = cls(map(Node, tree.words, tree.tags, tree.deps, tree.entities))
        for node, head in zip(nodes, tree.heads, strict=True):
            node.head = None if nodes[head] is node else nodes[head]
        return nodes

    def tree(self, source: str) -> Tree:
        places = {node: place for place, node in enumerate(self)}
        rows = [(n.word, n.tag, places[n.head or n], n.dep, n.entity) for n in self]
        return Tree(source, *map(list, zip(*rows, strict=True)))

    @property
    def root(self) -> Node:
        return next(node for node in self if node.head is None)

    def children(self, head: Node, *deps: str) -> list[Node]:
        return [node for node in self if node.head is head and node.dep in deps]

    def subtree(self, head: Node) -> list[Node]:
        nodes = [head]
        for parent in nodes:
            nodes += [node for node in self if node.head is parent]
        return nodes

    def drop(self, nodes: list[Node]) -> None:
        """Their children pass to their heads. The root stays."""
        for node in nodes:
            if node.head:
                self.remove(node)
                for child in self:
                    child.head = node.head if child.head is node else child.head

    def subject(self, verb: Node) -> Node | None:
        if verb.dep in AUXILIARIES:
            verb = verb.head
        if self.children(verb, "expl") and (found := self.children(verb, "attr")):
            return found[0]
        if found := self.children(verb, *SUBJECTS):
            relative = found[0].tag in ("WDT", "WP") and verb.dep == "relcl"
            return verb.head if relative else found[0]
        return self.subject(verb.head) if verb.dep in ("conj", "dep", "advcl") else None

    def is_plural(self, noun: Node) -> bool:
        joined = any(node.lower == "and" for node in self.children(noun, "cc"))
        counted = noun.tag == "CD" and noun.lower != "one"
        return joined or counted or noun.tag in ("NNS", "NNPS") or noun.lower in PLURALS

    def sharers(self, verb: Node) -> list[Node]:
        """The verb, and those joined to it that share its subject."""
        verbs = [verb]
        for other in verbs:
            joined = self.children(other, "conj")
            verbs += [
                v
                for v in joined
                if v.tag == verb.tag and not self.children(v, *SUBJECTS, *AUXILIARIES)
            ]
        return verbs

    def frame(self, verb: Node) -> tuple[str, ...]:
        """What follows a verb; verbs with the same frame can stand for each other."""
        objects = self.children(verb, "dobj", "dative", "ccomp", "xcomp", "acomp", "attr", "oprd")
        particles = self.children(verb, "prt") or self.children(verb, "prep")
        return (*(node.dep for node in objects), *(node.lower for node in particles[:1]))


class Deriver:
    def __init__(self, trees: list[Tree]) -> None:
        frames, names = defaultdict(set), set()
        self.perfects: Counter[str] = Counter()
        self.passives: Counter[str] = Counter()
        for sentence in map(Sentence.of, trees):
            for node in sentence:
                if node.tag == "VBD" and node.dep not in AUXILIARIES:
                    verb = lemma(node.lower, "VBD")
                    if word_classes(verb) >= {"VERB", "NOUN"} and verb not in ("be", "have", "do"):
                        frames[sentence.frame(node)].add(verb)
                elif node.entity == "PERSON" and node.dep == "nsubj" and node.word.istitle():
                    names.add(node.word)
                elif node.dep in AUXILIARIES and node.word[0] != "'" and node.head.tag == "VBN":
                    (self.passives if node.dep == "auxpass" else self.perfects)[
                        node.head.lower
                    ] += 1
        self.frames = {frame: sorted(verbs) for frame, verbs in frames.items()}
        self.names = sorted(names) or WORDLIKE_NAMES

    def correct(self, sentence: Sentence) -> None:
        for node in sentence:
            if node.lower == "'s" and node.dep == "auxpass":  # "she's lost her keys"
                verb = node.head
                seldom_passive = self.perfects[verb.lower] > 5 * self.passives[verb.lower]
                if (
                    seldom_passive
                    or sentence.children(verb, "dobj")
                    or verb.lower in ("been", "got")
                ):
                    node.dep = "aux"
                    if sentence.children(verb, "auxpass"):
                        continue
                    for subject in sentence.children(verb, "nsubjpass"):
                        subject.dep = "nsubj"
            if node.tag not in ("VBD", "VBN") or node.dep in AUXILIARIES:
                continue
            forms, helpers = readings(node.lower), sentence.children(node, *AUXILIARIES)
            if helpers and forms.participle and helpers[-1].tag != "MD":
                node.tag = "VBN"
            elif not helpers and forms.past:
                main = node.head is None and sentence.children(node, "nsubj")
                joined = (
                    node.dep == "conj"
                    and node.head.tag == "VBD"
                    and sentence.children(node, "dobj")
                )
                if main or joined or not forms.participle:
                    node.tag = "VBD"

    def rename(self, sentence: Sentence) -> None:
        """Tatoeba's people are nearly all Tom and Mary, and real names often look like words."""
        for node in sentence:
            common = node.word in ("Tom", "Mary", "Sami", "Layla", "Ziri")
            if (
                node.entity == "PERSON"
                and node.tag == "NNP"
                and random.random() < (0.8 if common else 0.04)
            ):
                node.word = random.choice(WORDLIKE_NAMES if random.random() < 0.25 else self.names)

    def swap_verb(self, sentence: Sentence) -> None:
        """Use a verb that is also a noun, however rare."""
        verbs = [n for n in sentence if n.tag in ("VBZ", "VBP") and n.dep not in AUXILIARIES]
        verbs = [
            verb
            for verb in verbs
            if lemma(verb.lower, verb.tag) not in ("be", "'s", "'re", "'m", "'ve")
        ]
        if verbs and (choices := self.frames.get(sentence.frame(verb := random.choice(verbs)))):
            verb.write(inflect(random.choice(choices), verb.tag), verb.tag)

    def derive(self, tree: Tree) -> Iterator[Tree]:
        sentence = Sentence.of(tree)
        self.correct(sentence)
        tree = sentence.tree(tree.source)
        if tree.source == "test":
            yield tree
            sentence = Sentence.of(tree)
            if to_present(sentence):
                yield sentence.tree("test-present")
            return
        everyday, short = tree.source == "everyday", len(tree.words) < 12
        shares = {
            unchanged: 0.3 if tree.source == "work" else 1,
            to_present: 0.35 if everyday or tree.source == "work" else 0.9,
            to_future: 0.04,
            to_bullet: {"work": 2, "methods": 0.2}.get(tree.source, 0.02 if everyday else 0.05),
            to_clipped: 3 if tree.source == "aid" else 0.12 * everyday * short,
            to_casual: {"aid": 1, "web": 0.5, "heading": 1}.get(
                tree.source, 0.15 if everyday else 0.03
            ),
            to_phrase: 0.025,
            contract: 0.25,
        }
        for change, share in shares.items():
            for _ in range(int(share + random.random())):
                sentence = Sentence.of(tree)
                if not change(sentence):
                    continue
                if change is to_present and random.random() < 0.2:
                    self.swap_verb(sentence)
                if change not in (to_casual, to_clipped):
                    self.rename(sentence)
                    restyle(sentence)
                suffix = "" if change is unchanged else "-" + change.__name__.removeprefix("to_")
                yield sentence.tree(tree.source + suffix)


def unchanged(sentence: Sentence) -> bool:
    return True


def to_present(sentence: Sentence) -> bool:
    """Narration only, as speech keeps its tense."""
    changed = quoted = False
    for node in sentence:
        quoted ^= node.word == '"'
        if quoted:
            continue
        if node.lower in ("could", "would") and random.random() < 0.7:
            negated = sentence[(sentence.index(node) + 1) % len(sentence)].lower == "n't"
            node.write({"could": ("can", "ca"), "would": ("will", "wo")}[node.lower][negated], "MD")
        if node.tag != "VBD":
            continue
        subject = sentence.subject(node)
        verb = "have" if node.lower == "'d" else readings(node.lower).past
        if not subject or not verb:
            return False
        plural = sentence.is_plural(subject)
        if verb == "be" and subject.lower == "i":
            node.write("am", "VBP")
        else:
            tag = "VBP" if (node.lower == "were" if verb == "be" else plural) else "VBZ"
            word = inflect(verb, tag)
            node.write(CONTRACTIONS[word] if node.lower == "'d" else word, tag)
        changed = True
    return changed


def _plain_statement(sentence: Sentence, tags: tuple[str, ...]) -> Node | None:
    """The subject, if it comes before a main verb that has one of these tags and no auxiliary."""
    root = sentence.root
    subjects = sentence.children(root, "nsubj")
    if (
        root.tag not in tags
        or not subjects
        or root.word[0] == "'"
        or sentence.children(root, *AUXILIARIES, "neg")
    ):
        return None
    return subjects[0] if sentence.index(subjects[0]) < sentence.index(root) else None


def to_future(sentence: Sentence) -> bool:
    if not _plain_statement(sentence, ("VBD",)):
        return False
    root = sentence.root
    for verb in sentence.sharers(root):
        verb.write(lemma(verb.lower, "VBD"), "VB")
    sentence.insert(sentence.index(root), Node("will", "MD", "aux", head=root))
    to_present(sentence)
    return True


def to_bullet(sentence: Sentence) -> bool:
    subject, root = _plain_statement(sentence, ("VBD", "VBZ", "VBP")), sentence.root
    if not subject or not sentence.children(root, "dobj", "prep") or len(sentence) > 30:
        return False
    if lemma(root.lower, root.tag) in ("be", "have") or sentence.children(root, "ccomp"):
        return False
    sentence.drop(sentence.subtree(subject))
    if any(node.dep != "advmod" for node in sentence[: sentence.index(root)]):
        return False
    tag = random.choice(["VB", "VB", "VBD", "VBD", "VBZ"])
    for verb in sentence.sharers(root):
        verb.write(inflect(lemma(verb.lower, verb.tag), tag), tag)
    if random.random() < 0.9:
        sentence[0].word = sentence[0].word.capitalize()
    if random.random() < 0.5 and sentence[-1].word == ".":
        sentence.drop(sentence[-1:])
    return True


def to_clipped(sentence: Sentence) -> bool:
    """As on a speech aid: "mum cook dinner", "me want go park", "he sad"."""
    root = sentence.root
    subject = sentence.subject(root)
    if not subject or len(sentence) < 3:
        return False
    for node in sentence:
        if node.tag in ("VBD", "VBZ") and node.dep not in AUXILIARIES and node.word[0] != "'":
            verb = lemma(node.lower, node.tag)
            if verb != "be":
                node.write(verb, "VBP")
    if random.random() < 0.7:
        to_present(sentence)
    if (
        subject.tag == "NNP"
        and not sentence.children(subject, "compound")
        and (subject.word in ("Tom", "Mary") or subject.lower in FAMILY)
    ):
        subject.word = subject.word if subject.lower in FAMILY else random.choice(FAMILY)
        subject.tag, subject.entity = "NN", "O"
    elif subject.word == "I" and root.tag == "VBP" and random.random() < 0.15:
        subject.word = "me"
    sentence.drop([n for n in sentence if n.lower in ("the", "a", "an") and random.random() < 0.85])
    if random.random() < 0.4:
        for node in [node for node in sentence if node.lower == "to"]:
            for place in sentence.children(node, "pobj"):
                place.dep = "npadvmod"
            sentence.drop([node])
    if random.random() < 0.3:
        states = sentence.children(root, "acomp")
        if states and lemma(root.lower, root.tag) == "be":
            states[0].head, states[0].dep, root.head = None, "ROOT", states[0]
            sentence.drop([root])
        elif root.tag == "VBG":
            sentence.drop(sentence.children(root, "aux"))
    _type_casually(sentence)
    return True


def to_casual(sentence: Sentence) -> bool:
    if random.random() < 0.5:
        present = Sentence.of(sentence.tree(""))
        sentence[:] = present if to_present(present) else sentence
    if random.random() < 0.3:
        contract(sentence)
    _type_casually(sentence)
    return True


def _type_casually(sentence: Sentence) -> None:
    """The grammars may restore the first capital and the last stop, so some keep those."""
    tidied = random.random() < 0.35
    marks = sentence[:-1] if tidied else sentence if random.random() < 0.7 else sentence[-1:]
    sentence.drop([node for node in marks if node.tag in PUNCTUATION])
    for node in sentence:
        node.word = "I" if tidied and node.word == "I" else node.lower
    if tidied:
        sentence[0].word = sentence[0].word.capitalize()
        if sentence[-1].word == "?" and random.random() < 0.6:
            sentence[-1].word = "."


def to_phrase(sentence: Sentence) -> bool:
    """A noun phrase alone, as in a heading or a caption."""
    nouns = [
        n for n in sentence if n.tag in ("NN", "NNS") and n.dep in ("dobj", "pobj", "nsubj", "attr")
    ]
    if not nouns:
        return False
    noun = random.choice(nouns)
    kept = set(sentence.subtree(noun))
    noun.head, noun.dep = None, "ROOT"
    sentence[:] = [node for node in sentence if node in kept]
    if sentence[0].dep == "det" and random.random() < 0.5:
        sentence.drop(sentence[:1])
    sentence[0].word = sentence[0].word[0].upper() + sentence[0].word[1:]
    if random.random() < 0.4:
        sentence.append(Node(".", ".", "punct", head=noun))
    return len(sentence) > 1


def contract(sentence: Sentence) -> bool:
    """Written out, "has" and "is" or "had" and "would" were easy for the teacher to tell apart."""
    changed = False
    for before, node, after in zip(sentence, sentence[1:], sentence[2:], strict=False):
        short = CONTRACTIONS.get(node.word)
        fits = before.tag == "PRP" or (
            short == "'s" and before.tag in ("NN", "NNP") and random.random() < 0.3
        )
        if (
            short
            and fits
            and before.dep in SUBJECTS
            and after.lower != "n't"
            and (node.dep in AUXILIARIES or node.word == "is")
        ):
            node.word, changed = short, True
    return changed


def restyle(sentence: Sentence) -> None:
    chance = random.random()
    for node in sentence:
        if chance < 0.005:
            node.word = node.word.upper()
        elif chance < (0.02 if len(sentence) < 10 else 0.007) and node.dep not in (
            "det",
            "prep",
            "cc",
        ):
            node.word = node.word[0].upper() + node.word[1:]
        elif chance > 0.88 and node.word == '"':
            node.word = "'"
    if 0.5 < chance < 0.55 and sentence[-1].word == ".":
        sentence.drop(sentence[-1:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("trees", "train", "validation"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    random.seed(args.seed)
    with args.trees.open(encoding="utf-8") as file:
        trees = list(map(Tree.from_line, file))
    deriver = Deriver([tree for tree in trees if tree.source != "test"])
    with (
        args.train.open("w", encoding="utf-8") as train,
        args.validation.open("w", encoding="utf-8") as validation,
    ):
        for tree in trees:
            output = validation if tree.source == "test" else train
            output.writelines(derived.line() for derived in deriver.derive(tree))


if __name__ == "__main__":
    main()
