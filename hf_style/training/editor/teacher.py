"""The first round's teacher: it mines swaps, and searches over them under n-gram models alone."""

import math
import random
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import permutations

import numpy as np

from hf_style.core.engine import Draft
from hf_style.core.options import RewriteOptions
from hf_style.core.sentence import Sentence
from hf_style.corpora.language_model import estimate
from hf_style.corpora.salience import count_ngrams
from hf_style.models.editor.constraints import rules_for
from hf_style.models.editor.search import (
    Proposal,
    Scores,
    Search,
    SearchSettings,
    log_sigmoid,
)
from hf_style.models.editor.sentences import EditableSentence
from hf_style.models.editor.tags import NEW, Tag, WordSequence
from hf_style.models.ngrams.counts import MIXER, FlatWords
from hf_style.models.ngrams.language_model import with_boundaries
from hf_style.training.editor.examples import MAX_WORDS
from hf_style.training.editor.lexicon import Lexicon, Phrase, Swaps

SETTINGS = SearchSettings(
    beams=4,
    proposals=24,
    margin=1.5,
    style_weight=1.0,
    no_edit_weight=1.0,
    fluency_weight=0.7,
    frequency_discount=0.3,
    word_cost=0.6,
)
LEFTOVER_COST = 6.0  # of a listed phrase, or a marked word, that still shows the old style
MARKED = 12  # how many times commoner such a word is in its style
NOISE = 0.4  # varies the choice among swaps that are about as good
# Beside a lexicon, this share of texts gets mined replacements: the editor, learning to undo
# them, learns to rewrite wording that the lexicon lacks.
MINED_SHARE = 0.2
MINED_BONUS = 5.0
MAX_PHRASE = 3
MIN_SALIENCE = 3.0  # how many times commoner a phrase is in its style than in the others
FILLERS_PER_CONTEXT = 6
REPLACEMENTS = 16
LARGE_CORPUS = 100_000  # sentences; in a smaller one, a word on each side is context enough


