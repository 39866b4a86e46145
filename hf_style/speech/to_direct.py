"""Turn reported speech into a quotation with its reporting clause."""

from dataclasses import dataclass

from hf_style.core.sentence import Document, Sentence
from hf_style.english.gender import is_thing, name_pronoun, noun_pronoun, referent_of
from hf_style.english.grammar.agreement import Person
from hf_style.english.grammar.clauses import find_clauses
from hf_style.english.grammar.groups import find_groups
from hf_style.english.grammar.parsing import utterances
from hf_style.english.grammar.verb_group import VerbGroup
from hf_style.english.grammar.word_order import is_negated
from hf_style.english.inflection import inflect
from hf_style.english.noun_phrases import capitalised, is_organisation, is_person, phrase_words
from hf_style.english.pronouns import FORMS, PronounEdits, case_of, governed_by, pronoun_of
from hf_style.english.tokens import Parse, Word
from hf_style.speech.doubts import GUESS, UNSAFE, CannotTurn, Doubts
from hf_style.speech.questions import write_as_question
from hf_style.speech.tenses import brought_forward, write_form
from hf_style.speech.time_words import brought_near
from hf_style.speech.utterances import Mood, group_of
from hf_style.speech.vocabulary import ASKING, COMMANDING, STATING
from hf_style.speech.wording import tidy, wording
from hf_style.text.spelling import word_set

# What these introduce needn't have been put in words.
_NOT_SPOKEN = word_set(
    "think note observe suggest agree conclude reflect recall urge advise report invite"
)

MAX_SIMPLE_PASTS = 2  # each may stand for a present or a past
_FACULTIES = word_set(
    "instinct sense experience reason conscience heart look face eyes logic history"
)


@dataclass
class Report:
    """A reporting verb, and the words of the clause or the infinitive that it reports."""

    group: VerbGroup
    verb: Word
    listener: Word | None
    said: Word  # the head of what is reported
    words: list[Word]
    mood: Mood
    groups: list[VerbGroup]  # of the whole sentence


def find_report(parse: Parse) -> Report | None:
    if not parse or parse[-1].text == "?":
        return None
    groups = find_groups(parse)
    for group in groups:
        verb = group.main
        is_main = verb.dep == "ROOT" or verb.dep == "conj" and verb.head.dep == "ROOT"
        plain = not (group.is_modal or is_negated(group) or group.form.passive or verb.child("neg"))
        if is_main and plain and _speaks(group.subject) and (report := _report(group, groups)):
            return report
    return None


def _speaks(subject: Word | None) -> bool:
    """Unlike "instinct" in "His instinct told him to run"."""
    if subject is None or subject.lower in (
        "it",
        "this",
        "that",
        "which",
        "something",
        "nothing",
        "one",
        "nobody",
    ):
        return False
    owned = subject.child("poss") and subject.tag == "NN" or subject.lower in _FACULTIES
    return (
        not owned
        or is_person(subject)
        or is_organisation(subject)
        or bool(noun_pronoun(subject.lower))
        or is_thing(subject)
    )


