"""Cut a BERT down to its lower layers and to the word pieces that the sentences use most."""

import argparse
from collections import Counter
from pathlib import Path

from transformers import AutoTokenizer, BertModel, BertTokenizer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("sentences", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--layers", type=int, default=6)
    parser.add_argument("--vocab_size", type=int, default=26_000)
    args = parser.parse_args()
    tokenizer = AutoTokenizer.from_pretrained(args.model)
    backend = tokenizer.backend_tokenizer
    backend.no_padding()
    counts: Counter[int] = Counter()
    for word, count in Counter(args.sentences.read_text(encoding="utf-8").lower().split()).items():
        for piece in backend.encode(word, add_special_tokens=False).ids:
            counts[piece] += count
    pieces = tokenizer.convert_ids_to_tokens(range(len(tokenizer)))
    needed = {
        i
        for i, piece in enumerate(pieces)
        if len(piece.removeprefix("##")) == 1 and piece.isascii()
    }
    needed |= set(tokenizer.all_special_ids)
    kept = sorted(
        sorted(range(len(pieces)), key=lambda i: (i not in needed, -counts[i]))[: args.vocab_size]
    )
    model = BertModel.from_pretrained(
        args.model, num_hidden_layers=args.layers, add_pooling_layer=False
    )
    embeddings = model.get_input_embeddings()
    embeddings.weight.data = embeddings.weight.data[kept]
    model.config.vocab_size = len(kept)
    model.save_pretrained(args.output)
    BertTokenizer(vocab={pieces[old]: new for new, old in enumerate(kept)}).save_pretrained(
        args.output
    )


if __name__ == "__main__":
    main()
