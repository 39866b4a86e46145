"""Lay a sentence's markup over its rewrite, so that it travels with the words."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import reduce
from itertools import groupby, pairwise
from os.path import commonprefix

from hf_style.core.edits import Edit, Offsets, apply_edits
from hf_style.formats.documents.alignment import Gap, align, is_auxiliary, is_punctuation
from hf_style.formats.documents.flow import Kind, Piece, Styles, cut, shared
from hf_style.text.placeholders import PLACEHOLDER

LOST_PLACEHOLDER = "The rewrite would lose or repeat code, a field or a note."
BROKEN_LINK = "The rewrite would split or empty a link."
CROSSED_MARKUP = "The rewrite would move words across markup that can't follow them."

_LETTER = r"(?:[^\W_]|[\u0300-\u036f\u00ad])"
_TOKEN = re.compile(rf"{_LETTER}+(?:['’\u2011-]{_LETTER}+)*|\s+|.", re.DOTALL)

Escape = Callable[[str, str], str]  # takes new text, and the character before it


class Unwritable(Exception):
    """The file can't hold this rewrite of a sentence. The message says why."""


@dataclass(eq=False, slots=True)
class Token:
    """A word, a mark or a run of white space. A new one may have an old one as its `origin`."""

    text: str
    start: int
    pieces: list[Piece] = field(default_factory=list)
    origin: "Token | None" = None

    @property
    def shown(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.prose]

    @property
    def is_break(self) -> bool:
        return any(piece.kind is Kind.BREAK for piece in self.pieces)


