"""Prepare a run's text: its conventions, its tokenizer and its sentences as words."""

import logging
import re
from collections.abc import Iterator
from functools import cache, partial
from typing import Any, NamedTuple, cast

from transformers import PreTrainedTokenizerFast

from hf_style.core.atomic import atomic_entries
from hf_style.core.engine import Engine
from hf_style.core.errors import UserError
from hf_style.core.options import RewriteOptions
from hf_style.corpora.tokenization import train_tokenizer
from hf_style.models.codec import NUMBER, WordCodec, normalize
from hf_style.models.pipeline import ModelEngine
from hf_style.text.rewrite import rewrite_texts
from hf_style.text.sentences import split_sentences
from hf_style.text.words import word_strings
from hf_style.training.arguments import TextArguments
from hf_style.training.batches import Examples
from hf_style.training.runs import Run
from hf_style.training.trainer import StyleTrainer

logger = logging.getLogger(__name__)

TOKENIZER_SAMPLE = 200_000
SAMPLES_SHOWN = 4
RARE = 0.01


class Sentences(NamedTuple):
    keys: list[list[str]]
    labels: list[int]


def prepare_text(
    run: Run, args: TextArguments, config_class: Any, **settings: Any
) -> tuple[Any, WordCodec]:
    """The model's config and codec. The tokenizer is trained once and kept in the run's folder."""
    texts = run.corpus.splits["train"].to_dict()["text"]
    texts = texts[:: len(texts) // TOKENIZER_SAMPLE + 1]
    conventions: dict[str, Any] = {
        "lowercase": args.lowercase,
        "mask_numbers": sum(NUMBER in text for text in texts) > RARE * len(texts),
        "letters_only": args.letters_only,
    }
    if args.lowercase is None:
        conventions["lowercase"] = sum(text != text.lower() for text in texts) <= RARE * len(texts)
    if run.processes.is_main_process and not (run.folder / "tokenizer.json").exists():
        key = cache(partial(normalize, **conventions))
        # Models never edit numbers, which may be private, so the vocabulary learns none.
        words = (filter(None, map(key, word_strings(text))) for text in texts)
        lines = (" ".join(word for word in line if not re.search(r"\d", word)) for line in words)
        with atomic_entries(run.folder, last="tokenizer.json") as draft:
            train_tokenizer(lines, args.tokenization, args.vocab_size).save_pretrained(draft)
    run.processes.wait_for_everyone()
    tokenizer = PreTrainedTokenizerFast.from_pretrained(run.folder)
    config = config_class(
        **{
            **args.config_settings(config_class),
            **conventions,
            "styles": run.corpus.styles,
            "vocab_size": len(tokenizer),
            **settings,
        }
    )
    codec = WordCodec(tokenizer, config)
    # The model can't be trusted with sentences longer than those it has seen.
    lengths = sorted(len(codec.keys(text)) for text in texts[:: len(texts) // 20_000 + 1])
    config.max_words = min(args.max_words, max(16, lengths[len(lengths) * 999 // 1000] + 2))
    return config, codec


def sentences_of(run: Run, split: str, codec: WordCodec, max_words: int) -> Sentences:
    """A text of over `max_words` words becomes its sentences, and those become windows."""
    rows = run.corpus.splits[split].to_dict()
    found = Sentences([], [])
    for text, label in zip(rows["text"], rows["label"], strict=True):
        for keys in _pieces(text, codec, max_words):
            found.keys.append(keys)
            found.labels.append(label)
    if not found.keys:
        raise UserError(f"The {split} split of {run.args.data} has no words.")
    return found


def _pieces(text: str, codec: WordCodec, max_words: int) -> Iterator[list[str]]:
    whole = codec.keys(text)
    parts = [whole]
    if len(whole) > max_words:
        parts = [codec.keys(sentence.text) for sentence in split_sentences(text)]
    for keys in parts:
        for first in range(0, len(keys), max_words):
            yield keys[first : first + max_words]


def autoencoding_examples(sentences: Sentences, codec: WordCodec) -> Examples:
    ids = [codec.encode(keys) for keys in sentences.keys]
    return Examples(ids, sentences.labels, labels=ids)


def pair_examples(run: Run, rows: dict[str, list[Any]], codec: WordCodec, limit: int) -> Examples:
    """From columns `text`, `target` and `target_label`."""
    sources, targets, styles = [], [], []
    for text, target, style in zip(rows["text"], rows["target"], rows["target_label"], strict=True):
        source_keys, target_keys = codec.keys(text), codec.keys(target)
        if max(len(source_keys), len(target_keys)) <= limit:
            sources.append(codec.encode(source_keys))
            targets.append(codec.encode(target_keys))
            styles.append(style)
    if not styles:
        raise UserError(f"{run.args.data} has no pair within --max_words ({limit}). Raise it.")
    if left_out := len(rows["text"]) - len(styles):
        logger.warning(f"Left out {left_out:,} pairs that are longer than --max_words ({limit}).")
    return Examples(sources, styles, labels=targets)


def rewriter_trainer(
    trainer_class: type[StyleTrainer],
    run: Run,
    model: Any,
    codec: WordCodec,
    train: Examples,
    validation: Examples,
) -> StyleTrainer:
    """A trainer that shows the model's rewrites at each validation."""
    model.generation_config.num_beams = cast(TextArguments, run.args).num_beams
    samples = partial(sample_rewrites, run, ModelEngine(model, codec.tokenizer))
    return trainer_class(
        model, run.args, train, validation, tokenizer=codec.tokenizer, samples=samples
    )


def finish_run(run: Run, trainer: StyleTrainer, description: str, scores: dict[str, float]) -> None:
    run.finish(
        trainer.model,
        trainer.processing_class,
        description=description,
        steps=trainer.state.global_step,
        scores=scores,
        samples=trainer.samples() if run.args.card_examples else (),
    )


def sample_rewrites(run: Run, engine: Engine) -> list[str]:
    """Evenly spaced validation texts, each rewritten in its target style or the next one."""
    rows, styles = run.corpus.splits["validation"], run.corpus.styles
    by_direction: dict[tuple[str, str], list[str]] = {}
    for index in sorted({len(rows) * n // SAMPLES_SHOWN for n in range(SAMPLES_SHOWN)}):
        row = rows[index]
        to = styles[row.get("target_label", (row["label"] + 1) % len(styles))]
        text = next((sentence.text for sentence in split_sentences(row["text"])), "")
        by_direction.setdefault((styles[row["label"]], to), []).append(text)
    lines = []
    for (source, to), texts in by_direction.items():
        options = RewriteOptions(to=to, source=source, min_confidence=0)
        for text, result in zip(texts, rewrite_texts(engine, texts, options), strict=True):
            lines.append(" ".join(f"{text} → [{to}] {result.text}".split()))
    return lines
