"""The first round's teacher: a search over swaps, under n-gram language models alone."""

import math
import random
import zlib
from collections.abc import Iterator, Sequence
from functools import partial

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
from hf_style.models.ngrams.counts import FlatWords
from hf_style.training.editor.lessons import MAX_WORDS
from hf_style.training.editor.lexicon import Lexicon
from hf_style.training.editor.swaps import LARGE_CORPUS, MAX_PHRASE, Phrase, mine_swaps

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
        self._marked = [{words[at] for at in np.flatnonzero(own > MARKED)} for own in ratios.T]

    def rewrite_sentences(
        self, sentences: Sequence[Sentence], options: RewriteOptions
    ) -> list[Draft]:
        source, target = self.styles.index(str(options.source)), self.styles.index(options.to)
        editable = [EditableSentence(own, MAX_WORDS, keep_speech=False) for own in sentences]
        rows = [row for own in editable for row in own.rows]
        search = Search(
            partial(self._read, source, target),
            self._language_model,
            target,
            SETTINGS,
            rules_for(self.styles),
        )
        best = iter(versions[0] for versions in search.run(rows, [True] * len(rows)))
        drafts = []
        for own in editable:
            chosen = [next(best) for _ in own.rows]
            confidences = (
                log_sigmoid(version.scores.log_odds) + version.scores.no_edit / LEFTOVER_COST
                for version in chosen
            )
            edits = own.edits([version.row for version in chosen])
            drafts.append(Draft(edits, math.exp(sum(confidences))))
        return drafts

    def _read(self, source: int, target: int, rows: Sequence[WordSequence]) -> list[Scores]:
        scores = self._language_model.score([row.keys for row in rows])[0]
        log_odds = scores[:, target] - np.logaddexp.reduce(np.delete(scores, target, 1), 1)
        direction, readings = (source, target), []
        for row, odds in zip(rows, log_odds.tolist(), strict=True):
            # Proposals are lazy, as most rows are never edited further.
            if direction in self._lexicon.swaps:
                spans, leftovers = self._lexicon.spans_to_swap(row, source, target)
                proposals = self._listed(row, spans, direction)
                readings.append(Scores(odds, -LEFTOVER_COST * leftovers, proposals))
            else:
                marked = self._marked[source]
                leftovers = sum(word.key in marked and word.place != NEW for word in row.words)
                proposals = self._anywhere(row, direction)
                readings.append(Scores(odds, -LEFTOVER_COST * leftovers, proposals))
        return readings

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