class Restyled:
    """`old` and `new` are the sentence's tokens. `around` has the styles on either side of it."""

    def __init__(
        self,
        pieces: Sequence[Piece],
        edits: Sequence[Edit],
        around: Sequence[Styles],
        escape: Escape,
    ) -> None:
        self._around, self._escape = around, escape
        text = "".join(piece.prose for piece in pieces)
        self._text = apply_edits(text, edits)
        if sorted(PLACEHOLDER.findall(text)) != sorted(PLACEHOLDER.findall(self._text)):
            raise Unwritable(LOST_PLACEHOLDER)
        self.old = _with_pieces(_tokens(text), pieces)
        self.new = _tokens(self._text)
        self._signs = {p.prose: p.source for p in pieces if p.kind is Kind.SIGN and _holds_text(p)}
        self._has_runs = any(_run(piece.styles) for piece in pieces)
        runs = (_run(piece.styles) for piece in pieces if _holds_text(piece))
        self._plain_run = min(runs, key=lambda run: len(_look(run)), default=())
        self._write_words(edits)
        self._write_spaces()
        self._keep_markup()
        self.pieces = [piece for token in self.new for piece in token.pieces]
        self._check(pieces)

    def _write_words(self, edits: Sequence[Edit]) -> None:
        old, new = _words(self.old), _words(self.new)
        untouched = _untouched(old, new, edits)
        origins, gaps = align([w.text for w in old], [w.text for w in new], untouched)
        for j, i in origins.items():
            new[j].origin, new[j].pieces = old[i], self._respelt(old[i], new[j])
        for gap in gaps:
            self._fill(gap, old, new)
        for word, following in reversed([*pairwise(new)]):  # "was" goes with its "bitten"
            changed = (
                not following.origin or following.origin.text.lower() != following.text.lower()
            )
            if not word.pieces and following.pieces and changed and is_auxiliary(word.text):
                word.pieces = self._written(word, self._between([following.shown[0]]))
        groups = [[*group] for _, group in groupby(new, key=lambda word: bool(word.pieces))]
        for index, group in enumerate(groups):
            if not group[0].pieces:
                before = groups[index - 1][-1] if index else None
                after = groups[index + 1][0] if index + 1 < len(groups) else None
                styles = self._between(self._neighbours(before, after, whole=old))
                for word in group:
                    word.pieces = self._written(word, styles)
        if not gaps:
            self._free_punctuation(new)

    def _fill(self, gap: Gap, old: list[Token], new: list[Token]) -> None:
        """New words take the styles of those that they replace."""
        replaced = [piece for i in gap.old for piece in old[i].shown]
        if not replaced:
            return
        words = [new[j] for j in gap.new]
        for word in words:
            word.pieces = word.pieces or self._written(word, self._between(replaced))
        # "He *will* go" gives "He *went*".
        used = {style for word in words for piece in word.pieces for style in piece.styles}
        nearby = (old[i] for i in (gap.old[0] - 1, gap.old[-1] + 1) if 0 <= i < len(old))
        used.update(style for word in nearby for piece in word.pieces for style in piece.styles)
        for styles in (_outer(piece.styles) for piece in replaced):
            if words and styles and styles[-1] not in used:
                held = _outer(words[0].shown[0].styles)
                if shared(held, styles) == held:
                    words[0].pieces = _restyled(words[0].pieces, styles)
                    used.update(styles)

    def _free_punctuation(self, words: list[Token]) -> None:
        """A stop doesn't stay in bold, or in a link, when its phrase has gone."""
        for index, word in enumerate(words):
            if is_punctuation(word.text) and (styles := _outer(word.shown[0].styles)):
                before = words[index - 1] if index else None
                after = words[index + 1] if index + 1 < len(words) else None
                held = (shared(styles, p.styles) for p in self._neighbours(before, after))
                word.pieces = _restyled(word.pieces, max(held, key=len))

    def _write_spaces(self) -> None:
        old_places = {token: index for index, token in enumerate(self.old)}
        unused = dict.fromkeys(token for token in self.old if token.text.isspace())
        spaces = [(n, token) for n, token in enumerate(self.new) if token.text.isspace()]
        for sides in ((-1, 1), (-1,), (1,)):  # first the spaces whose neighbours both stayed
            for index, space in spaces:
                words = [_at(self.new, index + side) for side in sides]
                beside = {
                    _at(self.old, old_places[word.origin] - side) if word and word.origin else None
                    for word, side in zip(words, sides, strict=True)
                }
                origin = beside.pop()
                is_free = origin in unused and not (beside or space.origin)
                if origin and is_free and origin.text == space.text:
                    space.origin = origin
                    del unused[origin]
        self._keep_line_breaks([space for _, space in spaces], unused)
        for index, space in spaces:
            around = self._neighbours(_at(self.new, index - 1), _at(self.new, index + 1))
            if space.origin is None:
                space.text = re.sub(r"\s*[\t\r\n]\s*", " ", space.text)
                space.pieces = self._written(space, self._between(around))
                continue
            place = old_places[space.origin]
            before = self._neighbours(_at(self.old, place - 1), _at(self.old, place + 1))
            space.text, space.pieces = space.origin.text, space.origin.pieces
            if [piece.styles for piece in before] != [piece.styles for piece in around]:
                space.pieces = _restyled(space.pieces, self._between(around), runs=True)

    def _keep_line_breaks(self, spaces: list[Token], unused: Iterable[Token]) -> None:
        """A break must survive, in its turn. The end of a wrapped line does where it can."""
        for lost in unused:
            if lost.is_break:
                free = (s for s in spaces if not (s.origin and s.origin.is_break))
            elif any("\n" in piece.source for piece in lost.shown):
                free = (space for space in spaces if space.origin is None)
            else:
                continue
            if nearest := min(free, key=lambda s: abs(s.start - lost.start), default=None):
                nearest.origin = lost
            elif lost.is_break:
                raise Unwritable(CROSSED_MARKUP)
        breaks = (token for token in self.old if token.is_break)
        for space in spaces:
            if space.origin and space.origin.is_break:
                space.origin = next(breaks)

    def _keep_markup(self) -> None:
        """Bookmarks and tags outlive the words that they stood by."""
        heirs = {token.origin: token for token in self.new}
        used = {style for token in self.new for piece in token.pieces for style in piece.styles}
        used.update(*self._around)
        self.new.insert(0, heir := Token("", 0))
        for token in self.old:
            heir = heirs.get(token, heir)
            left = [] if token in heirs else [p for p in token.pieces if p.kind is Kind.MARKUP]
            for piece in token.shown:
                lost = [style for style in _outer(piece.styles) if style not in used]
                if any(style.role == "link" for style in lost):
                    raise Unwritable(BROKEN_LINK)
                if any(style.role == "tag" for style in lost):
                    left.append(Piece(Kind.MARKUP, "", "", piece.styles))
                    used.update(lost)
            if left:
                heir.pieces = heir.pieces + left

    def _check(self, old: Sequence[Piece]) -> None:
        stacks = [self._around[0], *(piece.styles for piece in self.pieces), self._around[1]]
        opened = [style for a, b in pairwise([(), *stacks]) for style in b[len(shared(a, b)) :]]
        links = [style for style in opened if style.role == "link"]
        if len(links) != len(set(links)):
            raise Unwritable(BROKEN_LINK)
        if _in_key_order(old) != _in_key_order(self.pieces):
            raise Unwritable(CROSSED_MARKUP)

    def _respelt(self, old: Token, new: Token) -> list[Piece]:
        """The letters that stay keep their spelling and their styles."""
        if old.text == new.text:
            return old.pieces
        head = len(commonprefix([old.text, new.text]))
        tail = len(commonprefix([old.text[head:][::-1], new.text[head:][::-1]]))
        end, offset = len(old.text) - tail, 0
        before: list[Piece] = []
        replaced: list[Piece] = []
        after: list[Piece] = []
        for piece in old.pieces:
            stop = offset + len(piece.prose)
            if not piece.prose:
                (before if offset <= head else after).append(piece)
                continue
            for part, a, b in (
                (before, 0, head),
                (replaced, head, end),
                (after, end, len(old.text)),
            ):
                if max(a, offset) < min(b, stop):
                    part.append(cut(piece, a - offset, b - offset))
            offset = stop
        models = [*filter(_holds_text, replaced)] or [*filter(_holds_text, before[::-1] + after)][
            :1
        ]
        first, *_, last = (models or old.shown) * 2
        middle, split = new.text[head : len(new.text) - tail], len(first.prose)  # a drop capital
        for text, start, model in ((middle[:split], 0, first), (middle[split:], split, last)):
            before += self._written(Token(text, new.start + head + start), self._between([model]))
        return before + after

    def _written(self, token: Token, styles: Styles) -> list[Piece]:
        if self._has_runs and not _run(styles):
            raise Unwritable(CROSSED_MARKUP)
        pieces, before = [], self._text[token.start - 1 : token.start]
        for letter in token.text:
            source = letter.strip() and self._signs.get(letter) or self._escape(letter, before)
            pieces.append(Piece(Kind.SIGN, letter, source, styles))
            before = letter
        return pieces

    def _neighbours(
        self, before: Token | None, after: Token | None, whole: Sequence[Token] = ()
    ) -> list[Piece]:
        """At an end of the sentence, `whole` lends the styles that all of it had."""
        if whole and not (before and after):
            ends = [whole[0].shown[0], whole[-1].shown[-1]]
            return ends + [token.shown[0] for token in (before, after) if token]
        outside = [Piece(Kind.MARKUP, "", "", styles) for styles in self._around]
        return [before.shown[-1] if before else outside[0], after.shown[0] if after else outside[1]]

    def _between(self, pieces: Sequence[Piece]) -> Styles:
        """The styles that these pieces have in common."""
        outer = reduce(shared, (_outer(piece.styles) for piece in pieces))
        runs = [_run(piece.styles) for piece in pieces if _holds_text(piece)]
        alike = len(runs) == len(pieces) and len(set(map(_look, runs))) == 1
        return outer + (runs[0] if alike else self._plain_run)


