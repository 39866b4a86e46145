"""From words to the analyser's inputs. The vocabulary is uncased, so token types carry the case."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tokenizers import Tokenizer

LOWER, CAPITALISED, UPPER, CONTINUED = range(4)
TOKEN_TYPES = 4
MAX_PIECES = 512
PIECES_PER_WORD = 8


class Pieces(NamedTuple):
    input_ids: list[int]
    token_type_ids: list[int]
    word_starts: list[int]


class PieceEncoder:
    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.no_padding()
        self._tokenizer = tokenizer
        ids = tokenizer.get_vocab()
        self._start, self._end, self._unknown = ids["[CLS]"], ids["[SEP]"], ids["[UNK]"]
        self._word = lru_cache(100_000)(self._encode_word)

    def __call__(self, words: Sequence[str], limit: int = PIECES_PER_WORD) -> Pieces:
        ids, types, starts = [self._start], [LOWER], []
        for word in words:
            pieces, kinds = self._word(word, limit)
            starts.append(len(ids))
            ids += pieces
            types += kinds
        if len(ids) >= MAX_PIECES and limit > 1:
            return self(words, limit // 2)
        return Pieces([*ids, self._end], [*types, LOWER], starts)

    def _encode_word(self, word: str, limit: int) -> tuple[list[int], list[int]]:
        ids = self._tokenizer.encode(word.lower(), add_special_tokens=False).ids or [self._unknown]
        if len(ids) > limit:  # the ending says most about a word's form
            ids = ids[: limit - 1] + ids[-1:]
        case = (
            UPPER
            if word.isupper() and len(word) > 1
            else CAPITALISED
            if word[:1].isupper()
            else LOWER
        )
        return ids, [case] + [CONTINUED] * (len(ids) - 1)
