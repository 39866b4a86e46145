"""Put a sentence's typed words in a new order, with their spaces, marks and capitals."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from hf_style.core.edits import Span
from hf_style.core.sentence import Sentence
from hf_style.english.noun_phrases import capitalised, keeps_capital
from hf_style.english.tokens import Parse, Word
from hf_style.text.placeholders import ITALICS_CLOSE, ITALICS_OPEN

TANGLED = "The phrases that would move can't be told apart from the rest of the sentence."

# Between two words: what trails the first, the space, and the marks that lead the second.
_GAP = re.compile(rf"(.*?)((?:\s|(?<=\n)>+)*)((?<=\s)(?:[\[*_~{ITALICS_OPEN}]|<\w[^<>]*>)+|)", re.S)
# At the end of a clause these are about all of it: a source, a figure, a statistic, an emoji.
_ABOUT_THE_CLAUSE = re.compile(
    rf"(?:{ITALICS_CLOSE}|\s*\[[\d\s,;–-]+\]|\s+[^\w\s()\[\]*~]+|\s+[:;]-?[()DP]"
    r"|\s+\((?:(?i:see|fig|table|suppl|appendix|section|data not|cf)|[^()]*(?:[pP] ?[<=>]|et al"
    r"|[A-Za-z],? (?:19|20)\d\d[a-z]?[);,]))[^()]*\)?)+$"
)
_CLOSES = re.compile(r"[,.;:!?)]+$")
_LEANS = ("'", "’")


class Declined(Exception):
    """The sentence should turn, and can't be turned well. The message tells the user why."""


class Piece(NamedTuple):
    """A word of the rewrite. It keeps the marks around the `word` that it comes from, if any."""

    text: str | None  # None: as typed
    word: Word | None = None


COMMA = Piece(",")  # closes an aside, unless other punctuation follows


@dataclass
class Turn:
    """`pieces` take the place of the words from `first` to `last`."""

    first: Word
    last: Word
    pieces: list[Piece]


def typed(words: Iterable[Word], changes: Mapping[Word, str] | None = None) -> list[Piece]:
    return [Piece((changes or {}).get(word), word) for word in words]


def new(*texts: str) -> list[Piece]:
    return [Piece(text) for text in texts]


def joined(turns: Sequence[Turn]) -> Turn:
    """One turn in place of several in a row, so that words can move from one to another."""
    pieces = list(turns[0].pieces)
    for before, turn in pairwise(turns):
        if turn.first.index <= before.last.index:
            raise Declined(TANGLED)
        pieces += typed(between(before.last, turn.first)) + turn.pieces
    return Turn(turns[0].first, turns[-1].last, pieces)


def between(first: Word, last: Word) -> list[Word]:
    """The words strictly between two."""
    return first.sentence[first.index + 1 : last.index]


@dataclass
class _Cell:
    text: str
    word: Word | None = None
    space: str = " "
    lead: str = ""
    trail: str = ""

    def __str__(self) -> str:
        return self.space + self.lead + self.text + self.trail


def lay_out(sentence: Sentence, parse: Parse, turns: Sequence[Turn]) -> tuple[Span, str]:
    """The stretch of the sentence that `parse` covers, and its text after the turns."""
    span, cells = _cells(sentence.text, [word for word in parse if not word.supplied])
    # A clause inside a phrase that moves is turned in its new place.
    for turn in sorted(turns, key=lambda turn: turn.first.index - turn.last.index):
        indices = [word.index for word in parse[turn.first.index : turn.last.index + 1]]
        indices = [index for index in indices if not parse[index].supplied]
        order = [cell.word.index if cell.word else -1 for cell in cells]
        start = order.index(indices[0]) if indices[0] in order else 0
        end = start + len(indices)
        if order[start:end] != indices:
            raise Declined(TANGLED)
        turned = _turned(sentence, cells[start:end], turn, opens=_opens(cells[:start]))
        cells[start:end] = turned
        _close(cells, start + len(turned), turn.last)
    return span, "".join(map(str, cells))


def _cells(text: str, words: list[Word]) -> tuple[Span, list[_Cell]]:
    cells = [_Cell(text[word.start : word.end], word, "") for word in words]
    for (before, word), (previous, cell) in zip(pairwise(words), pairwise(cells), strict=True):
        gap = _GAP.fullmatch(text, before.end, max(word.start, before.end))
        assert gap  # each part can be empty
        previous.trail, cell.space, cell.lead = gap.groups()
    start, end = words[0].start, words[-1].end
    after = text[end:]
    if words[-1] is not words[-1].sentence[-1] and not re.search(r"[\"”’']", after):
        cells[-1].trail, end = after, len(text)  # no stop was typed
    lead = re.search(r"(?:[\[*_~]|<\w[^<>]*>)*$", text[:start])
    if lead and lead[0] and re.search(r"[\]*_~]|</", text[start : words[-1].start]):
        cells[0].lead, start = lead[0], lead.start()  # emphasis on the first phrase alone
    return (start, end), cells


def _opens(before: list[_Cell]) -> bool:
    return not any(character.isalnum() for cell in before for character in cell.text)


