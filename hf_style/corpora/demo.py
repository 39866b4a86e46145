"""A small corpus of negative and positive review sentences, generated from patterns."""

import random
import re
from functools import cache

from hf_style.formats.tables.reading import Columns

STYLES = ["negative", "positive"]
SIZES = {"test": 100, "validation": 200, "train": 4000}  # per style

NEUTRAL = {
    "dish": "food soup pizza steak salad bread coffee pasta fish curry rice cake burger meal",
    "person": "waiter waitress staff manager chef host owner driver receptionist service",
    "place": "place room hotel restaurant cafe bar kitchen shop table lobby",
    "owner": "the the the our my",
    "is": "was was is",
    "very": "very really so quite always",
    "day": "today tonight yesterday again",
    "end": ". . . !",
}
# negative/positive
POLAR = {
    "taste": "cold/hot stale/fresh bland/tasty awful/delicious dry/tender bad/good terrible/great",
    "manner": "rude/friendly slow/quick careless/attentive unhelpful/helpful bad/good "
    "terrible/great",
    "look": "dirty/clean noisy/quiet cramped/spacious ugly/lovely bad/good terrible/great",
    "feel": "hated/loved hate/love disliked/enjoyed",
    "advise": "avoid/recommend",
    "most": "worst/best",
    "will": "never/definitely",
}
PATTERNS = [
    "{owner} {dish} {is} {taste} {end}",
    "{owner} {person} {is} {very} {manner} {end}",
    "{owner} {person} {is} {manner} {end}",
    "{owner} {place} {is} {look} {day} {end}",
    "{owner} {dish} {is} {very} {taste} and {taste} {end}",
    "{owner} {dish} {is} {taste} and {owner} {person} {is} {manner} {end}",
    "{owner} {person} {is} {manner} and {owner} {place} {is} {look} {end}",
    "{owner} {place} {is} {very} {look} , and {owner} {dish} {is} {taste} {end}",
    "{taste} {dish} {end}",
    "{taste} {dish} and {manner} {person} {end}",
    "i {feel} the {dish} at this {place} {end}",
    "we {feel} this {place} {end}",
    "i would {advise} the {dish} here {end}",
    "it {is} the {most} {dish} in town {end}",
    "the {dish} {is} {taste} , so we will {will} come back {end}",
]


def _pair(rng: random.Random) -> tuple[str, str]:
    """One sentence in both styles."""

    def fill(slot: re.Match[str]) -> str:
        return rng.choice((NEUTRAL | POLAR)[slot[1]].split())

    both = re.sub(r"\{(\w+)\}", fill, rng.choice(PATTERNS)).split()
    negative, positive = (" ".join(word.split("/")[side] for word in both) for side in (0, -1))
    return negative, positive


@cache
def _shuffled_pairs() -> list[tuple[str, str]]:
    rng = random.Random(0)
    pairs: dict[tuple[str, str], None] = {}
    while len(pairs) < 2 * sum(SIZES.values()):
        pairs[_pair(rng)] = None
    return rng.sample(list(pairs), len(pairs))


def demo_splits() -> dict[str, Columns]:
    """A sentence is in one split, in one style. Its other style is the test reference."""
    unused = list(_shuffled_pairs())
    splits: dict[str, Columns] = {}
    for split, size in SIZES.items():
        rows = [(unused.pop(), label) for label in (0, 1) for _ in range(size)]
        splits[split] = {
            "text": [pair[label] for pair, label in rows],
            "label": [label for _, label in rows],
        }
        if split == "test":
            splits[split]["references"] = [[pair[1 - label]] for pair, label in rows]
    return splits
