"""Which verbs have a passive, and which passives have an active. Verbs are given as lemmas."""

from hf_style.text.spelling import word_set


def _pairs(text: str) -> frozenset[tuple[str, str]]:
    """From lines of "verb: word word"."""
    lines = (line.split(":") for line in text.strip().splitlines())
    return frozenset((verb.strip(), word) for verb, words in lines for word in words.split())


SEMI_MODALS = word_set("has have had going gon used ought")  # as typed, before "to"
# Their subject belongs to the infinitive after them: "seems to have been written".
RAISING = word_set(
    "be need seem appear tend continue begin start cease happen expect think say believe know "
    "suppose report set schedule find show allege presume understand rumour rumor mean"
)

STATES = word_set(
    "have be become resemble lack cost weigh fit suit equal mean contain include comprise total "
    "number last span boast possess constitute befall remain seem get average rival border await "
    "entail befit marry wed divorce date mind wish feature star bear look sound matter concern "
    "elude behove consist belong let base"
)
# What follows these is a distance, a time or a place, though it parses as an object.
INTRANSITIVE = word_set(
    "go come arrive die fall rise sleep live stay wait stand sit lie travel jump soar surge "
    "plunge slip tumble happen occur exist laugh smile nod shrug wink sigh flee depart "
    "appear emerge vary differ depend result disappear collapse "
    "graduate retire reply agree talk head rank near"
)
# Joined to a verb with an object, these seldom share it: "turned and shut the door".
OFTEN_INTRANSITIVE = (STATES | INTRANSITIVE) | word_set(
    "turn stop pause hesitate return run walk stoop bend kneel lean wake awake rush hurry grin "
    "frown blush cry shout scream swear groan gasp cough yawn stumble trip start try enter leave "
    "move work listen bow sink explode crash skid swerve recover escape win lose fail resign "
    "intervene respond follow call phone ring shiver shudder chuckle stretch breathe relax"
)
# With an amount as their object, these measure: "holds 40 people", "gained 5%".
MEASURING = word_set(
    "measure hold seat sleep run walk swim fly drive ride cycle march move drop gain climb grow "
    "increase decrease decline shrink turn reach hit top exceed approach stretch extend take "
    "represent make finish place advance"
)
TAKES_A_TIME = word_set(
    "spend waste devote dedicate mark celebrate choose set fix remember enjoy save lose allow give "
    "need require serve record describe call declare define count add"
)
# Verb and noun that make one idea, which the passive would pull apart.
IDIOMS = _pairs("""
    take: place part effect office shape root hold flight leave turn time while hour minute day
    take: week month year age toll look breath nap walk seat stock heart fright charge
    make: sense way headline history friend love debut living face appearance
    give: birth way rise sigh laugh smile nod shrug cry start look glance shout groan gasp
    lose: heart sight touch track consciousness weight temper mind way patience face hope life
    catch: fire sight cold breath eye glimpse
    keep: pace watch track company quiet eye
    set: sail foot fire eye
    change: hand mind
    do: best good well
    find: way
    pay: visit heed
    hold: breath tongue sway office
    see: light action service
    leave: home school town office
    shake: hand
    draw: breath
    run: risk course
    stand: chance trial
    face: court trial
    feel: need urge
    break: ground
    play: host
    say: goodbye hello
    clear: throat
""")
BODY = word_set(
    "head eye hand shoulder arm leg lip foot finger brow eyebrow face chin neck knee tooth"
)
# The verb and its preposition act as one transitive verb.
PREPOSITIONAL = _pairs("""
    look: after into
    deal: with
    laugh: at
    care: for
    call: for
    agree: on upon to
    rely: on upon
    attend: to
    break: into
    tamper: with
    dispose: of
    approve: of
    send: for
    vote: on
    pay: for
    operate: on
    frown: upon
    preside: over
    refer: to
    comment: on
    ask: for
    object: to
    insist: on
    decide: on
    search: for
    argue: for against
    experiment: with
    embark: on upon
    draw: on upon
    touch: on upon
    resort: to
    adhere: to
    comply: with
    interfere: with
    dispense: with
    watch: over
""")
# After these the noun stays with the verb: "was taken care of".
NOUN_AND_PREPOSITION = {("take", "care", "of"), ("make", "fun", "of"), ("take", "advantage", "of")}
# Their indirect object can't lead: "A cake was baked for her".
DONE_FOR = word_set(
    "buy make cook bake build find fetch knit sew pour order book save reserve prepare fix cut "
    "choose draw paint"
)
NO_PASSIVE_OF_TWO_OBJECTS = word_set("take earn win lose do bid envy last strike")
# An object of these is the subject of what follows: "allowed her to go", "made it easy".
BEFORE_INFINITIVE = word_set(
    "allow permit require expect ask tell force encourage urge order invite advise persuade "
    "believe consider help make find know show enable lead compel"
)
BEFORE_DESCRIPTION = word_set(
    "make consider declare find keep leave name call elect appoint deem judge paint render prove "
    "hold see hear catch rate rank label"
)

