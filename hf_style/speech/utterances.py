"""Divide a quoted sentence into its statements, questions and commands."""

from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby

from hf_style.core.sentence import Sentence
from hf_style.english.gender import name_pronoun, noun_pronoun
from hf_style.english.grammar.clauses import is_command
from hf_style.english.grammar.groups import find_groups
from hf_style.english.grammar.subjects import PRONOUNS, SUBJECTS
from hf_style.english.grammar.verb_group import VerbGroup
from hf_style.english.grammar.word_order import is_negated
from hf_style.english.inflection import is_verb
from hf_style.english.noun_phrases import is_person
from hf_style.english.tokens import Parse, Word
from hf_style.speech.doubts import CannotTurn
from hf_style.speech.vocabulary import ADDRESS_WORDS, INTERJECTIONS, OATHS, POLITE, ROLES, SPLIT
from hf_style.text.spelling import word_set


class Mood(Enum):
    STATEMENT = auto()
    QUESTION = auto()
    COMMAND = auto()
    SUGGESTION = auto()  # "Let's go"
    EXCLAMATION = auto()  # or a greeting, or a phrase with no verb


_BREAKS = frozenset([",", ";", ":", "—", "–", "--", "!", "?", "."])
_FILLERS = frozenset(
    ["you know", "you see", "i say", "i mean", "i tell you", "look here", "excuse me"]
)
_COMMENTS = word_set(
    "think suppose hope believe guess fear expect say reckon imagine seem admit confess assure "
    "know trust swear bet dare daresay tell presume mind remember understand promise"
)
_OBJECT_OPENERS = word_set("the your my our this these those me us him them it")
_SET_PHRASES = ("do", "do not", "never mind", "come come", "how do you do")
_FAMILIAR = word_set("child friend friends guys folks everyone everybody guardian boss")
_FORMULAS = word_set("thank bless damn confound curse hang suppose fancy pardon excuse welcome beg")


@dataclass
class Utterance:
    """A main clause with its dependents. `words` may skip asides, which the report leaves out."""

    sentence: Sentence
    words: list[Word]
    verb: Word
    mood: Mood
    all_groups: list[VerbGroup]  # of the whole sentence
    polite: bool = False
    joiner: str = "and"  # to the utterance before

    @property
    def groups(self) -> list[VerbGroup]:
        return [group for group in self.all_groups if group.finite in self.words]

    @property
    def group(self) -> VerbGroup | None:
        return group_of(self.verb, self.all_groups)


def group_of(verb: Word, groups: list[VerbGroup]) -> VerbGroup | None:
    return next((group for group in groups if verb in group.words), None)


def find_utterances(sentence: Sentence, parse: Parse) -> tuple[list[Utterance], list[Word]]:
    """Also the words that name the listener. "Yes", "oh" and "sir" belong to neither."""
    groups = find_groups(parse)
    for group in groups:  # in "Is the road open?", "road" may hang on "open"
        if group.subject is None and (complement := group.main.child("acomp", "attr", "ccomp")):
            group.subject = complement.child(*SUBJECTS) if group.lemma == "be" else None
    runs = groupby(parse, lambda word: word.text in _BREAKS or word.text[0] in "!?")
    chunks = [list(words) for is_break, words in runs if not is_break]
    kept: list[list[Word]] = []
    addressee: list[Word] = []
    polite = tagged = False
    for chunk in chunks:
        said = " ".join(word.lower for word in chunk)
        at_edge = not kept or chunk is chunks[-1]
        if said in POLITE:
            polite = True
        elif said in _FILLERS and len(chunks) > 1 or _is_interjection(chunk, chunks) and at_edge:
            pass
        elif kept and _is_tag(chunk):
            tagged = True
        elif len(chunks) > 1 and _is_address(chunk):
            addressee = addressee if ADDRESS_WORDS.issuperset(said.split()) else chunk
        elif len(chunks) > 1 and _is_aside(chunk, sentence):
            raise CannotTurn(f'The aside "{_said(chunk)}" has no place in a report.')
        else:
            kept.append(chunk)
    if not kept and "?" in sentence.text:
        return [Utterance(sentence, list(parse), parse.root, Mood.EXCLAMATION, groups)], []
    utterances = _clauses(sentence, kept, groups)
    for utterance in utterances:
        _trim(utterance)
        utterance.polite |= polite
    if tagged and utterances[-1].mood is Mood.STATEMENT:
        if (main := utterances[-1].group) and is_negated(main):
            raise CannotTurn("A negative statement with a question tag has no plain report.")
        utterances[-1].mood = Mood.QUESTION
    return utterances, addressee


