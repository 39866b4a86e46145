"""Write a round's examples: python recipes/tone/examples.py DATA WORK ROUND

Round 1 holds back part of every corpus, as sources for candidates that get verdicts.
"""

import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random
from typing import Any

import public
from noise import half_turned, retyped, spoilt
from public import Pair, opposite
from tables import decode_edits, fingerprint, letters, lot, read_rows

from hf_style.text.diff import edits_between

SENTIMENTS = ("positive", "negative")
STYLES = (*SENTIMENTS, "formal", "informal", "civil")
BOLD, ROUGH = "boldly", "roughly"  # hints: a large edit, and a crowd worker's loose one
BOLD_SHARE = 0.35
HELD_BACK = {"products": 0.3, "films": 0.08, "everyday": 0.15, "formality": 0.15, "civil": 0.1}
HELD_BACK |= {"rewrites": 0.25, "imdb": 0.35, "cebab": 0.25, "paradetox": 0.09, "neutral": 0.12}
HELD_BACK |= {"general": 0.05}

Row = dict[str, Any]


def words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def turned_round(pair: Pair) -> list[Pair]:
    return [pair] if pair.style == "civil" else [pair, Pair(pair[1], pair[0], opposite(pair.style))]


def both_ways(pairs: Iterable[Pair]) -> Iterator[Pair]:
    return (turned for pair in pairs for turned in turned_round(pair))


class Corpora:
    """Every pair and opinion-free sentence, by corpus, less those that the tests hold."""

    def __init__(self, data: Path) -> None:
        self.data = data
        self.rewrites, self.texts = list(read_rows("rewrites.tsv")), self._texts()
        general = read_rows("../sentiment/sentiment-pairs.tsv")
        self.pairs = {
            "general": [Pair(row["negative"], row["positive"], "positive") for row in general],
            "rewrites": [pair for pair in self._rewrites() if pair.style != "neutral"],
            "imdb": list(public.imdb_pairs(data)),
            "cebab": list(public.cebab_pairs(data)),
            "paradetox": list(public.paradetox_pairs(data)),
        }
        for name in ("products", "films", "everyday", "formality", "civil"):
            rows = read_rows(f"pairs/{name}.tsv")
            self.pairs[name] = [Pair(*row.values(), style=list(row)[1]) for row in rows]
        self.neutral = [(row["kind"], row["text"]) for row in read_rows("neutral.tsv")]
        self.neutral += [("real", p.source) for p in self._rewrites() if p.style == "neutral"]
        tests = [row["text"] for row in public.json_lines(data / "sentiment/uci.jsonl")]
        tests += [row["source"] for row in public.json_lines(data / "pairs/paradetox.dev.jsonl")]
        self.tests = set(map(letters, tests))
        for name, pairs in self.pairs.items():
            self.pairs[name] = [p for p in pairs if self.tests.isdisjoint(map(letters, p[:2]))]
        self.polar = self._polar_words()

    def _texts(self) -> dict[str, str]:
        texts = [
            row[side] for row in public.amazon_rows(self.data) for side in ("source", "target")
        ]
        for row in public.imdb_reviews(self.data):
            texts += public.sentences(row["source"]) + public.sentences(row["target"])
        return {fingerprint(text): text for text in texts}

    def _rewrites(self) -> Iterator[Pair]:
        for row in self.rewrites:
            source = self.texts[row["fingerprint"]]
            yield Pair(source, decode_edits(source, row["edits"]), row["to"])

    def _polar_words(self) -> dict[str, set[str]]:
        """For each style, the words that rewrites to it nearly always take out."""
        seen: dict[str, Counter[str]] = defaultdict(Counter)
        removed: dict[str, Counter[str]] = defaultdict(Counter)
        for name, pairs in self.pairs.items():
            for source, target, style in both_ways(pairs):
                if name not in ("imdb", "cebab"):
                    seen[style].update(words(source))
                    removed[style].update(words(source) - words(target))
        return {
            style: {w for w, n in removed[style].items() if n >= max(2, 0.8 * seen[style][w])}
            for style in STYLES
        }

    def split(self, name: str, *, held_back: bool) -> list[Pair]:
        return [p for p in self.pairs[name] if (lot(p.source) < HELD_BACK[name]) == held_back]


def typed(name: str, pair: Pair, rng: Random) -> Pair:
    """Corpora in lower case are shown as they are and as people type."""
    if name == "paradetox" or name == "rewrites" and pair.source.endswith(" ."):
        draw = rng.random()
        sides = [public.untokenised(side) for side in pair[:2]]
        if draw < 0.3:
            return Pair(*map(public.tokenised, sides), pair.style)
        return Pair(*(map(public.recased, sides) if draw > 0.45 else sides), pair.style)
    return pair


