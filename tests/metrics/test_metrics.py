"""Each metric against values worked out on paper, or by the libraries one sentence at a time."""

import math

import evaluate
import numpy as np
import pytest
import sacrebleu
import tiny_scorers
import torch
import transformers as hf
from pytest import approx

from hf_style import UserError, metrics
from hf_style.metrics.bootstrap import interval, paired_p_value, resampled_totals
from hf_style.metrics.text import normalize
from hf_style.models.judges.configuration import JudgesConfig
from hf_style.models.judges.modeling import JudgesModel

GOOD, BAD = "the food was good.", "the food was bad."
N_WORDS = len(tiny_scorers.WORDS)


@pytest.fixture(scope="module")
def classifier(tmp_path_factory):
    folder = tmp_path_factory.mktemp("classifier")
    return tiny_scorers.save_classifier(folder, {"POSITIVE": "good", "NEGATIVE": "bad"})


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    return tiny_scorers.save_encoder(tmp_path_factory.mktemp("encoder"))


@pytest.fixture(scope="module")
def language_model(tmp_path_factory):
    return tiny_scorers.save_language_model(tmp_path_factory.mktemp("lm"))


def value(metric, **inputs):
    assert isinstance(metric, evaluate.Metric)
    (result,) = metric.compute(**inputs).values()
    assert type(result) is float
    return result


def mean_loss(folder, text):
    ids = tiny_scorers.word_tokenizer()(text, return_tensors="pt").input_ids[:, :-1]
    return hf.AutoModelForCausalLM.from_pretrained(folder)(ids, labels=ids).loss.item()


def cosine(folder, *texts):
    extract = hf.pipeline("feature-extraction", model=folder, device="cpu")
    first, second = (torch.tensor(extract(text))[0].mean(dim=0) for text in texts)
    return torch.cosine_similarity(first, second, dim=0).item()


@pytest.mark.parametrize(
    ("typed", "tokenised"),
    [
        ("I don’t think it's $5 (really)!", "i do n't think it 's $ 5 ( really ) !"),
        ("I don't think it's bad.", "i don ' t think it ' s bad ."),
        ("I don't like “fish & chips”.", "i don &apos;t like &quot; fish &amp; chips &quot; ."),
        ('She said "no", twice.', "she said `` no '' , twice ."),
        ("Café,\t50%  off", "cafe\u0301 , 50 % off "),
    ],
)
def test_case_and_tokenisation_leave_one_spelling(typed, tokenised):
    assert normalize(typed) == normalize(tokenised) == normalize(normalize(typed))


def test_normalizing_keeps_words_and_punctuation():
    assert normalize("We 're  HERE , are n't we ?") == "we're here, aren't we?"


def test_bleu():
    # 4/5 words, 3/4 pairs, 2/3 triples and 1/2 of the four-grams match.
    expected = 100 * (4 / 5 * 3 / 4 * 2 / 3 * 1 / 2) ** 0.25
    inputs = {"predictions": ["a b c d e"]}
    assert value(metrics.ReferenceBleu(), **inputs, references=["A b c d x"]) == approx(expected)
    assert value(metrics.SelfBleu(), **inputs, sources=["a b c d x"]) == approx(expected)
    both = [["a b c d x", "y b c d e"]]
    assert value(metrics.ReferenceBleu(), **inputs, references=both) == approx(100)


def test_an_empty_output_shortens_bleu():
    references = [["a b c d"], ["e f g h", "i j k l"]]
    score = value(metrics.ReferenceBleu(), predictions=["a b c d", ""], references=references)
    assert score == approx(100 * math.exp(1 - 8 / 4))


def test_sentence_bleu_is_a_mean():
    score = value(
        metrics.SentenceBleu(),
        predictions=["a b c d e", "a b", ""],
        references=["a b c d x", "a b", "a b"],
    )
    assert score == approx(100 * (0.2**0.25 + 1 + 0) / 3)


def test_chrf():
    # Precision and recall are both 2/3, 1/2 and 0 for the three orders that exist.
    assert value(metrics.Chrf(), predictions=["abc"], references=["abd"]) == approx(100 * 7 / 18)


