"""The public corpora, as sentences and pairs of sentences."""

import gzip
import json
import re
import zipfile
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, NamedTuple

from tables import letters

from hf_style.core.edits import apply_edits
from hf_style.text.diff import edits_between

IMDB_DEV_ROWS = 245
MAX_WORDS = 50
SWEARING = re.compile(
    r"f+u+c+k|\bfu?kk?(?:in|ed)?\b|\bfck|shit|bitch|cunt|\bass(?:es|holes?|ed)?\b|(?:dumb|jack|bad)ass"
    r"|damn|\bdicks?\b|dickhead|bastard|pussy|\bcrap|\bpiss|whore|\bslut|\bcocks?\b|\bfag|nigg|retard"
    r"|idiot|moron|\bstupid|\bdumb\b|\bhoes?\b|douche|\bwtf\b|\bstfu\b|\bprick|twat|\bscum|\bsucks?\b",
    re.IGNORECASE,
)


class Pair(NamedTuple):
    source: str
    target: str
    style: str  # the target's


def opposite(style: str) -> str:
    pairs = {"positive": "negative", "formal": "informal"}
    return (pairs | {second: first for first, second in pairs.items()})[style]


def json_lines(path: Path) -> list[dict[str, Any]]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def sentences(text: str) -> list[str]:
    parts = re.split(r"(?:<br />|\n)+|(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b[MD]r\.)(?<!Mrs\.)\s+", text)
    return [" ".join(part.split()) for part in parts if letters(part)]


def similarity(first: str, second: str) -> float:
    words = (re.findall(r"\w+", text.lower()) for text in (first, second))
    return SequenceMatcher(None, *words, autojunk=False).ratio()


def _changed_sentences(source: str, target: str, style: str) -> Iterator[Pair]:
    old, new = sentences(source), sentences(target)
    if len(old) == len(new):
        for first, second in zip(old, new, strict=True):
            fits = max(len(first.split()), len(second.split())) <= MAX_WORDS
            if fits and letters(first) != letters(second) and similarity(first, second) >= 0.45:
                yield Pair(first, second, style)


def imdb_reviews(data: Path) -> list[dict[str, Any]]:
    return json_lines(data / "pairs/imdb-counterfactual.jsonl.gz")[:-IMDB_DEV_ROWS]


def imdb_pairs(data: Path) -> Iterator[Pair]:
    for row in imdb_reviews(data):
        yield from _changed_sentences(row["source"], row["target"], row["target_label"])


def cebab_pairs(data: Path) -> Iterator[Pair]:
    """Only one aspect was turned, so a sentence about several is left out."""
    several = re.compile(r"\b(?:but|and|though|although|however)\b|[,;]|\.\S", re.IGNORECASE)
    for row in json_lines(data / "pairs/cebab.jsonl.gz"):
        if {row["source_aspect"], row["target_aspect"]} == {"Positive", "Negative"}:
            for pair in _changed_sentences(
                row["source"], row["target"], row["target_aspect"].lower()
            ):
                if not several.search(pair.source) or len(edits_between(*pair[:2])) > 1:
                    yield pair


def untokenised(text: str) -> str:
    text = re.sub(r" ?' ?(s|t|m|re|ve|ll|d)\b", r"'\1", text.replace("’", "'"))
    text = re.sub(r'" (.*?) "', r'"\1"', text)
    return re.sub(r" ([.,!?;:%)])", r"\1", text).replace("( ", "(")


def tokenised(text: str) -> str:
    text = re.sub(r"(?<=\w)'(s|t|m|re|ve|ll|d)\b", r" '\1", text)
    return " ".join(re.sub(r'([!?;%()"]|[.,:](?!\d))', r" \1 ", text).split())


def recased(text: str) -> str:
    return re.sub(r"(?:^|(?<=[.!?] ))[a-z]|\bi\b", lambda found: found[0].upper(), text)


def paradetox_pairs(data: Path) -> Iterator[Pair]:
    """Each comment with its closest clean rewrite, in lower case and with its own punctuation."""
    for row in json_lines(data / "pairs/paradetox.train.jsonl.gz"):
        source = untokenised(row["source"])
        targets = (untokenised(" ".join(target.lower().split())) for target in row["targets"])
        clean = [t for t in targets if not SWEARING.search(t) and letters(t) != letters(source)]
        if (
            clean
            and similarity(source, target := max(clean, key=lambda t: similarity(source, t))) > 0.45
        ):
            ending = source[len(source.rstrip(".!? ")) :]
            target = target.rstrip(".!?, ") + ending
            edits = (e for e in edits_between(source, target) if letters(e.old) != letters(e.new))
            yield Pair(source, " ".join(apply_edits(source, edits).split()), "civil")


def web_sentences(data: Path) -> Iterator[tuple[str, str]]:
    """The genre and text of each training sentence of the English Web Treebank."""
    with gzip.open(data / "ud/en_ewt-ud-train.conllu.gz", "rt", encoding="utf-8") as file:
        found = re.findall(r"^# sent_id = (\w+).*\n(?:#.*\n)*?# text = (.*)", file.read(), re.M)
    return (
        (genre, " ".join(text.split())) for genre, text in found if 2 <= len(text.split()) <= 35
    )


def everyday_sentences(data: Path) -> list[str]:
    with gzip.open(data / "sentences/tatoeba.txt.gz", "rt", encoding="utf-8") as file:
        return file.read().splitlines()


def spanish_sentences(data: Path) -> list[str]:
    with zipfile.ZipFile(data / "sentences/spa-eng.zip") as archive:
        return [line.split("\t")[1] for line in archive.read("spa.txt").decode().splitlines()]


def amazon_rows(data: Path) -> list[dict[str, Any]]:
    return json_lines(data / "sentences/amazon-li.jsonl")