def bold_pairs(pairs: list[Pair]) -> list[Pair]:
    """Those that change the most, among sentences of their style and length."""
    groups = defaultdict(list)
    for pair in pairs:
        groups[pair.style, len(pair.source.split()) // 4].append(pair)
    ranked = (sorted(group, key=lambda p: public.similarity(*p[:2])) for group in groups.values())
    return [pair for group in ranked for pair in group[: round(BOLD_SHARE * len(group))]]


def rewrite_row(pair: Pair, hint: str = "") -> Row:
    return {"style": pair.style, "hint": hint, "source": pair.source, "target": pair.target}


def verdict_row(pair: Pair, right: bool) -> Row:
    return {"style": pair.style, "source": pair.source, "candidate": pair.target, "right": right}


def generator_rows(corpora: Corpora, pairs: dict[str, list[Pair]], rng: Random) -> Iterator[Row]:
    written = []
    for name, corpus in pairs.items():
        for pair in both_ways(corpus):
            if name in ("imdb", "cebab"):
                if rng.random() < 0.6:
                    yield rewrite_row(retyped(pair, rng), ROUGH)
                continue
            yield rewrite_row(retyped(shown := typed(name, pair, rng), rng))
            if name != "paradetox" or rng.random() < 0.3:
                written.append(shown)
            if name not in ("general", "paradetox"):
                yield rewrite_row(retyped(typed(name, pair, rng), rng))
            half = half_turned(shown, corpora.polar[pair.style], rng)
            if half and pair.style in SENTIMENTS and rng.random() < 0.15:
                yield rewrite_row(shown._replace(source=half))
    yield from (rewrite_row(retyped(pair, rng), BOLD) for pair in bold_pairs(written))


def fault_rows(corpora: Corpora, pairs: dict[str, list[Pair]], rng: Random) -> Iterator[Row]:
    """Written rewrites against spoilt copies of them."""
    good = [
        retyped(typed(name, turned, rng), rng)
        for name, corpus in pairs.items()
        for pair in corpus
        for turned in turned_round(pair)
        if rng.random() < {"imdb": 0, "cebab": 0, "paradetox": 0.3, "general": 0.6}.get(name, 1)
    ]
    phrases = defaultdict(list)
    for pair in good:
        phrases[pair.style] += (e.new for e in edits_between(*pair[:2]) if e.old and len(e.new) > 3)
    for pair in good:
        yield verdict_row(pair, True)
        faults = list(spoilt(pair, phrases[pair.style], rng))
        faults = rng.sample(faults, min(len(faults), int(rng.random() < 0.7)))
        for fault in (*faults, half_turned(pair, corpora.polar[pair.style], rng)):
            if fault and fault not in pair[:2]:
                yield verdict_row(pair._replace(target=fault), False)


def leaving_rows(
    corpora: Corpora, pairs: dict[str, list[Pair]], neutral: list[tuple[str, str]], rng: Random
) -> Iterator[Row]:
    """Whether a sentence should stay as it is."""

    def row(text: str, style: str, stays: bool) -> Row:
        text = retyped(Pair(text, text, style), rng).source
        return verdict_row(Pair(text, text, style), stays)

    for name, corpus in pairs.items():
        share = {"imdb": 0.1, "cebab": 0.2, "paradetox": 0.25, "general": 0.35}.get(name, 0.7)
        for pair in (typed(name, p, rng) for p in both_ways(corpus)):
            if rng.random() < share:
                yield row(pair.source, pair.style, False)
            if rng.random() < share / 2:
                yield row(pair.target, pair.style, True)
            is_civil = pair.style != "civil" and not public.SWEARING.search(pair.source)
            if is_civil and rng.random() < 0.06:
                yield row(pair.source, "civil", True)
    polar = corpora.polar["positive"] | corpora.polar["negative"] | {"like", "good", "well"}
    plain = [
        s for s in rng.sample(public.everyday_sentences(corpora.data), 4000) if not words(s) & polar
    ]
    foreign = rng.sample(public.spanish_sentences(corpora.data), 200)
    for kind, text in [*neutral, *(("foreign", text) for text in foreign)]:
        styles = [*SENTIMENTS, *["civil"] * (rng.random() < 0.3 and kind != "real")]
        if kind in ("file", "foreign", "placeholder"):
            styles.append(rng.choice(["formal", "informal"]))
        yield from (row(text, style, True) for style in styles)
    yield from (row(text, rng.choice(SENTIMENTS), True) for text in plain)


def candidate_sources(corpora: Corpora) -> Iterator[Row]:
    """Sentences that round 1 doesn't train on. The verifier picks a style where none is given."""
    rng = Random(0)
    for name in sorted(corpora.pairs):
        for pair in corpora.split(name, held_back=True):
            if name not in ("imdb", "cebab", "rewrites"):
                pair = rng.choice(turned_round(pair))
            if len(pair.source.split()) <= 38:
                pair = typed(name, pair, Random(pair.source))
                yield {"corpus": name, "style": pair.style, "source": pair.source}
    for row in public.amazon_rows(corpora.data):
        yield {"corpus": "amazon", "style": row["source_label"], "source": row["target"].strip()}
    for genre, text in public.web_sentences(corpora.data):
        if genre == "reviews":
            yield {"corpus": "web reviews", "style": None, "source": text}
        elif lot(text) < 0.25 and len(text.split()) > 4:
            yield {"corpus": "web", "style": rng.choice(["formal", "informal"]), "source": text}


def write_lines(path: Path, rows: Iterable[Row]) -> None:
    lines = [json.dumps(row, ensure_ascii=False) for row in rows]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    print(f"{path}: {len(lines):,} rows")


def first_round(corpora: Corpora, work: Path) -> None:
    rng = Random(1)
    for split, held_back in (("train", False), ("validation", True)):
        pairs = {name: corpora.split(name, held_back=held_back) for name in corpora.pairs}
        neutral = [n for n in corpora.neutral if (lot(n[1]) < HELD_BACK["neutral"]) == held_back]
        write_lines(work / f"generator-1.{split}.jsonl", generator_rows(corpora, pairs, rng))
        verdicts = [*fault_rows(corpora, pairs, rng), *leaving_rows(corpora, pairs, neutral, rng)]
        write_lines(work / f"verifier-1.{split}.jsonl", verdicts)
    trained = (p for name in corpora.pairs for p in corpora.split(name, held_back=False))
    seen = corpora.tests | {letters(side) for pair in trained for side in pair[:2]}
    sources = {letters(row["source"]): row for row in candidate_sources(corpora)}
    write_lines(work / "sources.jsonl", (row for key, row in sources.items() if key not in seen))


def judged_rows(corpora: Corpora) -> Iterator[Row]:
    """The verdicts on round 1's candidates, and the corrections where none was right."""
    texts = [text for _, text in public.web_sentences(corpora.data)]
    texts += (row["target"].strip() for row in public.amazon_rows(corpora.data))
    for name, pairs in corpora.pairs.items():
        texts += (typed(name, pair, Random(pair.source)).source for pair in both_ways(pairs))
    sources = {fingerprint(text): text for text in texts}
    for row in read_rows("verdicts.tsv"):
        source = sources[row["fingerprint"]]
        pair = Pair(source, decode_edits(source, row["edits"]), row["to"])
        yield {"pair": pair, "verdict": row["verdict"]}


def second_round(corpora: Corpora, work: Path) -> None:
    rng, judged = Random(2), list(judged_rows(corpora))
    held = {letters(r["pair"].source) for r in judged if int(1e6 * lot(r["pair"].source)) % 14 == 0}
    pairs = {
        name: [pair for pair in corpus if held.isdisjoint(map(letters, pair[:2]))]
        for name, corpus in corpora.pairs.items()
    }
    for split, is_held in (("train", False), ("validation", True)):
        rows = [row for row in judged if (letters(row["pair"].source) in held) == is_held]
        verdicts = [verdict_row(row["pair"], row["verdict"] != "wrong") for row in rows]
        best: dict[str, Pair] = {}  # the correction, or else the likeliest of the right ones
        for row in rows:
            if row["verdict"] != "wrong" and row["pair"].source != row["pair"].target:
                best.setdefault(row["pair"].source, row["pair"])
        verdicts += (verdict_row(p._replace(target=p.source), False) for p in best.values())
        corrections = [row["pair"] for row in rows if row["verdict"] == "correction"]
        rewrites = [rewrite_row(pair) for pair in (*best.values(), *corrections)]
        rewrites += (rewrite_row(pair, BOLD) for pair in corrections)
        if not is_held:
            # Some of round 1's kinds of example, so that what they taught isn't forgotten.
            verdicts += (row for row in fault_rows(corpora, pairs, rng) if rng.random() < 0.1)
            leaving = leaving_rows(corpora, pairs, corpora.neutral, rng)
            verdicts += (row for row in leaving if rng.random() < 0.3)
            written = {name: pairs[name] for name in pairs if name not in ("imdb", "cebab")}
            rewrites += (row for row in generator_rows(corpora, written, rng) if rng.random() < 0.6)
        write_lines(work / f"generator-2.{split}.jsonl", rewrites)
        write_lines(work / f"verifier-2.{split}.jsonl", verdicts)


if __name__ == "__main__":
    rounds = {"1": first_round, "2": second_round}
    rounds[sys.argv[3]](Corpora(Path(sys.argv[1])), Path(sys.argv[2]))
