"""Noun phrases that move: their words, their pronouns' case, their capital and their pronoun."""

import re
from collections.abc import Sequence

from hf_style.core.sentence import Document, Sentence
from hf_style.english.gender import noun_pronoun, referent_of
from hf_style.english.grammar.agreement import GROUP_NOUNS, Person, person_of
from hf_style.english.inflection import word_classes
from hf_style.english.tokens import Word
from hf_style.text.spelling import word_set

OBJECT_FORMS = {"i": "me", "he": "him", "she": "her", "we": "us", "they": "them", "who": "whom"}
SUBJECT_FORMS = {new: "I" if old == "i" else old for old, new in OBJECT_FORMS.items()}
PERSONAL_PRONOUNS = word_set("i me you he him she her it we us they them")

_PEOPLE = word_set(
    "person people child baby kid parent friend colleague cousin guest host chef cook nurse judge "
    "pilot guard coach captain chief boss clerk maid valet priest bishop mayor poet author critic "
    "architect athlete student patient president assistant client agent servant tenant resident "
    "participant applicant accountant attendant consultant defendant sergeant lieutenant colonel "
    "general admiral secretary deputy official witness victim suspect thief spy scout surgeon vet "
    "expert pupil apprentice volunteer engineer employee referee trainee refugee candidate "
    "delegate graduate magistrate mechanic medic paramedic steward shepherd landlord neighbour "
    "adult infant teen couple twin head principal professional relative rival enemy hero heir "
    "champion attorney diplomat aide analyst guide intern troop police someone somebody everyone "
    "everybody anyone anybody nobody who whom"
)
_PERSON_ENDING = re.compile(r"..(?:[^e]er|[ts]or|ist|[cr]ian|man|person|smith)$")
_THINGS_LIKE_PEOPLE = word_set(
    "water river paper letter number order matter winter summer weather computer printer quarter "
    "chapter corner border centre center tower power flower dinner supper layer filter buffer "
    "parameter meter answer offer cancer disaster monster shelter container counter cooker boiler "
    "heater freezer ladder timber chamber cluster fever laser sensor factor sector motor reactor "
    "monitor radiator generator elevator refrigerator tractor detector vector indicator incubator "
    "list mist server browser trailer poster newspaper transfer murder merger character pier "
    "barrier glacier frontier butter powder copper silver fiber rubber shower drawer helicopter"
)
_LABELS = word_set("figure fig. table section chapter equation appendix experiment study article")
_OPEN_ASIDES = word_set("who whom whose which where including such as")
_COMMON_ENDING = re.compile(r"...(?:ology|history|graphy|ism|tion|ity|ness|ment|cillin|mycin|ase)$")
_NAMED = word_set("PERSON NORP ORG GPE LOC FAC LANGUAGE EVENT WORK_OF_ART PRODUCT LAW")
_ORGANISATIONS = GROUP_NOUNS - word_set("data kind sort variety range") | word_set(
    "company firm bank court ministry department agency authority university school hospital "
    "party union parliament senate congress commission panel state city navy management"
)


def phrase_words(head: Word) -> list[Word]:
    """The words from the first to the last that depend on `head`, without a comma at either end."""
    below = head.subtree()
    words = head.sentence[below[0].index : below[-1].index + 1]
    while words[-1] is not head and words[-1].tag in (",", ":", "."):
        words.pop()
    while words[0] is not head and words[0].tag in (",", ":"):
        words.pop(0)
    return words


def conjuncts(head: Word) -> list[Word]:
    """The word and those joined to it: "Tom", "Ann" and "I" in "Tom, Ann and I"."""
    found = [head]
    for word in found:
        found += word.children_with("conj")
    return found


def in_case(head: Word, *, subject: bool) -> dict[Word, str]:
    """The phrase's pronouns that change when it becomes a subject, or else an object."""
    forms = SUBJECT_FORMS if subject else OBJECT_FORMS
    pronouns = (word for word in conjuncts(head) if word.tag in ("PRP", "WP", "PRP$"))
    return {word: forms[word.lower] for word in pronouns if word.lower in forms}


def is_person(noun: Word) -> bool:
    if noun.entity == "PERSON" or noun.lower in PERSONAL_PRONOUNS - {"it"}:
        return True
    word = noun.lemma.rpartition("-")[2]
    if word in _PEOPLE or noun_pronoun(word):
        return True
    common = noun.tag in ("NN", "NNS") and word not in _THINGS_LIKE_PEOPLE
    return common and bool(_PERSON_ENDING.search(word))


def is_organisation(noun: Word) -> bool:
    return noun.entity in ("ORG", "NORP") or noun.lemma in _ORGANISATIONS


def person_as_subject(head: Word) -> Person:
    """What a verb would agree with, if this object or by-phrase became its subject."""
    if head.lower in PERSONAL_PRONOUNS and not head.child("conj"):
        return person_of_pronoun(head.lower)
    is_sum = head.entity == "MONEY" and head.tag != "NNS" and not head.child("conj")
    if is_sum or head.lower in ("mine", "yours", "ours", "theirs", "hers", "his"):
        return Person.THIRD
    is_plural = head.lower.endswith(("ae", "referenda")) or (
        head.tag == "NNS" and not head.lower.endswith("s")
    )
    is_plural |= _is_list(head)
    is_plural |= (
        head.edge(0).lower in ("these", "those", "many", "several") and head.edge(0).head is head
    )
    count = head.child("nummod")
    is_plural |= bool(
        count
        and count.index < head.index
        and count.lower not in ("1", "one")
        and head.lower.endswith("s")
        and head.entity not in ("QUANTITY", "MONEY", "DATE", "TIME")
    )
    if head.lower == "data":
        is_plural = head.edge(0).lower not in ("this", "that", "much", "little")
    if is_plural or _is_nation(head):
        return Person.PLURAL
    return person_of(head, head.sentence[-1])


