"""What a verifier's checkpoint records."""

from hf_style.models.generator.configuration import AdaptedConfig


class VerifierConfig(AdaptedConfig):
    model_type = "hf_style_verifier"
