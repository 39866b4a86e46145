"""Ways of typing that a rewrite must keep, and rewrites that stop halfway."""

import re
from collections.abc import Sequence
from random import Random

from public import Pair

from hf_style.core.edits import apply_edits
from hf_style.text.diff import edits_between

SYLLABLES = "ka zor vex li mun tra qui bel dro ny pho wick sa ul jen tro mi ax ek ov é ü ła"
EMOJI = "📦🎧🎬🍕🚗📱🐶☕🏠📚🎮🔋✈🍷🌧⚽🧵🛒👀💻"


def _name(rng: Random) -> str:
    return "".join(rng.choices(SYLLABLES.split(), k=rng.randint(2, 3))).capitalize()


def _aside(rng: Random) -> str:
    word, number = _name(rng).lower(), rng.randint(2, 99999)
    return rng.choice(
        [
            f"https://www.example.com/{word}/{number}?ref={word[:3]}_{number % 97}",
            f"({word}@example.org)",
            f"#{word}",
            f"@{word}_{number % 100}",
            f"(order {number}-{word[:2].upper()})",
            f"({_name(rng)} {word[0].upper()}{number % 900}, ${number / 100:.2f})",
            *rng.sample(EMOJI, 3),
        ]
    )


def _misspelt(word: str, rng: Random) -> str:
    at = rng.randrange(1, len(word) - 1)
    middle = rng.choice([word[at + 1], word[at + 1] + word[at], word[at] * 2 + word[at + 1]])
    return word[:at] + middle + word[at + 2 :]


def retyped(pair: Pair, rng: Random) -> Pair:
    """The same pair, as someone else might have typed it."""
    source, target, style = pair
    keeps_typing = style not in ("formal", "informal")

    def swap(old: str, new: str, sides: Sequence[str]) -> list[str]:
        return [re.sub(rf"\b{old}\b", new, side) for side in sides]

    shared = sorted(set(re.findall(r"\w+", source)[1:]) & set(re.findall(r"\w+", target)))
    for word in shared:
        if word.isdecimal() and len(word) > 2 and rng.random() < 0.3:
            source, target = swap(word, word[:-1] + str(rng.randrange(10)), (source, target))
        elif word.istitle() and len(word) > 3 and not word.endswith("day") and rng.random() < 0.2:
            source, target = swap(word, _name(rng), (source, target))
        elif keeps_typing and word.isalpha() and len(word) > 4 and rng.random() < 0.03:
            source, target = swap(word, _misspelt(word, rng), (source, target))
    turned = [word for word in re.findall(r"[a-z]{6,}", source) if word not in target]
    if turned and rng.random() < 0.08:
        word = rng.choice(turned)
        [source] = swap(word, _misspelt(word, rng), [source])
    if keeps_typing:
        ending = rng.choice(["", "", "!", "!!!", "..", "...", "!."])
        changes = [
            str.lower,
            str.upper,
            lambda text: re.sub(r"(?<!\S)[a-z]", lambda m: m[0].upper(), text),
        ]
        changes += [lambda text: re.sub(r"\.$", ending, text), str]
        [change] = rng.choices(changes, [6, 3, 3 if len(source) < 45 else 0, 12, 76])
        source, target = change(source), change(target)
    if rng.random() < 0.07 and (aside := _aside(rng)) and (keeps_typing or len(aside) > 1):
        source, target = (re.sub(r"([.!]*)$", rf" {aside}\1", t, count=1) for t in (source, target))
    return Pair(source, target, style)


def half_turned(pair: Pair, polar: set[str], rng: Random) -> str | None:
    """The target with one of the source's telling words put back."""
    edits = edits_between(pair.source, pair.target)
    telling = [e for e in edits if polar & set(re.findall(r"\w+", e.old.lower()))]
    if len(edits) < 2 or not telling:
        return None
    left = rng.choice(telling)
    return apply_edits(pair.source, (edit for edit in edits if edit != left))
