"""Find the clause that says who spoke a quotation, wherever it stands."""

import re
from dataclasses import dataclass

from hf_style.core.edits import Span
from hf_style.core.sentence import Sentence
from hf_style.english.gender import name_pronoun, noun_pronoun
from hf_style.english.grammar.groups import find_groups
from hf_style.english.grammar.parsing import QUOTES
from hf_style.english.grammar.subjects import SUBJECTS
from hf_style.english.grammar.word_order import is_negated
from hf_style.english.inflection import lemma, readings
from hf_style.english.noun_phrases import capitalised, is_person, phrase_words
from hf_style.english.tokenizer import tokenize
from hf_style.english.tokens import Parse, Token, Word, stand_in
from hf_style.speech.doubts import CannotTurn
from hf_style.speech.vocabulary import REPORTING, TAKE_LISTENER
from hf_style.text.placeholders import is_silent
from hf_style.text.spans import blank_out, span_over

_LABEL = re.compile(r"(?P<speaker>[^:,]{1,40}?)(?P<to> \(?to [^:,()]{1,40}\)?)? ?(?::| [-–—])\s*")
_BLANK = re.compile(r"(?: that)?(?:\s*(?:_{2,}|\.{3,}|…+))+\W*$")  # where a pupil writes the answer


@dataclass
class ReportingClause:
    """In order: `lead`, the verb, `listener_text`, `manner`, what was said, and `tail`."""

    lead: str
    verb: str  # its lemma
    typed_verb: str
    tag: str  # the verb's
    past: bool
    speaker: Word
    listener: Word | None = None
    listener_text: str = ""  # without its preposition
    preposition: str = ""
    manner: str = ""  # with the space or comma before it
    tail: str = ""  # likewise


def quotations(sentence: Sentence) -> list[Span]:
    """Those between quotation marks, unlike a thought in italics."""
    text = sentence.text
    return [(a, b) for a, b in sentence.speech if text[a] in QUOTES and text[b - 1] in QUOTES]


def narration_tokens(sentence: Sentence) -> list[Token]:
    """The words outside the quotations. The first quotation shows as "Yes", and the rest not."""
    quotes = quotations(sentence)
    text = blank_out(blank_out(sentence.text, quotes, " "), sentence.verbatim, " ")
    text = _BLANK.sub("", text)
    if bracketed := re.fullmatch(r"\W*\(([^()]+)\)\W*", text):
        text = " " * bracketed.start(1) + bracketed[1]
    tokens = tokenize(text)
    for start, end in sentence.verbatim:
        if not is_silent(sentence.text[start:end]) and not span_over(quotes, start, end):
            tokens.append(stand_in("Google", start, end))
    start, end = quotes[0]
    leads = not any(token.text[0].isalnum() for token in tokens if token.start < start)
    tokens += [stand_in(word, start, start) for word in ('"', "Yes", "," if leads else ".")]
    tokens = sorted([*tokens, stand_in('"', start, end)], key=lambda token: token.start)
    if leads:
        after = [token for token in tokens if token.start >= end]
        first = next((token for token in after if token.text[0].isalnum()), None)
        after = [token for token in after if first and token.start >= first.start]
        while after and not after[-1].text[-1].isalnum() and after[-1].text[-1] not in ").":
            after.pop()
        if after and after[0].lower in ("he", "she", "they", "we", "you", "the", "my", "a"):
            after[0] = after[0].showing(after[0].lower)
        tokens = [token for token in tokens if token.start < end] + after
        if tokens[-1].text != ".":
            tokens.append(stand_in(".", tokens[-1].end, tokens[-1].end))
    elif label := _label(sentence):
        at = label.end("speaker")
        tokens = [token for token in tokens if token.text not in "()"]
        tokens.insert(sum(token.start < at for token in tokens), stand_in("said", at, at))
    return tokens


def _label(sentence: Sentence) -> re.Match[str] | None:
    """For a speaker's name and a colon, as in a script or a worksheet."""
    label = _LABEL.fullmatch(sentence.text[: quotations(sentence)[0][0]])
    if not label or len(label["speaker"].split()) > 5:
        return None
    return None if any(reporting_verb(token.lower) for token in tokenize(label[0])[1:]) else label


def reporting_verb(word: str) -> str | None:
    forms = readings(word)
    lemmas = (forms.past, forms.third, forms.plain, forms.participle, lemma(word, "VBG"))
    return next((found for found in lemmas if found in REPORTING), None)


