"""Rewrite a verb group where it stands, keeping its negation, word order and contractions."""

from hf_style.english.grammar.agreement import Person
from hf_style.english.grammar.conjugation import Slot, VerbForm, contracted_negative, slots
from hf_style.english.grammar.senses import form_for_sense
from hf_style.english.grammar.verb_group import VerbGroup
from hf_style.english.grammar.word_edits import WordEdits
from hf_style.english.grammar.word_order import (
    asks,
    is_negated,
    last_before_verb,
    negation,
    start_of_predicate,
)
from hf_style.english.tokens import Word
from hf_style.text.spelling import word_set

_CLITICS = {"am": "'m", "is": "'s", "are": "'re", "has": "'s", "have": "'ve"}
_CLITICS |= {"had": "'d", "would": "'d", "will": "'ll"}
_CLITIC_HOSTS = word_set("i you he she it we they")


def rewrite_group(
    group: VerbGroup,
    form: VerbForm,
    edits: WordEdits,
    *,
    person: Person | None = None,
    verb: str | None = None,
    contract: bool = True,
    bare: bool = False,
) -> bool:
    """Add the changes to `edits`. False if the place of a new word had to be guessed.

    `verb` is another main verb's lemma. Without `contract`, 'm and 'll are written out. With
    `bare`, only the main verb is written, as it shares an earlier verb's auxiliaries.
    """
    person, british = person or group.person, edits.sentence.british
    emphatic = group.lemma == "do" and group.following is not None and form.tense != "future"
    operator = group.following is not None and (is_negated(group) or asks(group) or emphatic)
    chain, old_chain = slots(verb or group.verb, form, operator), _old_slots(group)
    new = [slot.written(person, british) for slot in chain]
    old = group.words
    new[-1] = form_for_sense(group.main, chain[-1], new[-1])
    if len(old) > 1 and chain[-1] == old_chain[-1]:
        new[-1] = group.main.lower  # "learnt" stays "learnt"
    for sharer in group.sharers:
        _rewrite_sharer(sharer, old_chain, chain, person, edits)
    if bare:
        edits.replace(group.main, new[-1])
        return True
    start = start_of_predicate(group)
    adverb_first = len(old) == 1 and start is not group.finite and not is_negated(group)
    if not group.is_operator or (adverb_first and len(new) > 1):
        _rewrite_single_verb(group, new, start, edits)
        return True
    if len(new) == 1 and chain[0].lemma != "be" and len(old) > 1:
        for word in old[:-1]:
            edits.delete(word)
        edits.replace(group.main, new[0])
        return True
    stray = next((w for w in group.main.children_with("neg") if w.lower == "not"), None)
    if chain[0].lemma == "do" != group.lemma and stray and not negation(group) and not asks(group):
        edits.delete(group.finite)  # "will probably not go"
        edits.insert_before(stray, new[0])
    else:
        is_perfect = len(new) > 1 and chain[1].tag == "VBN"
        set_operator(group, new[0], edits, contract and (is_perfect or chain[0].lemma != "have"))
    return _rewrite_rest(group, new[1:], edits)


def set_operator(group: VerbGroup, new: str, edits: WordEdits, contract: bool = True) -> None:
    """Replace the finite auxiliary, contracted as it was where English allows that."""
    finite, not_ = group.finite, negation(group)
    host = finite.neighbour(-1).lower
    if not_ and not_.lower == "n't":
        leans = new == "am" and host == "i" and not group.inverted
        edits.replace(finite, "'m not" if leans else contracted_negative(new, group.inverted), not_)
    elif not_ and (new == "can" and not group.inverted or finite.end == not_.start):
        edits.replace(finite, new + ("not" if new == "can" else " not"), not_)
    else:
        leans = contract and new in _CLITICS and finite.lower.startswith("'")
        leans = leans and host in _CLITIC_HOSTS and not finite.text.isalpha()
        leans = leans and not (not_ and new in ("will", "had", "would"))
        if new != finite.lower and not (contract and _CLITICS.get(new) == finite.lower == "'s"):
            edits.replace(finite, _CLITICS[new] if leans else new)


def _old_slots(group: VerbGroup) -> list[Slot]:
    chain: list[Slot] = []
    for word, lemma in zip(group.words, group.lemmas, strict=True):
        after_auxiliary = chain and chain[-1].lemma in ("be", "have")
        tag = "VBG" if word.tag == "VBG" else "VBN" if after_auxiliary else "VB"
        chain.append(Slot(lemma, tag if chain else group.tense))
    return chain


def _rewrite_single_verb(group: VerbGroup, new: list[str], start: Word, edits: WordEdits) -> None:
    finite, subject = group.finite, group.subject
    if len(new) > 1 and group.inverted and subject and finite.neighbour(-1).token.locked:
        # '"No," says Ann' loses its inversion.
        edits.delete(finite)
        edits.insert_after(_end_of_speaker(subject), " ".join(new))
    elif start is finite or len(new) == 1:
        if new != [finite.lower]:
            edits.replace(finite, " ".join(new))
    else:
        size = new.index("to") + 1 if "to" in new and start.lower.endswith("ly") else 1
        edits.insert_before(start, " ".join(new[:size]))
        edits.replace(finite, " ".join(new[size:]))


def _rewrite_rest(group: VerbGroup, new: list[str], edits: WordEdits) -> bool:
    """The words after the first, matched from the main verb backwards."""
    old = group.words[1:]
    for word, written in zip(reversed(old), reversed(new), strict=False):
        if written not in (word.lower, word.norm):
            edits.replace(word, written)
    for word in old[: max(len(old) - len(new), 0)]:
        edits.delete(word)
    if len(new) <= len(old):
        return True
    last, certain = last_before_verb(group)
    edits.insert_after(last, " ".join(new[: len(new) - len(old)]))
    return certain


def _rewrite_sharer(
    word: Word, old: list[Slot], new: list[Slot], person: Person, edits: WordEdits
) -> None:
    """It takes the new form of the word that it is parallel to."""
    forms = word.forms
    lemmas = {"VB": forms.base, "VBN": forms.participle, "VBG": word.tag == "VBG" and word.lemma}
    for distance, slot in enumerate(reversed(old[1:]), 1):
        if (lemma := lemmas[slot.tag]) and not (slot.tag == "VBN" and word.tag == "VB"):
            tag = new[max(len(new) - distance, 0)].tag
            if tag and tag != slot.tag:
                target = Slot(str(lemma), tag)
                written = target.written(person, edits.sentence.british)
                edits.replace(word, form_for_sense(word, target, written))
            return


def _end_of_speaker(subject: Word) -> Word:
    last = subject
    for word in subject.sentence[subject.index : subject.edge(-1).index + 1]:
        if not word.lower[-1].isalnum() and word.tag != "NNP":
            break
        last = word
    return last
