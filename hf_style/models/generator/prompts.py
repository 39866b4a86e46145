"""The tokens that the generator and the verifier read and write."""

from typing import NamedTuple

from tokenizers import Tokenizer

FEATURE_SCALE = 0.25  # of what the verifier's head reads, so that it learns at the adapters' rate


class Example(NamedTuple):
    """The token ids that a generator is given, and those that follow."""

    prompt: list[int]
    answer: list[int]


class Question(NamedTuple):
    """Is this candidate right? Its tokens end at `split`, where its source's start."""

    ids: list[int]
    split: int
    style: str
    right: bool  # the answer, for training


class Prompts:
    def __init__(self, tokenizer: Tokenizer, *, is_causal: bool, end_id: int) -> None:
        self.tokenizer = Tokenizer.from_str(tokenizer.to_str())
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        self.tokenizer.encode_special_tokens = True  # a typed "</s>" is text
        self.is_causal = is_causal
        self.end_id = end_id

    def request(self, style: str, source: str) -> list[int]:
        text = f"{style}: {source}"
        return self.tokenizer.encode(f"{text}\nrewrite:" if self.is_causal else text).ids

    def answer(self, text: str) -> list[int]:
        # With a space before it, the first word has the same tokens as in the request.
        ids = self.tokenizer.encode(f" {text}", add_special_tokens=not self.is_causal).ids
        return ids if ids[-1:] == [self.end_id] else [*ids, self.end_id]

    def question(self, style: str, source: str, candidate: str, right: bool = True) -> Question:
        """A candidate equal to its source asks whether the text can stay as it is."""
        ids = self.answer(candidate)
        return Question(
            ids if candidate == source else ids + self.answer(source), len(ids), style, right
        )

    def text(self, ids: list[int]) -> str:
        return self.tokenizer.decode(ids).strip()

    def can_spell(self, text: str) -> bool:
        """Some vocabularies, such as T5's, lack characters that people type."""
        return self.text(self._ids(text)).split() == text.split()

    def _ids(self, text: str) -> list[int]:
        return self.tokenizer.encode(text, add_special_tokens=False).ids
