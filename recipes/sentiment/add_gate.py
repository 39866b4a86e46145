"""Teach a finished editor to tell opinions from other text, without changing its weights.

The gate is a small head over the encoder's mean states. It is saved as a second shard.
"""

import argparse
import csv
import gzip
import json
import random
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import save_file
from tokenizers import Tokenizer
from torch import Tensor, nn

from hf_style.models.editor.modeling import EditorModel
from hf_style.models.editor.sentences import EditableSentence, editor_keys
from hf_style.models.editor.tagging import WordEncoder
from hf_style.text.sentences import split_sentences

SHARDS = ("model-00001-of-00002.safetensors", "model-00002-of-00002.safetensors")
WIDTH, STEPS, BATCH_SIZE = 64, 4000, 128
REVIEWS_PER_LABEL, EVERYDAY_SENTENCES = 3000, 3000
HELD_OUT = 0.1
LIKING = {"like", "likes", "liked", "enjoy", "enjoyed", "want", "too", "very", "so", "really"}


def written_texts(tables: list[Path]) -> dict[str, bool]:
    """Each text, and whether it holds an opinion."""
    texts = {}
    for path in tables:
        with path.open(encoding="utf-8") as file:
            lines = (line for line in file if "\t" in line)
            for number, row in enumerate(csv.DictReader(lines, delimiter="\t", quoting=3)):
                if text := row.get(("negative", "positive")[number % 2]):
                    texts[text] = True
                if text := row.get("text") if "kind" in row else row.get("neutral"):
                    texts[text] = False
    return texts


def everyday_texts(path: Path, swaps: dict[str, dict[str, list[str]]]) -> list[str]:
    """Sentences without a word that the editor lists as typical of a style."""
    typical = {phrase[1:] for listed in swaps.values() for phrase in listed if phrase[0] == "*"}
    with gzip.open(path, "rt", encoding="utf-8") as file:
        lines = random.sample(file.read().splitlines(), 3 * EVERYDAY_SENTENCES)
    opinionated = typical | LIKING
    return [line for line in lines if opinionated.isdisjoint(editor_keys(line))][
        :EVERYDAY_SENTENCES
    ]


@torch.no_grad()
def mean_states(model: EditorModel, encoder: WordEncoder, texts: list[str]) -> dict[str, Tensor]:
    encoded = {}
    for text in texts:
        for sentence in split_sentences(text)[:1]:
            for row in EditableSentence(sentence, 64, keep_speech=False).rows[:1]:
                encoded[text] = encoder.encode(row)
    order, states = sorted(encoded, key=lambda text: len(encoded[text].ids)), {}
    for first in range(0, len(order), 64):
        batch = order[first : first + 64]
        ids, types = (
            nn.utils.rnn.pad_sequence([torch.tensor(encoded[t][part]) for t in batch], True)
            for part in (0, 1)
        )
        states.update(zip(batch, model.encode(ids, None, types)[3], strict=True))
    return states


def trained_gate(inputs: Tensor, labels: Tensor) -> nn.Sequential:
    mean, spread = inputs.mean(0), inputs.std(0).clamp(min=1e-3)
    gate = nn.Sequential(nn.Linear(inputs.shape[1], WIDTH), nn.ReLU(), nn.Linear(WIDTH, 1))
    optimizer = torch.optim.AdamW(gate.parameters(), 1e-3, weight_decay=0.5)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1.0, 0.0, STEPS)
    for _ in range(STEPS):
        batch = torch.randint(len(inputs), (BATCH_SIZE,))
        logits = gate(nn.functional.dropout((inputs[batch] - mean) / spread, 0.4))[:, 0]
        optimizer.zero_grad()
        nn.functional.binary_cross_entropy_with_logits(logits, labels[batch]).backward()
        optimizer.step()
        schedule.step()
    gate.requires_grad_(False)
    gate[0].weight /= spread  # so that it takes the states as they come
    gate[0].bias -= gate[0].weight @ mean
    return gate


def save(gate: nn.Sequential, folder: Path) -> None:
    if (folder / "model.safetensors").exists():
        (folder / "model.safetensors").rename(folder / SHARDS[0])
    save_file(gate.state_dict(prefix="gate."), folder / SHARDS[1], metadata={"format": "pt"})
    names = {name: shard for shard in SHARDS for name in safe_open(folder / shard, "pt").keys()}  # noqa: SIM118
    index = {"metadata": {}, "weight_map": names}
    config = {**json.loads((folder / "config.json").read_bytes()), "gate_size": WIDTH}
    for name, content in (("model.safetensors.index.json", index), ("config.json", config)):
        (folder / name).write_text(json.dumps(content, indent=2, sort_keys=True) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="the editor's folder, which is changed in place")
    parser.add_argument("--tables", type=Path, nargs="+", required=True, help="written texts")
    parser.add_argument("--reviews", type=Path, nargs="+", required=True, help="a sentence a line")
    parser.add_argument("--everyday", type=Path, required=True, help="Tatoeba's sentences, gzipped")
    args = parser.parse_args()
    random.seed(0)
    torch.manual_seed(0)
    model = EditorModel.from_pretrained(args.model).eval()
    encoder = WordEncoder(Tokenizer.from_file(str(args.model / "tokenizer.json")), True)
    labels = dict.fromkeys(everyday_texts(args.everyday, model.config.swaps), False)
    for path in args.reviews:
        lines = path.read_text(encoding="utf-8").splitlines()
        labels |= dict.fromkeys(random.sample(lines, REVIEWS_PER_LABEL), True)
    labels |= written_texts(args.tables)
    states = mean_states(model, encoder, list(labels))
    inputs = torch.stack(list(states.values()))
    targets = torch.tensor([float(labels[text]) for text in states])
    held_out = torch.rand(len(inputs)) < HELD_OUT
    gate = trained_gate(inputs[~held_out], targets[~held_out])
    right = (gate(inputs[held_out])[:, 0] > 0) == targets[held_out].bool()
    print(f"{len(inputs):,} texts; {right.float().mean():.1%} of those held out are right.")
    save(gate, args.model)


if __name__ == "__main__":
    main()
