"""The three metrics of Rublack (2019), section 5.2."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from hf_style.core.errors import UserError
from hf_style.corpora.vectors import WordVectors, load_vectors
from hf_style.metrics.base import Rewrites, SentenceMetric, cosines, mean_rows
from hf_style.metrics.pretrained import Accuracy, ModelMetric
from hf_style.metrics.scorers import (
    Classifier,
    LanguageModel,
    load_pretrained,
    require_reachable,
    versioned_name,
)
from hf_style.metrics.text import normalize, split_words
from hf_style.models.judges.configuration import JudgesConfig
from hf_style.models.judges.modeling import JudgesModel

PAIRS_AT_ONCE = 4096


def load_judges(source: str | Path, device: str | None = None) -> tuple[Classifier, LanguageModel]:
    try:
        require_reachable(source)
        model_type = JudgesConfig.get_config_dict(source)[0].get("model_type")
    except (OSError, ValueError):
        model_type = None
    if model_type != JudgesConfig.model_type:
        raise UserError(f"Found no judges at {source}. Train them with `hf-style train judges`.")
    model, tokenizer = load_pretrained(JudgesModel, source, "judges", device)
    name = versioned_name(source)
    return (
        Classifier(model.classifier, tokenizer, name),
        LanguageModel(model.language_model, tokenizer, name),
    )


class TransferStrength(Accuracy):
    """The share of outputs to which the GRU judge gives the target a probability of 0.5 or more."""

    key = "transfer_strength"
    title = "transfer strength"
    role = "judges"

    def __init__(self, judges: str | Path, *, device: str | None = None, **options: Any) -> None:
        super().__init__(load_judges(judges, device)[0], **options)

    def label_id(self, style: str) -> int:
        if (found := self.scorer.label_id(style)) is None:
            raise UserError(
                f"The judges know {', '.join(self.scorer.labels)}, not {style!r}. "
                "Train them on this data."
            )
        return found

    def _hits(self, logits: np.ndarray, targets: np.ndarray) -> np.ndarray:
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return odds[np.arange(len(odds)), targets] >= odds.sum(axis=1) / 2


class Fluency(ModelMetric):
    """The mean over outputs of the LSTM judge's log-probability per word, in nats."""

    key = "fluency"
    title = "fluency"
    scale = 1
    decimals = 2
    role = "judges"
    scorer: LanguageModel

    def __init__(self, judges: str | Path, *, device: str | None = None, **options: Any) -> None:
        super().__init__(**options)
        self.scorer = load_judges(judges, device)[1]

    def statistics(self, rewrites: Rewrites) -> np.ndarray:
        return mean_rows(-self.scorer.loss_per_token(rewrites.predictions))


class ContentPreservation(SentenceMetric):
    """The mean cosine of output and input, each its words' min, mean and max vectors joined."""

    key = "content_preservation"
    title = "content preservation"
    inputs = ("sources",)
    scale = 1
    decimals = 3

    def __init__(self, vectors: str | Path | WordVectors, **options: Any) -> None:
        super().__init__(**options)
        self._vectors = vectors if isinstance(vectors, WordVectors) else load_vectors(vectors)
        self._unknown: set[str] = set()

    def statistics(self, rewrites: Rewrites) -> np.ndarray:
        return mean_rows(self._cosines(rewrites.predictions, rewrites.sources))

    def random_floor(self, texts: Sequence[str], *, n_pairs: int = 10_000, seed: int = 0) -> float:
        """What two different texts, drawn at random, score."""
        generator = np.random.default_rng(seed)
        first = generator.integers(len(texts), size=n_pairs)
        second = (first + generator.integers(1, len(texts), size=n_pairs)) % len(texts)
        plain = {index: normalize(texts[index]) for index in {*first, *second}}
        return float(self._cosines([plain[i] for i in first], [plain[i] for i in second]).mean())

    def settings(self) -> dict[str, str]:
        return {"vectors": f"{self._vectors.name},{len(self._vectors.table)}x{self._vectors.width}"}

    def notes(self) -> list[str]:
        if not self._unknown:
            return []
        return [
            f"The vectors know no word in {len(self._unknown):,} of the texts, "
            "whose content preservation is 0."
        ]

    def _cosines(self, first: Sequence[str], second: Sequence[str]) -> np.ndarray:
        parts = [slice(at, at + PAIRS_AT_ONCE) for at in range(0, len(first), PAIRS_AT_ONCE)]
        return np.concatenate(
            [cosines(self._embed(first[part]), self._embed(second[part])) for part in parts]
        )

    def _embed(self, texts: Sequence[str]) -> np.ndarray:
        """(texts, 3 * width), from the words that have a vector."""
        rows = {text: np.zeros(3 * self._vectors.width) for text in texts}
        for text, row in rows.items():
            found = [self._vectors.get(word) for word in split_words(text)]
            if known := [vector for vector in found if vector is not None]:
                words = np.stack(known)
                row[:] = np.concatenate([words.min(axis=0), words.mean(axis=0), words.max(axis=0)])
            elif found:
                self._unknown.add(text)
        return np.stack([rows[text] for text in texts])
