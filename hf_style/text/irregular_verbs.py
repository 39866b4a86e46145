"""Irregular verbs. lemminflect's own entries mix in rare forms ("weaved", "lied" for "lain")."""

# base, past, participle; the first of several spellings is the one that is written.
_TABLE = """
arise arose arisen, awake awoke awoken, bear bore borne/born, beat beat beaten/beat,
become became become, befall befell befallen, begin began begun, behold beheld beheld,
bend bent bent, beset beset beset, bet bet bet, bid bid/bade bid/bidden, bind bound bound,
bite bit bitten, bleed bled bled, blow blew blown, break broke broken, breed bred bred,
bring brought brought, broadcast broadcast broadcast, build built built,
burn burned/burnt burned/burnt, burst burst burst, buy bought bought, cast cast cast,
catch caught caught, choose chose chosen, cling clung clung, come came come, cost cost cost,
creep crept crept, cut cut cut, deal dealt dealt, dig dug dug, dive dived/dove dived, do did done,
draw drew drawn, dream dreamed/dreamt dreamed/dreamt, drink drank drunk, drive drove driven,
dwell dwelt/dwelled dwelt/dwelled, eat ate eaten, fall fell fallen, feed fed fed, feel felt felt,
fight fought fought, find found found, fit fitted/fit fitted/fit, flee fled fled,
fling flung flung, fly flew flown, forbid forbade/forbad forbidden, forecast forecast forecast,
forget forgot forgotten, forgive forgave forgiven, forsake forsook forsaken, freeze froze frozen,
get got got/gotten, give gave given, go went gone, grind ground ground, grow grew grown,
hang hung/hanged hung/hanged, have had had, hear heard heard, hide hid hidden, hit hit hit,
hold held held, hurt hurt hurt, keep kept kept, kneel knelt/kneeled knelt/kneeled,
knit knitted/knit knitted/knit, know knew known, lay laid laid, lead led led,
lean leaned/leant leaned/leant, leap leapt/leaped leapt/leaped,
learn learned/learnt learned/learnt, leave left left, lend lent lent, let let let,
lie lay/lied lain/lied, light lit/lighted lit/lighted, lose lost lost, make made made,
mean meant meant, meet met met, mow mowed mown/mowed, pay paid paid, prove proved proved/proven,
put put put, quit quit/quitted quit/quitted, read read read, rid rid rid, ride rode ridden,
ring rang rung, rise rose risen, run ran run, say said said, see saw seen, seek sought sought,
sell sold sold, send sent sent, set set set, sew sewed sewn/sewed, shake shook shaken,
shear sheared shorn/sheared, shed shed shed, shine shone/shined shone/shined, shoot shot shot,
show showed shown/showed, shrink shrank/shrunk shrunk, shut shut shut, sing sang sung,
sink sank/sunk sunk, sit sat sat, slay slew slain, sleep slept slept, slide slid slid,
sling slung slung, slink slunk slunk, slit slit slit, smell smelled/smelt smelled/smelt,
smite smote smitten, sneak sneaked/snuck sneaked/snuck, sow sowed sown/sowed, speak spoke spoken,
speed sped/speeded sped/speeded, spell spelled/spelt spelled/spelt, spend spent spent,
spill spilled/spilt spilled/spilt, spin spun spun, spit spat/spit spat/spit, split split split,
spoil spoiled/spoilt spoiled/spoilt, spread spread spread, spring sprang/sprung sprung,
stand stood stood, steal stole stolen, stick stuck stuck, sting stung stung,
stink stank/stunk stunk, stride strode stridden, strike struck struck/stricken,
string strung strung, strive strove/strived striven/strived, swear swore sworn, sweep swept swept,
swell swelled swollen/swelled, swim swam swum, swing swung swung, take took taken,
teach taught taught, tear tore torn, tell told told, think thought thought, throw threw thrown,
thrust thrust thrust, tread trod trodden/trod, understand understood understood,
upset upset upset, wake woke woken, wear wore worn, weave wove/weaved woven/weaved,
wed wed/wedded wed/wedded, weep wept wept, wet wet/wetted wet/wetted, win won won,
wind wound wound, wring wrung wrung, write wrote written
"""
_ROWS = [row.split() for row in _TABLE.split(",")]
PASTS = {base: past.split("/") for base, past, _ in _ROWS}
PARTICIPLES = {base: participle.split("/") for base, _, participle in _ROWS}
BASE_OF_PAST = {form: base for base, forms in PASTS.items() for form in forms}
BASE_OF_PARTICIPLE = {form: base for base, forms in PARTICIPLES.items() for form in forms}
