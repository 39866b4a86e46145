"""Lines with no subject: the bullets of a CV, commit titles, a changelog."""

import re

from hf_style.core.sentence import Sentence
from hf_style.english.grammar.auxiliaries import AUXILIARIES
from hf_style.english.grammar.clauses import Clause
from hf_style.english.grammar.subjects import PRONOUNS
from hf_style.english.grammar.verb_group import VerbGroup
from hf_style.english.inflection import is_verb, readings, word_classes
from hf_style.english.tokens import Parse, Token, Word, stand_in
from hf_style.tense.common_verbs import is_action, is_mostly_verb
from hf_style.tense.job_headings import under_job_heading

_PREFIX = re.compile(
    r"""(?: [\s*_]{0,3}
        (?: [\w./-]{1,30} (?:\ \d+|\([^()]{1,40}\))? !? \ {0,2} :   # "fix(cli):"
          | \[ [^][]{1,40} \] (?!\() :? | \( [\w ,/>-]{1,40} \)      # "[ui]", "(HEAD -> main)"
          | (?=[a-f]*\d) [0-9a-f]{7,40} | [A-Z]{2,10}-\d+ (?=\ [A-Z]) | \#\d+ (?=\ [A-Z])
        ) [*_]{0,2} \ + ){1,4}""",
    re.VERBOSE,
)
_OBJECT_OPENERS = ("DT", "PRP$", "PRP", "CD", "RP", "$")
_AFTER_VERBS = ("JJ", "NNS", "IN", "RB")
_GREETINGS = ("thanks", "cheers", "regards", "greetings", "welcome", "please")
_JOINS = (",", "CC")
_DESCRIBING = ("based", "located", "skilled", "experienced", "qualified", "certified", "licensed")


def without_prefix(tokens: list[Token], sentence: Sentence) -> list[Token]:
    """Without a leading label, tag, ticket number or commit hash."""
    prefix = _PREFIX.match(sentence.text)
    if not prefix or any(
        token.lower in AUXILIARIES for token in tokens if token.end < prefix.end()
    ):
        return tokens
    return [token for token in tokens if token.start >= prefix.end()]


def is_label(words: Parse, sentence: Sentence, bullets: bool) -> bool:
    """Whether a line such as "Bug fixes" ends in a plural noun that parsed as its verb."""
    if not (bullets or sentence.bullet or sentence.heading) or not 2 < len(words) < 6:
        return False
    first, last = words[0], words[-2]
    if is_action(first.lower) or (first.is_verb and first.dep == "ROOT" and len(words) > 3):
        return False
    is_noun = last.forms.third and is_action(last.lower) and "NOUN" in word_classes(last.lower)
    opens_with_verb = word_classes(first.lower) == {"VERB"}
    has_article = any(word.tag in ("DT", "PRP", "PRP$") for word in words)
    return bool(is_noun) and not opens_with_verb and not has_article


def with_subject(
    words: Parse, clauses: list[Clause], sentence: Sentence, bullets: bool
) -> list[Token] | None:
    """The line with a pronoun put before it, if it seems to open with its verb."""
    verb = words[1] if _is_adverb(words[0]) and len(words) > 2 else words[0]
    if verb.token.locked or words[-1].lower == "?" or sentence.heading:
        return None
    line = _Line(verb, clauses, sentence, bullets)
    if not line.opens_with_verb():
        return None
    tokens = [word.token for word in words]
    tokens[0] = tokens[0].showing(tokens[0].lower)
    for word in _verbs_like(verb, line.listed) if verb.lower not in AUXILIARIES else ():
        if word_classes(word.lower) != {"VERB"} or not word.is_verb or word.forms.participle:
            shown = "writes" if verb.forms.third else "wrote" if _is_past(verb) else "write"
            tokens[word.index] = word.token.showing(shown)
    singular = verb.forms.third or verb.lower == "was" or verb.neighbour(1).lower == "be"
    if not line.listed and not sentence.starts_line:
        singular = singular or (_is_past(verb) and _continues_third_person(sentence))
    return [stand_in("She" if singular else "They", words[0].start, words[0].start), *tokens]


def _continues_third_person(sentence: Sentence) -> bool:
    """As in "He opened the door. Looked in."."""
    for step in range(1, 4):
        before = sentence.neighbour(-step)
        if before is None or before.passage != sentence.passage:
            break
        first = before.text.split()[0].lower()
        if not readings(first).past:
            return first not in ("i", "we", "they", "you")
    return False


def _is_past(verb: Word) -> bool:
    forms = verb.forms
    return bool(forms.past) and (forms.plain != forms.past or _goes_on_in_past(verb))


def _goes_on_in_past(verb: Word) -> bool:
    later = (word for word in verb.sentence[verb.index + 1 :] if word.neighbour(-1).tag in _JOINS)
    return any(word.forms.past and not word.forms.base and word.is_verb for word in later)


