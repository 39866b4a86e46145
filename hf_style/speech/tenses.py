"""Move a verb group one step back in time for a report, or forward for a quotation."""

from dataclasses import replace

from hf_style.english.grammar.agreement import Person
from hf_style.english.grammar.clauses import Clause, Kind
from hf_style.english.grammar.conjugation import PAST_MODALS, VerbForm, finite_form
from hf_style.english.grammar.verb_group import VerbGroup
from hf_style.english.grammar.word_order import is_negated
from hf_style.english.grammar.writing import rewrite_group, set_operator
from hf_style.english.pronouns import PronounEdits, is_marginal_modal
from hf_style.english.tokens import Word
from hf_style.text.spelling import word_set

HAD_TO = "had to"
_PRESENT_MODALS = {"would": "will", "could": "can", "might": "may"}
# After "must be", these show a guess and not a duty.
_GUESSED = word_set(
    "tired hungry thirsty mad crazy wrong mistaken exhausted cold right true ill sick dead lost "
    "proud asleep rich old awful terrible wonderful nice hard difficult lonely worth"
)
# In the simple past, these tell of one event, and not of a state or a habit.
_EVENTS = word_set(
    "happen occur die kill bear discover resign crash steal shoot arrest injure confess rob stab "
    "murder explode collapse escape flee seize elect appoint destroy marry quit lose win break"
)
# These may tell of a habit too. An exercise means that, and running prose mostly the event.
_OFTEN_EVENTS = word_set(
    "arrive find see buy sell fall begin start end meet decide forget receive hear leave come give "
    "send sign hit fire launch attack fail catch throw tell become finish observe notice admit "
    "deny refuse agree ask call phone visit order cancel return move join pay bring fix replace "
    "remove damage recover learn realize realise choose announce approve reject release report "
    "warn offer try manage stop enter strike drop pick grab lend borrow commit say go take make"
)
_HABITS = word_set("always never often usually sometimes every each rarely seldom")
_PAST_TIMES = word_set("yesterday ago last")


def backshifted(clause: Clause) -> VerbForm:
    group = clause.group
    form = group.form
    if form.modal == "must":
        return form if _must_stays(group) else replace(form, modal=HAD_TO)
    if form.modal == "shall" and group.inverted:
        return replace(form, modal="should")
    if form.modal:
        return replace(form, modal=PAST_MODALS.get(form.modal, form.modal))
    forms = group.finite.forms
    if forms.past and forms.past == forms.plain and group.person is not Person.THIRD:
        # "I read it last year". With nothing to show the past, "read" is safe in both tenses.
        shown = any(w.tag == "VBD" and w.forms.past != w.forms.plain for w in group.main.sentence)
        earlier = shown and form.tense == "past" or _names_past_time(group.main, [])
        form = replace(form, tense="past" if earlier else "present")
    if form.tense == "present":
        if _is_law_of_nature(group) or is_marginal_modal(group):
            return form
        is_subjunctive = clause.fixed and group.finite.tag == "VB" and clause.kind is Kind.REPORTED
        return form if is_subjunctive else replace(form, tense="past")
    return form if _past_stays(clause) else replace(form, perfect=True)


def _is_law_of_nature(group: VerbGroup) -> bool:
    """What is always so keeps its tense: "that the earth goes round the sun"."""
    subject = group.subject.lower if group.subject else ""
    words = {word.lower for word in group.main.subtree()}
    if subject in ("earth", "moon", "sun", "planets") and not group.form.continuous:
        return not words.isdisjoint(("round", "around", "east", "west", "axis"))
    return subject == "water" and group.verb in ("boil", "freeze") and "at" in words


def _must_stays(group: VerbGroup) -> bool:
    after = group.finite.neighbour(1).lower
    form, complement = group.form, group.main.child("acomp")
    if is_negated(group) or after == "never" or form.perfect or form.continuous:
        return True
    return group.verb == "be" and complement is not None and complement.lower in _GUESSED


def _past_stays(clause: Clause) -> bool:
    """What is only imagined has no earlier tense, and "since I was ten" needs none."""
    group = clause.group
    verb = (group.first or group).main
    opener = next((w.lower for w in verb.children if w.dep == "mark" or w.tag == "WRB"), "")
    after = group.main.neighbour(1).lower
    if group.verb == "use" and after == "to" and not group.form.passive or after == "better":
        return group.verb in ("use", "have")
    if opener == "since" or clause.kind is Kind.TIME and group.verb == "be" and opener == "when":
        return True
    unreal = any(word.norm in ("would", "wish") for word in verb.sentence) and opener == "if"
    if unreal and group.finite.lower == "were":
        return True
    as_if = opener in ("as", "if", "though") and len(verb.children_with("mark")) > 1
    governor = clause.governor.group if clause.governor else None
    believed = governor and governor.tense == "past" and governor.verb in ("think", "know")
    if believed and clause.kind is Kind.REPORTED and group.verb in ("be", "have", "know"):
        return True  # "I thought it was later"
    imagined = clause.kind is Kind.CONDITION and governor and governor.is_modal
    if as_if or imagined and governor and governor.tense in ("past", "none"):
        return True
    return clause.fixed and governor is not None and clause.kind is not Kind.MAIN


