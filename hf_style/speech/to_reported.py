"""Turn a quotation and its reporting clause into reported speech."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from hf_style.core.sentence import Document, Sentence
from hf_style.english.gender import Referent, is_thing, referent_of
from hf_style.english.grammar.agreement import Person
from hf_style.english.grammar.clauses import find_clauses, is_command
from hf_style.english.grammar.parsing import QUOTES
from hf_style.english.grammar.verb_group import VerbGroup
from hf_style.english.inflection import inflect, present_participle
from hf_style.english.noun_phrases import keeps_capital
from hf_style.english.pronouns import FORMS, PronounEdits, case_of, governed_by, pronoun_of
from hf_style.english.tokens import Parse, Word
from hf_style.speech.doubts import GUESS, UNSAFE, CannotTurn, Doubts
from hf_style.speech.questions import inverted_subject, write_as_statement
from hf_style.speech.reporting_clause import ReportingClause, quotations
from hf_style.speech.tenses import backshifted, write_form
from hf_style.speech.time_words import distanced
from hf_style.speech.utterances import Mood, Utterance, find_utterances
from hf_style.speech.vocabulary import (
    ASKING,
    COMMANDING,
    MANNERS,
    ROLES,
    SPLIT,
    STATING,
    TAKE_LISTENER,
    TURN_TAKING,
)
from hf_style.speech.wording import tidy, wording
from hf_style.text.sentences import split_sentences
from hf_style.text.spans import blank_out
from hf_style.text.spelling import word_set

MAX_UTTERANCES = 3
MAX_PAUSES = 2  # commas and the like, in speech of several sentences
MAX_MANNER_WORDS = 12
MIN_STORY_SENTENCES = 8  # of narration
_DIALECT = word_set("ai thou thee thy thine ye yer ya 'em tha ter o' yo")
_CLIPPED = re.compile(r"[a-rt-z]['’](?!\w)")  # "goin'", "an'"
# After "You", these are as likely an order as a statement.
_ORDERS = word_set(
    "go come get take try wait sit stay shut keep listen mind tell be leave stop let run give put"
)


def spoken_sentences(sentence: Sentence) -> list[Sentence]:
    """What was said, as sentences of their own."""
    text, spoken, last_end = sentence.text, "", 0
    for start, end in quotations(sentence):
        piece = text[start + 1 : end - 1].strip()
        stop = text[end : end + 1]
        if stop and stop in "?!,." and piece[-1:].isalnum():
            piece += stop  # it was typed outside the marks
        if spoken.endswith(","):
            mark = text[last_end:start].rstrip()[-1:]
            spoken = spoken[:-1] + (mark if mark in (";", ":", ".") else "," + SPLIT)
        spoken, last_end = f"{spoken} {piece}".lstrip(), end
    found = split_sentences(spoken.rstrip(","), whole_speech=True)
    return [replace(s, british=sentence.british, apostrophe=sentence.apostrophe) for s in found]


@dataclass
class _Scene:
    """Who speaks to whom, as the report's narrator would put it."""

    sentence: Sentence
    clause: ReportingClause
    speaker: Referent
    listener: Referent | None
    doubts: Doubts


def report(
    sentence: Sentence,
    clause: ReportingClause,
    spoken: list[tuple[Sentence, Parse]],
    pronouns: str | None,
    doubts: Doubts,
) -> str | None:
    """None if what was said is only an exclamation or a phrase."""
    utterances: list[Utterance] = []
    listener = referent_of(clause.listener, sentence) if clause.listener else None
    for said, parse in spoken:
        found, addressee = find_utterances(said, parse)
        utterances += found
        if addressee and any(u.mood is not Mood.EXCLAMATION for u in found):
            listener = _address(clause, said, addressee, sentence) or listener
    if all(utterance.mood is Mood.EXCLAMATION for utterance in utterances):
        return None
    _check_reportable(clause, utterances)
    speaker = referent_of(clause.speaker, sentence, pronouns)
    if clause.listener and clause.listener.lower.endswith("self"):
        listener = speaker
    scene = _Scene(sentence, clause, speaker, listener, doubts)
    text, previous, before = clause.lead, None, ""
    for number, utterance in enumerate(utterances, 1):
        mood, words = _reported(utterance, scene)
        verb = _verb_phrase(scene, mood, utterance.polite, first=previous is None)
        if previous is None:
            text += f" {verb}{clause.manner} {words}"
        else:
            listed = number < len(utterances) and utterance.joiner == "and"
            comma = "," * (", " in words or ", " in before)
            joiner = ", " if listed else f"{comma} {utterance.joiner} "
            text += joiner + (words if mood is previous else f"{verb} {words}")
        previous, before = mood, words
    stop = "" if text.endswith(".") and not clause.tail else "."
    return tidy((text + clause.tail + stop).replace(SPLIT, ""))


