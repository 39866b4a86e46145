"""Run the models behind the metrics: each text once, in batches of like length."""

import hashlib
import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, ClassVar, Self

import huggingface_hub as hub
import numpy as np
import torch
import transformers
from huggingface_hub.utils import httpx
from safetensors import SafetensorError
from tqdm.auto import tqdm

from hf_style.core.errors import UserError

TOKENS_PER_BATCH = 1024
MAX_TOKENS = 4096  # for models that state no limit of their own


class Scorer:
    """A model and its tokenizer. Calling it gives a row of numbers for each text."""

    auto_class: ClassVar[str]
    purpose: ClassVar[str]

    def __init__(self, model: Any, tokenizer: Any, name: str) -> None:
        self.model = model.eval()
        self.tokenizer = tokenizer
        self.name = name
        positions = getattr(model.config, "max_position_embeddings", None) or MAX_TOKENS
        self.max_tokens = min(tokenizer.model_max_length, positions, MAX_TOKENS)
        self._rows: dict[str, np.ndarray] = {}
        self._n_cut = 0

    @classmethod
    def load(cls, source: str | Path | Self, device: str | None = None) -> Self:
        """From a Hub id or a folder. Metrics that are given one scorer share its work."""
        if isinstance(source, Scorer):
            return source
        model, tokenizer = load_pretrained(
            getattr(transformers, cls.auto_class), source, cls.purpose, device
        )
        return cls(model, tokenizer, versioned_name(source))

    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        if new := [text for text in dict.fromkeys(texts) if text not in self._rows]:
            ids = dict(zip(new, self._encode_within_limit(new), strict=True))
            with tqdm(total=len(new), desc=self.purpose, leave=False, disable=None, delay=2) as bar:
                for batch in _batches(ids):
                    rows = self._score_batch([ids[text] for text in batch])
                    self._rows.update(zip(batch, rows, strict=True))
                    bar.update(len(batch))
        return np.stack([self._rows[text] for text in texts]).astype(float)

    def notes(self) -> list[str]:
        if not self._n_cut:
            return []
        return [
            f"The {self.purpose} reads {self.max_tokens:,} tokens at most, so it judged only the "
            f"beginning of {self._n_cut:,} of the texts."
        ]

    def _encode(self, texts: list[str], max_tokens: int) -> list[list[int]]:
        return self.tokenizer(
            texts, truncation=True, max_length=max_tokens, split_special_tokens=True
        ).input_ids

    def _encode_within_limit(self, texts: list[str]) -> list[list[int]]:
        encoded = self._encode(texts, self.max_tokens + 1)
        for index, ids in enumerate(encoded):
            if len(ids) > self.max_tokens:
                encoded[index] = self._encode([texts[index]], self.max_tokens)[0]
                self._n_cut += 1
        return encoded

    @torch.inference_mode()
    def _score_batch(self, ids: list[list[int]]) -> np.ndarray:
        return self._forward(torch.tensor(ids, device=self.model.device)).cpu().numpy()

    def _forward(self, input_ids: torch.Tensor) -> torch.Tensor:
        """(texts, tokens), with no padding, to (texts, numbers)."""
        raise NotImplementedError

    def _run(self, input_ids: torch.Tensor) -> Any:
        return self.model(input_ids=input_ids, attention_mask=torch.ones_like(input_ids))


class Classifier(Scorer):
    """A row holds the logit of each label."""

    auto_class = "AutoModelForSequenceClassification"
    purpose = "classifier"

    @property
    def labels(self) -> list[str]:
        return [name for _, name in sorted(self.model.config.id2label.items())]

    def label_id(self, name: str) -> int | None:
        for spelling in (str, label_key):
            known = [spelling(label) for label in self.labels]
            if spelling(name) in known:
                return known.index(spelling(name))
        return None

    def _forward(self, input_ids: torch.Tensor) -> torch.Tensor:
        return self._run(input_ids).logits


class Embedder(Scorer):
    """A row is the mean of the last layer's states."""

    auto_class = "AutoModel"
    purpose = "sentence encoder"

    def _forward(self, input_ids: torch.Tensor) -> torch.Tensor:
        return self._run(input_ids).last_hidden_state.mean(dim=1)


