"""The editor's rounds on written rewrites."""

import json
import shutil

import pytest
import torch
from support import EDITOR, QUIET, ROOT, cli, demo_flips, refusal, same_weights, train, weights

from hf_style import Rewriter, UserError
from hf_style.corpora.demo import demo_splits
from hf_style.models.editor.modeling import UNDECIDED
from hf_style.models.editor.sentences import editor_keys
from hf_style.models.editor.tagging import WRITTEN, WordEncoder
from hf_style.models.editor.tags import Tag
from hf_style.training.editor.examples import words_of
from hf_style.training.editor.generators import ExampleGenerator
from hf_style.training.editor.lexicon import Lexicon
from hf_style.training.editor.network import TRUSTING_SEARCH, Encoder, with_tags
from hf_style.training.editor.tables import fingerprint, read_rewrites, split_off
from hf_style.training.editor.trainer import sharing_parts

STYLES = ["negative", "positive"]
TEXT = "The soup was cold and the waiter was rude."
NAME = fingerprint(editor_keys(TEXT))
HEADER = "fingerprint,from,to,edits,fault\n"


def read(tmp_path, table):
    (tmp_path / "a.csv").write_text(table, encoding="utf-8")
    return read_rewrites(tmp_path / "a.csv", STYLES, {NAME: TEXT}, "utf-8")


def examples_of(tmp_path, *rows):
    annotations = read(tmp_path, HEADER + "".join(f"{NAME},{row}\n" for row in rows))
    generator = ExampleGenerator(STYLES, Lexicon([], [], []), None, seed=0, self_made=False)
    return list(generator.from_rewrites(annotations))


def test_a_fingerprint_is_fixed_and_overlooks_case_and_spacing():
    assert fingerprint(editor_keys("the soup was  cold and the waiter was rude .")) == NAME
    assert NAME == "c63fb8f068"


def test_a_table_as_people_save_it_reads_like_a_clean_one(tmp_path):
    clean = read(tmp_path, f"{HEADER}{NAME},negative,positive,3 1 hot|8 1 very kind,\n")
    assert " ".join(clean[0].rewritten.keys) == "the soup was hot and the waiter was very kind ."
    row = f"Negative;{NAME.upper()};POSITIVE; 3 1 Hot | 8 1 very kind"
    assert read(tmp_path, f"My edits\nFrom;Fingerprint;To;Edits\n;;;\n{row}\n") == clean


def test_whole_texts_read_like_their_edits_and_need_not_be_in_the_corpus(tmp_path):
    rewrite = "The soup was hot and the waiter was very kind."
    header = "Text,From,To,Rewrite\n"
    whole = read(
        tmp_path, f"{header}{TEXT},negative,positive,{rewrite}\nSo bad,negative,positive,So good\n"
    )
    assert whole[:1] == read(tmp_path, f"{HEADER}{NAME},negative,positive,3 1 hot|8 1 very kind,\n")
    assert whole[1].edits == {1: Tag(1, ("good",))}
    with pytest.raises(UserError, match="'So bad': the rewrite must have from 1 to 64 words"):
        read(tmp_path, f"{header}So bad,negative,positive,\n")


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("sad,positive,3 1 hot,", "negative, positive"),
        ("negative,neutral,3 1 hot,", "negative, positive"),
        ("negative,positive,cold hot,", "a position, a count and words"),
        ("negative,positive,9 2 hot,", "within 10 words"),
        ("negative,positive,8 1 kind|3 1 hot,", "in order"),
        ("negative,positive,3 1 hot,grammar", "style or wording"),
    ],
)
def test_a_bad_row_is_named(tmp_path, row, message):
    with pytest.raises(UserError, match=f"{NAME}': .*{message}"):
        read(tmp_path, f"{HEADER}{NAME},{row}\n")


def test_rewrites_of_another_corpus_are_left_out_with_a_warning(caplog):
    folder = ROOT / "recipes/sentiment/sentiment-rewrites"
    assert read_rewrites(folder / "1.tsv", STYLES, {NAME: TEXT}, "utf-8") == []
    assert "which is for other data" in caplog.text


def test_a_faulty_rewrite_teaches_its_fault_and_its_repair(tmp_path):
    good = "negative,positive,3 1 hot|8 1 kind,"
    half_turned = examples_of(tmp_path, "negative,positive,3 1 hot,style", good)[0]
    assert half_turned.style == UNDECIDED and half_turned.edits == {1: {8: Tag(1, ("kind",))}}
    clumsy = "negative,positive,3 1 hot|8 1 tasty,wording"
    assert examples_of(tmp_path, clumsy, good)[0].artifacts == {8}
    (alone,) = examples_of(tmp_path, clumsy)
    assert alone.artifacts == {3, 8} and alone.edits == {}


