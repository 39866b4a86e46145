"""The words that reporting depends on. Verbs are lemmas."""

from hf_style.text.spelling import word_set

SPLIT = "\u2063"  # marks the comma before a reporting clause that stood inside the speech

# These take a clause with "that".
STATING = word_set(
    "say tell reply answer add explain remark observe declare announce insist admit confess "
    "complain protest promise warn claim state argue agree shout cry whisper mutter murmur yell "
    "scream exclaim repeat respond retort write note suggest conclude boast grumble assure inform "
    "remind think comment report confirm recall stammer growl roar swear plead object mumble "
    "shriek advise urge reflect joke predict acknowledge stress"
)
ASKING = word_set("ask inquire enquire wonder demand query")
# These take a listener and an infinitive.
COMMANDING = word_set(
    "tell ask order command beg warn advise urge instruct remind request implore entreat invite"
)
# These only mark a turn in a conversation, so "said" takes their place.
TURN_TAKING = word_set("continue return rejoin resume pursue begin call interpose")
# Speech can follow these, but no clause with "that" can.
MANNERS = word_set("laugh smile sigh sob gasp snap interrupt groan moan grin chuckle snarl hiss")
REPORTING = STATING | ASKING | COMMANDING | TURN_TAKING | MANNERS
TAKE_LISTENER = COMMANDING | word_set("assure inform promise answer")

INTERJECTIONS = word_set(
    "oh o ah aha well why now yes no yeah yep nope ok okay hey hello hi look listen come um er eh "
    "alas hurrah hurray wow so then"
)
# A listener who is called one of these is "the boys" in a report.
ROLES = word_set(
    "doctor nurse captain officer professor teacher waiter children boys girls kids class students "
    "gentlemen ladies soldiers boy girl driver"
)
OATHS = word_set("jove golly gosh george heavens heaven god goodness lord")
POLITE = word_set("please kindly pray")
ADDRESS_WORDS = word_set(
    "sir madam ma'am dear darling love honey dearest sweetheart mate my old chap fellow"
)

# What the conventions let a rewrite add or drop.
CONVENTIONAL_WORDS = (
    word_set(
        "say says said saying tell tells told telling ask asks asked asking suggest suggests "
        "suggested suggesting let know see mean that those this these if whether to and but at "
        "will would shall should can could may might must now then here there today tonight "
        "yesterday tomorrow ago before after earlier later last next previous following the day "
        "days night two continued continues returned returns rejoined resumed pursued began "
        "begins called calls interposed cried cries shouted shouts yelled whispered whispers "
        "exclaimed screamed replied answered added muttered murmured"
    )
    | INTERJECTIONS
    | OATHS
    | {"by", "good", "excuse"}
    | POLITE
    | ADDRESS_WORDS
)
