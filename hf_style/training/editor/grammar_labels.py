"""Have the grammar label what the tense corpus leaves out: commands, fragments, mixed tenses."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence

from tqdm import tqdm

from hf_style.core.atomic import atomic_write
from hf_style.core.edits import apply_edits
from hf_style.corpora.parallel.cleaning import gather_sentences
from hf_style.corpora.parallel.sources import find_sources
from hf_style.corpora.parallel.tense import MIN_CONFIDENCE
from hf_style.english.analyser import load_analyser
from hf_style.english.parser import Parser
from hf_style.tense.analysis import Analysis, analyse
from hf_style.tense.conversion import convert
from hf_style.text.sentences import split_sentences
from hf_style.training.editor.arguments import Arguments
from hf_style.training.editor.lessons import Versions
from hf_style.training.runs import Run

LEAST_CONFIDENCE = 0.6
CHUNK_SIZE = 500


def labelled_sources(run: Run, args: Arguments, tenses: Sequence[str]) -> list[Versions]:
    """Stored in the run's folder, for resuming."""
    path = run.folder / "labelled-sources.json"
    if not path.exists():
        splits = (split.with_format("arrow")["text"] for split in run.whole_splits.values())
        known = {text for column in splits for text in column.to_pylist()}
        texts = []
        for source in args.tense_sources or ():
            found = gather_sentences(find_sources([source]), args.encoding, Counter())
            texts += [text for text, _ in found if text not in known][: args.texts_per_source]
        parser, labelled = load_analyser(), list[Versions]()
        for first in tqdm(range(0, len(texts), CHUNK_SIZE), "Labelling", unit="chunk"):
            labelled += _labelled(parser, texts[first : first + CHUNK_SIZE], tenses)
        with atomic_write(path) as draft:
            draft.write_text(json.dumps(labelled), encoding="utf-8")
    return [
        Versions(source, {int(style): text for style, text in versions.items()})
        for source, versions, _ in json.loads(path.read_bytes())
    ]


def _labelled(parser: Parser, texts: Sequence[str], tenses: Sequence[str]) -> Iterator[Versions]:
    """A sentence that comes back from the other tense unchanged is also learnt in that direction.

    One that doesn't is dropped, unless the grammar is sure of it.
    """
    trips = []
    for analysis in _analysed(parser, texts):
        real, versions = analysis.sentence.text, _converted(analysis, tenses)
        other = {"past": "present", "present": "past"}.get(analysis.tense or "")
        if other and versions.get(str(analysis.tense)) == real != versions.get(other, real):
            trips.append((analysis, versions, versions[other]))
        elif versions:
            yield _by_index(real, versions, tenses)
    returns = _analysed(parser, [text for *_, text in trips])
    for (analysis, versions, made), back in zip(trips, returns, strict=True):
        real = analysis.sentence.text
        came_back = apply_edits(made, convert(back, str(analysis.tense)).edits) == real
        if came_back or convert(analysis, str(analysis.tense)).confidence >= MIN_CONFIDENCE:
            yield _by_index(real, versions, tenses)
        if came_back:
            yield _by_index(made, versions, tenses)


def _analysed(parser: Parser, texts: Sequence[str]) -> list[Analysis]:
    sentences = [found[0] for text in texts for found in [split_sentences(text)] if found]
    return analyse(parser, sentences)


def _converted(analysis: Analysis, tenses: Sequence[str]) -> dict[str, str]:
    conversions = {to: convert(analysis, to) for to in tenses}
    return {
        to: apply_edits(analysis.sentence.text, conversion.edits)
        for to, conversion in conversions.items()
        if conversion.confidence >= LEAST_CONFIDENCE
    }


def _by_index(source: str, versions: dict[str, str], tenses: Sequence[str]) -> Versions:
    return Versions(source, {tenses.index(to): text for to, text in versions.items()})