def _address(
    clause: ReportingClause, said: Sentence, words: list[Word], sentence: Sentence
) -> Referent | None:
    """Make the listener of someone who is called by name: "Tom, come here"."""
    words = words[1:] if words[0].lower in ("dear", "dearest") else words
    typed = said.text[words[0].start : words[-1].end]
    if clause.listener_text:
        if words[-1].text in clause.listener_text:
            return None
        raise CannotTurn(f'A report has no place for "{typed}", as it names the listener already.')
    if len(words) == 1 and words[0].lower in ROLES:
        typed = f"the {words[0].lower}"
    elif words[0].lower in ("everyone", "everybody"):
        typed = words[0].lower
    elif not all(word.text[0].isupper() for word in words) or words[0].lower == "my":
        raise CannotTurn(f'A report has no place for the form of address "{typed}".')
    clause.listener_text, clause.preposition = typed, "to"
    return referent_of(words[-1], sentence)


def _check_reportable(clause: ReportingClause, utterances: list[Utterance]) -> None:
    if clause.verb in MANNERS:
        raise CannotTurn(f'"{clause.typed_verb}" can introduce a quotation, but not a report.')
    if len(clause.manner.split()) > MAX_MANNER_WORDS:
        raise CannotTurn("Too many words would stand between the reporting verb and the report.")
    if len(utterances) > MAX_UTTERANCES:
        raise CannotTurn("The speech is too long to report in one sentence.")
    said = [[word.lower for word in utterance.words] for utterance in utterances]
    if any(words == following for words, following in pairwise(said)):
        raise CannotTurn("The speech repeats itself.")
    marks = sum(word.text in (",", ";", ":", "—", "--") for u in utterances for word in u.words)
    mixed = len({utterance.mood for utterance in utterances}) > 1
    if len(utterances) > 1 and marks + 2 * (len(utterances) - 2) + mixed > MAX_PAUSES:
        raise CannotTurn("The speech has too many clauses to report in one sentence.")
    for utterance in utterances:
        words = utterance.words
        stray = any(w.dep in ("intj", "parataxis") and w is not utterance.verb for w in words)
        if (
            stray
            or any(
                w.tag == "CC" and after.index > w.index + 1 and after.text == ","
                for w, after in pairwise(words)
            )
            or words[-1].tag == "CC"
        ):
            raise CannotTurn("The speech has an aside that a report has no place for.")
        if utterance.mood is Mood.EXCLAMATION:
            raise CannotTurn("Part of the speech is an exclamation or a phrase with no verb.")
        broken = utterance.sentence.text.rstrip(QUOTES).endswith(("—", "-", "…", "...", "–"))
        if broken or any(
            word.text in ("!", "?", "…", "...") for word in words if not word.token.locked
        ):
            raise CannotTurn("The speech breaks off.")
        if any(w.text == "—" and w.neighbour(2).text == "—" for w in words):
            raise CannotTurn("The speech breaks off.")
        if _is_dialect(utterance):
            raise CannotTurn("The speech is in a dialect that a report would not keep.")


def _is_dialect(utterance: Utterance) -> bool:
    words = [word for word in utterance.words if not word.token.locked]
    text = utterance.sentence.text[utterance.words[0].start : utterance.words[-1].end + 1]
    clipped = not utterance.sentence.speech and _CLIPPED.search(text)
    disagrees = any(
        g.disagrees and g.finite.lower != "were" and g.subject and g.subject.tag == "PRP"
        for g in utterance.groups
    )
    return bool(clipped) or disagrees or any(word.lower in _DIALECT for word in words)


