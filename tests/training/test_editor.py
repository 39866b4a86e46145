import csv
import json
import math
import random
import re
import shutil
from collections import Counter
from itertools import product

import datasets
import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from support import (
    EDITOR,
    QUIET,
    cli,
    demo_flips,
    python,
    refusal,
    same_weights,
    train,
    weights,
)
from tiny_scorers import save_critic

from hf_style import Rewriter, UserError
from hf_style.core.edits import apply_edits
from hf_style.corpora.demo import demo_splits
from hf_style.corpora.language_model import estimate
from hf_style.english import inflection
from hf_style.models.editor.search import Proposal, Scores, Search, SearchSettings
from hf_style.models.editor.sentences import EditableSentence, editor_keys
from hf_style.models.editor.tags import Tag
from hf_style.text.sentences import split_sentences
from hf_style.text.verb_forms import Inflector
from hf_style.tone.negation import NegationRules
from hf_style.training.editor import Arguments
from hf_style.training.editor.critic import Critic
from hf_style.training.editor.examples import TaggedSentence, edits_between, words_of
from hf_style.training.editor.generators import ExampleGenerator
from hf_style.training.editor.lexicon import Lexicon, Modifiers
from hf_style.training.editor.tables import read_style_table
from hf_style.training.editor.teacher import mine_swaps

TEXT = "The soup was  cold and the waiter was rude."
VERBS = ["walk", "jump", "cook", "paint", "wait", "call", "play", "laugh", "work", "rest"]


@pytest.fixture(scope="module", autouse=True)
def few_validation_texts():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("hf_style.training.editor.recipe.VALIDATION_TEXTS", 40)
        yield


@pytest.fixture(scope="module")
def run(tmp_path_factory, tiny_bert):
    flags = ["--encoder", tiny_bert, "--max_texts", 1500, "--max_steps", 250, "--quantize"]
    flags += ["--save_steps", 240]
    return train("editor", tmp_path_factory.mktemp("editor"), *EDITOR, *flags)


@pytest.fixture(scope="module")
def inflector():
    return Inflector.from_table(json.loads(json.dumps(inflection.dictionary_table())))


def edited(text, *tags):
    """Apply (word, tag) pairs to a typed sentence, as the editor would."""
    editable = EditableSentence(split_sentences(text)[0], 64, keep_speech=True)
    row = editable.rows[0]
    for key, name in tags:
        row = row.edited(row.keys.index(key), Tag.parse(name))
    return apply_edits(text, editable.edits([row]))


@pytest.mark.parametrize(
    ("text", "tags", "expected"),
    [
        ("It was an awful day", [("awful", "1 great")], "It was a great day"),
        ("A bad idea.", [("bad", "1 excellent")], "An excellent idea."),
        ("A bad idea.", [("bad", "1 unique")], "A unique idea."),
        ("Not good.", [("not", "1")], "Good."),
        ("I’ll go", [("'ll", "1")], "I go"),
        ("I’m here", [("'m", "1 was")], "I was here"),
        ("We (will go)", [("will", "1")], "We (go)"),
        ("They **go** home", [("go", "0 will")], "They **will go** home"),
        ("They will _go_ home", [("will", "2 went")], "They _went_ home"),
        ("They will\n  go home", [("will", "1")], "They\n  go home"),
        ("Drafts memos", [("drafts", "1 will draft")], "Will draft memos"),
        ("SHE GOES", [("goes", "1 will go")], "SHE WILL GO"),
    ],
)
def test_tags_become_typed_edits(text, tags, expected):
    assert edited(text, *tags) == expected


@given(*[st.lists(st.sampled_from(["no", "food", "is", "good", ","]), max_size=8)] * 2)
def test_the_tags_between_two_texts_lead_from_one_to_the_other(old, new):
    row = words_of(" ".join(["so", *old]))
    result = row
    for position, tag in sorted(edits_between(row.keys, ["so", *new]).items(), reverse=True):
        result = result.edited(position, tag)
    assert result.keys == ["so", *new]
    rebuilt = row.keys
    for first, last, words in reversed(list(row.differences(result))):
        rebuilt[first:last] = words
    assert rebuilt == result.keys


