"""Find speech: quotations in every usual style, dialogue after a dash, and thoughts in italics."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Literal

from hf_style.core.edits import Span
from hf_style.core.sentence import Passage
from hf_style.text.layout import FINAL_STOP
from hf_style.text.placeholders import ITALICS_CLOSE, ITALICS_OPEN

# Past these, a stray mark is likelier than a quotation that runs on without being reopened.
MAX_CHARACTERS_ACROSS_PARAGRAPHS = 2000
MAX_FINISHED_LINES = 8
MAX_LINES_OF_VERSE = 30
MAX_WORDS_OF_THOUGHT = 40  # longer italics are narration, unless they say "I" or "you"

Role = Literal["open", "maybe open", "close", "maybe close", None]

_DOUBLE = re.compile(r"""["“”„«»「」]|(?<!`)``(?!`)|(?<![\s'])''(?!')""")
_SINGLE = re.compile(r"(?<![^\W_])(?<!['`])['‘‚`‹›](?!['`])|['’‘‹›](?![^\W_])(?<!'')(?!')")
# Marks that are typed for want of the proper ones, and count only in pairs.
_MAKESHIFT = re.compile(
    r"""(?<![\w'"`,])(?:''|,,)(?=[^\W_])(?:[^'"“”\n]|'(?!')){1,2000}+(?<!\s)(?:''|["“”])"""
    r"|<< ?(?=[A-Z])[^<>\n]{1,2000}+>>|＂[^＂\n]{1,2000}+＂"
)
_ELISION = re.compile(
    r"(?:\d\d|tis|twas|twere|twill|twould|em|im|er|ere|til|till|cause|cos|bout|round|neath|tween"
    r"|fore|gainst|scuse|spose|kay|un|n|s|d|ll|re|ve|m|t)\b(?!'\W)|\d0s|n'",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"[a-z]{2}[.!?]\s+[A-Z]")
_POSSESSED = re.compile(
    r" (?!(?:and|or|but|to|in|on|at|of|for|with|as|by|is|are|was|were|that|when|the|an?)\b)\w"
)
_BEFORE_OPENING = "([{—–-*_:,;/\"“'‘>" + ITALICS_OPEN
_BEFORE_CLOSING = ",.!?…—–-;"

