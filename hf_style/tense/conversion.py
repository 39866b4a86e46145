"""Write an analysed sentence in another tense or form."""

from dataclasses import dataclass, field, replace

from hf_style.core.edits import Edit
from hf_style.core.sentence import Sentence
from hf_style.english.grammar.clauses import Clause, Kind, is_command
from hf_style.english.grammar.conjugation import VerbForm, conjugate
from hf_style.english.grammar.verb_group import VerbGroup
from hf_style.english.grammar.word_edits import WordEdits
from hf_style.english.grammar.word_order import is_negated, last_before_verb, start_of_predicate
from hf_style.english.grammar.writing import rewrite_group, set_operator
from hf_style.tense.analysis import Analysis
from hf_style.tense.doubts import AMBIGUOUS, Doubt, about_change, about_other_words
from hf_style.tense.forms import named_form, whole_group
from hf_style.tense.main_tense import Context
from hf_style.tense.repair import Stretch
from hf_style.tense.shifting import Shift
from hf_style.tense.styles import TENSES, tense_of
from hf_style.tense.time_words import STORY, TimePhrase, time_phrases

ON_ITS_OWN = Context()


@dataclass
class Conversion:
    edits: list[Edit] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def confidence(self) -> float:
        return round(1 - max(self.doubts, default=(0.0,))[0], 3)

    @property
    def reason(self) -> str:
        return max(self.doubts)[1] if self.doubts else ""


def convert(
    analysis: Analysis,
    to: str,
    context: Context = ON_ITS_OWN,
    *,
    move_time_words: bool = False,
    contract: bool = True,
) -> Conversion:
    """Without `contract`, auxiliaries such as 'm and 'll are written out, even in their tense."""
    conversion = Conversion()
    for index, stretch in enumerate(analysis.stretches):
        setting = ON_ITS_OWN if index else context
        converter = _Converter(analysis.sentence, stretch, to, setting, conversion)
        converter.write_verbs(contract)
        for phrase in () if index else time_phrases(analysis.sentence):
            converter.write_time_phrase(phrase, move_time_words)
    conversion.edits.sort()
    return conversion