def _turned(sentence: Sentence, old: list[_Cell], turn: Turn, *, opens: bool) -> list[_Cell]:
    first, last = old[0], old[-1]
    assert first.word and last.word
    space, kept_at_end = first.space, ""
    is_source = last.word.tag == "NNP" and last.word.entity != "GPE" or last.text == "al."
    if (found := _ABOUT_THE_CLAUSE.search(last.trail)) and not (
        is_source and re.search("[\\d\U00100000-\U0010ffef]", found[0]) and "Fig" not in found[0]
    ):
        last.trail, kept_at_end = last.trail[: found.start()], found[0]
    if first.word.lower.startswith("'"):
        space = " "
    shouted = sentence.text.isupper()
    may_open = opens or first.word.neighbour(-1).tag in (":", ".", "``", "''", "-LRB-")
    capital = may_open and first.text[:1].isupper() and not keeps_capital(first.word, sentence)
    in_lower_case = first.text.isalpha() and first.text.islower() and not first.word.token.locked
    if capital and not shouted:
        first.text = first.text[0].lower() + first.text[1:]
    breaks = _take_line_breaks(old)
    by_word = {cell.word: cell for cell in old}
    cells: list[_Cell] = []
    for text, word in turn.pieces:
        if word and word.supplied:
            continue
        cell = by_word.pop(word) if word in by_word else _Cell(word.text if word else "")
        if text is not None:
            cell.text = text.upper() if shouted else text
        previous = cells[-1].word if cells else None
        if cell.text.startswith(_LEANS) and text or _CLOSES.match(cell.text) and not cell.word:
            cell.space = ""
        elif not (word and previous and _follows(word, previous) and (cell.space or not text)):
            cell.space = "" if _CLOSES.match(cell.text) else " "
        if cells and cells[-1].text == "," and _CLOSES.match(cell.text) and not cells[-1].trail:
            cells.pop()
        cells.append(cell)
    if any((cell.lead + cell.trail).strip() for cell in by_word.values()):
        raise Declined("A word that would go carries a note or formatting.")
    _check_marks(cells)
    cells[0].space = space
    _put_line_breaks(cells, breaks)
    cells[-2 if cells[-1].text == "," else -1].trail += kept_at_end
    if (capital or opens and not in_lower_case) and not (
        cells[0].word and cells[0].word.token.locked
    ):
        cells[0].text = capitalised(cells[0].text)
    return cells


def _take_line_breaks(cells: list[_Cell]) -> list[tuple[int, str]]:
    """A hard-wrapped sentence keeps its breaks about where they were, not with their words."""
    breaks = []
    for offset, cell in zip(_offsets(cells), cells[1:], strict=False):
        if "\n" in cell.space:
            breaks.append((offset, cell.space))
            cell.space = " "
    return breaks


def _put_line_breaks(cells: list[_Cell], breaks: list[tuple[int, str]]) -> None:
    for offset, space in breaks:
        places = zip(_offsets(cells), cells[1:], strict=False)
        free = [(abs(at - offset), at, cell) for at, cell in places if cell.space == " "]
        if not free:
            raise Declined("The rewrite is too short to keep the sentence's line breaks.")
        min(free)[2].space = space


def _offsets(cells: list[_Cell]) -> Iterable[int]:
    return accumulate(len(str(cell)) for cell in cells)


def _follows(word: Word, previous: Word) -> bool:
    return previous.index < word.index and all(w.supplied for w in between(previous, word))


def _check_marks(cells: list[_Cell]) -> None:
    """Each stretch that moves as one must close the brackets, quotes and emphasis that it opens."""
    stretches = [""]
    for previous, cell in pairwise([_Cell(""), *cells]):
        if not (previous.word and cell.word and _follows(cell.word, previous.word)):
            stretches.append("")
        is_code = cell.word and cell.word.token.locked and cell.word.lower == "google"
        stretches[-1] += f" {cell.lead}{'x' if is_code else cell.text}{cell.trail}"
    for text in stretches:
        text = re.sub(r"\s[:;]-?[()]", "", text)
        unpaired = any(text.count(a) != text.count(b) for a, b in ("()", "[]", "“”"))
        emphasis = re.findall(r"\*+|(?<![^\W_])_+|_+(?![^\W_])", text)
        if unpaired or text.count('"') % 2 or len(emphasis) % 2:
            raise Declined(
                "A phrase that would move is partly inside brackets, quotes or emphasis."
            )


def _close(cells: list[_Cell], end: int, old_last: Word) -> None:
    """Mend the punctuation where a turn, which ends before `end`, meets what follows."""
    last, following = cells[end - 1], cells[end] if end < len(cells) else None
    if last.text == "," and (not following or re.match(r"[,.;:!?)—–]|-+$", following.text)):
        del cells[end - 1]
        end -= 1
        last = cells[end - 1]
    if following and following.text == "." and last.text.endswith(".") and not last.trail:
        following.text = ""  # "Acme Inc." ends the sentence
    elif not following and old_last.text.endswith(".") and not last.text.endswith("."):
        last.trail += "."