_SAYING = (
    r"(?:sa(?:ys?|id)|t(?:ells?|old)|th(?:inks?|ought)|(?:repl|cr)(?:y|ie[sd])|beg(?:ins?|an)"
    r"|go(?:es)? on|went on|point(?:s|ed)? out|(?:admit|snap|sob|beg)(?:s|[tpbg]ed)?"
    r"|(?:ask|answer|add|shout|whisper|mutter|murmur|call|sigh|insist|wonder|explain|yell|scream"
    r"|laugh|repeat|warn|demand|exclaim|protest|suggest|remark|respond|retort|growl|groan|gasp"
    r"|plead|interrupt|order|offer|remind|stammer|roar|moan|object|correct|request"
    r"|comment|complain|lament|bark|bellow|affirm|grunt|wail|blurt)(?:s|ed)?|hiss(?:e[sd])?"
    r"|(?:continu|agre|observ|announc|declar|promis|mumbl|grumbl|decid|realis|realiz|inquir"
    r"|enquir|advis|mus|urg|breath|confess|conclud|not|smil)(?:e|es|ed))"
)
_SPEAKER = (
    r"(?:[Hh]e|[Ss]he|I|[Ww]e|[Tt]hey|someone|(?:the|an?|his|her|my|their|our)(?: [\w-]+){1,2}"
    r"|[A-Z]\w+\.?(?: [A-Z]\w+){0,2})"
)
_CLAUSE = rf"(?:{_SPEAKER}(?:\s+\w+ly|\s+will)?\s+{_SAYING}|{_SAYING}\s+(?!I\b){_SPEAKER})\b"
# "I think" and "I tell you" are more often part of the speech than a report of it.
_TAG = re.compile(
    rf"(?:(?<=[,?!…])\s++|(?<=\.\.\.)\s++|(?<=\S)\s*+(?:[—–―]|--)\s*+)"
    rf"(?!(?:I|[Ww]e) (?:think|promise|agree|admit|wonder|\w+ you)\b|\w+ \w+ (?:that|so)\b)"
    rf"(?!(?<=[?!…]\s)(?:He|She|They|We)\b)"
    rf"(?:{_CLAUSE}|(?:s?he|they) (?!is|was|has|does|knows)\w+(?:s|ed)(?= \w+ly\.|\.|\s*[—–]))"
)
_TAG_END = re.compile(r"(?<!\bMr)(?<!\bMrs)(?<!\bDr)[.!?]\s++|\s*+(?=[—–―]|--)")
_RESUMED = re.compile(r",\s++(?=(?:but |because )?(?:I|you|we|it|there)\b)")
_NARRATION = re.compile(r"(?:He|She)\b(?:(?!\b(?:I|you|me|my|your|we)\b)[^.!?]){1,500}+\.\s*+")
_DASH = re.compile(r"(?<![^\r\n])[ \t\ufeff]*+((?:[—–―]|---?(?!-))[ \t\xa0]*+)(?=[^\W_]|[.…])")
_PERSONAL = re.compile(r"\b(?:I|[Yy]our?|[Mm][ey]|[Ww]e)\b|[?!]")
_TITLE = re.compile(
    r"(?!I\b)[A-Z][a-z’']*+"
    r"(?:[ ,:\xa0]++(?:[A-Z0-9][\w’'-]*+|an?|the|and|or|of|in|on|to|at|for|is))++"
)
_STARRED = re.compile(r"(?<![\w*])([*_])(?![\s*_])((?:[^*_\n]|\n(?!\s*\n)){1,2000}+)\1(?![\w*])")
_MARKED = re.compile(f"{ITALICS_OPEN}[^{ITALICS_OPEN}{ITALICS_CLOSE}]*+{ITALICS_CLOSE}")
_BEFORE_THOUGHT = re.compile(r"(?:\A|[\r\n]|[,:.!?…—–]\W{0,3})\s*\Z")
_TAG_BEFORE = re.compile(rf"\b{_SAYING}(?: [\w ]{{1,20}})?[,:]?\s*\Z")
_REPORT = re.compile(
    rf"(?:(?:Mrs?|Ms|Dr|St|Prof)\.\s+|[\w’'-]+\s+){{0,6}}?(?:(?i:{_SAYING})|want(?:ed|s) to know)\b"
    r"(?!\s+(?:that|if|whether|nothing)\b)((?:\b(?:Mrs?|Ms|Dr)\.|[^\"“‘.!?]){0,80}+)([\"“‘]?)"
)
_TELLING = re.compile(r"\b(?:sa(?:id|ys?)|told|tells?|ask|repl|answer|shout|whisper|order)")
_TAG_AFTER = re.compile(rf",?\s+{_CLAUSE}")


def quotations(text: str, passages: Sequence[Passage]) -> Iterator[Span]:
    """With their marks. One that has no proper end stops with its paragraph, or its line."""
    yield from (found.span() for found in _MAKESHIFT.finditer(text))
    for pattern, role in ((_DOUBLE, _double_role), (_SINGLE, _single_role)):
        marks = list(pattern.finditer(text))
        reach = _Reach(text, passages) if marks else None
        index = 0
        while reach and index < len(marks):
            opening, index = marks[index], index + 1
            if (opens := role(text, opening, "")) not in ("open", "maybe open"):
                continue
            start, end, is_single = opening.start(), None, pattern is _SINGLE
            limit = reach.limit(start)
            for later in range(index, len(marks)):
                mark = marks[later]
                closes = role(text, mark, opening[0])
                if closes == "open":
                    limit = min(limit, mark.start())
                    break
                if mark.start() >= limit and not (closes == "close" and opens == "open"):
                    if mark.start() - start > MAX_CHARACTERS_ACROSS_PARAGRAPHS:
                        break
                elif closes in ("close", "maybe close"):
                    proper = text[mark.start() - 1] in _BEFORE_CLOSING
                    if mark.start() >= limit and not (proper and reach.runs_on(start, mark.end())):
                        break
                    if is_single and not proper and not _may_be_quoted(text, opening, mark, opens):
                        continue
                    if closes == "close" or end is None:
                        end, index = mark.end(), later + 1
                    if closes == "close":
                        break
            if end is None and opens == "open" and (not is_single or reach.needs_no_end(start)):
                end = start + len(text[start:limit].rstrip())
            if end is not None:
                yield start, end


