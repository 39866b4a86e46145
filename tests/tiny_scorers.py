"""Tiny models of the kinds that the metrics load from the Hub."""

import torch
import transformers as hf
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

WORDS = ["<pad>", "<s>", "</s>", "<unk>", "the", "food", "was", "good", "bad", "okay", "."]
MAX_TOKENS = 16


def word_tokenizer():
    backend = Tokenizer(models.WordLevel({w: i for i, w in enumerate(WORDS)}, unk_token="<unk>"))
    backend.normalizer = normalizers.Lowercase()
    backend.pre_tokenizer = pre_tokenizers.Whitespace()
    backend.post_processor = processors.TemplateProcessing(
        single="<s> $A </s>", special_tokens=[("<s>", 1), ("</s>", 2)]
    )
    return hf.PreTrainedTokenizerFast(
        tokenizer_object=backend,
        pad_token="<pad>",
        bos_token="<s>",
        eos_token="</s>",
        unk_token="<unk>",
    )


def save(model, folder):
    model.save_pretrained(folder)
    word_tokenizer().save_pretrained(folder)
    return str(folder)


def bert_config(**options):
    return hf.BertConfig(
        vocab_size=len(WORDS),
        hidden_size=16,
        intermediate_size=16,
        num_hidden_layers=1,
        num_attention_heads=1,
        max_position_embeddings=MAX_TOKENS,
        initializer_range=0.2,
        **options,
    )


def save_classifier(folder, words_by_label):
    """Trained to give each label to the sentences that hold its word."""
    torch.manual_seed(0)
    model = hf.BertForSequenceClassification(bert_config(id2label=dict(enumerate(words_by_label))))
    frames = ["{}", "{} .", "{} food .", "the food was {} .", "the food was {}"]
    texts = [frame.format(word) for word in words_by_label.values() for frame in frames]
    batch = word_tokenizer()(texts, padding=True, return_tensors="pt")
    labels = torch.arange(len(words_by_label)).repeat_interleave(len(frames))
    optimizer = torch.optim.Adam(model.eval().parameters(), lr=0.02)
    for _ in range(40):
        optimizer.zero_grad()
        model(**batch, labels=labels).loss.backward()
        optimizer.step()
    return save(model, folder)


def save_encoder(folder):
    torch.manual_seed(0)
    return save(hf.BertModel(bert_config(), add_pooling_layer=False), folder)


def save_language_model(folder):
    torch.manual_seed(0)
    config = hf.GPT2Config(
        vocab_size=len(WORDS),
        n_embd=8,
        n_layer=1,
        n_head=1,
        n_positions=MAX_TOKENS,
        initializer_range=0.3,
        bos_token_id=1,
        eos_token_id=2,
    )
    return save(hf.GPT2LMHeadModel(config), folder)


def save_critic(folder):
    """Trained to answer whether the food was good or bad."""
    torch.manual_seed(0)
    sizes = {"d_model": 32, "d_kv": 8, "d_ff": 32, "num_layers": 1, "num_heads": 2}
    config = hf.T5Config(vocab_size=len(WORDS), dropout_rate=0, decoder_start_token_id=0, **sizes)
    model = hf.T5ForConditionalGeneration(config)
    answers = ["good", "bad"]
    texts = [f"Text: the food was {word} Is this bad or good?" for word in answers]
    batch = word_tokenizer()(texts, return_tensors="pt")
    labels = torch.tensor([[WORDS.index(word)] for word in answers])
    optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
    for _ in range(150):
        optimizer.zero_grad()
        model(batch.input_ids, labels=labels).loss.backward()
        optimizer.step()
    return save(model, folder)
