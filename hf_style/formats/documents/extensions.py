"""What site generators and note-taking programs add to Markdown and HTML, unknown to parsers."""

import re
from collections.abc import Iterator

from hf_style.formats.documents.html_events import Event, EventKind

_INSIDE = r"(?:(?!</|\n[ \t\r]*\n|OPEN)[^`]){0,3000}?"


def _between(opening: str, closing: str) -> str:
    return opening + _INSIDE.replace("OPEN", opening) + closing


_TEMPLATES: list[tuple[EventKind, str, str]] = [
    (
        "block",
        "code",
        r"^[ \t]*\{%-?\s*(?P<liquid>highlight|codeblock|raw|comment)\b"
        r"(?:(?!\{%-?\s*(?P=liquid)\b).){0,100000}?\{%-?\s*end(?P=liquid)\s*-?%\}(?=[ \t\r]*$)",
    ),
    (
        "block",
        "code",
        r"^[ \t]*\{\{[<%]\s*(?P<hugo>highlight|code|mermaid|math|katex)\b"
        r"(?:(?!\{\{[<%]\s*(?P=hugo)\b).){0,100000}?\{\{[<%]\s*/(?P=hugo)\s*[>%]\}\}",
    ),
    (
        "noun",
        "maths",
        r"\\begin\{(?P<environment>[a-z]+\*?)\}"
        + _INSIDE.replace("OPEN", r"\\begin\{(?P=environment)\}")
        + r"\\end\{(?P=environment)\}",
    ),
    ("noun", "code", _between(r"\{%-?\s*raw\s*-?%\}", r"\{%-?\s*endraw\s*-?%\}")),
    ("silent", "code", _between(r"\{%-?\s*comment\s*-?%\}", r"\{%-?\s*endcomment\s*-?%\}")),
    ("markup", "code", _between(r"\{%", r"%\}")),
    ("markup", "code", _between(r"\{#\s", r"#\}")),
    ("markup", "code", _between(r"\{\{(?:[#/!^%]|<\s*/|\s*(?:else|end|if|range)\b)", r"\}\}")),
    ("noun", "code", _between(r"\{\{", r"\}\}+")),
    ("noun", "code", _between(r"<%=", r"%>")),
    ("markup", "code", _between(r"<%", r"%>")),
    ("noun", "maths", _between(r"(?<!\\)\\\\?\(", r"\\\)")),
    ("noun", "maths", _between(r"(?<!\\)\\\\?\[(?=\s|[^\]\n]{0,200}?(?:[=^_+]|\\[a-z]))", r"\\\]")),
    ("noun", "maths", r"^\\\[[^\]\n]{1,1000}\\\](?=[ \t\r]*$)"),
]
_FRONT_MATTER: tuple[EventKind, str, str] = (
    "block",
    "front matter",
    r"\A(?P<rule>---|\+\+\+)[ \t]*\r?\n(?:#[^\n]*\n)*[\w\"'\[-][^\n:=]{0,60}[:=\]]"
    r".*?^(?:(?P=rule)|\.\.\.)[ \t]*\r?$",
)
_HTML: list[tuple[EventKind, str, str]] = [
    _FRONT_MATTER,
    *_TEMPLATES,
    ("noun", "code", r"<\?(?:php\b|=)(?:(?!<\?).){0,100000}?\?>"),
    ("noun", "maths", _between(r"(?<![($])\$\$(?![$).,])", r"\$\$")),
]
_MARKDOWN: list[tuple[EventKind, str, str]] = [
    _FRONT_MATTER,
    *_TEMPLATES,
    ("block", "", r"^[ \t]*:{3,}[^\n]*|^\*\[[^\]\n]+\]:[^\n]*"),  # a fenced div, an abbreviation
    ("block", "code", r"^import [^\n]*['\"];?[ \t\r]*$|^export (?:const|default|function|let) [^\n]*"
     r"(?:\n(?![ \t\r]*$)[^\n]*)*"),
    ("noun", "links", r"!?\[\[[^\[\]\n]{1,500}\]\]"),
    ("silent", "", r"(?<!^)\[\^[^\]\s]{1,100}\]|\[\^[^\]\s]{1,100}\](?!:)"),
    ("silent", "notes", r"\^\[(?:[^\[\]]|\[[^\[\]]{0,500}\]){1,2000}+\]"),
    ("citation", "", r"\[(?:[^\[\]\n@]{0,100}[ -])?@[^\[\]]{1,300}\](?![(\[])"),
    ("markup", "", r"(?<=> )\[![\w-]+\][+-]?"),  # a callout
    ("markup", "comments", r"%%(?:[^%`]|%(?!%)){1,3000}+%%"),
    ("markup", "", r"\{[:#.][^{}\n`]{0,200}\}|(?<=[\])`])\{[^{}\n`]{0,200}\}"),  # attributes
    ("noun", "code", r"\{[^{}\n`$]{1,200}\}"),
]  # fmt: skip


def _compiled(rules: list[tuple[EventKind, str, str]]) -> re.Pattern[str]:
    branches = "|".join(f"(?P<rule{n}>{pattern})" for n, (_, _, pattern) in enumerate(rules))
    return re.compile(rf"(?:^|(?=[{{\\<$\[!^%]))(?:{branches})", re.DOTALL | re.MULTILINE)


_PATTERNS = {False: (_HTML, _compiled(_HTML)), True: (_MARKDOWN, _compiled(_MARKDOWN))}


def extension_events(source: str, *, markdown: bool) -> Iterator[Event]:
    rules, pattern = _PATTERNS[markdown]
    for found in pattern.finditer(source):
        kind, name, _ = rules[int(str(found.lastgroup).removeprefix("rule"))]
        yield Event(kind, *found.span(), name)