def test_sums_of_sentences_give_sacrebleus_corpus_scores():
    outputs = ["the cat sat on a mat", "dogs bark at the moon", "it rains"]
    first = ["the cat sat on the mat", "dogs howl at the moon", "it is raining"]
    second = ["a cat sat on a rug", None, "it pours"]
    inputs = {
        "predictions": outputs,
        "references": [[*filter(None, group)] for group in zip(first, second, strict=True)],
    }
    bleu = sacrebleu.corpus_bleu(outputs, [first, second]).score
    chrf = sacrebleu.corpus_chrf(outputs, [first, second]).score
    assert value(metrics.ReferenceBleu(), **inputs) == approx(bleu)
    assert value(metrics.Chrf(), **inputs) == approx(chrf)


def test_exact_match_heeds_punctuation_always_and_case_when_asked():
    inputs = {
        "predictions": ["She ran.", "she ran .", "She ran", ""],
        "references": ["She ran."] * 4,
    }
    assert value(metrics.ExactMatch(), **inputs) == 50
    assert value(metrics.ExactMatch(), **inputs, as_typed=True) == 25


def test_batches_can_be_added_one_by_one():
    metric = metrics.ExactMatch()
    metric.add_batch(predictions=["a", "b"], references=[["a"], ["c", "b"]])
    metric.add(prediction="c", reference=["d"])
    assert metric.compute() == {"exact_match": approx(200 / 3)}


def test_unequal_lengths_name_both_counts():
    with pytest.raises(UserError, match="2 predictions and 3 references"):
        metrics.ReferenceBleu().compute(predictions=["a", "b"], references=["a", "b", "c"])


def test_a_huge_text_is_refused():
    with pytest.raises(UserError, match="past the limit"):
        metrics.SelfBleu().compute(predictions=["a" * 20_001], sources=["a"])


def test_accuracy_finds_labels_by_name(classifier):
    accuracy = metrics.Accuracy(classifier)
    texts = [GOOD, "BAD FOOD .", BAD, "", " "]
    targets = ["positive", "neg", "Positive", "positive", "negative"]
    assert value(accuracy, predictions=texts, targets=targets) == 40
    with pytest.raises(UserError, match="no label 'rude', only POSITIVE, NEGATIVE"):
        accuracy.compute(predictions=[BAD], targets=["rude"])
    renamed = metrics.Accuracy(classifier, labels={"rude": "NEGATIVE"})
    assert value(renamed, predictions=[BAD], targets=["rude"]) == 100


def test_a_model_without_a_trained_head_is_refused(encoder):
    with pytest.raises(UserError, match="lacks the weights of a classifier"):
        metrics.Accuracy(encoder)


def test_a_text_past_the_models_limit_is_reported(classifier, language_model):
    with pytest.warns(UserWarning, match="16 tokens at most"):
        metrics.Accuracy(classifier).compute(predictions=["good " * 15], targets=["positive"])
    with pytest.warns(UserWarning, match="beginning of 1 of the texts"):
        metrics.Perplexity(language_model).compute(predictions=["good " * 16, "bad " * 15])


def test_perplexity_is_per_token(language_model):
    total = 5 * mean_loss(language_model, GOOD) + 2 * mean_loss(language_model, "bad food")
    perplexity = metrics.Perplexity(language_model)
    assert value(perplexity, predictions=[GOOD, "bad food"]) == approx(math.exp(total / 7), 1e-4)
    assert value(perplexity, predictions=[""]) == approx(N_WORDS)


def test_similarity(encoder):
    score = value(
        metrics.Similarity(encoder), predictions=["bad food", GOOD, ""], sources=[GOOD, GOOD, GOOD]
    )
    assert score == approx((cosine(encoder, "bad food", GOOD) + 1 + 0) / 3, 1e-4)


def test_g(classifier):
    score = value(
        metrics.GeometricMean(metrics.Accuracy(classifier)),
        predictions=[GOOD, BAD, BAD, BAD],
        targets=["positive"] * 4,
        references=[GOOD, BAD, BAD, BAD],
    )
    assert score == approx(math.sqrt(25 * 100))