class SwapTeacher:
    def __init__(
        self,
        styles: Sequence[str],
        lexicon: Lexicon,
        rows: Sequence[Sequence[str]],
        labels: Sequence[int],
    ) -> None:
        self.styles, self._lexicon = styles, lexicon
        data, least = (rows, labels, len(styles)), 2 if len(rows) >= LARGE_CORPUS else 1
        self._language_model = estimate(*data, min_counts=(1, 1, least, least))
        self._mined = mine_swaps(*data)
        words = list({word for row in rows for word in row})
        table = count_ngrams(*data, max_size=1)
        ratios = table.ratios(table.lookup(FlatWords([words]).ngrams(1)[1]))
        self._marked = [
            {words[at] for at in np.flatnonzero(column > MARKED)} for column in ratios.T
        ]

    def rewrite_sentences(
        self, sentences: Sequence[Sentence], options: RewriteOptions
    ) -> list[Draft]:
        source, target = self.styles.index(str(options.source)), self.styles.index(options.to)
        editable = [
            EditableSentence(sentence, MAX_WORDS, keep_speech=False) for sentence in sentences
        ]
        rows = [row for sentence in editable for row in sentence.rows]
        search = Search(
            partial(self._read, source, target),
            self._language_model,
            target,
            SETTINGS,
            rules_for(self.styles),
        )
        best = iter(candidates[0] for candidates in search.run(rows, [True] * len(rows)))
        drafts = []
        for sentence in editable:
            chosen = [next(best) for _ in sentence.rows]
            confidences = (
                log_sigmoid(candidate.scores.log_odds) + candidate.scores.no_edit / LEFTOVER_COST
                for candidate in chosen
            )
            edits = sentence.edits([candidate.row for candidate in chosen])
            drafts.append(Draft(edits, math.exp(sum(confidences))))
        return drafts

    def _read(self, source: int, target: int, rows: Sequence[WordSequence]) -> list[Scores]:
        scores = self._language_model.score([row.keys for row in rows])[0]
        log_odds = scores[:, target] - np.logaddexp.reduce(np.delete(scores, target, 1), 1)
        direction, found = (source, target), []
        for row, odds in zip(rows, log_odds.tolist(), strict=True):
            # Proposals are lazy, as most rows are never edited further.
            if direction in self._lexicon.swaps:
                spans, leftovers = self._lexicon.spans_to_swap(row, source, target)
                proposals = self._listed(row, spans, direction)
                found.append(Scores(odds, -LEFTOVER_COST * leftovers, proposals))
            else:
                marked = self._marked[source]
                leftovers = sum(word.key in marked and word.place != NEW for word in row.words)
                proposals = self._anywhere(row, direction)
                found.append(Scores(odds, -LEFTOVER_COST * leftovers, proposals))
        return found

    def _anywhere(self, row: WordSequence, direction: tuple[int, int]) -> Iterator[Proposal]:
        keys, mined, rng = tuple(row.keys), self._mined.get(direction, {}), _seeded(row)
        for first in range(len(keys)):
            for last in range(first, min(first + MAX_PHRASE, len(keys)) + 1):
                if last > first and row.words[last - 1].place == NEW:
                    break
                yield from _proposals(range(first, last), mined.get(keys[first:last], {}), rng)

    def _listed(
        self, row: WordSequence, spans: list[range], direction: tuple[int, int]
    ) -> Iterator[Proposal]:
        keys, rng = tuple(row.keys), _seeded(row)
        listed, mined = self._lexicon.swaps[direction], self._mined.get(direction, {})
        for span in spans:
            old = keys[span.start : span.stop]
            yield from _proposals(span, listed[old], rng)
            if rng.random() < MINED_SHARE / len(spans):
                others = [new for new in mined.get(old, ()) if not self._lexicon.lists(new)]
                if others:
                    yield Proposal(MINED_BONUS, span.start, Tag(len(span), rng.choice(others)))


def _seeded(row: WordSequence) -> random.Random:
    return random.Random(zlib.crc32(ascii(row.keys).encode()))


def _proposals(span: range, swaps: dict[Phrase, float], rng: random.Random) -> Iterator[Proposal]:
    for new, score in swaps.items():
        yield Proposal(score + rng.gauss(0, NOISE), span.start, Tag(len(span), new))


def mine_swaps(rows: Sequence[Sequence[str]], labels: Sequence[int], styles: int) -> Swaps:
    """Pair the phrases that fill the same gaps in different styles, each typical of its own."""
    fillers: dict[int, dict[int, Counter[Phrase]]] = defaultdict(lambda: defaultdict(Counter))
    for context, style, phrase, count in _fillers(rows, np.asarray(labels), styles):
        fillers[context][style][phrase] = count
    shared: Swaps = defaultdict(lambda: defaultdict(lambda: defaultdict(float)))
    for by_style in fillers.values():
        common = {
            style: counts.most_common(FILLERS_PER_CONTEXT) for style, counts in by_style.items()
        }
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
            if kept := {new: math.log(weight / total) for new, weight in best if weight >= least}:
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
            inside = rates.ravel()[cells]
            others = (rates.sum(1)[places] - inside) / (styles - 1)
            kept = inside > MIN_SALIENCE * (others + 1)
            salient_contexts.append(contexts[kept])
        else:
            kept = np.isin(contexts, np.concatenate(salient_contexts))
        starts, contexts = starts[kept], contexts[kept]
        identities = (contexts * MIXER + hashes[kept]) * MIXER + style_at[starts]
        _, firsts, counts = np.unique(identities, return_index=True, return_counts=True)
        columns = (contexts[firsts], style_at[starts[firsts]], starts[firsts], counts)
        for context, style, start, count in zip(
            *(column.tolist() for column in columns), strict=True
        ):
            yield context, style, tuple(flat[start : start + size]), count
