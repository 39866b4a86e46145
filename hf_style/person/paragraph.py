"""Retell one paragraph in the third person, choosing between the name and the pronoun."""

from typing import NamedTuple

from hf_style.core.engine import Draft
from hf_style.core.sentence import Sentence
from hf_style.english.gender import name_words, noun_pronoun, referent_of
from hf_style.english.grammar.agreement import Person
from hf_style.english.grammar.groups import find_groups
from hf_style.english.grammar.subjects import SUBJECTS
from hf_style.english.grammar.verb_group import VerbGroup
from hf_style.english.noun_phrases import conjuncts, is_person
from hf_style.english.pronouns import FORMS, PronounEdits, case_of, governed_by, pronoun_of
from hf_style.english.tokens import Parse, Word
from hf_style.person.verbs import make_verbs_agree
from hf_style.text.spans import span_over
from hf_style.text.spelling import word_set

GUESS = 0.75
_OATHS = word_set("god goodness gosh")
_SAYING = word_set(
    "say ask cry shout whisper reply answer exclaim inquire enquire demand call yell scream "
    "repeat add think wonder mutter murmur gasp return tell beg"
)


class Narrator(NamedTuple):
    name: str
    pronoun: str
    guessed: bool


def first_person(word: Word, sentence: Sentence) -> str | None:
    """ "i" or "we" for the narrator's own pronouns, but not those of a title or an oath."""
    key = pronoun_of(word)
    if key not in ("i", "we") or span_over(sentence.protected, word.start, word.end):
        return None
    before, after = word.neighbour(-1), word.neighbour(1)
    inside = word.index > 0 and (before.text[-1].isalnum() or before.text == ",")
    in_headline = sentence.heading or sentence.text.istitle()
    if (
        word.text.istitle()
        and word.text != "I"
        and inside
        and not in_headline
        and not before.token.locked
    ):
        return None
    ends = after.neighbour(1).text[0] in "!,"
    if word.lower == "my" and (after.lower in _OATHS and ends or after.text[0] in "!,."):
        return None
    return None if word.lower == "me" and before.lower == "dear" else key


def retell(paragraph: list[tuple[Sentence, Parse]], narrator: Narrator) -> list[Draft]:
    teller = _Teller(narrator, _mostly_past([parse for _, parse in paragraph]))
    return [teller.draft(sentence, parse) for sentence, parse in paragraph]


def _mostly_past(parses: list[Parse]) -> bool | None:
    """None if no verb shows the paragraph's tense."""
    verbs = [w for parse in parses for w in parse if w.tag in ("VBD", "VBZ", "VBP")]
    clear = [w.tag == "VBD" for w in verbs if not _has_two_tenses(w)]
    return sum(clear) * 2 > len(clear) if clear else None


def _has_two_tenses(verb: Word) -> bool:
    return bool(verb.forms.past) and verb.forms.past == verb.forms.plain  # "put", "read"


def _clause_subject(word: Word) -> Word | None:
    """The subject that comes before a word in its clause."""
    for verb in word.ancestors():
        if subject := verb.child(*SUBJECTS):
            return (
                subject if subject.index < word.index and subject not in word.ancestors() else None
            )
    return None


