"""Turn a sentence as typed into the plain, edited prose that the parser was trained on."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from hf_style.core.edits import Span
from hf_style.core.sentence import Sentence
from hf_style.tense.inflection import readings, word_classes
from hf_style.text.spans import blank_out, spans_within
from hf_style.text.spelling import word_set

_PLAIN = str.maketrans("’‘ʼ“”«»*_[]~", '\'\'\'""""     ')
_NOISE = re.compile(r"[^\w\s!-~–—…£€°\u0300-\u036f]|\s[\s>]*+|(?<!\S)[:;]-?[()DP](?!\S)")
_COMPOUND = re.compile(r"(?<![\w-])[^\W_]++(?:-[^\W_]++)++|\b(?:[Ww]ed|[Ii]d|ID)\b")
_OVERLONG_RUN = re.compile(r"\S{100,}")
_LABEL = re.compile(r" {0,3}[\w./-]{1,30}(?: \d+|\([^()]{1,40}\))?!? {0,2}: ")  # "fix(cli): "
_CAPITALISED_GRAMMAR = re.compile(r"\w (?:A|An|The|Is|Are|Was|Were|His|Her|My|Our|Their|To|In|On) ")
_AFTER_IT_IS = re.compile(r" (?:an?|the|my|your|not|so|too|been|going|gonna|really|ok|okay)\b")
_BEFORE_NOUNS = word_set("a an the my your our their its his every")
STAND_IN_TAGS = {"writes": "VBZ", "wrote": "VBD", "written": "VBN", "car": "NN", "cars": "NNS"}
MAX_TOKENS = 150  # a longer run-on is parsed in windows


class Token(NamedTuple):
    shown: str  # what the parser sees
    norm: str
    start: int
    end: int
    lower: str  # the typed word in lower case, with a straight apostrophe
    locked: bool = False  # not the writer's own running text, so never a verb to shift

    tag: str = ""  # overrules the tagger

    def showing(self, word: str) -> "Token":
        return self._replace(shown=word, norm=word.lower(), tag=STAND_IN_TAGS.get(word.lower(), ""))


def stand_in(word: str, start: int, end: int) -> Token:
    return Token(word, word.lower(), start, end, word.lower(), locked=True)


def utterances(sentence: Sentence) -> list[Span]:
    """The quotations that are clauses of their own, unlike a quoted name or term."""
    found = []
    for start, end in sentence.speech:
        inside = sentence.text[start:end].strip("\"'“”‘’«» ")
        introduced = sentence.text[max(start - 2, 0) : start] in (", ", ": ")
        closed = inside.endswith(tuple(",.!?…—-")) or sentence.text[end : end + 1] == ","
        if (
            introduced
            or len(inside.split()) > 3
            or (closed and (start == 0 or inside[:1].isupper()))
        ):
            found.append((start, end))
    return found


def tokenize(sentence: Sentence, tokenizer: Any, include_quotes: bool) -> list[list[Token]]:
    """The sentence's independent stretches, each to be parsed alone."""
    spoken = utterances(sentence)
    text = blank_out(sentence.text, sentence.verbatim, " ").translate(_PLAIN)
    text = _NOISE.sub(lambda match: " " * len(match[0]), text)
    narration = _words(blank_out(text, spoken, " "), 0, tokenizer)
    for start, end in sentence.verbatim:
        if sentence.text[start] not in "(<" and not _inside(start, spoken):
            narration.append(stand_in("Google", start, end))
    if not include_quotes:
        narration = [
            token._replace(locked=True) if _inside(token.start, sentence.speech) else token
            for token in narration
        ]
    for start, end in spoken:
        narration += _short_utterance(text, start, end)
    runs = [sorted(narration, key=lambda token: token.start)]
    if include_quotes:
        for start, end in spoken:
            inside = text[start:end].rstrip("\"', ")
            opening = len(inside) - len(inside.lstrip("\"'"))
            runs.append(_words(inside[opening:], start + opening, tokenizer))
    if label := _LABEL.match(text):
        runs[0] = [token for token in runs[0] if token.start >= label.end()]
    return [_as_prose(stretch) for run in runs for stretch in _stretches(run) if stretch]


def _inside(position: int, spans: Sequence[Span]) -> bool:
    return bool(spans_within(spans, position, position + 1))


