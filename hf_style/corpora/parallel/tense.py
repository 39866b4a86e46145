"""The corpus of sentences in the past, present and future."""

from collections.abc import Sequence

from hf_style.core.edits import apply_edits
from hf_style.corpora.parallel.corpus import ParallelCorpus, Versions
from hf_style.english.analyser import load_analyser
from hf_style.english.grammar.clauses import Kind
from hf_style.english.grammar.verb_group import VerbGroup
from hf_style.tense.analysis import Analysis, analyse
from hf_style.tense.conversion import ON_ITS_OWN, convert
from hf_style.tense.shifting import Shift
from hf_style.tense.styles import TENSES
from hf_style.tense.time_words import time_phrases
from hf_style.text.sentences import split_sentences

MIN_CONFIDENCE = 0.8


def convert_chunk(texts: Sequence[str]) -> list[Versions | str]:
    """For each text, its versions or the reason to drop it."""
    firsts = ((text, found[0]) for text in texts if (found := split_sentences(text)))
    whole = [sentence for text, sentence in firsts if sentence.text == text]
    results = {a.sentence.text: versions_of(a) for a in analyse(load_analyser(), whole)}
    return [results.get(text, "part of a sentence") for text in texts]


def versions_of(analysis: Analysis) -> Versions | str:
    tense, text = analysis.tense, analysis.sentence.text
    if tense is None:
        return "no main verb with a tense"
    groups = [clause.group for clause in analysis.clauses]
    if any(group.subject is None or group.subject.supplied for group in groups):
        return "no subject"
    if _is_hypothetical(analysis):
        return "hypothetical or polite"
    shifts = {to: Shift(analysis.clauses, to, ON_ITS_OWN) for to in TENSES}
    conversions = {
        to: convert(analysis, to, move_time_words=True) for to in TENSES if _has_version(shifts[to])
    }
    looks_back = tense != "past" and any(group.tense == "past" for group in groups)
    if looks_back or tense not in conversions or conversions[tense].edits:
        return "mixed tenses"
    texts = {
        to: apply_edits(text, conversion.edits)
        for to, conversion in conversions.items()
        if conversion.confidence >= MIN_CONFIDENCE
        and not conversion.warnings
        and (conversion.edits or to == tense)
    }
    if tense not in texts or len(texts) < 2 or len(set(texts.values())) < len(texts):
        return "doubtful parse"
    written_out = texts
    if any(group.finite.lower.startswith("'") for group in groups):
        spelt = (convert(analysis, to, move_time_words=True, contract=False) for to in texts)
        written_out = {to: apply_edits(text, c.edits) for to, c in zip(texts, spelt, strict=True)}
    # "Today" doesn't go back to "yesterday", nor "had to" to "must".
    dated = any(
        p.text not in new for p in time_phrases(analysis.sentence) for new in texts.values()
    )
    pasts = [clause for clause in analysis.clauses if clause.group.tense == "past"]
    if (
        dated
        or any(g.lemma == "must" for g in groups)
        or any(map(shifts["present"].is_earlier, pasts))
    ):
        one_way = list(texts)
    else:
        one_way = ["future"] * any(map(_is_reworded_in_future, groups))
    return Versions(tense, texts, written_out, [to for to in one_way if to != tense])


def _is_reworded_in_future(group: VerbGroup) -> bool:
    """ "Will be able to" doesn't go back to "can", nor "will go" to "does go"."""
    emphatic = group.lemma == "do" and group.finite.neighbour(1) is group.following
    has_got = group.main.lower == "got" and group.following is not None
    return group.lemma == "can" or emphatic or has_got or (group.inverted and not group.is_operator)


def _is_hypothetical(analysis: Analysis) -> bool:
    """In a main clause "would", "could" and "might" are mostly not about the past."""
    for clause in analysis.clauses:
        group = clause.group
        if not group.is_modal or clause.kind is not Kind.MAIN:
            continue
        if group.inverted and any(w.lower in ("please", "kindly") for w in group.main.sentence):
            return True
        if group.tense == "past" and (group.lemma != "can" or group.inverted or clause.conditional):
            return True
    return False


def _has_version(shift: Shift) -> bool:
    if shift.to == "future" and any(c.group.lemma == "may" for c in shift.clauses):
        return False
    mains = (c for c in shift.clauses if c.kind is Kind.MAIN and c.group.tense != "none")
    return all(shift.form(clause).tense == shift.to for clause in mains if not clause.fixed)


CORPUS = ParallelCorpus(
    name="tense",
    convert=convert_chunk,
    configs={"present-past": ("present", "past"), "all": TENSES},
    style_column="tense",
    title="English tense pairs",
    about="""\
{sentences:,} English sentences, each in the past, present and future where it has them.
**The targets are rule-generated**, by the `tense` grammar of `hf-style`. Only one version of
each sentence was written by a person, and it may be on either side of a pair. Time words move with
the tense, so "left yesterday" pairs with "will leave tomorrow".""",
)