def test_all_the_rewrites_of_a_text_are_held_out_together(tmp_path):
    (item,) = read(tmp_path, f"{HEADER}{NAME},negative,positive,0 1 our,\n")
    rows = [words_of(text) for text in demo_splits()["train"]["text"][:2000]]
    kept, held_out = split_off([item._replace(row=row) for row in rows * 2])
    assert 0 < len(held_out) < len(kept) / 30
    assert {one.row for one in kept}.isdisjoint(one.row for one in held_out)


def test_only_phrases_that_the_rewrites_seldom_show_stay_as_hints():
    lexicon = Lexicon([{0: "rude, surly", 1: "kind"}], [["rude"], ["kind"]], [0, 1])
    taught = [words_of(TEXT)] * 10 + [words_of("How surly.")]
    assert set(lexicon.hints()[1]) == {"*rude", "*surly"}
    assert lexicon.hints(taught) == {1: {"*surly": ["kind"]}, 0: {"*kind": ["rude", "surly"]}}


def test_a_grown_editor_keeps_what_it_learnt_and_sees_written_words(tiny_bert):
    encoder = Encoder(str(tiny_bert))
    tokenizer = encoder.trimmed_tokenizer(editor_keys(TEXT), 500)
    hot, kind, very_kind = map(Tag.parse, ["1 hot", "1 kind", "1 very kind"])
    old = with_tags(encoder.editor(tokenizer, styles=STYLES), tokenizer, [hot, kind], False)
    new = with_tags(old, tokenizer, [kind, very_kind], marks_edits=True)
    ids = tokenizer(TEXT, return_tensors="pt").input_ids
    assert torch.allclose(new(ids).tag_logits[..., 0], old(ids).tag_logits[..., 1], atol=1e-5)
    before = new.tags.weight.detach().clone()
    with sharing_parts(new):
        new.tags.weight[0].sum().backward()
        torch.optim.SGD(new.parameters(), lr=1).step()
    assert (new.tags.weight[1] < before[1]).all()  # "very kind" moved with "kind"
    row = words_of(TEXT).edited(3, hot)
    marked, plain = (WordEncoder(tokenizer.backend_tokenizer, on).encode(row) for on in (1, 0))
    assert [at for at, item in enumerate(marked.types) if item == WRITTEN] == [marked.starts[3]]
    assert WRITTEN not in plain.types


@pytest.fixture(scope="module", autouse=True)
def few_validation_texts():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("hf_style.training.editor.recipe.VALIDATION_TEXTS", 40)
        yield


@pytest.fixture(scope="module")
def run(tmp_path_factory, tiny_bert):
    """Its rewrites turn "rude" into two words, which the corpus never shows together."""
    folder, first, second = tmp_path_factory.mktemp("rewrites"), [], []
    for keys in map(editor_keys, demo_splits()["train"]["text"]):
        if keys[-2] == "rude" and "and" not in keys:
            start = f"{fingerprint(keys)},negative,positive,{len(keys) - 2} 1"
            first.append(f"{start} friendly again,\n")
            second += [first[-1], f"{start} tasty,wording\n"]
    (folder / "first").mkdir()
    (folder / "first/a.csv").write_text(HEADER + "".join(first * 8))
    (folder / "second.csv").write_text(HEADER + "".join(second))
    flags = ["--encoder", tiny_bert, "--max_texts", 3000, "--rounds", 1, "--save_steps", 190]
    flags += ["--rewrites", folder / "first", folder / "second.csv"]
    return train("editor", folder / "run", *EDITOR, *flags)


def test_it_learns_written_phrases_and_forgets_nothing(run):
    for backend in ("onnx", "torch"):
        rewriter = Rewriter.from_pretrained(run, backend=backend)
        result = rewriter.rewrite("The chef was rude!", to="positive")
        assert result.text == "The chef was friendly again!"
    assert json.loads((run / "config.json").read_bytes())["search"] == TRUSTING_SEARCH
    flipped, kept = demo_flips(rewriter)
    assert flipped > 0.85 and kept > 0.9


def test_a_stopped_round_on_rewrites_resumes_to_the_same_weights(run, tmp_path):
    folder = shutil.copytree(run, tmp_path / "run")
    for name in ("config.json", "model.safetensors", "round-1.2/scores.json"):
        (folder / name).unlink()
    shutil.rmtree(folder / "round-1.2/checkpoint-200")
    cli("train", "editor", "--output_dir", folder, "--resume")
    assert same_weights(weights(folder), weights(run))


def test_mistakes(tmp_path, capsys):
    argv = ["train", "editor", "--data", "demo", "--output_dir", tmp_path / "run", *QUIET]
    assert "no file or folder" in refusal(capsys, *argv, "--rewrites", tmp_path / "none")
    assert "holds no table" in refusal(capsys, *argv, "--rewrites", tmp_path)
    (tmp_path / "a.csv").write_text("negative,positive\na,b\n")
    assert "needs the columns" in refusal(capsys, *argv, "--rewrites", tmp_path)
    assert not (tmp_path / "run").exists()
