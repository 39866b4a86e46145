import random
from pathlib import Path

import pytest

from hf_style import Rewriter
from hf_style.core.edits import apply_edits
from hf_style.core.options import RewriteOptions
from hf_style.core.sentence import Sentence
from hf_style.speech.attributes import SPEECH

LINES = (Path(__file__).parents[1] / "data" / "speech_cases.txt").read_text("utf-8").splitlines()
CASES = [line.split(" | ") for line in LINES if not line.startswith("#")]
STORY = "The rain had not stopped since the early morning. " * 10


@pytest.fixture(scope="module")
def speech():
    return Rewriter.from_pretrained("speech")


@pytest.mark.parametrize("to", ["reported", "direct"])
def test_listed_cases(speech, to):
    cases = [(text, accept or [text]) for style, text, *accept in CASES if style == to]
    results = speech.rewrite_many([text for text, _ in cases], to=to)
    wrong = [r.text for r, (_, accept) in zip(results, cases, strict=True) if r.text not in accept]
    assert wrong == []


def test_the_text_decides_a_pronoun_before_the_option_and_the_name(speech):
    def reported(text, **options):
        result = speech.rewrite(text + '"I am late," said Maria.', to="reported", **options)
        return result.text.removeprefix(text), [note.reason for note in result.doubts]

    assert reported("", pronouns="they") == ("Maria said that they were late.", [])
    told = "Maria took off her hat. "
    assert reported(told, pronouns="they") == ("Maria said that she was late.", [])
    text, (reason,) = reported("")
    assert text == "Maria said that she was late."
    assert "guess" in reason and "Maria" in reason


@pytest.mark.parametrize(
    ("to", "text", "reason"),
    [
        ("reported", '"I am fine," she smiled.', "smiled"),
        ("reported", '"I am goin\' home," he said.', "dialect"),
        ("reported", '"I ran. I fell. I cried. I left," he said.', "too long"),
        ("reported", '"What a day! I am tired," he said.', "exclamation"),
        ("reported", STORY + '"You are late," she said.', "who was spoken to"),
        ("direct", 'She said that the plan was "a disaster".', "quoted already"),
    ],
)
def test_a_sentence_that_cannot_turn_stays_and_says_why(speech, to, text, reason):
    result = speech.rewrite(text, to=to)
    assert result.text == text
    assert [note.kind for note in result.notes if reason in note.reason] == ["declined"]


def test_links_and_footnote_marks_survive(speech):
    text = '"I left it at https://example.org/now\U00100001," she said.\U00100002'
    expected = "She said that she had left it at https://example.org/now\U00100001.\U00100002"
    assert speech.rewrite(text, to="reported").text == expected


def test_a_report_turns_back_into_its_quotation(speech):
    rng = random.Random(0)
    subjects, verbs = ["I", "You"], ["can see", "will paint", "have sold", "don't like"]
    texts = [
        f'She said to him, "{rng.choice(subjects)} {rng.choice(verbs)} '
        f'{rng.choice(["my", "your", "the"])} {rng.choice(["boat", "house"])}."'
        for _ in range(20)
    ]
    assert [r.text for r in speech.rewrite_many(texts, to=["reported", "direct"])] == texts


@pytest.mark.parametrize("to", ["reported", "direct"])
def test_scrambled_speech_never_fails(speech, to):
    rng = random.Random(1)
    texts = []
    for _, text, *_ in rng.sample(CASES, 80):
        words = text.split()
        words.insert(rng.randrange(len(words)), rng.choice([*words, ",", '"', "—", "?"]))
        del words[rng.randrange(len(words))]
        texts.append(" ".join(words))
    for text, result in zip(texts, speech.rewrite_many(texts, to=to), strict=True):
        assert apply_edits(text, result.edits) == result.text


def test_the_check_finds_a_lost_or_doubled_word():
    def check(rewrite):
        sentence = Sentence('"I never buy red wine," she said.')
        return SPEECH.check(sentence, rewrite, RewriteOptions(to="reported"))

    assert check("She said that she never bought red wine.") is None
    assert "red" in check("She said that she never bought wine.")
    assert "never" in check("She said that she bought red wine.")
    assert "wine" in check("She said that she never bought red wine wine.")


def test_detect(speech):
    text = '"Wait," he said. She asked if I was busy. It rained. She sang "Yesterday".'
    assert speech.detect(text) == ["direct", "reported", None, None]