def _double_role(text: str, mark: re.Match[str], opening: str) -> Role:
    """What a mark does, given the mark of the quotation that is open, if any."""
    start, end = mark.span()
    before, after = text[start - 1 : start].strip(), text[end : end + 1].strip()
    at_opening = bool(after) and (not before or before in "([")
    if mark[0] in "„「" or mark[0] == "``":
        return "open"
    if not opening:
        if mark[0] in ("''", "」") or before.isalnum():
            return None
        if at_opening or (before in _BEFORE_OPENING and after.isalnum()):
            return "open"
        if mark[0] == "«" or (mark[0] == "“" and not (before and before in _BEFORE_CLOSING)):
            return "open"
        return "maybe open" if mark[0] in '"“' and (not before or after) else None
    if (opening in "«»") != (mark[0] in "«»"):
        return None  # a quotation inside another
    if at_opening and after not in ",.;:!?)" or (opening == mark[0] == "«"):
        return "open"
    if mark[0] == "“" == opening and after.isalnum():
        return "open"
    return "maybe close" if before.isdigit() and mark[0] in ('"', "''", "”") else "close"  # inches


def _single_role(text: str, mark: re.Match[str], opening: str) -> Role:
    start, end = mark.span()
    before, after = text[start - 1 : start].strip(), text[end : end + 1].strip()
    if mark[0] != "’" and after and (not before or (before in _BEFORE_OPENING and after.isalnum())):
        if not _ELISION.match(text, end):
            return "open"
        return "maybe open" if after.isupper() and not opening else None
    if not before or mark[0] in "`‚":
        return None
    if before.isdigit() or text.endswith(("s", "in", " o", " an"), 0, start) and not after:
        return "maybe close"  # or "the boys' boots", "goin' home"
    return "close"


def _may_be_quoted(text: str, opening: re.Match[str], closing: re.Match[str], opens: Role) -> bool:
    """Whether two apostrophes, the second after a letter, are quotation marks."""
    if opens != "open" or closing.start() - opening.end() > MAX_CHARACTERS_ACROSS_PARAGRAPHS:
        return False
    inside = text[opening.end() : closing.start()]
    if inside[:1].isupper() and not inside.endswith(("s", "in")):
        return True
    if _SENTENCE_END.search(inside):
        return inside[:1].isupper() and text[closing.end() : closing.end() + 1] == ","
    possessive = inside.endswith("s") and _POSSESSED.match(text, closing.end())
    return not (possessive and inside[:1].islower() and len(inside.split()) > 2)


class _Reach:
    """How far a quotation can run."""

    def __init__(self, text: str, passages: Sequence[Passage]) -> None:
        self._text, self._passages = text, passages
        self._starts = [passage.start for passage in passages]
        self._paragraphs = [n for n, passage in enumerate(passages) if passage.after_blank_line]
        self._paragraphs.append(len(passages))

    def _index(self, position: int) -> int:
        return max(bisect_right(self._starts, position) - 1, 0)

    def _paragraph(self, index: int) -> range:
        """The passages of the paragraph that holds this one."""
        number = bisect_right(self._paragraphs, index)
        return range(self._paragraphs[number - 1], self._paragraphs[number])

    def limit(self, start: int) -> int:
        """The end of a mark's paragraph; or of its line, if the lines stand on their own."""
        index = self._index(start)
        paragraph = self._paragraph(index)
        if 1 < len(paragraph) <= MAX_LINES_OF_VERSE:
            passages = self._passages[paragraph.start : paragraph.stop]
            wrapped = any(passage.end - passage.start > passage.width for passage in passages)
            is_stanza = start == passages[0].start and self._reopens(start, paragraph.stop)
            if (wrapped and not any(passage.bullet for passage in passages)) or is_stanza:
                return passages[-1].end
        return self._passages[index].end

    def needs_no_end(self, start: int) -> bool:
        """Whether a single mark is introduced as speech is, or the next paragraph reopens it."""
        if not self._is_speech(start):
            return False
        following = self._index(self.limit(start) - 1) + 1
        introduced = self._text.endswith((", ", ": "), 0, start) and self._text[start + 1].isupper()
        return introduced or self._reopens(start, following)

    def _reopens(self, start: int, index: int) -> bool:
        return index < len(self._starts) and self._text[self._starts[index]] == self._text[start]

    def runs_on(self, start: int, end: int) -> bool:
        """Whether `start:end`, over several passages, can be one quotation."""
        first, last = self._index(start), self._index(end - 1)
        if end - start > MAX_CHARACTERS_ACROSS_PARAGRAPHS:
            return False
        paragraph = self._paragraph(first)
        finished = sum(
            bool(FINAL_STOP.search(self._text, passage.end - 5, passage.end))
            for passage in self._passages[first:last]
        )
        if len(paragraph) > MAX_LINES_OF_VERSE:  # a list of lines
            return last == first + 1 and not finished and self._text[self._starts[last]].islower()
        if not self._is_speech(start):
            return last in paragraph and not finished
        return last not in paragraph or finished <= MAX_FINISHED_LINES

    def _is_speech(self, start: int) -> bool:
        """Whether a mark stands where speech begins, and not as if before a term."""
        before = self._text[max(start - 3, self._starts[self._index(start)]) : start].rstrip()
        capital = self._text[start + 1 : start + 4].lstrip("` \xa0")[:1].isupper()
        return not before or before[-1] in ",:" or (before[-1] in ".!?" and capital)