# After "be", these participles describe a state, and don't take a supplied doer.
ADJECTIVES = word_set(
    "based located situated born tired interested bored excited pleased surprised worried amazed "
    "satisfied disappointed concerned married engaged divorced related associated correlated "
    "linked supposed bound composed comprised involved gone done finished accustomed "
    "convinced committed devoted dedicated opposed inclined entitled obliged suited "
    "crowded dressed seated lost scared frightened delighted embarrassed ashamed confused annoyed "
    "shocked thrilled exhausted known said rumoured rumored thought meant destined doomed stuck "
    "complicated qualified experienced skilled retired deceased drunk hurt "
    "headquartered populated acquainted addicted "
    "astonished alarmed relieved impressed puzzled upset mistaken"
)
# So do these before the given word or an infinitive: "is made of oak", "is set to rise".
ADJECTIVES_BEFORE = _pairs("""
    made: of up from
    determined: infinitive
    prepared: infinitive
    limited: to
    covered: in
    filled: with
    set: infinitive
    connected: with
    left: with
    faced: with
    descended: from
    expressed: in
    enriched: in for
    conserved: in across among
    implicated: in
    scheduled: infinitive
    forced: infinitive
    required: for
    needed: for infinitive
""")
# A bare noun after these and "by" is the key: "sorted by date".
SORTING = word_set(
    "sort order group rank arrange organise organize classify categorise categorize stratify index "
    "list filter match name call split break"
)
# After these, only a person or a name is the doer: "multiplied by the rate", "known by its bark".
SCALING = word_set("divide multiply scale normalise normalize weight know mean")
# After these it tells the method: "measured by spectroscopy".
METHODS = word_set(
    "measure determine analyse analyze separate purify detect confirm assess quantify estimate "
    "evaluate calculate compute obtain collect harvest remove isolate identify verify examine test "
    "visualise visualize monitor prepare resolve compare recruit select contact send deliver "
    "transport pay diagnose check validate concentrate extract "
    "amplify pellet lyse sterilise sterilize synthesise synthesize derive solve fit reach elect "
    "choose notify inform execute"
)
# What a river, a wall or a fire can do. With other verbs, "by the river" is a place.
DONE_BY_THINGS = word_set(
    "flood feed drain cross divide separate surround border bound enclose encircle block hide "
    "obscure shelter shade protect screen flank frame dominate overlook overshadow connect link "
    "join serve warm heat light illuminate destroy damage gut consume engulf burn sweep wash carry "
    "erode carve form create cause cut hit strike crush kill injure trap stop halt support replace "
    "follow swallow claim threaten affect attract impress fascinate surprise reflect mark power "
    "water irrigate supply deposit shape own run operate manage employ sponsor fund hire bisect"
)
PLACING = word_set("park pitch seat moor situate locate station position stack pile tether camp")
# The verb's own preposition, which comes after its object.
GOVERNED = _pairs("""
    accuse: of
    suspect: of
    convict: of
    acquit: of
    inform: of
    notify: of
    remind: of
    warn: of against about
    convince: of
    assure: of
    rob: of
    deprive: of
    strip: of
    prevent: from
    stop: from
    ban: from
    distinguish: from
    separate: from
    protect: from against
    save: from
    exclude: from
    blame: for on
    thank: for
    praise: for
    charge: with
    compare: with to
    bar: from
    prohibit: from
    discourage: from
    replace: with
    provide: with
    describe: as
    regard: as
    put: into
    turn: into
    divide: into
""") | {
    (verb, "to")
    for verb in word_set(
        "teach give send add attribute transfer award offer sell hand donate pay lend show submit "
        "deliver present grant return bring assign pass owe leave explain dedicate "
        "mention say introduce recommend report announce devote apply link lead connect tie "
        "relate expose limit"
    )
}
# A noun's own preposition, as in "an inquiry into the crash".
NOUN_PREPOSITIONS = _pairs("""
    inquiry: into
    hearing: into
    investigation: into
    research: into on
    insight: into
    effect: on
    impact: on
    influence: on
    ban: on
    attack: on against
    report: on about
    book: about
    information: about
    campaign: against for
    case: against
    war: against
    demand: for
    need: for
    plan: for
    proposal: for
    request: for
    application: for
    reason: for
    evidence: for against
    account: for
    budget: for
    recipe: for
    increase: in
    rise: in
    fall: in
    drop: in
    change: in
    difference: in between
    interest: in
    error: in
    bug: in
    damage: to
    access: to
    solution: to
    answer: to
    entrance: to
    extension: to
    approach: to
    threat: to
    link: between
    relationship: between with
    contract: with
    agreement: with between
""")
# What these are done to somewhere is in that place, so "repaired the roof of the barn in the
# field" keeps its meaning if "in the field" moves with the object.
DONE_IN_PLACE = word_set(
    "damage ruin crack destroy demolish wreck weaken flood smash repair fix mend restore replace "
    "renovate rebuild clean sweep paint decorate inspect check guard block close lock open water "
    "mow prune fell extinguish eat design own manage steal"
)
# Particles that may parse as prepositions: "blew down the fence".
PARTICLES = _pairs("""
    blow: down up off over
    knock: down over out
    pull: down up out
    tear: down up
    cut: down off up
    burn: down
    call: off
    turn: off on
    switch: off on
    put: off out up on
    take: over down off
    run: over
    write: down
    shut: down
    break: down
    bring: up down in
    pick: up
    set: up off
    lay: off
    pay: off
    hand: in out over
    fill: in out
    carry: out
    throw: out
    try: on
""")
NEED_A_PHRASE = word_set("put devote subject regard confine attribute entrust")
TWO_OBJECTS = word_set(
    "give tell ask teach show offer pay send call name fine charge deny grant hand lend promise "
    "award sell owe bring"
)
NAMING = word_set("elect appoint name make crown declare call")
DECIDING = word_set("decide agree resolve plan propose hope")  # "It was decided to wait"
TELLING = word_set("tell remind show inform warn convince teach assure allow enable ask")
INVESTIGATED = word_set(
    "matter complaint case problem issue claim allegation incident cause possibility question "
    "accident report death it this that"
)
REPORTING = word_set(
    "say think believe acknowledge admit claim add note confirm report suggest show reveal "
    "indicate argue find"
)
# An amount after these and "by" is the size of the change.
CHANGING = word_set(
    "increase decrease reduce cut raise lower boost extend expand shorten lengthen delay postpone "
    "improve exceed beat defeat win lose miss outnumber slash trim shift move advance widen narrow "
    "multiply divide scale dilute offset separate pass approve reject elect carry"
)
