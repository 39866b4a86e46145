"""The tone attribute."""

from hf_style.core.attribute import Attribute, Model
from hf_style.tone.negation import NegationRules
from hf_style.tone.ratings import WithRatings

STYLES = ("positive", "negative", "formal", "informal", "civil")

TONE = Attribute(
    name="tone",
    models={
        "tone": Model(STYLES, "hf_style.tone.loading:load_tone"),
        "sentiment": Model(("negative", "positive")),
    },
    adapt=WithRatings,
    edit_rules=NegationRules(),
    example="Priya at Skerrow Lodge was rude, and the Wi-Fi was slow.",
)
ATTRIBUTES = (TONE,)
