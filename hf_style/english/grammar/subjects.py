"""Find a verb's subject, also where the parser has called it something else."""

from hf_style.english.grammar.auxiliaries import AUXILIARIES
from hf_style.english.tokens import Word
from hf_style.text.spelling import word_set

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass")
SUBJECT_PRONOUNS = word_set("i he she we they")
PRONOUNS = SUBJECT_PRONOUNS | {"you", "it", "there"}
_PRESENTING = word_set("lie lay stand sit hang come loom rise stretch grow live sleep swim float")
_AFTER_THERE = word_set("attr nsubj dobj npadvmod")


def find_subject(finite: Word, verb: Word) -> Word | None:
    if found := verb.child("expl") or _inverted_pronoun(finite, verb):
        return found
    subjects = [child for child in verb.children if child.dep in SUBJECTS]
    if not subjects:
        before = finite.neighbour(-1)
        named = [child for child in verb.children_with("attr") if child.index > finite.index]
        if before.dep == "attr" and before.head is verb and named:
            return named[0]  # "Who is that man?"
        if before.lower in SUBJECT_PRONOUNS or before.lower in ("who", "which"):
            return before
        if before.dep == "compound" and before.head is verb and verb.child("mark"):
            return before
        if verb.dep == "conj":
            return None
        return _apposed_subject(finite) or _delayed_subject(finite, verb)
    opener, complement = subjects[0].edge(0), verb.child("attr")
    if verb.lemma == "be":
        complement = complement or verb.child("dobj")
    is_question = opener.tag[0] == "W" and finite.sentence[-1].lower == "?"
    if is_question and complement and (complement.tag in ("PRP", "DT") or opener.lower == "whose"):
        return complement  # "Whose hat is this?"
    if len(subjects) > 1 and finite is not verb and subjects[-1].index > finite.index:
        return subjects[-1]
    return next((word for word in reversed(subjects) if word.index < finite.index), subjects[0])


def notional_subject(subject: Word, finite: Word) -> Word:
    """What the verb agrees with: "mice" in "There seem to be mice"."""
    if subject.dep != "expl":
        return subject
    later = finite.sentence[finite.index + 1 :]
    nouns = (w for w in later if w.dep in _AFTER_THERE or (w.dep == "nmod" and w.child("cc")))
    return next(nouns, subject)


def _inverted_pronoun(finite: Word, verb: Word) -> Word | None:
    after = finite.neighbour(2 if finite.neighbour(1).lower == "n't" else 1)
    if after.lower in SUBJECT_PRONOUNS and after.head in (verb, finite):
        return after
    in_tag = finite.neighbour(-1).lower == "," and after.neighbour(1).lower == "?"
    return after if in_tag and after.lower in PRONOUNS else None


def _apposed_subject(finite: Word) -> Word | None:
    """The subject in "In spite of rain, play began", which may parse as another name for rain."""
    before = finite.neighbour(-1)
    if finite.index == 0 or not before.is_nominal:
        return None
    phrases = (word for word in (before, *before.ancestors()) if word.index < finite.index)
    return next(
        (w for w in phrases if w.dep == "appos" and w.edge(0).neighbour(-1).lower == ","), None
    )


def _delayed_subject(finite: Word, verb: Word) -> Word | None:
    """The subject in "Here comes the bus" or '"No," says Ann', which parses as an object."""
    if finite.lower in ("do", "have") and finite.sentence[-1].lower != "?":
        return None
    fronted = finite.sentence[0].tag in ("IN", "RB", "RP", "WRB", "WP") and verb.dep == "ROOT"
    reports = finite.neighbour(-1).lower == '"'
    fronted = fronted and (_is_inflected(finite) or _presents(finite))
    if reports or finite.lower in AUXILIARIES or fronted:
        roles = ("attr", "dobj", "npadvmod")
        return next((c for c in verb.children if c.dep in roles and c.index > finite.index), None)
    return None


def _presents(verb: Word) -> bool:
    """As in "Out of the fog loom two boats", where a bare verb makes no command."""
    return verb.lower in _PRESENTING and verb.neighbour(-1).lower not in (",", "then", "now")


def _is_inflected(verb: Word) -> bool:
    return verb.tag == "VBD" or not verb.forms.base