def find_reporting_clause(sentence: Sentence, parse: Parse) -> ReportingClause | None:
    """None if nobody is said to speak the quotation. `parse` is of `narration_tokens`."""
    quotes = quotations(sentence)
    opening = next(word.index for word in parse if word.start == quotes[0][0])
    before, after = parse[:opening], parse[opening + 4 :]
    if any(word.text[0].isalnum() for word in before):
        clause = _before_quotation(sentence, before, after)
        if clause and len(quotes) > 1 and any(w.text[0].isalnum() for w in after):
            raise CannotTurn("Other words stand between its quotations.")
        return clause
    if len(quotes) > 2 or len(quotes) == 2 and any(w.start > quotes[1][0] for w in after[:-1]):
        if _after_quotation(sentence, [w for w in after if w.start < quotes[1][0]]):
            raise CannotTurn("Its speech is broken up by more than the reporting clause.")
        return None
    clause = _after_quotation(
        sentence, after[:-1] if after[-1:] and after[-1].text == "." else after
    )
    if clause and clause.tail and len(quotes) > 1:
        raise CannotTurn("Its speech is broken up by more than the reporting clause.")
    return clause


def _before_quotation(
    sentence: Sentence, before: list[Word], after: list[Word]
) -> ReportingClause | None:
    words = _trimmed(before)
    verbs = [
        w
        for w in words[1:]
        if reporting_verb(w.lower) and (w.is_verb or w is words[-1] and not w.child("det", "amod"))
    ]
    if not verbs:
        return _opening_with_verb(sentence, words)
    verb = verbs[-1]
    rest = words[verb.index + 1 :]
    if any(w.is_verb and w.tag != "VBG" or w.lower in ("that", "if", "whether") for w in rest):
        return None
    if rest and rest[-1].tag == "IN" or any(word.text in '"“”' for word in words):
        return None
    speaker = _subject(verb)
    introduced = words[-1] is not before[-1]
    inside = sentence.text[slice(*quotations(sentence)[0])]
    if speaker is None or speaker.index > verb.index or verb.supplied and not _can_speak(speaker):
        return None
    if not introduced and (not inside[1:2].isupper() and len(inside.split()) < 3 or _names(verb)):
        return None
    lead = sentence.text[: verb.start].rstrip()
    clause = _clause(sentence, lead, verb, speaker, rest)
    if clause is None or clause.tail:
        return None
    if tail := _trimmed(after):
        if tail[0].tag not in ("CC", "VBG") and tail[0].lower not in ("as", "before", "while"):
            return None
        clause.tail = ", " + _typed(sentence, tail)
    return clause


def _opening_with_verb(sentence: Sentence, words: list[Word]) -> ReportingClause | None:
    """As in 'Said Ann, "…"'."""
    if not words or words[0].lower not in ("said", "says"):
        return None
    return _after_quotation(sentence, words)


def _names(verb: Word) -> bool:
    """With no comma, these introduce a title or a term: 'She wrote "Emma"'."""
    return reporting_verb(verb.lower) in (
        "write",
        "call",
        "begin",
        "add",
        "return",
        "suggest",
        "order",
    )


def _after_quotation(sentence: Sentence, after: list[Word]) -> ReportingClause | None:
    words = _trimmed(after)
    verb = next(
        (w for w in words if reporting_verb(w.lower) and (w.is_verb or w is words[0])), None
    )
    verb = verb or next((w for w in words[1:] if w.lower in ("said", "asked", "told")), None)
    wanting = [w for w in words if w.lower == "know" and w.neighbour(-2).lemma == "want"]
    if wanting and not verb:
        return _wanting_to_know(sentence, words, wanting[0].neighbour(-2))
    if verb is None:
        return None
    at = words.index(verb)
    if at:
        speaker = _subject(verb)
        if speaker is None or speaker not in words[:at] or words[0].tag in ("CC", "VBZ", "VBD"):
            return None
        phrase, rest = words[:at], words[at + 1 :]
    else:
        phrase = _noun_phrase(words[1:], verb)
        if not phrase:
            return None
        speaker, rest = _head(phrase), words[1 + len(phrase) :]
    lead = capitalised(_typed(sentence, phrase))
    if not at and any(word.text == "," for word in phrase):
        lead += ","
    return _clause(sentence, lead, verb, speaker, rest)


def _wanting_to_know(sentence: Sentence, words: list[Word], verb: Word) -> ReportingClause | None:
    phrase = words[: words.index(verb)]
    if not phrase or len(words) > len(phrase) + 3:
        return None
    lead, typed = capitalised(_typed(sentence, phrase)), _typed(sentence, words[len(phrase) :])
    return ReportingClause(lead, "wonder", typed, verb.tag, verb.lower == "wanted", _head(phrase))


