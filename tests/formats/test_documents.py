import io
import random
import re

import pytest
from document_samples import epub, open_document, package, parts_of, replacing, rewritten, run, word
from support import Scripted, cli, refusal

from hf_style import Rewriter, UserError
from hf_style.core.edits import Edit
from hf_style.core.results import RewriteResult
from hf_style.formats import files

# ‹is› marks each "is" that must become "was". Every other must stay.
MARKDOWN = r"""---
title: It is
---
import Is from 'it is'

# How it is

It ‹is› the [mill that ‹is› old](https://example.com/it-is "It is old") and
‹is› `it is`, as in [how it is](#how-it-is), [it is], [it is][], [one that ‹is›][it is],
[[it is|is]], ![it is](a.png), [it is][elsewhere] or $the sum is big$.[^is]
It ‹is›n\'t [see @lee is].

    it is code

```sh
echo it is
```

~~~

It ‹is› cheap ($$). Tea ‹is› $5 and jam ‹is› US$6. That ‹is› dear ($$$).

~~~

$$
x is

y is
$$

| who | what |
|---|---|
| it ‹is› | it ‹is›n&rsquo;t |

<!-- it is hidden -->
<details><summary>It ‹is› shut</summary>
<pre>
it is

it is
</pre>
</details>

- He **‹is›** <code>it is</code> {% if it is %}and ‹is›{% endif %} {{ it is }}.

{% highlight python %}
it is None
{% endhighlight %}

!!! note "It is"
    It ‹is› oil.

    It ‹is› hot.

*It is a mistake,* I think. It ‹is› *so* dark. He ‹is› in *The Sky is Falling*.

[it is]: https://example.com "It is old"
[^is]: It ‹is› old.

    It ‹is› wet.

```
it is never closed

It ‹is› prose again.
"""
HTML = """<!DOCTYPE html><title>It is</title><style>p { it: is }</style>
<script>if (a < b) it.is("</p> is")</script>
<nav><a href="#a">It is linked</a></nav>
<p title="it is">It <B>‹is›</B> late<p>It ‹is›n&#39;t <code>it is</code><sup>1</sup> &amp; it
  ‹is›&nbsp;<img alt="it is">. &ldquo;It is,&rdquo; or <q>it is</q>. <!-- it is -->
<h2 id="a">It is linked</h2><h2 id="b">It ‹is› not</h2>
<ul><li>It ‹is› <i>red<li><span lang="nl">Het is</span> ‹is› <?php it is ?></ul>
<pre>it is</pre><div class="csl-entry">Sleep is good.</div><p>It ‹is› \\(x is y\\).
"""
LATEX = r"""\documentclass{article}\newcommand{\is}{it is}
\begin{document}
\section{It ‹is› here}\label{sec:is}
\section{It is named}\label{named}
Table~\ref{tab:is} \emph{‹is›} 5\% \cite[it is]{is}.\footnote{It ‹is› {\bf old}.} % it is
The caf\'e ‹is› $x \text{ is $y$ is}$, \verb|it is {|, \unknown[is]{it is} or \nameref{named}.
``It is late,'' or \enquote{it is}. It ‹is› \href{http://a.org/%20is}{what ‹is› there}.
\begin{align} x is y. \end{align}
\begin{itemize} \item[is] It ‹is› one. \end{itemize}
\begin{tabular}{ll} It ‹is› & It ‹is› \\ \hline \end{tabular}
\caption[It is]{It ‹is› a line.}
\begin{quote} It is said. \end{quote}
\begin{lstlisting}
it is { open
\end{lstlisting}
\iffalse it is \fi It ‹is› $5.

It ‹is› $6.
\end{document}
It is after the end.
"""
WEBVTT = """WEBVTT it is\r
\r
NOTE it is\r
\r
it is a name\r
00:01.000 --> 00:02.000 line:0\r
<v It is>It ‹is›n&apos;t <00:01.500><c.is>what ‹is›</c>\r
\r
00:02.000 --> 00:03.000\r
there.\r
- "It is," and it ‹is›.\r
"""
SUBRIP = r"""1
00:00:01,000 --> 00:00:02,000
{\an8}<i>It ‹is› late.</i>
2
00:00:03,000 --> 00:00:04,000
A < B ‹is› so.
"""
STORY = (
    '\ufeff“It is late,” he ‹is› told. “It is.\r\n\r\n“It is.”\r\n\r\nHe ‹is› "odd.\r\nIt ‹is›.\r\n'
)
PAST = replacing(r"\bis(?=n['’]t|\b)", "was")