def brought_forward(clause: Clause, times: list[tuple[Word, str]], in_prose: bool) -> VerbForm:
    """`times` has the first word and the new text of each time phrase that changed."""
    group = clause.group
    form, main = group.form, group.main
    imagined = clause.fixed and (
        clause.conditional
        or clause.kind is not Kind.CONDITION
        or group.subject
        and group.subject.dep != "expl"
    )
    if imagined and clause.kind is not Kind.MAIN or form.tense != "past":
        return form
    if form.modal:
        stays = (
            form.perfect
            or main.lower in ("like", "mind")
            or group.finite.neighbour(1).lower == "rather"
        )
        return form if stays else replace(form, modal=_PRESENT_MODALS[form.modal])
    if form.perfect:
        return (
            replace(form, perfect=False)
            if _is_dated(clause, times)
            else replace(form, tense="present")
        )
    if _is_earlier(clause, times, in_prose) or main.neighbour(1).lower == "better":
        return form
    if group.verb == "have" and main.neighbour(1).lower == "to" and not group.following:
        return replace(form, tense="present", modal="must")
    return replace(form, tense="present")


def _is_earlier(clause: Clause, times: list[tuple[Word, str]], in_prose: bool) -> bool:
    """Whether a simple past was the speaker's own, and not the report's for a present."""
    group, governor = clause.group, clause.governor
    if _names_past_time(group.main, times) or group.verb == "use" and group.main.child("xcomp"):
        return True
    if any(word.lower == "since" for word in group.main.children_with("mark")):
        return True
    above = governor.group if governor and governor.governor else None  # not the reporting verb
    if above and governor and not above.is_modal and clause.kind is not Kind.REPORTED:
        dates_perfect = above.form.perfect and clause.kind is Kind.TIME
        if dates_perfect or _is_earlier(governor, times, in_prose):
            return True
    if clause.within(Kind.TIME, Kind.CONDITION) and above:
        return False
    if any(word.lower in _HABITS for word in group.main.subtree()) or group.form.continuous:
        return False
    verb = (group.first or group).verb
    perceives = verb in ("see", "hear") and group.lemma == "do"
    return verb in _EVENTS or in_prose and verb in _OFTEN_EVENTS and not perceives


def _is_dated(clause: Clause, times: list[tuple[Word, str]]) -> bool:
    """Whether a past perfect stands for a simple past: it has a time, a place or a reason."""
    group = clause.group
    main = (group.first or group).main
    below = {word.lower for word in main.children}
    lasts = any(
        w.lower == "for" and (n := w.child("pobj")) and n.entity in ("DATE", "TIME")
        for w in main.children
    )
    if lasts or below & {"since", "already", "never", "ever", "just", "yet", "always"}:
        return _names_past_time(main, times)
    if clause.kind is Kind.TIME:
        return clause.governor is not None and clause.governor.group.form.perfect
    asks_when = bool(below & {"when", "why", "how"}) and not group.form.continuous
    timed = any(c.dep == "advcl" and c.edge(0).lower in ("when", "while") for c in main.children)
    dated = any(
        w.entity in ("DATE", "TIME") and w.neighbour(-1).lower not in ("last", "past")
        for w in _phrases_of(main)
    )
    born = group.main.lower == "born" or "once" in below
    return asks_when or timed or dated or born or _names_past_time(main, times)


def _phrases_of(verb: Word) -> list[Word]:
    prepositions = [w for w in verb.children_with("prep") if w.lower in ("in", "on", "at")]
    return [noun for word in prepositions for noun in word.children_with("pobj")]


def _names_past_time(verb: Word, times: list[tuple[Word, str]]) -> bool:
    for word, new in times:
        nearest = next((above for above in word.ancestors() if above.is_verb), None)
        while nearest and nearest is not verb and nearest.dep in ("xcomp", "conj"):
            nearest = nearest.head
        if nearest is verb and new.split()[0] in _PAST_TIMES:
            return True
    if any(
        w.lower in _PAST_TIMES
        for c in verb.children_with("npadvmod", "advmod")
        for w in c.subtree()
    ):
        return True
    if any(
        word.lower == "during" and word.child("pobj") and word.edge(-1).tag == "NNP"
        for word in verb.children
    ):
        return True
    return any(noun.lower.isdigit() and len(noun.lower) == 4 for noun in _phrases_of(verb))


def is_elliptical(group: VerbGroup) -> bool:
    """As "don't" is in "No, I don't"."""
    lone = group.lemma in ("do", "have") and not group.following and group.is_operator
    return lone and not group.main.child("dobj", "xcomp", "ccomp", "acomp")


def write_form(group: VerbGroup, form: VerbForm, person: Person, edits: PronounEdits) -> None:
    """In place. A new tense's auxiliary is written out."""
    old = group.form
    if form == old:
        if person is not group.person:
            edits.agree(group, person)
    elif form.modal and not old.modal:
        edits.replace(group.finite, form.modal, group.finite.neighbour(1))  # "had to"
    elif form.modal:
        set_operator(group, form.modal, edits, contract=False)
    elif is_elliptical(group):
        lemma = "have" if form.perfect else group.lemma
        set_operator(group, finite_form(lemma, form.tense, person), edits, contract=False)
    else:
        rewrite_group(group, form, edits, person=person, contract=False)
