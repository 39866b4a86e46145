"""Lines with no subject: the bullets of a CV, commit titles, a changelog."""

import re

from hf_style.core.sentence import Sentence
from hf_style.english.grammar.auxiliaries import AUXILIARIES
from hf_style.english.grammar.clauses import Clause, Kind
from hf_style.english.grammar.subjects import PRONOUNS, SUBJECTS
from hf_style.english.inflection import word_classes
from hf_style.english.tokens import Parse, Token, Word, stand_in
from hf_style.tense.common_verbs import is_action
from hf_style.tense.job_headings import under_job_heading

_PREFIX = re.compile(
    r"""(?: \s{0,3}
        (?: [\w./-]{1,30} (?:\ \d+|\([^()]{1,40}\))? !? \ {0,2} :   # "fix(cli):"
          | \[ [^][]{1,40} \] (?!\() :? | \( [\w ,/>-]{1,40} \)      # "[ui]", "(HEAD -> main)"
          | (?=[a-f]*\d) [0-9a-f]{7,40} | [A-Z]{2,10}-\d+ (?=\ [A-Z]) | \#\d+ (?=\ [A-Z])
        ) \ + ){1,4}""",
    re.VERBOSE,
)
_OBJECT_OPENERS = ("DT", "PRP$", "CD", "RP", "$")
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
    last = words[-2]
    is_noun = last.tag == "VBZ" and is_action(last.lower) and "NOUN" in word_classes(last.lower)
    return is_noun and not any(word.tag in ("DT", "PRP", "PRP$") for word in words)


def with_subject(
    words: Parse, clauses: list[Clause], sentence: Sentence, bullets: bool
) -> list[Token] | None:
    """The line with a pronoun put before it, if it opens with its verb."""
    verb = next(word for word in words if not _is_adverb(word) or word is words[-1])
    if verb.token.locked or words[-1].lower == "?" or sentence.heading:
        return None
    bare_verbs = bullets or under_job_heading(sentence)
    if not _opens_with_verb(verb, clauses, bare_verbs, bare_verbs or sentence.bullet):
        return None
    first, *rest = (word.token for word in words)
    singular = verb.forms.third or verb.lower == "was" or verb.neighbour(1).lower == "be"
    pronoun = stand_in("She" if singular else "They", first.start, first.start)
    tokens = [pronoun, first.showing(first.lower), *rest]
    if verb.lower not in AUXILIARIES and (not verb.is_verb or verb.tag == "VBN"):
        shown = "writes" if verb.forms.third else "wrote" if verb.forms.past else "write"
        tokens[verb.index + 1] = verb.token.showing(shown)
    return tokens


def _is_adverb(word: Word) -> bool:
    return word.lower in ("also", "often", "always", "never") or (
        word.lower.endswith("ly") and "VERB" not in word_classes(word.lower)
    )


def _opens_with_verb(verb: Word, clauses: list[Clause], bare_verbs: bool, listed: bool) -> bool:
    forms, after = verb.forms, verb.neighbour(1)
    if verb.lower in AUXILIARIES:
        group = next((c.group for c in clauses if c.group.finite is verb), None)
        if verb.lower in ("do", "have"):
            return bare_verbs and after.lower not in PRONOUNS
        return group is not None and group.subject is None and group.main.dep == "ROOT"
    if not forms.finite or after.lower in (":", "of", "by") or after.tag == ".":
        return False
    if after.tag == "CD" and after.neighbour(1) is verb.sentence[-1] and not verb.is_verb:
        return False  # "Version 2.1"
    if forms.plain and not bare_verbs and not (forms.past and _goes_on_in_past(verb)):
        return False
    if verb.dep == "ROOT" and verb.tag in ("VB", "VBP", "VBZ", "VBD"):
        return not verb.child(*SUBJECTS)
    has_object = after.tag in _OBJECT_OPENERS
    if not (listed or is_action(verb.lower)) or verb.lower in _DESCRIBING:
        return False
    for clause in clauses:
        group = clause.group
        if clause.kind is Kind.MAIN and group.subject and group.finite is not verb:
            is_noun_too = "NOUN" in word_classes(group.finite.lower) and not group.following
            opens_object = group.finite.neighbour(1).tag in _OBJECT_OPENERS
            if not (listed and is_action(verb.lower) and is_noun_too) or opens_object:
                return False
    rest = [word.text for word in verb.sentence[verb.index + 1 : -1] if len(word.text) > 3]
    if rest and verb.tag == "NNP" and all(word[0].isupper() for word in rest):
        return False
    if forms.past and not forms.plain:
        return has_object or is_action(verb.lower) or verb.is_verb
    odds = verb.odds.present + verb.odds.base
    if after.tag in ("CC", ","):
        return listed and is_action(verb.lower) and is_action(verb.neighbour(2).lower)
    likely = is_action(verb.lower) and (len(verb.sentence) > 3 or odds > 0.01)
    return listed and (has_object or likely or odds > 0.1)


def _goes_on_in_past(verb: Word) -> bool:
    """ "Set up the stall" is a command, unless a past verb goes on with it."""
    if verb.forms.past != verb.forms.plain:
        return verb.tag == "VBD"
    return any(word.forms.past and not word.forms.base for word in verb.children_with("conj"))