class Narrator(Scripted):
    """Leaves speech alone, as the tense models do."""

    def rewrite_sentences(self, sentences, options):
        drafts = super().rewrite_sentences(sentences, options)
        for sentence, draft in zip(sentences, drafts, strict=True):
            draft.edits[:] = [edit for edit in draft.edits if not edit.touches(sentence.speech)]
        return drafts


def before_and_after(template):
    return template.replace("‹is›", "is"), template.replace("‹is›", "was")


@pytest.mark.parametrize(
    ("suffix", "template"),
    [
        (".md", MARKDOWN),
        (".html", HTML),
        (".tex", LATEX),
        (".vtt", WEBVTT),
        (".srt", SUBRIP),
        (".txt", STORY),
    ],
    ids=lambda value: value[:5],
)
def test_only_the_prose_changes(tmp_path, suffix, template):
    typed, wanted = before_and_after(template)
    assert rewritten(tmp_path / f"a{suffix}", typed, Narrator(PAST))[0].decode() == wanted


@pytest.mark.parametrize(
    ("suffix", "template"),
    [
        (".md", "Title: It is late\nSummary: it is\n\nIt ‹is› so.\n"),
        (".md", "% It is late\n% Ann\n\nIt ‹is› so.\n"),
        (".md", "Date: it ‹is› set.\nIt ‹is› so.\n"),
        (".md", "It ==‹is›== {++what ‹is›++} {--it is--}{>>it is<<} if a == b, `==is==`."),
        (".md", "It ‹is› a ` mark.\nIt ‹is› `it is` or `it\nis`."),
        (".md", "She thinks, *this is the end*, and ‹is› off."),
        (".md", "--- It is late, he says, but it is dry.\n\n---\n\nIt ‹is› wet."),
        (".txt", "— Go, he says, and ‹is› gone."),
        (".txt", "''It is,'' ‹is› one. ,,It is'' ‹is› two. <<It is>> ‹is› ＂it is＂."),
        (".txt", "A << b ‹is› c >> d. It ‹is› 5'' and it ‹is› 6''."),
        (".html", "<p>It ‹is› $x is y$. Tea ‹is› $5, $HOME ‹is› set and ‹is› US$.</p>"),
        (".tex", r"\glqq It is\grqq{}, ‹is› one. \og It is\fg{} ‹is› two."),
        (".srt", "0:1 --> 0:2\n[door is shut]\nIt ‹is› (HE IS SAD) so (it ‹is›).\n"),
        (".vtt", "WEBVTT\n\n0:1 --> 0:2\n<i>(door is shut)</i>\n- It ‹is› so.\n"),
    ],
)
def test_metadata_sounds_and_makeshift_marks(tmp_path, suffix, template):
    typed, wanted = before_and_after(template)
    assert rewritten(tmp_path / f"a{suffix}", typed, Narrator(PAST))[0].decode() == wanted


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_unclosed_marks_in_a_long_list_cost_no_other_line(tmp_path, name):
    lines = ['It ‹is› "odd.', "It ‹is› 'round.", 'It ‹is› 12" long.', "It ‹is› the boys'."]
    lines += ["“Wait, it is", 'It ‹is› late."', "It ‹is› `so.", *["It ‹is› here."] * 7]
    typed, wanted = before_and_after("\n".join(random.Random(0).choices(lines, k=500)))
    assert rewritten(tmp_path / name, typed, Narrator(PAST))[0].decode() == wanted


FOOTER = open_document("<style:footer><text:p>It is</text:p><text:p>so</text:p></style:footer>")


