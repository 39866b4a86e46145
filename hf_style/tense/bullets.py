"""Lines with no subject: the bullets of a CV, commit titles, a changelog."""

from hf_style.models.processing_sentences import Sentence
from hf_style.models.processing_spelling import word_set
from hf_style.tense.auxiliaries import AUXILIARIES
from hf_style.tense.common_verbs import is_mostly_verb
from hf_style.tense.inflection import word_classes
from hf_style.tense.parsing import Word
from hf_style.tense.repair import Reading
from hf_style.tense.tokens import Token, stand_in

# Verbs of work, which open such a line more often than their nouns or participles do.
_ACTIONS = word_set(
    "add address advise allow analyse analyze answer arrange assist audit author automate balance "
    "book boost build bump chair change check clean coach collaborate communicate complete conduct "
    "contribute coordinate correct create cut deliver deploy design develop direct document draft "
    "drive drop edit establish fix forecast grow guide handle head help hire host implement "
    "improve increase install introduce launch lead liaise log maintain manage market mentor merge "
    "monitor move negotiate operate order organise organize oversee partner patch plan prepare "
    "present process produce recruit reduce refactor release remove rename repair replace report "
    "research resolve respond return review run schedule serve set ship speed stock supervise "
    "support switch teach test track train update upgrade use volunteer work write"
)
_OBJECT_OPENERS = ("DT", "PRP$", "PRP", "CD", "RP", "$")


def with_subject(reading: Reading, sentence: Sentence, bare_verbs: bool) -> list[Token] | None:
    """The line with a pronoun put before it, if it seems to open with its verb."""
    words = reading.words
    verb = words[1] if _is_adverb(words[0]) and len(words) > 2 else words[0]
    if (
        verb.token.locked
        or words[-1].lower == "?"
        or not _opens_line(verb, reading, sentence, bare_verbs)
    ):
        return None
    first, *rest = (word.token for word in words)
    pronoun = stand_in(
        "She" if verb.forms.third or verb.lower == "was" else "They", first.start, first.start
    )
    tokens = [pronoun, first._replace(shown=first.lower), *rest]
    if verb.lower not in AUXILIARIES and word_classes(verb.lower) != {"VERB"} or "-" in verb.lower:
        shown = "writes" if verb.forms.third else "write" if verb.forms.plain else "wrote"
        tokens[verb.index + 1] = verb.token.showing(shown)
    return tokens


def _is_adverb(word: Word) -> bool:
    return word.lower in ("also", "often", "always", "never") or (
        word.lower.endswith("ly") and "VERB" not in word_classes(word.lower)
    )


def _opens_line(verb: Word, reading: Reading, sentence: Sentence, bare_verbs: bool) -> bool:
    forms, classes, after = verb.forms, word_classes(verb.lower), verb.neighbour(1)
    listed = sentence.bullet or sentence.under_job_heading or bare_verbs
    if verb.lower in AUXILIARIES:
        if verb.lower in ("do", "have") and not (bare_verbs or sentence.under_job_heading):
            return False
        rest = verb.neighbour(2) if after.lower in ("not", "n't") else after
        if verb.lower == "will" and rest.forms.base and "VERB" in word_classes(rest.lower):
            return True
        return rest.is_verb or rest.tag in ("JJ", "RB") and rest.lower != "there"
    action = any(form in _ACTIONS for form in forms) or verb.lower.rpartition("-")[2] in _ACTIONS
    if not forms.finite or after.lower in (":", "of", "by", ".") or sentence.heading:
        return False
    if "VERB" not in classes and not action and (classes or not verb.lower.endswith("ed")):
        return False
    has_object = after.tag in _OBJECT_OPENERS
    if forms.plain and not (bare_verbs or sentence.under_job_heading):
        # "Set up the stall" is a command, unless a past verb goes on with it.
        others = (w for w in reading.words[1:] if w.dep == "conj" and w.head is verb)
        continued = any(w.forms.past and not w.forms.base for w in others)
        if not forms.past or not (
            continued
            or forms.past != forms.plain
            and verb.lower != "lay"
            and (has_object or listed)
        ):
            return False
    if _has_own_subject(
        verb,
        reading,
        trusted=has_object
        or action
        and (listed or reading.words[-1].supplied or is_mostly_verb(verb.lower)),
    ):
        return False
    if has_object:
        return True
    if forms.plain or forms.third:
        if _is_title(reading) or after.lower == "," and "NOUN" in classes and not action:
            return False
        if after.tag == "CC":
            second = verb.neighbour(2)
            return (
                "VERB" in word_classes(second.lower)
                and len(reading.words) > 4
                and (action or "NOUN" not in classes)
            )
        if sentence.under_job_heading and (forms.third or after.tag in ("JJ", "NNS", "IN", "RB")):
            return True
        return (
            action or "NOUN" not in classes or verb.is_verb or listed and is_mostly_verb(verb.lower)
        )
    if action or not forms.participle:
        return True
    second = verb.neighbour(2) if after.tag == "CC" else verb
    if second.neighbour(1).tag in (",", ".", "IN", "TO"):
        return (
            sentence.under_job_heading or sentence.bullet and verb.lower not in ("based", "located")
        )
    return (
        listed
        or second.neighbour(1).tag in _OBJECT_OPENERS
        or verb.odds.past > 0.2
        or len(reading.words) > 6
    )


def _is_title(reading: Reading) -> bool:
    words = [word.token.shown for word in reading.words[1:] if len(word.lower) > 3]
    return (
        bool(words) and all(word[0].isupper() for word in words) and reading.words[0].tag == "NNP"
    )


def _has_own_subject(verb: Word, reading: Reading, trusted: bool) -> bool:
    """Whether the main clause already has a subject, as in "Tired out, we slept" or "Tests fail"."""
    for clause in reading.clauses:
        group = clause.group
        if group.main.dep != "ROOT" or group.subject is None or group.finite is verb:
            continue
        start = group.subject.edge(0)
        if start.index > verb.index and start.neighbour(-1).lower == ",":
            return True
        finite = group.finite
        if finite.lower in AUXILIARIES:
            return True
        if finite.neighbour(-1).tag in ("CC", ","):
            continue
        could_be_noun = word_classes(finite.lower) != {"VERB"} and not finite.lower.endswith("ed")
        takes_object = (
            finite.neighbour(1).tag in ("DT", "PRP$", "PRP") or finite.neighbour(1).lower == "that"
        )
        if trusted and (
            could_be_noun and not takes_object or finite.forms.participle and verb.forms.past
        ):
            continue
        if (
            verb.forms.past
            and not verb.forms.participle
            and not verb.forms.plain
            and verb.tag != "NNP"
        ):
            continue
        return not (
            could_be_noun and word_classes(verb.lower) == {"VERB"} and not verb.forms.participle
        )
    return False
