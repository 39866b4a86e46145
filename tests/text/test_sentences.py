import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hf_style.tense.job_headings import under_job_heading
from hf_style.text.sentences import split_sentences


def texts(document):
    return [sentence.text for sentence in split_sentences(document)]


def spans(document, field, keep=()):
    sentences = split_sentences(document, keep)
    return [s.text[start:end] for s in sentences for start, end in getattr(s, field)]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Prof. Adeyemi met J. R. Hale at 4 p.m. on Friday.", "It cost $3.50!", "Why?"],
        ["We sell nails, glue, etc.", "The rest is in fig. 3 of the U.S. edition."],
        ["He waited... and waited…", "Nothing came."],
        ["the soup was cold .", "we left .", "never again !"],
        ['"Is it far?" she asks.', '"No."', "They walk on."],
        ["Call `a. B` first.", "Then rest."],
        ["So do I.", "Rosa disagrees."],
        ['"Can I go?" Oscar asks.', '"Ready"? he says.', '"No."', "He says so."],
        ["It ends.\U00100000", "\U000f0000 is small."],
    ],
)
def test_sentence_boundaries(sentences):
    assert texts(" ".join(sentences)) == sentences


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_lines_without_stops_are_sentences(newline):
    for lines in (["i like tea", "she likes jam"], ["Ann sings", "Bo hums", "I listen"]):
        assert texts(newline.join(lines)) == lines


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_wrapped_lines_are_joined(newline):
    first = f"The keeper of the lighthouse on the point writes to{newline}Marta every week."
    second = f"She never answers him, and he{newline}never minds."
    assert texts(f"{first} {second}") == [first, second]


def test_markers_stay_outside_sentences():
    sentences = split_sentences("\ufeff# Plan\n\n- Buy rope\n2. We sail. We land.\n> It rains.")
    assert [(s.text, s.heading, s.bullet, s.starts_line) for s in sentences] == [
        ("Plan", True, False, True),
        ("Buy rope", False, True, True),
        ("We sail.", False, True, True),
        ("We land.", False, True, False),
        ("It rains.", False, False, True),
    ]


def test_protected_spans():
    document = (
        "See https://example.org/a?b=is, [it is](docs/is.md) or `x is y`. "
        "Ask jo@example.org or @is_here.\n```\nit is\n```\nAll  Is well, this says."
    )
    assert spans(document, "protected", ["all is"]) == [
        *("https://example.org/a?b=is", "(docs/is.md)", "`x is y`", "jo@example.org", "@is_here"),
        *("```", "it is", "```", "All  Is"),
    ]


@pytest.mark.parametrize(
    ("document", "speech"),
    [
        ('"I go. You stay," he says.', ['"I go.', 'You stay,"']),
        ("‘The girls’ tent isn’t up,’ says Al.", ["‘The girls’ tent isn’t up,’"]),
        ("The girls' tent dates from the '80s, so we patch 'em.", []),
        ("He calls them 'pests' and leaves.", ["'pests'"]),
        ("“It is late.\n\n“We go,” she says.", ["“It is late.", "“We go,”"]),
        ('The board is 6" wide. It fits.', []),
        ('A stray "mark\n\nWe go on.', ['"mark']),
        ('Al calls "wait.\nBo runs.\nThe plank is 6" wide.', ['"wait.']),
        ('"It is far.\n' + "Bo runs.\n" * 40 + 'So it is."', ['"It is far.']),
        (
            'Al reads, "The sea is grey,\nThe sky is low." Bo nods.',
            ['"The sea is grey,\nThe sky is low."'],
        ),
        ("“It is late.\n\nWe go,” she says.", ["“It is late.", "We go,”"]),
        ('"The plank is 6" wide," he says.', ['"The plank is 6" wide,"']),
        ("They sit 'neath it. Al plays a 'cello. Bo mends the girls' socks.", []),
        ("He rides the 'bus and takes the ladies' bags.", []),
        ("He says, 'I go.\n\nThe dogs' bowls are dry.", ["'I go."]),
        ("— We are lost, she frets.", ["— We are lost,"]),
        ("“It is late.\nWe go.\n\n“Now.”", ["“It is late.", "We go.", "“Now.”"]),
        ("'Tis late,' says Al.", ["'Tis late,'"]),
        ('Al says,"Go."Bo stays. "But—"he begins.', ['"Go."', '"But—"']),
        ("„Es ist,“ she says. »It is«, he says.", ["„Es ist,“", "»It is«"]),
        ("« Is it far? » he asks. ”It is,” says Bo.", ["« Is it far? »", "”It is,”"]),
        ("``It is,'' he says. `It is,' says Bo. ``Go.''", ["``It is,''", "`It is,'", "``Go.''"]),
        (
            "— Is it far? he asks. I am cold.\n— No, says Bo. She sits.",
            ["— Is it far?", "I am cold.", "— No,"],
        ),
        ("—Yes — says Al — and it is late.", ["—Yes", "— and it is late."]),
        ("— Manage a team.\n— Write reports.", []),
        ("*I am late,* she thinks. It is *very* far. _Is it?_", ["*I am late,*", "_Is it?_"]),
    ],
)
def test_speech(document, speech):
    assert spans(document, "speech") == speech