@pytest.mark.parametrize(
    ("suffix", "content", "unread"),
    [
        (".md", '!!! note "It is so"\n    See ![a map](a.png).', {"titles": 3, "images": 2}),
        (".html", '<p>See <img alt="a map">.', {"images": 2}),
        (".tex", "\\title{It is}\n\\begin{document}Hi\\end{document}", {"preamble": 2}),
        (".tex", r"\begin{frame}{It is}\begin{table}[h]\item[So it is] Hi", {"titles": 5}),
        (".srt", "0:1 --> 0:2\n[door opens] Hi.", {"sounds": 2}),
        (
            ".docx",
            word(f"<w:p>{run('Hi')}</w:p>", header1=f"<w:p>{run('It i')}{run('s')}</w:p>"),
            {"headers and footers": 2},
        ),
        (
            ".odt",
            package(
                parts_of(open_document("<text:p>Hi</text:p>"))
                | {"styles.xml": parts_of(FOOTER)["content.xml"]}
            ),
            {"headers and footers": 3},
        ),
    ],
    ids=lambda value: value[:5] if isinstance(value, str) else "",
)
def test_what_the_model_does_not_see_is_counted(tmp_path, suffix, content, unread):
    assert rewritten(tmp_path / f"a{suffix}", content, Scripted(str))[1].unread == unread


def test_opendocument_notes_change_and_fields_stay(tmp_path):
    body = (
        "<text:table-of-content><text:p>It is listed</text:p></text:table-of-content>"
        '<text:h><text:bookmark text:name="a"/>It is linked</text:h>'
        '<text:p>It<text:s/>‹is› <text:a xlink:href="#a">here</text:a><text:note><text:note-body>'
        "<text:p>It ‹is› a note.</text:p></text:note-body></text:note> and ‹is› "
        '<text:reference-mark-start text:name="ZOTERO_ITEM"/>(Sleep is good)'
        '<text:reference-mark-end text:name="ZOTERO_ITEM"/> <text:title>It is</text:title>.'
        "<office:annotation><text:p>It is a remark.</text:p></office:annotation></text:p>"
        '<text:p><text:span text:style-name="T1">It is late,</text:span> I think.</text:p>'
        '<text:p text:style-name="Preformatted_20_Text">it is code</text:p>'
    )
    italic = (
        '<style:style style:name="T1"><style:text-properties fo:font-style="italic"/></style:style>'
    )
    typed, wanted = (open_document(text, italic) for text in before_and_after(body))
    output, document = rewritten(tmp_path / "a.odt", typed, Narrator(PAST))
    assert parts_of(output) == parts_of(wanted)
    assert [(skipped.place, skipped.text) for skipped in document.skipped] == [
        ("paragraph 2", "It is linked")
    ]


def test_an_epub_keeps_its_order_and_the_headings_in_its_contents(tmp_path):
    pages = "<h1>It is first</h1><p>It ‹is›.</p>", '<h1>It ‹is›</h1>\n<h2 id="b">It is last</h2>'
    contents = '<a href="page%200.xhtml">It is first</a><a href="page%201.xhtml#b">It is last</a>'
    typed, wanted = (
        epub(*texts, contents=contents) for texts in zip(*map(before_and_after, pages), strict=True)
    )
    output, document = rewritten(tmp_path / "a.epub", typed, Scripted(PAST))
    assert [*parts_of(output).items()] == [*parts_of(wanted).items()]
    assert output[30:58] == b"mimetypeapplication/epub+zip"
    assert [s.place for s in document.skipped] == ["page 0.xhtml, line 1", "page 1.xhtml, line 2"]