def kept_tokens(restyled: Restyled) -> list[tuple[int, int]]:
    """The places, old and new, of the most tokens that needn't be shown as changed."""
    places = {token: index for index, token in enumerate(restyled.old)}
    pairs = [
        (places[token.origin], index)
        for index, token in enumerate(restyled.new)
        if token.origin
        and token.origin.text == token.text
        and (token.text.isspace() or token.origin.shown == token.shown)
    ]
    blocks = [
        [pair for _, pair in group]
        for _, group in groupby(enumerate(pairs), key=lambda p: (p[1][0] - p[0], p[1][1] - p[0]))
    ]

    def weight(block: list[tuple[int, int]]) -> tuple[bool, int]:
        text = "".join(restyled.old[old].text for old, _ in block)
        return bool(PLACEHOLDER.search(text)), len(text)

    kept: list[list[tuple[int, int]]] = []
    for block in sorted(blocks, key=weight, reverse=True):
        at = bisect_left(kept, block)
        after_previous = at == 0 or kept[at - 1][0][1] < block[0][1]
        if after_previous and (at == len(kept) or block[0][1] < kept[at][0][1]):
            kept.insert(at, block)
    return [pair for block in kept for pair in block]


def _tokens(text: str) -> list[Token]:
    return [Token(found[0], found.start()) for found in _TOKEN.finditer(text)]


