"""Train the two kinds of tokenizer."""

from collections.abc import Iterable
from typing import Any

from tokenizers import Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers, trainers
from tokenizers.processors import TemplateProcessing
from transformers import PreTrainedTokenizerFast

from hf_style.models.codec import END, END_ID, PAD, SPECIAL_TOKENS, START, UNKNOWN

MIN_FREQUENCY = 3  # a vocabulary is published, and a rarer word may be someone's name
# Moses's English rules, which a checkpoint must carry without sacremoses. `_num_` and a
# free-standing n't stay whole, as tokenised corpora have them.
MOSES_WORD = (
    r"_num_|(?<!\S)n't\b|(?<=[\p{L}\p{N}\s])'\p{L}+(?<=(?i:'s|'t|'m|'d|'re|'ve|'ll))"
    r"|(?<=\p{L})'\p{L}+|(?:[\p{L}\p{M}\p{N}-]|(?<=\p{N}),(?=\p{N})|(?<!\.)\.(?=[\p{L}\p{N}]))+"
    r"|\.+|\S"
)


def train_tokenizer(texts: Iterable[str], kind: str, vocab_size: int) -> PreTrainedTokenizerFast:
    """`bpe` round-trips any text. `words` keeps the commonest whole words, split as Moses does."""
    settings: dict[str, Any] = {
        "vocab_size": vocab_size,
        "special_tokens": list(SPECIAL_TOKENS),
        "min_frequency": MIN_FREQUENCY,
        "show_progress": False,
    }
    if kind == "words":
        tokenizer = Tokenizer(models.WordLevel(unk_token=UNKNOWN))
        tokenizer.pre_tokenizer = pre_tokenizers.Split(Regex(MOSES_WORD), "removed", invert=True)
        trainer: Any = trainers.WordLevelTrainer(**settings)
    else:
        tokenizer = Tokenizer(models.BPE())
        # A space is added and taken off again, so a word has the same tokens at the start.
        tokenizer.normalizer = normalizers.Prepend(" ")
        tokenizer.decoder = decoders.Sequence([decoders.ByteLevel(), decoders.Strip(" ", 1, 0)])
        tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
            [
                pre_tokenizers.Split(Regex(r" ?\S+"), "isolated"),
                pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False),
            ]
        )
        alphabet = pre_tokenizers.ByteLevel.alphabet()
        trainer = trainers.BpeTrainer(initial_alphabet=alphabet, **settings)
    tokenizer.train_from_iterator(texts, trainer)
    tokenizer.post_processor = TemplateProcessing(f"$A {END}", special_tokens=[(END, END_ID)])
    return with_special_tokens(tokenizer)


def with_special_tokens(tokenizer: Tokenizer) -> PreTrainedTokenizerFast:
    return PreTrainedTokenizerFast(
        tokenizer_object=tokenizer,
        pad_token=PAD,
        bos_token=START,
        eos_token=END,
        unk_token=UNKNOWN,
        split_special_tokens=True,
        clean_up_tokenization_spaces=False,
        model_input_names=["input_ids", "attention_mask"],
    )
