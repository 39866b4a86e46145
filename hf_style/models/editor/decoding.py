"""The editor as an engine, over any runtime that can run its network."""

import json
import math
import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from hf_style.core.edits import Edit
from hf_style.core.engine import Draft
from hf_style.core.options import RewriteOptions
from hf_style.core.results import DOUBTFUL
from hf_style.core.sentence import Sentence
from hf_style.models.editor.constraints import rules_for
from hf_style.models.editor.hints import Hints
from hf_style.models.editor.search import UNSTYLED, Proposal, Scorer, Scores, Search, SearchSettings
from hf_style.models.editor.sentences import EditableSentence
from hf_style.models.editor.tagging import Network, Tagger, WordEncoder
from hf_style.models.editor.tags import NO_EDIT, Tag, WordSequence
from hf_style.models.ngrams.language_model import NgramModel
from hf_style.text.verb_forms import Inflector

LEAST_ALTERNATIVE = 0.1  # the probability below which a second choice isn't offered
UNTURNED = "Found no way to make it {style}."
MAYBE_UNSTYLED = "It may be neither {styles}."
GATE_POWER = 2  # a rewrite's confidence is scaled by its chance of having a style, to this power
NO_STYLE = 0.5  # `detect` names no style below this chance of having one


class Choice(NamedTuple):
    """The rewrites of one sequence of words, best first."""

    rows: list[WordSequence]
    confidence: float
    warnings: Sequence[str] = ()
    reason: str = ""
    declined: bool = False


class Editor:
    """`config` has the fields of `EditorConfig`, `tokenizer` is a `tokenizers.Tokenizer`, and
    `tables` holds the checkpoint's arrays that aren't weights.
    """

    context_free = True

    def __init__(
        self,
        config: Any,
        tokenizer: Any,
        network: Network,
        tables: Mapping[str, np.ndarray],
        threads: int = 1,
        forkable: bool = False,
    ) -> None:
        # An export's config is plain JSON, which in format 1 may lack the last two fields.
        self.config, self.min_confidence = config, getattr(config, "min_confidence", 0.5)
        encoder = WordEncoder(tokenizer, getattr(config, "marks_edits", False))
        self.forkable, self._rules = forkable, rules_for(config.styles)
        inflector = self._language_model = None
        if config.dictionary_size:
            table = json.loads(zlib.decompress(tables["dictionary"].tobytes()))
            inflector = Inflector.from_table(table)
        if config.ngram_count:
            arrays = tables["ngram_hashes"], tables["ngram_costs"]
            self._language_model = NgramModel(*arrays, config.ngram_order)
        hints = {
            config.styles.index(style): Hints(swaps, self._rules)
            for style, swaps in config.swaps.items()
        }
        tags = list(map(Tag.parse, config.tags))
        self._tagger = Tagger(
            network, encoder, tags, inflector, hints, threads, not config.lowercase
        )

    @property
    def styles(self) -> Sequence[str]:
        return self.config.styles

    def rewrite_sentences(
        self, sentences: Sequence[Sentence], options: RewriteOptions
    ) -> list[Draft]:
        strength = 0.5 if options.strength is None else options.strength
        if options.source == options.to or strength == 0:
            return [Draft() for _ in sentences]
        editable = [self._editable(sentence, options) for sentence in sentences]
        owners = [sentence for sentence in editable for _ in sentence.rows]
        rows = [row for sentence in editable for row in sentence.rows]
        score = partial(self._tagger.score, target=self.config.styles.index(options.to))
        if self._language_model:
            choices = self._searched(owners, rows, score, options, strength)
        else:
            choose = partial(_in_one_pass, strength=strength, alternatives=options.alternatives)
            choices = map(choose, owners, rows, score(rows))
        return [self._draft(s, [next(choices) for _ in s.rows], options) for s in editable]

    def detect(self, sentences: Sequence[Sentence]) -> list[str | None]:
        """A searching editor has a head for this. One that learnt from pairs names the style
        towards which it would edit nothing, if there is just one.
        """
        rows = [self._editable(sentence, RewriteOptions(to="")).rows[:1] for sentence in sentences]
        flat = [row for first in rows for row in first]
        by_style = [self._tagger.score(flat, target) for target in range(len(self.styles))]
        found = iter([self._style_of(scores) for scores in zip(*by_style, strict=True)])
        return [next(found) if first else None for first in rows]

    def _style_of(self, by_style: Sequence[Scores]) -> str | None:
        named = list(zip(self.styles, by_style, strict=True))
        if self._language_model:
            style, scores = max(named, key=lambda pair: pair[1].log_odds)
            return style if scores.styled >= NO_STYLE else None
        fitting = [style for style, scores in named if math.exp(scores.no_edit) > 0.5]
        return fitting[0] if len(fitting) == 1 else None

    def _editable(self, sentence: Sentence, options: RewriteOptions) -> EditableSentence:
        return EditableSentence(
            sentence,
            self.config.max_words,
            keep_speech=self.config.keep_speech,
            include_quotes=options.include_quotes,
            bullets=options.extra.get("bullets", False),
            cased=not self.config.lowercase,
        )

    def _searched(
        self,
        owners: list[EditableSentence],
        rows: list[WordSequence],
        score: Scorer,
        options: RewriteOptions,
        strength: float,
    ) -> Iterator[Choice]:
        assert self._language_model
        settings = SearchSettings.from_config(self.config.search).at_strength(strength)
        beams = max(options.num_beams or settings.beams, options.alternatives + 1)
        settings = replace(settings, beams=beams, proposals=max(settings.proposals, beams))
        target = self.config.styles.index(options.to)
        search = Search(score, self._language_model, target, settings, self._rules)
        alone = [owner.sentence.alone and len(owner.rows) == 1 for owner in owners]
        unstyled = MAYBE_UNSTYLED.format(styles=" nor ".join(self.styles))
        for (best, *others), is_alone in zip(search.run(rows, alone), alone, strict=True):
            as_typed = next(candidate for candidate in (best, *others) if not candidate.edits)
            styled = as_typed.scores.styled
            turned = [other.row for other in others if other.edits and other.scores.log_odds > 0]
            if styled < UNSTYLED or (styled < NO_STYLE and not best.edits):
                yield Choice([as_typed.row], 1.0)
            elif not (is_alone or others):  # a neutral sentence, among others
                yield Choice([best.row], math.exp(best.scores.no_edit))
            elif best.scores.log_odds < 0:
                reason = UNTURNED.format(style=options.to)
                yield Choice([as_typed.row, *turned], as_typed.confidence, (), reason, True)
            else:
                confidence = best.confidence * (styled**GATE_POWER if best.edits else 1)
                yield Choice([best.row, *turned], confidence, (), unstyled * (styled < DOUBTFUL))

    def _draft(
        self, editable: EditableSentence, choices: list[Choice], options: RewriteOptions
    ) -> Draft:
        deepest = max((len(choice.rows) for choice in choices), default=1)
        versions = [
            editable.edits([choice.rows[min(rank, len(choice.rows) - 1)] for choice in choices])
            for rank in range(min(deepest, options.alternatives + 1))
        ]
        if symbols := self._symbol_edits(editable.sentence, options.to):
            versions = [_with_more(edits, symbols) for edits in versions]
        return Draft(
            edits=versions[0],
            confidence=round(min((choice.confidence for choice in choices), default=1.0), 3),
            warnings=[warning for choice in choices for warning in choice.warnings],
            alternatives=versions[1:],
            reason=next((choice.reason for choice in choices if choice.reason), ""),
            declined=any(choice.declined for choice in choices),
        )

    def _symbol_edits(self, sentence: Sentence, to: str) -> list[Edit]:
        """Emoji carry style too, and the network can't see them."""
        symbols = self.config.symbols.get(to)
        if not symbols or sentence.text.isascii():
            return []
        pattern = f"({'|'.join(map(re.escape, symbols))})\ufe0f?"
        found = re.finditer(pattern, sentence.text)
        edits = (Edit(*match.span(), match[0], symbols[match[1]]) for match in found)
        return [edit for edit in edits if not edit.touches(sentence.protected)]