def _clause(
    sentence: Sentence, lead: str, verb: Word, speaker: Word, rest: list[Word]
) -> ReportingClause | None:
    groups = find_groups(verb.sentence)
    above = (g for word in (verb, *verb.ancestors()) for g in groups if word in g.words + g.sharers)
    group = next(above, None)
    if group and verb in group.words and (group.form.passive or is_negated(group)):
        raise CannotTurn("Its reporting clause doesn't name anyone who said it.")
    forms = verb.forms
    past = group.tense == "past" if group else bool(forms.past)
    tag = verb.tag if verb.is_verb else "VBD" if forms.past else "VBZ" if forms.third else "VB"
    if forms.past and not forms.plain and not verb.child("aux"):
        past, tag = True, "VBD"
    reporting = reporting_verb(verb.lower) or ""
    clause = ReportingClause(lead, reporting, verb.text, tag, past, speaker)
    if rest and rest[0].lower in ("out", "back"):
        clause.typed_verb, rest = _typed(sentence, [verb, rest[0]]), rest[1:]
    rest = _take_listener(sentence, clause, rest, verb)
    if any(w.head is verb and w.dep in ("dobj", "ccomp") and not w.token.locked for w in rest):
        return None
    ends = (i for i, w in enumerate(rest) if _starts_tail(w, verb))
    cut = next(ends, len(rest))
    if manner := _trimmed(rest[:cut]):
        text = _typed(sentence, manner)
        aside = manner[0].tag == "VBG" or any(w.is_verb or w.text == "," for w in manner)
        aside = aside or manner[0].neighbour(-1).text == "," and manner[0].tag != "RB"
        clause.manner = f", {text}," if aside else f" {text}"
    if tail := _trimmed(rest[cut:]):
        if not any(
            word.is_verb and word.tag != "VBG" and word.head in (verb, word) or word is verb.head
            for word in tail
        ):
            raise CannotTurn("The words after its reporting clause would attach to the report.")
        mark = rest[cut].text if rest[cut].text in ";:" else ","
        clause.tail = f"{mark} {_typed(sentence, tail)}"
    return clause


def _starts_tail(word: Word, verb: Word) -> bool:
    if word.text in (";", ":", "—", "–"):
        return True
    if word.tag != "CC" and word.lower != "then":
        return False
    later = word.sentence[word.index :]
    joins_clause = any(w.dep == "conj" and w.head is verb for w in later) and word.head is verb
    return joins_clause or word.head.token.locked or word.lower == "then"


def _take_listener(
    sentence: Sentence, clause: ReportingClause, rest: list[Word], verb: Word
) -> list[Word]:
    """Fill in the listener, and give the other words."""
    start = next((i for i, word in enumerate(rest) if word.tag != "RB"), len(rest))
    if start == len(rest):
        return rest
    first = rest[start]
    marked = first.lower == "to" or first.lower == "of" and clause.verb in ("ask", "inquire")
    marked = marked or first.lower == "at" and clause.verb in ("shout", "yell", "scream", "roar")
    if not marked and (start or clause.verb not in TAKE_LISTENER):
        return rest
    phrase = _noun_phrase(rest[start + marked :], first if marked else verb)
    if not phrase or _head(phrase).entity in ("DATE", "TIME"):
        return rest
    clause.listener, clause.listener_text = _head(phrase), _typed(sentence, phrase)
    clause.listener_text += "," * any(word.text == "," for word in phrase)
    clause.preposition = first.text if marked else ""
    return rest[:start] + rest[start + marked + len(phrase) :]


def _noun_phrase(words: list[Word], governor: Word) -> list[Word]:
    """The one that `words` start with."""
    if (
        not words
        or words[0].tag[:2] not in ("NN", "PR", "DT", "JJ", "CD")
        and words[0].text.islower()
    ):
        return []
    head = words[0]
    if head.tag == "PRP" and not head.child("conj"):
        return [head]
    while head.head is not governor and head.head in words and head.head is not head:
        if head.is_nominal and head.head.is_verb:
            break
        head = head.head
    last = phrase_words(head)[-1]
    for child in head.children:
        is_action = child.dep in ("acl", "advcl") and child.tag == "VBG" or child.dep == "advmod"
        is_action = is_action or child.dep == "prep" and child.lower in ("to", "with")
        if child.index > head.index and is_action:
            last = child.edge(0).neighbour(-1)
            break
    return _trimmed([word for word in words if word.index <= max(last.index, head.index)])


def _head(phrase: list[Word]) -> Word:
    return next((w for w in phrase if w.head not in phrase or w.head is w), phrase[-1])


def _subject(verb: Word) -> Word | None:
    for word in (verb, *verb.ancestors()):
        subjects = [w for w in word.children_with(*SUBJECTS) if not w.token.locked]
        if subjects:
            subject = subjects[-1]
            return word.head if subject.lower == "who" and word.dep == "relcl" else subject
        if word.dep == "acl":
            return word.head
    before = verb.neighbour(-1)
    return before if before.is_nominal and before.index < verb.index else None


def _can_speak(noun: Word) -> bool:
    """Unlike "Title" or "Error" before a colon."""
    if is_person(noun) or noun_pronoun(noun.lower) or name_pronoun(noun.text):
        return True
    return noun.text.istitle() and not any(readings(noun.lower)) and noun.tag == "NNP"


def _trimmed(words: list[Word]) -> list[Word]:
    """Without the punctuation at either end."""
    kept = [i for i, word in enumerate(words) if word.text[0].isalnum() or word.text in "()"]
    return list(words[kept[0] : kept[-1] + 1]) if kept else []


def _typed(sentence: Sentence, words: list[Word]) -> str:
    return sentence.text[words[0].start : words[-1].end]