def _is_list(head: Word) -> bool:
    """ "A hospital, a school, and a church" may parse as one thing with another name."""
    items = [head]
    for item in items:
        items += item.children_with("appos", "conj")
    joiners = [word for item in items for word in item.children_with("cc") if word.lower == "and"]
    is_serial = any(word.neighbour(-1).lower == "," for word in joiners)
    return is_serial and head.entity != "PERSON"


def _is_nation(head: Word) -> bool:
    """As "Muslims" and "the British" are."""
    is_collective = head.lower.endswith(("sh", "ch", "ese")) and head.edge(0).lower == "the"
    return head.entity == "NORP" and (is_collective or head.lower.endswith("s"))


def person_of_pronoun(pronoun: str) -> Person:
    pronoun = SUBJECT_FORMS.get(pronoun, pronoun).lower()
    if pronoun == "i":
        return Person.FIRST
    return Person.PLURAL if pronoun in ("we", "you", "they") else Person.THIRD


def pronoun_for(head: Word, person: Person, sentence: Sentence) -> str | None:
    """The subject pronoun that repeats the phrase. None if that would be a guess."""
    members = {word.lower for word in conjuncts(head)}
    if len(members) > 1 and members & {"i", "me", "we", "us", "you"}:
        return "you" if members.isdisjoint({"i", "me", "we", "us"}) else "we"
    if len(members) == 1 and head.lower in PERSONAL_PRONOUNS:
        return SUBJECT_FORMS.get(head.lower, "I" if head.lower == "i" else head.lower)
    is_one_name = head.tag[:3] == "NNP" and len(members) == 1 and not head.child("det")
    if _is_nation(head) or (person is Person.PLURAL and not is_one_name):
        return "they"
    unknown_name = head.tag == "NNP" and not (head.entity or head.child("det") or head.token.locked)
    if head.tag == "CD":  # "one of them" may be a person or a thing
        return None
    if not (is_person(head) or unknown_name):
        return "it"
    referent = referent_of(head, sentence)
    return None if referent.doubt or referent.pronoun == "they" else referent.pronoun


def keeps_capital(word: Word, sentence: Sentence) -> bool:
    """Whether a sentence's first word has its capital in the middle of a sentence too."""
    text = word.text
    if text.startswith(("Anti-", "Pro-", "Non-", "Ex-")):
        return False
    if word.token.locked or text == "I" or text[1:] != text[1:].lower():
        return True
    if word.lower in _LABELS and word.neighbour(1).text[-1:].isdigit():
        return True
    if word.tag in ("DT", "PRP", "PRP$", "IN", "CD", "WP", "WDT"):
        is_letter = text == "A" and word.tag != "DT"
        return is_letter or (word.entity == "WORK_OF_ART" and word.neighbour(1).text.istitle())
    inside = sentence.document.fact(_words_inside_sentences)
    if (text in inside) != (text.lower() in inside) and not word.neighbour(1).text.istitle():
        return text in inside and (word.tag[:3] == "NNP" or bool(word.entity) or _is_name(word))
    is_in_name = word.neighbour(1).text.istitle()
    if _COMMON_ENDING.search(text) and not is_in_name and word.entity not in ("PERSON", "GPE"):
        return word.lower in ("christianity", "buddhism", "hinduism", "judaism", "parliament")
    is_of_place = word.neighbour(1).lower == "of" and word.neighbour(2).text.istitle()
    if is_of_place and (word.tag == "NNP" or not word_classes(word.lower)):  # "Zeno of Citium"
        return True
    if word.tag.startswith("NNP"):
        return bool(word.entity) or word.neighbour(1).text.istitle() or _is_name(word)
    is_named = word.entity in ("NORP", "LANGUAGE", "GPE", "PERSON") or bool(
        word.entity in _NAMED and is_in_name
    )
    return is_named or (len(text) == 1 or not text.replace("-", "").isalpha())


def _is_name(word: Word) -> bool:
    return not word_classes(word.lower) or bool(noun_pronoun(word.lower))


def _words_inside_sentences(document: Document) -> frozenset[str]:
    return frozenset(re.findall(r"(?<=[a-z,] )[^\W\d]+", document.text))


def capitalised(text: str) -> str:
    """With a capital first letter, unless it is a word such as "pH" or "iPhone"."""
    first = text.partition(" ")[0].partition("-")[0]
    plain = first[1:] == first[1:].lower() and (text[:1].isascii() or len(first) > 1)
    return text[:1].upper() + text[1:] if plain and not re.search(r"\d", first) else text


def ends_in_aside(words: Sequence[Word]) -> bool:
    """As "Ann, our vet" does. In the middle of a sentence, such a phrase needs a closing comma."""
    head = next(word for word in words if word.head not in words or word.head is word)
    commas = [word for word in words if word.lower == "," and word.index > head.index]
    if not commas:
        return False
    last = words[words.index(commas[-1]) + 1 :]
    if any(word.tag == "CC" for word in last[:1]) and last[0].lower != "as":
        # A list's last item, which may itself lie in an aside: "tools, such as saws, and nails"
        return any(comma.neighbour(1).lower in _OPEN_ASIDES for comma in commas)
    if last and (last[0].lower in _OPEN_ASIDES or all(word.tag != "CC" for word in last)):
        return last[0].lower in _OPEN_ASIDES or words[words.index(commas[-1]) - 1].tag != "JJ"
    return any(
        word.dep in ("appos", "relcl", "acl", "prep")
        and phrase_words(word)[0].neighbour(-1) in commas
        for word in words[-1].ancestors()
    )
