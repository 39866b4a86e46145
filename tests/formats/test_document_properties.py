import random
import re

import pytest
from document_samples import FORMATS, W, build, parts_of, replacing, rewritten
from lxml import etree
from support import Scripted

from hf_style import UserError

NOUNS = ["Ann", "Old Bo", "René", "Al & Cy", "Jo's cat", "Kit"]
VERBS = {"meets": "met", "doesn't see": "didn't see", "helps": "will help", "will call": "called"}
PASSIVE = replacing(r"^(.*) met (.*)\.$", r"\2 was met by \1.")
KINDS = ["", "", "bold", "link", "note", "code"]


def story(seed, verbs):
    """Paragraphs of sentences, each a subject, a verb and an object with their kinds of markup."""
    choose = random.Random(seed)
    return [
        [
            (
                (choose.choice(KINDS), a),
                (choose.choice(KINDS[:3]), choose.choice(verbs)),
                (choose.choice(KINDS), b),
            )
            for a, b in (choose.sample(NOUNS, 2) for _ in range(choose.randint(1, 3)))
        ]
        for _ in range(choose.randint(1, 4))
    ]


def document(suffix, paragraphs, change=lambda *parts: parts):
    def parts(sentences):
        for index, sentence in enumerate(sentences):
            subject, verb, last = change(*sentence)
            yield from [("", " ")] * bool(index)
            yield from (subject, ("", " "), verb, ("", " "), last, ("", "."))

    return build(suffix, [list(parts(sentences)) for sentences in paragraphs])


def meaning(suffix, content, without="del"):
    """All of a file. For Word, whose runs may be cut anywhere, each character with its markup."""
    if suffix != ".docx":
        return parts_of(content) if content.startswith(b"PK") else content.decode()
    root = etree.fromstring(parts_of(content)["word/document.xml"].encode())
    etree.strip_elements(root, f"{{{W}}}{without}")
    return [
        (
            letter,
            [look.tag for look in run.iterfind("{*}rPr/*")],
            len([*run.iterancestors("{*}hyperlink")]),
        )
        for run in root.iter("{*}r")
        for child in run
        if not child.tag.endswith("rPr")
        for letter in child.text or [child.tag]
    ]


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_model_that_changes_nothing_gives_the_same_bytes_and_sees_each_sentence(tmp_path, suffix):
    for seed in range(8):
        paragraphs, engine = story(seed, list(VERBS)), Scripted(str)
        content = document(suffix, paragraphs)
        output, opened = rewritten(tmp_path / f"a{suffix}", content, engine)
        assert output == content
        seen = sorted(engine.seen, key=lambda sentence: sentence.start)
        typed = [sentence for sentences in paragraphs for sentence in sentences]
        assert len(seen) == len(typed)
        assert all(f" {verb} " in s.text for s, (_, (_, verb), _) in zip(seen, typed, strict=True))
        code = [text for parts in typed for kind, text in parts if kind == "code"]
        if code and suffix not in (".txt", ".srt", ".vtt"):
            assert opened.unread["code"] == len(" ".join(code).split())


@pytest.mark.parametrize("suffix", FORMATS)
def test_only_the_edited_words_change(tmp_path, suffix):
    engine = Scripted(replacing(*(text for pair in VERBS.items() for text in pair)))
    for seed in range(15):
        paragraphs = story(seed, list(VERBS))
        output, _ = rewritten(tmp_path / f"a{suffix}", document(suffix, paragraphs), engine)
        wanted = document(suffix, paragraphs, lambda a, v, b: (a, (v[0], VERBS[v[1]]), b))
        assert meaning(suffix, output) == meaning(suffix, wanted)


def in_the_passive(subject, verb, last):
    return last, ("", "was met by"), subject


def plain_verbs(paragraphs):
    return [[(a, ("", verb), b) for a, (_, verb), b in sentences] for sentences in paragraphs]


@pytest.mark.parametrize("suffix", FORMATS)
def test_markup_travels_with_a_phrase_that_moves(tmp_path, suffix):
    for seed in range(15):
        paragraphs = plain_verbs(story(seed, ["met"]))
        content = document(suffix, paragraphs)
        output, opened = rewritten(tmp_path / f"a{suffix}", content, Scripted(PASSIVE))
        assert not opened.skipped
        assert meaning(suffix, output) == meaning(
            suffix, document(suffix, paragraphs, in_the_passive)
        )


def test_revisions_can_be_accepted_or_rejected(tmp_path):
    accepted = 0
    for seed in range(40):
        paragraphs = plain_verbs(story(seed, ["met"]))
        content = document(".docx", paragraphs)
        output, opened = rewritten(tmp_path / "a.docx", content, Scripted(PASSIVE), True)
        kept = [item for item in meaning(".docx", output, "ins") if "comment" not in item[0]]
        assert kept == meaning(".docx", content)
        ids = re.findall(r'<w:(?:ins|del) w:id="(\d+)"', parts_of(output)["word/document.xml"])
        assert len(ids) == len(set(ids))
        if not opened.skipped:
            accepted += 1
            assert meaning(".docx", output) == meaning(
                ".docx", document(".docx", paragraphs, in_the_passive)
            )
    assert accepted > 10


SCRAPS = {
    ".md": "*¦_¦`¦[¦]¦(¦)¦<¦>¦!¦#¦|¦$¦\\¦\n¦\t¦~¦:¦-¦**¦\n\n¦> ¦- ¦    ¦```¦[^1]¦{% a %}¦{{¦}}¦<b>¦"
    "</b>¦<pre>¦<!--¦-->¦&amp;¦!!! note\n¦](u)¦[[¦]]¦\r\n¦\\'",
    ".html": "<¦>¦&¦\"¦\n¦/¦<p>¦</p>¦<b>¦</b>¦<i>¦</i>¦<a href='#a'>¦</a>¦<br>¦<pre>¦<h1 id=a>¦"
    "<!--¦-->¦<![¦<?¦&amp¦&#10;¦<script>¦</script>¦{%¦%}¦<q>",
    ".tex": "\\¦%¦$¦&¦~¦[¦]¦\n¦\n\n¦\\emph{Al ¦{\\bf ¦}¦}¦}¦\\footnote{¦\\item¦\\\\¦``¦''¦\\'¦"
    "\\verb¦\\begin{quote}¦\\end{quote}¦\\section¦\\(¦\\[¦\\href¦\\def¦\r\n",
    ".vtt": "<¦>¦&¦\n¦-¦\n\n¦\n00:01.000 --> 00:02.000\n¦<i>¦</i>¦<v Al>¦{\\an8}¦&amp;¦1\n",
}


@pytest.mark.parametrize("suffix", SCRAPS)
def test_any_jumble_of_markup_is_read_and_kept(tmp_path, suffix):
    words, choose, read = ["Al walks", " walks ", ". ", " ", "é", "\U000f0001"], random.Random(0), 0
    for _ in range(100):
        scraps = choose.choices(SCRAPS[suffix].split("¦") + words * 3, k=choose.randint(1, 25))
        text = "00:00.000 --> 00:01.000\n" * (suffix == ".vtt") + "".join(scraps)
        try:
            output, _ = rewritten(
                tmp_path / f"a{suffix}", text, Scripted(replacing("walks", "walked"))
            )
        except UserError:
            continue
        read += 1
        assert output.decode().replace("walked", "walks") == text
    assert read > 50
