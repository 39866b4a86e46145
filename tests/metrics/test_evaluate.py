"""`hf-style evaluate`, as a user runs it."""

import json
import re
from pathlib import Path

import pytest
import tiny_scorers
from huggingface_hub import ModelCard

from hf_style import cli
from hf_style.core.edits import Edit
from hf_style.core.engine import Draft
from hf_style.metrics import catalogue
from hf_style.metrics.report import mark_edits

GOOD, BAD, OKAY = "the food was good .", "the food was bad .", "the food was okay ."
COUNT = 10


def write(name, lines):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


@pytest.fixture(scope="module")
def default_models(tmp_path_factory):
    new = tmp_path_factory.mktemp
    labels = {"POSITIVE": "good", "NEGATIVE": "bad"}
    return {
        "SENTIMENT_CLASSIFIER": tiny_scorers.save_classifier(new("classifier"), labels),
        "LANGUAGE_MODEL": tiny_scorers.save_language_model(new("lm")),
        "SENTENCE_ENCODER": tiny_scorers.save_encoder(new("encoder")),
    }


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch, default_models):
    """Data, a system that is always right, and one that is right in one direction."""
    monkeypatch.chdir(tmp_path)
    for name, folder in default_models.items():
        monkeypatch.setattr(catalogue, name, folder)
    write("data/labels.json", ['["negative", "positive"]'])
    for label, (text, rewrite) in enumerate([(BAD, GOOD), (GOOD, BAD)]):
        write(f"data/food.test.{label}", [text] * COUNT)
        write(f"data/food.dev.{label}", [text] * COUNT)
        write(f"data/reference0.{label}", [rewrite] * COUNT)
        write(f"right.{label}", [rewrite] * COUNT)
        write(f"half.{label}", [GOOD] * COUNT)


@pytest.fixture
def run(capsys):
    def run(options):
        cli.main(["evaluate", "--data", "data", "--resamples", "200", *options.split()])
        return capsys.readouterr()

    return run


@pytest.fixture
def scored(run):
    return lambda options: json.loads(run(f"--json {options}").out)


@pytest.fixture
def refusal(run, capsys):
    def refusal(options):
        with pytest.raises(SystemExit) as stop:
            run(options)
        assert stop.value.code == 2
        return capsys.readouterr().err

    return refusal


@pytest.fixture
def swapping_model(monkeypatch):
    class Swap:
        styles = ["Negative", "Positive"]

        def rewrite_sentences(self, sentences, options):
            assert options.source != options.to
            word = {"Negative": "bad", "Positive": "good"}[options.to]
            found = [re.search("good|bad", sentence.text) for sentence in sentences]
            return [Draft([Edit(*match.span(), match[0], word)], 0.6) for match in found]

    monkeypatch.setattr("hf_style.rewriting.rewriter.load_engine", lambda *_: Swap())
    Path("swap").mkdir()


def column(systems, key):
    return {name: scores[key] for name, scores in systems.items()}


def test_systems_side_by_side(scored, swapping_model):
    result = scored("--outputs right --model swap --outputs half")
    systems = result["systems"]
    assert list(systems) == ["right", "swap", "half", "copy"]
    assert list(systems["right"]) == list(catalogue.USUAL_METRICS)
    assert column(systems, "accuracy") == {"right": 100, "swap": 100, "half": 50, "copy": 0}
    assert systems["right"]["g"] == systems["copy"]["self_bleu"] == pytest.approx(100)
    by_direction = {n: d["systems"]["half"]["accuracy"] for n, d in result["directions"].items()}
    assert by_direction == {"negative to positive": 100, "positive to negative": 0}
    low, high = result["intervals"]["half"]["accuracy"]
    assert 20 < low < 50 < high < 80
    assert result["p_values"]["half"]["accuracy"] < 0.01
    assert set(result["p_values"]["swap"].values()) == {1}
    assert result["notes"] == []


def test_models_answer_everything_unless_a_confidence_is_asked_for(scored, swapping_model):
    for flag, shown, accuracy in [("", "0", 100), ("--min-confidence 0.7", "0.7", 0)]:
        result = scored(f"--model swap --metrics accuracy {flag}")
        assert f"|min-confidence:{shown}|" in result["signature"]
        assert result["systems"]["swap"]["accuracy"] == accuracy


def test_a_run_repeats_and_its_signature_tells_runs_apart(scored):
    options = "--outputs half --metrics self_bleu"
    assert scored(options) == scored(options)
    changes = ["", "--as-typed", "--seed 1", "--limit 3", "--split dev", "--metrics perplexity"]
    assert len({scored(f"{options} {change}")["signature"] for change in changes}) == len(changes)


