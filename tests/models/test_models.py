import pytest
import torch
from torch.nn import functional
from transformers import AutoModel, AutoModelForSeq2SeqLM

import hf_style.auto  # noqa: F401
from hf_style import UserError
from hf_style.models.loss import token_loss
from hf_style.models.lstm.configuration import StyleLSTMConfig
from hf_style.models.seq2seq import _NoStutter
from hf_style.models.transformer.configuration import (
    AdversarialAutoencoderConfig,
    DeletionConfig,
    RevisionConfig,
    StyleTransformerConfig,
)
from hf_style.models.transformer.latent import LossWeights

COMMON = {"styles": ["a", "b", "c"], "vocab_size": 40, "hidden_size": 16}
CONFIGS = {
    "none": AdversarialAutoencoderConfig(**COMMON),
    "average": AdversarialAutoencoderConfig(**COMMON, bottleneck="average"),
    "feed-forward": AdversarialAutoencoderConfig(
        **COMMON, bottleneck="feed-forward", bottleneck_size=4
    ),
    "separate": AdversarialAutoencoderConfig(**COMMON, shared_embeddings=False),
    "gate": AdversarialAutoencoderConfig(**COMMON, bottleneck="gate"),
    "style-token": StyleTransformerConfig(**COMMON, decoders="style-token"),
    "revision": RevisionConfig(**COMMON, ascent_steps=3, ascent_rate=20.0, decoders="one"),
    "random": RevisionConfig(**COMMON, ascent_steps=3, ascent_rate=20.0, ascent="random"),
    "deletion": DeletionConfig(**COMMON, delete_until="classifier"),
    "plain": StyleLSTMConfig(**COMMON, attention=False),
    "attention": StyleLSTMConfig(**COMMON, bidirectional=True),
}
INPUTS = torch.tensor([[5, 6, 7, 8, 9, 2], [10, 11, 2, 0, 0, 0], [12, 13, 14, 2, 0, 0]])
STYLES = torch.tensor([2, 0, 1])
LABELS = INPUTS.masked_fill(INPUTS == 0, -100)


def build(name):
    torch.manual_seed(0)
    model = AutoModel.from_config(CONFIGS[name]).eval()
    with torch.no_grad():  # weights large enough that outputs depend on everything
        for parameter in model.parameters():
            parameter.normal_(std=0.5)
    return model


def generated(model, inputs=INPUTS, styles=STYLES, **settings):
    return model.generate(inputs, style_ids=styles, max_length=9, min_length=9, **settings)


@pytest.mark.parametrize("name", CONFIGS)
@pytest.mark.parametrize("beams", [1, 3])
def test_the_cache_and_the_batch_change_nothing(name, beams):
    model = build(name)
    together = generated(model, num_beams=beams)
    assert together.equal(generated(model, num_beams=beams, use_cache=False))
    for row, style, expected in zip(INPUTS, STYLES, together, strict=True):
        assert generated(model, row[row > 0][None], style[None], num_beams=beams)[0].equal(expected)


@pytest.mark.parametrize("name", CONFIGS)
def test_a_reload_gives_the_same_logits(name, tmp_path):
    model = build(name)
    model.save_pretrained(tmp_path)
    expected = model(INPUTS, style_ids=STYLES, labels=LABELS).logits
    for auto_class in (AutoModel, AutoModelForSeq2SeqLM):
        reloaded = auto_class.from_pretrained(tmp_path)
        torch.testing.assert_close(
            reloaded(INPUTS, style_ids=STYLES, labels=LABELS).logits, expected
        )
        assert generated(reloaded).equal(generated(model))


@pytest.mark.parametrize(
    ("name", "shape"), [("none", (3, 6, 16)), ("average", (3, 1, 16)), ("feed-forward", (3, 6, 4))]
)
def test_bottleneck_shapes(name, shape):
    assert build(name).encode(INPUTS, INPUTS > 0).shape == shape


def test_generate_asks_for_the_style():
    with pytest.raises(UserError, match="style_ids"):
        build("none").generate(INPUTS)


def test_a_newer_format_is_refused():
    with pytest.raises(UserError, match="Upgrade"):
        StyleTransformerConfig(format_version=2)


def test_the_fused_loss_equals_cross_entropy(monkeypatch):
    monkeypatch.setattr("hf_style.models.loss.LOGITS_AT_ONCE", 200)
    torch.manual_seed(0)
    inputs = torch.randn(3, 6, 8, requires_grad=True), torch.randn(40, 8, requires_grad=True)
    fused = token_loss(*inputs, LABELS)
    plain = functional.cross_entropy((inputs[0] @ inputs[1].T).flatten(0, 1), LABELS.flatten())
    torch.testing.assert_close(fused, plain)
    torch.testing.assert_close(*(torch.autograd.grad(3 * loss, inputs) for loss in (fused, plain)))


def test_a_decoder_with_its_own_embedding_learns_only_from_its_style():
    model = build("separate")
    output = model(INPUTS[:2], style_ids=STYLES[:2], labels=LABELS[:2])
    plain = functional.cross_entropy(output.logits.flatten(0, 1), LABELS[:2].flatten())
    torch.testing.assert_close(output.loss, plain)
    output.loss.backward()
    by_style = model.decoder_embedding.weight.grad.split(COMMON["vocab_size"])
    assert [bool(gradient.any()) for gradient in by_style] == [True, False, True]


@pytest.mark.parametrize(
    ("written", "original", "banned"),
    [
        ([5], [5, 6], {5}),
        ([5], [5, 5], set()),
        ([5, 6, 5], [7], {5, 6}),
        ([5, 6, 5], [5, 6, 5, 6], {5}),
    ],
)
def test_a_phrase_is_said_twice_in_a_row_only_as_in_the_input(written, original, banned):
    scores = _NoStutter(torch.tensor([original]))(
        torch.tensor([[1, *written]] * 2), torch.zeros(2, 9)
    )
    assert [set(row.isinf().nonzero()[:, 0].tolist()) for row in scores] == [banned] * 2


def gradients(weights):
    model = build("none").train()
    model(INPUTS, style_ids=STYLES, labels=LABELS, loss_weights=weights).loss.backward()
    return model.encoder.layers[0].norm.weight.grad, model.classifier.output.weight.grad


def test_each_side_gets_only_its_own_gradient():
    plain, idle = gradients(LossWeights(reconstruction=1))
    assert idle is None
    idle, classifier = gradients(LossWeights(classification=1))
    assert idle is None
    against, idle = gradients(LossWeights(reconstruction=1, adversarial=4))
    assert idle is None and not torch.allclose(against, plain)
    reversal = gradients(LossWeights(reconstruction=1, classification=1, into_encoder=-4))
    torch.testing.assert_close(reversal, (against, classifier))


def test_ascent_raises_the_target_and_stops_once_convinced():
    model = build("revision")
    model.config.update({"ascent_steps": 200, "ascent_rate": 0.05, "normalize_ascent": True})

    def target_probability(strength):
        latent = model.steer(model.encode(INPUTS, INPUTS > 0).detach(), INPUTS, STYLES, strength)
        return model.classifier(latent, INPUTS > 0).softmax(-1).gather(1, STYLES[:, None])[:, 0]

    before, unstopped = target_probability(0), target_probability(0.5)
    model.config.stop_confidence = 0.8
    stopped = target_probability(0.5)
    assert (unstopped > before).all() and (stopped >= 0.8).all() and (stopped < unstopped).all()
    with torch.inference_mode():
        torch.testing.assert_close(target_probability(0.5), stopped)