def _verb_phrase(scene: _Scene, mood: Mood, polite: bool, *, first: bool) -> str:
    """The reporting verb with its listener."""
    clause = scene.clause
    verb, listener = clause.verb, clause.listener_text
    if not first and scene.listener:
        listener = FORMS[scene.listener.pronoun].object
    if mood is Mood.QUESTION:
        new = verb if verb in ASKING else "ask"
    elif mood is Mood.COMMAND:
        keeps = verb in COMMANDING and not (verb == "tell" and polite)
        new = verb if keeps else "ask" if polite else "tell"
    elif mood is Mood.SUGGESTION:
        new = "suggest"
    else:
        new = verb if verb in STATING and first else "say"
        new = "tell" if new == "say" and listener and listener[-4:] != "self" else new
        if first and verb not in STATING | TURN_TAKING:
            raise CannotTurn(f'A statement can\'t follow "{clause.typed_verb}" in a report.')
    needs_listener = mood is Mood.COMMAND or new in ("tell", "assure", "inform", "remind")
    if not listener and needs_listener:
        listener = FORMS[_unnamed_listener(scene)].object
    written = clause.typed_verb if new == verb and first else inflect(new, clause.tag)
    written += " to know" * (new == "demand")
    if not listener or not first and mood is not Mood.COMMAND and new != "tell":
        return written
    if new == "demand":
        return f"{inflect('ask', clause.tag)} {listener}"
    preposition = "" if new in TAKE_LISTENER else "of" if new in ASKING else clause.preposition
    return " ".join(filter(None, (written, preposition, listener)))


def _unnamed_listener(scene: _Scene) -> str:
    """The narrator, where there can be one."""
    if scene.speaker.pronoun in ("i", "we"):
        scene.doubts.add(UNSAFE, "The text doesn't say who was spoken to.")
        return "you"
    stories = scene.sentence.document.fact(_narrated_persons)
    if stories == "third":
        scene.doubts.add(UNSAFE, "The text doesn't say who was spoken to.")
    elif stories == "first":
        scene.doubts.add(GUESS, "That the narrator was spoken to is a guess.")
    return "i"


def _narrated_persons(document: Document) -> str | None:
    """ "first" or "third" for a story. None for a few sentences, or a list of quotations."""
    plain = [s.text for s in document.sentences if not s.speech and len(s.text) > 30]
    if len(plain) < max(MIN_STORY_SENTENCES, len(document.sentences) / 5):
        return None
    narration = (blank_out(s.text, s.speech) for s in document.sentences)
    first = sum(bool(re.search(r"\b(?:I|me|my)\b", text)) for text in narration)
    return "first" if first > len(plain) / 20 else "third"


def _reported(utterance: Utterance, scene: _Scene) -> tuple[Mood, str]:
    """What follows the reporting verb: "that she was late", "if I knew", "to go"."""
    edits = PronounEdits(utterance.sentence)
    words, mood = list(utterance.words), utterance.mood
    group = utterance.group
    if mood is Mood.QUESTION and group and _is_request(utterance, group):
        mood = Mood.COMMAND
    fronted: list[Word] = []
    if mood is not Mood.STATEMENT:
        fronted, words = _split_fronted(words, group.finite if group else utterance.verb)
    opening, words = _opening(utterance, mood, words, scene, edits)
    words = [word for word in words if not _is_spare_comma(word, utterance.sentence)]
    _shift(utterance, mood, fronted + words, scene, edits)
    said = wording(words, edits)
    if fronted:
        said += " " + _lower_first(wording(fronted, edits), fronted[0], scene)
    return mood, f"{opening} {_lower_first(said, words[0], scene)}".lstrip()


def _lower_first(text: str, first: Word, scene: _Scene) -> str:
    if not text.startswith(first.text) and not first.is_verb or first.lower == "i":
        return text  # it was rewritten, in the right case
    if keeps_capital(first, scene.sentence) or text.startswith(("I ", "I'", "I’")):
        return text
    return (
        text[0].lower() + text[1:] if text.startswith(first.text[:2]) or not first.is_verb else text
    )


def _is_request(utterance: Utterance, group: VerbGroup) -> bool:
    """ "Could you please…?" """
    asks_you = group.subject is not None and group.subject.lower == "you" and group.inverted
    willing = group.lemma in ("can", "will") and group.verb not in ("mind", "like")
    return utterance.polite and asks_you and willing and group.following is not None


def _split_fronted(words: list[Word], verb: Word) -> tuple[list[Word], list[Word]]:
    """What stands before a question or a command goes after it in the report."""
    commas = [i for i, w in enumerate(words) if w.text == "," and w.index < verb.index]
    asking = words[0].tag[0] == "W" and words[0].head.dep != "advcl"
    if not commas or asking:
        return [], words
    if words[0].tag not in ("IN", "WRB", "NN") and words[0].lower not in ("next", "first", "this"):
        raise CannotTurn(f'A report has no place for the opening "{words[0].text}".')
    return words[: commas[-1]], words[commas[-1] + 1 :]