@pytest.mark.parametrize(
    ("suffix", "typed", "old", "new", "wanted"),
    [
        (".md", "He **will** go home.", "will go", "went", "He **went** home."),
        (".md", "**He will** go home.", "will go", "went", "**He** went home."),
        (
            ".md",
            "Al *was* in and Bo is out.",
            "was(.*)is",
            r"had been\1was",
            "Al *had been* in and Bo was out.",
        ),
        (".md", "**He** hit _Al_.", "He hit Al", "Al was hit by him", "_Al_ was hit by **him**."),
        (
            ".md",
            "A dog bit **the man.**",
            "A dog bit the man",
            "The man was bitten by a dog",
            "**The man** was bitten by a dog.",
        ),
        (
            ".md",
            "**The dog** bit the man.",
            "dog bit the man",
            "man was bitten by the dog",
            "The man was bitten by **the dog**.",
        ),
        (
            ".md",
            "The cake was *eaten*.",
            "The cake was eaten",
            "We ate the cake",
            "We *ate* the cake.",
        ),
        (".md", "==He== hit Al.", "He hit Al", "Al was hit by him", "Al was hit by ==him==."),
        (".md", "It is so.", "so", "*so* <b>", r"It is \*so\* \<b\>."),
        (".html", "He <i>will</i> put it.", "will put", "put", "He <i></i>put it."),
        (".html", "She will<br>go home.", "will\ngo", "went", "She went<br>home."),
        (".html", "<b>W</b>e go.", "We", "They", "<b>T</b>hey go."),
        (".html", "<b>W</b>alks it.", "Walks", "Walked <&>", "<b>W</b>alked &lt;&amp;&gt; it."),
        (".tex", "It is \\emph{so}.", "is", '"was" 5%', "It ``was'' 5\\% \\emph{so}."),
        (
            ".tex",
            "Al\\footnote{Bo is.} met Cy.",
            r"^Al(.) met Cy|(?<=Bo )is",
            lambda m: f"Cy met Al{m[1]}" if m[1] else "was",
            "Cy met Al\\footnote{Bo was.}.",
        ),
        (
            ".srt",
            "0:1 --> 0:2\nHe will\n\n0:2 --> 0:3\ngo home.",
            "will go",
            "went",
            "0:1 --> 0:2\nHe went\n\n0:2 --> 0:3\nhome.",
        ),
    ],
)
def test_new_text_fits_the_markup(tmp_path, suffix, typed, old, new, wanted):
    output, _ = rewritten(tmp_path / f"a{suffix}", typed, Scripted(replacing(old, new)))
    assert output.decode() == wanted


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [("Ann [met Bo](u) today.", "link"), ("{% a %}Ann{% b %} met Bo{% c %} today.", "markup")],
)
def test_a_sentence_that_cannot_be_written_stays_whole_and_is_reported(tmp_path, sentence, reason):
    engine = Scripted(replacing("Ann met Bo today", "Bo today was met by Ann", "Cy is", "Cy was"))
    output, document = rewritten(tmp_path / "a.md", f"Cy is in.\n\nCy is in. {sentence}", engine)
    assert output.decode() == f"Cy was in.\n\nCy was in. {sentence}"
    [(place, text, why)] = document.skipped
    assert (place, text) == ("line 3", "Ann met Bo today.") and reason in why
    result = document.writable(Rewriter(engine).rewrite(document.prose, to="new"))
    assert [edit.new for edit in result.edits] == ["was", "was"]
    assert [(note.kind, note.reason) for note in result.notes] == [("declined", why)]


def test_edits_may_be_chosen_or_retyped_and_written_again():
    document = files.text_document("It is `a` and *is* b.", "utf-8", "markdown", "The text")
    assert document.display(document.prose).strip() == "It is `a` and is b."

    def written(*edits):
        output, edits = io.BytesIO(), [Edit(a, b, document.prose[a:b], new) for a, b, new in edits]
        document.write(RewriteResult("", edits), output)
        return output.getvalue().decode(), len(document.skipped)

    assert written((3, 7, "was nothing")) == ("It is `a` and *is* b.", 1)
    assert written((3, 7, "had `a`"), (12, 14, "was")) == ("It had `a` and *was* b.", 0)
    assert written((3, 5, "was")) == ("It was `a` and *is* b.", 0)


