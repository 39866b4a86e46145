"""Gather the sentences that the teacher labels, as lines of a source, a tab and a sentence."""

import argparse
import bz2
import gzip
import html
import json
import random
import re
import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path

import yaml

from hf_style.text.sentences import split_sentences

HELD_OUT = ("dashiell-hammett_red-harvest", "willa-cather_my-antonia")
MORE_BOOKS = ("austen-emma", "austen-pers", "bryant", "burgess", "chesterton", "edge", "melville")
DOCUMENTED = ("numpy", "scipy", "pandas", "matplotlib", "sympy", "networkx")  # BSD-style licences
PATTERNS = {"work": 24_000, "heading": 5000, "aid": 12_000, "methods": 6000}
QUOTATIONS, TEST_SENTENCES = 20_000, 4000
PHRASES = {
    name: re.split(r"\|", choices.replace(". | ", ".|").replace("? | ", "?|"))
    for name, choices in yaml.safe_load(
        Path(__file__).with_name("phrases.yaml").read_text()
    ).items()
}
_QUOTED = re.compile(r'“([^“”]+)”|"([^"]+)"')


def expand(pattern: str) -> str:
    def choice(match: re.Match) -> str:
        return expand(random.choice(PHRASES[match[1]]))

    return re.sub(r" +(?=[ ,.?])", "", re.sub(r"\{(\w+)\}", choice, pattern))


def read(path: Path) -> str:
    opener = {".gz": gzip.open, ".bz2": bz2.open}.get(path.suffix, open)
    with opener(path, "rt", encoding="utf-8", errors="ignore") as file:
        return file.read()


def rows(path: Path) -> list[dict]:
    return [json.loads(line) for line in read(path).split("\n") if line]


def prose(paragraphs: Iterable[str]) -> Iterator[str]:
    for paragraph in paragraphs:
        yield from (s.text for s in split_sentences(" ".join(paragraph.replace("_", "").split())))


def book(path: Path) -> Iterator[str]:
    text = re.split(r"\*\*\* ?(?:START|END) OF.*", read(path))
    return prose(re.split(r"\n\s*\n", max(text, key=len)))


def detokenize(text: str) -> str:
    text = re.sub(r"``? ", "“", text).replace(" ''", "”")
    text = re.sub(r'" (.*?) "', r'"\1"', text)
    text = re.sub(r" (?=[,.;:!?%)\]]|n't\b|'(?:s|m|re|ve|ll|d)?(?!\w))|(?<=[(\[$]) ", "", text)
    return text.replace(" - ", "-")


def wikipedia(dump: Path) -> Iterator[str]:
    text = html.unescape(html.unescape(read(dump)))
    text = re.sub(r"(?s)<ref[^>]*/>|<ref.*?</ref>|<!--.*?-->", "", text)
    for _ in range(3):
        text = re.sub(r"\{\{[^{}]*\}\}", "", text)
    text = re.sub(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]", r"\1", text)
    lines = re.sub(r"'{2,}", "", text).split("\n")
    found = prose(line for line in lines if line[:1].isalpha() and len(line) > 100)
    return (sentence for sentence in found if not re.search(r"[<>{}|=\[]|\(\W| [,.]", sentence))


def docstrings() -> Iterator[str]:
    for package in DOCUMENTED:
        for path in sorted(Path(sysconfig.get_path("purelib"), package).rglob("*.py")):
            for docstring in re.findall(r'(?s)"""(.*?)"""', read(path)):
                paragraphs = re.split(r"\n\s*\n", docstring.replace("`", ""))
                yield from prose(
                    p
                    for p in paragraphs
                    if re.fullmatch(r"\s*[A-Z][A-Za-z\d\s,.;'()-]+", p) and "--" not in p
                )


def pieces(sentences: list[str]) -> Iterator[str]:
    """What the grammars parse apart: speech, the narration around it, and clauses after a ";"."""
    for sentence in sentences:
        if random.random() < 0.3 and (match := _QUOTED.search(sentence)):
            yield from prose([(match[1] or match[2]).rstrip(",")])
            yield _QUOTED.sub(lambda m: f'"Yes{m[0][-2] if m[0][-2] in ",.?!" else ""}"', sentence)
        elif random.random() < 0.3 and "; " in sentence:
            yield from (p[:1].upper() + p[1:].rstrip(".") + "." for p in sentence.split("; "))