def _report(group: VerbGroup, groups: list[VerbGroup]) -> Report | None:
    verb, lemma = group.main, group.verb
    if lemma == "want" and (know := verb.child("xcomp")) and know.lower == "know":
        verb, lemma = know, "wonder"
    later = [word for word in verb.children if word.index > verb.index]
    said = next((word for word in later if word.dep in ("ccomp", "xcomp")), None)
    said = said or next((w for w in later if w.dep == "advcl" and lemma in ASKING), None)
    if said is None or not said.is_verb:
        return None
    words = phrase_words(said)
    to = next((word for word in later if word.lower == "to" and word.child("pobj")), None)
    listener = to.child("pobj") if to else verb.child("dobj", "dative")
    opener = words[0]
    if opener.index <= verb.index:
        return None
    if group_of(said, groups):
        asks = opener.lower in ("if", "whether") or any(
            w.tag[0] == "W" for w in words[:2] if w.dep != "nsubj" or w is opener
        )
        if asks and lemma in ASKING:
            mood = Mood.QUESTION
        elif not asks and lemma in STATING - _NOT_SPOKEN and opener.lower not in ("as", "so"):
            mood = Mood.STATEMENT
        else:
            return None
    elif lemma in COMMANDING - {"invite"} and any(
        aux.tag == "TO" for aux in said.children_with("aux")
    ):
        if subject := said.child("nsubj"):
            listener, words = subject, words[len(phrase_words(subject)) :]
        if listener is None or words[0].tag[0] == "W":
            return None
        mood = Mood.COMMAND
    else:
        return None
    between = verb.sentence[verb.index + 1 : words[0].index + 1]
    if (
        any(word.text in (",", ":") for word in between)
        and words[0].lower != "that"
        or verb.neighbour(1).text == ","
    ):
        return None  # 'He says, I am late' is a quotation without its marks
    if listener and (listener.index > words[0].index or listener.tag == "DT"):
        return None
    inner, before = group_of(said, groups), words[0].neighbour(-1)
    apart = mood is Mood.QUESTION and (
        before.text == "," or inner and inner.following and inner.inverted
    )
    if (
        apart
        or lemma == "tell"
        and not listener
        or any(w.token.locked and w.text == '"' for w in verb.sentence[: verb.index])
    ):
        return None
    return Report(group, verb, listener, said, words, mood, groups)


def quote(sentence: Sentence, report: Report, pronouns: str | None, doubts: Doubts) -> str:
    parse, words = report.verb.sentence, report.words
    if any(start >= words[0].start for start, _ in sentence.speech):
        raise CannotTurn("Some of its words are quoted already, so the rest can't be verbatim.")
    tail = parse[words[-1].index + 1 : -1]
    while tail and tail[0].text == ",":
        tail.pop(0)
    if tail and not _is_narration(tail, report):
        raise CannotTurn("It isn't clear where the speech ends.")
    _doubt_extent(sentence, report, doubts)
    edits = PronounEdits(sentence)
    persons = _shift_pronouns(sentence, report, pronouns, edits, doubts)
    said = _spoken(report, persons, edits, doubts)
    opening, closing = tuple(sentence.document.fact(_quotation_marks))
    stop = "?" if report.mood is Mood.QUESTION else "," if tail else "."
    stop = "" if said.endswith(".") and stop == "." else stop
    ending = f" {sentence.text[tail[0].start :]}" if tail else sentence.text[parse[-1].end :]
    return tidy(f"{_lead(sentence, report)}, {opening}{said}{stop}{closing}{ending}")


def _doubt_extent(sentence: Sentence, report: Report, doubts: Doubts) -> None:
    """In running prose, the narrator often takes over after a comma, with nothing to show it."""
    confidence = GUESS if sentence.alone else UNSAFE
    for word in report.words:
        after = word.neighbour(1)
        joins_clause = (
            after.tag == "CC" and after.head.is_verb and after.neighbour(1).lower != "that"
        )
        if word.text in (",", ";") and (joins_clause or after.tag == "VBG" or after.lower == "so"):
            doubts.add(confidence, "It isn't clear where the speech ends.")
    pasts = [g for g in report.groups if g.finite in report.words and g.tense == "past"]
    if len([g for g in pasts if not (g.is_modal or g.first or g.form.perfect)]) > MAX_SIMPLE_PASTS:
        doubts.add(confidence, "It isn't clear which of its past tenses were the speaker's own.")


def _is_narration(tail: list[Word], report: Report) -> bool:
    """Whether the words after the report tell what else the speaker did."""
    if tail[0].tag == "VBG":
        return tail[0].head is report.verb
    shared = [g for g in report.groups if g.finite in tail and g.main.head is report.verb]
    joined = tail[0].tag == "CC" and tail[0].head is report.verb
    return joined and bool(shared) and all(group.first for group in shared)


def _quotation_marks(document: Document) -> str:
    """The pair that the text uses."""
    marks = (s.text[start] for s in document.sentences for start, _ in utterances(s))
    pairs = {"“": "“”", "‘": "‘’", "'": "''", '"': '""'}
    usual = "“”" if document.sentences and document.sentences[0].apostrophe == "’" else '""'
    return next((pairs[mark] for mark in marks if mark in pairs), usual)