class _Teller:
    """Tracks whom the narrator's pronoun would point at, word by word."""

    def __init__(self, narrator: Narrator, past: bool | None) -> None:
        self._narrator, self._past = narrator, past
        self._clear = False  # the pronoun would now be read as the narrator

    def draft(self, sentence: Sentence, parse: Parse) -> Draft:
        self._sentence, self._groups = sentence, find_groups(parse)
        self._edits, self._draft = PronounEdits(sentence), Draft()
        self._named_here, moved = False, set()
        for word in parse:
            key = None if word in moved else first_person(word, sentence)
            if key == "we":
                self._write(word, getattr(FORMS["they"], case_of(word, self._groups)))
                self._clear &= self._narrator.pronoun != "they"
            elif key and (partner := self._own_partner(word)):
                self._lead_with_name(word, partner)
                moved.add(partner)
            elif key:
                self._mention(word)
            elif self._is_rival(word):
                self._clear = False
            elif word.lower == "'s" and word.neighbour(-1).lower == "let" and not word.token.locked:
                return Draft.decline('"Let\'s" has no form in the third person.')
        self._draft.edits = self._edits.edits()
        return self._draft

    def _mention(self, word: Word) -> None:
        case, forms = case_of(word, self._groups), FORMS[self._narrator.pronoun]
        if not self._needs_name(word, case):
            self._write(word, getattr(forms, case))
            self._agree(word, forms.person, named=False)
            if self._narrator.guessed:
                reason = f'The pronoun "{forms.subject}" is a guess. Give the narrator\'s own.'
                self._doubt(GUESS, reason)
            return
        owns = case in ("determiner", "possessive")
        self._write(word, self._narrator.name + f"{self._sentence.apostrophe}s" * owns)
        self._agree(word, Person.THIRD, named=True)
        self._clear = self._named_here = True

    def _needs_name(self, word: Word, case: str) -> bool:
        before = word.neighbour(-1)
        in_tag = (
            word.neighbour(1).text == "?"
            and before.index
            and (before.is_verb or before.lower == "n't")
        )
        if case == "reflexive" or in_tag and case == "subject" and self._named_here:
            return False
        if case in ("subject", "object") and self._is_joined(word):
            return True
        subject = None if case == "subject" else _clause_subject(word)
        if subject and subject.lower == "i" and case != "object":
            return False  # "I took my bag"
        if not self._clear or subject and self._is_rival(subject):
            return True
        # In "She knew that she was lying", the second would be read as the first.
        later = word.sentence[word.index + 1 :]
        rivals = (pronoun_of(other) == self._narrator.pronoun for other in later)
        return not self._named_here and self._narrator.pronoun != "they" and any(rivals)

    def _is_joined(self, word: Word) -> bool:
        others = [word.head] if word.dep == "conj" else word.children_with("conj")
        return any(other.is_nominal for other in others)

    def _own_partner(self, word: Word) -> Word | None:
        """The "I" of "my wife and I", for its "my"."""
        if word.lower != "my" or word.dep != "poss":
            return None
        members = conjuncts(word.head)
        last = members[-1]
        joined = len(members) == 2 and last.neighbour(-1).lower == "and"
        return last if joined and last.lower in ("i", "me") and word.head.edge(0) is word else None

    def _lead_with_name(self, my: Word, partner: Word) -> None:
        """ "Jim and his wife" reads better than "Jim's wife and Jim"."""
        determiner = FORMS[self._narrator.pronoun].determiner
        self._write(my, f"{self._narrator.name} and {determiner}")
        self._edits.delete_between(partner.neighbour(-2), partner)
        self._clear = self._named_here = True

    def _is_rival(self, word: Word) -> bool:
        """Whether it mentions someone else who takes the narrator's pronoun."""
        pronoun = self._narrator.pronoun
        if word.token.locked or word.dep == "compound":
            return False
        if key := pronoun_of(word):
            return key == pronoun
        if word.tag == "NNS":
            return pronoun == "they" and word.dep in SUBJECTS and is_person(word)
        if word.tag != "NNP":
            return word.tag == "NN" and noun_pronoun(word.lower) == pronoun
        if word.entity != "PERSON" and not any(noun_pronoun(w.lower) for w in name_words(word)):
            return False
        referent = referent_of(word, self._sentence)
        unknown = referent.pronoun == "they"
        return pronoun != "they" and (
            referent.pronoun == pronoun or unknown and word.dep in SUBJECTS
        )

    def _write(self, word: Word, new: str) -> None:
        before = word.neighbour(-1)
        opens = not any(
            w.text[0].isalnum() and not w.token.locked for w in word.sentence[: word.index]
        )
        opens = opens and not self._follows_speech(word) or word.index > 0 and before.text in ".!?"
        if self._sentence.text.isupper() and len(self._sentence.text) > 3:
            new = new.upper()
        elif word.text[0].isupper() and (opens or word.text != "I"):
            new = new[0].upper() + new[1:]
        self._edits.write(word, new)

    def _follows_speech(self, word: Word) -> bool:
        """As "I" does in '"Why?" I asked', even where that was taken for two sentences."""
        if any(w.token.locked for w in word.sentence[: word.index]):
            return True
        before = self._sentence.neighbour(-1)
        if before is None or self._sentence.starts_line or not before.speech:
            return False
        unfinished = before.speech[-1][1] == len(before.text) and before.text[-2:-1] in "?!—…"
        verb = word.head
        return unfinished and verb.lemma in _SAYING and not verb.child("ccomp", "xcomp")

    def _agree(self, word: Word, person: Person, *, named: bool) -> None:
        clitic = word.neighbour(1)
        if named and clitic.lower in ("'d", "'ll") and word.lower == "i":
            group = next((g for g in self._groups if g.finite is clitic), None)
            self._edits.replace(
                clitic,
                "had"
                if group and group.lemma == "have"
                else "will"
                if clitic.lower == "'ll"
                else "would",
            )
        governed = governed_by(word, self._groups)
        for group in governed:
            self._settle_tense(group)
        self._doubt(
            *make_verbs_agree(governed, self._groups, person, self._edits, contract=not named)
        )

    def _settle_tense(self, group: VerbGroup) -> None:
        """Settles "I put" by the paragraph, where the sentence doesn't show its tense."""
        verb = group.finite
        if _has_two_tenses(verb):
            if group.first and group.first.lemma != "be":
                group.tense = "past" if group.first.tense == "past" else "present"
            elif _mostly_past([verb.sentence]) is None and self._past is not None:
                group.tense = "past" if self._past else "present"
            elif self._past is None:
                dated = any(w.lower in ("last", "ago", "yesterday") for w in verb.sentence)
                group.tense = "past" if dated else group.tense
                self._doubt(GUESS, f'That "{verb.text}" is in the {group.tense} is a guess.')
        elif not group.following and group.tense == "present":
            self._doubt(verb.tag_probability, f'It isn\'t clear that "{verb.text}" is a verb.')

    def _doubt(self, confidence: float, reason: str) -> None:
        if confidence < self._draft.confidence:
            self._draft.confidence, self._draft.reason = round(confidence, 3), reason
