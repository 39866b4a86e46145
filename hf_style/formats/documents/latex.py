"""LaTeX. A command that isn't known stays whole, with its arguments, and is read as a name."""

import re
from functools import cache

from pylatexenc.latex2text import LatexNodes2Text
from pylatexenc.latexwalker import LatexWalker

from hf_style.core.errors import UserError
from hf_style.formats.documents import latex_tables as tables
from hf_style.formats.documents.flow import Flow, Style
from hf_style.formats.documents.plain import MarkedUpText
from hf_style.text.placeholders import BULLET

_SPECIAL = re.compile(r"[\\%${}~&]|``|''|---?|\n[ \t\r]*\n")
_LIGATURES = {"``": "“", "''": "”", "--": "–", "---": "—", "~": "\xa0"}
_ESCAPES = {
    **{mark: f"\\{mark}" for mark in "&%$#_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{"“": "``", "”": "''", "\xa0": "~"},
}
_BRACES = re.compile(r"\\.|%[^\n]*|[{}\[\]]", re.DOTALL)
_SPACE = re.compile(r"[ \t]*(?:%[^\n]*)?(?:\r?\n(?![ \t\r]*\n)[ \t]*)?")
_BODY = re.compile(r"^[^%\n]*?\\begin\s*\{document\}", re.MULTILINE)
_NAME = re.compile(r"\s*\{([^{}\\]{1,100})\}")
_DECLARATIONS = re.compile(rf"(?:\s*\\(?:{'|'.join(sorted(tables.DECLARATIONS))})(?![A-Za-z]) ?)*")
_IN_PARAGRAPH = r"(?!\n[ \t\r]*\n)"
_MATHS_AFTER = {
    "$": re.compile(rf"(?:\\.|\{{[^{{}}\n]*\}}|{_IN_PARAGRAPH}[^$])*+\$", re.DOTALL),
    "$$": re.compile(rf"(?:{_IN_PARAGRAPH}.)*?\$\$", re.DOTALL),
    r"\(": re.compile(rf"(?:{_IN_PARAGRAPH}(?!\\\().)*?\\\)", re.DOTALL),
    r"\[": re.compile(rf"(?:\\\\|{_IN_PARAGRAPH}(?!\\\[).)*?\\\]", re.DOTALL),
}
_ENDS_SENTENCE = re.compile(r"\.\s*(?:\\label\{[^{}]*\}\s*)?(?:\\end\{[^{}]*\}|\\\]|\$\$)\Z")
_OVERLAY = re.compile(r"<[^<>\n]{1,50}>")  # of a slide
_DEFINED = re.compile(r"\s*\\[A-Za-z@]+[^{\[\n]*")
_FALSE_BRANCH = re.compile(r".*?(?:\\fi\b|\\else\b|\Z)", re.DOTALL)
_DELIMITED = re.compile(r"\{(?:[^{}\n]|\{[^{}\n]*\})*+\}|([^\s{])[^\n]*?\1")
_VERBATIM = re.compile(r"\\(url|href|verb|lstinline)\b")
_ACCENTED = re.compile(r"\{\\?\w?\}| ?\\?\w")
_AFTER_LETTER = re.compile(r"\{\}| (?=[a-z])")
_AFTER_SYMBOL = re.compile(r"\{\}")
_LINK = re.compile(r"\\(?:nameref|hyperref|hyperlink)\*?[\[{]([^\]}]{1,200})")
_NEW_CODE = re.compile(r"\\(?:lstnewenvironment|DefineVerbatimEnvironment|newtcblisting)\{(\w+)\}")
_LABEL = re.compile(r"\s*\\label\{([^{}]{1,200})\}")


class Latex(MarkedUpText):
    def _read(self, flow: Flow) -> None:
        flow.reader.targets.update(_LINK.findall(flow.source))
        body = _BODY.search(flow.source)
        start = body.end() if body else 0
        flow.leave("preamble", flow.source[:start].rpartition(r"\begin")[0])
        _Reader(flow.source).read(flow, start, len(flow.source))

    def _escape(self, text: str, before: str) -> str:
        if text == '"':
            return "''" if before.strip() and before not in "([" else "``"
        return "".join(_ESCAPES.get(letter, letter) for letter in text).replace('"', "''")


@cache
def _as_text(source: str) -> str:
    return LatexNodes2Text().latex_to_text(source)


class _Reader:
    """Each method that reads something returns where it ends."""

    def __init__(self, source: str) -> None:
        self._source, self._walker = source, LatexWalker(source)
        self._code = set(_NEW_CODE.findall(source))
        self._tables = self._depth = 0

    def read(self, flow: Flow, position: int, end: int) -> None:
        self._depth += 1
        flow.reader.check_depth(self._depth)
        while special := _SPECIAL.search(self._source, position, end):
            flow.text(position, special.start())
            position = self._special(flow, special, end)
        if position < end:
            flow.text(position, end)
        self._depth -= 1

    def _special(self, flow: Flow, special: re.Match[str], limit: int) -> int:
        (start, end), mark = special.span(), special[0]
        if mark in _LIGATURES:
            flow.sign(start, end, _LIGATURES[mark])
        elif mark == "{":
            return self._group(flow, start, start, limit)
        elif mark == "}":
            flow.markup(start, end, key="brace")
        elif mark == "&" or mark[0] == "\n":
            flow.end_passage()
        elif start + 1 < limit:
            token = self._walker.get_token(start, environments=False)
            end = min(start + token.len, limit)
            if token.tok == "comment":
                if token.post_space.count("\n") > 1:
                    flow.end_passage()
                flow.leave("comments", token.arg)
                flow.markup(start, end)
            elif token.tok == "macro":
                return self._command(flow, token.arg, start, start + 1 + len(token.arg), limit)
            else:
                return self._maths(flow, token.arg, start, end, limit)
        return end

    def _maths(self, flow: Flow, opening: str, start: int, end: int, limit: int) -> int:
        """A mark that isn't closed in its paragraph is only a mark."""
        pattern = _MATHS_AFTER.get(opening)
        if pattern and (rest := pattern.match(self._source, end, limit)):
            return self._formula(flow, start, rest.end())
        flow.noun(start, end, opening)
        return end

    def _formula(self, flow: Flow, start: int, end: int) -> int:
        self._noun(flow, start, end, "maths")
        if _ENDS_SENTENCE.search(self._source, max(start, end - 80), end):
            flow.end_passage()
        return end

    def _noun(self, flow: Flow, start: int, end: int, kind: str) -> int:
        flow.leave(kind, self._source[start:end])
        flow.noun(start, end, self._source[start:end])
        return end

    def _command(self, flow: Flow, name: str, start: int, end: int, limit: int) -> int:
        if name in ("begin", "end") and (named := _NAME.match(self._source, end, limit)):
            return self._environment(flow, name == "begin", named[1], start, named.end(), limit)
        if after := self._character(flow, name, start, end, limit):
            return after
        if name.isalpha() or name == "\\":
            end = self._after(_OVERLAY, end + self._source.startswith("*", end, limit), limit)
        if name in tables.VERBATIM:
            return self._noun(flow, start, self._verbatim_end(flow, name, end, limit), "code")
        if name in tables.WITH_PROSE and (after := self._with_prose(flow, name, start, end, limit)):
            return after
        if name == "item" or name in tables.LINE_BREAKS:
            label = self._after(_SPACE, end, limit) if name == "item" else end
            if (after := self._arguments(flow, label, limit, braces=0)) > label:
                end = self._title(flow, label, after)
            if name == "item" or self._tables:
                flow.end_passage()
                flow.marker = BULLET * (name == "item")
            else:
                flow.line_break(start, end)
        elif name == "iffalse":
            end = self._after(_FALSE_BRANCH, end, limit)
            flow.leave("comments", self._source[start:end])
            flow.markup(start, end)
        elif name in tables.SWITCHES or not name.isalpha() or re.match("if|fi$|else$", name):
            flow.markup(start, end, key="switch")
        elif tables.DEFINITIONS.fullmatch(name):
            end = self._arguments(flow, self._after(_DEFINED, end, limit), limit)
            flow.end_passage()
        else:
            end = end if name == "par" else self._arguments(flow, end, limit)
            self._whole(flow, name, start, end)
        return end

    def _whole(self, flow: Flow, name: str, start: int, end: int) -> None:
        source = self._source[start:end]
        if name in tables.BORDERS:
            flow.end_passage()
        elif name in tables.INVISIBLE:
            flow.markup(start, end)
        elif name in tables.MARKS:
            flow.silent(start, end, source)
        elif name == "cite":
            flow.citation(start, end, source)
        else:
            self._noun(flow, start, end, "commands")

    def _character(self, flow: Flow, name: str, start: int, end: int, limit: int) -> int | None:
        """A command that spells one character."""
        shown = tables.SIGNS.get(name, "")
        if name in tables.QUOTATION_MARKS:
            shown, end = tables.QUOTATION_MARKS[name], self._after(_AFTER_SYMBOL, end, limit)
            if name in ("glqq", "flqq", "og") and self._source.startswith(" ", end, limit):
                end += 1
        for names, argument in (
            (tables.ACCENTS, _ACCENTED),
            (tables.LETTERS, _AFTER_LETTER),
            (tables.SYMBOLS, _AFTER_SYMBOL),
        ):
            if name in names:
                end = self._after(argument, end, limit)
                shown = _as_text(self._source[start:end]).strip()
        if len(shown) != 1:
            return None
        flow.sign(start, end, shown)
        return end

    def _with_prose(self, flow: Flow, name: str, start: int, end: int, limit: int) -> int | None:
        """A command whose last argument is prose."""
        source, before = self._source, tables.WITH_PROSE[name]
        if name == "href":  # an address may hold a percent sign
            end, before = self._verbatim_end(flow, name, end, limit), 0
        brace = self._after(_SPACE, self._arguments(flow, end, limit, braces=before), limit)
        if not source.startswith("{", brace, limit):
            return None
        if name == "hypertarget":
            flow.names.update(_NAME.findall(source, start, brace))
        if name in tables.STYLES:
            return self._group(flow, start, brace, limit, name)
        close = self._closing(flow, brace, limit)
        if name in tables.NOTES:
            note = Flow(flow.reader, source, flow.place, start)
            self.read(note, brace + 1, close)
            flow.silent(start, close + 1, "[note]", note.finish(close + 1))
            return close + 1
        flow.end_passage()
        flow.marker = tables.HEADINGS.get(name, "")
        label = _LABEL.match(source, close + 1, limit)
        flow.names.update(_LABEL.findall(source, brace, label.end() if label else close))
        self.read(flow, brace + 1, close)
        flow.end_passage()
        return close + 1

    def _group(self, flow: Flow, start: int, brace: int, limit: int, command: str = "") -> int:
        close = self._closing(flow, brace, limit)
        if re.match(r"\s*\\(?:tt|ttfamily)\b", self._source[brace + 1 : brace + 20]):
            return self._noun(flow, start, close + 1, "code")
        opening = self._source[start : self._after(_DECLARATIONS, brace + 1, close)]
        declared = re.findall(r"\w+", opening[brace - start :])
        italic, speech = (
            not tables.ITALICS.isdisjoint([command, *declared]),
            command in tables.QUOTES,
        )
        is_whole = speech or command in tables.LINKS
        flow.open(start, Style(opening, "link" if is_whole else "plain", command, italic, speech))
        self.read(flow, flow.position, close)
        flow.close(close, close + 1)
        return close + 1

    def _environment(
        self, flow: Flow, begins: bool, name: str, start: int, end: int, limit: int
    ) -> int:
        is_maths = tables.MATHS.fullmatch(name)
        is_code = tables.CODE.fullmatch(name) or name in self._code
        if begins and (is_maths or is_code or name == "thebibliography"):
            closing = self._source.find(f"\\end{{{name}}}", end, limit)
            if closing < 0:
                raise self._unclosed(flow, f"\\begin{{{name}}}", start)
            end = closing + len(f"\\end{{{name}}}")
            if is_maths:
                return self._formula(flow, start, end)
            flow.leave("code" if is_code else "references", self._source[start:end])
            flow.end_passage()
            return end
        flow.end_passage()
        flow.marker = ""
        if name == "document" and not begins:
            flow.leave("comments", self._source[end:limit])
            return limit
        if tables.TABLES.fullmatch(name):
            self._tables = max(self._tables + (1 if begins else -1), 0)
        if name in tables.QUOTATIONS:
            flow.quoted = begins
        return self._title(flow, end, self._arguments(flow, end, limit)) if begins else end

    def _title(self, flow: Flow, start: int, end: int) -> int:
        """Count arguments that are words, such as a slide's title, and not settings."""
        if re.search("[A-Z][a-z]|[a-z] [a-z]{2}", self._source[start:end]):
            flow.leave("titles", self._source[start:end])
        return end

    def _arguments(self, flow: Flow, position: int, limit: int, braces: int | None = None) -> int:
        """The end of the optional arguments, and of so many others, or of all that touch."""
        while True:
            start = self._after(_SPACE, position, limit) if braces else position
            if self._source.startswith("[", start, limit):
                close = self._closing(flow, start, limit)
                if close < 0:
                    return position
            elif braces != 0 and self._source.startswith("{", start, limit):
                close, braces = self._closing(flow, start, limit), braces and braces - 1
            else:
                return position
            position = close + 1

    def _after(self, pattern: re.Pattern[str], position: int, limit: int) -> int:
        """The end of something that may stand here."""
        found = pattern.match(self._source, position, limit)
        return found.end() if found else position

    def _verbatim_end(self, flow: Flow, name: str, position: int, limit: int) -> int:
        if name in ("lstinline", "mintinline"):
            position = self._arguments(flow, position, limit, braces=int(name == "mintinline"))
        return self._after(_DELIMITED, position, limit)

    def _closing(self, flow: Flow, opening: int, limit: int) -> int:
        """Where a brace or a bracket closes. A bracket may not, which gives -1."""
        source, depth, position = self._source, 0, opening
        is_bracket = source[opening] == "["
        limit = min(limit, opening + 2000) if is_bracket else limit
        while mark := _BRACES.search(source, position, limit):
            position = mark.end()
            if verbatim := _VERBATIM.match(source, mark.start()):
                position = self._verbatim_end(flow, verbatim[1], verbatim.end(), limit)
            depth += {"{": 1, "}": -1}.get(mark[0], 0)
            if depth == 0 and mark[0] == "}]"[is_bracket]:
                return mark.start()
        if is_bracket:
            return -1
        raise self._unclosed(flow, "{", opening)

    def _unclosed(self, flow: Flow, mark: str, position: int) -> UserError:
        return UserError(f"{flow.reader.name}, {flow.place(position)}: {mark} is never closed.")
