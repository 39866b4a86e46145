"""Which pronoun a person takes: the one that the text uses, or the usual one for the name."""

import re
from collections import Counter
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from hf_style.core.sentence import Document, Sentence
from hf_style.english.grammar.agreement import Person, person_of
from hf_style.english.pronouns import pronoun_of
from hf_style.english.tokens import Word
from hf_style.text.spans import blank_out
from hf_style.text.spelling import word_set

_NOUNS = dict.fromkeys(
    word_set(
        "mrs ms miss madam madame mme mlle lady dame woman girl mother mum mom mummy mommy mama "
        "mamma ma grandmother grandma granny gran nana sister daughter granddaughter aunt auntie "
        "aunty niece wife widow bride girlfriend fiancée queen princess duchess countess empress "
        "baroness actress waitress hostess stewardess mistress headmistress governess landlady "
        "maid housemaid nun heroine lass schoolgirl stepmother godmother goddess ma'am"
    ),
    "she",
) | dict.fromkeys(
    word_set(
        "mr sir lord monsieur herr man boy father dad daddy papa pa grandfather grandpa grandad "
        "granddad brother son grandson uncle nephew husband widower groom boyfriend fiancé king "
        "prince duke count earl emperor baron waiter master headmaster schoolmaster landlord monk "
        "guy lad chap fellow bloke schoolboy stepfather godfather pope butler"
    ),
    "he",
)
_THINGS = word_set(
    "sign notice note letter email message report study paper article label card headline text "
    "statement poster telegram book website voice"
)
_BODIES = word_set(
    "company firm bank government ministry council committee board team family couple crowd jury "
    "union agency department office school club staff group airline hospital university"
)
_WORD = re.compile(r"[^\W\d_]+|[.!?]|\n\s*\n")
_THIRD = {"he": "he", "him": "he", "his": "he", "himself": "he", "she": "she", "her": "she"}
_THIRD |= {"herself": "she", "their": "they", "themself": "they", "themselves": "they"}
_BEFORE_OBJECT = word_set("to at told asked tells asks")
NEARBY = 40  # sentences, in which "the nurse" is taken for one person
MAX_MENTIONS = 200  # of a name, to read for its pronoun


class Referent(NamedTuple):
    """A key of `pronouns.FORMS`. Where it is a guess, `doubt` says why."""

    pronoun: str
    doubt: str = ""


def referent_of(noun: Word, sentence: Sentence, given: str | None = None) -> Referent:
    """The pronoun for the head of a noun phrase. `given` is the user's, for want of the text's."""
    if noun.child("conj") and noun.child("cc"):
        persons = {pronoun_of(word) for word in (noun, *noun.children_with("conj"))}
        return Referent("we" if persons & {"i", "we"} else "they")
    if key := pronoun_of(noun):
        return Referent(key)
    words = name_words(noun)
    name = " ".join(word.text for word in words)
    stated = next(filter(None, (noun_pronoun(word.lower) for word in words)), None)
    if noun.tag == "NNP" and noun.lower.endswith("man") and not noun_pronoun(words[0].lower):
        stated = None  # "Ann Goldman"
    usual = stated or (name_pronoun(words[0].text) if noun.text[0].isupper() else None)
    if not usual and _is_several(noun):
        return Referent("they")
    used = _pronoun_in_text(noun, sentence)
    if not stated and used and (usual in (None, used[0]) or used[1] > 1):
        return Referent(used[0])
    if given or stated:
        return Referent(stated if used and used[0] == stated else given or stated or "")
    pronoun = usual or "they"
    why = "it is the usual one for that name" if usual else "nothing shows another"
    return Referent(pronoun, f'The pronoun "{pronoun}" for "{name}" is a guess: {why}.')


def name_words(noun: Word) -> list[Word]:
    """A noun with the titles and names before it: "Mr. John Grey"."""
    words = [noun]
    while (before := words[0].neighbour(-1)).index < words[0].index and before.dep == "compound":
        words.insert(0, before)
    if noun.tag != "NNP":
        return [noun]
    # A role is no name: "Captain", "Doctor".
    first = next((w for w in words if noun_pronoun(w.lower) or name_pronoun(w.text)), words[0])
    return words[words.index(first) :]


