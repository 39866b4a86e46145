"""Parse sentences as typed: past their markup, links, code and quoted speech."""

import re
from collections import OrderedDict
from collections.abc import Hashable, Sequence
from threading import Lock

from hf_style.core.edits import Span
from hf_style.core.sentence import Sentence
from hf_style.english.analyser import load_analyser
from hf_style.english.inflection import is_verb, readings, word_classes
from hf_style.english.parser import Parser
from hf_style.english.tokenizer import plain, tokenize
from hf_style.english.tokens import Parse, Token, stand_in
from hf_style.text.placeholders import is_silent
from hf_style.text.spans import blank_out, span_over, spans_within
from hf_style.text.spelling import word_set

CACHED_WORDS = 50_000
QUOTES = "\"'“”‘’«»„`‹›"
_NOISE = re.compile(
    r"[^\w\s!-~–—…£€°’‘“”«»„\u0300-\u036f]|[*_~\[\]]|(?<=\n)[\s>]++|(?<!\S)[:;]-?[()DP](?!\S)"
)
_OVERLONG_RUN = re.compile(r"\S{100,}")
_CAPITALISED_GRAMMAR = re.compile(r"\w (?:A|An|The|Is|Are|Was|Were|His|Her|My|Our|Their|To|In|On) ")
_SPACED_NOT = re.compile(r"(?<=\w)n(?: ['’] ?|['’] )t\b", re.IGNORECASE)
_AUXILIARY = r"(?:am|is|are|was|were|do|does|did|has|have|had|can|could|will|would|should|wo|ca)"
_QUESTION = re.compile(
    rf"(?:(?:where|when|why|how|who|what)(?: \w+)?? (?:{_AUXILIARY}|'s|'re)"
    rf"|(?:is|are|am|does|can|(?:was|were|did|will|has)(?= (?:n't )?(?:the|my|your|mum|mom|dad)\b))"
    rf"|(?:do|have)(?: n't)? (?:i|you|we|they)"
    rf"|(?!do |have ){_AUXILIARY}(?: n't)? (?:i|you|we|they|he|she|it|there))(?!\w)"
)
# Each part's typed length, and the word that it stands for.
_SLURRED = {"wanna": ((3, "want"), (2, "to")), "dunno": ((2, "do"), (1, "n't"), (2, "know"))}
_NAME = "Google"
_MISLEADING = word_set("Will May will can might must am") | {_NAME}
_BEFORE_NOT = word_set("ai ca wo sha")  # or else names: AI, CA, SHA
_BEFORE_NOUNS = word_set("a an the my your our their its his every")
_AFTER_NAMES = word_set("and 's , will can could would ca wo")
_PRONOUNS = ("i", "you", "we", "they", "he", "she")

_cache: OrderedDict[Hashable, Parse] = OrderedDict()
_cached_words = 0
_lock = Lock()


def parse_sentences(sentences: Sequence[Sentence], parser: Parser | None = None) -> list[Parse]:
    """Each sentence's narration, as `sentence_tokens` gives it. Offsets are into its text."""
    return parse_tokens([sentence_tokens(sentence) for sentence in sentences], parser)


def parse_tokens(runs: Sequence[Sequence[Token]], parser: Parser | None = None) -> list[Parse]:
    """Recent parses are kept and shared, so don't change one."""
    global _cached_words
    parser = parser or load_analyser()
    keys = [(parser, tuple(run)) for run in runs]
    with _lock:
        found = {key: _cache.get(key) for key in keys}
    new = [key for key, parse in found.items() if parse is None]
    parses = dict(zip(new, checked_parses(parser, [key[1] for key in new]), strict=True))
    with _lock:
        for key, parse in parses.items():
            _cached_words += 0 if key in _cache else len(parse) + 1
            _cache[key] = parse
        while _cached_words > CACHED_WORDS:
            _cached_words -= len(_cache.popitem(last=False)[1]) + 1
    return [parses[key] if key in parses else found[key] or Parse() for key in keys]


def checked_parses(parser: Parser, runs: Sequence[Sequence[Token]]) -> list[Parse]:
    """Fresh parses, without the verb tags that a word's spelling rules out."""
    parses = parser.parse_tokens(runs)
    for word in (word for parse in parses for word in parse if word.tag == "VBG"):
        if not word.token.shown.lower().endswith(("ing", "in'", "in", "gon")):
            word.tag = "VBN" if word.forms.participle else word.runner_up
    return parses


def utterances(sentence: Sentence) -> list[Span]:
    """The quotations that are clauses of their own, unlike a quoted name or term."""
    found = []
    for start, end in sentence.speech:
        inside = _NOISE.sub(" ", sentence.text[start:end]).strip(QUOTES + " ")
        introduced = sentence.text[max(start - 2, 0) : start] in (", ", ": ")
        closed = inside.endswith(tuple(",.!?…—-")) or sentence.text[end : end + 1] == ","
        opens = start == 0 or inside[:1].isupper()
        if introduced or len(inside.split()) > 3 or (closed and opens):
            found.append((start, end))
    return found


