"""Rewrite a text that comes again only once."""

from collections import deque
from collections.abc import Callable, Iterator
from copy import copy
from itertools import islice

from hf_style.core.results import RewriteResult
from hf_style.text.rewrite import checked_text

TEXTS_AT_ONCE = 1024  # enough that batches hold sentences of one length
CHARACTERS_AT_ONCE = 200_000  # so that long texts take no more memory, and are shared evenly
REMEMBERED_CHARACTERS = 500_000

RewriteChunks = Callable[[Iterator[list[str]]], Iterator[list[RewriteResult]]]


def rewrite_once_each(texts: Iterator[str], rewrite: RewriteChunks) -> Iterator[RewriteResult]:
    """`rewrite` takes lists of distinct texts, and may read ahead of its answers."""
    recent: dict[str, RewriteResult] = {}
    waiting: deque[tuple[list[str], list[str], dict[str, RewriteResult]]] = deque()

    def new_texts() -> Iterator[list[str]]:
        while chunk := _next_chunk(texts):
            known = {text: recent[text] for text in chunk if text in recent}
            waiting.append(
                (chunk, new := [t for t in dict.fromkeys(chunk) if t not in known], known)
            )
            yield new

    characters = 0
    for results in rewrite(new_texts()):
        chunk, new, known = waiting.popleft()
        known.update(zip(new, results, strict=True))
        characters += sum(map(len, new))
        if characters > REMEMBERED_CHARACTERS:
            recent.clear()
            characters = 0
        else:
            recent.update(known)
        for text in chunk:  # a copy each, as the caller may change it
            yield RewriteResult(*map(copy, vars(known[text]).values()))


def _next_chunk(texts: Iterator[str]) -> list[str]:
    chunk, characters = [], 0
    for text in islice(texts, TEXTS_AT_ONCE):
        chunk.append(checked_text(text))
        if (characters := characters + len(text)) >= CHARACTERS_AT_ONCE:
            break
    return chunk
