"""Lines with no subject: the bullets of a CV, commit titles, a changelog."""

from hf_style.core.sentence import Sentence
from hf_style.tense.auxiliaries import AUXILIARIES
from hf_style.tense.common_verbs import is_action, is_mostly_verb
from hf_style.tense.inflection import word_classes
from hf_style.tense.job_headings import under_job_heading
from hf_style.tense.parsing import Word
from hf_style.tense.repair import Reading
from hf_style.tense.subjects import PRONOUNS
from hf_style.tense.tokens import Token, stand_in
from hf_style.tense.verb_group import VerbGroup

_AFTER_VERBS = ("JJ", "NNS", "IN", "RB")
_OBJECT_OPENERS = ("DT", "PRP$", "PRP", "CD", "RP", "$")


def with_subject(reading: Reading, sentence: Sentence, bullets: bool) -> list[Token] | None:
    """The line with a pronoun put before it, if it seems to open with its verb."""
    words = reading.words
    verb = words[1] if _is_adverb(words[0]) and len(words) > 2 else words[0]
    if verb.token.locked or words[-1].lower == "?" or sentence.heading:
        return None
    if not _Line(reading, verb, sentence, bullets).opens_with_verb():
        return None
    first, *rest = (word.token for word in words)
    singular = verb.forms.third or verb.lower == "was" or verb.neighbour(1).lower == "be"
    pronoun = "She" if singular else "They"
    tokens = [stand_in(pronoun, first.start, first.start), first._replace(shown=first.lower), *rest]
    if verb.lower not in AUXILIARIES:
        shown = "writes" if verb.forms.third else "wrote" if verb.forms.past else "write"
        if word_classes(verb.lower) != {"VERB"} or "-" in verb.lower:
            tokens[verb.index + 1] = verb.token.showing(shown)
    return tokens


def _is_adverb(word: Word) -> bool:
    return word.lower in ("also", "often", "always", "never") or (
        word.lower.endswith("ly") and "VERB" not in word_classes(word.lower)
    )


class _Line:
    """The evidence on whether `verb`, the first word of a line, is a verb with no subject."""

    def __init__(self, reading: Reading, verb: Word, sentence: Sentence, bullets: bool) -> None:
        self.reading, self.verb, self.sentence = reading, verb, sentence
        self.after = verb.neighbour(1)
        self.classes = word_classes(verb.lower)
        self.bare_verbs = bullets or under_job_heading(sentence)
        self.listed = self.bare_verbs or sentence.bullet
        self.is_action = is_action(verb.lower)
        self.has_object = self.after.tag in _OBJECT_OPENERS and self.after.lower not in PRONOUNS - {
            "it"
        }

    def opens_with_verb(self) -> bool:
        verb, forms = self.verb, self.verb.forms
        if verb.lower in AUXILIARIES:
            return self._opens_with_auxiliary()
        if not forms.finite or self.after.lower in (":", "of", "by"):
            return False
        coined = not self.classes and verb.lower.endswith("ed")
        if not ("VERB" in self.classes or self.is_action or coined):
            return False
        if self._is_command() or any(self._has_subject(c.group) for c in self.reading.clauses):
            return False
        if self.has_object:
            return True
        return self._opens_with_present() if forms.plain or forms.third else self._opens_with_past()

    def _opens_with_auxiliary(self) -> bool:
        verb = self.verb
        if verb.lower in ("do", "have") and not self.bare_verbs:
            return False
        rest = verb.neighbour(2) if self.after.lower in ("not", "n't") else self.after
        if verb.lower == "will" and rest.forms.base and "VERB" in word_classes(rest.lower):
            return True
        if self.listed and verb.lower in ("do", "does", "did", "have", "has", "had"):
            return rest.lower not in PRONOUNS
        return (rest.is_verb or rest.tag in ("JJ", "RB")) and rest.lower != "there"

    def _is_command(self) -> bool:
        forms = self.verb.forms
        if not forms.plain or self.bare_verbs:
            return False
        if not forms.past or self.verb.lower == "lay":
            return True
        if forms.past != forms.plain:  # "Found a leak"
            return not (self.has_object or self.listed)
        # "Set up the stall" is one, unless a past verb goes on with it.
        others = (word for word in self.verb.children if word.dep == "conj")
        return not any(word.forms.past and not word.forms.base for word in others)

    def _has_subject(self, group: VerbGroup) -> bool:
        """Whether this is a main clause with a subject, as in "Tired, we slept" or "Tests fail"."""
        verb, finite = self.verb, group.finite
        if group.main.dep != "ROOT" or group.subject is None or finite is verb:
            return False
        start = group.subject.edge(0)
        after_comma = start.index > verb.index and start.neighbour(-1).lower == ","
        if after_comma or finite.lower in AUXILIARIES:
            return True
        if finite.neighbour(-1).tag in ("CC", ","):
            return False
        if verb.forms.past and not (verb.forms.participle or verb.forms.plain or verb.tag == "NNP"):
            return False
        could_be_noun = word_classes(finite.lower) != {"VERB"} and not finite.lower.endswith("ed")
        if could_be_noun and self.classes == {"VERB"} and not verb.forms.participle:
            return False
        is_title = self.reading.words[-1].supplied
        trusted = self.is_action and (self.listed or is_title or is_mostly_verb(verb.lower))
        if not (trusted or self.has_object):
            return True
        following = finite.neighbour(1)
        takes_object = following.tag in ("DT", "PRP$", "PRP") or following.lower == "that"
        modifies = finite.forms.participle and verb.forms.past  # "Fixed links added last year"
        return not (modifies or (could_be_noun and not takes_object))

    def _opens_with_present(self) -> bool:
        verb, after, words = self.verb, self.after, self.reading.words
        long_words = [word.token.shown for word in words[1:] if len(word.lower) > 3]
        is_name = verb.tag == "NNP" and all(word[0].isupper() for word in long_words)
        if after.tag == "." or (is_name and not self.sentence.bullet):
            return False
        likely = self.is_action or "NOUN" not in self.classes
        if after.tag in ("CC", ","):
            second = verb.neighbour(2)
            is_verb = word_classes(second.lower) == {"VERB"} or is_action(second.lower)
            return likely and len(words) > 4 and (is_verb or is_mostly_verb(second.lower))
        if likely:
            return True
        if under_job_heading(self.sentence) and (verb.forms.third or after.tag in _AFTER_VERBS):
            return True
        return verb.is_verb or (self.listed and is_mostly_verb(verb.lower))

    def _opens_with_past(self) -> bool:
        verb = self.verb
        if self.after.tag == ".":
            return False
        if self.is_action or not verb.forms.participle:
            return True
        following = verb.neighbour(3) if self.after.tag == "CC" else self.after
        if following.tag in (",", ".", "IN", "TO"):  # "Closed on Sundays"
            return self.listed and verb.lower not in ("based", "located", "skilled", "experienced")
        likely = self.listed or following.tag in _OBJECT_OPENERS or verb.odds.past > 0.2
        return likely or len(self.reading.words) > 6
