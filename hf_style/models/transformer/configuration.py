"""Configs of the Transformer methods of Rublack (2019), chapter 4."""

from hf_style.models.configuration import StyleConfig


class StyleTransformerConfig(StyleConfig):
    """A shared encoder and a decoder per style. Back-translation uses it as it is."""

    model_type = "hf_style_seq2seq"

    is_encoder_decoder: bool = True
    hidden_size: int = 128
    intermediate_size: int = 256
    num_hidden_layers: int = 2
    num_attention_heads: int = 4
    dropout: float = 0.0
    bottleneck: str = "none"  # or "average", "feed-forward", "gate"
    bottleneck_size: int = 32  # of the feed-forward bottleneck
    decoders: str = "per-style"  # or "one", or "style-token": one decoder told the style
    shared_embeddings: bool = True  # or the encoder and each decoder have separate ones
    word_noise: float = 0.0  # share of input tokens hidden in training
    latent_noise: float = 0.0  # deviation of the noise on the latent in training

    @property
    def latent_size(self) -> int:
        return self.bottleneck_size if self.bottleneck == "feed-forward" else self.hidden_size


class AdversarialAutoencoderConfig(StyleTransformerConfig):
    """Section 4.1: an LSTM adversary reads the style from the latent."""

    model_type = "hf_style_adv_ae"

    classifier_size: int = 50


class RevisionConfig(StyleTransformerConfig):
    """Section 4.2: the latent climbs a classifier's gradient before it is decoded."""

    model_type = "hf_style_revision"

    classifier_size: int = 50
    ascent: str = "gradient"  # or the controls, "none" and "random"
    ascent_steps: int = 40
    ascent_rate: float = 1.0  # η
    sparse_ascent: bool = False
    normalize_ascent: bool = False  # every step has length η
    stop_confidence: float = 1.0  # stop once the classifier gives the target this probability


class DeletionConfig(StyleTransformerConfig):
    """Section 4.3: salient words are deleted, and the target's decoder fills the gaps."""

    model_type = "hf_style_deletion"

    salience: str = "statistical"  # or "sal2", "sal3", "random"
    delete_until: str = "threshold"  # or "count" (k by length), "classifier" (it lets go)
    salience_threshold: float = 15.0
    salience_smoothing: float = 1.0  # λ
    max_ngram: int = 4
    release_confidence: float = 0.6  # the classifier has let go below this
    merge_deleted: bool = False  # one delete token for a run of deleted words
    classifier_size: int = 64
    ngram_table_size: int = 0

    @property
    def needs_classifier(self) -> bool:
        return self.salience in ("sal2", "sal3") or self.delete_until == "classifier"
