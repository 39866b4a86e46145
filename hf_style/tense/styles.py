"""The three tenses, and the thirteen forms that teachers name."""

TENSES = ("past", "present", "future")
ASPECTS = ("simple", "continuous", "perfect", "perfect-continuous")
GOING_TO = "going-to"
FORMS = (*(f"{tense}-{aspect}" for tense in TENSES for aspect in ASPECTS), GOING_TO)
STYLES = (*TENSES, *FORMS)


def tense_of(style: str) -> str:
    return "future" if style == GOING_TO else style.partition("-")[0]
