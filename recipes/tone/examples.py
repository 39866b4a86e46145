"""The examples of each stage. Part of every corpus is held back, as sources for candidates."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random
from typing import Any

import public
from noise import half_turned, retyped
from public import Pair, opposite
from tables import decode_edits, fingerprint, letters, lot, read_rows

SENTIMENTS = ("positive", "negative")
STYLES = (*SENTIMENTS, "formal", "informal", "civil")
BOLD = "boldly"  # follows the style in the prompts of the largest edits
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
            yield rewrite_row(retyped(shown := typed(name, pair, rng), rng))
            if name != "paradetox" or rng.random() < 0.3:
                written.append(shown)
            if name not in ("general", "paradetox"):
                yield rewrite_row(retyped(typed(name, pair, rng), rng))
            half = half_turned(shown, corpora.polar[pair.style], rng)
            if half and pair.style in SENTIMENTS and rng.random() < 0.15:
                yield rewrite_row(shown._replace(source=half))
    yield from (rewrite_row(retyped(pair, rng), BOLD) for pair in bold_pairs(written))


def leaving_rows(
    corpora: Corpora, pairs: dict[str, list[Pair]], neutral: list[tuple[str, str]], rng: Random
) -> Iterator[Row]:
    """Whether a sentence should stay as it is."""

    def row(text: str, style: str, stays: bool) -> Row:
        text = retyped(Pair(text, text, style), rng).source
        return verdict_row(Pair(text, text, style), stays)

    for name, corpus in pairs.items():
        share = {"paradetox": 0.25, "general": 0.35}.get(name, 0.7)
        for pair in (typed(name, p, rng) for p in both_ways(corpus)):
            if rng.random() < share:
                yield row(pair.source, pair.style, False)
            if rng.random() < share:
                yield row(pair.target, pair.style, True)
            half = half_turned(pair, corpora.polar[pair.style], rng)
            if half and rng.random() < share:
                yield row(half, pair.style, False)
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
    """Sentences that no generator stage trains on."""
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
        if genre != "reviews" and lot(text) < 0.25 and len(text.split()) > 4:
            yield {"corpus": "web", "style": rng.choice(["formal", "informal"]), "source": text}


def judged_rows(corpora: Corpora) -> Iterator[Row]:
    """The verdicts on candidates, the corrections, and that their sources need a change."""
    texts = [text for _, text in public.web_sentences(corpora.data)]
    texts += (row["target"].strip() for row in public.amazon_rows(corpora.data))
    for name, pairs in corpora.pairs.items():
        texts += (typed(name, pair, Random(pair.source)).source for pair in both_ways(pairs))
    sources, seen = {fingerprint(text): text for text in texts}, set()
    for row in read_rows("verdicts.tsv"):
        source = sources[row["fingerprint"]]
        pair = Pair(source, decode_edits(source, row["edits"]), row["to"])
        yield verdict_row(pair, row["verdict"] != "wrong")
        if source not in seen and source != pair.target:
            yield verdict_row(pair._replace(target=source), False)
        seen.add(source)


def drawn(rows: Iterable[Row], sample: dict[str, Any], rng: Random) -> Iterator[Row]:
    """A stage's share of each style. Short texts are favoured, as they cost less."""
    left, rows = dict(sample["rows"]), list(rows)
    for row in rng.sample(rows, len(rows)):
        source, style = row["source"], row["style"]
        if not left.get(style) or len(source) > rng.choice(sample["characters"]):
            continue
        if "closest" in sample and len(source) > 35:
            floor = sample["closest"]["formality" if "formal" in style else "other"]
            if public.similarity(source, row["target"]) < floor:
                continue
        left[style] -= 1
        yield row


def stage_rows(corpora: Corpora, stage: str, sample: dict[str, Any], held_back: bool) -> list[Row]:
    rng = Random(stage)
    written = (name for name in corpora.pairs if name not in ("imdb", "cebab"))
    pairs = {name: corpora.split(name, held_back=held_back) for name in written}
    if stage.startswith("generator"):
        rows = list(generator_rows(corpora, pairs, rng))
        if sample.get("bold"):
            return list(drawn(rows, sample, rng))
        plain = list(drawn((row for row in rows if not row["hint"]), sample, rng))
        return plain + [rewrite_row(pair) for pair in corpora.pairs["civil"] if not held_back]
    neutral = [n for n in corpora.neutral if (lot(n[1]) < HELD_BACK["neutral"]) == held_back]
    rows = leaving_rows(corpora, pairs, neutral, rng)
    rows = (row for row in rows if not row["right"] or rng.random() < sample.get("staying", 1))
    rows = list(drawn(rows, sample, rng))
    for kind, text in neutral:
        for style in SENTIMENTS:
            if kind != "real" and rng.random() < sample.get("neutral", 0):
                rows.append(verdict_row(Pair(text, text, style), True))
    if "verdicts" in sample and not held_back:
        rows += (row for row in judged_rows(corpora) if rng.random() < sample["verdicts"])
    return rows


def unseen_sources(corpora: Corpora) -> list[Row]:
    trained = (p for name in corpora.pairs for p in corpora.split(name, held_back=False))
    seen = corpora.tests | {letters(side) for pair in trained for side in pair[:2]}
    sources = {letters(row["source"]): row for row in candidate_sources(corpora)}
    return [row for key, row in sources.items() if key not in seen]