def _verbs_like(first: Word, listed: bool) -> list[Word]:
    """It, and the verbs that go on from it: "Design, build and test apps and train staff"."""
    form = "third" if first.forms.third else "past" if _is_past(first) else "plain"
    verbs = [first]
    for word in first.sentence[first.index + 2 : -1]:
        joiner, after = word.neighbour(-1), word.neighbour(1)
        if not getattr(word.forms, form) or not is_verb(word.lower):
            continue
        if listed and joiner.lower == ";" and is_action(word.lower) and after.tag[0].isalpha():
            verbs.append(word)
        if joiner.tag not in _JOINS:
            continue
        before = joiner.neighbour(-2 if joiner.neighbour(-1).lower == "," else -1)
        if before is verbs[-1]:
            verbs.append(word)
        elif listed and form == "plain" and is_action(word.lower) and before.tag == "NNS":
            # A singular noun seldom pairs with a plural: "forklifts and load trucks".
            verbs += [word] * (after.tag in ("NNS", "JJ", *_OBJECT_OPENERS))
    return verbs


def _is_adverb(word: Word) -> bool:
    return word.lower in ("also", "often", "always", "never") or (
        word.lower.endswith("ly") and "VERB" not in word_classes(word.lower)
    )


class _Line:
    """The evidence on whether `verb`, the first word of a line, is a verb with no subject."""

    def __init__(
        self, verb: Word, clauses: list[Clause], sentence: Sentence, bullets: bool
    ) -> None:
        self.verb, self.clauses, self.sentence = verb, clauses, sentence
        self.after = verb.neighbour(1)
        self.classes = word_classes(verb.lower)
        self.bare_verbs = bullets or under_job_heading(sentence)
        self.listed = self.bare_verbs or sentence.bullet
        self._is_item = bullets or sentence.bullet
        self.is_action = is_action(verb.lower) or is_action(verb.lower.replace("-", ""))
        self.has_object = self.after.tag in _OBJECT_OPENERS and self.after.lower not in PRONOUNS - {
            "it"
        }

    def opens_with_verb(self) -> bool:
        verb, forms = self.verb, self.verb.forms
        if verb.lower in AUXILIARIES:
            return self._opens_with_auxiliary()
        if not forms.finite or self.after.lower in (":", "of", "by") or verb.lower in _GREETINGS:
            return False
        coined = not self.classes and verb.lower.endswith("ed")
        coined = coined or (self.bare_verbs and verb.tag == "VB" and bool(verb.child("dobj")))
        if not ("VERB" in self.classes or self.is_action or coined):
            return False
        if self._is_command() or any(self._has_subject(c.group) for c in self.clauses):
            return False
        if self.after.tag == "CD" and self.after.neighbour(1).tag == "." and not verb.is_verb:
            return False  # "Version 2.1"
        if self.has_object:
            return True
        if self._is_title() or self._may_be_subject():
            return False
        if self.bare_verbs and verb.dep == "ROOT" and verb.tag == "VB":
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

    def _is_title(self) -> bool:
        words = [word.text for word in self.verb.sentence[1:] if len(word.text) > 3]
        return bool(words) and all(map(str.istitle, words)) and not self._is_item

    def _may_be_subject(self) -> bool:
        """As in "Leaves skitter across the roof."."""
        is_prose = not (self.listed or self.is_action or self.verb.sentence[-1].supplied)
        agrees = (
            self.verb.forms.third and self.after.forms.plain and self.after.tag in ("NN", "VBP")
        )
        return (
            bool(is_prose and agrees and "NOUN" in self.classes) and self.verb.tag_probability < 0.9
        )

    def _is_command(self) -> bool:
        forms = self.verb.forms
        if not forms.plain or self.bare_verbs:
            return False
        if not forms.past or self.verb.lower == "lay":
            return True
        if forms.past != forms.plain:  # "Found a leak"
            return not (self.has_object or self.listed)
        # "Set up the stall" is one, unless a past verb goes on with it.
        return not _goes_on_in_past(self.verb)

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
        is_title = self.verb.sentence[-1].supplied
        trusted = self.is_action and (self.listed or is_title or is_mostly_verb(verb.lower))
        if not (trusted or self.has_object):
            return True
        following = finite.neighbour(1)
        takes_object = following.tag in ("DT", "PRP$", "PRP") or following.lower == "that"
        modifies = finite.forms.participle and verb.forms.past  # "Fixed links added last year"
        return not (modifies or (could_be_noun and not takes_object))

    def _opens_with_present(self) -> bool:
        verb, after, words = self.verb, self.after, self.verb.sentence
        long_words = [word.token.shown for word in words[1:] if len(word.lower) > 3]
        is_name = verb.tag == "NNP" and all(word[0].isupper() for word in long_words)
        if after.tag == "." or (is_name and not self.sentence.bullet):
            return False
        likely = self.is_action or "NOUN" not in self.classes
        if after.tag in ("CC", ","):
            second = verb.neighbour(2)
            acts = word_classes(second.lower) == {"VERB"} or is_action(second.lower)
            return likely and len(words) > 4 and (acts or is_mostly_verb(second.lower))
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
            return self.listed and verb.lower not in _DESCRIBING
        likely = self.listed or following.tag in _OBJECT_OPENERS or verb.odds.past > 0.2
        return likely or len(self.verb.sentence) > 6
