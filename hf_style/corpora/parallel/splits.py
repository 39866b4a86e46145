"""Place each sentence, with all its styles, in one split, and make its rows."""

import re
from collections.abc import Iterator
from itertools import permutations

from hf_style.corpora.parallel.cleaning import fingerprint
from hf_style.corpora.parallel.corpus import Versions

SPLITS = ("train", "validation", "test")
_SHARES = ("train", "train", "train", "validation", "test")
_NOT_WORDS = re.compile(r"[\W_]+")


class Splitter:
    def __init__(self) -> None:
        self._splits: dict[int, str] = {}
        self._sources: set[int] = set()

    def place(self, versions: Versions) -> str | None:
        """The split of any version seen before, whatever its case and punctuation.

        None if its versions are already in two splits.
        """
        texts = {*versions.texts.values(), *versions.written_out.values()}
        keys = [fingerprint(_NOT_WORDS.sub("", text.casefold())) for text in texts]
        known = {self._splits[key] for key in keys if key in self._splits}
        if len(known) > 1:
            return None
        split = known.pop() if known else _SHARES[fingerprint(str(min(keys))) % len(_SHARES)]
        self._splits.update(dict.fromkeys(keys, split))
        return split

    def new_pairs(self, versions: Versions) -> Iterator[tuple[str, str, str, str]]:
        """(source, target, their styles) in each direction. A source has one target a style."""
        for start, end in permutations(versions.texts, 2):
            source = versions.texts[start]
            key = fingerprint(f"{end} {source}")
            if key in self._sources or start in versions.one_way:
                continue
            self._sources.add(key)
            # "I was" shows no sign of the "I'm" that it came from, so it goes back to "I am".
            targets = (
                versions.written_out if source == versions.written_out[start] else versions.texts
            )
            yield source, targets[end], start, end
