"""The classifier and the language model that judge rewrites in Rublack (2019), section 5.2."""

import logging
import math
from dataclasses import dataclass

import datasets
import numpy as np
import torch
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers, processors, trainers
from transformers import PreTrainedTokenizerFast

from hf_style.core.errors import UserError
from hf_style.core.flags import option
from hf_style.corpora.tokenization import with_special_tokens
from hf_style.corpora.vectors import WordVectors, load_vectors
from hf_style.metrics.text import WORD_PATTERN, normalize
from hf_style.models.codec import END, NUMBER, SPECIAL_TOKENS, START, UNKNOWN
from hf_style.models.judges.configuration import JudgesConfig
from hf_style.models.judges.modeling import JudgesModel
from hf_style.training.arguments import RunArguments
from hf_style.training.batches import Examples
from hf_style.training.runs import Run
from hf_style.training.trainer import StyleTrainer

DESCRIPTION = (
    "The judges of Rublack (2019), section 5.2: a bidirectional GRU that tells a sentence's style, "
    "and an LSTM language model. They score rewrites, and write none."
)
EXAMPLE = """from transformers import AutoModel, AutoTokenizer

model = {model!r}
judges = AutoModel.from_pretrained(model, trust_remote_code=True)
tokenizer = AutoTokenizer.from_pretrained(model, trust_remote_code=True)
logits = judges(**tokenizer("The soup is cold.", return_tensors="pt")).logits
print(judges.config.styles[logits.argmax()])"""
WINDOW = 128  # a longer text is trained on in pieces of this many words
TEXTS_AT_ONCE = 10_000

logger = logging.getLogger(__name__)


@dataclass
class Arguments(RunArguments):
    """Train the judges behind transfer strength and fluency, for `hf-style evaluate --judges`."""

    method = "judges"

    vocab_size: int = option(20_000, "the most words in the vocabulary", low=16)
    vectors: str | None = option(None, "word vectors that the classifier starts from")
    classifier_embedding_width: int = option(200, "without --vectors, which set it", low=1)
    classifier_width: int = option(73, "the GRU's units in each direction", low=1)
    lm_width: int = option(300, "the language model's embeddings and states", low=1)
    n_lm_layers: int = option(2, "the language model's LSTM layers", low=1)
    n_common_words: int = option(0, "rarer words get a second softmax, for speed; 0 for none")
    dropout: float = option(0.1, "on the GRU's input and the LSTM's output", high=0.9)


class JudgesTrainer(StyleTrainer):
    def validation_scores(self, max_batches: int | None = None) -> dict[str, float]:
        scores = super().validation_scores(max_batches)
        loss_per_token = scores.pop("sentence_loss") / scores.pop("sentence_tokens")
        return scores | {"perplexity": math.exp(min(loss_per_token, 700))}  # 710 overflows


def train(args: Arguments) -> None:
    run = Run(args)
    vectors = load_vectors(args.vectors) if args.vectors else None
    run.begin()
    training, validation = (_labelled(run.corpus.splits[name]) for name in ("train", "validation"))
    tokenizer = _train_tokenizer(training[0], args.vocab_size)
    settings = args.config_settings(JudgesConfig) | {
        "styles": run.corpus.styles,
        "vocab_size": len(tokenizer),
        "pad_token_id": tokenizer.pad_token_id,
        "bos_token_id": tokenizer.bos_token_id,
        "eos_token_id": tokenizer.eos_token_id,
    }
    if vectors:
        settings["classifier_embedding_width"] = vectors.width
    model = JudgesModel(JudgesConfig(**settings))
    if vectors:
        _start_from(vectors, model.classifier.embed_tokens, tokenizer.get_vocab())
    rows, style_ids = _encode(*training, tokenizer)
    tokens = torch.tensor([token for row in rows for token in row[1:]])
    model.language_model.start_from_counts(tokens.bincount(minlength=len(tokenizer)))
    held_out = Examples(*_encode(*validation, tokenizer))
    trainer = JudgesTrainer(model, args, Examples(rows, style_ids), held_out, tokenizer=tokenizer)
    scores = trainer.fit()
    steps = trainer.state.global_step
    run.finish(
        model, tokenizer, description=DESCRIPTION, steps=steps, scores=scores, example=EXAMPLE
    )


def _labelled(split: datasets.Dataset) -> tuple[list[str], list[int]]:
    """Texts as the metrics spell them, and their labels. Parallel data gives both its sides."""
    rows = split.to_dict()
    pairs = list(zip(rows["text"], rows["label"], strict=True))
    if "target_label" in rows:
        targets = zip((refs[0] for refs in rows["references"]), rows["target_label"], strict=True)
        pairs = list(dict.fromkeys([*pairs, *targets]))
    return [normalize(text) for text, _ in pairs], [label for _, label in pairs]


def _train_tokenizer(texts: list[str], vocab_size: int) -> PreTrainedTokenizerFast:
    """Whole words. Those seen once are left out, so that the judges meet `<unk>` in training."""
    tokenizer = Tokenizer(models.WordLevel(unk_token=UNKNOWN))
    tokenizer.normalizer = normalizers.Sequence(
        [normalizers.Lowercase(), normalizers.Replace(Regex(r"\b\d+(?:[.,:]\d+)*\b"), NUMBER)]
    )
    tokenizer.pre_tokenizer = pre_tokenizers.Split(Regex(WORD_PATTERN), "removed", invert=True)
    trainer = trainers.WordLevelTrainer(
        vocab_size=vocab_size,
        min_frequency=2,
        special_tokens=list(SPECIAL_TOKENS),
        show_progress=False,
    )
    tokenizer.train_from_iterator(texts, trainer)
    tokenizer.post_processor = processors.TemplateProcessing(
        f"{START} $A {END}",
        special_tokens=[(token, tokenizer.token_to_id(token)) for token in (START, END)],
    )
    return with_special_tokens(tokenizer)


def _encode(
    texts: list[str], labels: list[int], tokenizer: PreTrainedTokenizerFast
) -> tuple[list[list[int]], list[int]]:
    rows, style_ids = [], []
    for first in range(0, len(texts), TEXTS_AT_ONCE):
        encoded = tokenizer(texts[first : first + TEXTS_AT_ONCE], return_attention_mask=False)
        for index, (start, *words, end) in enumerate(encoded.input_ids, first):
            for at in range(0, len(words), WINDOW):
                rows.append([start, *words[at : at + WINDOW], end])
                style_ids.append(labels[index])
    return rows, style_ids


@torch.no_grad()
def _start_from(vectors: WordVectors, embedding: torch.nn.Embedding, ids: dict[str, int]) -> None:
    found = {row: vector for word, row in ids.items() if (vector := vectors.get(word)) is not None}
    if not found:
        raise UserError(f"{vectors.name} has none of the data's words. Choose other --vectors.")
    table = torch.from_numpy(np.stack(list(found.values())))
    # On the scale of the rows that stay random.
    embedding.weight[list(found)] = table * embedding.weight.std() / table.square().mean().sqrt()
    logger.info(f"{len(found):,} of the {len(ids):,} words start from {vectors.name}.")
