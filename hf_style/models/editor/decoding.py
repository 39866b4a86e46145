"""The editor as an engine, over any runtime that can run its network."""

import json
import math
import re
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from hf_style.core.edits import Edit
from hf_style.core.engine import Draft
from hf_style.core.options import RewriteOptions
from hf_style.core.sentence import Sentence
from hf_style.models.editor.hints import Hints
from hf_style.models.editor.search import Proposal, Reading, Search, SearchSettings
from hf_style.models.editor.sentences import EditableSentence
from hf_style.models.editor.tagging import Network, RowEncoder, Tagger
from hf_style.models.editor.tags import NO_EDIT, Row, Tag
from hf_style.models.ngrams.language_model import NgramModel
from hf_style.text.verb_forms import Inflector

LEAST_ALTERNATIVE = 0.1  # the probability below which a second choice isn't offered
UNTURNED = "Found no way to make a sentence {style}."


class Choice(NamedTuple):
    """A row's rewrites, best first."""

    rows: list[Row]
    confidence: float
    warnings: Sequence[str] = ()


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
    ) -> None:
        self.config, self.min_confidence = config, getattr(config, "min_confidence", 0.5)
        inflector = language_model = None
        if config.dictionary_size:
            table = json.loads(zlib.decompress(tables["dictionary"].tobytes()))
            inflector = Inflector.from_table(table)
        if config.ngram_count:
            arrays = tables["ngram_hashes"], tables["ngram_costs"]
            language_model = NgramModel(*arrays, config.ngram_order)
        self._language_model = language_model
        tags = list(map(Tag.parse, config.tags))
        hints = {config.styles.index(style): Hints(own) for style, own in config.swaps.items()}
        encoder = RowEncoder(tokenizer, getattr(config, "marks_edits", False))
        self._tagger = Tagger(network, encoder, tags, inflector, hints, threads)

    @property
    def styles(self) -> Sequence[str]:
        return self.config.styles

    def rewrite_sentences(
        self, sentences: Sequence[Sentence], options: RewriteOptions
    ) -> list[Draft]:
        strength = 0.5 if options.strength is None else options.strength
        if options.source == options.to or strength == 0:
            return [Draft() for _ in sentences]
        editable = [
            EditableSentence(
                sentence,
                self.config.max_words,
                keep_speech=self.config.keep_speech,
                include_quotes=options.include_quotes,
                bullets=options.extra.get("bullets", False),
            )
            for sentence in sentences
        ]
        read = partial(self._tagger.read, target=self.config.styles.index(options.to))
        choose = self._searched if self._language_model else self._tagged
        choices = choose(editable, read, options, strength)
        return [self._draft(own, [next(choices) for _ in own.rows], options) for own in editable]

    def _searched(
        self,
        editable: list[EditableSentence],
        read: Callable,
        options: RewriteOptions,
        strength: float,
    ) -> Iterator[Choice]:
        assert self._language_model
        settings = SearchSettings(**self.config.search).at_strength(strength)
        beams = max(options.num_beams or settings.beams, options.alternatives + 1)
        settings = replace(settings, beams=beams, proposals=max(settings.proposals, beams))
        search = Search(read, self._language_model, self.config.styles.index(options.to), settings)
        rows = [row for own in editable for row in own.rows]
        alone = [own.sentence.alone and len(own.rows) == 1 for own in editable for _ in own.rows]
        for (best, *others), is_alone in zip(search.run(rows, alone), alone, strict=True):
            turned = [own.row for own in others if own.edits and own.reading.log_odds > 0]
            if not (is_alone or others):  # a neutral sentence, among others
                yield Choice([best.row], math.exp(best.reading.settled))
            elif best.reading.log_odds < 0:
                as_typed = next(own for own in (best, *others) if not own.edits)
                warning = UNTURNED.format(style=options.to)
                yield Choice([as_typed.row, *turned], as_typed.confidence, [warning])
            else:
                yield Choice([best.row, *turned], best.confidence)

    def _tagged(
        self,
        editable: list[EditableSentence],
        read: Callable,
        options: RewriteOptions,
        strength: float,
    ) -> Iterator[Choice]:
        owners = [own for own in editable for _ in own.rows]
        rows = [row for own in editable for row in own.rows]
        choose = partial(_in_one_pass, strength=strength, alternatives=options.alternatives)
        return map(choose, owners, rows, read(rows))

    def _draft(
        self, editable: EditableSentence, choices: list[Choice], options: RewriteOptions
    ) -> Draft:
        symbols = self._symbol_edits(editable.sentence, options.to)
        depth = min(max((len(own.rows) for own in choices), default=1), options.alternatives + 1)
        versions = [
            editable.edits([own.rows[min(rank, len(own.rows) - 1)] for own in choices])
            for rank in range(depth)
        ]
        if symbols:
            versions = [_with_more(edits, symbols) for edits in versions]
        warnings = [warning for own in choices for warning in own.warnings]
        confidence = min((own.confidence for own in choices), default=1.0)
        return Draft(versions[0], round(confidence, 3), warnings, versions[1:])

    def _symbol_edits(self, sentence: Sentence, to: str) -> list[Edit]:
        """Emoji carry style too, and the network can't see them."""
        symbols = self.config.symbols.get(to)
        if not symbols or sentence.text.isascii():
            return []
        pattern = f"({'|'.join(map(re.escape, symbols))})\ufe0f?"
        found = re.finditer(pattern, sentence.text)
        return [Edit(*match.span(), match[0], symbols[match[1]]) for match in found]