def quotation(speech: str) -> str:
    verb = "{asked}" if speech.endswith("?") else random.choice(["{said}{listener}", "{told}"])
    tag = expand(random.choice(["{speaker} " + verb] * 6 + ["{said} Tom", "{said} the woman"]))
    if random.random() < 0.35:
        return f'{tag[0].upper()}{tag[1:]}, "{speech}"'
    return f'"{re.sub(r"[.]$", ",", speech)}" {tag}.'


def sources(data: Path, nltk: Path, dump: Path) -> Iterator[tuple[str, Iterable[str]]]:
    novels = rows(data / "sentences/novels.jsonl.gz")
    bleak = [row for row in novels if "bleak-house" in row["book"]]
    # The last third of Bleak House is held out too, for its present tense.
    for row in bleak[len(bleak) * 2 // 3 :]:
        row["book"] = HELD_OUT[0]
    held_out = list(prose(row["text"] for row in novels if row["book"] in HELD_OUT))
    yield "test", random.sample(held_out, TEST_SENTENCES)
    books = sorted((data / "sentences/gutenberg").iterdir())
    books += [p for p in sorted((nltk / "gutenberg").iterdir()) if p.name.startswith(MORE_BOOKS)]
    fiction = list(prose(row["text"] for row in novels if row["book"] not in HELD_OUT))
    fiction += [sentence for path in books for sentence in book(path)]
    yield "fiction", [*fiction, *pieces(fiction)]
    tatoeba = read(data / "sentences/tatoeba.txt.gz").splitlines()
    yield "everyday", tatoeba + read(data / "sentences/common-voice.txt.gz").splitlines()
    yield "quotation", (quotation(s) for s in random.sample(tatoeba, QUOTATIONS) if '"' not in s)
    yield "web", re.findall(r"# text = (.*)", read(data / "ud/en_ewt-ud-train.conllu.gz"))
    reviews = rows(data / "pairs/imdb-counterfactual.jsonl.gz")[:-245]
    reviews += rows(data / "pairs/cebab.jsonl.gz")
    yield "web", prose(re.sub(r"<br ?/>", " ", row["source"]) for row in reviews)
    yield (
        "web",
        (detokenize(row["source"]) for row in rows(data / "pairs/paradetox.train.jsonl.gz")),
    )
    for path in sorted((nltk / "framenet_v17").glob("*/*.xml")):
        yield (
            "framenet",
            (detokenize(html.unescape(s)) for s in re.findall("<text>(.*?)</text>", read(path))),
        )
    for path in sorted((nltk / "masc_tagged").glob("*/*.txt")):
        yield "masc", prose(map(detokenize, re.sub(r"_\S+", "", read(path)).split("\n")))
    for path in sorted((nltk / "state_union").glob("*.txt")):
        yield "speeches", prose(read(path).split("\n"))
    for part in ("verb", "adj", "adv", "noun"):
        examples = re.findall(r'"([^"\n]+)"', read(nltk / f"wordnet/data.{part}"))
        yield (
            "wordnet",
            (s[0].upper() + s[1:] + "." * s[-1].isalnum() for s in examples if len(s.split()) > 3),
        )
    yield "wikipedia", wikipedia(dump)
    yield "docs", docstrings()
    for name, count in PATTERNS.items():
        texts = (expand(f"{{{name}}}").strip() for _ in range(count))
        yield name, (text[0].upper() + text[1:] for text in texts)


def key(sentence: str) -> str:
    return re.sub(r"[\W_]+", "", sentence.lower())


def test_sentences(path: Path) -> Iterator[str]:
    if ".conllu" in path.name:
        return iter(re.findall(r"# text = (.*)", read(path)))
    values = (value for row in rows(path) for value in row.values())
    texts = (text for value in values for text in (value if isinstance(value, list) else [value]))
    return prose(text for text in texts if isinstance(text, str))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("data", "nltk_corpora", "wikipedia_dump", "output"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--exclude", type=Path, nargs="*", default=[], help="test sets")
    args = parser.parse_args()
    random.seed(0)
    seen = {"", *(key(sentence) for path in args.exclude for sentence in test_sentences(path))}
    lines = []
    for source, sentences in sources(args.data, args.nltk_corpora, args.wikipedia_dump):
        for sentence in sentences:
            if (letters := key(sentence)) not in seen:
                seen.add(letters)
                lines.append(f"{source}\t{' '.join(sentence.split())}\n")
    random.shuffle(lines)
    args.output.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