def _is_interjection(chunk: list[Word], chunks: list[list[Word]]) -> bool:
    if chunk[-1].lower in ("now", "then", "well", "come", "look", "listen", "why"):
        is_last = chunk is chunks[-1]
        if is_last and (chunk[-1].lower != "then" or len(chunks) == 1):
            return False
    if chunk[-1].lower == "why" and chunk[-1].neighbour(2).dep == "aux":
        return False  # '"Why," she asked, "did you go?"'
    if len(chunk) == 2 and chunk[0].lower in ("by", "good", "my") and chunk[1].lower in OATHS:
        return True
    allowed = INTERJECTIONS | {"but", "and"}
    return all(word.lower in allowed for word in chunk)


def _is_tag(chunk: list[Word]) -> bool:
    words = [word for word in chunk if word.lower not in ("n't", "not")]
    asks = chunk[-1].neighbour(1).text in "?,"
    return asks and len(words) == 2 and words[0].is_verb and words[1].lower in PRONOUNS


def _is_address(chunk: list[Word]) -> bool:
    """Whether the words name the listener: "Tom", "my dear Mrs. Grey"."""
    last = chunk[-1]
    if len(chunk) > 4 or any(w.tag[:2] not in ("NN", "JJ") and w.lower != "my" for w in chunk[:-1]):
        return False
    if last.lower in ADDRESS_WORDS - {"my", "old"} and last.dep not in SUBJECTS:
        return len(chunk) == 1 or chunk[0].lower in ADDRESS_WORDS
    named = last.tag == "NNP" and (last.entity == "PERSON" or name_pronoun(last.text))
    named = (
        named
        or last.text.istitle()
        and (last.index > 0 and not last.entity or len(chunk) > 1 and noun_pronoun(chunk[0].lower))
    )
    called = noun_pronoun(last.lower) or last.lower in ROLES | _FAMILIAR
    if not (named or called) or last.child("conj") or last.dep == "conj" and last.head.is_nominal:
        return False
    before = chunk[0].neighbour(-2)
    if (
        named
        and before.dep == "attr"
        and _can_be_named(before)
        and before.head.neighbour(-1).lower == "this"
    ):
        return False  # "This is my friend, Tom"
    if last.dep == "appos" and last.head.tag != "PRP" and last.head.index < last.index:
        return bool(called) and len(chunk) == 1 or not _can_be_named(last.head)
    if last.dep in SUBJECTS:  # "Tom, who…" and "Tom, my cousin, is" go on about him
        return _is_bare(last.head) or len(last.head.children_with(*SUBJECTS)) > 1
    return True


def _can_be_named(noun: Word) -> bool:
    return is_person(noun) or noun.lower == "name" or noun.tag == "NNP"


def _is_bare(verb: Word) -> bool:
    return verb.tag == "VB" and all(aux.lower == "do" for aux in verb.children_with("aux"))


