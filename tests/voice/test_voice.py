import random
from collections import Counter

import pytest

from hf_style import Rewriter
from hf_style.core.edits import apply_edits
from hf_style.core.errors import UserError
from hf_style.core.options import RewriteOptions
from hf_style.core.sentence import Sentence
from hf_style.models.flatten import write_code
from hf_style.voice.attributes import VOICE

NOTE, CODE = "\U00100000", "\U000f0000"

BOTH_WAYS = [
    ("The cook peels the potatoes.", "The potatoes are peeled by the cook."),
    ("I thanked them.", "They were thanked by me."),
    ("Ann and I saw him.", "He was seen by Ann and me."),
    ("The crew is loading the trucks.", "The trucks are being loaded by the crew."),
    ("The twins have never broken it.", "It has never been broken by the twins."),
    (
        "The clerk has carefully copied the names.",
        "The names have been carefully copied by the clerk.",
    ),
    ("A guard should have locked the gate.", "The gate should have been locked by a guard."),
    ("Two doctors have to sign the form.", "The form has to be signed by two doctors."),
    ("The council is going to sell the flats.", "The flats are going to be sold by the council."),
    ("The farmer doesn’t feed the geese.", "The geese aren’t fed by the farmer."),
    ("The tool cannot open the files.", "The files cannot be opened by the tool."),
    ("They'll invite us.", "We'll be invited by them."),
    ("Has she told them?", "Have they been told by her?"),
    ("Why did the jury reject the claims?", "Why were the claims rejected by the jury?"),
    ("Who signed the order?", "By whom was the order signed?"),
    ("The mayor called off the parade.", "The parade was called off by the mayor."),
    ("A nurse looked after the boy.", "The boy was looked after by a nurse."),
    ("The firm gave her a car.", "She was given a car by the firm."),
    ("The sergeant made them wait.", "They were made by the sergeant to wait."),
    ("The vet washed and dried the dogs.", "The dogs were washed and dried by the vet."),
    ("German troops took the town in 1914.", "The town was taken by German troops in 1914."),
    ("Eva, our pilot, spotted the raft.", "The raft was spotted by Eva, our pilot."),
    ("The storm, however, spared the barns.", "The barns, however, were spared by the storm."),
    ("THE DOG BIT THE POSTMAN.", "THE POSTMAN WAS BITTEN BY THE DOG."),
    ("the dog bit the postman", "the postman was bitten by the dog"),
    (f"The dog{NOTE} bit the boy.", f"The boy was bitten by the dog{NOTE}."),
    (f"{CODE} writes the logs.", f"The logs are written by {CODE}."),
    (
        "The team built [the site](https://a.org).",
        "[The site](https://a.org) was built by the team.",
    ),
    ("The dog bit **the boy**.", "**The boy** was bitten by the dog."),
    ("The drug reduces pain [3].", "Pain is reduced by the drug [3]."),
    ("Two nurses (both new) took the samples.", "The samples were taken by two nurses (both new)."),
]


@pytest.fixture(scope="module")
def rewriter():
    return Rewriter.from_pretrained("voice")


@pytest.mark.parametrize(("active", "passive"), BOTH_WAYS)
def test_a_sentence_turns_both_ways(rewriter, active, passive):
    assert rewriter.rewrite(active, to="passive").text == passive
    assert rewriter.rewrite(passive, to="active").text == active
    assert not rewriter.rewrite(passive, to="passive").changed
    assert not rewriter.rewrite(active, to="active").changed


@pytest.mark.parametrize(
    ("to", "text", "expected"),
    [
        ("active", "We kept the map that was drawn by Ida.", "We kept the map that Ida drew."),
        (
            "active",
            "It was announced by the mayor that he would go.",
            "The mayor announced that he would go.",
        ),
        (
            "active",
            "The mill was built in 1810 and was destroyed by fire.",
            "The mill was built in 1810 and fire destroyed it.",
        ),
        (
            "passive",
            "She opened the gate and walked away.",
            "The gate was opened by her and she walked away.",
        ),
        (
            "passive",
            "The boys lifted the lid and emptied the box.",
            "The lid was lifted and the box was emptied by the boys.",
        ),
        (
            "passive",
            "She peeled the eggs and boiled them.",
            "The eggs were peeled and boiled by her.",
        ),
        ("passive", "Dad baked me a cake.", "A cake was baked for me by Dad."),
        ("passive", "The boy kicked\nthe red ball.", "The red ball was\nkicked by the boy."),
    ],
)
def test_one_way(rewriter, to, text, expected):
    result = rewriter.rewrite(text, to=to)
    assert result.text.split() == expected.split()
    assert result.text.count("\n") == text.count("\n")


