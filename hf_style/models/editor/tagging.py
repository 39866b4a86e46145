"""Run the editor's network on rows of words, and read its answers."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from hf_style.models.codec import NUMBER
from hf_style.models.editor.hints import EDIT_BONUS, Hints, with_hint
from hf_style.models.editor.search import Proposal, Scores, log_sigmoid
from hf_style.models.editor.tags import NEW, NO_EDIT, Tag, WordSequence
from hf_style.text.verb_forms import Inflector

PLAIN, CAPITAL, BULLETS, WRITTEN = range(4)  # token types
MAX_PIECES = 5  # of one word
TOKENS_AT_ONCE = 512
TAGS_PER_WORD = 8
NEGLIGIBLE = -7.0  # a log-probability
# Tags are scored where an edit has these log-odds, or comes this close to the row's likeliest.
LIKELY_EDIT, NEAR_LIKELIEST = -4.0, 3.0


class Prediction(NamedTuple):
    edit_logits: np.ndarray  # (rows, tokens): that an edit starts at the token
    style_logits: np.ndarray  # (rows, styles)
    artifact_logits: np.ndarray  # (rows, tokens): that the token shows the trace of an edit
    places: np.ndarray  # (scored, 2): the row and token of each place whose tags are scored
    tag_ids: np.ndarray  # (scored, TAGS_PER_WORD)
    tag_scores: np.ndarray  # log-probabilities, given an edit
    styled_logits: np.ndarray | None = None  # (rows,): that it has any style; only with a gate


# Takes input_ids, token_type_ids and word_starts, each (rows, tokens), and the target style.
Network = Callable[[np.ndarray, np.ndarray, np.ndarray, int], Prediction]


def gate_layers(config: Any) -> range:
    """The layers, from 1 and ending with the last, whose mean states the gate reads."""
    return range(config.num_hidden_layers, 0, -2)[::-1]


class Encoded(NamedTuple):
    ids: list[int]
    types: list[int]
    starts: list[int]  # the first token of each word, and then the closing token


class WordEncoder:
    def __init__(self, tokenizer: Any, marks_edits: bool = False) -> None:
        self._tokenizer, self._marks_edits = tokenizer, marks_edits
        self._opening, self._unknown, self._closing = map(
            tokenizer.token_to_id, ("[CLS]", "[UNK]", "[SEP]")
        )
        self.pieces = lru_cache(maxsize=200_000)(self._pieces)

    def encode(self, row: WordSequence) -> Encoded:
        ids, starts, capitals = [self._opening], [], []
        for word in row.words:
            starts.append(len(ids))
            ids += self.pieces(word.key)
            if word.capital:
                capitals.append(starts[-1])
        starts.append(len(ids))
        ids.append(self._closing)
        types = [BULLETS if row.bullets else PLAIN] * len(ids)
        for start in capitals:
            types[start] = CAPITAL
        for position, word in enumerate(row.words if self._marks_edits else ()):
            if word.place == NEW:
                types[starts[position]] = WRITTEN
        return Encoded(ids, types, starts)

    def _pieces(self, key: str) -> list[int]:
        text = key.replace(NUMBER, "10").encode(errors="replace").decode()
        ids = self._tokenizer.encode(text, add_special_tokens=False).ids or [self._unknown]
        return ids if len(ids) <= MAX_PIECES else [*ids[: MAX_PIECES - 1], ids[-1]]


@dataclass
class Tagger:
    network: Network
    encoder: WordEncoder
    tags: list[Tag]
    inflector: Inflector | None
    hints: Mapping[int, Hints]  # by target style
    threads: int  # batches run side by side, which beats splitting each among the cores
    cased: bool = False  # tags may change a word's case

    def score(self, rows: Sequence[WordSequence], target: int) -> list[Scores]:
        encoded = [self.encoder.encode(row) for row in rows]
        batches = list(_batches([len(item.ids) for item in encoded]))

        def score_batch(batch: list[int]) -> list[Scores]:
            return self._score([rows[i] for i in batch], [encoded[i] for i in batch], target)

        with ThreadPoolExecutor(self.threads) as pool:
            each = pool.map if min(self.threads, len(batches)) > 1 else map
            scores = dict(zip(chain(*batches), chain(*each(score_batch, batches)), strict=True))
        return [scores[index] for index in range(len(rows))]

    def _score(self, rows: list[WordSequence], encoded: list[Encoded], target: int) -> list[Scores]:
        shape = len(rows), len(encoded[-1].ids)
        ids, types = np.zeros(shape, np.int64), np.zeros(shape, np.int64)
        starts, free = np.zeros(shape, bool), np.zeros(shape, bool)
        for index, (row, item) in enumerate(zip(rows, encoded, strict=True)):
            ids[index, : len(item.ids)], types[index, : len(item.ids)] = item.ids, item.types
            starts[index, item.starts] = True
            free[index, item.starts[:-1]] = [not word.fixed for word in row.words]
        answer = self.network(ids, types, starts, target)
        hinted = [
            (index, position, (index, encoded[index].starts[position]), hint)
            for index, row in enumerate(rows if target in self.hints else ())
            for position, hint in self.hints[target].found(row)
        ]
        for _, _, token, hint in hinted:
            answer.edit_logits[token] += EDIT_BONUS * hint.typical
        no_edit = -(np.logaddexp(0, answer.edit_logits) * free).sum(1)
        no_artifact = -(np.logaddexp(0, answer.artifact_logits) * starts).sum(1)
        others = np.logaddexp.reduce(np.delete(answer.style_logits, target, 1), 1)
        log_odds = answer.style_logits[:, target] - others
        proposals: list[list[Proposal]] = [[] for _ in rows]
        at = tuple(answer.places.T)
        scores = answer.tag_scores - np.logaddexp(0, -answer.edit_logits[at])[:, None]
        positions = starts.cumsum(1)[at] - 1
        columns = (at[0], positions, answer.tag_ids, scores)
        for index, position, tag_ids, tag_scores in zip(
            *(c.tolist() for c in columns), strict=True
        ):
            proposals[index] += self._proposals(rows[index], position, tag_ids, tag_scores)
        for index, position, token, hint in hinted:
            here = [proposal for proposal in proposals[index] if proposal.position == position]
            proposals[index] = [
                proposal for proposal in proposals[index] if proposal.position != position
            ]
            score = log_sigmoid(float(answer.edit_logits[token]))
            proposals[index] += with_hint(here, position, hint, score)
        gate = answer.styled_logits
        styled = np.ones(len(rows)) if gate is None else np.exp(-np.logaddexp(0, -gate))
        fields = (
            log_odds.tolist(),
            no_edit.tolist(),
            proposals,
            no_artifact.tolist(),
            styled.tolist(),
        )
        return list(map(Scores, *fields))

    def _proposals(
        self, row: WordSequence, position: int, tag_ids: list[int], scores: list[float]
    ) -> list[Proposal]:
        room = len(row.words) - position
        tags = zip(scores, map(self.tags.__getitem__, tag_ids), strict=True)
        if self.inflector is None and not self.cased:
            return [Proposal(score, position, tag) for score, tag in tags if tag.length <= room]
        # Two transforms may write the same words, and then share their probability.
        merged: dict[Tag, float] = {}
        for score, tag in tags:
            if score < NEGLIGIBLE:
                break
            old = tuple(w.typed or w.key for w in row.words[position : position + tag.length])
            if tag.length > room:
                real = None
            elif self.inflector:
                real = tag.realised(old, self.inflector, row.british)
            else:
                real = tag.recased(old)
            if real is None or real.new != old:
                real = real or NO_EDIT  # still counts as doubt
                merged[real] = np.logaddexp(merged[real], score) if real in merged else score
        return [Proposal(score, position, tag) for tag, score in merged.items()]


def _batches(lengths: list[int]) -> Iterator[list[int]]:
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[index] > TOKENS_AT_ONCE:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch
