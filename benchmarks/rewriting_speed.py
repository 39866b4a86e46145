"""The speed and memory of `hf-style rewrite`, as whole processes side by side.

    python benchmarks/rewriting_speed.py [tense] [sentiment] [start] [scale]
        [--sentences N] [--rows N]

`tense` needs Node.js, and installs compromise in a temporary folder.
"""

import argparse
import csv
import gzip
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

import psutil

DATA = Path(__file__).resolve().parents[2] / "shared/data"
REWRITE = [sys.executable, "-m", "hf_style", "rewrite"]
COMPROMISE = """
import fs from 'fs'
import nlp from 'compromise'
for (const line of fs.readFileSync('in.txt', 'utf8').trim().split('\\n')) {
  const doc = nlp(line)
  doc.sentences().toPastTense()
  console.log(doc.text())
}
"""
# Untuned, BART copies its input, and so writes as many tokens as an editor built on it would.
BART = """
import torch, transformers as hf
tokenizer = hf.AutoTokenizer.from_pretrained("facebook/bart-base")
model = hf.AutoModelForSeq2SeqLM.from_pretrained("facebook/bart-base")
texts = sorted(open("in.txt").read().splitlines(), key=len)
for first in range(0, len(texts), 64):
    inputs = tokenizer(texts[first : first + 64], padding=True, return_tensors="pt")
    limit = inputs.input_ids.shape[1] + 2
    ids = model.generate(**inputs, num_beams=1, no_repeat_ngram_size=0, max_length=limit)
    print(tokenizer.batch_decode(ids, skip_special_tokens=True))
"""


def measure(*argv):
    """Seconds, seconds of CPU, and the peak memory in GB of the process with its workers."""
    started, peak = time.perf_counter(), 0
    process = psutil.Popen(argv, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    ticks = cycle(range(100))
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        if next(ticks) == 99:
            with suppress(psutil.Error):  # PSS counts a page that processes share once
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_full_info().pss for member in family))
        time.sleep(0.01)
    _, status, usage = ended
    if status:
        raise SystemExit(f"failed: {argv}")
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, peak / 1e9


def compare(count, ours, rival, theirs):
    baseline, cpu, _ = measure(*theirs)
    print(f"{rival}: {count / baseline:.0f} a second ({cpu:.1f} s of CPU)")
    for name, argv in ours.items():
        seconds, cpu, _ = measure(*argv)
        rate, ratio = count / seconds, baseline / seconds
        print(f"{name}: {rate:.0f} a second ({cpu:.1f} s of CPU), {ratio:.1f}x")


def tatoeba(count):
    with gzip.open(DATA / "sentences/tatoeba.txt.gz", "rt", encoding="utf-8") as file:
        return random.Random(0).sample(file.read().splitlines(), count)


def tense(args):
    Path("in.txt").write_text("\n".join(tatoeba(args.sentences)), encoding="utf-8")
    Path("rival.mjs").write_text(COMPROMISE)
    subprocess.run(["npm", "install", "--silent", "--prefix", ".", "compromise"], check=True)
    ours = [*REWRITE, "--to", "past", "--input", "in.txt", "--model"]
    models = {model: [*ours, model] for model in ("tense-tiny", "tense")}
    compare(args.sentences, models, "compromise", ["node", "rival.mjs"])


def sentiment(args):
    lines = (DATA / "yelp/sentiment.dev.0").read_text().splitlines()
    Path("in.txt").write_text("\n\n".join(lines))
    bart = [sys.executable, "-c", BART.replace(".splitlines()", ".split('\\n\\n')")]
    subprocess.run([sys.executable, "-c", BART.partition("texts =")[0]], check=True)  # downloads
    ours = [*REWRITE, "--model", "sentiment", "--to", "positive", "--input", "in.txt"]
    compare(len(lines), {"sentiment": ours}, "bart-base", bart)


def start(args):
    commands = {
        "transformers": [sys.executable, "-c", "from transformers import AutoModel"],
        "tense": [*REWRITE, "--to", "past", "She walks home."],
        "sentiment": [*REWRITE, "--model", "sentiment", "--to", "positive", "The soup was cold."],
    }
    times = {name: min(measure(*argv)[0] for _ in range(3)) for name, argv in commands.items()}
    for name, seconds in times.items():
        print(f"start, {name}: {seconds:.2f} s, {seconds / times['transformers']:.2f}x")


def scale(args):
    sentences, results = tatoeba(400_000), []
    for rows in (args.rows // 10, args.rows):
        with Path("in.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([("id", "text"), *enumerate(islice(cycle(sentences), rows))])
        files = ["--input", "in.csv", "--output", "o.csv"]
        results.append(measure(*REWRITE, "--to", "past", "--model", "tense-tiny", *files))
        print(f"{rows:,} rows: {results[-1][0]:.1f} s, {results[-1][2]:.2f} GB")
    print(f"ten times the rows: {results[1][0] / results[0][0]:.1f}x the time")


def main():
    parts = {part.__name__: part for part in (tense, sentiment, start, scale)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--sentences", type=int, default=20_000, help="for `tense`")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in args.parts:
            parts[name](args)


if __name__ == "__main__":
    main()