def _clauses(
    sentence: Sentence, chunks: list[list[Word]], groups: list[VerbGroup]
) -> list[Utterance]:
    utterances: list[Utterance] = []
    kept = {word for chunk in chunks for word in chunk}
    for verb, run in groupby(chunks, lambda chunk: _main_verb(chunk, kept, groups)):
        words = _with_breaks(list(run))
        if _opens_with_order(words, groups):
            verb = words[0]
        mood = _mood(verb, words, groups)
        before = utterances[-1] if utterances else None
        joined = words[0].tag == "CC" or words[0].lower in ("so", "for", "then")
        goes_on = before and (
            mood is before.mood or before.mood is Mood.COMMAND and words[0].lower == "or"
        )
        joined = joined or mood is Mood.STATEMENT and words[0].neighbour(-1).text in (";", ":", "—")
        if before and joined and goes_on and mood is not Mood.QUESTION:
            before.words = _with_breaks([before.words, words])
        else:
            utterances.append(Utterance(sentence, words, verb, mood, groups))
    return utterances


def _opens_with_order(words: list[Word], groups: list[VerbGroup]) -> bool:
    """ "Clean the bike" is a command, though the analyser may take "clean" for an adjective."""
    first = words[0]
    takes_object = first.neighbour(1).lower in _OBJECT_OPENERS and is_verb(first.lower)
    finite = any(group.subject and group.finite in words for group in groups)
    return takes_object and bool(first.forms.base) and not finite


def _said(words: list[Word]) -> str:
    return " ".join(word.text for word in words).replace(" '", "'").replace(" ’", "’")


def _is_aside(chunk: list[Word], sentence: Sentence) -> bool:
    """ "…, I think", "see, …" or "…, my pet": part of the talk, and not of what it says."""
    last, after = chunk[-1], chunk[-1].neighbour(1)
    if len(chunk) > 4 or sentence.text[after.end : after.end + 1] == SPLIT and chunk[0].index == 0:
        return False
    speaks = len(chunk) == 1 or any(word.lower in ("i", "you") for word in chunk)
    comments = (
        last.is_verb and last.lemma in _COMMENTS | {"see"} or last.lower in ("afraid", "sure")
    )
    opens_clause = chunk[0].dep == "mark" or last.dep == "conj" and len(chunk) == 1
    pet_name = len(chunk) == 2 and (chunk[0].lower == "my" or last.lower == "one")
    return (
        speaks
        and comments
        and not opens_clause
        or pet_name
        and last.dep in ("npadvmod", "dep", "intj")
    )


def _with_breaks(chunks: list[list[Word]]) -> list[Word]:
    """Neighbours keep the punctuation between them. An aside takes its own commas with it."""
    words = list(chunks[0])
    for chunk in chunks[1:]:
        between = chunk[0].sentence[words[-1].index + 1 : chunk[0].index]
        if all(word.text in _BREAKS for word in between):
            words += between
        elif between[-1].text != "," or _needs_comma(words, chunk):
            words.append(between[-1])
        words += chunk
    return words


def _needs_comma(before: list[Word], after: list[Word]) -> bool:
    fronted = before[0].dep == "mark" or before[0].tag == "WRB"
    return fronted or after[0].tag in ("CC", "VBG") or after[0].lower in ("which", "who", "for")


def _main_verb(chunk: list[Word], kept: set[Word], groups: list[VerbGroup]) -> Word:
    """The head of the independent clause that the words belong to."""
    inner = [word for word in chunk if word.tag != "CC" and word.lower != "so"] or chunk
    top = min(inner, key=lambda word: len(list(word.ancestors())))
    path = [word for word in (top, *top.ancestors()) if word in kept]
    return next((word for word in path if _is_independent(word, groups)), path[-1])


def _is_independent(verb: Word, groups: list[VerbGroup]) -> bool:
    if verb.dep == "ROOT":
        return True
    if not verb.is_verb or verb.dep not in ("ccomp", "conj", "parataxis", "dep", "advcl"):
        return False
    group, first = group_of(verb, groups), verb.edge(0)
    if not (group and group.subject and not group.first or verb.dep != "conj" and is_command(verb)):
        return False
    subordinate = verb.child("mark") or first.tag[0] == "W" or verb.dep == "advcl" and group
    if subordinate and not (group and group.inverted and verb.dep != "advcl"):
        return False
    if verb.dep == "conj" and verb.head.is_verb and not _is_independent(verb.head, groups):
        return False
    if verb.index < verb.head.index:
        return True
    before = first.neighbour(-1)
    return before.text in _BREAKS or before.tag == "CC" and before.neighbour(-1).text in _BREAKS