def _with_more(edits: list[Edit], more: list[Edit]) -> list[Edit]:
    spans = [(edit.start, edit.end) for edit in edits]
    return sorted(edits + [edit for edit in more if not edit.touches(spans)])


def _in_one_pass(
    editable: EditableSentence,
    row: WordSequence,
    scores: Scores,
    strength: float,
    alternatives: int,
) -> Choice:
    """Apply each word's likeliest tag, where an edit is likely enough."""
    by_word: dict[int, list[Proposal]] = {}
    for proposal in sorted(scores.proposals, reverse=True):
        by_word.setdefault(proposal.position, []).append(proposal)
    chosen: dict[int, Proposal] = {}
    second_choices: list[tuple[float, int, Proposal | None]] = []
    confidence, warnings, taken = 1.0, [], set[int]()
    for position, here in by_word.items():  # the likeliest first, so that it wins an overlap
        needed = sum(math.exp(proposal.score) for proposal in here)
        here = [proposal for proposal in here if proposal.tag != NO_EDIT]
        if not here:
            confidence *= max(1 - needed, 0.0)
            continue
        chances = [math.exp(proposal.score) for proposal in here]
        span = range(position, position + max(here[0].tag.length, 1))
        wanted = needed >= 1 - strength
        if not row.allows(position, here[0].tag.length):
            blocked = [word for word in row.words[position : span.stop] if word.fixed]
            if wanted and blocked and editable.is_protected(blocked[0]):
                typed = editable.typed.words[blocked[0].place].text
                warnings.append(f"{typed!r} stays, as it is in a phrase to keep.")
        elif wanted and taken.isdisjoint(span):
            chosen[position] = here[0]
            taken.update(span)
            confidence *= chances[0]
            second_choices.append((1 - needed, position, None))
            second_choices += [(p, position, o) for p, o in zip(chances[1:], here[1:], strict=True)]
        else:
            confidence *= max(1 - needed, 0.0)
            second_choices.append((chances[0], position, here[0]))
    rows = [_applied(row, list(chosen.values()))]
    second_choices.sort(key=lambda choice: -choice[0])
    for chance, position, other in second_choices[:alternatives]:
        if chance >= LEAST_ALTERNATIVE:
            proposals = {**chosen, position: other}.values()
            rows.append(_applied(row, [proposal for proposal in proposals if proposal]))
    return Choice(rows, confidence, warnings)


def _applied(row: WordSequence, proposals: list[Proposal]) -> WordSequence:
    edited, limit = row, len(row.words)
    for _, position, tag in sorted(proposals, key=lambda proposal: -proposal.position):
        if position + tag.length <= limit and row.allows(position, tag.length):
            edited, limit = edited.edited(position, tag), position
    return edited