def _lead(sentence: Sentence, report: Report) -> str:
    verb, edits = report.verb, PronounEdits(sentence)
    requests = report.mood is Mood.COMMAND and verb.lemma == "ask"
    if report.listener and (verb.lemma == "tell" or requests):
        edits.replace(verb, f"{inflect('say', verb.tag)} to")
    words = verb.sentence[: report.words[0].index]
    return wording(words, edits).rstrip(",:")


def _spoken(
    report: Report, persons: dict[VerbGroup, Person], edits: PronounEdits, doubts: Doubts
) -> str:
    words, past = list(report.words), report.group.tense == "past"
    # A report with a present tense in it kept the speaker's own tenses.
    kept = any(
        g.tense == "present"
        and not g.is_modal
        and g.finite in words
        and g.finite.tag != "VB"
        and not g.doubt
        for g in report.groups
    )
    times = list(brought_near(words[1:] if words[0].dep == "mark" else words)) if past else []
    for first, last, new in times:
        edits.write(first, new, last)
    main, operator = group_of(report.said, report.groups), ""
    subject = main.subject if main else None
    start = subject.edge(0) if subject else words[0]
    inverts = report.mood is Mood.QUESTION and start.tag[0] != "W" and start is not words[0]
    for clause in find_clauses(report.groups):
        group = clause.group
        if group.finite not in words:
            continue
        form = (
            brought_forward(clause, [(w, new) for w, _, new in times], not edits.sentence.alone)
            if past and not kept
            else group.form
        )
        if past and not kept and form == group.form and form.tense == "past" and not form.modal:
            doubts.add(GUESS, f'That the speaker put "{group.main.text}" in the past is a guess.')
        person = persons.get(group, group.person)
        doubts.rely_on(group.words[-1:] if len(group.words) == 1 else ())
        if inverts and group is main:
            (operator,) = write_as_question(group, form, person, edits)
        elif inverts and group.main.dep == "conj" and group.main.head is report.said:
            raise CannotTurn("It reports more than one question.")
        else:
            write_form(group, form, person, edits)
    if report.mood is Mood.COMMAND:
        return _command(report, words, edits)
    introducers = ("if", "whether") if report.mood is Mood.QUESTION else ("that",)
    if words[0].lower in introducers and (words[0].dep == "mark" or inverts):
        words = words[1 + (words[1].text == ",") :]
    if inverts:
        if start not in words:
            raise CannotTurn("The question's subject can't be found.")
        at = words.index(start)
        asking = wording(words[:at], edits) if at else ""
        return capitalised(f"{asking} {operator} {wording(words[at:], edits)}".strip())
    return ". ".join(capitalised(wording(part, edits)) for part in _statements(words, report.said))


def _statements(words: list[Word], said: Word) -> list[list[Word]]:
    """Each "and that" starts a sentence."""
    parts: list[list[Word]] = [[]]
    for word in words:
        if (
            word.lower == "that"
            and word.dep == "mark"
            and word.head.dep == "conj"
            and said in word.ancestors()
            and word.head.head.dep in ("ccomp", "conj")
            and (word.head.head is said or word.head.head.head is said)
        ):
            if parts[-1][-1].lower == "and":
                parts[-1] = parts[-1][: -2 if parts[-1][-2].text == "," else -1]
                parts.append([])
        else:
            parts[-1].append(word)
    return parts


def _command(report: Report, words: list[Word], edits: PronounEdits) -> str:
    verbs = [report.said, *report.said.children_with("conj")]
    negative = f"don{edits.sentence.apostrophe}t"
    markers = [w for verb in verbs for w in verb.children_with("aux") if w.tag == "TO"]
    for word in words:
        if word.lower == "not" and (word.neighbour(1) in markers or word.neighbour(-1) in markers):
            edits.write(word, negative)
    said = wording([word for word in words if word not in markers], edits)
    polite = report.verb.lemma in ("ask", "beg", "request", "implore", "entreat")
    return capitalised(f"please {said}" if polite and not said.startswith("please") else said)