def _marginal_modal(verb: Word, groups: list[VerbGroup]) -> VerbGroup | None:
    """The group of "had" in "had better go", which doesn't take in its verb."""
    return next((group for group in groups if group.finite in verb.children_with("aux")), None)


def _mood(verb: Word, words: list[Word], groups: list[VerbGroup]) -> Mood:
    group = group_of(verb, groups) or _marginal_modal(verb, groups)
    opening = next(
        (w for w in words if w.tag != "CC" and w.lower not in INTERJECTIONS - {"why"}), verb
    )
    stop = next((w.text for w in verb.sentence[words[-1].index :] if w.text[0] in ".!?;"), ".")
    ends_sentence = not any(
        g.finite.index > words[-1].index + 1 and g.main.dep == "ROOT" for g in groups
    )
    if words[0].lower in ("sorry", "thanks") or " ".join(w.norm for w in words) in _SET_PHRASES:
        return Mood.EXCLAMATION
    if verb.lower == "let" and verb.neighbour(1).lower == "'s":
        return Mood.SUGGESTION
    if verb.lower == "let" and verb.neighbour(1).lower == "us" and not group:
        return Mood.SUGGESTION
    if any(aux.lower in ("need", "dare") for aux in verb.children_with("aux")) and not group:
        return Mood.STATEMENT if words[0].is_nominal else Mood.EXCLAMATION
    subject = group.subject if group else None
    if subject is None or subject not in words:
        formula = (
            verb.lower in _FORMULAS or verb.lower == "see" and verb.neighbour(1).lower == "you"
        )
        bare = is_command(verb) or _is_bare(verb) or _opens_with_order(words, groups)
        commands = (
            bare and not formula and opening.tag not in ("WP", "WDT") and opening.lower != "why"
        )
        if commands and "?" not in stop:
            return Mood.COMMAND
        if not (group and opening.tag[0] == "W" and "?" in stop):
            return Mood.EXCLAMATION
    assert group
    if group.inverted and group.is_operator and (opening is group.finite or opening.tag[0] == "W"):
        is_wish = "!" in stop and "?" not in stop and opening.tag[0] != "W"
        return Mood.EXCLAMATION if is_wish else Mood.QUESTION
    if "?" in stop and ends_sentence:
        return (
            Mood.EXCLAMATION
            if opening.tag == "IN"
            and opening.dep == "prep"
            and subject
            and subject.tag == "NN"
            and not group.inverted
            else Mood.QUESTION
        )
    if opening.lower in ("what", "how") and not verb.child("csubj", "advcl"):
        return Mood.QUESTION if subject is opening else Mood.EXCLAMATION
    if opening.lower == "who" and subject is opening:
        return Mood.QUESTION
    is_fragment = opening.tag == "WRB" and opening.head is verb or verb.child("mark")
    return Mood.EXCLAMATION if is_fragment else Mood.STATEMENT


def _trim(utterance: Utterance) -> None:
    """Take off an opening "but" or "oh", and "please" wherever it stands."""
    words = utterance.words
    openers = {"and", "but", "oh", "ah", "o"}
    if len(words) > 1 and words[1].tag == "PRP":
        openers |= {"yes", "no"}
    if utterance.mood is not Mood.STATEMENT:
        openers |= {"now", "then", "so", "or"}
    while len(words) > 1 and (words[0].lower in openers or words[0].text == ","):
        utterance.joiner = words[0].lower if words[0].lower in ("but", "or") else utterance.joiner
        words = words[1:]
    if utterance.mood is not Mood.STATEMENT:
        polite = [w for w in words if w.lower in POLITE and w is not utterance.verb]
        polite = [w for w in polite if w.neighbour(-1).lower != "to" and w.dep != "advcl"]
        utterance.polite = bool(polite)
        words = [word for word in words if word not in polite]
    utterance.words = words
