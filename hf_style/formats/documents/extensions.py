"""What site generators and note-taking programs add to Markdown and HTML, unknown to parsers."""

import re
from collections.abc import Iterator

from hf_style.formats.documents.html_events import Event, EventKind

_INSIDE = r"(?:(?!</|\n[ \t\r]*\n|OPEN)[^`]){0,3000}?"


def _between(opening: str, closing: str) -> str:
    return opening + _INSIDE.replace("OPEN", opening) + closing


Rule = tuple[EventKind, str, str]  # how it is read, the kind of words that it hides, its pattern

_LIQUID_BLOCK = (
    r"^[ \t]*\{%-?\s*(?P<liquid>highlight|codeblock|code|raw|comment|katex|math|mermaid)\b"
    r"(?:(?!\{%-?\s*(?P=liquid)\b).){0,100000}?\{%-?\s*end(?P=liquid)\s*-?%\}(?=[ \t\r]*$)"
)
_HUGO_BLOCK = (
    r"^[ \t]*\{\{[<%]\s*(?P<hugo>highlight|code|mermaid|math|katex)\b"
    r"(?:(?!\{\{[<%]\s*(?P=hugo)\b).){0,100000}?\{\{[<%]\s*/(?P=hugo)\s*[>%]\}\}"
)
_ENVIRONMENT = (
    r"\\begin\{(?P<environment>[a-z]+\*?)\}"
    + _INSIDE.replace("OPEN", r"\\begin\{(?P=environment)\}")
    + r"\\end\{(?P=environment)\}"
)
_FRONT_MATTER = (
    r"\A(?P<rule>---|\+\+\+)[ \t]*\r?\n(?:#[^\n]*\n)*[\w\"'\[-][^\n:=]{0,60}[:=\]]"
    r".*?^(?:(?P=rule)|\.\.\.)[ \t]*\r?$"
)
# Pelican's and MultiMarkdown's metadata, and pandoc's title block, which have no rules around them.
_METADATA = (
    r"\A(?i:title|date|author|slug):[^\n]*(?:\n[A-Za-z][\w-]{0,30}:[^\n]*)+"
    r"|\A% [^\n]*(?:\n%(?!%)[^\n]*)*"
)
_MDX = (
    r"^import [^\n]*['\"];?[ \t\r]*$"
    r"|^export (?:const|default|function|let) [^\n]*(?:\n(?![ \t\r]*$)[^\n]*)*"
)
_TEMPLATES: list[Rule] = [
    ("block", "front matter", _FRONT_MATTER),
    ("block", "code", _LIQUID_BLOCK),
    ("block", "code", _HUGO_BLOCK),
    ("noun", "code", _between(r"\{%-?\s*raw\s*-?%\}", r"\{%-?\s*endraw\s*-?%\}")),
    ("markup", "code", _between(r"\{%-?\s*comment\s*-?%\}", r"\{%-?\s*endcomment\s*-?%\}")),
    ("markup", "code", _between(r"\{%", r"%\}")),
    ("markup", "code", _between(r"\{#\s", r"#\}")),
    ("markup", "code", _between(r"\{\{(?:[#/!^%]|<\s*/|\s*(?:else|end|if|range)\b)", r"\}\}")),
    ("noun", "code", _between(r"\{\{", r"\}\}+")),
    ("noun", "code", _between(r"<%=", r"%>")),
    ("markup", "code", _between(r"<%", r"%>")),
    ("noun", "maths", _ENVIRONMENT),
    ("noun", "maths", _between(r"(?<!\\)\\\\?\(", r"\\\)")),
    # In Markdown, \[1\] is more often a pair of escaped brackets.
    ("noun", "maths", _between(r"(?<!\\)\\\\?\[(?=\s|[^\]\n]{0,200}?[=^_+])", r"\\\]")),
    ("noun", "maths", r"\\\[[^\]\n]{0,200}?\\[a-z][^\]\n]{0,1000}\\\]"),
    ("noun", "maths", r"^\\\[[^\]\n]{1,1000}\\\](?=[ \t\r]*$)"),
]
_HTML: list[Rule] = [
    *_TEMPLATES,
    ("noun", "maths", r"(?<![\w$])\$(?=\\|[A-Za-z](?![A-Za-z]))[^$<>\n]{1,200}+(?<!\s)\$(?![\w$])"),
    ("noun", "code", r"<\?(?:php\b|=)(?:(?!<\?).){0,100000}?\?>"),
    ("noun", "maths", _between(r"(?<![($])\$\$(?![$).,])", r"\$\$")),
]
_MARKDOWN: list[Rule] = [
    *_TEMPLATES,
    ("noun", "maths", r"^\$\$[ \t\r]*\n(?:(?![a-z]{2}[.!?]\s*\n)[^$`]){1,5000}+^\$\$(?!\$)"),
    ("block", "", r"^[ \t]*:{3,}[^\n]*|^\*\[[^\]\n]+\]:[^\n]*"),  # a fenced div, an abbreviation
    ("block", "code", _MDX),
    ("block", "front matter", _METADATA),
    # Highlights, and CriticMarkup's insertions, deletions and comments.
    ("start", "mark", r"\{==|(?<![\w=])==(?=[^\s=][^=]{0,2000}+==)"),
    ("end", "mark", r"==\}|(?<=[^\s=])==(?![\w=])"),
    ("start", "ins", r"\{\+\+"),
    ("end", "ins", r"\+\+\}"),
    ("markup", "comments", _between(r"\{>>", r"<<\}") + "|" + _between(r"\{--", r"--\}")),
    ("noun", "links", r"!?\[\[[^\[\]\n]{1,500}\]\](?!\()"),
    ("silent", "", r"\[\^[^\]\s]{1,100}\](?!:)"),
    ("silent", "notes", r"\^\[(?:[^\[\]]|\[[^\[\]]{0,500}\]){1,2000}+\]"),
    ("citation", "", r"\[(?:[^\[\]\n@]{0,100}[ -])?@[^\[\]]{1,300}\](?![(\[:])"),
    ("markup", "", r"(?<=> )\[![\w-]+\][+-]?"),  # a callout
    ("markup", "comments", r"%%(?:[^%`]|%(?!%)){1,3000}+%%"),
    ("markup", "", r"\{[:#.][^{}\n`]{0,200}\}|(?<=[\])`])\{[^{}\n`$]{0,200}\}"),  # attributes
    ("noun", "code", r"\{[^{}\n`$]{1,200}\}"),
]


def _compiled(rules: list[Rule]) -> re.Pattern[str]:
    branches = "|".join(f"(?P<rule{n}>{pattern})" for n, (_, _, pattern) in enumerate(rules))
    return re.compile(rf"(?:^|(?=[{{\\<$\[!^%=+]))(?:{branches})", re.DOTALL | re.MULTILINE)


_PATTERNS = {False: (_HTML, _compiled(_HTML)), True: (_MARKDOWN, _compiled(_MARKDOWN))}


def extension_events(source: str, *, markdown: bool) -> Iterator[Event]:
    rules, pattern = _PATTERNS[markdown]
    for found in pattern.finditer(source):
        kind, name, _ = rules[int(str(found.lastgroup).removeprefix("rule"))]
        yield Event(kind, *found.span(), name)
