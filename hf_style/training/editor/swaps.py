"""Mine the phrases that stand for each other across styles."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations

import numpy as np

from hf_style.models.ngrams.counts import MIXER
from hf_style.models.ngrams.language_model import with_boundaries

Phrase = tuple[str, ...]
# By (source style, target style), then by phrase: its replacements, with their log-probabilities.
Swaps = dict[tuple[int, int], dict[Phrase, dict[Phrase, float]]]

MAX_PHRASE = 3
MIN_SALIENCE = 3.0  # how many times commoner a phrase is in its style than in the others
FILLERS_PER_CONTEXT = 6
REPLACEMENTS = 16
LARGE_CORPUS = 100_000  # sentences; in a smaller one, a word on each side is context enough


def mine_swaps(rows: Sequence[Sequence[str]], labels: Sequence[int], styles: int) -> Swaps:
    """Pair the phrases that fill the same gaps in different styles, each typical of its own."""
    fillers: dict[int, dict[int, Counter[Phrase]]] = defaultdict(lambda: defaultdict(Counter))
    for context, style, phrase, count in _fillers(rows, np.asarray(labels), styles):
        fillers[context][style][phrase] = count
    shared: Swaps = defaultdict(lambda: defaultdict(lambda: defaultdict(float)))
    for by_style in fillers.values():
        common = {style: own.most_common(FILLERS_PER_CONTEXT) for style, own in by_style.items()}
        for source, target in permutations(common, 2):
            for old, old_count in by_style[source].items():
                for new, new_count in common[target]:
                    if (old or new) and not set(old) & set(new):
                        shared[source, target][old][new] += math.sqrt(min(old_count, new_count))
    least = 2 if len(rows) >= LARGE_CORPUS else 1
    swaps: Swaps = defaultdict(dict)
    for direction, by_phrase in shared.items():
        for old, weights in by_phrase.items():
            best = Counter(weights).most_common(REPLACEMENTS * (1 if old else 2))
            total = sum(weights.values()) + least
            if kept := {new: math.log(own / total) for new, own in best if own >= least}:
                swaps[direction][old] = kept
    return swaps


def _fillers(
    rows: Sequence[Sequence[str]], labels: np.ndarray, styles: int
) -> Iterator[tuple[int, int, Phrase, int]]:
    """(context, style, phrase, count) for the salient phrases, and for the gaps left empty."""
    words = with_boundaries(rows)
    flat = [word for row in rows for word in ("<", *row, ">")]
    style_at = labels[words.rows]
    sizes = np.bincount(style_at, minlength=styles).clip(1)
    is_word = np.fromiter((word[-1].isalpha() for word in flat), bool)
    single = words.ngrams(1)[1]
    before = single + MIXER * np.roll(single, 1) * (len(rows) >= LARGE_CORPUS) * is_word
    salient_contexts = []
    for size in (*range(1, MAX_PHRASE + 1), 0):
        starts, hashes = words.ngrams(size) if size else (np.arange(1, len(flat)), single[1:] * 0)
        usable = words.rows[starts - 1] == words.rows[starts]
        for offset in range(size):
            usable &= is_word[starts + offset]
        starts, hashes = starts[usable], hashes[usable]
        contexts = before[starts - 1] * MIXER + single[starts + size]
        if size:
            places = np.unique(hashes, return_inverse=True)[1]
            cells = places * styles + style_at[starts]
            counts = np.bincount(cells, minlength=(places.max(initial=0) + 1) * styles)
            rates = counts.reshape(-1, styles) * (sizes.mean() / sizes)
            own = rates.ravel()[cells]
            others = (rates.sum(1)[places] - own) / (styles - 1)
            kept = own > MIN_SALIENCE * (others + 1)
            salient_contexts.append(contexts[kept])
        else:
            kept = np.isin(contexts, np.concatenate(salient_contexts))
        starts, contexts = starts[kept], contexts[kept]
        identities = (contexts * MIXER + hashes[kept]) * MIXER + style_at[starts]
        _, firsts, counts = np.unique(identities, return_index=True, return_counts=True)
        columns = (contexts[firsts], style_at[starts[firsts]], starts[firsts], counts)
        for context, style, start, count in zip(*(own.tolist() for own in columns), strict=True):
            yield context, style, tuple(flat[start : start + size]), count
