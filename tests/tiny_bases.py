"""Untrained language models with a small lossless vocabulary, and pairs that they can learn."""

import torch
from tokenizers import ByteLevelBPETokenizer, processors
from transformers import (
    BartConfig,
    BartForConditionalGeneration,
    GPT2Config,
    GPT2LMHeadModel,
    PreTrainedTokenizerFast,
)

THINGS = ("plan", "report", "slides", "budget", "invoice", "draft", "logo", "chart", "memo", "menu")
FRAMES = [
    ("thx for the {}", "Thank you for the {}."),
    ("gimme the {}", "Please send the {}."),
    ("the {} is meh", "The {} is poor."),
    ("wheres the {}", "Where is the {}?"),
]
PAIRS = [tuple(side.format(thing) for side in frame) for thing in THINGS for frame in FRAMES]


def tiny_tokenizer():
    bpe = ByteLevelBPETokenizer()
    texts = [f" {side}" for pair in PAIRS for side in pair] + ["formal: informal: yes no"] * 2
    specials = ["<s>", "<pad>", "</s>", "<unk>"]
    bpe.train_from_iterator(texts, vocab_size=500, special_tokens=specials, show_progress=False)
    bpe._tokenizer.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
    names = dict(zip(["bos_token", "pad_token", "eos_token", "unk_token"], specials, strict=True))
    return PreTrainedTokenizerFast(tokenizer_object=bpe._tokenizer, **names)


def save_tiny_base(folder, causal=False):
    tokenizer = tiny_tokenizer()
    tokenizer.save_pretrained(folder)
    torch.manual_seed(0)
    if causal:
        sizes = {"n_embd": 32, "n_layer": 1, "n_head": 2, "bos_token_id": 0, "eos_token_id": 2}
        GPT2LMHeadModel(GPT2Config(vocab_size=len(tokenizer), **sizes)).save_pretrained(folder)
        return folder
    sizes = {"layers": 1, "attention_heads": 4, "ffn_dim": 64}
    sizes = {f"{part}_{key}": n for part in ("encoder", "decoder") for key, n in sizes.items()}
    config = BartConfig(vocab_size=len(tokenizer), d_model=48, dropout=0.0, init_std=0.1, **sizes)
    BartForConditionalGeneration(config).save_pretrained(folder)
    return folder
