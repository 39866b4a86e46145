"""The thirteen forms that teachers name: to write a clause in one, and to tell which it has."""

from dataclasses import replace

from hf_style.english.grammar.conjugation import VerbForm
from hf_style.english.grammar.verb_group import VerbGroup
from hf_style.tense.common_verbs import EVENTS_ONE_HAS, STATE_PARTICIPLES, STATES
from hf_style.tense.styles import GOING_TO, tense_of

_BE_GOING_TO = "be going to"


def whole_group(group: VerbGroup) -> tuple[VerbGroup, VerbForm]:
    """The group and its form, taking "is going to leave" as one group whose verb is "leave"."""
    going, form = group.main, group.form
    verb = going.child("xcomp")
    if going.norm != "going" or group.lemma != "be" or verb is None or going.child("prep", "prt"):
        return group, form
    words = [*verb.children_with("aux", "auxpass"), verb]
    if words[0].norm != "to" or words[0] is not going.neighbour(1):
        return group, form
    sharers = [word for word in verb.children_with("conj") if not word.child("nsubj", "aux")]
    whole = replace(group, words=[*group.words, *words], sharers=sharers)
    passive = verb.child("auxpass") is not None
    return whole, VerbForm(group.tense, passive=passive, semi_modal=_BE_GOING_TO)


def named_form(group: VerbGroup, passive: bool, style: str) -> VerbForm:
    if style == GOING_TO:
        return VerbForm("present", passive=passive, semi_modal=_BE_GOING_TO)
    continuous = "continuous" in style and not _is_state(group, passive)
    return VerbForm(tense_of(style), None, "perfect" in style, continuous, passive)


def name_of_form(group: VerbGroup) -> str:
    _, form = whole_group(group)
    if form.semi_modal and form.tense == "present":
        return GOING_TO
    continuous = form.continuous or form.semi_modal is not None
    aspects = ["perfect"] * form.perfect + ["continuous"] * continuous
    return "-".join([form.tense, *(aspects or ["simple"])])


def _is_state(group: VerbGroup, passive: bool) -> bool:
    main, verb = group.main, group.verb
    if main.tag == "VBG":
        return False
    if passive and main.lower in STATE_PARTICIPLES and not main.child("agent"):
        return True
    if verb == "have":
        thing = main.child("dobj")
        return thing is None or thing.lemma not in EVENTS_ONE_HAS
    if verb in ("think", "feel", "see", "expect", "imagine"):
        return bool(main.child("ccomp")) or verb == "see"
    if verb in ("taste", "smell", "sound"):
        return not main.child("dobj")
    if verb in ("weigh", "measure"):
        amount = main.child("dobj", "npadvmod")
        return amount is not None and amount.child("nummod") is not None
    return verb in STATES