def is_reported(text: str, start: int, end: int, stop: str) -> bool:
    """Whether the words at `start` report the quotation before them, which ends in `stop`."""
    report = _REPORT.match(text, start, end)
    if not report or stop != ".":
        return bool(report and (not report[2] or report[1].rstrip().endswith(",")))
    return not report[2] and len(report[1].split()) <= 3 and bool(_TELLING.search(report[0]))


def dash_dialogue(text: str) -> dict[int, int]:
    """For each line of speech after a dash: where its words begin, and where its dash does."""
    if text.isascii() and "--" not in text:
        return {}
    lines, is_dialogue = {}, False
    for dash in _DASH.finditer(text):
        line = text[dash.end() : dash.end() + 500].splitlines()[0].rstrip()
        if line[0].islower():
            continue
        lines[dash.end()] = dash.start(1)
        spoken = dash[1][0] in "—―" and _PERSONAL.search(line) and FINAL_STOP.search(line[-5:])
        is_dialogue = is_dialogue or bool(spoken or _TAG.search(line))
    return lines if is_dialogue else {}


def spoken_after_dash(text: str, start: int, end: int) -> Iterator[Span]:
    """A passage that begins with a dash, less its reporting clauses."""
    while start < end:
        tag = _TAG.search(text, start + 1, end)
        yield start, tag.start() if tag else end
        stop = tag and (
            _RESUMED.match(text, tag.end(), end) or _TAG_END.search(text, tag.end(), end)
        )
        if not stop:
            return
        start = stop.end()
        while narration := _NARRATION.match(text, start, end):
            start = narration.end()


def thoughts(text: str) -> Iterator[Span]:
    """Whole thoughts between stars or underscores."""
    if "*" in text or "_" in text:
        for found in _STARRED.finditer(text):
            start, end = found.span()
            if is_thought(text[max(start - 40, 0) : start], found[2], text[end : end + 60]):
                yield start, end


def marked_speech(text: str) -> Iterator[Span]:
    """What a format has marked as speech: a thought in italics, or a set-off quotation."""
    return (found.span() for found in _MARKED.finditer(text))


def is_thought(before: str, italics: str, after: str) -> bool:
    """Whether italics hold a whole thought, and not a title or a stressed word."""
    words, closed = len(italics.split()), italics.endswith(tuple(",.!?…—"))
    finished = closed or after[:1] in (".", "!", "?")
    capital = italics.lstrip(".…")[:1].isupper()
    if _TAG_BEFORE.search(before) and (finished or after[:1] == ",") and words > 1:
        return capital and not italics.istitle() or before.rstrip()[-1] in ",:"
    if not capital or not _BEFORE_THOUGHT.search(before):
        return False
    if _TAG_AFTER.match(after):
        return closed or after[0] == ","
    if words > MAX_WORDS_OF_THOUGHT:
        return bool(_PERSONAL.search(italics))
    return finished and words > 1 and not italics.endswith(",") and not italics.istitle()


def is_title(italics: str) -> bool:
    return bool(_TITLE.fullmatch(italics)) and italics.split()[-1].istitle()
