"""Words that are verbs more often than nouns. The dictionary lists both, with no frequencies."""

from hf_style.models.processing_spelling import word_set
from hf_style.tense.inflection import readings

_MOSTLY_VERBS = word_set(
    """
    ache aim answer appear arrive ask attack bake bang bark beep beg bend bite blink blow blush
    boil bounce bow break breathe build burn burst buzz call carry catch change chase chat check
    cheer chew chop chuckle clap clean clear click climb close collapse come cook cool coordinate
    cough count crash crawl creak cross crouch cry cut dance dash die dig disappear dive do drag
    draw drift drip drive drop dry eat empty end escape fade fail faint fall feed feel fetch fight
    fill find finish fit fix flash flicker float flow fly fold follow freeze frown fry gasp gaze
    get giggle give glance glare glow go grab grin groan grow growl hang hate help hide hiss hit
    hold hop howl hug hum hurry hurt jog join jump keep kick kiss kneel knock land last laugh lean
    leap leave lick lie lift like listen live look love make meet melt mend miss moan move mumble
    murmur mutter need nod offer open pass pause pay peel peer pick play point pose pour pray press
    pull purr push put reach read relax remain repeat reply rest return ride rinse rise roar roll
    rub run rush say score scream search serve shake shine shiver shoot shout show shrug shudder
    sigh sing sink sit skip slam sleep slide slip slow smell smile snap sneeze sniff snore sob
    speak spill spin splash squeak squeeze stand stare start stay steal stir stop stretch stroll
    struggle stumble swallow sway sweep swim swing take talk taste tell think throw tick toss touch
    tremble try turn twist use visit vote wait wake walk want wash watch wave wear weep whisper
    whistle win wink wipe wobble wonder work worry wrap yawn yell
    """
)


def is_mostly_verb(word: str) -> bool:
    return not _MOSTLY_VERBS.isdisjoint(readings(word))