def test_a_transform_learnt_on_one_verb_fits_another(inflector):
    tag = Tag(2, ("walks",)).generalised(["will", "walk"], inflector)
    assert str(tag) == "2 @1:base>third"
    assert tag.realised(["will", "fly"], inflector, False).new == ("flies",)
    past = Tag.parse("1 @0:third>past")
    assert [past.realised(["travels"], inflector, item).new for item in (False, True)] == [
        ("traveled",),
        ("travelled",),
    ]
    assert past.realised(["walked"], inflector, False) is None


def test_the_exported_dictionary_inflects_as_the_grammar_does(inflector):
    for word in [
        "lay",
        "found",
        "vlogs",
        "re-wrote",
        "panicked",
        "bought",
        "skis",
        "upvoted",
        "wound",
        "dying",
    ]:
        assert inflector.readings(word) == inflection.readings(word)
        assert inflector.past_tense(word) == inflection.past_tense(word)


def test_the_language_model_is_a_distribution_that_knows_its_style():
    rng = np.random.default_rng(0)
    labels = rng.integers(0, 2, 400)
    chances = [(0.8, 0.2), (0.2, 0.8)]
    rows = [list(rng.choice(["a", "b"], rng.integers(1, 3), p=chances[n])) for n in labels]
    model = estimate(rows, labels, 2, (1, 1, 2))
    every = [list(row) for size in range(7) for row in product("ab", repeat=size)]
    assert np.exp(model.score(every)[0]).sum(0) == pytest.approx([1, 1], abs=0.08)
    seen = Counter(tuple(row) for row, label in zip(rows, labels, strict=True) if label == 0)
    expected = math.log(seen["a", "a"] / seen.total())
    negative, positive = model.score([["a", "a"]])[0][0]
    assert negative == pytest.approx(expected, abs=0.2) and positive < negative - 1


def test_mined_swaps_fill_the_same_gaps():
    rows = demo_splits()["train"]
    swaps = mine_swaps(list(map(editor_keys, rows["text"])), rows["label"], 2)
    assert ("friendly",) in swaps[0, 1]["rude",]
    assert ("soup",) not in swaps[0, 1]


def test_a_lexicon_never_negates_twice():
    table = [{0: "bad, awful", 1: "good"}, {0: "is never", 1: "is always"}, {0: "👎", 1: "👍"}]
    lexicon, row = Lexicon(table, [], []), words_of("it is always good , and it is always open")
    spans, _ = lexicon.spans_to_swap(row, 1, 0)
    assert sorted(span.start for span in spans) == [3, 7]
    assert lexicon.symbols[0] == {"👍": "👎"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("it is not good at all .", "it is good ."),
        ("we do not have any bread", "we do have some bread"),
        ("it is not any better", "it is better"),
        ("it is not good , and any cook knows", "it is good , and any cook knows"),
        ("we do not like either dish", "we do like either dish"),
    ],
)
def test_words_that_need_a_negation_go_with_it(text, expected):
    def read(rows):
        return [
            Scores(-9, -9, [Proposal(0, row.keys.index("not"), Tag(1, ()))])
            if "not" in row.keys
            else Scores(9, 0, [])
            for row in rows
        ]

    model = estimate([text.split(), expected.split()], [0, 1], 2, (1, 1, 1))
    best = Search(read, model, 1, SearchSettings(), NegationRules()).run([words_of(text)], [True])[
        0
    ][0]
    assert best.row.keys == expected.split()