def _words(tokens: list[Token]) -> list[Token]:
    return [token for token in tokens if not token.text.isspace()]


def _at(tokens: list[Token], index: int) -> Token | None:
    return tokens[index] if 0 <= index < len(tokens) else None


def _with_pieces(tokens: list[Token], pieces: Sequence[Piece]) -> list[Token]:
    """Markup between two tokens goes with the word that it touches."""
    index = offset = 0
    for piece in pieces:
        if not piece.prose:
            ahead = _at(tokens, index)
            trails = ahead is None or (ahead.start == offset and ahead.text.isspace())
            tokens[max(index - (trails or piece.kind is Kind.GLUED), 0)].pieces.append(piece)
            continue
        end = offset + len(piece.prose)
        while index < len(tokens) and (token := tokens[index]).start < end:
            token_end = token.start + len(token.text)
            token.pieces.append(cut(piece, token.start - offset, token_end - offset))
            if token_end > end:
                break
            index += 1
        offset = end
    return tokens


def _untouched(old: list[Token], new: list[Token], edits: Sequence[Edit]) -> dict[int, int]:
    places, back = {word.start: index for index, word in enumerate(old)}, Offsets(edits)
    found, last = {}, -1
    for index, word in enumerate(new):
        start, end = back.span(word.start, word.start + len(word.text))
        origin = places.get(start, -1)
        if origin > last and old[origin].text == word.text and end - start == len(word.text):
            found[index] = last = origin
    return found


def _in_key_order(pieces: Iterable[Piece]) -> list[tuple[str, int]]:
    return sorted(((p.key, p.position) for p in pieces if p.key), key=lambda pair: pair[0])


def _outer(styles: Styles) -> Styles:
    return styles[: len(styles) - len(_run(styles))]


def _run(styles: Styles) -> Styles:
    return tuple(style for style in styles[-2:] if style.role == "run")


def _look(run: Styles) -> str:
    return run[0].look if run else ""


def _holds_text(piece: Piece) -> bool:
    """In Word, only a run's text element does."""
    return piece.kind in (Kind.TEXT, Kind.SIGN) and len(_run(piece.styles)) != 1


def _restyled(pieces: Iterable[Piece], styles: Styles, *, runs: bool = False) -> list[Piece]:
    def changed() -> Iterator[Piece]:
        for piece in pieces:
            run = _run(styles if runs and _holds_text(piece) else piece.styles)
            yield piece if piece.key else piece._replace(styles=_outer(styles) + run)

    return list(changed())