def test_joint_score_with_a_language_model(classifier, encoder, language_model):
    joint = metrics.JointScore(
        metrics.Accuracy(classifier),
        metrics.Similarity(encoder),
        metrics.Perplexity(language_model),
    )
    score = value(
        joint,
        predictions=[GOOD, BAD, BAD, ""],
        sources=[BAD, GOOD, BAD, BAD],
        targets=["positive", "negative", "positive", "positive"],
    )
    # Of the two rewrites that succeed, one reads better than its input and one worse.
    worse = math.exp(-abs(mean_loss(language_model, GOOD) - mean_loss(language_model, BAD)))
    assert score == approx(100 * cosine(encoder, GOOD, BAD) * (1 + worse) / 4, 1e-4)


def test_joint_score_with_an_acceptability_classifier(classifier, encoder):
    with pytest.raises(UserError, match="--acceptable-label"):
        metrics.Acceptability(classifier)
    joint = metrics.JointScore(
        metrics.Accuracy(classifier),
        metrics.Similarity(encoder),
        metrics.Acceptability(classifier, label="negative"),
    )
    score = value(
        joint, predictions=[GOOD, BAD], sources=[BAD, BAD], targets=["positive", "negative"]
    )
    assert score == approx(50)


def test_content_preservation(tmp_path):
    (tmp_path / "vectors.txt").write_text("a 1 0\nb 0 1\nn't 1 0\n")
    metric = metrics.ContentPreservation(tmp_path / "vectors.txt")
    # (0, 0, .5, .5, 1, 1) against (1, 0, 1, 0, 1, 0)
    expected = 1.5 / math.sqrt(2.5 * 3)
    for output in ("A b, unheard", "b don't"):
        assert value(metric, predictions=[output], sources=["a"]) == approx(expected)
    assert value(metric, predictions=["a", ""], sources=["a", "a"]) == approx(0.5)
    assert metric.random_floor(["a b", "a"]) == approx(expected)
    with pytest.warns(UserWarning, match="no word in 1 of"):
        assert value(metric, predictions=["unheard"], sources=["a"]) == 0


@pytest.fixture
def constant_judges(tmp_path):
    """Judges that give the same probabilities whatever they read."""

    def build(style_probabilities):
        styles = ["a", "b", "c"]
        model = JudgesModel(JudgesConfig(styles=styles, vocab_size=N_WORDS, lm_width=4))
        words = {"<unk>": 0.25, "good": 0.5, "food": 0.125, "</s>": 0.125}
        for head, probabilities in [
            (model.classifier.head, style_probabilities),
            (model.language_model.lm_head, [words.get(w, 1e-12) for w in tiny_scorers.WORDS]),
        ]:
            head.weight.data.zero_()
            head.bias.data = torch.tensor(probabilities).log()
        return tiny_scorers.save(model, tmp_path)

    return build


@pytest.mark.parametrize(("probabilities", "score"), [([0.6, 0.2, 0.2], 50), ([0.4, 0.3, 0.3], 0)])
def test_transfer_strength_needs_half_the_probability(constant_judges, probabilities, score):
    metric = metrics.TransferStrength(constant_judges(probabilities))
    assert value(metric, predictions=[GOOD, BAD, GOOD, ""], targets=["a", "A", "b", "a"]) == score


def test_fluency(constant_judges):
    fluency = metrics.Fluency(constant_judges([0.6, 0.2, 0.2]))
    expected = (math.log(0.5) + (math.log(0.5) + math.log(0.125)) / 2) / 2
    assert value(fluency, predictions=["good", "Good food"]) == approx(expected)
    for failure in ("", "unheard words"):
        assert value(fluency, predictions=[failure]) == approx(-math.log(N_WORDS))


def test_another_model_is_not_taken_for_the_judges(classifier):
    with pytest.raises(UserError, match="train judges"):
        metrics.Fluency(classifier)


def test_the_bootstrap_agrees_with_the_normal_approximation():
    first = np.arange(400) < 200
    second = first.copy()
    second[:10], second[200:222] = False, True  # loses 10 and gains 22
    a, b = (t[:, 0] / 400 for t in resampled_totals([first[:, None], second[:, None]], 4000, 0))
    assert interval(a) == approx((0.5 - 1.96 * 0.025, 0.5 + 1.96 * 0.025), abs=0.004)
    # McNemar's test, with the continuity correction
    p_value = math.erfc((12 - 0.5) / math.sqrt(32) / math.sqrt(2))
    assert paired_p_value(0.03, b - a) == approx(p_value, abs=0.012)
    assert paired_p_value(0, a - a) == 1
