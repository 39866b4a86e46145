"""Between typed words and a model's token ids."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from hf_style.text.words import word_strings

PAD, START, END, UNKNOWN, DELETED = SPECIAL_TOKENS = ("<pad>", "<s>", "</s>", "<unk>", "<del>")
PAD_ID, START_ID, END_ID, UNKNOWN_ID, DELETED_ID = range(len(SPECIAL_TOKENS))
NUMBER = "_num_"
MAX_WORD_CHARACTERS = 30
STAND_IN = "it"  # for links and the like, which would be dozens of meaningless tokens

_DIGITS = re.compile(r"\d+(?:[.,:/]\d+)*")
_OPAQUE = re.compile(r"://|^www\.|.@")
_PLAIN = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "—": "--", "…": "..."})


def normalize(word: str, *, lowercase: bool, mask_numbers: bool, letters_only: bool) -> str:
    """The word as the training text would spell it. The model doesn't see an empty one."""
    word = word.translate(_PLAIN)
    if letters_only and not any(map(str.isalpha, word)):
        return ""
    if not word.isascii() and not any(map(str.isalnum, word)):
        return "$" if word in "£€¥" else ""
    if len(word) > MAX_WORD_CHARACTERS or _OPAQUE.search(word):
        return STAND_IN
    if mask_numbers and _DIGITS.fullmatch(word):
        return NUMBER
    return word.lower() if lowercase else word


class WordCodec:
    """Encodes word by word. A word's key is its form for the model: normalised, or `<unk>`."""

    def __init__(self, tokenizer: Any, config: Any) -> None:
        self.tokenizer = tokenizer
        self.lowercase = config.lowercase
        self._config = config
        self._whole_words = config.tokenization == "words"
        self._vocabulary = tokenizer.get_vocab()
        self.key = lru_cache(maxsize=200_000)(self._key)
        self.ids = lru_cache(maxsize=200_000)(self._ids)

    def keys(self, text: str) -> list[str]:
        return [key for key in map(self.key, word_strings(text)) if key]

    def encode(self, keys: Iterable[str]) -> list[int]:
        ids = [token for key in keys for token in self.ids(key)]
        ids.append(END_ID)
        return ids

    def decode(self, ids: Sequence[int]) -> list[str]:
        kept = [token for token in ids if token == UNKNOWN_ID or token >= len(SPECIAL_TOKENS)]
        return self.tokenizer.backend_tokenizer.decode(kept, skip_special_tokens=False).split()

    def _key(self, word: str) -> str:
        key = normalize(
            word,
            lowercase=self._config.lowercase,
            mask_numbers=self._config.mask_numbers,
            letters_only=self._config.letters_only,
        )
        return UNKNOWN if key and self._whole_words and key not in self._vocabulary else key

    def _ids(self, key: str) -> tuple[int, ...]:
        if self._whole_words or key == DELETED:
            return (self._vocabulary[key],)
        return tuple(self.tokenizer.backend_tokenizer.encode(key, add_special_tokens=False).ids)