def _shift_pronouns(
    sentence: Sentence, report: Report, pronouns: str | None, edits: PronounEdits, doubts: Doubts
) -> dict[VerbGroup, Person]:
    """Gives the new person of each verb whose subject changed."""
    assert report.group.subject
    speaker = _pronoun_for(report.group.subject, sentence, report, pronouns, doubts)
    listener = report.listener and referent_of(report.listener, sentence).pronoun
    if report.listener and report.listener.lower.endswith("self"):
        listener = None
    if report.listener and listener == "they" and referent_of(report.listener, sentence).doubt:
        used = (pronoun_of(word) for word in report.words)
        listener = next((key for key in used if key in ("he", "she") and key != speaker), listener)
    persons: dict[VerbGroup, Person] = {}
    for word in report.words:
        key = pronoun_of(word)
        if key is None or key == "it" or _has_nearer_referent(word, key, report):
            continue
        new: str | None
        if key == speaker == listener:
            sure = UNSAFE if report.mood is Mood.STATEMENT and word.head.child("aux") else GUESS
            doubts.add(sure, f'"{word.text}" may be the speaker or the listener.')
            new = _speaker_or_listener(word, report)
        elif key == speaker or key == "we" and speaker == "i":
            new = None if _is_another_person(word, key, report) else "i"
        elif key == listener or key in ("i", "we") and listener in (None, "i", "we"):
            new = None if _is_another_person(word, key, report) else "you"
        else:
            new = None
            if key in ("i", "we", "you"):
                doubts.add(UNSAFE, f'The text doesn\'t show what the speaker called "{word.text}".')
        if new is None:
            continue
        if new == "i" and (key == "we" or key == "they" and pronouns != "they"):
            new = "we"
        text = getattr(FORMS[new], case_of(word, report.groups))
        edits.write(word, "yourselves" if text == "yourself" and key in ("we", "they") else text)
        persons |= dict.fromkeys(governed_by(word, report.groups), FORMS[new].person)
    return persons


def _pronoun_for(
    speaker: Word, sentence: Sentence, report: Report, pronouns: str | None, doubts: Doubts
) -> str | None:
    """Where nothing else shows the speaker's pronoun, the report's own first one does."""
    if is_thing(speaker):
        return None
    referent = referent_of(speaker, sentence, pronouns)
    used = [key for key in map(pronoun_of, report.words) if key in ("he", "she", "they")]
    if referent.doubt and referent.pronoun == "they":
        listener = report.listener and referent_of(report.listener, sentence).pronoun
        guess = next((key for key in used if key not in (listener, "they")), None)
        if guess:
            confidence = GUESS if sentence.alone else UNSAFE
            doubts.add(confidence, f'That "{guess}" is the speaker is a guess.')
        return guess
    if referent.pronoun in used:
        doubts.add(GUESS, referent.doubt)
    return referent.pronoun


def _has_nearer_referent(word: Word, key: str, report: Report) -> bool:
    """As "her" has in "She said that Mary had lost her keys"."""
    for noun in report.words:
        if noun.index < word.index and noun.dep.startswith("nsubj") and noun.tag[:2] == "NN":
            stated = noun_pronoun(noun.lower) or name_pronoun(noun.text)
            plural = noun.tag == "NNS" and noun.head in word.ancestors()
            is_object = word.lower in ("him", "them") or word.lower == "her" and word.dep != "poss"
            if (key == "they" and plural or key == stated) and not is_object:
                return True
    return False


def _is_another_person(word: Word, key: str, report: Report) -> bool:
    """As "him" is in "he had seen him"."""
    if key not in ("he", "she", "they") or case_of(word, report.groups) != "object":
        return False
    verb = word.head.head if word.dep == "pobj" else word.head
    if word.dep == "pobj" and word.head.lower in ("with", "behind", "around", "before"):
        return False
    while (
        verb.dep in ("xcomp", "acomp", "conj")
        and verb is not report.said
        and not verb.child("nsubj")
    ):
        verb = verb.head
    subject = verb.child("nsubj", "nsubjpass")
    return subject is not None and subject is not word and subject.lower == key


def _speaker_or_listener(word: Word, report: Report) -> str:
    """One tells of oneself, and asks about the listener."""
    is_object = case_of(word, report.groups) == "object"
    return "i" if (report.mood is Mood.STATEMENT) != is_object else "you"
