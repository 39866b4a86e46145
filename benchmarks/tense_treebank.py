"""Does a model change exactly the words that a treebank's gold tags say carry tense?

python benchmarks/tense_treebank.py [--model MODEL] [--treebank FILE.conllu.gz] [--show]
"""

import argparse
import gzip
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from hf_style import Rewriter
from hf_style.core.edits import Edit
from hf_style.english.inflection import past_tense

TREEBANK = Path(__file__).parents[2] / "shared/data/ud/en_ewt-ud-dev.conllu.gz"


@dataclass
class Token:
    start: int
    end: int
    form: str
    tag: str
    features: str

    def is_finite(self, tense: str) -> bool:
        return all(f in self.features for f in ("Mood=Ind", "VerbForm=Fin", f"Tense={tense}"))


def read_treebank(path: Path) -> Iterator[tuple[str, list[Token]]]:
    for block in gzip.decompress(path.read_bytes()).decode().strip().split("\n\n"):
        lines = block.splitlines()
        text = next(line for line in lines if line.startswith("# text = "))[len("# text = ") :]
        tokens, end = [], 0
        for row in (line.split("\t") for line in lines if line.split("\t")[0].isdigit()):
            start = text.index(row[1], end)
            end = start + len(row[1])
            tokens.append(Token(start, end, row[1].lower(), row[4], row[5]))
        yield text, tokens


def is_edited_prose(text: str, tokens: list[Token]) -> bool:
    has_typo = any("Typo=Yes" in token.features for token in tokens)
    return text[0].isupper() and text[-1] in ".!?" and not text.isupper() and not has_typo


def is_right(edits: list[Edit], due: list[Token]) -> bool:
    spans = [(token.start, token.end) for token in due]
    # "They put" is the same in both tenses.
    needed = [(t.start, t.end) for t in due if past_tense(t.form) != t.form]
    return all(edit.touches(spans) for edit in edits) and all(
        any(edit.touches([span]) for edit in edits) for span in needed
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--treebank", type=Path, default=TREEBANK)
    parser.add_argument("--show", action="store_true", help="print the wrong edited sentences")
    parser.add_argument("--model", default="tense")
    arguments = parser.parse_args()
    rewriter = Rewriter.from_pretrained(arguments.model)
    plain = [
        (text, tokens)
        for text, tokens in read_treebank(arguments.treebank)
        if not any(token.tag in ("MD", "``", "''") for token in tokens)
    ]
    for to, source in (("past", "Pres"), ("present", "Past")):
        cases = [case for case in plain if any(token.is_finite(source) for token in case[1])]
        if to == "present":  # a past clause in a present sentence stays, which tags can't show
            cases = [case for case in cases if not any(t.is_finite("Pres") for t in case[1])]
        results = rewriter.rewrite_many((text for text, _ in cases), to=to)
        scores: dict[str, list[bool]] = {}
        for (text, tokens), result in zip(cases, results, strict=True):
            right = is_right(result.edits, [token for token in tokens if token.is_finite(source)])
            edited = is_edited_prose(text, tokens)
            sure = "confidence >= 0.8" if result.confidence >= 0.8 else "confidence < 0.8"
            statement = edited and not any("Mood=Imp" in token.features for token in tokens)
            kinds = ["edited prose"] * edited + ["edited prose without commands"] * statement
            for name in ["all", sure, *kinds]:
                scores.setdefault(name, []).append(right)
            if arguments.show and statement and not right:
                print(f"{text}\n    {[(edit.old, edit.new) for edit in result.edits]}")
        for name, marks in sorted(scores.items()):
            print(f"to {to}, {name}: {sum(marks)}/{len(marks)} = {sum(marks) / len(marks):.1%}")


if __name__ == "__main__":
    main()
