"""Write the modern prose that the bundled tense editor also learns from, as plain text.

    python dataset_scripts/open_prose.py NLTK_DATA/corpora OUTPUT_DIR

It reads NLTK's `masc_tagged` (the American National Corpus project; free for any use) and
`state_union` (public domain), unzipped.
"""

import argparse
from pathlib import Path

from hf_style.text.words import join_words

# Its e-mail is from Enron, as is part of the treebank that the editor is measured on.
LEFT_OUT = ("email", "movie-script", "telephone", "face-to-face")


def masc_sentences(folder: Path) -> list[str]:
    sentences = []
    for name, genre in map(str.split, (folder / "categories.txt").read_text().splitlines()):
        if genre not in LEFT_OUT and (folder / name).exists():
            for line in (folder / name).read_text("utf-8").splitlines():
                words = [token.rpartition("_")[0] for token in line.split()]
                if words and all(words) and not {'"', "'", "``", "''", "-"} & set(words):
                    sentences.append(join_words(words))
    return sentences


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("output_dir", type=Path)
    args = parser.parse_args()
    speeches = sorted((args.corpora / "state_union").glob("*.txt"))
    texts = {
        "masc": masc_sentences(args.corpora / "masc_tagged"),
        "state-union": [line for own in speeches for line in own.read_text("latin-1").split("\n")],
    }
    args.output_dir.mkdir(parents=True, exist_ok=True)
    for name, lines in texts.items():
        (args.output_dir / f"{name}.txt").write_text("\n\n".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
