"""What the dictionary doesn't say about common verbs: how they are most often used."""

from hf_style.english.inflection import readings
from hf_style.text.spelling import word_set

# Also nouns, but less often.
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
# Verbs of work, which open a line more often than their nouns or participles do.
ACTIONS = word_set(
    "add address advise allow analyse analyze answer arrange assist audit author automate balance "
    "book boost build bump chair change check clean coach collaborate communicate complete conduct "
    "contribute coordinate correct create cut deliver deploy design develop direct document draft "
    "escalate file flag onboard place triage "
    "drive drop edit establish fix forecast grow guide handle head help hire host implement "
    "improve increase install introduce launch lead liaise log maintain manage market mentor merge "
    "monitor move negotiate operate order organise organize oversee partner patch plan prepare "
    "present process produce recruit reduce refactor release remove rename repair replace report "
    "research resolve respond return review run schedule serve set ship speed stock supervise "
    "support switch teach test track train tweak update upgrade use volunteer work write"
)
# These take no continuous.
STATES = word_set(
    "be know own belong believe understand want need like love hate prefer seem contain consist "
    "mean matter deserve owe possess resemble lack cost depend exist include involve recognise "
    "recognize realise realize remember suppose doubt dislike adore detest hear fit suit equal "
    "comprise require concern despise envy mind agree disagree loathe"
)
STATE_PARTICIPLES = word_set(
    "tired bored interested excited worried scared frightened surprised pleased married located "
    "situated based supposed born finished done gone lost confused annoyed satisfied exhausted"
)
# "Have" is an action with these, and a state with other objects.
EVENTS_ONE_HAS = word_set(
    "breakfast lunch dinner supper tea coffee meal snack drink picnic barbecue party meeting "
    "lesson bath shower nap rest break swim walk chat talk conversation argument fight fun "
    "trouble time look baby dream holiday operation sandwich pizza soup"
)
# After "won't", these mostly tell of a refusal and not of the future.
REFUSALS = word_set(
    "open close shut start stop budge move work turn fit listen let answer talk speak tell say "
    "eat sleep admit accept believe leave help behave cooperate load boot light lock share settle"
)
_TAKE_CLAUSES = word_set(
    """
    add admit agree announce answer argue ask assume assure be believe bet check claim complain
    conclude confess confirm convince decide declare demand deny discover doubt dream ensure
    estimate expect explain fear feel figure find forget gather get guess have hear help hope
    imagine imply indicate insist know learn let look make matter mean mention mind note notice
    pray predict pretend promise propose prove read realise realize recall reckon recommend regret
    remember remind reply report reveal say see seem sense show sound state suggest suppose suspect
    swear teach tell think trust turn understand warn watch wish wonder worry write
    """
)


def is_action(word: str) -> bool:
    return not ACTIONS.isdisjoint(readings(word))


def takes_clause(word: str) -> bool:
    """Whether a clause can follow without "that", as after "think"."""
    return not _TAKE_CLAUSES.isdisjoint(readings(word))


def is_mostly_verb(word: str) -> bool:
    return not _MOSTLY_VERBS.isdisjoint(readings(word))
