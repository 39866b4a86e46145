"""Small documents of every format, built from the same sentences."""

import io
import re
import zipfile
from xml.sax.saxutils import escape

from hf_style import Rewriter
from hf_style.formats import files

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
ODF = "urn:oasis:names:tc:opendocument:xmlns"


def package(parts):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            stored = zipfile.ZIP_STORED if name == "mimetype" else zipfile.ZIP_DEFLATED
            archive.writestr(zipfile.ZipInfo(name), text, stored)
    return content.getvalue()


def parts_of(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name).decode("utf-8", "replace") for name in archive.namelist()}


def word(body, **parts):
    def part(root, inside):
        return f'<?xml version="1.0"?>\n<w:{root} xmlns:w="{W}">{inside}</w:{root}>'

    others = {f"word/{name}.xml": part(name, inside) for name, inside in parts.items()}
    return package({"word/document.xml": part("document", f"<w:body>{body}</w:body>"), **others})


def run(text, look=""):
    look = f"<w:rPr>{look}</w:rPr>" if look else ""
    return f'<w:r>{look}<w:t xml:space="preserve">{text}</w:t></w:r>'


def open_document(body, styles=""):
    names = {"office": "office", "text": "text", "style": "style", "fo": "xsl-fo-compatible"}
    spaces = " ".join(f'xmlns:{prefix}="{ODF}:{name}:1.0"' for prefix, name in names.items())
    content = (
        f'<office:document-content {spaces} xmlns:xlink="http://www.w3.org/1999/xlink">'
        f"<office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:body><office:text>{body}</office:text></office:body></office:document-content>"
    )
    return package({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content})


def epub(*pages, contents="", **parts):
    names = [f"page {number}.xhtml" for number in range(len(pages))]
    items = "".join(
        f'<item id="p{n}" href="{name.replace(" ", "%20")}" media-type="application/xhtml+xml"/>'
        for n, name in enumerate(names)
    )
    items += '<item id="n" href="nav.xhtml" media-type="application/xhtml+xml" properties="nav"/>'
    spine = "".join(f'<itemref idref="p{n}"/>' for n in range(len(pages)))
    return package(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfile full-path="b/book.opf"/></container>',
            "b/book.opf": f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>",
            "b/nav.xhtml": f"<html><body><nav>{contents}</nav></body></html>",
            **{
                f"b/{n}": f"<html><body>{p}</body></html>"
                for n, p in zip(names, pages, strict=True)
            },
            **parts,
        }
    )


def _cues(paragraphs, comma):
    times = f"00:00:01{comma}000 --> 00:00:02{comma}000"
    return "".join(f"{n}\r\n{times}\r\n{text}\r\n\r\n" for n, text in enumerate(paragraphs, 1))


_HTML = {"bold": "<b>{}</b>", "link": '<a href="it-is.html">{}</a>', "code": "<code>{}</code>"}
_HTML["note"] = "{}<sup>1</sup>"
_CUE = {"bold": "<b>{}</b>"}
_FOOTNOTE = '<w:r><w:footnoteReference w:id="2"/></w:r>'
# For each suffix: how it spells text, each kind of inline markup, and a file of paragraphs.
FORMATS = {
    ".txt": (str, {"code": "`{}`"}, lambda ps: "\ufeff" + "\r\n\r\n".join(ps)),
    ".md": (
        lambda text: text.replace("'", "\\'"),
        {"bold": "**{}**", "link": "[{}](it-is.md)", "code": "`{}`", "note": "{}[^1]"},
        lambda ps: "---\nit: is\n---\n" + "".join(f"> {p}\n\n" for p in ps),
    ),
    ".html": (
        lambda text: escape(text).replace("'", "&#39;"),
        _HTML,
        lambda ps: "<script>it.is</script>" + "".join(f"<p class='is'>{p}\n" for p in ps),
    ),
    ".epub": (escape, _HTML, lambda ps: epub(*(f"<p>{p}</p>" for p in ps))),
    ".tex": (
        lambda text: text.replace("&", "\\&").replace("é", "\\'e"),
        {"bold": "\\textbf{{{}}}", "link": "\\href{{a%is}}{{{}}}", "code": "\\verb|{}|"}
        | {"note": "{}\\footnotemark[1]"},
        lambda ps: "\\begin{document}\n" + " % it is\n\n".join(ps) + "\n\\end{document}\n",
    ),
    ".srt": (str, _CUE, lambda ps: _cues(ps, ",")),
    ".vtt": (escape, _CUE, lambda ps: "WEBVTT\r\n\r\nNOTE it is\r\n\r\n" + _cues(ps, ".")),
    ".odt": (
        escape,
        {
            "bold": '<text:span text:style-name="T1">{}</text:span>',
            "link": '<text:a xlink:href="it-is">{}</text:a>',
            "code": '<text:span text:style-name="Source_20_Text">{}</text:span>',
            "note": "{}<text:note><text:note-citation>1</text:note-citation></text:note>",
        },
        lambda ps: open_document("".join(f"<text:p>{p}</text:p>" for p in ps)),
    ),
    ".docx": (
        escape,
        {
            "": run("{}"),
            "bold": run("{}", "<w:b/>"),
            "link": f"<w:hyperlink>{run('{}')}</w:hyperlink>",
            "code": run("{}", '<w:rStyle w:val="VerbatimChar"/>'),
            "note": run("{}") + _FOOTNOTE,
        },
        lambda ps: word("".join(f"<w:p>{p}</w:p>" for p in ps)),
    ),
}


def build(suffix, paragraphs):
    """Each paragraph is a list of (kind of markup, text)."""
    spell, inline, assemble = FORMATS[suffix]
    spelt = [
        "".join(inline.get(kind, inline.get("", "{}")).format(spell(text)) for kind, text in parts)
        for parts in paragraphs
    ]
    content = assemble(spelt)
    return content if isinstance(content, bytes) else content.encode()


def rewritten(path, content, engine, track_changes=False):
    """The bytes that come out, and the document."""
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    document, output = files.open_document(path, track_changes=track_changes), io.BytesIO()
    document.write(Rewriter(engine).rewrite(document.prose, to="new"), output)
    return output.getvalue(), document


def replacing(*pairs):
    """A rewrite of a sentence by patterns and their replacements."""

    def rewrite(text):
        for pattern, new in zip(pairs[::2], pairs[1::2], strict=True):
            text = re.sub(pattern, new, text)
        return text

    return rewrite
