"""From a typed sentence to the editor's rows, and from edited rows back to edits."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from hf_style.core.edits import Edit, Span
from hf_style.core.sentence import Sentence
from hf_style.models.alignment import Change, TypedSentence, windows
from hf_style.models.codec import STAND_IN, normalize
from hf_style.models.editor.tags import Word, WordSequence
from hf_style.text.placeholders import is_silent
from hf_style.text.spans import span_over
from hf_style.text.words import word_strings

LONGEST_QUOTED_NAME = 6  # words; a longer quotation is prose
_TAKES_AN = re.compile(
    r"[aeio](?<!eu)(?!ne\b|nce\b|u(?<=eu))|u(?!ni[qtvfo]|s[aeu]|t[eio])|h(?:onest|our|ono|eir)"
)


@lru_cache(maxsize=200_000)
def editor_key(word: str) -> str:
    """Emphasis marks are hidden, and "an" is "a", to be put right after editing."""
    key = normalize(word, lowercase=True, mask_numbers=True, letters_only=False)
    return {"an": "a", "*": "", "_": ""}.get(key, key)


def editor_keys(text: str) -> list[str]:
    return list(filter(None, map(editor_key, word_strings(text))))


class EditableSentence:
    """With `keep_speech`, the editor reads a quotation as its two marks, and its inside apart.

    With `cased`, it sees capitals and writes them. Otherwise new words take the case of the old.
    """

    def __init__(
        self,
        sentence: Sentence,
        max_words: int,
        *,
        keep_speech: bool,
        include_quotes: bool = False,
        bullets: bool = False,
        cased: bool = False,
    ) -> None:
        self.sentence, self._cased = sentence, cased
        self.typed = TypedSentence(sentence, editor_key, recase=not cased, include_quotes=True)
        words = self._words()
        stretches = [words]
        if sentence.speech and keep_speech:
            stretches = self._apart_from_speech(words)[: None if include_quotes else 1]
        elif sentence.speech and not include_quotes:
            stretches = [self._with_quoted_names_fixed(words)]
        self.rows = [
            WordSequence(part, bullets and not number and not window.start, sentence.british)
            for number, stretch in enumerate(stretches)
            for window in windows([word.key for word in stretch], max_words)
            for part in [tuple(stretch[window.start : window.stop])]
            if any(word.key[0].isalpha() and not word.fixed for word in part)
        ]

    def edits(self, edited: Sequence[WordSequence]) -> list[Edit]:
        """`edited` holds a version of each of `rows`."""
        changes = [
            change
            for row, new in zip(self.rows, edited, strict=True)
            if new is not row
            for difference in row.differences(new)
            for change in self._changes(row, *difference)
        ]
        return self.typed.edits(sorted(changes, key=lambda change: change[:2]))

    def is_protected(self, word: Word) -> bool:
        return self._span_of(word.place, self.sentence.protected) is not None

    def _span_of(self, place: int, spans: Sequence[Span]) -> Span | None:
        word = self.typed.words[place]
        return span_over(spans, word.start, word.end)

    def _words(self) -> list[Word]:
        typed, verbatim = self.typed, self.sentence.verbatim
        words, previous = [], None
        for place, (word, key) in enumerate(zip(typed.words, typed.keys, strict=True)):
            span = self._span_of(place, verbatim) if verbatim else None
            if span is None and key and self._cased:
                spelling = _in_typed_case(key, word.text)
                words.append(Word(key, spelling[0].isupper(), typed.fixed[place], place, spelling))
            elif span is None and key:
                capital = word.text[0].isupper() and typed.fixed[place] and not word.text.isupper()
                words.append(Word(key, capital, typed.fixed[place], place))
            # A link's target, a tag and a footnote mark are hidden. Any other span is a name.
            elif span and span != previous and word.text not in "(<" and not is_silent(word.text):
                words.append(Word(STAND_IN, True, True, place))
            previous = span
        return words

    def _apart_from_speech(self, words: list[Word]) -> list[list[Word]]:
        outside: list[Word] = []
        quoted: dict[Span, list[Word]] = {}
        for word in words:
            span = self._span_of(word.place, self.sentence.speech)
            (quoted.setdefault(span, []) if span else outside).append(word)
        for inside in quoted.values():
            outside += [
                Word('"', False, True, place) for place in {inside[0].place, inside[-1].place}
            ]
        insides = [[word for word in inside if word.key not in "\"'"] for inside in quoted.values()]
        return [sorted(outside, key=lambda word: word.place), *insides]

    def _with_quoted_names_fixed(self, words: list[Word]) -> list[Word]:
        spans = [self._span_of(word.place, self.sentence.speech) for word in words]
        if not any(
            word.key.isalpha() and not span for word, span in zip(words, spans, strict=True)
        ):
            return words
        sizes = Counter(spans)
        return [
            word._replace(fixed=True) if span and sizes[span] <= LONGEST_QUOTED_NAME + 2 else word
            for word, span in zip(words, spans, strict=True)
        ]

    def _changes(
        self, row: WordSequence, first: int, last: int, new: list[str]
    ) -> Iterator[Change]:
        words = row.words
        if first and words[first - 1].key == "a" and not words[first - 1].fixed:
            article = words[first - 1].place
            following = new[0] if new else words[last].key if last < len(words) else ""
            if self.typed.words[article].text.lower() != _article("a", following):
                yield Change(article, article + 1, [_article(row.spellings[first - 1], following)])
        after = [*new[1:], words[last].key if last < len(words) else ""]
        new = [
            _article(key, then) if key in ("a", "A") else key
            for key, then in zip(new, after, strict=False)
        ]
        if first == last:
            leans = first == len(words) or (first and new[0].startswith(("'", "n't")))
            place = words[first - 1].place + 1 if leans else words[first].place
            yield Change(place, place, new)
            return
        places = [word.place for word in words[first:last]]
        if places[-1] - places[0] == len(places) - 1:
            yield Change(places[0], places[-1] + 1, new)
            return
        # Hidden marks lie between the words, and stay.
        yield from (Change(place, place + 1, []) for place in places[:-1])
        yield Change(places[-1], places[-1] + 1, new)


def _article(letter: str, following: str) -> str:
    return letter + "n" * bool(_TAKES_AN.match(following.lower()))


def _in_typed_case(key: str, typed: str) -> str:
    if (plain := typed.replace("’", "'")).lower() == key:
        return plain
    return "A" if key == "a" and typed[0].isupper() else key