def versions_of(text, tags):
    """All that the search makes of a text whose style never turns, given a tag for some words."""

    def read(rows):
        return [
            Scores(-9, -9, [Proposal(0, at, tags[k]) for at, k in enumerate(keys) if k in tags])
            for keys in (row.keys for row in rows)
        ]

    model = estimate([text.split()] * 2, [0, 1], 2, (1, 1, 1))
    found = Search(read, model, 1, SearchSettings(patience=99), NegationRules()).run(
        [words_of(text)], [True]
    )[0]
    return {" ".join(item.row.keys) for item in found}


def test_the_search_never_negates_a_clause_twice():
    tags = {"really": Tag(1, ("not",)), "good": Tag(1, ("bad",))}
    found = versions_of("the soup is really good today", tags)
    assert {"the soup is not good today", "the soup is really bad today"} <= found
    assert "the soup is not bad today" not in found
    assert "it is not hot and it is bad" in versions_of("it is really hot and it is good", tags)


@pytest.mark.parametrize(
    ("text", "allowed"),
    [
        ("we always eat here", True),
        ("it is always hot", False),
        ("we would always return", False),
        ("my always open door", False),
        ("and always a treat", False),
    ],
)
def test_do_not_goes_only_where_a_verb_can_take_it(text, allowed):
    assert (len(versions_of(text, {"always": Tag(1, ("do", "n't"))})) > 1) == allowed


@pytest.mark.parametrize(("edited_odds", "expected"), [(3, "it is nice noon"), (-1, "it is noon")])
def test_edits_that_do_not_turn_a_sentence_are_dropped(edited_odds, expected):
    def read(rows, target):
        return [
            Scores(edited_odds, 0, [])
            if "nice" in row.keys
            else Scores(-9, -9, [Proposal(0, 2, Tag(0, ("nice",)))])
            for row in rows
        ]

    rewriter = Rewriter.from_pretrained("sentiment")
    rewriter._engine._tagger.score = read
    result = rewriter.rewrite("it is noon", to="positive")
    assert result.text == expected and bool(result.warnings) == (edited_odds < 0)


def test_a_word_said_several_times_is_swapped_each_time():
    found = versions_of("we love love love it", {"love": Tag(1, ("hate",))})
    assert found == {"we love love love it", "we hate hate hate it"}
    found = versions_of("we love love it", {"love": Tag(1, ("can", "not", "stand"))})
    assert found == {"we love love it", "we can not stand it"}


def test_a_styled_word_goes_where_real_texts_put_one():
    texts = [text.split() for text in ["the rude staff left", "the kind staff left"] * 40]
    labels = [0, 1] * 40
    modifiers = Modifiers(Lexicon([{0: "rude", 1: "kind"}], texts, labels), texts, labels)
    keys, rng = ["the", "manager", "called", "the", "staff"], random.Random(0)
    assert [modifiers.draw(keys, style, rng) for style in (0, 1)] == [(4, "rude"), (4, "kind")]
    assert modifiers.draw(["the", "train", "left"], 0, rng) is None


def test_a_superlative_is_never_put_in():
    lines = ["the nicest staff left", "the honest staff left", "they are honest", "be honest"]
    texts, labels = [line.split() for line in lines * 40], [1] * 160
    lexicon = Lexicon([{0: "rude", 1: "nicest, honest"}], texts, labels)
    modifiers, rng = Modifiers(lexicon, texts, labels), random.Random(0)
    assert {modifiers.draw(["the", "staff"], 1, rng) for _ in range(20)} == {(1, "honest")}


def test_a_neutral_text_teaches_edits_that_are_seldom_wanted(tmp_path):
    path = tmp_path / "pairs.csv"
    path.write_text("Sad,Glad,Neutral\nwe sadly ate,we gladly ate,we ate\n,,it is noon\n")
    styles = ["sad", "glad"]
    generator = ExampleGenerator(styles, Lexicon([], [], []), None, seed=0, self_made=False)
    examples = list(generator.from_written(read_style_table(Arguments(), str(path), styles), 1))
    taught = {(" ".join(item.row.keys), item.need < 0.3): item.edits for item in examples}
    assert taught["we ate", True] == {1: {1: Tag(0, ("gladly",))}}
    assert taught["we sadly ate", False] == {0: {}, 1: {1: Tag(1, ("gladly",))}}
    assert taught["it is noon", False] == {0: {}, 1: {}}