def sentence_tokens(
    sentence: Sentence, span: Span | None = None, *, include_quotes: bool = False
) -> list[Token]:
    """The narration, or with `span` that stretch alone, such as one of `utterances`.

    A link or code shows as a name, and in narration an utterance shows as "Yes". Those tokens are
    `locked`, and so are a quoted term's. The last token is a stop, which may be `supplied`.
    """
    start, end = span or (0, len(sentence.text))
    spoken = [] if span else utterances(sentence)
    text = blank_out(sentence.text, sentence.verbatim, " ")
    text = _NOISE.sub(lambda match: " " * len(match[0]), text)
    prose = blank_out(text, spoken, " ")[start:end]
    if span:
        prose = prose.rstrip(QUOTES + ", ")
        prose = prose.lstrip(QUOTES + "—– ").rjust(len(prose))
    tokens = _words(prose, start)
    if sentence.speech and not (span or include_quotes):
        tokens = [
            token._replace(locked=True) if span_over(sentence.speech, *token[1:3]) else token
            for token in tokens
        ]
    for first, last in spans_within(sentence.verbatim, start, end):
        first, last = first + start, last + start
        typed = sentence.text[first:last]
        if not (typed[0] in "(<" or is_silent(typed) or span_over(spoken, first, last)):
            tokens.append(stand_in(_NAME, first, last))
    for first, last in spoken:
        tokens += _short_utterance(text, first, last)
    tokens.sort(key=lambda token: token.start)
    return with_stop([_undisguised(tokens, index) for index in range(len(tokens))])


def _undisguised(tokens: list[Token], index: int) -> Token:
    """Show a name or noun that looks like an auxiliary as a plain one."""
    token = tokens[index]
    if token.shown not in _MISLEADING and token.lower not in _BEFORE_NOT:
        return token
    before = tokens[index - 1].lower if index else ""
    after = tokens[index + 1].lower if index + 1 < len(tokens) else ""
    if token.lower in _BEFORE_NOT:
        return token if after == "n't" else token.showing(_NAME)._replace(locked=True)
    if token.shown == _NAME:  # in "opens `it` and smiles", a name would pair with "smiles"
        is_object = token.locked and after in ("and", ",") and before not in _BEFORE_NOUNS
        is_object = is_object and (is_verb(before) or before in ("at", "to", "in", "on", "with"))
        return token.showing("it") if is_object and "ADJ" not in word_classes(before) else token
    if token.shown in ("Will", "May"):
        forms = readings(after)
        inflected = (forms.third or forms.past) and is_verb(after)
        named = (inflected or after in _AFTER_NAMES) and tokens[-1].lower != "?"
        is_title = not any(len(other.text) > 3 and other.text.islower() for other in tokens)
        if named or (before.isalpha() and not is_title):
            return token.showing("John")._replace(locked=True)
    elif token.lower == "am":
        return token.showing("a.m.")._replace(locked=True) if before[-1:].isdigit() else token
    elif before in _BEFORE_NOUNS:
        return token.showing("box")._replace(locked=True)
    return token


def with_stop(tokens: list[Token]) -> list[Token]:
    if not tokens or any(token.lower[0] in ".!?" for token in tokens[-2:]):
        return tokens
    asks = _QUESTION.match(" ".join(token.lower for token in tokens[:4]))
    return [*tokens, stand_in("?" if asks else ".", tokens[-1].end, tokens[-1].end)]


def _words(text: str, offset: int) -> list[Token]:
    text = _OVERLONG_RUN.sub(lambda match: "x".ljust(len(match[0])), text)
    spaced = [match.span() for match in _SPACED_NOT.finditer(text)]  # "doesn 't"
    tokens = []
    for token in tokenize(blank_out(text, spaced, " "), offset):
        start = token.start
        for size, word in _SLURRED.get(token.lower, ()):
            typed = text[start - offset : start - offset + size]
            tokens.append(Token(typed, start, start := start + size, word, word))
        if start == token.start:
            tokens.append(token)
    tokens += (Token(text[a:b], a + offset, b + offset, "n't", "n't") for a, b in spaced)
    words = re.findall(r"[^\W\d]{2,}", text)
    shouted = sum(map(str.isupper, words)) > 0.6 * len(words)
    titled = all(word[0].isupper() for word in words) and _CAPITALISED_GRAMMAR.search(text)
    for index, token in enumerate(tokens):
        if token.lower == "ta" and index > 1 and tokens[index - 2].lower in _PRONOUNS:
            tokens[index - 1] = tokens[index - 1]._replace(lower="have", shown="have")  # "I gotta"
        elif token.lower == "i":
            tokens[index] = token.showing("I")
        elif shouted or titled or (token.text[1:].isupper() and is_verb(token.lower)):
            tokens[index] = token.showing(token.lower)
    return tokens


def _short_utterance(text: str, start: int, end: int) -> list[Token]:
    """Speech distracts the parser from the clause that reports it, so it sees only "Yes"."""
    stop = plain(text[start:end]).rstrip(QUOTES + " ")[-1:]
    if text[end:].lstrip()[:1].isalpha() and (start == 0 or stop in ("?", "!")):
        stop = ","
    words = ['"', "Yes", *([stop] if stop and stop in ",.?!" else [])]
    return [*(stand_in(word, start, start) for word in words), stand_in('"', start, end)]