def test_how_a_file_was_saved_changes_no_score(scored):
    for label, text in enumerate(["The food was GOOD.", "The food was bad. "]):
        Path(f"saved.{label}").write_bytes((f"{text}\r\n" * COUNT + "\r\n").encode("utf-8-sig"))
    systems = scored("--outputs right saved")["systems"]
    assert systems["saved"] == systems["right"]
    typed = scored("--outputs right saved --as-typed --metrics ref_bleu")["systems"]
    assert typed["saved"]["ref_bleu"] < 50


def test_references_that_arent_utf8_are_used(scored):
    Path("data/reference1.0").write_bytes(b"the d\xa8\xa6cor was good .\n" * COUNT)
    write("data/reference1.1", [BAD] * COUNT)
    assert "nrefs:2" in scored("--outputs right --metrics ref_bleu")["signature"]


def test_empty_outputs_fail(scored):
    for label in (0, 1):
        write(f"silent.{label}", [""] * COUNT)
    result = scored("--outputs silent")
    scores = result["systems"]["silent"]
    assert scores.pop("perplexity") == pytest.approx(len(tiny_scorers.WORDS))
    assert set(scores.values()) == {0}
    assert result["notes"] == ["silent left 20 of its outputs empty; they score as failures."]


def test_a_limit_takes_whole_or_limited_files(scored):
    for label, text in enumerate([GOOD, BAD]):
        write(f"short.{label}", [text] * 3)
    result = scored("--outputs short right --limit 3 --metrics accuracy")
    assert "can't be trusted" in result["notes"][0]
    assert "|n:6|" in result["signature"]
    assert column(result["systems"], "accuracy") == {"short": 100, "right": 100, "copy": 0}


def test_systems_of_one_name_stay_apart(scored):
    for label in (0, 1):
        write(f"old/right.{label}", [GOOD] * COUNT)
        write(f"copy.{label}", [GOOD] * COUNT)
    systems = scored("--outputs right old/right copy --metrics accuracy")["systems"]
    assert column(systems, "accuracy") == {"right": 100, "old/right": 50, "copy (2)": 50, "copy": 0}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "--model MODEL or --outputs PREFIX"),
        ("--outputs short", "short.0 has 9 lines, but the test split has 10"),
        ("--outputs right.0", "no file right.0.0"),
        ("--outputs right --split train", "no split 'train'"),
        ("--outputs right --to past", "Unknown style 'past'"),
        ("--outputs right --limit 0", "1 or more"),
        ("--outputs right --metrics rouge", "Unknown metric 'rouge'"),
        ("--outputs right --classifier data", "Can't load data as the classifier"),
        ("--outputs right --judges data", "no judges at data"),
        ("--outputs right --vectors lost.txt", "No word vectors"),
        ("--outputs right --metrics fluency", "No metric can be computed"),
        ("--outputs right --update-card", "needs a --model"),
        ("--outputs right --report data", "is a folder"),
        ("--model swap --label_names rude kind --metrics self_bleu", "knows Negative, Positive"),
    ],
)
def test_mistakes_are_named(refusal, swapping_model, options, message):
    write("short.0", [GOOD] * 9)
    error = refusal(options)
    assert message in error
    assert error.count("\n") == 1


def test_metrics_without_their_inputs_are_left_out(scored, monkeypatch):
    monkeypatch.setattr(catalogue, "LANGUAGE_MODEL", "./no/such/model")
    result = scored("--outputs right --split dev")
    assert list(result["systems"]["right"]) == ["accuracy", "self_bleu", "similarity"]
    references, model = result["notes"]
    assert references == "Left out ref_bleu, chrf, g. The validation texts have no references."
    assert model.startswith("Left out perplexity, joint. Can't load")


def test_other_styles_need_their_own_classifier(scored):
    options = "--outputs half --label_names rude kind --metrics accuracy self_bleu"
    assert "--classifier" in scored(options)["notes"][0]
    paired = scored(f"{options} --classifier-labels rude=NEGATIVE kind=POSITIVE")
    assert column(paired["systems"], "accuracy") == {"half": 50, "copy": 0}