def test_a_critic_labels_edited_text_and_leaves_real_text_its_label(tmp_path):
    folder, cpu = save_critic(tmp_path), torch.device("cpu")
    good, bad = words_of("the food was good"), words_of("the food was bad")
    unlabelled, real, generated = (
        TaggedSentence(good, {}),
        TaggedSentence(bad, {}, 1, ()),
        TaggedSentence(bad, {}, 1, [3]),
    )
    labelled = Critic(folder, ["bad", "good"], cpu).labelled([unlabelled, real, generated])
    assert [example.style for example in labelled] == [1, 1, 0]
    with pytest.raises(UserError, match="begin alike"):
        Critic(folder, ["good food", "good service"], cpu)


def test_it_learns_from_unpaired_text(run):
    flipped, kept = demo_flips(Rewriter.from_pretrained(run))
    assert flipped > 0.85 and kept > 0.9
    assert "BLEU against the input" in (run / "README.md").read_text()


def test_every_runtime_agrees(run, tmp_path):
    expected = Rewriter.from_pretrained(run).rewrite(TEXT, to="positive")
    assert [edit.old for edit in expected.edits] == ["cold", "rude"]
    cli("export", run, tmp_path / "export")
    assert Rewriter.from_pretrained(tmp_path / "export").rewrite(TEXT, to="positive") == expected
    by_torch = Rewriter.from_pretrained(run, backend="torch").rewrite(TEXT, to="positive")
    assert by_torch.confidence == pytest.approx(expected.confidence, abs=0.05)
    program = f"""
import sys
sys.modules["hf_style"] = None
import transformers as hf
model = hf.AutoModel.from_pretrained({str(run)!r}, trust_remote_code=True)
rewrite = hf.pipeline("style-transfer", model={str(run)!r}, trust_remote_code=True)
print(model(**rewrite.tokenizer("cold soup", return_tensors="pt")).edit_logits.shape[1:])
print(rewrite({TEXT!r}, to="positive")["text"])
"""
    done = python("-c", program, cwd=tmp_path, env={"HF_MODULES_CACHE": str(tmp_path)})
    assert done.stdout.splitlines() == ["torch.Size([4, 2])", by_torch.text]


def test_a_stopped_recipe_resumes_to_the_same_weights(run, tmp_path):
    folder = shutil.copytree(run, tmp_path / "run")
    for name in ("config.json", "model.safetensors", "round-2/scores.json"):
        (folder / name).unlink()
    shutil.rmtree(folder / "round-2/checkpoint-250")
    cli("train", "editor", "--output_dir", folder, "--resume")
    assert same_weights(weights(folder), weights(run))