def _words(text: str, offset: int, tokenizer: Any) -> list[Token]:
    text = _OVERLONG_RUN.sub(lambda match: "x".ljust(len(match[0])), text)
    lower = "".join(letter.lower()[0] for letter in text)
    words = re.findall(r"[^\W\d]{2,}", text)
    shouted = sum(map(str.isupper, words)) > 0.6 * len(words)
    titled = all(word[0].isupper() for word in words) and _CAPITALISED_GRAMMAR.search(text)
    shown = lower if shouted or titled else text
    # A compound stays one token, so that "double-checks" is inflected as a whole.
    whole = {match.start(): match.end() for match in _COMPOUND.finditer(text)}
    tokens: list[Token] = []
    for piece in tokenizer(blank_out(shown, whole.items(), "x")):
        if piece.is_space:
            continue
        start, end = piece.idx, piece.idx + len(piece)
        word, norm = shown[start:end], lower[start:end] if start in whole else piece.norm_
        if word.isupper() and len(word) > 1 and "VERB" in word_classes(word.lower()):
            word = word.lower()
        word = "I" if word == "i" else word
        start, end = start + offset, end + offset
        if word == "its" and _AFTER_IT_IS.match(lower, end - offset):
            tokens += [Token("it", "it", start, end - 1, "it"), Token("s", "'s", end - 1, end, "s")]
        elif word in ("I.", "i."):  # spaCy takes it for an initial
            tokens += [Token("I", "i", start, end - 1, "i"), Token(".", ".", end - 1, end, ".")]
        else:
            tokens.append(Token(word, norm, start, end, lower[start - offset : end - offset]))
    return tokens


def _short_utterance(text: str, start: int, end: int) -> list[Token]:
    """Speech distracts the parser from the clause that reports it, so it sees only "Yes"."""
    stop = text[start:end].rstrip("\"' ")[-1:]
    if text[end:].lstrip()[:1].isalpha() and (start == 0 or stop in ("?", "!")):
        stop = ","
    words = ['"', "Yes", *([stop] if stop and stop in ",.?!" else []), '"']
    last = len(words) - 1
    return [
        stand_in(word, start, start) if index < last else stand_in(word, start, end)
        for index, word in enumerate(words)
    ]


def _stretches(tokens: list[Token]) -> Iterator[list[Token]]:
    start = 0
    for index, token in enumerate(tokens):
        if token.lower == ";":
            yield tokens[start:index]
            start = index + 1
        elif index - start >= MAX_TOKENS:
            window = range(start + MAX_TOKENS // 2, index)
            joins = [at for at in window if tokens[at].lower in ("and", "but")]
            cut = max(joins or [at + 1 for at in window if tokens[at].lower == ","] or [index])
            yield tokens[start:cut]
            start = cut
    yield tokens[start:]


def _as_prose(tokens: list[Token]) -> list[Token]:
    is_question = any(token.lower == "?" for token in tokens[-3:])
    tokens = [_undisguised(tokens, index, is_question) for index in range(len(tokens))]
    first = tokens[0]
    tokens[0] = first._replace(shown=first.shown[:1].upper() + first.shown[1:])
    if not any(token.lower in (".", "!", "?") for token in tokens[-2:]):
        tokens.append(stand_in(".", tokens[-1].end, tokens[-1].end))
    return tokens


def _undisguised(tokens: list[Token], index: int, is_question: bool) -> Token:
    """Hide a name or noun that looks like an auxiliary, and mend the likes of "dont"."""
    token = tokens[index]
    before = tokens[index - 1].lower if index else ""
    after = tokens[index + 1].lower if index + 1 < len(tokens) else ""
    if token.shown in ("Will", "May"):
        forms = readings(after)
        inflected = (forms.third or forms.past) and "VERB" in word_classes(after)
        named = inflected or after in (
            "and",
            "'s",
            ",",
            "will",
            "can",
            "could",
            "would",
            "ca",
            "wo",
        )
        if (before.isalpha() and not _is_title(tokens)) or (named and not is_question):
            return token.showing("John")._replace(locked=True)
    if token.lower in ("will", "can", "might", "must") and before in _BEFORE_NOUNS:
        return token.showing("box")._replace(locked=True)
    if token.lower == "am" and before[-1:].isdigit():
        return token.showing("a.m.")._replace(locked=True)
    joined = index > 0 and tokens[index - 1].end == token.start and before.isalpha()
    if joined and token.lower in ("nt", "m", "s", "re", "ve", "ll", "d"):
        spelt = "n't" if token.lower == "nt" else "'" + token.lower
        return token._replace(shown=spelt, lower=spelt)
    return token


def _is_title(tokens: list[Token]) -> bool:
    return len(tokens) > 3 and not any(len(t.shown) > 3 and t.shown.islower() for t in tokens)