ENTITY = '<!DOCTYPE a [<!ENTITY e SYSTEM "missing.txt">]><a>&e;</a>'
LOCKED = '<a><CipherReference URI="b/page%200.xhtml"/></a>'


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.py", "x is None", "source code.*--format text"),
        (".bashrc", "it is", "source code"),
        ("Makefile", "it: is", "source code"),
        ("run", "#!/bin/sh\nit is", "script"),
        ("a.rst", "It is.", r"\.rst file.*--format text"),
        ("a.doc", "It is.", "Save it as Word"),
        ("a.docx", "It is.", "damaged"),
        ("a.docx", word("<w:p>"), "damaged"),
        ("a.docx", package({"word/document.xml": ENTITY}), "entities"),
        ("a.odt", open_document("<text:list>" * 300 + "</text:list>" * 300), "200 levels"),
        ("a.epub", epub("It is.", **{"META-INF/encryption.xml": LOCKED}), "DRM"),
        ("a.html", "<b>" * 300 + "It is." + "</b>" * 300, "200 levels"),
        ("a.html", "<p></p>", "no text"),
        ("a.md", "`a` " * 5001, "line 1.*5,000"),
        ("a.tex", "{" * 300 + "}" * 300, "200 levels"),
        ("a.tex", "It is.\n\\emph{It is.", "line 2.*never closed"),
        ("a.srt", "It is.", "no subtitles"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "package",
)
def test_refusals(tmp_path, name, content, message):
    with pytest.raises(UserError, match=message):
        rewritten(tmp_path / name, content, Scripted(str))


@pytest.mark.parametrize(
    ("limit", "name"),
    [
        ("documents.plain.MAX_BYTES", "a.txt"),
        ("packages.MAX_UNPACKED_BYTES", "a.epub"),
        ("packages.MAX_MARKUP_BYTES", "a.epub"),
    ],
)
def test_limits_on_size(tmp_path, monkeypatch, limit, name):
    monkeypatch.setattr(f"hf_style.formats.{limit}", 5)
    with pytest.raises(UserError, match="limit"):
        rewritten(tmp_path / name, epub("It is."), Scripted(str))


def test_the_marks_of_headings_and_items_are_not_displayed():
    document = files.text_document("<h2>It is</h2><li>So it is", "utf-8", "html", "The text")
    assert document.display(document.prose).split("\n\n") == ["It is", "So it is", ""]


def test_a_format_overrules_the_name(tmp_path):
    (tmp_path / "a.py").write_text("<p>It is.</p>")
    assert files.open_document(tmp_path / "a.py", format="html").prose.strip() == "It is."
    assert files.open_document(tmp_path / "a.py", format="text").prose == "<p>It is.</p>"


def test_the_command_rewrites_a_file_and_names_what_it_left(tmp_path, capsys):
    source, target = tmp_path / "a.md", tmp_path / "b.md"
    source.write_text("# She walks home\n\nShe *walks* [home](#she-walks-home).\n\n    it is\n")
    cli("rewrite", "--to", "past", "--input", source, "--output", target)
    assert target.read_text() == source.read_text().replace("*walks*", "*walked*")
    summary = capsys.readouterr().err
    assert "2 words of code" in summary and re.search("line 1.*points to this heading", summary)


def test_a_diff_is_coloured_on_request_and_never_enters_the_file(tmp_path, capsys, monkeypatch):
    source, target = tmp_path / "a.txt", tmp_path / "b.txt"
    source.write_text("She walks home.\n\x1b[2J\n")
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.delenv("NO_COLOR", raising=False)
    cli("rewrite", "--to", "past", "--input", source, "--output", target, "--diff")
    assert target.read_text() == "She walked home.\n\x1b[2J\n"
    shown = capsys.readouterr()
    assert shown.out == "She \x1b[9;31mwalks\x1b[0m\x1b[1;32mwalked\x1b[0m home.\n\\x1b[2J\n"
    assert "Made 1 edit." in shown.err


def test_mistakes(tmp_path, capsys):
    def refused(path, *flags):
        return refusal(capsys, "rewrite", "--to", "past", "--input", path, *flags)

    book, text = tmp_path / "a.epub", tmp_path / "a.txt"
    book.write_bytes(epub("It is."))
    text.write_text("It is.")
    assert "--output" in refused(book)
    assert "overwrite the input" in refused(book, "--output", book)
    assert "ending in .epub" in refused(book, "--output", tmp_path / "a.pdf")
    assert "Word document" in refused(text, "--track-changes")
    assert "needs a table" in refused(text, "--details")
