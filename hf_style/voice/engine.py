"""The grammar that changes a sentence's voice."""

import re
from collections.abc import Sequence
from functools import lru_cache

from hf_style.core.attribute import Runtime
from hf_style.core.edits import Edit, Span, apply_edits
from hf_style.core.engine import Draft
from hf_style.core.errors import UserError
from hf_style.core.options import RewriteOptions
from hf_style.core.sentence import Sentence
from hf_style.english.analyser import load_analyser
from hf_style.english.grammar.clauses import Kind
from hf_style.english.grammar.parsing import parse_tokens, sentence_tokens, utterances, with_stop
from hf_style.english.noun_phrases import (
    PERSONAL_PRONOUNS,
    SUBJECT_FORMS,
    keeps_capital,
    person_as_subject,
    person_of_pronoun,
)
from hf_style.english.tokens import Parse, Token
from hf_style.text.diff import edits_between
from hf_style.voice.active import Agent, turn_to_active
from hf_style.voice.attributes import VOICES
from hf_style.voice.layout import Declined, lay_out
from hf_style.voice.passive import turn_to_passive
from hf_style.voice.plan import Plan
from hf_style.voice.predicates import find_chains

MAX_WORDS = 150
MAX_AGENT_WORDS = 20
# The analyser reads a sentence better without these, and each travels with the word before it.
_ASIDE = re.compile(r"(?<=\S)\s*(\[\d[\d\s,;–-]*\](?!\()|(?<=\s)\((?:[^()]|\([^()]*\))*\))")
_PASSIVE_INSIDE = re.compile(r"\b(?:is|are|was|were|be|been)\b.* by ")


class VoiceGrammar:
    styles = VOICES
    min_confidence = 0.5
    forkable = True

    def __init__(self, runtime: Runtime | None = None) -> None:
        load_analyser()  # once, before any process forks

    def rewrite_sentences(
        self, sentences: Sequence[Sentence], options: RewriteOptions
    ) -> list[Draft]:
        agent = _read_agent(options.extra.get("agent") or "")
        spans = [[None, *(utterances(s) if options.include_quotes else ())] for s in sentences]
        runs = [
            _tokens(s, span) for s, found in zip(sentences, spans, strict=True) for span in found
        ]
        parses = iter(parse_tokens(runs))
        return [
            _draft(sentence, [next(parses) for _ in found], options.to, agent)
            for sentence, found in zip(sentences, spans, strict=True)
        ]

    def detect(self, sentences: Sequence[Sentence]) -> list[str | None]:
        """Passive if a main clause is, and None for a sentence with no subject and finite verb."""
        return [_voice(parse) for parse in parse_tokens([_tokens(s, None) for s in sentences])]


def _voice(parse: Parse) -> str | None:
    chains = list(find_chains(parse))
    mains = [chain for chain in chains if chain.clause.kind is Kind.MAIN] or chains
    if not mains:
        return None
    return (
        "passive"
        if any(p.is_action_passive for chain in mains for p in chain.predicates)
        else "active"
    )


def _draft(sentence: Sentence, parses: list[Parse], to: str, agent: Agent | None) -> Draft:
    """`parses` are of the narration, and then of any quotations."""
    plan, edits = Plan(sentence), list[Edit]()
    try:
        for parse in parses:
            plan.turns = []
            for chain in find_chains(parse):
                if to == "active":
                    turn_to_active(chain, agent, plan)
                else:
                    turn_to_passive(chain, agent.text if agent else "", plan)
            if not plan.turns:
                continue
            if len(parse) > MAX_WORDS:
                raise Declined(f"The sentence has over {MAX_WORDS} words, too many to turn safely.")
            (start, end), text = lay_out(sentence, parse, plan.turns)
            found = [edit.shifted(start) for edit in edits_between(sentence.text[start:end], text)]
            if not any(edit.touches([(start, end)]) for edit in edits):  # a quotation that moved
                edits += found
    except Declined as declined:
        return Draft.decline(str(declined))
    if apply_edits(sentence.text, edits) == sentence.text:
        return Draft()
    return Draft(sorted(edits), plan.confidence, reason=plan.reason)


def _tokens(sentence: Sentence, span: Span | None) -> list[Token]:
    tokens = sentence_tokens(sentence, span)
    asides = [
        match.span(1)
        for match in _ASIDE.finditer(sentence.text)
        if not _PASSIVE_INSIDE.search(match[1])
    ]
    if not asides:
        return tokens
    return with_stop([t for t in tokens if not any(a <= t.start < b for a, b in asides)])


@lru_cache(16)
def _read_agent(text: str) -> Agent | None:
    text = " ".join(text.split())
    if not text:
        return None
    if len(text.split()) > MAX_AGENT_WORDS or not any(map(str.isalnum, text)):
        raise UserError(
            f'agent takes a phrase of up to {MAX_AGENT_WORDS} words, such as "we" or "the team".'
        )
    if (lower := text.lower()) in PERSONAL_PRONOUNS:
        return Agent(
            SUBJECT_FORMS.get(lower, "I" if lower == "i" else lower), person_of_pronoun(lower)
        )
    (parse,) = load_analyser().parse([f"It was signed by {text}."])
    head = parse[3].child("pobj") or parse[-2]
    if parse[4].tag in ("DT", "PRP$") and not keeps_capital(parse[4], Sentence(text)):
        text = text[0].lower() + text[1:]
    return Agent(text, person_as_subject(head))