class LanguageModel(Scorer):
    """A row holds the text's negative log-likelihood in nats, then its number of tokens."""

    auto_class = "AutoModelForCausalLM"
    purpose = "language model"

    @property
    def chance_loss(self) -> float:
        """The loss of a token that is guessed at random."""
        return math.log(len(self.tokenizer))

    def loss_per_token(self, texts: Sequence[str]) -> np.ndarray:
        losses, counts = self(texts).T
        return np.where(counts > 0, losses / counts.clip(min=1), self.chance_loss)

    def _encode(self, texts: list[str], max_tokens: int) -> list[list[int]]:
        start = self.tokenizer.bos_token_id
        if start is None:
            start = self.tokenizer.eos_token_id
        encoded = self.tokenizer(
            [text[:1].upper() + text[1:] for text in map(str.strip, texts)],
            add_special_tokens=False,
            truncation=True,
            max_length=max_tokens - 1,
            split_special_tokens=True,
        )
        return [[start, *ids] for ids in encoded.input_ids]

    def _forward(self, input_ids: torch.Tensor) -> torch.Tensor:
        targets = input_ids[:, 1:]
        if not targets.numel():
            return torch.zeros(len(input_ids), 2)
        logits = self._run(input_ids[:, :-1]).logits  # (texts, tokens, vocabulary)
        losses = -logits.log_softmax(-1).gather(-1, targets[..., None])[..., 0]
        if self.tokenizer.unk_token_id is not None:
            # <unk> stands for many words. At its own probability, gibberish could read well.
            unknown = targets == self.tokenizer.unk_token_id
            losses = torch.where(unknown, losses.clamp(min=self.chance_loss), losses)
        return torch.stack([losses.sum(dim=1), torch.ones_like(losses).sum(dim=1)], dim=1)


def label_key(name: str) -> str:
    """One spelling for `POSITIVE`, `Positive` and `pos`."""
    name = name.casefold()
    return {"neg": "negative", "neu": "neutral", "pos": "positive"}.get(name, name)


def require_reachable(source: str | Path) -> None:
    """Without a network, the Hub's client would retry a download for half a minute."""
    if Path(source).exists():
        return
    try:
        if hub.try_to_load_from_cache(str(source), "config.json") is None:
            hub.get_hf_file_metadata(hub.hf_hub_url(str(source), "config.json"))
    except (httpx.TransportError, hub.errors.OfflineModeIsEnabled) as error:
        raise UserError(f"{source} isn't on this machine, and the Hub can't be reached.") from error
    except (OSError, ValueError):
        return  # loading it gives the better message


def load_pretrained(
    model_class: Any, source: str | Path, purpose: str, device: str | None
) -> tuple[Any, Any]:
    require_reachable(source)
    try:
        model, loading = model_class.from_pretrained(
            source, dtype=torch.float32, output_loading_info=True, trust_remote_code=False
        )
        tokenizer = transformers.AutoTokenizer.from_pretrained(
            source, config=model.config, trust_remote_code=False
        )
    except (OSError, ValueError, RuntimeError, SafetensorError) as error:
        reason = str(error).strip().splitlines()[0]
        raise UserError(f"Can't load {source} as the {purpose}: {reason}") from error
    # A missing head would be filled in at random. The pooler is never used.
    if any("pooler" not in key for key in loading["missing_keys"]):
        raise UserError(f"{source} lacks the weights of a {purpose}. Name one that is trained.")
    try:
        return model.to(device or "cpu"), tokenizer
    except (RuntimeError, AssertionError, ImportError) as error:
        raise OSError(f"The device {device!r} isn't available. Try --device cpu.") from error


def versioned_name(source: str | Path) -> str:
    """A Hub model's id and commit, or a folder's name and a digest of its weights."""
    if not (folder := Path(source)).is_dir():
        config = transformers.utils.cached_file(source, "config.json", local_files_only=True)
        return f"{source}@{Path(config).parent.name[:7]}"
    digest = hashlib.sha256()
    for path in sorted([*folder.glob("*.safetensors"), *folder.glob("pytorch_model*.bin")]):
        with path.open("rb") as weights:
            digest.update(hashlib.file_digest(weights, "sha256").digest())
    return f"{folder.resolve().name}@{digest.hexdigest()[:7]}"


def _batches(ids: dict[str, list[int]]) -> Iterator[list[str]]:
    """Texts of one length each, so that nothing is padded."""
    by_length: dict[int, list[str]] = {}
    for text, tokens in ids.items():
        by_length.setdefault(len(tokens), []).append(text)
    for length, texts in by_length.items():
        size = max(1, TOKENS_PER_BATCH // max(length, 1))
        for start in range(0, len(texts), size):
            yield texts[start : start + size]
