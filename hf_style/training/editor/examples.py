"""The editor's examples: sentences with their edits, as a dataset and as batches."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, NamedTuple

import datasets
import numpy as np
import pyarrow.parquet
import torch

from hf_style.core.sentence import Sentence
from hf_style.corpora.folders import write_dataset_folder
from hf_style.models.codec import NUMBER
from hf_style.models.editor.modeling import KEEP, UNLISTED
from hf_style.models.editor.sentences import EditableSentence
from hf_style.models.editor.tagging import WordEncoder
from hf_style.models.editor.tags import NEW, Tag, Word, WordSequence
from hf_style.models.loss import IGNORED
from hf_style.text.spans import protected_spans, speech_spans
from hf_style.training.batches import Batch, Examples, Ragged

MAX_WORDS = 64
MAX_SPAN = 5  # words that one tag takes out, or puts in
UNLISTED_WORDS = (NUMBER,)  # which no tag may write
CONFIG = "examples"
CARD = """# The editor's examples

A row holds a sentence's words and, for each target style whose answer is known, the tags that
rewrite it. They are made from the run's data, whose terms apply."""

Edits = dict[int, Tag]  # by the position of the first word replaced


class TaggedSentence(NamedTuple):
    row: WordSequence
    edits: dict[int, Edits]  # for each target style whose answer is known
    style: int = IGNORED  # the sentence's, if known
    artifacts: Collection[int] | None = None  # the words that betray an edit, if known
    need: float = 1.0  # the chance that its edits are wanted; low for neutral text
    unknown: Collection[int] = ()  # other words that may need an edit


Splits = Mapping[str, Sequence[TaggedSentence]]


def words_of(text: str, *, keep_speech: bool = False, cased: bool = False) -> WordSequence:
    """The whole text as the editor reads it, however long."""
    verbatim = tuple(protected_spans(text))
    speech = tuple(speech_spans(text, verbatim))
    sentence = Sentence(text, protected=verbatim, verbatim=verbatim, speech=speech)
    rows = EditableSentence(sentence, len(text) + 1, keep_speech=keep_speech, cased=cased).rows
    return rows[0] if rows else WordSequence(())


def fits(row: WordSequence) -> bool:
    return 0 < len(row.words) <= MAX_WORDS


def edits_between(old: Sequence[str], new: Sequence[str]) -> Edits:
    if old == new:
        return {}
    return {
        first: Tag(last - first, tuple(new[start:end]))
        for kind, first, last, start, end in SequenceMatcher(None, old, new, False).get_opcodes()
        if kind != "equal"
    }


def commonest_tags(examples: Iterable[TaggedSentence], least: int, max_span: int) -> list[Tag]:
    counts = Counter(
        tag
        for example in examples
        for edits in example.edits.values()
        for tag in edits.values()
        if max(tag.length, len(tag.new)) <= max_span and not any(NUMBER in w for w in tag.new)
    )
    return [tag for tag, count in counts.most_common() if count >= least]


def write_examples(folder: Path, splits: Splits) -> None:
    tables = {name: datasets.Dataset.from_list(list(map(_record, splits[name]))) for name in splits}
    configs = {CONFIG: datasets.DatasetDict(tables)}
    write_dataset_folder(folder, configs, card_body=CARD, card_data={"tags": ["hf-style"]})


def read_examples(folder: Path, split: str) -> list[TaggedSentence]:
    if not (path := folder / CONFIG / f"{split}.parquet").exists():
        return []
    batches = pyarrow.parquet.read_table(path).to_batches(10_000)
    return [_example(record) for batch in batches for record in batch.to_pylist()]


def _record(example: TaggedSentence) -> dict[str, Any]:
    words, artifacts = example.row.words, example.artifacts
    return {
        "words": example.row.keys,
        "capitals": [at for at, word in enumerate(words) if word.capital],
        "written": [at for at, word in enumerate(words) if word.place == NEW],
        "bullets": example.row.bullets,
        "style": example.style,
        "targets": list(example.edits),
        "positions": [list(edits) for edits in example.edits.values()],
        "tags": [list(map(str, edits.values())) for edits in example.edits.values()],
        "artifacts": None if artifacts is None else sorted(artifacts),
        "need": example.need,
        "unknown": list(example.unknown),
    }


def _example(record: dict[str, Any]) -> TaggedSentence:
    words = tuple(
        Word(key, at in record["capitals"], place=NEW if at in record["written"] else at)
        for at, key in enumerate(record["words"])
    )
    targets = zip(record["targets"], record["positions"], record["tags"], strict=True)
    edits = {to: dict(zip(at, map(Tag.parse, tags), strict=True)) for to, at, tags in targets}
    rest = (record[name] for name in ("style", "artifacts", "need", "unknown"))
    return TaggedSentence(WordSequence(words, record["bullets"]), edits, *rest)


class TaggedExamples(Examples):
    """As `EditorModel.forward` takes them. Only a word's first token has labels."""

    def __init__(
        self, examples: Sequence[TaggedSentence], encoder: WordEncoder, config: Any
    ) -> None:
        indices = {Tag.parse(tag): index for index, tag in enumerate(config.tags)}
        encoded = [encoder.encode(example.row) for example in examples]
        super().__init__([tokens.ids for tokens in encoded], [e.style for e in examples])
        self._types = Ragged([tokens.types for tokens in encoded])
        self._needs = np.array([example.need for example in examples], np.float32)
        artifacts, by_style = [], list[list[list[int]]]([] for _ in config.styles)
        for tokens, example in zip(encoded, examples, strict=True):
            artifacts.append([IGNORED] * len(tokens.ids))
            for position, start in enumerate(() if example.artifacts is None else tokens.starts):
                artifacts[-1][start] = position in (example.artifacts or ())
            for style, rows in enumerate(by_style):
                rows.append([IGNORED] * len(tokens.ids))
                for position, start in enumerate(tokens.starts if style in example.edits else ()):
                    if (tag := example.edits[style].get(position)) is not None:
                        rows[-1][start] = indices.get(tag, UNLISTED)
                    elif position not in example.unknown:
                        rows[-1][start] = KEEP
        self._artifacts, self._labels = Ragged(artifacts), list(map(Ragged, by_style))

    def __getitem__(self, rows: np.ndarray) -> Batch:
        return {
            **super().__getitem__(rows),
            "token_type_ids": self._types.padded(rows, 0),
            "artifact_labels": self._artifacts.padded(rows, IGNORED),
            "edit_needs": torch.from_numpy(self._needs[rows]),
            "labels": torch.stack([labels.padded(rows, IGNORED) for labels in self._labels], -1),
        }