def _with_more(edits: list[Edit], more: list[Edit]) -> list[Edit]:
    spans = [(edit.start, edit.end) for edit in edits]
    return sorted(edits + [edit for edit in more if not edit.touches(spans)])


def _in_one_pass(
    editable: EditableSentence, row: Row, reading: Reading, strength: float, alternatives: int
) -> Choice:
    """Apply each word's likeliest tag, where an edit is likely enough."""
    by_word: dict[int, list[Proposal]] = {}
    for proposal in sorted(reading.proposals, reverse=True):
        by_word.setdefault(proposal.position, []).append(proposal)
    chosen: dict[int, Proposal] = {}
    second_choices: list[tuple[float, int, Proposal | None]] = []
    confidence, warnings, taken = 1.0, [], set[int]()
    for position, own in by_word.items():  # the likeliest first, so that it wins an overlap
        needed = sum(math.exp(proposal.score) for proposal in own)
        own = [proposal for proposal in own if proposal.tag != NO_EDIT]
        if not own:
            confidence *= max(1 - needed, 0.0)
            continue
        chances = [math.exp(proposal.score) for proposal in own]
        span = range(position, position + max(own[0].tag.length, 1))
        wanted = needed >= 1 - strength
        if not row.allows(position, own[0].tag.length):
            blocked = [word for word in row.words[position : span.stop] if word.fixed]
            if wanted and blocked and editable.is_protected(blocked[0]):
                typed = editable.typed.words[blocked[0].place].text
                warnings.append(f"{typed!r} stays, as it is in a phrase to keep.")
        elif wanted and taken.isdisjoint(span):
            chosen[position] = own[0]
            taken.update(span)
            confidence *= chances[0]
            second_choices.append((1 - needed, position, None))
            second_choices += [(p, position, o) for p, o in zip(chances[1:], own[1:], strict=True)]
        else:
            confidence *= max(1 - needed, 0.0)
            second_choices.append((chances[0], position, own[0]))
    rows = [_applied(row, list(chosen.values()))]
    second_choices.sort(key=lambda choice: -choice[0])
    for chance, position, other in second_choices[:alternatives]:
        if chance >= LEAST_ALTERNATIVE:
            proposals = {**chosen, position: other}.values()
            rows.append(_applied(row, [proposal for proposal in proposals if proposal]))
    return Choice(rows, confidence, warnings)


def _applied(row: Row, proposals: list[Proposal]) -> Row:
    edited, limit = row, len(row.words)
    for _, position, tag in sorted(proposals, key=lambda own: -own.position):
        if position + tag.length <= limit and row.allows(position, tag.length):
            edited, limit = edited.edited(position, tag), position
    return edited