def test_three_styles(scored):
    texts = {"low": BAD, "mid": OKAY, "top": GOOD}
    tiny_scorers.save_classifier("judge", {"top": "good", "low": "bad", "mid": "okay"})
    for source, text in texts.items():
        write(f"three/food.test.{source}", [text])
        write(f"up.{source}", [GOOD])
        for target, rewrite in texts.items():
            write(f"all.{source}.{target}", [rewrite])
    options = "--data three --classifier judge --metrics accuracy"
    result = scored(f"{options} --outputs all")
    assert len(result["directions"]) == 6
    assert column(result["systems"], "accuracy") == {"all": 100, "copy": 0}
    result = scored(f"{options} --outputs up --to top")
    assert list(result["directions"]) == ["low to top", "mid to top"]
    assert result["systems"]["up"]["accuracy"] == 100


def test_parallel_data(scored):
    write(
        "pairs.csv",
        [
            "source,target,source_tense,target_tense",
            "She runs.,She ran.,present,past",
            "She ran.,She runs.,past,present",
            "He is in the old house now.,He was in the old house now.,present,past",
            "We went.,We go.,past,present",
        ],
    )
    write("tense.present", ["She ran.", "He is in the old house now."])
    write("tense.past", ["she runs .", "We go."])
    result = scored("--data pairs.csv --outputs tense")
    assert column(result["systems"], "exact_match") == {"tense": 75, "copy": 0}
    assert "sentence_bleu" in result["systems"]["tense"]
    by_length = {n: g["systems"]["tense"]["exact_match"] for n, g in result["lengths"].items()}
    assert by_length == {"1-5 words": 100, "6-10 words": 0}
    assert any(note.startswith("1 of the exact matches of tense") for note in result["notes"])
    typed = scored("--data pairs.csv --outputs tense --as-typed --metrics exact_match")
    assert typed["systems"]["tense"]["exact_match"] == 50


def test_the_table_shows_names_as_text(run):
    name = "[red]\x1b[2J"
    for label in (0, 1):
        write(f"{name}.{label}", [GOOD] * COUNT)
    printed = run(f"--outputs right {name} --metrics accuracy").out
    assert re.search(r"^right +100\.0\n +100\.0, 100\.0$", printed, re.MULTILINE)
    assert re.search(r"^\[red\]\\x1b\[2J +50\.0\*$", printed, re.MULTILINE)
    assert "negative to positive (n = 10)" in printed


def test_the_report_stands_alone_and_shows_html_as_text(run):
    write("data/food.test.0", ["<script>alert(1)</script> bad"] * COUNT)
    write("<b>.0", ["<script>alert(1)</script> <img src=x> good"] * COUNT)
    write("<b>.1", [""] * COUNT)
    run("--outputs <b> --report out/report.html --examples 20")
    page = Path("out/report.html").read_text("utf-8")
    assert "<script" not in page and "&lt;script&gt;" in page and "&lt;b&gt;" in page
    assert re.findall(r'<img[^>]* src="?([^;]*)', page) == ["data:image/svg+xml"] * 2
    assert "<del>bad</del>" in page
    assert page.count('<table class="example">') == 20


def test_the_examples_depend_on_the_seed_alone(run):
    write("data/food.test.0", [f"bad {number}" for number in range(COUNT)])

    def drawn(options):
        run(f"{options} --metrics self_bleu --report report.html --examples 8")
        return re.findall(r"<b>(.*?)</b>", Path("report.html").read_text("utf-8"))

    assert drawn("--outputs right") == drawn("--outputs half") != drawn("--outputs half --seed 1")


def test_edits_are_marked_whatever_the_tokenisation():
    assert mark_edits("it 's not good .", "It’s very good!") == [
        ("same", "It’s"),
        ("del", "not"),
        ("ins", "very"),
        ("same", " good"),
        ("del", "."),
        ("ins", "!"),
    ]


def test_scores_go_into_the_card(run, swapping_model):
    write("swap/README.md", ["---", "license: mit", "---", "# Swap {{ as typed }}"])
    for options in ("accuracy self_bleu", "accuracy", "accuracy --split dev"):
        run(f"--model swap --update-card --metrics {options}")
    card = ModelCard.load("swap/README.md")
    assert (card.data.license, card.text.strip()) == ("mit", "# Swap {{ as typed }}")
    results = {(r.dataset_split, r.metric_type): r.metric_value for r in card.data.eval_results}
    assert len(results) == len(card.data.eval_results) == 3
    assert results["test", "accuracy"] == results["validation", "accuracy"] == 100


@pytest.mark.parametrize("metadata", ["license: [", "model-index: [{name: swap}]"])
def test_a_card_that_cant_be_read_is_left_alone(refusal, swapping_model, metadata):
    write("swap/README.md", ["---", metadata, "---"])
    assert "README.md" in refusal("--model swap --update-card")
    assert metadata in Path("swap/README.md").read_text()
