"""Gather the sources' sentences, without those that are malformed or repeated."""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence

from tqdm import tqdm

from hf_style.core.errors import UserError
from hf_style.corpora.parallel.sources import Source, read_source

MIN_WORDS, MAX_WORDS, MAX_CHARACTERS = 2, 50, 400
MAX_SENTENCES = 10_000_000
NON_COMMERCIAL = ("multi30k",)

_MARKUP = re.compile(r"[\x00-\x1f\x7f-\x9f\ufffd\[\]{}<>|\\*]")
_BOOK_SENTENCE = re.compile(r"""["“‘']?[A-Z].*[a-z].*[.!?]["”’']?""")


def gather_sentences(
    sources: Sequence[Source], encoding: str, dropped: Counter[str]
) -> list[tuple[str, str]]:
    """(text, origin) in an order that mixes the sources, so that any first part is a sample."""
    origins: dict[str, str] = {}
    for source in tqdm(sources, "Reading", unit="file", disable=None):
        for origin, text in read_source(source, encoding):
            reason = "repeated" if text in origins else _flaw(text, origin)
            if reason:
                dropped[reason] += 1
            # Of two origins, the one with the freer terms is named.
            if not reason or origins.get(text) in NON_COMMERCIAL:
                origins[text] = origin
            if len(origins) > MAX_SENTENCES:
                raise UserError(f"The sources hold over {MAX_SENTENCES:,} sentences. Give fewer.")
    return sorted(origins.items(), key=lambda item: fingerprint(item[0]))


def fingerprint(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest())


def _flaw(text: str, origin: str) -> str | None:
    if len(text) > MAX_CHARACTERS or not MIN_WORDS <= text.count(" ") + 1 <= MAX_WORDS:
        return "too short or too long"
    unpaired = text.count('"') % 2 or any(text.count(a) != text.count(b) for a, b in ("“”", "()"))
    if unpaired or text.count("‘") > text.count("’") or _MARKUP.search(text):
        return "markup or unpaired marks"
    if origin.startswith("gutenberg/") and not _BOOK_SENTENCE.fullmatch(text):
        return "part of a sentence"
    return None