def test_three_styles_with_listed_swaps(tmp_path, tiny_bert, capsys):
    words = {"cool": "cold", "warm": "hot", "mild": "fine"}
    rows = [
        (f"The {dish} was {word}{end}", style)
        for dish, end in product(["soup", "tea", "bread", "rice", "fish"], ".!")
        for style, word in words.items()
    ]
    with (tmp_path / "a.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("text", "label"), *rows])
    (tmp_path / "swaps.csv").write_text("Cool;Warm;Mild\ncold;hot;fine\n🥶;🥵;🙂\n")
    flags = ["--encoder", tiny_bert, "--swaps", tmp_path / "swaps.csv", "--rounds", 1]
    folder = train("editor", tmp_path / "run", *EDITOR, *flags, data=tmp_path / "a.csv")
    assert "accuracy by an n-gram classifier: 100" in capsys.readouterr().err
    rewriter = Rewriter.from_pretrained(folder)
    assert rewriter.rewrite("The tea was cold 🥶", to="warm").text == "The tea was hot 🥵"


def test_it_learns_tense_from_pairs_and_inflects_verbs_that_it_never_saw(tmp_path, tiny_bert):
    rows = [
        (f"{who} {verb}ed {where}.", f"{who} {verb}s {where}.", f"{who} will {verb} {where}.")
        for who, verb, where in product(["She", "He", "Tom"], VERBS, ["here", "outside", "a lot"])
    ]
    with (tmp_path / "a.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("past", "present", "future"), *rows])
    (tmp_path / "more.txt").write_text("Please wait here.\nShe rests here and he waits outside.\n")
    flags = ["--encoder", tiny_bert, "--tense_sources", tmp_path / "more.txt"]
    folder = train("editor", tmp_path / "run", *EDITOR, *flags, data=tmp_path / "a.csv")
    rewriter = Rewriter.from_pretrained(folder)
    assert rewriter.rewrite("She will swim here.", to="past").text == "She swam here."
    assert rewriter.rewrite("He  cooks outside!", to="future").text == "He  will cook outside!"
    assert rewriter.rewrite("Tom waited here.", to="past").edits == []


def test_it_learns_capitals_from_pairs_and_reports_what_it_gets(tmp_path, tiny_bert):
    things = ["soup", "bread", "room", "coffee", "pizza", "salad", "table", "steak", "fish", "cake"]
    rows = [
        pair
        for thing, word in product(things, ["cold", "hot", "dry"])
        for pair in [
            (f"{thing} is {word}!", f"{thing.title()} is {word}."),
            (f"i hate {word} {thing}", f"I dislike {word} {thing}."),
            (f"yo, a {word} {thing}", f"A {word} {thing}, Sir."),
        ]
    ]
    with (tmp_path / "a.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("chatty", "polite"), *rows])
    folder = train("editor", tmp_path / "run", *EDITOR, "--encoder", tiny_bert, data=file.name)
    rewriter = Rewriter.from_pretrained(folder)
    for chatty, polite in [
        ("curry is hot!", "Curry is hot."),
        ("i hate cold rice", "I dislike cold rice."),
        ("yo, a dry burger", "A dry burger, Sir."),
    ]:
        assert rewriter.rewrite(chatty, to="polite").text == polite
    assert rewriter.rewrite("Pasta is dry.", to="chatty").text == "pasta is dry!"
    card = (folder / "README.md").read_text()
    accuracy, exact = re.findall(r"(?:sentence accuracy|exact match) \| ([\d.]+)", card)
    assert 100 * float(accuracy) == pytest.approx(float(exact), abs=13) and float(exact) > 60
    assert datasets.load_dataset(str(folder / "round-1/examples"))["train"][0]["words"]


@given(*[st.lists(st.sampled_from(["we", "We", "WE", "iPhone", "go", "."]), max_size=6)] * 2)
def test_a_tag_with_cases_writes_what_it_was_made_from(old, new):
    assert Tag(len(old), tuple(new)).with_cases(old).recased(old).new == tuple(new)


def test_mistakes(tmp_path, tiny_bert, deletion_run, run, capsys):
    argv = ["train", "editor", "--data", "demo", "--output_dir", tmp_path / "run", *QUIET]
    (tmp_path / "swaps.csv").write_text("sad,glad\na,b\n")
    assert "negative, positive" in refusal(capsys, *argv, "--swaps", tmp_path / "swaps.csv")
    assert "no file" in refusal(capsys, *argv, "--extra_pairs", tmp_path / "none.csv")
    assert "Couldn't load the encoder" in refusal(capsys, *argv, "--encoder", tmp_path)
    assert "as the critic" in refusal(capsys, *argv, "--critic", tiny_bert)
    assert not (tmp_path / "run").exists()
    assert "Only an editor" in refusal(capsys, "export", deletion_run, tmp_path / "x")
    assert "already holds" in refusal(capsys, "export", run, run)
