"""Training sentences a second, against a plain `nn.Transformer` loop of the same size.

    python benchmarks/training_speed.py [--data ../shared/data/yelp] [--steps 60]

The plain loop is padded, fp32, in random batches, with torch's default dropout and no adversary.
Ours is the `default` preset of `adv-ae`; a sentence counts once, for both of its steps.
"""

import argparse
import resource
import tempfile
import time

import numpy as np
import torch
from torch import nn
from transformers import TrainerCallback

from hf_style.models.transformer.configuration import AdversarialAutoencoderConfig
from hf_style.models.transformer.latent import AdversarialAutoencoder
from hf_style.training.presets import from_preset
from hf_style.training.runs import Run
from hf_style.training.text import autoencoding_examples, prepare_text, sentences_of
from hf_style.training.theses import adv_ae

WARMUP = 10


class Stopwatch(TrainerCallback):
    def __init__(self):
        self.times = []

    def on_step_end(self, *args, **kwargs):
        self.times.append(time.perf_counter())


def our_rate(args, config, examples, validation):
    trainer = adv_ae.AdversarialTrainer(AdversarialAutoencoder(config), args, examples, validation)
    stopwatch = Stopwatch()
    trainer.add_callback(stopwatch)
    trainer.fit()
    times = stopwatch.times[2 * WARMUP - 1 :]
    return (len(times) - 1) / 2 * args.per_device_train_batch_size / (times[-1] - times[0])


def plain_rate(args, config, examples, steps):
    width, layers = config.hidden_size, config.num_hidden_layers
    words, places = nn.Embedding(config.vocab_size, width), nn.Embedding(512, width)
    network = nn.Transformer(
        width,
        config.num_attention_heads,
        layers,
        layers,
        config.intermediate_size,
        batch_first=True,
    )
    head = nn.Linear(width, config.vocab_size)
    optimizer = torch.optim.AdamW(nn.ModuleList([words, places, network, head]).parameters())
    rng, times = np.random.default_rng(0), []
    for _ in range(WARMUP + steps):
        batch = examples[rng.choice(len(examples), args.per_device_train_batch_size)]
        ids, length = batch["input_ids"], batch["input_ids"].shape[1]
        source, target = (words(x) + places.weight[:length] for x in (ids, ids.roll(1, 1)))
        states = network(
            source,
            target,
            tgt_mask=nn.Transformer.generate_square_subsequent_mask(length),
            src_key_padding_mask=ids == 0,
            memory_key_padding_mask=ids == 0,
        )
        nn.functional.cross_entropy(
            head(states).flatten(0, 1), batch["labels"].flatten()
        ).backward()
        optimizer.step()
        optimizer.zero_grad()
        times.append(time.perf_counter())
    return steps * args.per_device_train_batch_size / (times[-1] - times[WARMUP - 1])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", default="../shared/data/yelp")
    parser.add_argument("--steps", type=int, default=60)
    options = parser.parse_args()
    rates = {}
    for bf16 in (False, None):
        with tempfile.TemporaryDirectory() as folder:
            settings = {"data": options.data, "output_dir": folder, "bf16": bf16, "eval_steps": 1e9}
            settings["max_steps"] = 2 * (WARMUP + options.steps)
            settings["trainer_settings"] = {"disable_tqdm": True, "report_to": "none"}
            args = from_preset(adv_ae.Arguments, "default", settings)
            run = Run(args)
            if not rates:
                config, codec = prepare_text(run, args, AdversarialAutoencoderConfig)
                splits = [
                    autoencoding_examples(sentences_of(run, name, codec, args.max_words), codec)
                    for name in ("train", "validation")
                ]
            rates["hf-style" + (", fp32" if bf16 is False else "")] = our_rate(
                args, config, *splits
            )
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    rates["plain loop"] = plain_rate(args, config, splits[0], options.steps)
    for name, rate in rates.items():
        print(f"{name:16}{rate:7.0f} sentences a second {rate / rates['plain loop']:5.2f}x")
    print(f"peak memory {peak:.2f} GB, {torch.get_num_threads()} threads")


if __name__ == "__main__":
    main()
