"""The tense attribute."""

from hf_style.core.attribute import Attribute, Model
from hf_style.core.options import Option
from hf_style.tense.check import check_rewrite
from hf_style.tense.checkpoints import TrainedTense
from hf_style.tense.styles import STYLES, TENSES

TENSE = Attribute(
    name="tense",
    models={
        "tense": Model(STYLES, "hf_style.tense.cascade.engine:TenseCascade", folder="tense-tiny"),
        "tense-tiny": Model(TENSES),
        "tense-rules": Model(STYLES, "hf_style.tense.engine:TenseRules"),
    },
    options=(
        Option("bullets", "a line that starts with a bare verb is a statement", bool, False),
        Option(
            "time_words",
            "move words such as 'yesterday' with the tense, or keep them",
            default="move",
            choices=("move", "keep"),
        ),
    ),
    check=check_rewrite,
    adapt=TrainedTense,
    example="She doesn't know that I'm here.",
)
ATTRIBUTES = (TENSE,)
