"""Novels to the present: does a model change exactly the words that a treebank says carry tense?

python benchmarks/tense_novels.py [--model MODEL] [--treebank FILE.conllu.gz] [--show]
python benchmarks/tense_novels.py --read BOOK --to TENSE [--start PARAGRAPH] [--sentences N]

The second form prints a stretch of a novel with its changes and doubts, to be read one by one.
"""

import argparse
import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hf_style import Rewriter
from hf_style.core.edits import Edit, apply_edits
from hf_style.english.inflection import readings
from hf_style.text.sentences import split_sentences

DATA = Path(__file__).parents[2] / "shared/data"
DEBATABLE = {"had", "since", "if", "though", "wish", "wished", "ago", "remember", "remembered"}
DEBATABLE |= {"born", "once", "used", "yesterday", "last", "earlier"}
PAST_MODALS = ("would", "could", "might", "'d")
QUOTES = ('"', "'", "“", "”", "‘", "’", "``", "''")


class Token(NamedTuple):
    start: int
    end: int
    form: str
    tag: str
    features: str
    has_auxiliary: bool

    @property
    def is_finite(self) -> bool:
        return "VerbForm=Fin" in self.features

    @property
    def is_past(self) -> bool:
        return "Tense=Past" in self.features or self.form in PAST_MODALS


def read_treebank(path: Path) -> Iterator[tuple[str, list[Token]]]:
    for block in gzip.decompress(path.read_bytes()).decode().strip().split("\n\n"):
        lines = block.splitlines()
        text = next(line for line in lines if line.startswith("# text = "))[len("# text = ") :]
        rows = [line.split("\t") for line in lines if line.split("\t")[0].isdigit()]
        with_auxiliary = {row[6] for row in rows if row[7].startswith("aux")}
        tokens, end = [], 0
        for row in rows:
            start = text.index(row[1], end)
            end = start + len(row[1])
            tokens.append(Token(start, end, row[1].lower(), *row[4:6], row[0] in with_auxiliary))
        yield text, tokens


def has_one_answer(tokens: list[Token]) -> bool:
    finite = [token for token in tokens if token.is_finite]
    if len(tokens) <= 6 or not finite or not all(token.is_past for token in finite):
        return False
    for token in tokens:
        if token.form in DEBATABLE or token.form in QUOTES:
            return False
        if token.is_finite and readings(token.form).plain == readings(token.form).past is not None:
            return False  # "put"
        is_participle = "VerbForm=Part" in token.features and token.is_past
        if is_participle and not token.has_auxiliary and token.tag != "PASS":
            return False  # the gold is often wrong about these
    return True


def is_right(edits: list[Edit], tokens: list[Token]) -> bool:
    """A modal may change or stay, as "would have" does."""
    due = [token for token in tokens if token.is_finite or token.form in PAST_MODALS]
    needed = [token[:2] for token in due if token.form not in PAST_MODALS]
    allowed = [token[:2] for token in due]
    return all(edit.touches(allowed) for edit in edits) and all(
        any(edit.touches([span]) for edit in edits) for span in needed
    )


def marked(text: str, edits: list[Edit]) -> str:
    return apply_edits(text, (Edit(e.start, e.end, e.old, f"[{e.old}>{e.new}]") for e in edits))


def score(rewriter: Rewriter, treebank: Path, show: bool) -> None:
    cases = [case for case in read_treebank(treebank) if has_one_answer(case[1])]
    results = rewriter.rewrite_many((text for text, _ in cases), to="present")
    marks = []
    for (text, tokens), result in zip(cases, results, strict=True):
        marks.append((result.confidence, right := is_right(result.edits, tokens)))
        if show and not right:
            gold = [token.form for token in tokens if token.is_finite]
            print(f"{result.confidence:.2f} {marked(text, result.edits)} {gold}")
    wrong = [confidence for confidence, right in marks if not right]
    print(f"right: {len(marks) - len(wrong)}/{len(marks)} = {1 - len(wrong) / len(marks):.1%}")
    for low, high in ((0, 0.5), (0.5, 0.6), (0.6, 0.7), (0.7, 0.8), (0.8, 0.9), (0.9, 1.01)):
        band = [right for confidence, right in marks if low <= confidence < high]
        print(f"confidence from {low}: {sum(band)}/{len(band)}")
    doubted = sum(confidence < 0.8 for confidence, _ in marks)
    caught = sum(confidence < 0.8 for confidence in wrong)
    print(f"doubts: {doubted / len(marks):.1%} of sentences, with {caught} of {len(wrong)} errors")


def read(rewriter: Rewriter, book: str, to: str, start: int, count: int) -> None:
    rows = map(
        json.loads, gzip.decompress((DATA / "sentences/novels.jsonl.gz").read_bytes()).splitlines()
    )
    paragraphs = [row["text"] for row in rows if book in row["book"]][start : start + count]
    text = "\n\n".join(paragraphs)
    narration = [s for s in split_sentences(text) if s.speech != ((0, len(s.text)),)][:count]
    text = text[: narration[-1].start + len(narration[-1].text)]
    result = rewriter.rewrite(text, to=to)
    doubts = {note.start: note for note in result.doubts}
    for number, sentence in enumerate(narration, 1):
        span = (sentence.start, sentence.start + len(sentence.text))
        edits = [edit.shifted(-span[0]) for edit in result.edits if span[0] <= edit.start < span[1]]
        note = doubts.get(span[0])
        print(number, marked(sentence.text, edits), f"?? {note.reason}" if note else "")
    print(f"doubts: {len(doubts)}/{len(narration)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="tense")
    parser.add_argument("--treebank", type=Path, default=DATA / "ud/en_lines-ud-dev.conllu.gz")
    parser.add_argument("--show", action="store_true", help="print the wrong sentences")
    parser.add_argument("--read", metavar="BOOK", help="part of its name, such as my-antonia")
    parser.add_argument("--to", default="present")
    parser.add_argument("--start", type=int, default=0)
    parser.add_argument("--sentences", type=int, default=300)
    args = parser.parse_args()
    rewriter = Rewriter.from_pretrained(args.model)
    if args.read:
        read(rewriter, args.read, args.to, args.start, args.sentences)
    else:
        score(rewriter, args.treebank, args.show)


if __name__ == "__main__":
    main()