class _Converter:
    def __init__(
        self, sentence: Sentence, stretch: Stretch, to: str, context: Context, result: Conversion
    ) -> None:
        self.sentence, self.stretch, self.clauses = sentence, stretch, stretch.clauses
        self.style, self.tense, self.context, self.result = to, tense_of(to), context, result
        for clause in self.clauses:
            group = clause.group
            if group.tense_is_guessed and context.main_tense in ("past", "present"):
                forms, group.tense = group.finite.forms, context.main_tense
                group.lemma = (forms.past if group.tense == "past" else forms.plain) or group.lemma
        self.shift = Shift(self.clauses, self.tense, context)
        self.groups: dict[Clause, VerbGroup] = {}
        self.old: dict[Clause, VerbForm] = {}
        self.new: dict[Clause, VerbForm] = {}
        for clause in self.clauses:
            self.groups[clause], self.old[clause], self.new[clause] = self._plan(clause)

    def _plan(self, clause: Clause) -> tuple[VerbGroup, VerbForm, VerbForm]:
        group = clause.group
        if self.style not in TENSES and clause.kind is Kind.MAIN:
            whole, old = whole_group(group)
            takes_form = old.modal in (None, "will", "shall") and not clause.fixed
            if takes_form and not self._is_dated(clause):
                return whole, old, named_form(whole, old.passive, self.style)
            self._doubt(AMBIGUOUS, f"{group.finite.text!r} has no {self.style} form here.")
        return group, group.form, self.shift.form(clause)

    def _is_dated(self, clause: Clause) -> bool:
        """Whether it has an "ago", which no present form can have."""
        adverbs = clause.group.main.children_with("advmod")
        return self.tense == "present" and any(word.lower == "ago" for word in adverbs)

    def write_verbs(self, contract: bool) -> None:
        self.result.doubts += about_other_words(self.stretch, self.tense)
        if self._may_go_on_without_subject():
            self._doubt(0.25, "It was read as a command, but may be a statement with no subject.")
        sharing = self._sharing_auxiliaries()
        for clause in self.clauses:
            group, form = self.groups[clause], self.new[clause]
            model = self._echoed(clause)
            changes = self._changes(model if model and clause.kind is Kind.TAG else clause)
            if not changes and (contract or not group.finite.lower.startswith("'")):
                self._explain_staying(clause)
                continue
            words = WordEdits(self.sentence)
            if model or (group.is_operator and not group.following and group.lemma != "be"):
                self._write_without_verb(clause, model, words, contract)
            elif not self._write_group(clause, words, contract, clause in sharing):
                self._doubt(AMBIGUOUS, "The words of the new verb may be out of order.")
            edits = words.edits()
            if any(edit.touches(self.sentence.protected) for edit in edits):
                verb = words.typed(group.finite)
                self.result.warnings.append(
                    f"{verb!r} keeps its tense, as it is in a phrase to keep."
                )
            elif edits:
                self._add(edits)
                self.result.doubts += about_change(clause, form)

    def _may_go_on_without_subject(self) -> bool:
        """As in "I open the door. Look inside."."""
        words, before = self.stretch.words, self.sentence.neighbour(-1)
        leaves_present = self.context.main_tense == "present" != self.tense
        if not (leaves_present and words and before) or self.sentence.starts_line:
            return False
        return before.text.startswith(("I ", "We ")) and is_command(words[0])

    def _changes(self, clause: Clause) -> bool:
        old, new = self.old[clause], self.new[clause]
        if old.modal in ("will", "shall") and new.tense == "future":
            old = replace(old, modal=new.modal)
        return old != new

    def _explain_staying(self, clause: Clause) -> None:
        if clause.kind is not Kind.MAIN or clause.fixed or self.context.stated:
            return
        group = clause.group
        if self.tense == "past" and group.tense == "present":
            self._doubt(0.25, f"{group.finite.text!r} stays in the present, as a standing fact.")
        elif self.tense != "past" and group.tense == "past" and not group.is_modal:
            self._doubt(0.25, f"{group.finite.text!r} stays in the past, as an earlier event.")

    def _write_group(self, clause: Clause, words: WordEdits, contract: bool, bare: bool) -> bool:
        group, form = self.groups[clause], self.new[clause]
        has_got = group.main.lower == "got" and (group.lemma, group.tense) == ("have", "present")
        if has_got and self.style not in ("past", "present") and group.main.child("dobj", "xcomp"):
            form = replace(form, perfect="perfect" in self.style, continuous=False)
            return rewrite_group(group, form, words, verb="have", contract=contract)
        return rewrite_group(group, form, words, contract=contract, bare=bare)

    def _echoed(self, clause: Clause) -> Clause | None:
        """The clause whose verb this one's auxiliary stands for: "…, isn't it?", "so do I"."""
        group = clause.group
        if clause.kind is Kind.TAG:
            return clause.governor
        agrees = group.finite.neighbour(-1).lower in ("so", "neither", "nor") and group.inverted
        if group.following or not (agrees or group.lemma == "will"):
            return None
        if agrees and group.main.child("dobj", "acomp", "prep"):
            return None
        place = self.clauses.index(clause)
        return self.clauses[place - 1] if place else None

    def _write_without_verb(
        self, clause: Clause, model: Clause | None, words: WordEdits, contract: bool
    ) -> None:
        """For an auxiliary whose verb is understood: "Yes, I do", "and so will you"."""
        group, form, person = clause.group, self.new[clause], clause.group.person
        verb = "do" if group.is_modal else group.lemma
        drops_will = group.is_modal and not form.modal and form.tense != "future"
        if model and clause.kind is Kind.TAG:
            verb, form = self.groups[model].verb, self.new[model]
            person = model.group.person if group.subject and group.subject.tag != "PRP" else person
        elif model and drops_will:
            verb, form = self.groups[model].verb, replace(self.new[model], tense=form.tense)
        elif drops_will and not form.semi_modal:
            self._doubt(AMBIGUOUS, f"It isn't clear which verb {group.finite.text!r} stands for.")
        elif not model and group.lemma == "have":
            rewrite_group(group, form, words, contract=contract)
            return
        operator, *rest = conjugate(verb, form, person, operator=group.lemma != "have")
        set_operator(group, operator, words, contract)
        if form.semi_modal and not model:
            words.insert_after(last_before_verb(group)[0], " ".join(rest[:-1]))

    def _sharing_auxiliaries(self) -> set[Clause]:
        """The verbs that need no auxiliary of their own, as "sing" in "will dance and sing".

        Verbs with one subject share it if all are simple and no other clause comes between.
        """
        chains: dict[VerbGroup, list[int]] = {}
        for index, clause in enumerate(self.clauses):
            chains.setdefault(clause.group.first or clause.group, []).append(index)
        sharing: set[Clause] = set()
        for places in chains.values():
            chain = [self.clauses[place] for place in places]
            unbroken = places[-1] - places[0] == len(places) - 1
            alike = len({(self.old[clause], self.new[clause]) for clause in chain}) == 1
            if unbroken and alike and all(_is_simple(clause.group) for clause in chain):
                sharing.update(chain[1:])
        return sharing

    def write_time_phrase(self, phrase: TimePhrase, move: bool) -> None:
        target = self._target_for(phrase)
        if target is None or target not in phrase.wordings:
            return
        edit = phrase.moved(target) if move else None
        if edit and not edit.touches(self.sentence.protected):
            self._add([edit])
        elif phrase.tense != "ahead" and target != STORY:
            self.result.warnings.append(phrase.clash(self.tense))

    def _target_for(self, phrase: TimePhrase) -> str | None:
        """The column of the table of time words that applies, if any does."""
        words = [word for word in self.stretch.words if phrase.start <= word.start < phrase.end]
        head = next((word for word in words if word.head not in words), None)
        if head is None:
            return None
        context, between = self.context, []
        if self.tense == "past" and context.in_story and context.main_tense == "present":
            return STORY if head.dep not in ("nsubj", "attr") or self.result.edits else None
        owners = {word: clause for clause in self.clauses for word in self.groups[clause].words}
        for word in head.ancestors():
            if clause := owners.get(word):
                break
            between.append(word)
        else:
            return None
        old, new = self.old[clause], self.new[clause]
        if not self._changes(clause) or any(word.lower == "since" for word in between):
            return None
        if self.style == "past" and (new.modal == "would" or (old.tense == "past" and new.perfect)):
            return STORY
        if self.tense == "present" and (context.in_story or new.tense == "past"):
            return None
        plans = whole_group(clause.group)[1].semi_modal is not None
        if phrase.tense == "ahead" and not (old.tense == "future" or plans):
            return None
        # "I plan to leave tomorrow" and "the notes from yesterday" suit any tense.
        if phrase.tense not in (old.tense, "ahead") and any(w.is_verb for w in between):
            return self.tense if plans else None
        is_modifier = any(w.is_nominal and w.index < head.index for w in between[1:2])
        return None if is_modifier and between[0].lower in ("from", "of", "for") else self.tense

    def _add(self, edits: list[Edit]) -> None:
        taken = [(edit.start, edit.end) for edit in self.result.edits[-20:]]
        if any(edit.touches(taken) for edit in edits):
            self._doubt(1.0, "Its verbs are too tangled to rewrite.")
        else:
            self.result.edits += edits

    def _doubt(self, probability: float, reason: str) -> None:
        self.result.doubts.append(Doubt(probability, reason))


def _is_simple(group: VerbGroup) -> bool:
    negative = is_negated(group) or start_of_predicate(group).lower == "never"
    return not (group.following or group.is_modal or group.inverted or negative)
