"""The tiny editor as an engine."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from hf_style.core.edits import Edit
from hf_style.core.engine import Draft
from hf_style.core.options import RewriteOptions
from hf_style.core.sentence import Sentence
from hf_style.models.tiny.features import SPECIAL_WORDS, Features, Run, inflector_of, runs_of
from hf_style.models.tiny.tags import apply_tag
from hf_style.text.verb_forms import CACHED_WORDS

WORDS_AT_ONCE = 1000
NO_FITTING_EDIT = "This small model has no edit that fits the sentence."
# From (rows, words, features) and a target: each word's tag, its probability, and each row's style.
Network = Callable[[np.ndarray, int], Sequence[np.ndarray]]


class TinyEditor:
    context_free = True
    batch_size = 4096

    def __init__(
        self,
        config: Any,
        vocabulary: Mapping[str, int],
        dictionary: bytes,
        network: Network,
        forkable: bool = False,
    ) -> None:
        self.styles, self.min_confidence = config.styles, config.min_confidence
        self.forkable, self._network = forkable, network
        inflector = inflector_of(dictionary)
        self._features = Features(vocabulary, inflector)
        self._apply = lru_cache(CACHED_WORDS)(
            lambda tag, word, british: apply_tag(config.tags[tag], word, inflector, british)
        )

    def rewrite_sentences(
        self, sentences: Sequence[Sentence], options: RewriteOptions
    ) -> list[Draft]:
        bullets = options.extra.get("bullets", False)
        runs = [
            (index, run)
            for index, sentence in enumerate(sentences)
            for run in runs_of(sentence, bullets, options.include_quotes)
        ]
        drafts = [Draft() for _ in sentences]
        target = self.styles.index(options.to)
        for place, tags, confidence, _ in self._predict([run for _, run in runs], target):
            index, run = runs[place]
            edits = self._edits(sentences[index], run, tags)
            if edits is None or drafts[index].declined:
                drafts[index] = Draft.decline(NO_FITTING_EDIT)
            else:
                drafts[index].edits = sorted(drafts[index].edits + edits)
                drafts[index].confidence = min(drafts[index].confidence, confidence)
        return drafts

    def detect(self, sentences: Sequence[Sentence]) -> list[str | None]:
        names = [*self.styles, None]
        runs = [runs_of(sentence)[0] for sentence in sentences]
        return [names[style] for _, _, _, style in sorted(self._predict(runs, 0))]

    def _predict(self, runs: list[Run], target: int) -> Iterator[tuple[int, list[int], float, int]]:
        """Each run's index, tags, confidence and style. Runs of one length make a batch."""
        by_length = defaultdict(list)
        for index, run in enumerate(runs):
            by_length[len(run.words)].append(index)
        for length, indices in by_length.items():
            size = max(WORDS_AT_ONCE // length, 1)
            for batch in (indices[start : start + size] for start in range(0, len(indices), size)):
                words = [word for index in batch for word in runs[index].words]
                ids = np.array(list(map(self._features.of, words)), np.int64)
                tags, chances, styles = self._network(ids.reshape(len(batch), length, -1), target)
                chances[:, 0] = np.where(tags[:, 0], 1 - chances[:, 0], chances[:, 0])
                confidences = chances.prod(1, dtype=float).round(3).tolist()
                yield from zip(batch, tags.tolist(), confidences, styles.tolist(), strict=True)

    def _edits(self, sentence: Sentence, run: Run, tags: list[int]) -> list[Edit] | None:
        text, edits = sentence.text, []
        for index in [index for index, tag in enumerate(tags) if tag and index]:
            word, (start, end) = run.words[index], run.spans[index]
            if word in SPECIAL_WORDS:
                word = text[start:end]
            new = self._apply(tags[index], word, sentence.british)
            if new is None or (not new and not text[start - 1 : start].isspace()):
                return None
            if not new:
                start -= 1
            if "'" not in word:
                new = new.replace("'", "’" if "’" in word else sentence.apostrophe)
            if new != text[start:end]:
                edits.append(Edit(start, end, text[start:end], new))
        return edits