def _opening(
    utterance: Utterance, mood: Mood, words: list[Word], scene: _Scene, edits: PronounEdits
) -> tuple[str, list[Word]]:
    """The words that introduce the report, and those of the speech that follow them."""
    verb = utterance.verb
    if mood is Mood.STATEMENT:
        bare = verb.lower in _ORDERS and verb.neighbour(-1).lower in ("you", "just")
        habit = any(word.lower in ("every", "always", "when", "too", "if") for word in words)
        if bare and words[0].lower == "you" and not habit:
            scene.doubts.add(UNSAFE, "The speech may be a statement or an order.")
        return "that", words
    if mood is Mood.QUESTION:
        group = utterance.group
        leading = [word for word in words[:3] if group and word.index < group.finite.index]
        asks_what = any(word.tag[0] == "W" for word in leading[:2]) or words[0].tag[0] == "W"
        plain_order = not asks_what and group and not group.inverted
        if plain_order and any(
            w.text in ";:—"
            or w.lower in ("what", "why", "how")
            and w.neighbour(-1).tag in ("CC", ",")
            for w in words
        ):
            raise CannotTurn("The speech runs a statement and a question together.")
        if plain_order and len(utterance.groups) > 1:
            scene.doubts.add(GUESS, "It has a question mark, but the order of a statement.")
        return "" if asks_what else "if", words
    if mood is Mood.SUGGESTION:
        rest = words[words.index(verb) + 2 :]
        if not rest or rest[0].tag not in ("VB", "VBP", "NN") and rest[0].lower != "not":
            raise CannotTurn("The suggestion has no verb to report.")
        if rest[0].lower == "not" or rest[0].child("conj") or scene.clause.listener_text:
            return f"that {FORMS[_group_of(scene)].subject} should", rest
        edits.write(rest[0], present_participle(rest[0].lower, utterance.sentence.british))
        return "", rest
    at = words.index(verb)
    kept = [w for w in words[:at] if w.tag == "RB" and w.lower not in ("n't", "not", "never")]
    negative = next((w.norm for w in words[:at] if w.norm in ("not", "never")), "")
    dropped = ("do", "n't", "not", "never", "you", "can", "could", "will", "would")
    if any(word not in kept and word.lower not in dropped for word in words[:at]):
        raise CannotTurn("Words stand before the command that a report has no place for.")
    for word in words[at + 1 :]:  # "Sit down and don't move"
        after = word.neighbour(1)
        if word.lower == "do" and after.norm == "not" and is_command(word.head):
            edits.write(word, "not to", after)
    return f"{negative} to".lstrip(), kept + words[at:]


def _is_spare_comma(word: Word, sentence: Sentence) -> bool:
    """The comma of '"The trouble," she said, "is…"', which only made way for "she said"."""
    if word.text != "," or sentence.text[word.end : word.end + 1] != SPLIT:
        return False
    before, after = word.neighbour(-1), word.neighbour(1)
    if after.tag in ("CC", "VBG") or after.lower in ("which", "who", "for", "so", "though"):
        return False
    clause_ends = any(
        w.dep in ("advcl", "parataxis") and w.edge(-1).index in (before.index, word.index)
        for w in word.sentence
    )
    paired = any(w.text == "," for w in word.sentence[: word.index]) and after.is_verb
    return not (
        clause_ends
        or paired
        or after.head.dep == "appos"
        or before.index == 0
        and before.tag == "RB"
    )


def _group_of(scene: _Scene) -> str:
    """What "we" becomes."""
    return {"i": "we", "we": "we", "you": "you"}.get(scene.speaker.pronoun, "they")


def _shift(
    utterance: Utterance, mood: Mood, words: list[Word], scene: _Scene, edits: PronounEdits
) -> None:
    """Change the pronouns, the verbs and the time words to the report's point of view."""
    groups = [group for group in utterance.groups if group.finite in words]
    persons = _shift_pronouns(words, utterance.all_groups, scene, edits)
    for clause in find_clauses(utterance.all_groups):
        group = clause.group
        if group not in groups or mood is Mood.COMMAND and group.subject is None:
            continue
        form = backshifted(clause) if scene.clause.past else group.form
        person = persons.get(group, group.person)
        scene.doubts.rely_on(group.words[-1:] if len(group.words) == 1 else ())
        is_main = group is utterance.group or group.main.dep == "conj"
        subject = inverted_subject(group) if mood is Mood.QUESTION and is_main else []
        if mood is Mood.QUESTION and group is utterance.group:
            _check_question(group, subject, words)
        if subject and (group is utterance.group or group.inverted):
            needs_more = words[0].tag[0] != "W" or words[0].lower == "why"
            if needs_more and subject[-1] is words[-1] and len(subject) > 1 and group.lemma == "be":
                raise CannotTurn("It isn't clear where the question's subject ends.")
            scene.doubts.rely_on([group.main, subject[-1]])
            write_as_statement(group, subject, form, person, edits)
            if group is not utterance.group and group.finite.neighbour(-1).tag == "CC":
                edits.insert_after(group.finite.neighbour(-1), "if")
            continue
        if _is_fronted(group, mood):
            raise CannotTurn("Its words are in an order that a report would not keep.")
        write_form(group, form, person, edits)
    _check_verbs(utterance, mood, words, scene)
    if scene.clause.past:
        for first, last, new in distanced(words):
            edits.write(first, new, last)