@pytest.mark.parametrize(
    ("agent", "active", "passive"),
    [
        ("we", "We froze the samples overnight.", "The samples were frozen overnight."),
        ("we", "We did not record the pH.", "The pH was not recorded."),
        ("I", "I am checking the totals.", "The totals are being checked."),
        ("The editors", "The editors read every letter.", "Every letter was read."),
        ("the clerk", "Each day, the clerk counts the votes.", "Each day, the votes are counted."),
    ],
)
def test_the_agent_comes_and_goes(rewriter, agent, active, passive):
    assert rewriter.rewrite(passive, to="active", agent=agent).text == active
    assert not rewriter.rewrite(passive, to="active").changed
    assert " by " not in rewriter.rewrite(active, to="passive", agent=agent).text


def test_later_verbs_take_a_pronoun(rewriter):
    text = "The cells were washed twice and then fixed in ethanol."
    result = rewriter.rewrite(text, to="active", agent="we")
    assert result.text == "We washed the cells twice and then fixed them in ethanol."


@pytest.mark.parametrize(
    ("to", "text"),
    [
        ("passive", "The flat has two rooms."),
        ("passive", "The hall holds 300 people."),
        ("passive", "He taught himself."),
        ("passive", "She shook her head."),
        ("passive", "Shut the gate."),
        ("passive", "The talks took place in Oslo."),
        ("passive", '"The dog bit the boy," he said.'),
        ("active", "The work was done by noon."),
        ("active", "The picnic was eaten by the river."),
        ("active", "The fee was raised by ten percent."),
        ("active", "The goods were sent by train."),
        ("active", "The lid was opened by turning it."),
    ],
)
def test_what_has_no_other_voice_stays_without_a_note(rewriter, to, text):
    result = rewriter.rewrite(text, to=to)
    assert not result.changed and not result.notes


@pytest.mark.parametrize(
    ("to", "text", "reason"),
    [
        ("passive", "Walking home, she found a coin.", "describes the subject"),
        ("passive", "The guard didn't see anyone.", "changes the meaning"),
        ("passive", "The boy lost his keys.", '"his" would come before'),
        ("passive", "They have been painting the fence.", "been being"),
        ("passive", "You sent the letter, didn't you?", "stands for this clause's verb"),
        ("passive", "She kept the money for herself.", "refers to the subject"),
        ("active", "It wasn't seen by anyone.", "changes the meaning"),
        ("active", "He was stopped by the police while driving home.", "describes the subject"),
    ],
)
def test_what_would_turn_badly_stays_and_says_why(rewriter, to, text, reason):
    result = rewriter.rewrite(text, to=to)
    assert not result.changed
    assert [note.kind for note in result.notes] == ["declined"]
    assert reason in result.notes[0].reason


def test_quotations_turn_on_request(rewriter):
    result = rewriter.rewrite('"The dog bit the boy," he said.', to="passive", include_quotes=True)
    assert result.text == '"The boy was bitten by the dog," he said.'


def test_detect(rewriter):
    text = "The jury met. The case was dropped. She is tired. A sad day."
    assert rewriter.detect(text) == ["active", "passive", "active", None]


def test_an_agent_is_a_short_phrase(rewriter):
    with pytest.raises(UserError, match="agent"):
        rewriter.rewrite("It was done.", to="active", agent="word " * 30)


@pytest.mark.parametrize(
    ("rewrite", "word"),
    [("The boy was bitten.", "dog"), ("The boy was bitten by the big big dog.", "big")],
)
def test_the_check_finds_a_word_lost_or_doubled(rewrite, word):
    sentence, options = Sentence("The big dog bit the boy."), RewriteOptions(to="passive")
    assert not VOICE.check(sentence, "The boy was bitten by the big dog.", options)
    assert VOICE.check(sentence, rewrite, options).endswith(('"big".', '"the".', f'"{word}".'))


def test_jumbled_text_never_loses_a_mark(rewriter):
    choose = random.Random(0)
    marks = ["(", ")", "[1]", '"', ",", "—", NOTE, CODE, "*", "not", "and", "by", "who", "\n", "?"]
    texts = []
    for _ in range(300):
        words = choose.choice(choose.choice(BOTH_WAYS[:23])).split()
        for mark in choose.sample(marks, 2):
            words.insert(choose.randrange(len(words) + 1), mark)
        texts.append(" ".join(words))
    for to in VOICE.styles:
        results = list(rewriter.rewrite_many(texts, to=to, agent="we", min_confidence=0))
        assert sum(result.changed for result in results) > 20
        for text, result in zip(texts, results, strict=True):
            assert apply_edits(text, result.edits) == result.text
            old, new = Counter(text), Counter(result.text)
            assert all(old[mark] == new[mark] for mark in f'()[]"*?\n{NOTE}{CODE}'), text


def test_a_checkpoint_of_voice_pairs_can_carry_its_code(tmp_path):
    write_code(["hf_style.core.registry"], VOICE.styles, tmp_path)
    written = [path.name for path in tmp_path.iterdir()]
    assert written and not any("english" in name for name in written)