def noun_pronoun(word: str) -> str | None:
    """For a title or noun that states it: "mrs", "uncle", "spokesman"."""
    word = word.removesuffix(".").removesuffix("-in-law")
    if word.endswith("woman"):
        return "she"
    if word.endswith(("sman", "eman", "hman", "tman", "rman", "kman", "lman")) and word != "german":
        return "he"
    return _NOUNS.get(word)


def name_pronoun(first_name: str) -> str | None:
    return _first_names().get(first_name)


def is_thing(noun: Word) -> bool:
    return noun.lemma in _THINGS or noun.lower in ("it", "this", "that", "which")


@cache
def _first_names() -> dict[str, str]:
    rows = Path(__file__).with_name("first_names.tsv").read_text(encoding="utf-8").splitlines()
    return {name: row.split()[0] for row in rows for name in row.split()[1:]}


def _is_several(noun: Word) -> bool:
    if noun.lower in _BODIES or noun.lower in ("everyone", "everybody", "someone", "somebody"):
        return True
    if noun.entity == "PERSON" and not noun.child("det"):
        return False
    return noun.tag != "NNP" and person_of(noun, noun.head) is Person.PLURAL


def _pronoun_in_text(noun: Word, sentence: Sentence) -> tuple[str, int] | None:
    """The pronoun that most often follows the noun, and by how many votes it leads."""
    if noun.tag == "NNP":
        count = partial(_votes_in_document, noun.text)
        votes = sentence.document.fact(count, ("pronoun", noun.text))
    else:
        near = filter(None, map(sentence.neighbour, range(-3, 3)))
        votes = _votes(noun.lower, _narration(list(near)), noun.text)
        if not votes:
            wider = filter(None, map(sentence.neighbour, range(-NEARBY, NEARBY)))
            votes = _votes(noun.lower, _narration(list(wider)), noun.text)
    (first, most), (_, second) = [*votes.most_common(2), ("", 0), ("", 0)][:2]
    return (first, most - second) if most > second else None


def _votes_in_document(name: str, document: Document) -> Counter[str]:
    text = document.fact(lambda whole: _narration(whole.sentences), "narration")
    return _votes(name, text, name)


def _narration(sentences: list[Sentence]) -> str:
    return " ".join("\n\n" * s.starts_line + blank_out(s.text, s.speech, " ") for s in sentences)


def _votes(word: str, text: str, typed: str) -> Counter[str]:
    """Each mention votes for the next pronoun, unless another person or a paragraph comes first."""
    votes: Counter[str] = Counter()
    mentions = re.finditer(rf"\b(?:{re.escape(word)}|{re.escape(typed)})\b(?!['’]s)", text)
    for mention, _ in zip(mentions, range(MAX_MENTIONS), strict=False):
        before = text[max(mention.start() - 40, 0) : mention.start()].split()[-1:]
        if before and before[0] in _BEFORE_OBJECT:
            continue  # the next pronoun is as likely the subject's
        if before and before[0].istitle() and (stated := noun_pronoun(before[0].lower())):
            votes[stated] += 1
        elif pronoun := _next_pronoun(_WORD.findall(text, mention.end(), mention.end() + 200)):
            votes[pronoun] += 1
    return votes


def _next_pronoun(words: list[str]) -> str | None:
    stops, plural = 0, False
    for before, word, after in zip(["", *words], words, [*words[1:], "."], strict=False):
        lower = word.lower()
        if pronoun := _THIRD.get(lower):
            is_object = lower == "him" or lower == "her" and not _starts_noun(after)
            if is_object and not stops:
                return None
            return None if pronoun == "they" and (stops or plural) else pronoun
        stops += word in ".!?"
        plural = plural or lower in ("they", "them") or lower.endswith("s") and before == "the"
        named = word.istitle() and word != "I" and (before not in ".!?" or name_pronoun(word))
        if stops > 1 or word.isspace() or named or noun_pronoun(lower):
            return None
    return None


def _starts_noun(word: str) -> bool:
    closed = "a an the that if whether to and in on at with for what where why how when"
    return word.isalpha() and word not in closed.split() and not word.endswith("ly")