def _check_question(group: VerbGroup, subject: list[Word], words: list[Word]) -> None:
    """`subject` is the one that was found after the operator, if any."""
    asks_adverb = words[0].lower in ("where", "when", "why")
    if subject:
        plausible = subject[-1] in words and not (asks_adverb and group.finite.lower == "'d")
    else:
        has_subject_after = group.lemma == "have" and group.finite.neighbour(1).tag in (
            "NNP",
            "PRP",
        )
        plausible = not (asks_adverb or has_subject_after)
    if not plausible:
        raise CannotTurn("The order of the question's words isn't clear.")


def _is_fronted(group: VerbGroup, mood: Mood) -> bool:
    """As in "Here comes the bus" and "Never have I seen it"."""
    subject = group.subject
    if subject is None or not group.inverted or subject.dep == "attr":
        return False
    return subject.tag == "PRP" or subject.dep != "expl" and mood is not Mood.QUESTION


def _check_verbs(utterance: Utterance, mood: Mood, words: list[Word], scene: _Scene) -> None:
    """A verb outside every group would keep its tense and its place."""
    used = {word for group in utterance.all_groups for word in (*group.words, *group.sharers)}
    for word in words:
        if word in used or word.token.locked or word.lower in ("need", "dare"):
            continue
        if mood is not Mood.COMMAND:
            joined = word.dep in ("conj", "parataxis", "dep") and word.head in used
            if joined and word.tag == "VB" and is_command(word):
                raise CannotTurn("The speech runs a statement and a command together.")
        if (
            scene.clause.past
            and word.tag != "VB"
            and (odds := word.odds.present + word.odds.past) > 0.2
        ):
            scene.doubts.add(1 - odds, f'"{word.text}" may be a verb whose tense should change.')


def _shift_pronouns(
    words: list[Word], groups: list[VerbGroup], scene: _Scene, edits: PronounEdits
) -> dict[VerbGroup, Person]:
    """Gives the new person of each verb whose subject changed."""
    persons: dict[VerbGroup, Person] = {}
    written = set()
    for word in words:
        key = pronoun_of(word)
        if key not in ("i", "we", "you"):
            continue
        new = _new_pronoun(word, key, words, scene)
        forms = FORMS[new]
        written.add(new)
        case = case_of(word, groups)
        text = getattr(forms, case)
        if new == key and case == "reflexive":
            text = word.lower
        edits.write(word, text)
        persons |= dict.fromkeys(governed_by(word, groups), forms.person)
    others = {pronoun_of(word) for word in words} & written & {"he", "she"}
    for pronoun in others:
        scene.doubts.add(GUESS, f'"{pronoun}" now stands for two people.')
    return persons


def _new_pronoun(word: Word, key: str, words: list[Word], scene: _Scene) -> str:
    if key == "we":
        return _group_of(scene)
    if key == "i":
        if is_thing(scene.clause.speaker):
            scene.doubts.add(UNSAFE, 'The text doesn\'t say who "I" is.')
        _doubt_referent(scene.speaker, scene)
        return scene.speaker.pronoun
    several = any(
        w.lower == "yourselves"
        or w.lower == "you"
        and w.neighbour(1).lower in ("all", "both", "two")
        for w in words
    )
    if scene.listener:
        _doubt_referent(scene.listener, scene)
        if scene.listener.pronoun == scene.speaker.pronoun and any(
            pronoun_of(w) == "i" for w in words
        ):
            scene.doubts.add(GUESS, f'"{scene.speaker.pronoun}" now stands for two people.')
        new = scene.listener.pronoun
    else:
        new = _unnamed_listener(scene)
    return {"i": "we", "he": "they", "she": "they"}.get(new, new) if several else new


def _doubt_referent(referent: Referent, scene: _Scene) -> None:
    """A story's character has pronouns, so "they" for want of them would likely be wrong."""
    in_story = scene.sentence.document.fact(_narrated_persons)
    scene.doubts.add(UNSAFE if referent.pronoun == "they" and in_story else GUESS, referent.doubt)
