"""The tense attribute."""

from hf_style.core.attribute import Attribute, Model
from hf_style.core.options import Option
from hf_style.tense.checkpoints import TrainedTense
from hf_style.tense.time_words import TENSES

TENSE = Attribute(
    name="tense",
    models={
        "tense": Model(TENSES),
        "tense-rules": Model(TENSES, "hf_style.tense.engine:TenseRules"),
    },
    options=(Option("bullets", "a line that starts with a bare verb is a statement", bool, False),),
    adapt=TrainedTense,
    example="She doesn't know that I'm here.",
)
ATTRIBUTES = (TENSE,)