def test_job_headings_govern_their_own_section():
    document = (
        "- Mix flour\n\nBaker, Holt & Sons (2019–2022)\n- Bake bread\n\n"
        "How to apply:\n- Send a note"
    )
    assert [s.text for s in split_sentences(document) if under_job_heading(s)] == ["Bake bread"]


def test_whole_speech_stays_with_its_reporting_clause():
    sentences = ['"I go. You stay," he says. "It is late."', "Bo nods.", '"I am cold." She says.']
    assert [s.text for s in split_sentences(" ".join(sentences), whole_speech=True)] == sentences


@pytest.mark.parametrize(
    ("document", "verbatim"),
    [
        ("Al waits.\n\n~~~\n\nBo runs.\n\n~~~\n\nIt rains.", []),
        ("Al waits.\n\n```\n\nBo runs.", []),
        ("Al types a ` here.\nBo types a ` there.", []),
        ("~~~\nx is y\n~~~", ["~~~", "x is y", "~~~"]),
        ("It opens src/is.py and .env for {name}.", ["src/is.py", ".env", "{name}"]),
        ("\U000f0000\U00100000 runs.", ["\U000f0000", "\U00100000"]),
    ],
)
def test_verbatim_spans(document, verbatim):
    assert spans(document, "verbatim") == verbatim


def test_habits_come_from_the_whole_document():
    assert [(s.british, s.apostrophe) for s in split_sentences("It’s a colour. We go.")] == [
        (True, "’")
    ] * 2
    assert [(s.british, s.apostrophe) for s in split_sentences("A color.")] == [(False, "'")]


@pytest.mark.parametrize("unit", [".", "a.", "`", "'a ", '"', "](", "a@", "<a ", " ", "> ", "a-"])
def test_long_runs_are_kept_whole(unit):
    assert "".join(texts("x" + unit * 20_000 + "y")).replace(" ", "") == (
        "x" + unit * 20_000 + "y"
    ).replace(" ", "")


PIECES = [
    *"ab AB.!?\"'“”‘’`\n\r\t-#>(),…é",
    "Dr. ",
    "— ",
    "*",
    "«",
    "»",
    "„",
    "```",
    "www.a.org",
    "\n\n",
    "1. ",
]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_sentences_are_disjoint_slices_that_cover_every_word(document):
    position = 0
    for sentence in split_sentences(document, ["a b"]):
        assert sentence.start >= position
        assert sentence.text and sentence.text == sentence.text.strip()
        assert not any(map(str.isalpha, document[position : sentence.start]))
        position = sentence.start + len(sentence.text)
        assert document[sentence.start : position] == sentence.text
        for start, end in sentence.protected + sentence.speech:
            assert 0 <= start < end <= len(sentence.text)
    assert not any(map(str.isalpha, document[position:]))
