"""The tokens that the generator and the verifier read and write."""

from typing import NamedTuple

from tokenizers import Tokenizer


class Example(NamedTuple):
    """The token ids that a model is given, and those that follow."""

    prompt: list[int]
    answer: list[int]


class Prompts:
    def __init__(self, tokenizer: Tokenizer, *, is_causal: bool, end_id: int) -> None:
        self.tokenizer = Tokenizer.from_str(tokenizer.to_str())
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        self.tokenizer.encode_special_tokens = True  # a typed "</s>" is text
        self.is_causal = is_causal
        self.end_id = end_id
        self.yes, self.no = (self._ids(word)[0] for word in (" yes", " no"))

    def request(self, style: str, source: str, hint: str = "") -> list[int]:
        task = f"{style}, {hint}" if hint else style
        text = f"{task}: {source}"
        return self.tokenizer.encode(f"{text}\nrewrite:" if self.is_causal else text).ids

    def answer(self, text: str) -> list[int]:
        # With a space before it, the first word has the same tokens as in the request.
        ids = self.tokenizer.encode(f" {text}", add_special_tokens=not self.is_causal).ids
        return ids if ids[-1:] == [self.end_id] else [*ids, self.end_id]

    def question(self, style: str, source: str, candidate: str, right: bool = True) -> Example:
        """The verdict is the last token. A candidate equal to its source means "leave it"."""
        verdict = self.yes if right else self.no
        request = self.request(style, source)
        if candidate == source:
            return Example(request, [self.end_id, verdict])
        if not self.is_causal:  # the encoder compares the two, and the decoder rereads one
            request = self.tokenizer.encode(f"{style}: {source}", f" {candidate}").ids
        return Example(request, [*self.answer(candidate), verdict])

    def text(self, ids: list[int]) -> str:
        return self.tokenizer.decode(ids).strip()

    def can_spell(self, text: str) -> bool:
        """Some vocabularies, such as T5's, lack characters that people type."""
        return self.text(self._ids(text)).split() == text.split()

    def _ids(self, text: str) -> list[int]:
        return self.tokenizer.encode(text, add_special_tokens=False).ids
