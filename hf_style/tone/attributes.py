"""The tone attribute."""

from hf_style.core.attribute import Attribute, Model

TONE = Attribute(
    name="tone",
    models={"sentiment": Model(("negative", "positive"))},
    example="Priya at Skerrow Lodge was rude, and the Wi-Fi was slow.",
)
ATTRIBUTES = (TONE,)
