"""A parsed sentence's versions in each tense, or the reason that the corpus drops it."""

from typing import NamedTuple

from hf_style.core.edits import apply_edits
from hf_style.tense.analysis import Analysis
from hf_style.tense.clauses import Kind, target_tense
from hf_style.tense.realise import convert
from hf_style.tense.time_words import TENSES

MIN_CONFIDENCE = 0.8


class Versions(NamedTuple):
    """One sentence in each tense that it has."""

    tense: str  # as it was written
    texts: dict[str, str]
    written_out: dict[str, str]  # without 'm, 's or 'll
    future_is_reversible: bool


def versions_of(analysis: Analysis) -> Versions | str:
    """The sentence's versions, or the reason to drop it."""
    tense, text = analysis.tense, analysis.sentence.text
    if tense is None:
        return "no main verb with a tense"
    if analysis.confidence < MIN_CONFIDENCE:
        return "doubtful parse"
    groups = [clause.group for clause in analysis.clauses]
    if any(group.subject is None or group.subject.supplied for group in groups):
        return "no subject"
    if _is_hypothetical(analysis):
        return "hypothetical or polite"
    conversions = {to: convert(analysis, to) for to in TENSES if _has_version(analysis, to)}
    looks_back = tense != "past" and any(group.tense == "past" for group in groups)
    if looks_back or tense not in conversions or conversions[tense].edits:
        return "mixed tenses"
    texts = {
        to: apply_edits(text, conversion.edits)
        for to, conversion in conversions.items()
        if conversion.confidence >= MIN_CONFIDENCE and (conversion.edits or to == tense)
    }
    if len(texts) < 2 or len(set(texts.values())) < len(texts):
        return "doubtful parse"
    written_out = texts
    if any(group.finite.lower.startswith("'") for group in groups):
        written_out = {
            to: apply_edits(text, convert(analysis, to, contract=False).edits) for to in texts
        }
    # "Will be able to" doesn't go back to "can", nor "will go" to "does go".
    reworded = any(
        group.lemma == "can"
        or group.main.lower == "got"
        and group.following
        or group.lemma == "do"
        and group.finite.neighbour(1) is group.following
        or group.inverted
        and not group.is_operator
        for group in groups
    )
    return Versions(tense, texts, written_out, tense == "future" or not reworded)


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


def _has_version(analysis: Analysis, to: str) -> bool:
    mains = [c for c in analysis.clauses if c.kind is Kind.MAIN and c.group.tense != "none"]
    if to == "future" and any(
        c.group.is_modal and c.group.lemma == "may" for c in analysis.clauses
    ):
        return False
    return all(target_tense(clause, to) == to for clause in mains if not clause.fixed)
